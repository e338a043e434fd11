"""Groups and numbered moves, by their keys."""

import pytest

from tests.tui.driver import playing
from tests.tui.keys_counted.test_attacking import attacks, minions, prepared

IMPS = ("add Ash Imp x8 group=yes", "start", "next imp1")


def imps(*more, size=(80, 24)):
    return playing(prepared("beacon-road", *IMPS, *more), size)


def last(gm):
    return gm.session.history.steps[-1]


def groups(gm):
    return [who.group for who in gm.session.history.encounter.combatants.values() if not who.pc]


def test_the_preview_names_the_attackers_their_moves_and_the_odds():
    with imps() as gm:
        text = gm.press("a")
        assert "Ash Imp ×8 attack 4 targets, 2 each" in text
        assert "% to hit" in text
        assert "1 Claw  2 Giggle" in text
        assert "Ash Imp ×8 attack Kell" in gm.press("<down>")


def test_the_party_leaves_out_the_fallen_and_those_whom_nobody_is_left_to_attack():
    with imps("damage Kell 91", "damage imp3-8 99") as gm:
        gm.press("a⏎")
        assert attacks(gm) == [("Ash Imp 1", "Rook"), ("Ash Imp 2", "Isa")]
        assert not last(gm).warnings


def test_with_the_dice_at_the_table_each_roll_is_asked_for():
    with imps("option dice=table") as gm:
        assert "Ash Imp 1 attacks Kell" in gm.press("a⏎")
        assert "Ash Imp 2 attacks Rook" in gm.press("3⏎")


@pytest.mark.parametrize(
    ("keys", "target"),
    [
        ("2⏎", None),
        ("a2⏎", None),
        ("a2<tab>⏎", None),
        ("2r⏎", "Rook"),
        ("a2r⏎", "Rook"),
        ("a<down><down>2⏎", "Rook"),
        ("2<down><down><tab>⏎", "Rook"),
    ],
)
def test_a_digit_picks_the_numbered_attack(keys, target):
    with imps() as gm:
        gm.press(keys)
        assert last(gm).command.args["with"] == "Giggle"
        assert len(attacks(gm)) == 8
        hit = {whom for _, whom in attacks(gm)}
        assert hit == ({target} if target else {"Kell", "Rook", "Isa", "Vex"})


@pytest.mark.parametrize("total", ["21", "2 ", "9", "2n1"])
def test_any_other_number_is_still_a_total(total):
    with imps() as gm:
        gm.press(f"a{total}⏎")
        assert last(gm).command.given["roll"] == [total.strip()]


def test_a_player_s_lone_digit_is_a_total_until_tab():
    with imps("set Kell weapon=mace weapons=dagger", "next Kell") as gm:
        assert "then Tab" in gm.press("a")
        gm.press("2⏎")
        assert last(gm).command.given["roll"] == ["2"]
        assert "with dagger" in gm.press("a2<tab>").lower()


def test_a_digit_is_for_the_selected_creature_even_out_of_turn():
    with imps("next Kell") as gm:
        gm.press("<home>")
        selected = gm.session.selected
        gm.press("1⏎")
        assert last(gm).command.args["by"] == selected
        assert [whom for _, whom in attacks(gm)] == ["Kell"]
        assert "has no attack or power 9" in gm.press("9")


def test_a_digit_picks_a_power_and_asks_whom():
    with imps() as gm:
        assert "Whom?" in gm.press("3")
        gm.press("v⏎")
        command = last(gm).command
        assert (command.verb, command.args["name"]) == ("power", "haunt")
        assert command.text.endswith((" v", " Vex"))


def test_a_power_for_allies_is_aimed_at_one():
    with imps("set Kell powers=cleanse", "next Kell") as gm:
        gm.press("2")
        assert gm.screen.bar.typing.text == "power cleanse "
        assert gm.session.history.shown.find(gm.screen.bar.typing.aim).name == "Rook"


def test_totals_may_be_typed_for_all_the_attackers():
    with imps() as gm:
        gm.press("a2,3,4,5,6,7,8,9⏎")
        assert last(gm).command.given["roll"] == list("23456789")
        assert len(attacks(gm)) == 8


def test_one_key_groups_the_like_named_and_breaks_the_group_up():
    with playing(prepared("wwn", "add Rat x3 hp=2", "add Ogre hp=9", "start", "next rat2")) as gm:
        assert "Rat ×3 grouped" in gm.press("G")
        assert groups(gm) == ["rats", "rats", "rats", None]
        assert "Rat ×3 ungrouped" in gm.press("G")
        assert groups(gm) == [None] * 4
        gm.press("vjjvG")
        assert [bool(each) for each in groups(gm)] == [False, True, False, True]
        assert gm.session.marked == []


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_the_log_has_a_line_for_each_target_and_the_dice_a_key_away(size):
    with minions("wwn", size) as gm:
        gm.do("attack party roll=20,1,20,1,20,20,1,1 damage=3,4,5,6 ranged")
        rows = [" ".join(row.split()) for row in gm.text.split("\n")]
        for said in (
            "2 of 2 hit for 8 Kell 90 → 82",
            "1 of 2 hit for 6 Rook 90 → 84",
            "1 of 2 hit for 4 Isa 90 → 86",
            "0 of 2 hit Vex unhurt",
        ):
            assert any(said in row for row in rows)
        assert "20 hit 3" not in gm.text
        assert "< its dice" in gm.text
        assert "20 hit 3, 20 hit 5" in gm.press("<less_than_sign>")


def test_a_long_name_is_cut_to_its_column_among_the_targets_and_keeps_its_number(gm):
    gm.do("add Ancient Reliquary Guardian of the Ninth Gate x2 hp=9", "next Brann")
    rows = [row for row in gm.press("a").split("\n") if "  foes  " in row]
    assert len({row.index("foes") for row in rows}) == 1
    assert len(rows) > 2
    assert any("… 2  foes" in row for row in rows)
