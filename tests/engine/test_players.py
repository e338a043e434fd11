"""Nothing that the players are shown holds a secret combatant, a foe's number or a note."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.history.stored_steps import read_step, store_step
from beacon_engine.model.facts import ClockFilled, Damaged
from beacon_engine.report.players import Players
from beacon_engine.report.recap import recap, summary
from beacon_engine.report.short_recap import short_recap
from beacon_engine.report.snapshot import snapshot
from beacon_saves import EncounterFile
from beacon_saves.encounters.starting import start_example
from beacon_tui.screens.watch import WatchScreen
from tests.secret_fight import SECRET, add_a_lurker, risky_line
from tests.support import Fight, beacon, shown
from tests.tui.driver import Gm


def all_they_see(path):
    with Gm(lambda settings: WatchScreen(path), (200, 200)) as gm:
        screen = gm.text
        assert not gm.app.message
    outputs = [
        beacon(*words, path, "--players") for words in (["show"], ["log"], ["show", "--json"])
    ]
    outputs.append(beacon("log", path, "--short"))  # it needs no --players
    assert all(result.exit_code == 0 for result in outputs)
    return "\n".join([screen, *(result.stdout for result in outputs)])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_no_secret_reaches_the_players(game, seed):
    random, path = Random(seed), start_example(game)
    with EncounterFile(path, write=True) as file:
        add_a_lurker(file.history, file.do)
        for _ in range(60):
            with suppress(Refusal):
                file.do(risky_line(file.history, random))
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


def told(fight):
    """The players' recaps and JSON."""
    table, steps = fight.history.table(), fight.history.steps
    state = snapshot(table, None, None, players=True)
    return "\n".join(
        [*recap(table, steps, players=True), *short_recap(fight.history), json.dumps(state)]
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_word_of_a_secret_name_is_held_back_wherever_it_is_quoted(game):
    hp = "" if game == "aspects" else "hp=9"
    fight = Fight(game, f"add Vex pc {hp}", f"add Witch secret {hp}")
    fight.do(f"add Fire Fiend secret {hp}", "title Witchcraft", "clock Roof 4", "tag Vex soaked")
    fight.do("clock Witches 2", "clock wit +2", "clock wit +1", "clock Witches 0")
    fight.do("tag Vex fiend-marked", "clear Vex fiend", "tag Vex fiendish luck", "start")
    fight.do("tag Vex bewitched rounds=1", "finish")
    assert "bewitched ends" in fight.log
    assert not re.findall("witch|fiend", told(fight), re.IGNORECASE)
    assert "Clock Roof: 0 of 4." in told(fight)
    assert "Vex: soaked." in told(fight)
    seen = Players(fight.history.table())
    facts = [fact for step in fight.history.steps for fact in seen.facts(step)]
    assert ClockFilled("Witches") not in facts
    assert "Vex: bewitched ends." in told(fight.do("reveal"))


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("beacon-road", ["harm Vex 1 clawed by witches"]),
        ("beacon-road", ["damage Vex 9", 'revive Vex "afraid, of witches"']),
        ("aspects", ["start", "declare Vex find the witches"]),
        ("aspects", ["start", "next Vex", "act curses the witches"]),
        ("wwn", ["start", "next Vex", "cast Bane of witches"]),
    ],
)
def test_each_games_own_free_text_is_held_back(game, lines):
    hp = "" if game == "aspects" else "hp=9"
    fight = Fight(game, f"add Vex pc {hp}", f"add Witch secret {hp}", *lines)
    assert "witches" not in told(fight)
    assert "witches" in told(fight.do("reveal"))


