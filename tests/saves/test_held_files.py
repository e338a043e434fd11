"""A virus scanner or a sync tool holds a file, and moves that fail."""

import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from beacon_engine import Refusal
from beacon_saves import EncounterFile, disk, errors, held_files, places, tidying
from beacon_saves.encounters.glance import holds_a_campaign
from tests.support import beacon, shown, windows_only

ALONE, WITH_READERS = 0, 1  # how the other program shares the file


class Scanner:
    """Really holds files, and lets go of them after so many pauses."""

    def __init__(self):
        self.handles, self.pauses, self.patience = [], [], 2

    def hold(self, path, sharing=ALONE):
        import _winapi as api

        handle = api.CreateFile(str(path), api.GENERIC_READ, sharing, 0, api.OPEN_EXISTING, 0, 0)
        self.handles.append(handle)

    def pause(self, seconds):
        self.pauses.append(seconds)
        if len(self.pauses) == self.patience:
            self.let_go()

    def let_go(self):
        while self.handles:
            import _winapi as api

            api.CloseHandle(self.handles.pop())


@pytest.fixture
def scanner(monkeypatch):
    scanner = Scanner()
    monkeypatch.setattr(held_files, "time", SimpleNamespace(sleep=scanner.pause))
    yield scanner
    scanner.let_go()


def everything_in(*folders):
    return sorted(each.name for folder in folders for each in folder.glob("*"))


@windows_only
@pytest.mark.parametrize(
    ("sharing", "act"),
    [
        (ALONE, lambda path: shown(path)["step"] == 6),
        (ALONE, lambda path: "Imp" in disk.read_text(path)),
        (ALONE, lambda path: not holds_a_campaign(path)),
        (ALONE, lambda path: beacon("campaign", "saga", "--from", path).exit_code == 0),
        (WITH_READERS, lambda path: beacon("do", path, "next").exit_code == 0),
        (WITH_READERS, lambda path: disk.replace(path, b"new") or path.read_bytes() == b"new"),
        (WITH_READERS, lambda path: disk.move(path, path.with_name("moved")).exists()),
        (WITH_READERS, lambda path: disk.remove(path) or not path.exists()),
        (WITH_READERS, lambda path: tidying.delete(path).exists() and not path.exists()),
    ],
    ids=["show", "read", "glance", "campaign", "do", "replace", "move", "remove", "delete"],
)
def test_a_file_held_for_a_moment_is_waited_for(path, scanner, sharing, act):
    scanner.hold(path, sharing)
    assert act(path)
    assert len(scanner.pauses) == 2


@windows_only
def test_a_held_table_is_imported(tmp_path, scanner):
    (table := tmp_path / "asp.csv").write_bytes(b"Name,HP\nAsp,3\n")
    scanner.hold(table)
    assert "Asp" in beacon("import", table).stdout


@windows_only
def test_a_held_error_log_is_written(scanner):
    errors.log_error(ValueError("first"), "testing")
    scanner.hold(places.error_log())
    errors.log_error(ValueError("second"), "testing")
    assert "second" in disk.read_text(places.error_log())


@windows_only
def test_a_draft_that_is_scanned_as_soon_as_it_is_written_still_takes_the_name(
    path, scanner, monkeypatch
):
    write_new = disk._write_new
    monkeypatch.setattr(
        disk, "_write_new", lambda *given: write_new(*given) or scanner.hold(given[0])
    )
    disk.replace(new := path.with_name("new"), b"new")
    assert (new.read_bytes(), everything_in(path.parent)) == (b"new", ["fight.beacon", "new"])


@windows_only
@pytest.mark.parametrize(
    "act", [tidying.delete, lambda path: disk.replace(path, b"new")], ids=["delete", "replace"]
)
def test_a_file_that_stays_held_is_refused_and_leaves_no_duplicate(path, scanner, act):
    before, scanner.patience = path.read_bytes(), None
    scanner.hold(path, WITH_READERS)
    with pytest.raises(Refusal, match="another program is using the file"):
        act(path)
    assert everything_in(path.parent, places.trash_folder()) == [path.name]
    assert path.read_bytes() == before


@windows_only
def test_play_goes_on_once_a_long_hold_ends(path, scanner):
    scanner.patience = None
    scanner.hold(path, WITH_READERS)
    with EncounterFile(path, write=True) as file:
        with pytest.raises(Refusal, match=r"Not saved.*another program is using"):
            file.do("next")
        scanner.let_go()
        file.do("next")
    assert shown(path)["step"] == 7


def test_nobody_waits_for_a_folder_or_a_read_only_file(path, scanner):
    path.chmod(0o444)
    assert "read-only" in beacon("do", path, "next").stderr
    with pytest.raises(Refusal, match="cannot be read"):
        disk.read_text(path.parent)
    assert scanner.pauses == []


def failing(monkeypatch, name, code, only):
    """Make a method of `Path` fail for one file."""
    real = getattr(Path, name)

    def method(path, *arguments, **named):
        if path == only:
            raise OSError(code, os.strerror(code))
        return real(path, *arguments, **named)

    monkeypatch.setattr(Path, name, method)


def test_a_move_to_another_disk_keeps_the_bytes_and_the_date(path, monkeypatch):
    before = path.read_bytes()
    os.utime(path, (10**9, 10**9))
    failing(monkeypatch, "rename", errno.EXDEV, path)
    moved = disk.move(path, path.parent / "other" / path.name)
    assert (moved.read_bytes(), moved.stat().st_mtime, path.exists()) == (before, 10**9, False)


@pytest.mark.parametrize("code", [errno.EXDEV, errno.EBUSY])
def test_a_move_that_fails_leaves_no_duplicate(path, monkeypatch, code):
    failing(monkeypatch, "rename", code, path)
    failing(monkeypatch, "unlink", errno.EBUSY, path)
    with pytest.raises(Refusal, match="was not moved"):
        tidying.delete(path)
    assert everything_in(path.parent, places.trash_folder()) == [path.name]


def test_a_move_never_overwrites(path):
    (other := path.with_name("other")).write_bytes(b"theirs")
    with pytest.raises(Refusal, match="already there"):
        disk.move(path, other)
    assert (other.read_bytes(), shown(path)["step"]) == (b"theirs", 6)


def test_a_campaign_stays_if_one_of_its_fights_cannot_go(monkeypatch):
    beacon("campaign", "saga")
    for name in ("docks", "tower"):
        beacon("new", name, "--campaign", "saga")
    failing(monkeypatch, "rename", errno.EBUSY, places.find_encounter("tower"))
    with pytest.raises(Refusal, match="was not moved"):
        tidying.delete(places.find_campaign("saga"), with_fights=True)
    assert sorted(places.saved_files()) == ["docks", "saga", "tower"]
    assert everything_in(places.trash_folder()) == []
