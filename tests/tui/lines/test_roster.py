"""The roster's lines."""

from random import Random

import pytest

from beacon_engine import GAMES
from beacon_engine.model.views import text_of
from beacon_tui.lines.fitting import width_of
from beacon_tui.lines.roster import Roster, cursor_order, whole_roster
from beacon_tui.lines.roster_rows import Cursor, short_name
from tests.support import Fight


def example(game, *lines):
    return Fight.example(game).do("option dice=auto", *lines)


def shown(fight, width=76):
    window = Roster(fight.history.table(), width).window(0, 99, Cursor())
    return "\n".join(map(text_of, [window.titles, *window.lines]))


@pytest.mark.parametrize(("max_hp", "dead_at"), [(32, 16), (33, 17)])
def test_a_pc_dies_at_the_number_shown(max_hp, dead_at):
    fight = example("beacon-road", f"set Vex max_hp={max_hp} hp=1", f"damage Vex {dead_at}")
    assert f"dying −{dead_at - 1}, dead at −{dead_at}" in shown(fight)
    assert "Vex dead" in shown(fight.do("damage Vex 1"))


def test_the_rounds_left_count_down_to_death():
    fight, seen = example("wwn", "damage Rook 40"), []
    while fight["Rook"]["state"] == "dying":
        seen += [row.strip() for row in shown(fight).splitlines() if "dying" in row]
        fight.do("next")
    seen = list(dict.fromkeys(each.split("  ·")[0] for each in seen))
    assert seen[0] == "dying, 6 more rounds, dead as round 7 ends"
    assert seen[-2:] == [
        "dying, 1 more round, dead as round 7 ends",
        "dying, dead as this round ends",
    ]
    assert fight.state["round"] == 8


@pytest.mark.parametrize(
    ("game", "line", "words"),
    [
        ("beacon-road", "stress Mira 9", "9/8!"),
        ("beacon-ttrpg", "set Corin wounds=3", "out at the next Wound"),
        ("beacon-ttrpg", "set Corin discord=2", "Discord 2"),
        ("wwn", "set Kell strain=3", "3/14"),
        ("aspects", 'declare Fen "knock the lantern away"', "→ knock the lantern away"),
    ],
)
def test_each_game_shows_its_own_reserves(game, line, words):
    assert words not in shown(example(game))
    assert words in shown(example(game, line))


def test_effects_have_whole_names_and_an_absurd_number_is_counted():
    fight = example("beacon-road", *(f"tag Tock label-{n:02}" for n in range(15)))
    assert all(f"label-{n:02}" in shown(fight) for n in range(15))
    fight.do(*(f"tag Tock label-{n:02}" for n in range(15, 40)))
    text = shown(fight)
    assert text.rstrip().endswith(f"+{40 - text.count('label-')}")
    assert sum("label-" in row for row in text.splitlines()) == 4


def test_a_column_with_no_room_joins_the_notes():
    assert "Armor ■■■■ · Shield ■■" in shown(example("beacon-road"), width=56)


def squeezed(fight, room, cursor=None):
    window = Roster(fight.history.table(), 76, roomy=False).window(0, room, Cursor(cursor))
    return [" ".join(text_of(line).split()) for line in window.lines], window


def test_short_of_room_innate_notes_go_first_and_then_effects_move_up():
    fight = example("beacon-road")
    assert shown(fight).count("resists thermal") == 4
    rows, window = squeezed(fight, 12)
    assert rows[2:5] == [
        "Imp 1 10/10 12 12 12 ●● ●●",
        "Imp 2 10/10 12 12 12 ●● ●●",
        "corroding 1 · resists thermal",
    ]
    assert (window.unsaid, window.below) == (3, 0)
    rows, window = squeezed(fight, 11)
    assert rows[3].endswith("●● ← corroding 1")
    assert window.below == 0


@pytest.mark.parametrize("room", range(3, 14))
def test_the_dying_are_always_in_sight(room):
    fight = example("beacon-road", "damage Tock 36")
    for key in cursor_order(fight.history.table()):
        rows, _ = squeezed(fight, room, key)
        assert len(rows) <= room
        assert any("dying −2, dead at −17" in row for row in rows)
        assert any("›" in row for row in rows)


def test_a_cut_name_keeps_its_number():
    assert short_name("Ancient Red Dragon 12", 12) == "Ancient … 12"


@pytest.mark.parametrize("game", GAMES)
def test_the_cursor_is_always_in_sight_and_everyone_is_shown_or_counted(game):
    fight, random = example(game), Random(1)
    long_name = '"Ancient Red Dragon of the Ashen Peaks"'
    fight.do(f"add {long_name} x25" + ("" if game == "aspects" else " hp=3"))
    ids = list(fight.history.encounter.combatants)
    for number in random.sample(range(1, 26), 9):
        fight.do(f'tag {long_name[:-1]} {number}" "a long label to fill a further line"')
    table = fight.history.table()
    listed = {key for each in table.view.sections(table) if not each.folded for key in each.ids}
    assert sorted(cursor_order(table)) == sorted(ids)
    for key in ids * 4:
        width, room = random.randint(50, 120), random.randint(5, 30)
        roster = Roster(table, width, roomy=random.random() < 0.5)
        window = roster.window(random.randint(0, 40), room, Cursor(key))
        in_sight = {span.click for line in window.lines for span in line} & listed
        assert key in in_sight
        assert len(window.lines) <= room
        assert max(map(width_of, window.lines)) <= width
        assert len(in_sight) + window.above + window.below - len(listed) in (0, 1)  # half a row


def test_many_dead_are_counted_and_the_selected_one_is_named():
    fight = example("beacon-road", "add Rat x40 hp=1", "damage rat1-40 9")
    table = fight.history.table()
    out = text_of(Roster(table, 60).window(0, 20, Cursor(cursor_order(table)[-1])).lines[-1])
    assert "›Rat 40" in out
    assert out.endswith(f"+{40 - out.count('Rat')}")


def test_only_the_rows_in_sight_are_made(monkeypatch):
    table = example("beacon-road", "add Rat x100 hp=1").history.table()
    made, cells = [], table.view.cells
    monkeypatch.setattr(type(table.view), "cells", lambda _, *args: made.append(1) or cells(*args))
    roster = Roster(table, 76)
    roster.window(0, roster.height(12), Cursor(cursor_order(table)[50]))
    assert len(made) <= 12


def test_a_roster_that_follows_another_shows_what_a_new_one_would():
    fight, earlier = example("beacon-road", "add Rat x3 hp=1 group=yes"), None
    renamed = 'set imp1 name="Imp of the longest name"'
    for line in ("next", renamed, "damage rat1 9", "add Ogre hp=9", "ungroup rat2", "undo"):
        table = fight.do(line).history.shown
        for opened in ((), ("Rat",), ()):
            earlier, new = (
                Roster(table, 76, True, opened, earlier=each) for each in (earlier, None)
            )
            assert earlier.window(0, 99, Cursor()) == new.window(0, 99, Cursor())


def test_the_printed_roster_has_a_line_for_everyone():
    fight = example("beacon-road", "damage imp1 99")
    rows = [text_of(line) for line in whole_roster(fight.history.table())]
    for who in fight.state["combatants"]:
        assert sum(f" {who['name']} " in row for row in rows) == 1
    assert rows[-1].split()[:2] + rows[-1].split()[-1:] == ["Imp", "1", "dead"]
