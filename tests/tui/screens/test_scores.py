"""The scores of a fight."""

from beacon_tui.screens.aftermath import ScoresScreen
from tests.support import Fight
from tests.tui.driver import Gm, demo


def test_the_scores_are_one_key_from_the_aftermath():
    with demo() as gm:
        assert "Criticals" in gm.press(" ab 21 12⏎:finish⏎M")


def test_the_party_comes_first_and_each_side_has_its_totals():
    fight = Fight("beacon-road", 'add "Thug [/]" hp=14', "add Vex pc hp=32", "add Bo pc hp=9")
    fight.do(
        "start", "damage Thug 9 by=Vex", "damage Thug 5 by=Bo", "damage Bo 2 by=Thug", "finish"
    )
    with Gm(lambda settings: ScoresScreen(fight.history)) as gm:
        rows = [" ".join(row.strip("│").split()) for row in gm.text.split("\n")]
    assert "Scores · Test · 1 round ─" in rows[0]
    assert [row for row in rows[1:10] if row] == [
        "Combatant Dealt Taken Criticals Ended",
        "PARTY 14 2 0",
        "Vex 9 0 0 up, 32/32 HP, 0 stress",
        "Bo 5 2 0 up, 7/9 HP, 0 stress",
        "FOES 2 14 0",
        "Thug [/] 2 14 0 dead",
    ]


def test_an_empty_encounter_has_scores_too():
    with Gm(lambda settings: ScoresScreen(Fight().history)) as gm:
        assert "Nobody is here yet." in gm.text
