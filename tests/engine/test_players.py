"""Nothing that the players are shown holds a secret combatant, a foe's number or a note."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.history.building import add_command, fields_of
from beacon_saves import EncounterFile
from beacon_saves.encounters.starting import start_example
from beacon_tui.screens.watch import Watch
from tests.support import beacon, new_shell, press, random_line, shown

SECRET = re.compile(r"Lurker|whisper|\b7[0-9]{3}\b", re.IGNORECASE)


def all_they_see(path):
    shell = new_shell()
    shell.push(Watch(shell, path))
    outputs = [
        beacon(*words, path, "--players") for words in (["show"], ["log"], ["show", "--json"])
    ]
    assert all(result.exit_code == 0 for result in outputs)
    return "\n".join([press(shell, "", (200, 200)), *(result.stdout for result in outputs)])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_no_secret_reaches_the_players(game, seed):
    random, path = Random(seed), start_example(game)
    with EncounterFile(path, write=True) as file:
        history = file.history
        foe = next(who for who in history.table().everyone if who.side == "foes")
        fields = fields_of(history.game, foe)
        fields |= {"hp": 7777} if any(f.name == "hp" for f in history.game.fields) else {}
        file.do(add_command(fields | {"name": "Lurker", "secret": True}, history.scope()))
        file.do(add_command(fields | {"name": "Brute"}, history.scope()))
        aimed = [
            "note whisper",
            "next Lurker",
            "tag all seen by Lurker",
            "attack Brute by=Lurker",
            "attack Lurker",
        ]
        aimed += [
            "tag Brute wary from=Lurker until=end:Lurker",
            "damage Brute,Lurker 3",
            "attack Brute",
        ]
        for _ in range(60):
            line = random_line(
                history,
                random,
                leave_out=("set", "reveal", "amend", "add", "remove", "undo", "retract", "rewind"),
            )
            with suppress(Refusal):
                file.do(random.choice(aimed) if random.random() < 0.3 else line)
    assert not SECRET.findall(all_they_see(path))
    for who in shown(path, "--players")["combatants"]:
        assert who["side"] == "party" or set(who["stats"]) <= {"staggered"}


def test_a_secret_is_kept_until_it_is_revealed(tmp_path):
    path = tmp_path / "fight.beacon"
    beacon("new", path)
    beacon(
        "do", path, "add Vex pc hp=9", "add Imp secret hp=7777", "add Imp hp=7777", "start", "next"
    )
    beacon("do", path, "give Vex goaded from=Imp rounds=2", "damage imp2 4000")
    state = shown(path, "--players")
    assert (state["active"], state["combatants"][1]["stats"]) == (None, {"staggered": True})
    assert json.dumps(state["combatants"][0]["effects"]).count("null") == 3
    assert "Imp 2 is hurt, staggered" in all_they_see(path)
    beacon("do", path, "reveal Imp")
    assert shown(path, "--players")["active"] == "Imp"


def test_one_made_secret_later_leaves_the_earlier_log_too(tmp_path):
    path = tmp_path / "fight.beacon"
    beacon("new", path)
    beacon("do", path, "add Lurker hp=5", "start", "next", "set Lurker name=Other secret=yes")
    assert not re.search("Lurker|Other", all_they_see(path))


@pytest.mark.parametrize("then", ["note -", "remove lurker*", "set lurker1 name=Other"])
def test_free_text_never_gives_a_secret_name_away(tmp_path, then):
    path = tmp_path / "fight.beacon"
    beacon("new", path)
    beacon("do", path, "add Vex pc hp=9", "add Lurker x2 secret hp=5", "title The Lurker")
    assert (
        beacon("do", path, "tag Vex seen by the lurker", "clock Lurkers strike 4", then).exit_code
        == 0
    )
    assert not SECRET.findall(all_they_see(path))


def test_a_pcs_own_free_text_and_the_next_encounter_keep_the_secret(tmp_path):
    path, following = tmp_path / "fight.beacon", tmp_path / "next.beacon"
    beacon("new", path)
    beacon("do", path, "add Vex pc hp=9", "add Lurker secret hp=5", "add Thug hp=5", "damage Vex 9")
    beacon("do", path, "revive Vex Lurker", "harm Vex 1 shot by Lurker", "tag Vex seen by Lurker")
    beacon("new", following, "--party-from", path)
    beacon("do", path, "remove foes")
    assert not SECRET.findall(all_they_see(path) + all_they_see(following))
    assert "Removed: Thug." in all_they_see(path)
