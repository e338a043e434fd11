"""Sensible and ruthless play, against odds that are worked out by hand."""

import pickle
import subprocess
import sys
from random import Random

import pytest

from beacon_engine.forecast.fights import play_fights
from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.rules import turns
from beacon_engine.rules.rolls_and_choices import Unattended
from beacon_engine.rules.table import Table
from tests.support import Fight

BREW = {
    "boon": {"parrying": {"ac": 5}},
    "spell": {"burst": {"targets": "several", "damage": "1d6", "save": "evasion"}},
    "power": {
        "mend": {"healing": "1d4", "once": "day"},
        "sting": {"action": "instant", "occasion": ["spared"], "damage": "3"},
        "parry": {
            "action": "instant",
            "occasion": ["struck"],
            "targets": "self",
            "gives": "parrying",
            "lasts": "round",
        },
    },
}
PARTY_FIRST, FOES_FIRST = "start initiative=8,1", "start initiative=1,8"
MAGE = "add Isa pc class=high-mage level=3 hp=9 magic=1"
BOOK = RULEBOOK.printed


def fight_of(*lines):
    return Fight("wwn", *lines, homebrew=BREW)


def forecast(fight, style="sensible", fights=400):
    return play_fights(fight.history.game, fight.history.encounter, 1, range(fights), style)


def assert_wins(fight, sensible, plain):
    for style, chance in (("sensible", sensible), ("plain", plain)):
        found = forecast(fight, style)
        assert abs(found.share(found.party_wins) - chance) <= found.margin(found.party_wins), style


