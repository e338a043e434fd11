"""Another program changes the file at each moment of opening, writing and closing."""

import os
import re
import shutil
from pathlib import Path

import pytest

from beacon_engine import Refusal
from beacon_saves import EncounterFile, disk, places
from beacon_saves.encounters.locked_file import LockedFile
from beacon_tui.cli import encounters as do_command
from tests.support import BEACON, WINDOWS, beacon, posix_only, shown, take_away, windows_only
from tests.tui.driver import playing


def replace(path, data):
    path.with_name("draft").write_bytes(data)
    path.with_name("draft").replace(path)


def swap(path, data):
    """Windows lets no open file be replaced, so a program there writes over it."""
    path.write_bytes(data) if WINDOWS else replace(path, data)


def other_fight(data):
    """Of the same length, so that only its bytes tell it apart."""
    return data.replace(b'"title":"fight"', b'"title":"other"')


# Each takes the path, and the bytes that it held before any of the test's steps.
HARMLESS = {
    "touched": lambda path, old: os.utime(path, (1, 1)),
    "swapped for a fresh copy": lambda path, old: swap(path, path.read_bytes()),
    "swapped for a stale copy": swap,
    "swapped for a copy cut short": lambda path, old: swap(path, old[:-9]),
    "overwritten with a stale copy": lambda path, old: path.write_bytes(old),
}
TAKEN_AWAY = {
    "removed": lambda path, old: path.unlink(),
    "renamed": lambda path, old: path.rename(path.with_name("renamed")),
    "folder removed": lambda path, old: shutil.rmtree(path.parent),
}
HARMFUL = {
    **({} if WINDOWS else TAKEN_AWAY),
    "emptied": lambda path, old: path.write_bytes(b""),
    "swapped": lambda path, old: swap(path, other_fight(old)),
    "overwritten": lambda path, old: path.write_bytes(b"another program's\n"),
    "overwritten at length": lambda path, old: path.write_bytes(old + b"another program's\n" * 99),
    "edited in place": lambda path, old: path.write_bytes(other_fight(path.read_bytes())),
}
MOMENTS = {
    "between steps": None,
    "after the check": (disk, "check_writable", "after"),
    "before the sync": (os, "fsync", "before"),
    "after the sync": (os, "fsync", "after"),
    "after reading back": (LockedFile, "_write_the_rest", "after"),
}


def once(monkeypatch, moment, meddle):
    """Meddle now, or just before or after the next call of a function."""
    if moment is None:
        meddle()
        return
    owner, name, when = moment
    real = getattr(owner, name)

    def hooked(*arguments):
        monkeypatch.setattr(owner, name, real)
        if when == "before":
            meddle()
        result = real(*arguments)
        if when == "after":
            meddle()
        return result

    monkeypatch.setattr(owner, name, hooked)


def texts(path):
    file = EncounterFile(path)
    assert not file.notice
    return [step.command.text for step in file.history.steps[5:]]


def copy_named(message):
    return Path(re.search(r"safe in a copy: (.+)", str(message))[1])


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("meddling", HARMLESS)
def test_an_earlier_copy_is_completed_and_locked(path, monkeypatch, meddling, moment):
    old = path.read_bytes()
    with EncounterFile(path, write=True) as file:
        file.do("note one")
        once(monkeypatch, MOMENTS[moment], lambda: HARMLESS[meddling](path, old))
        file.do("note two")
        assert texts(path) == ["note one", "note two"]
        assert "open in another" in beacon("do", path, "next").stderr
        file.do("note three")
    assert texts(path) == ["note one", "note two", "note three"]


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("meddling", HARMFUL)
def test_anything_else_is_refused_left_alone_and_loses_nothing(path, monkeypatch, meddling, moment):
    old, theirs = path.read_bytes(), []

    def meddle():
        HARMFUL[meddling](path, old)
        # What was edited may hold the refused step, which is then taken back.
        theirs.append(path.exists() and re.sub(b".*note two.*\n", b"", path.read_bytes()))

    file = EncounterFile(path, write=True)
    file.do("note one")
    once(monkeypatch, MOMENTS[moment], meddle)
    with pytest.raises(Refusal, match=r"Not saved.*(removed or renamed|by another program)"):
        file.do("note two")
    assert file.state()["step"] == 7
    with pytest.raises(Refusal) as refusal:
        file.close()
    file.close()
    assert texts(copy_named(refusal.value)) == ["note one"]
    assert [path.exists() and path.read_bytes()] == theirs
    if meddling == "renamed":
        assert texts(path.with_name("renamed")) == ["note one"]


@windows_only
@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("meddling", [*TAKEN_AWAY, "replaced"])
def test_windows_lets_no_program_take_an_open_file_away(path, monkeypatch, meddling, moment):
    def meddle():
        with pytest.raises(PermissionError):
            TAKEN_AWAY.get(meddling, replace)(path, b"another program's")

    with EncounterFile(path, write=True) as file:
        once(monkeypatch, MOMENTS[moment], meddle)
        file.do("note one")
    assert texts(path) == ["note one"]


