"""A set piece as text: the roster, sheets, cards, and what the players get."""

from random import Random

import pytest

from beacon_engine import GAMES
from beacon_engine.model.views import text_of
from beacon_tui.lines.card import whole_card
from beacon_tui.lines.fitting import width_of
from beacon_tui.lines.prepared import coming_up
from beacon_tui.lines.roster import Roster, cursor_order
from beacon_tui.lines.roster_rows import Cursor
from tests.support import Fight
from tests.tui.lines.test_roster import shown


def foundry(*lines):
    return Fight.example("beacon-road", set_piece=True).do("option dice=auto", *lines)


def named(table, name):
    return next(who for who in table.combatants.values() if who.name == name)


def sheet(fight, name):
    table = fight.history.table()
    return [text_of(each) for each in table.view.panes(table, named(table, name))[0].lines]


def test_a_group_says_what_is_true_of_all_and_what_of_whom():
    fight = foundry("add Rat x5 hp=4 group=yes", "tag rat* wet", "tag rat1-3,rat5 singed")
    assert "1:4 2:4 3:4 4:4 5:4 · wet · 1-3,5: singed" in shown(fight)
    row = next(r for r in shown(fight.do("set rat2 iron=19")).splitlines() if "Rat ×5" in r)
    assert row.count("~") == 1


def test_a_horde_takes_two_lines():
    fight = foundry("add Rat x50 hp=4 group=yes", "damage rat7 1")
    assert "1-6:4 7:3 8-50:4" in shown(fight)


def test_a_hordes_hit_points_do_not_crowd_out_its_effects():
    fight = foundry("add Rat x50 hp=60 group=yes", *(f"damage rat{n} {n}" for n in range(1, 51)))
    assert "50: wet" in shown(fight.do("tag rat50 wet"))


def test_members_of_several_kinds_go_by_name():
    text = shown(foundry("group Bellwright,stoker1", "tag stoker1 wet"), 100)
    assert "Bellwright:70 Stoker 1:9 · Stoker 1: wet" in text


def test_a_counter_stands_beside_what_spends_it():
    fight = foundry("counter Bellwright Bellows 3", "counter Bellwright Bellows -1")
    assert any(each.startswith("2 Slag 1/1 ") for each in sheet(fight, "Bellwright"))
    lines = sheet(fight.do("attack Brann with=Slag by=Bellwright"), "Bellwright")
    assert any(each.startswith("2 Slag spent, 5+ on d6 ") for each in lines)
    assert "Bellows 2/3" in lines


@pytest.mark.parametrize("game", GAMES)
def test_every_numbered_attack_is_a_line_that_works(game):
    fight = Fight.example(game, set_piece=True).do("option dice=auto", "start")
    table = fight.history.table()
    for who in table.everyone:
        foe, lines = table.opponents(who)[0], sheet(fight, who.name)
        for number, move in enumerate(table.view.moves(table, who), 1):
            assert any(each.startswith(f"{number} {move.label.text}") for each in lines)
            if move.verb == "attack":
                line = f'{move.command} "{foe.name}" by="{who.name}"'
                assert fight.history.resolve(line).args["who"] == [foe.id]


def test_what_is_coming_is_in_order_of_urgency_and_keeps_its_numbers():
    fight = foundry('when round=9 "note dawn"', "add Ogre hp=9 arrives=later", "start")
    assert [
        text_of(each.words()).partition(":")[0] for each in coming_up(fight.history.table())
    ] == [
        "· Round 3",
        "1 Bellwright is at half HP",
        "3 Gantry is full",
        "2 Each round",
        "4 Round 9 starts",
        "· When called",
    ]


def test_a_card_has_counters_notes_and_its_own_triggers():
    table = foundry().history.table()
    card = "\n".join(map(text_of, whole_card(table, named(table, "Bellwright")).lines))
    for words in ("Slag 1/1", "Pours slag", "is at half HP: give Bellwright hastened"):
        assert words in card
    assert "Gantry" not in card


@pytest.mark.parametrize("game", GAMES)
def test_any_member_is_in_sight_and_no_line_is_too_long(game):
    fight, random = Fight.example(game, set_piece=True), Random(1)
    hp = "" if game == "aspects" else " hp=3"
    fight.do(f'add "Ancient Red Dragon of the Ashen Peaks" x30 group=yes{hp}')
    fight.do(*(f"add Wave{letter} x2 arrives=4{hp}" for letter in "abcdefg"[: len(game) % 7]))
    table = fight.history.table()
    groups = {who.group for who in table.everyone if who.group}
    for key in table.combatants:
        opened = groups if random.random() < 0.5 else ()
        width, room = random.randint(50, 120), random.randint(6, 30)
        window = Roster(table, width, random.random() < 0.5, opened).window(0, room, Cursor(key))
        assert key in cursor_order(table, opened, key)
        assert key in {span.click for line in window.lines for span in line}
        assert len(window.lines) <= room
        assert max(map(width_of, window.lines)) <= width