def table_of(fight, style="sensible", faces=lambda sides: (sides + 1) // 2, words=True):
    """By default every die shows the middle of its faces."""
    return Table(fight.history.game, fight.history.encounter, Unattended(faces, style, words))


def played(fight, style="sensible", turns=1):
    table = table_of(fight, style)
    for _ in range(turns):
        table.game.tactics.play_on(table)
    return table


def log(table):
    return "\n".join(event.text for event in table.events)


def named(table, name):
    return next(who for who in table.everyone if who.name == name)


def test_healing_agrees_with_the_odds():
    """Wenna raises Kell, who hits half the time. If he misses, the Ogre drops one of them, and
    half the time that leaves him one more try: 1/2 + 1/8."""
    fight = fight_of(
        "add Wenna pc hp=4 atk=-20 powers=mend",
        "add Kell pc hp=4 atk=0 dmg=1",
        "add Ogre hp=1 ac=11 atk=50 dmg=9",
        "damage Kell 4",
        PARTY_FIRST,
    )
    assert_wins(fight, 5 / 8, plain=0)


def test_an_area_spell_agrees_with_the_odds():
    """One d6 must show 4 or more, and both rats must fail an even save: 1/8."""
    fight = fight_of(
        "add Isa pc hp=1 atk=-20 spells=burst",
        "add Rat x2 hp=4 save=11 atk=50 dmg=9",
        PARTY_FIRST,
    )
    assert_wins(fight, 1 / 8, plain=0)


def test_an_instant_agrees_with_the_odds():
    """The rat hits on 11 to 20, and the parry turns 11 to 15. Then Kell cannot miss."""
    kell = "add Kell pc hp=1 ac=11 atk=50 dmg=1 powers=parry"
    assert_wins(fight_of(kell, "add Rat hp=1 atk=0 dmg=1", FOES_FIRST), 3 / 4, plain=1 / 2)


def test_veterans_luck_agrees_with_the_odds():
    """Of two even attacks, it takes both to get past his luck."""
    kell = "add Kell pc hp=1 ac=11 atk=50 dmg=1 veteran=yes"
    rat = "add Rat hp=1 atk=0 dmg=1 attacks=2"
    assert_wins(fight_of(kell, rat, FOES_FIRST), 3 / 4, plain=1 / 4)


def test_an_instant_follows_an_attack_once_a_round():
    fight = fight_of("add Kell pc hp=9 ac=30 powers=sting", "add Bear hp=9 attacks=2", FOES_FIRST)
    assert named(played(fight), "Bear").stats.hp == 6


def test_the_books_instants_change_a_blow_and_a_save():
    healer = "add Wenna pc class=expert,healer level=3 hp=12 heal=1 arts=vital-furnace"
    table = played(fight_of(healer, "add Ogre hp=30 atk=50 dmg=6", FOES_FIRST))
    assert named(table, "Wenna").stats.hp == 12
    mage = f"{MAGE} spells=coruscating-coffin arts=inexorable-effect"
    table = played(fight_of(mage, "add Ogre hp=30 hd=4 save=5", PARTY_FIRST))
    assert "Isa uses inexorable effect" in log(table)


@pytest.mark.parametrize(("ac", "weapon"), [(18, "war-hammer"), (10, "great-sword")])
def test_shock_counts_in_the_choice_of_a_weapon(ac, weapon):
    kell = "add Kell pc hp=9 atk=-1 weapon=club,great-sword,war-hammer"
    table = played(fight_of(kell, f"add Ogre hp=30 ac={ac}", PARTY_FIRST))
    assert [used for _, used in table.harm] == [weapon.replace("-", " ")]


def test_the_party_focuses_and_foes_do_only_when_ruthless():
    fight = fight_of(
        "add Kell pc hp=90 atk=50 dmg=2",
        "add Isa pc hp=20 atk=50 dmg=2",
        "add Ogre hp=50 atk=50 dmg=3",
        "add Troll hp=40 atk=50 dmg=3",
        PARTY_FIRST,
    )
    for style, hp in (("sensible", [84, 20, 50, 36]), ("ruthless", [90, 14, 50, 36])):
        assert [who.stats.hp for who in played(fight, style, 4).everyone] == hp


@pytest.mark.parametrize(
    ("line", "target"), [("tag Wen calm", "Wen"), ("counter Wen mend -1", "Rook")]
)
def test_ruthless_foes_go_for_a_healer_while_they_can_heal(line, target):
    fight = fight_of(
        "add Rook pc hp=9 dmg=1d6",
        "add Wen pc hp=12 dmg=1d6 powers=mend",
        "add Ogre hp=90 atk=50 dmg=3",
        "counter Wen mend 1",
        line,
        FOES_FIRST,
    )
    assert f"Ogre attacks {target}" in log(played(fight, "ruthless"))


@pytest.mark.parametrize(
    ("line", "casts"),
    [
        ("tag Isa calm", True),
        ("damage Isa 1", False),
        ("set Isa armor=mail-shirt", False),
        ("counter Isa spells -9", False),
        ("tag Ogre undead", False),
        ("set Ogre hd=5 hp=30", False),
    ],
)
def test_a_spell_is_cast_only_when_the_rules_allow(line, casts):
    mage = f"{MAGE} spells=wind-of-the-final-repose"
    table = played(fight_of(mage, "add Ogre hp=30 hd=4 dmg=2d6", PARTY_FIRST, line))
    assert ("Isa casts" in log(table)) == casts
    assert not table.warnings


@pytest.mark.parametrize(
    ("table", "name", "tag", "is_used"),
    [
        ("spell", "smite-the-dead", "Undead", True),
        ("spell", "smite-the-dead", "calm", False),
        ("spell", "wind-of-the-final-repose", "calm", True),
        ("spell", "wind-of-the-final-repose", "undead", False),
        ("spell", "decree-of-lithic-dissolution", "rock", True),
        ("spell", "decree-of-lithic-dissolution", "plant", False),
        ("art", "devils-bargain", "calm", False),
    ],
)
def test_a_copy_under_another_name_keeps_the_books_limits(table, name, tag, is_used):
    for own in (name, "knack"):
        fight = Fight(
            "wwn",
            f"{MAGE} {table}s={own}",
            "add Ogre hp=90 hd=4 dmg=2d6",
            f"tag Ogre {tag}",
            PARTY_FIRST,
            homebrew={table: {"knack": RULEBOOK.as_printed[table][name]}},
        )
        assert (own.replace("-", " ") in log(played(fight)).lower()) == is_used
        unused = fight.history.game.tactics.unused(fight.history.table())
        assert bool(list(unused)) != is_used


def test_an_area_catches_half_of_the_foes():
    mage = f"{MAGE} spells=wind-of-the-final-repose"
    table = played(fight_of(mage, "add Thug x7 hp=5 hd=1 dmg=1d6", PARTY_FIRST))
    assert [who.side for who in table.everyone if who.has("asleep")] == ["foes"] * 4


def test_healing_stops_at_the_limit_of_strain_and_the_dying_are_tended():
    lines = (
        "add Wenna pc class=expert,healer level=3 hp=12 heal=2",
        "add Kell pc hp=9",
        "add Ogre hp=30 ac=20",
        "damage Kell 9",
        PARTY_FIRST,
    )
    assert named(played(fight_of(*lines)), "Kell").stats.state == "up"
    assert named(played(fight_of(*lines, "strain Kell +10")), "Kell").stats.state == "stable"


@pytest.mark.parametrize(("ac", "swarms"), [(10, False), (20, True)])
def test_foes_swarm_whom_they_can_hardly_hit(ac, swarms):
    thugs = "add Thug x4 hp=5 hd=1 weapon=light-spear"
    table = played(fight_of(f"add Kell pc hp=30 ac={ac}", thugs, FOES_FIRST))
    assert ("swarm Kell" in log(table)) == swarms


def test_what_cannot_be_used_is_listed():
    spells = "spells=burst,flame-scrying,smite-the-dead"
    table = table_of(fight_of(f"{MAGE} {spells}", "add Ogre hp=30"))
    unused = [name for _, name in table.game.tactics.unused(table)]
    assert unused == ["flame scrying", "smite the dead"]


def test_between_fights_the_fallen_are_healed_for_system_strain():
    fight = fight_of(
        "add Wenna pc class=expert,healer level=3 hp=12 heal=1",
        "add Kell pc hp=14",
        "damage Kell 14",
    )
    table = table_of(fight)
    tactics, kell, wenna = table.game.tactics, named(table, "Kell"), named(table, "Wenna")
    before = tactics.reserves(table, wenna)
    tactics.between_fights(table)
    assert tactics.reserves(table, kell) == {"HP": (14, 14), "System Strain": (8, 10)}
    assert not kell.has("frail")
    assert tactics.reserves(table, wenna) == before


@pytest.mark.parametrize("set_piece", [False, True])
def test_no_example_goes_worse_for_sensible_play(set_piece):
    fight = Fight.example("wwn", set_piece)
    sensible, plain = forecast(fight, fights=40), forecast(fight, "plain", 40)
    assert sensible.party_wins >= plain.party_wins
    assert sensible.pc_down < plain.pc_down


def adept(name, trade, random):
    arts = [name for name, art in BOOK.art.items() if trade in art.classes]
    spells = random.sample(sorted(BOOK.spell), 8)
    has = f"spells={','.join(spells)}" if trade in CASTERS else ""
    has += f" arts={','.join(random.sample(arts, min(6, len(arts))))}" if arts else ""
    classes = trade if trade in (*CASTERS, "warrior", "expert") else f"warrior,{trade}"
    level = random.randint(1, 10)
    return (
        f"add {name} class={classes} level={level} hp={5 * level} ml=12 magic=2 weapon=staff {has}"
    )


CASTERS = ("high-mage", "elementalist", "necromancer", "invoker")
TRADES = sorted(
    {*CASTERS, "warrior", "expert", "wise"}.union(*(a.classes for a in BOOK.art.values()))
)


def play_out(fight, style, seed, words):
    random = Random(seed)
    table = table_of(fight, style, lambda sides: random.randint(1, sides), words)
    turns.start(table)
    while len({who.side for who in table.everyone if table.rules.fights_on(who)}) == 2:
        assert table.round < 50
        table.game.tactics.play_on(table)
    turns.finish(table)
    table.game.tactics.between_fights(table)
    return table


@pytest.mark.parametrize("trade", TRADES)
def test_any_class_with_any_magic_plays_to_an_end_with_or_without_words(trade):
    random = Random(trade)
    fight = Fight(
        "wwn",
        adept("Isa pc", trade, random),
        adept("Kell pc", random.choice(TRADES), random),
        adept("Hag", trade, random),
        "add Thug x3 hp=5 hd=1 weapon=light-spear ml=9",
    )
    for number, style in enumerate(("sensible", "ruthless")):
        quiet, told = (play_out(fight, style, number, words) for words in (False, True))
        assert [who.stats for who in quiet.everyone] == [who.stats for who in told.everyone]
        assert not [each for each in told.warnings if "still dying" not in each]


def test_a_fight_with_no_magic_reads_no_spells():
    kell, rook = "add Kell pc class=warrior hp=9 weapon=mace", "add Rook pc class=expert hp=6"
    fight = Fight("wwn", kell, rook, "add Thug x3 hp=5 hd=1 weapon=light-spear ml=8")
    script = """
import pickle, sys
read = []
sys.addaudithook(lambda event, args: event == "open" and read.append(str(args[0])))
from beacon_engine.forecast.fights import play_fights
from beacon_engine.games import load_game
from beacon_engine.rules.table import Table
game, encounter = load_game("wwn"), pickle.load(sys.stdin.buffer)
assert play_fights(game, encounter, 1, range(20), "sensible").fights == 20
assert not list(game.tactics.unused(Table(game, encounter)))
print([path for path in read if "spells" in path or "/arts/" in path], end="")
"""
    given = pickle.dumps(fight.history.encounter)
    assert subprocess.check_output([sys.executable, "-c", script], input=given) == b"[]"
