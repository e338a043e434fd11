"""Nothing is shown until it would outlast a power cut, so each sync is checked for its moment."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from beacon_saves import disk, syncing
from beacon_saves.live_encounter import LiveEncounter
from beacon_tui.cli import campaigns
from beacon_tui.cli import encounters as do_command
from tests.support import WINDOWS, beacon
from tests.tui.driver import playing


@pytest.fixture
def is_durable(path, monkeypatch):
    """Whether a file's bytes, and if asked its name, were as they are now when last synced."""
    synced, fsync = {}, os.fsync

    def now(target):
        if os.path.isdir(target):
            return {entry.name: entry.inode() for entry in os.scandir(target)}
        return os.stat(target).st_size

    def record(descriptor):
        fsync(descriptor)
        synced[os.stat(descriptor).st_ino] = now(descriptor)

    def is_durable(file, name=False):
        inode, names = file.stat().st_ino, synced.get(file.parent.stat().st_ino, {})
        is_named = WINDOWS or names.get(file.name) == inode  # Windows syncs no folder
        return synced.get(inode) == now(file) and (is_named or not name)

    monkeypatch.setattr(os, "fsync", record)
    monkeypatch.setattr(
        syncing, "sys", SimpleNamespace(platform="linux")
    )  # macOS has its own tests
    return is_durable


def test_a_step_is_synced_before_listeners_are_told(path, is_durable):
    seen = []
    with LiveEncounter(path, write=True) as live:
        live.listen(lambda update: seen.append((is_durable(path), path.read_bytes().count(b"\n"))))
        for line in ("next", "undo", "amend amount=1"):
            live.do(line)
    assert seen == [(True, 9), (True, 10), (True, 11)]


def test_do_prints_a_step_only_once_it_is_synced(path, is_durable, monkeypatch):
    seen = []

    def say(line):
        seen.append(is_durable(path) and line.split()[-1] in path.read_text("utf-8"))

    monkeypatch.setattr(do_command, "say", say)
    beacon("do", path, "note first", "note second")
    assert seen == [True, True]


def test_the_app_has_synced_a_step_by_the_time_that_it_draws(path, is_durable):
    with playing(path) as gm:
        assert ("shivers" in gm.press(":note shivers⏎"), is_durable(path)) == (True, True)


def test_a_new_file_and_its_name_are_synced_before_it_is_announced(path, is_durable, monkeypatch):
    new, seen = path.with_name("new.beacon"), []
    monkeypatch.setattr(campaigns, "say", lambda line: seen.append(is_durable(new, name=True)))
    beacon("new", new)
    assert seen == [True]


def test_a_replacement_is_synced_before_it_takes_the_name(path, is_durable, monkeypatch):
    seen, replace = [], Path.replace

    def watched(draft, target):
        seen.append(is_durable(draft))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", watched)
    disk.replace(path, b"new")
    assert (seen, is_durable(path, name=True)) == ([True], True)


@pytest.mark.skipif(WINDOWS, reason="Windows lets no open file be replaced")
def test_a_copy_swapped_in_after_the_sync_is_synced_too(path, is_durable, monkeypatch):
    fsync, seen = os.fsync, []

    def sync_and_swap(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        fsync(descriptor)
        path.with_name("copy").write_bytes(path.read_bytes())
        path.with_name("copy").replace(path)

    monkeypatch.setattr(os, "fsync", sync_and_swap)
    with LiveEncounter(path, write=True) as live:
        live.listen(lambda update: seen.append(is_durable(path, name=True)))
        live.do("next")
    assert seen == [True]


def test_a_step_whose_sync_fails_is_refused_and_taken_back(path, monkeypatch):
    def fail(descriptor):
        raise OSError(5, "Input/output error")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    result = beacon("do", path, "next")
    assert (result.exit_code, result.stdout, path.read_bytes()) == (2, "", before)
    assert "input/output error" in result.stderr
