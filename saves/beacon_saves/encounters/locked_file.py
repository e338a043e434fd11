"""Appending lines to a file that other programs may copy, replace or remove at any moment.

The lock keeps out a second Beacon TUI, but not a sync tool or an editor. So a line counts as
saved only when it has been synced and the path still names the file that holds it.
"""

import os
import stat
import zlib
from contextlib import suppress
from io import FileIO
from pathlib import Path

from beacon_engine.model.errors import Refusal

from .. import disk
from ..held_files import patiently
from ..syncing import StepSyncer, sync_folder

_ATTEMPTS = 30  # reads and writes for one line, while another program keeps changing the file
_READ_BACK = 256 * 1024  # bytes compared after each write; `check` compares them all


class LockedFile:
    """Knows what the file should hold, and makes it so or refuses. It reads no JSON."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content: bytes | bytearray = b""  # what the file should hold
        self._file: FileIO | None = None
        self._syncer: StepSyncer | None = None  # that file's
        self._signature: disk.Signature | None = None  # None: the file must be read again
        self._held = 0  # how much of the content the file held at that signature
        self._unconfirmed = b""  # written, and not yet known to be where it belongs
        self._original: bytes | None = None  # the file as opened, if it must be repaired
        self._repaired = b""
        self._keeps_original = False

    @property
    def content(self) -> bytes:
        return bytes(self._content)

    @property
    def _enough(self) -> int:
        """How many bytes tell whether a file is this one, however large another is."""
        return max(len(self._content), len(self._original or b"")) + 1

    def open(self, lock: bool) -> bytes:
        """Return the file's bytes. Call `carry_on_from` next."""
        with disk.refusing(f"{self.path} cannot be opened"):
            for _ in range(_ATTEMPTS):
                if not stat.S_ISREG(self.path.stat().st_mode):
                    raise Refusal(f"{self.path} is not a file.")
                signature = disk.signature(self.path)
                if lock:
                    with suppress(OSError):  # it can still be read; each command says why not more
                        self._adopt(self._lock())
                self._original = disk.read_bytes(self.path)
                if not lock or disk.signature(self.path) == signature:
                    break
        self._signature = signature if self._file else None
        assert self._original is not None
        return self._original

    def carry_on_from(self, sound: bytes, keep_original: bool = False) -> None:
        """Lines will follow `sound`. If the file holds anything else, the first one repairs it."""
        self._content, self._held = sound, len(sound)
        if sound == self._original:
            self._original = None
        else:
            self._repaired, self._keeps_original, self._signature = sound, keep_original, None

    def back_up_original(self) -> Path:
        """Keep the file as it was opened beside itself, under a name that its bytes decide."""
        assert self._original is not None
        backup = self.path.with_name(f"{self.path.name}.{zlib.crc32(self._original):08x}.bak")
        if not backup.is_file() or disk.read_bytes(backup) != self._original:
            disk.create(backup, self._original)
        return backup

    def append(self, line: bytes) -> None:
        """When this returns the line is on disk. When it raises, the line is not in the file."""
        if not isinstance(self._content, bytearray):  # copied only now, so that opening is quicker
            self._content = bytearray(self._content)
        end = len(self._content)
        self._content += line if self._content.endswith(b"\n") else b"\n" + line
        try:
            self._save()
        except BaseException:
            del self._content[end:]
            raise

    def check(self) -> None:
        """Compare every byte at the path. Completes a stale copy, and refuses anything else."""
        held = disk.read_bytes(self.path, self._enough) if self.path.is_file() else b""
        is_as_opened = held == self._original and self._content == self._repaired
        if held != self._content and not is_as_opened:
            self._signature = None
            self._save()

    def close(self) -> None:
        self._adopt(None)
        self._signature = None

    def _save(self) -> None:
        """Bring the file up to the content. The last thing done is always a look at the path."""
        try:
            for _ in range(_ATTEMPTS):
                if disk.signature(self.path) != self._signature:
                    self._read_again()
                elif self._held < len(self._content):
                    self._write_the_rest()
                else:
                    self._unconfirmed = b""
                    return
            raise Refusal(f"Another program keeps changing {self.path.name}.")
        except BaseException:
            self._take_back()
            raise

    def _write_the_rest(self) -> None:
        disk.check_writable(self.path)
        file, rest = self._file, bytes(self._content[self._held :])
        assert file
        self._signature, self._unconfirmed, written = None, b"", 0
        while written < len(rest):
            written += file.write(rest[written:])
            self._unconfirmed = rest[:written]
        signature = disk.signature(file.fileno())
        if file.tell() != len(self._content):  # it was rewritten in place just before
            self._take_back()
            return
        self._sync()
        start = max(0, len(self._content) - _READ_BACK)
        if _read_from(file, start) == self._content[start:]:
            self._signature, self._held = signature, len(self._content)

    def _sync(self) -> None:
        assert self._file
        self._syncer = self._syncer or StepSyncer(self._file)
        self._syncer.sync()

    def _take_back(self) -> None:
        """Remove what was last written, unless another program has written over it."""
        file, written = self._file, self._unconfirmed
        self._signature, self._unconfirmed = None, b""
        if file and written:
            with suppress(OSError):
                start = file.seek(0, os.SEEK_END) - len(written)
                if start >= 0 and _read_from(file, start) == written:
                    file.truncate(start)

    def _read_again(self) -> None:
        """Take up the file that the path names now, if it is ours or an earlier copy of it."""
        signature = disk.signature(self.path)
        if not self.path.is_file():
            raise Refusal(f"{self.path.name} has been removed or renamed.")
        disk.check_writable(self.path)
        file = self._lock()
        try:
            held = _read_from(file, 0) if file.seek(0, os.SEEK_END) < self._enough else b""
            # Less than a line is no copy of ours: another program may be starting to write.
            is_earlier_copy = (
                self._content.startswith(held) and b"\n" in self._content[: len(held) + 1]
            )
            if not is_earlier_copy and held != self._original:
                raise Refusal(f"{self.path.name} has been changed or replaced by another program.")
        except BaseException:
            if file is not self._file:
                file.close()
            raise
        self._adopt(file)
        if is_earlier_copy:
            self._sync()  # whoever put it there may not have
            sync_folder(self.path.parent)
            self._signature, self._held = signature, len(held)
        else:
            self._repair(file, held)

    def _repair(self, file: FileIO, original: bytes) -> None:
        """Cut off what could not be read, or rewrite the file in today's format and encoding."""
        if self._keeps_original:
            self.back_up_original()
        self._signature = None
        if original.startswith(self._repaired):
            file.truncate(len(self._repaired))
        else:
            self.close()  # Windows cannot replace an open file
            disk.replace(self.path, self._repaired)

    def _lock(self) -> FileIO:
        """The file that the path names now, locked. Writes go to its end, so they erase nothing."""
        file = patiently(FileIO, self.path, "r+", opener=_appending)
        if self._file and os.path.sameopenfile(file.fileno(), self._file.fileno()):
            file.close()
            return self._file
        if not disk.try_lock(file.fileno()):
            file.close()
            raise Refusal(
                f"{self.path} is open in another Beacon TUI. Close it there first; "
                "`beacon show` and `beacon watch` can read it meanwhile."
            )
        return file

    def _adopt(self, file: FileIO | None) -> None:
        """Write to this file from now on, and let go of any other."""
        if self._file and self._file is not file:
            if self._syncer:
                self._syncer.finish()
            self._file.close()
            self._syncer, self._unconfirmed = None, b""
        self._file = file


def _appending(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_APPEND)


def _read_from(file: FileIO, start: int) -> bytes:
    file.seek(start)
    return file.readall()
