"""What a command says when its output is lost, and how it leaves the terminal on a signal."""

import errno
import os
import signal
import subprocess
import time

import click
import pytest

from tests.support import BEACON, beacon, posix_only, shown

LOST = "The output could not be written: no space left on device."


@pytest.fixture(autouse=True)
def fight(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    beacon("new", "fight")
    beacon("do", "fight", "add Vex pc hp=30", "add Orc hp=20")


def fill_the_disk(monkeypatch, after=0):
    """Standard output takes so many lines, and no more."""
    room = iter(range(after))

    def echo(text, nl):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(click, "echo", echo)


@pytest.mark.parametrize(
    ("lines", "said", "hp"),
    [
        (0, "Command 1 (`damage vex 1`) was saved, as step 3.", 29),
        (1, "Command 2 (`damage vex 2`) was saved, as step 4. So was each before it.", 27),
        (2, "Command 3 (`undo`) was saved. So was each before it.", 29),
    ],
)
def test_do_says_which_commands_were_saved(monkeypatch, lines, said, hp):
    with monkeypatch.context() as full:
        fill_the_disk(full, after=lines)
        result = beacon("do", "fight", "damage vex 1", "damage vex 2", "undo", "damage vex 8")
    assert (result.exit_code, result.stderr) == (1, f"{LOST} {said} No later one was run.\n")
    assert shown("fight")["combatants"][0]["stats"]["hp"] == hp


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("new other", "Created "),
        ("new other --campaign saga", "Created "),
        ("campaign other", "Created "),
        ("join fight saga", "saga"),
        ("sheet fight out.toml", "Wrote "),
        ("log fight out.md", "Saved "),
        ("keep fight orc", "Added to the library: Orc."),
        ("import imps.csv", "Added to the library: Imp."),
        ("import imps.csv --json", "Added to the library: Imp."),
        ("import imps.csv --dry-run", ""),
        ("show fight --json", ""),
        ("sheet fight", ""),
    ],
)
def test_every_command_says_what_it_saved_and_no_more(monkeypatch, tmp_path, command, said):
    beacon("campaign", "saga")
    (tmp_path / "imps.csv").write_text("name,hp\nImp,4\n", "utf-8")
    fill_the_disk(monkeypatch)
    result = beacon(*command.split())
    _, lost, rest = result.stderr.partition(LOST)
    assert (result.exit_code, lost) == (1, LOST)
    assert said in rest if said else rest == "\n"


def into_a_closed_pipe(*arguments, errors_too=False):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        errors = pipe if errors_too else subprocess.PIPE
        done = subprocess.run([*BEACON, *arguments], stdout=pipe, stderr=errors, text=True)
    return done.returncode, done.stderr


def test_a_closed_pipe_stops_do_after_the_step_that_it_names():
    code, said = into_a_closed_pipe("do", "fight", "start", "next")
    assert (code, shown("fight")["step"]) == (1, 3)
    assert said.endswith("Command 1 (`start`) was saved, as step 3. No later one was run.\n")
    assert into_a_closed_pipe("do", "fight", "nonsense", errors_too=True) == (2, None)


def test_a_reader_may_close_the_pipe_on_a_command_that_changes_nothing():
    assert into_a_closed_pipe("show", "fight") == (1, "")


@pytest.mark.parametrize("text", ["", "# nothing yet\n", 'title = "Soon"\n'])
@pytest.mark.parametrize("command", ["new a", "new a --campaign saga", "campaign a"])
def test_a_sheet_with_nobody_in_it_is_remarked_on(tmp_path, text, command):
    beacon("campaign", "saga")
    (tmp_path / "empty.toml").write_text(text, "utf-8")
    result = beacon(*command.split(), "--from", "empty.toml")
    assert (result.exit_code, result.stdout[:7]) == (0, "Created")
    assert "empty.toml has no combatants." in result.stderr


def test_a_campaign_from_a_sheet_of_foes_says_that_its_party_is_empty(tmp_path):
    (tmp_path / "foes.toml").write_text('[[combatant]]\nname = "Imp"\nhp = 4\n', "utf-8")
    assert "the party is empty" in beacon("campaign", "a", "--from", "foes.toml").stderr


@posix_only
@pytest.mark.parametrize(
    ("command", "sign", "ending", "code"),
    [
        ("", b"\x1b[?1049h", "SIGTERM", 0),  # as soon as the terminal is taken over
        ("fight", b"\x1b[?1049h", "SIGHUP", 0),
        ("watch fight", b"\x1b[?1049h", "SIGTERM", 0),
        ("forecast fight --fights 90000", b"\x1b[?25l", "SIGTERM", 143),  # under a progress bar
        ("balance fight --rating deadly", b"\x1b[?25l", "SIGHUP", 129),
    ],
)
def test_a_signal_leaves_the_terminal_as_it_was(command, sign, ending, code):
    import termios

    from tests.tools.terminal import Terminal

    with Terminal([*BEACON, *command.split()]) as app:
        deadline = time.monotonic() + 60
        while sign not in app.output:
            assert time.monotonic() < deadline, app.output
            app.burst(0.05, pause=0)
        app.process.send_signal(getattr(signal, ending))
        assert app.wait_for_exit() == code
        assert termios.tcgetattr(app.pty)[3] & termios.ECHO
        for taken, given_back in ((b"?1049h", b"?1049l"), (b"?25l", b"?25h")):
            assert app.output.rfind(taken) <= app.output.rfind(given_back)