@pytest.mark.skipif(WINDOWS, reason="Windows lets no open file be renamed")
def test_a_refused_step_never_takes_back_an_earlier_line_like_it(path):
    with EncounterFile(path, write=True) as file:
        file.do("undo")
        away = path.rename(path.with_name("away"))
        with pytest.raises(Refusal, match="renamed"):
            file.do("undo")
        assert shown(away)["step"] == 4
        away.rename(path)
        file.do("undo")
    assert shown(path)["step"] == 3


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_file_swapped_while_it_is_opened_is_the_one_that_is_read_and_locked(
    path, monkeypatch, when
):
    theirs = other_fight(path.read_bytes())
    once(monkeypatch, (disk, "read_bytes", when), lambda: swap(path, theirs))
    with EncounterFile(path, write=True) as file:
        assert file.state()["title"] == "other"
        assert "open in another" in beacon("do", path, "next").stderr
        file.do("note one")
    assert texts(path) == ["note one"]


@pytest.mark.skipif(WINDOWS, reason="Windows lets no open file be replaced")
def test_a_stale_copy_that_another_writer_has_opened_is_left_to_it(path):
    old = path.read_bytes()
    file = EncounterFile(path, write=True)
    file.do("note one")
    swap(path, old)
    with EncounterFile(path, write=True), pytest.raises(Refusal, match="open in another") as lost:
        file.close()
    assert (texts(copy_named(lost.value)), path.read_bytes()) == (["note one"], old)


def test_a_program_that_never_stops_swapping_is_given_up_on(path, monkeypatch):
    old = path.read_bytes()
    monkeypatch.setattr(os, "fsync", lambda descriptor: swap(path, old))
    with EncounterFile(path, write=True) as file, pytest.raises(Refusal, match="keeps changing"):
        file.do("note one")
    assert path.read_bytes() == old


@pytest.mark.parametrize("after", [1, 3])
@pytest.mark.parametrize("meddling", HARMLESS | HARMFUL)
def test_do_keeps_every_step_that_it_printed_and_says_where(path, monkeypatch, meddling, after):
    old, say, notes = path.read_bytes(), do_command.say, ["note 1", "note 2", "note 3"]

    def say_and_meddle(line):
        say(line)
        if line.endswith(f" {after}"):
            (HARMLESS | HARMFUL)[meddling](path, old)

    monkeypatch.setattr(do_command, "say", say_and_meddle)
    result = beacon("do", path, *notes)
    if meddling in HARMLESS:
        assert (result.exit_code, result.stderr, texts(path)) == (0, "", notes)
    else:
        assert (result.exit_code, len(result.stdout.splitlines())) == (2, after)
        assert texts(copy_named(result.stderr)) == notes[:after]


def test_the_copy_goes_to_the_temporary_folder_if_it_must(path, home, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    home.write_text("no folder can be made here")
    file = EncounterFile(path, write=True)
    file.do("note one")
    take_away(path)
    with pytest.raises(Refusal) as lost:
        file.close()
    assert (copy_named(lost.value).parent, texts(copy_named(lost.value))) == (
        tmp_path,
        ["note one"],
    )


def test_closing_says_nothing_once_the_program_has_saved_its_own_copy(path, tmp_path):
    with EncounterFile(path, write=True) as file:
        file.do("note one")
        take_away(path)
        file.save_copy(tmp_path / "mine.beacon")
    assert not places.encounters_folder().exists()


@pytest.fixture
def gm(path):
    with playing(path) as gm:
        yield gm


@pytest.mark.parametrize("key", ["q", "<ctrl+c>", "<ctrl+q>"])
def test_quitting_completes_a_stale_copy(gm, path, key):
    old = path.read_bytes()
    gm.press(":note one⏎")
    swap(path, old)
    gm.press(key)
    assert (gm.parting_words(), texts(path)) == ([], ["note one"])


@pytest.mark.parametrize("meddling", [each for each in ("renamed", "swapped") if each in HARMFUL])
@pytest.mark.parametrize("keys", ["q", "<ctrl+c>", "<ctrl+q>"])
def test_quitting_says_that_the_file_is_gone_and_keeps_the_fight(gm, path, meddling, keys):
    gm.press(":note one⏎")
    HARMFUL[meddling](path, path.read_bytes())
    screen = gm.press(keys)
    if keys == "q":
        assert ("NOT SAVED" in screen, "fight.beacon has been" in screen) == (True, True)
        gm.press("Q")
    assert texts(copy_named(*gm.parting_words())) == ["note one"]


@posix_only
def test_the_real_app_names_the_copy_once_it_has_left_the_screen(path):
    from tests.tools.terminal import Terminal

    with Terminal([*BEACON, path]) as app:
        app.wait_for("Imp 1")
        app.send(":title Docks\r")
        app.wait_for("Docks ·")
        path.unlink()
        app.send("\x03")
        app.wait_for("safe in a copy")
        assert app.process.wait(30) == 2
    assert shown("fight-rescued")["title"] == "Docks"
