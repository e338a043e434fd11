"""What the tests share: an encounter in memory, random commands, the command, and the screen."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.language.completion import complete
from beacon_engine.model.records import record_from_data, record_to_data
from beacon_engine.model.state import Encounter
from beacon_engine.report.snapshot import snapshot
from beacon_saves.encounters import file_format
from beacon_saves.encounters.starting import example
from beacon_tui.cli import main

SIZES = [(80, 24), (120, 36)]
BEACON = [sys.executable, "-m", "beacon_tui"]
WINDOWS = sys.platform == "win32"
posix_only = pytest.mark.skipif(WINDOWS, reason="Windows has no pty")
windows_only = pytest.mark.skipif(not WINDOWS, reason="only Windows holds files and bars names")


class Fight:
    """`Fight("wwn", "add Thug hp=4").do("start")["Thug"]["hp"]`"""

    def __init__(self, game="beacon-road", *lines, seed=1, homebrew=None):
        rules = load_game(game)
        encounter = Encounter(game, "Test", seed, homebrew=homebrew or {})
        self.history = History(rules, store_state(rules, encounter))
        self.do(*lines)

    @classmethod
    def example(cls, game, set_piece=False):
        fight = cls(game)
        fight.history = file_format.read(example(game, set_piece=set_piece), game).history
        return fight

    def do(self, *lines):
        for line in lines:
            # Through JSON, as a file would hold it.
            written = json.dumps(record_to_data(self.history.propose(line).record))
            with self.history.applying(record_from_data(json.loads(written))):
                pass
        return self

    def refused(self, line):
        """The message of a line that must be refused."""
        before = self.state
        with pytest.raises(Refusal) as refusal:
            self.do(line)
        assert self.state == before
        return str(refusal.value)

    @property
    def state(self):
        steps = self.history.steps
        return snapshot(self.history.table(), steps[-1] if steps else None, self.history.pending)

    @property
    def log(self):
        """What the latest step said."""
        return " ".join(event.text for event in self.history.steps[-1].events)

    @property
    def warnings(self):
        return " ".join(self.state["warnings"])

    def __getitem__(self, name):
        """A combatant's stats and state, with `effects` as {"exposed:iron": level}."""
        (who,) = [each for each in self.state["combatants"] if each["name"] == name]
        keys = [e["name"] + (f":{e['detail']}" if e["detail"] else "") for e in who["effects"]]
        levels = [effect["level"] for effect in who["effects"]]
        return who["stats"] | who | {"effects": dict(zip(keys, levels, strict=True))}

    def check(self, name, **expected):
        assert {key: self[name][key] for key in expected} == expected
        return self


_ODD_WORDS = ["0", "1", "2", "3", "7", "19", "40", "+1", "-1", "2d6", "14n1", "x2", "Grub", '"a b"']
_ODD_WORDS += ["", "=", "[/]", "火鬼", "99999999999", "all", "*", "none", "i1-2", '"']


def random_line(history, random, leave_out=()):
    """Mostly what completion offers, so that most lines mean something; sometimes nonsense."""
    if history.pending and random.random() < 0.85:
        return random.choice(["answer", "answer", "answer 1", "answer 15", "cancel"])
    verbs = [*history.game.verbs, *["next"] * 12, *["attack"] * 6, *["give", "start", "damage"] * 3]
    line = random.choice([verb for verb in verbs if verb not in leave_out]) + " "
    for _ in range(7):
        try:
            history.preview(line)
            if random.random() < (0.8 if line == "next " else 0.5):
                break
        except Refusal:
            pass
        suggestions = complete(line, history.scope()).suggestions
        if line.startswith(("retract", "rewind")) and history.steps:
            return (
                line
                + str(random.choice(history.steps[-6:]).number)
                + random.choice(["", " keep-turns"])
            )
        if suggestions and random.random() < 0.85:
            word = random.choice(suggestions[: random.choice([9, 99])]).text
        else:
            word = random.choice(_ODD_WORDS[: random.choice([10, 10, 10, 99])])
        longer = line + word + " " * (not word.endswith("="))
        if longer.endswith("="):
            values = [
                suggestion.text for suggestion in complete(longer, history.scope()).suggestions
            ]
            longer += random.choice(values or _ODD_WORDS[:7]) + " "
        line = longer
    return line


def beacon(*arguments, stdin=None):
    """Run the command in this process."""
    return CliRunner().invoke(main, [str(each) for each in arguments], input=stdin)


def shown(path, *flags):
    result = beacon("show", path, "--json", *flags)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def _capped(what, room, arguments, stdin=None):
    script = Path(__file__).parent / "tools" / "capped.py"
    command = [sys.executable, "-B", "-P", script, what, room, *arguments]
    return subprocess.run([*map(str, command)], input=stdin, capture_output=True, encoding="utf-8")


def small_disk(room, *arguments):
    """Run the command where no file may grow past this many bytes."""
    return _capped("disk", room, arguments)


def small_memory(*arguments, stdin=None):
    """Run the command with 1 GB."""
    return _capped("memory", 2**30, arguments, stdin)


def take_away(path):
    """Lose an open file to another program. Windows lets it be overwritten, but not removed."""
    if WINDOWS:
        path.write_bytes(b"another program's\n")
    else:
        path.unlink()
