"""Checks, saves, Search, Size, readied triggers and the disarmed."""

import pytest

from beacon_engine.report.players import Players


def outcome(fight):
    return fight.state["outcome"]


def dice(fight):
    return [text for text, _ in fight.history.steps[-1].dice.values()]


@pytest.mark.parametrize(("score", "rolled"), [("bulk", "+1"), ("agility", "+2"), ("mind", "-1")])
def test_a_check_is_d20_and_the_score_against_10(fight, score, rolled):
    fight.do("set Dhalia agility=2 mind=-1")
    assert outcome(fight.do(f"check Dhalia {score} 9")) == "failure"
    assert outcome(fight.do(f"check Dhalia {score} 10")) == "success"
    assert dice(fight) == [f"d20{rolled}"]
    assert outcome(fight.do(f"check Dhalia {score} 14 vs=15")) == "failure"
    assert outcome(fight.do("option check=8", f"check Dhalia {score} 8")) == "success"


def test_a_save_is_against_whoever_forces_it(fight):
    assert outcome(fight.do("save Dhalia agility 11 by=Ardent")) == "failure"
    assert outcome(fight.do("save Dhalia agility 12 by=Ardent")) == "success"
    assert outcome(fight.do("save Dhalia mind 10")) == "success"
    assert outcome(fight.do("next", "save Dhalia mind 11")) == "failure"
    assert outcome(fight.do("save Ardent mind 10 accuracy=1")) == "success"
    assert dice(fight) == ["d20+d6"]


def test_search_is_mind_against_agility_and_the_searcher_wins_a_tie(fight):
    fight.do("set Dhalia mind=2", "set Ardent agility=3", "next", "act hide", "phase 3", "next Dh")
    fight.do("act search Ardent mind=11 agility=12").check("Ardent", effects={"hidden": None})
    assert dice(fight) == ["d20+3", "d20+2"]
    fight.do("amend mind=12").check("Ardent", effects={})


@pytest.mark.parametrize(
    ("sizes", "rolled"),
    [("1 1", ""), ("2 1", "+d6"), ("1 3", "-2d6kh1"), ("1 1/2", "+d6"), ("1/2 1/2", "")],
)
def test_a_shove_goes_by_size_and_a_grapple_does_not(fight, sizes, rolled):
    own, other = sizes.split()
    fight.do(f"set Ardent size={own}", f"set Dhalia size={other}", "next")
    assert dice(fight.do("attack Dhalia 9 shove")) == [f"d20{rolled}"]
    assert dice(fight.do("attack Dhalia 9 grapple")) == ["d20"]
    assert dice(fight.do("option size=none", "attack Dhalia 9 shove")) == ["d20"]


@pytest.mark.parametrize(
    ("how", "warns"),
    [("", True), ("improvised", True), ("shove", False), ("grapple", False), ("aetheric", False)],
)
def test_the_disarmed_are_warned_of_a_weapon_attack_alone(fight, how, warns):
    fight.do("give Ardent disarmed", "next", f"attack Dhalia 2 {how}")
    assert ("disarmed" in fight.warnings) == warns


def test_a_readied_trigger_is_in_the_gms_sight_until_it_is_used_or_lapses(fight):
    def notes():
        table = fight.history.table()
        (who,) = [each for each in table.everyone if each.name == "Ardent"]
        return [span.text for span in table.view.notes(table, who)]

    fight.do("next", "act ready shoot if Dhalia moves 2 spaces")
    assert notes() == ["“shoot if Dhalia moves 2 spaces”"]
    seen = Players(fight.history.table()).events(fight.history.steps[-1])
    assert [event.text for event in seen] == ["Ardent readies an action."]
    fight.do("react Ardent readied", "give Ardent readied")
    assert notes() == []
    fight.do("undo 2", "phase 8", *["next"] * 5, "give Ardent readied")
    assert (fight.state["round"], notes()) == (2, [])


def test_a_mistyped_action_or_name_is_still_named_as_the_fault(fight):
    assert "no action" in fight.do("next").refused("act dance")
    assert "no combatant" in fight.refused("act mark Nobody")
    assert "just one" in fight.refused("act mark Dhalia Dmitri")
