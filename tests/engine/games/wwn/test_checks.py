import pytest

from beacon_engine.forecast.fights import play_fights
from tests.support import Fight


def prompt(fight):
    return fight.history.game.view.prompt(fight.history.table())


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("save Kell physical 15", "success"),
        ("save Kell luck 14", "failure"),
        ("save Kell evasion 14 mod=1", "success"),
        ("save thug1 1 mod=20", "failure"),
        ("save thug1 mental 20 mod=-10", "success"),
        ("check Kell 8 8", "success"),
        ("check thug1 8 str 8 mod=-1", "failure"),
    ],
)
def test_saves_and_skill_checks(ready, line, outcome):
    assert ready.do(line).state["outcome"] == outcome


def test_a_creatures_save_comes_from_its_hit_dice_unless_printed(ready):
    ready.do("set thug1 hd=7", "set thug2 hd=7 save=13", "add God hp=9 hd=40")
    ready.check("Thug 1", save=12).check("Thug 2", save=13).check("God", save=2)
    assert "physical" in ready.refused("save Kell")


def test_morale_fails_only_above_the_score_and_never_for_pcs(fight):
    assert fight.do("morale 8").state["outcome"] == "success"
    fight.do("set thug2 ml=9", "morale all 9").check("Thug 1", effects={"fleeing": None})
    fight.check("Thug 2", effects={}).check("Kell", effects={})
    assert "never" in fight.refused("morale party")
    assert "no ML" in fight.do("add Golem hp=9", "morale Golem 12").warnings


def test_morale_is_suggested_at_the_first_loss_and_at_half(fight, to_round):
    fight.do("add Thug x4 hp=1 ml=2")
    suggested = ["morale" in fight.do(f"damage thug{n} 9").log for n in range(1, 6)]
    assert suggested == [True, False, True, False, False]
    assert "Half" in prompt(fight.check("Thug 6", effects={}))
    assert prompt(to_round(fight, 3)) == ""


def test_a_roll_answers_the_suggestion_and_old_losses_do_not_count(fight):
    assert prompt(fight.do("damage thug1 9", "morale 2")) == ""
    assert "morale" not in fight.do("finish", "add Rat x3 hp=2", "start", "damage rat1 1").log
    assert "first" in fight.do("damage rat1 1").log


def test_instinct_is_rolled_for_each_and_spoils_one_turn(fight):
    fight.do("instinct foes 4,5").check("Thug 2", effects={})
    fight.do("next", "next").check("Thug 1", effects={"impulsive": None})
    fight.do("next").check("Thug 1", effects={})


@pytest.mark.parametrize(
    ("roll", "mood"),
    [(2, "hostile"), (5, "unfriendly"), (6, "as one"), (9, "friendly"), (12, "helpful")],
)
def test_attitude_reads_the_reaction_table(ready, roll, mood):
    assert f"{roll}, {mood}" in ready.do(f"attitude roll={roll}").log


def test_the_greeter_adds_charisma(ready):
    ready.do("set Isa cha=18", "option dice=table", "attitude by=Isa")
    assert ready.state["question"]["prompt"].endswith("2d6+2")


def test_in_a_forecast_the_routed_have_lost():
    fight = Fight("wwn", "add Kell pc hp=9 ac=99 atk=50 dmg=5", "add Rat x9 hp=1 ml=1")
    history = fight.do("start initiative=8,1").history
    forecast = play_fights(history.game, history.encounter, 1, range(20))
    assert (forecast.party_wins, forecast.rounds) == (20, 1)


def test_a_foe_with_a_class_saves_as_a_character_does():
    fight = Fight("wwn", "add Hag class=high-mage level=3 hp=9 wis=18")
    for line, outcome in (("mental 11", "success"), ("evasion 12", "failure"), ("13", "success")):
        assert outcome in fight.do(f"save Hag {line}").log.splitlines()[-1]
