"""BEACON's named abilities, by their keys."""

from tests.tui.driver import demo


def test_p_begins_the_turn_and_asks_for_the_target_and_the_players_rolls():
    with demo("beacon-ttrpg") as gm:
        assert "on whom?" in gm.press("ppi⏎")
        gm.press("215⏎4⏎")
        assert (gm.who("Hound 1")["hp"], gm.who("Isolde")["standard"]) == (4, 0)


def test_an_ability_goes_by_its_digit():
    with demo("beacon-ttrpg") as gm:
        assert "Whom?" in gm.press("2")
        gm.press("hound2 15 3⏎")
        assert (gm.state["active"], gm.who("Hound 2")["hp"]) == ("Isolde", 5)


def test_space_and_y_go_through_the_release_phase():
    with demo("beacon-ttrpg") as gm:
        gm.press("llll")
        assert "Maro may release ember-tide, or keep" in gm.text
        gm.press("y3⏎7⏎")
        assert gm.who("Hound 1")["hp"] in (1, 4)
        assert "Hollow Cantor may release drowning-hymn, or keep" in gm.press(" ")
        assert "Hollow Cantor's drowning-hymn: on whom?" in gm.press("y")
        gm.press("<escape> ")
        assert gm.state["phase"] == "full-attack"
        assert "channeling" in gm.who("Hollow Cantor")


def test_marked_rows_are_the_targets_and_a_trigger_stays_on_its_row():
    with demo("beacon-ttrpg") as gm:
        assert "“if Maro moves”" in gm.press(" xready if Maro moves⏎")
        gm.press("ll")
        gm.session.marked = [who.id for who in gm.session.history.shown.everyone if who.pc]
        gm.press("pg⏎5⏎18⏎5⏎20⏎")
        assert [gm.who(name)["stress"] for name in ("Isolde", "Corin", "Maro")] == [2, 0, 2]


def test_an_ability_is_made_in_the_form_given_and_used():
    with demo("beacon-ttrpg") as gm:
        gm.press("Zability" + "<down>" * 5)  # past the five of the demo
        gm.press("⏎Frost Nail<tab><tab>skirmish<tab><tab><tab>adef<tab><tab>d6+1")
        assert "Skirmish: vs A-Def," in gm.text
        gm.press("⏎⏎g⏎")
        gm.press("pfr hound1 7 5⏎")
        assert gm.who("Hound 1")["hp"] == 3
