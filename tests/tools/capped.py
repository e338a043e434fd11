"""Run `beacon` with too little room: `capped.py disk|memory BYTES ARGUMENTS...`"""

import errno
import os
import sys


def cap_by_rlimit(what, room):
    import resource

    limit = {"disk": resource.RLIMIT_FSIZE, "memory": resource.RLIMIT_AS}[what]
    resource.setrlimit(limit, (room, room))


def cap_the_disk_on_windows(room):
    """Windows cannot limit a file's size, so the disk is found full when the file is synced."""
    fsync = os.fsync

    def sync_if_it_fits(descriptor):
        if os.fstat(descriptor).st_size > room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(descriptor)

    os.fsync = sync_if_it_fits


def cap_memory_on_windows(room):
    """By a job object. Wine accepts the limit, and does not enforce it."""
    import ctypes
    import struct

    kernel, extended_limits, process_memory = ctypes.windll.kernel32, 9, 0x100
    limits = struct.pack("<16xI92xQ24x", process_memory, room)
    job = kernel.CreateJobObjectW(None, None)
    assert kernel.SetInformationJobObject(job, extended_limits, limits, len(limits))
    assert kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # this process


if __name__ == "__main__":
    what, room = sys.argv.pop(1), int(sys.argv.pop(1))
    if sys.platform == "win32":
        {"disk": cap_the_disk_on_windows, "memory": cap_memory_on_windows}[what](room)
    else:
        cap_by_rlimit(what, room)
    from beacon_tui.__main__ import run

    run()
