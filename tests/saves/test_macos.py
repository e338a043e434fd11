"""macOS empties a drive's cache only for `F_FULLFSYNC`, which is mocked here."""

import errno
import os
import sys
import threading
from types import SimpleNamespace

import pytest

from beacon_saves import disk, syncing
from beacon_saves.live_encounter import LiveEncounter
from tests.support import WINDOWS, beacon, shown


class Drive:
    """Stands for the `fcntl` module, and notes the size of each file as it is fully synced."""

    F_FULLFSYNC = 51
    LOCK_EX = LOCK_NB = 0

    def __init__(self):
        self.synced, self.threads, self.refuses = [], set(), False
        self.was_synced = threading.Semaphore(0)

    def flock(self, descriptor, how):
        pass

    def fcntl(self, descriptor, command):
        assert command == self.F_FULLFSYNC
        if self.refuses:
            raise OSError(errno.EINVAL, "Invalid argument")
        found = os.fstat(descriptor)
        self.synced.append((found.st_ino, found.st_size))
        self.threads.add(threading.current_thread())
        self.was_synced.release()

    def holds(self, path):
        return (path.stat().st_ino, path.stat().st_size) in self.synced


@pytest.fixture
def drive(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "fcntl", drive := Drive())
    monkeypatch.setattr(syncing, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(syncing, "_SOON", 600)
    return drive


@pytest.mark.parametrize("write", [disk.create, disk.replace])
def test_a_whole_file_and_its_folder_are_fully_synced(drive, path, write):
    write(new := path.with_name("new.toml"), b"whole")
    assert drive.holds(new)
    assert WINDOWS or drive.holds(path.parent)


def test_no_step_waits_for_a_full_sync_and_closing_does_one(drive, path):
    with LiveEncounter(path, write=True) as live:
        live.do("next")
        live.do("note one")
        assert drive.synced == []
    assert (drive.holds(path), len(drive.synced)) == (True, 1)


def test_each_step_is_fully_synced_soon_by_another_thread(drive, path, monkeypatch):
    monkeypatch.setattr(syncing, "_SOON", 0)
    with LiveEncounter(path, write=True) as live:
        for line in ("next", "undo"):
            live.do(line)
            assert drive.was_synced.acquire(timeout=60)
            assert drive.holds(path)
    assert threading.current_thread() not in drive.threads


def test_do_has_fully_synced_when_it_ends_and_reading_syncs_nothing(drive, path):
    beacon("show", path)
    assert drive.synced == []
    beacon("do", path, "next", "nonsense")
    assert (drive.holds(path), shown(path)["step"]) == (True, 7)


def test_a_file_system_that_refuses_gets_a_plain_sync(drive, path, monkeypatch):
    drive.refuses, plainly = True, []
    monkeypatch.setattr(os, "fsync", lambda descriptor: plainly.append(os.fstat(descriptor).st_ino))
    assert beacon("new", new := path.with_name("new.beacon")).exit_code == 0
    assert new.stat().st_ino in plainly
    assert beacon("do", new, "note one").exit_code == 0