@pytest.mark.parametrize(
    "name", ["Burning Skeleton", "Round Knight", "Burning", "Round", "Stress Eater", "Level Mace"]
)
def test_the_rules_own_words_are_not_held_back(name):
    def played(secret):
        fight = Fight("beacon-road", "add Vex pc hp=30 weapon=mace", f"add {secret} secret hp=9")
        return told(fight.do("start", "give Vex burning 2", "harm Vex 1 cut", "clear Vex burning"))

    assert played(name) == played("Lurker")
    for words in ("Vex: burning 2.", "## Round 1", "0 stress", '"cut"'):
        assert words in played(name)


def test_a_secret_stays_in_its_own_encounter(tmp_path):
    first, fresh, second, third = (tmp_path / f"{n}.beacon" for n in range(4))
    beacon("new", first)
    beacon("do", first, "add Vex pc hp=9", "add Witch secret hp=5", "add Ogre secret hp=5")
    beacon("do", first, "add Troll secret hp=5", "remove Troll", "tag Vex hunted by witches")
    assert "witches" not in all_they_see(first)
    beacon("new", fresh)
    beacon("new", second, "--party-from", first)
    assert "witches" not in all_they_see(second)
    beacon("do", second, "clear Vex hunted")
    beacon("new", third, "--party-from", second)

    def clocks(path):
        beacon("do", path, "clock Witch 4", "clock Ogre 4", "clock Troll 4")
        return [clock["name"] for clock in shown(path, "--players")["clocks"]]

    assert clocks(first) == []
    assert clocks(second) == ["Ogre", "Troll"]
    assert clocks(fresh) == clocks(third) == ["Witch", "Ogre", "Troll"]


def ambush(secret, *then):
    """Vex deals 3 to Thug, and a critical for 14 to Lurker, who deals 2 to Vex."""
    fight = Fight("beacon-road", "add Vex pc hp=32", "add Thug hp=50")
    fight.do(f"add Lurker hp=50 defense=10 {secret}", "start", "next Vex", "damage Thug 3")
    return fight.do("attack Lurker 21 8 crit_damage=6", "damage Vex 2 by=Lurker", *then).history


@pytest.mark.parametrize(
    ("secret", "then", "dealt", "criticals"),
    [
        ("secret", [], 3, 0),
        ("secret", ["reveal"], 3, 0),
        ("secret", ["remove foes"], 3, 0),
        ("", ["set Lurker secret=yes"], 3, 0),
        ("", ["set Lurker secret=yes", "remove foes"], 3, 0),
        ("", ["remove foes"], 17, 1),
    ],
)
def test_the_players_summary_counts_nothing_done_to_a_secret_foe(secret, then, dealt, criticals):
    history = ambush(secret, *then)
    table, steps = history.table(), history.steps
    assert summary(table, steps, players=True)[0][:4] == ("Vex", dealt, 2, criticals)
    assert summary(table, steps)[0][:4] == ("Vex", 17, 2, 1)


def test_the_players_facts_do_not_say_which_secret_foe_did_it():
    history = ambush("secret")
    (hurt,) = (
        f for f in Players(history.table()).facts(history.steps[-1]) if isinstance(f, Damaged)
    )
    assert (hurt.amount, hurt.by) == (2, None)
    assert history.steps[-1].facts_of(Damaged)[0].by


def test_steps_stored_with_tallies_keep_the_secret_too():
    history = ambush("secret", "reveal")
    steps = []
    for step in history.steps:
        stored = store_step(step)
        stored.pop("facts", None)
        stored["tallies"] = [
            {"kind": "damage", "who": fact.who, "by": fact.by, "amount": fact.amount}
            for fact in step.facts_of(Damaged)
        ]
        steps.append(read_step(history.game, stored))
    assert summary(history.table(), steps, players=True)[0][:3] == ("Vex", 3, 2)
    assert summary(history.table(), steps)[0][:3] == ("Vex", 17, 2)


def test_a_combatant_may_be_called_like_a_part_of_the_state():
    fight = Fight(
        "beacon-road", "add Witch secret hp=9", "add Clocks x2 hp=9", "add Effects x2 hp=9"
    )
    assert "Effects 1 and Effects 2 join." in told(fight)
