import pytest


def order(fight, turns):
    seen = [fight.state["active"]]
    return seen + [fight.do("next").state["active"] for _ in range(turns - 1)]


def test_the_winning_side_goes_first_all_fight(ready):
    ready.do("start initiative=4,5")
    assert ready.state["phase"] == "foes"
    assert order(ready, 5) == ["Thug 1", "Thug 2", "Kell", "Isa", "Thug 1"]


def test_a_side_adds_its_best_dexterity(ready):
    ready.do("set Isa dex=18", "option dice=table", "start")
    assert ready.state["question"]["prompt"] == "Initiative for the party: roll d8+2"


def test_individual_initiative_gives_ties_to_pcs_and_rolls_for_latecomers(ready):
    ready.do("option initiative=individual", "start initiative=2,5,5,7")
    ready.do("option initiative=side", "add Rat hp=1 initiative=3")
    assert order(ready, 6) == ["Thug 2", "Isa", "Thug 1", "Rat", "Kell", "Thug 2"]
    assert 1 <= ready.do("add Bat hp=1")["Bat"]["initiative"] <= 8


def test_surprise_gives_the_other_side_a_round_0(ready):
    ready.do("start surprised=party initiative=8,1")
    assert (ready.state["round"], ready["Kell"]["main"]) == (0, 0)
    assert order(ready, 3) == ["Thug 1", "Thug 2", "Kell"]
    assert ready.state["round"] == 1
    ready.check("Kell", effects={}, main=1)


def test_the_alert_go_first_and_are_never_surprised(ready):
    ready.do("set Isa alert=yes", "start surprised=party initiative=1,8")
    assert order(ready, 5) == ["Isa", "Thug 1", "Thug 2", "Isa", "Thug 1"]


@pytest.mark.parametrize(
    ("action", "main", "move"),
    [
        ("", 0, 1),
        ("run", 1, 0),
        ("hold", 1, 0),
        ("hold-an-action", 1, 0),
        ("screen", 1, 0),
        ("pick-up", 1, 0),
        ("go-prone", 1, 1),
        ("drop-item", 1, 1),
        ("charge", 0, 0),
        ("total-defense", 0, 1),
        ("make-a-fighting-withdrawal", 0, 1),
        ("use-skill", 0, 1),
        ("ready-item", 0, 1),
        ("reload", 0, 1),
        ("swarm-attack", 0, 1),
    ],
)
def test_each_action_has_its_cost(fight, action, main, move):
    fight.do("set Kell skill=1")  # or a screen would warn
    fight.do(f"act {action}").check("Kell", main=main, move=move)
    assert not fight.warnings


def test_the_main_buys_a_second_move_and_a_third_warns(fight, to_round):
    assert not fight.do("act run", "act run").check("Kell", main=0, move=0).warnings
    assert "no Move" in fight.do("act run").check("Kell", move=0).warnings
    to_round(fight, 2).check("Kell", main=1, move=1)


def test_a_bow_is_quicker_to_reload(fight):
    fight.do("set party weapon=small-bow", "set Isa skill=1", "act reload", "act reload by=Isa")
    fight.check("Kell", main=1, move=0).check("Isa", main=1, move=1)


def test_going_prone_and_standing_up(fight):
    fight.do("act go-prone").check("Kell", effects={"prone": None}, speed=15)
    fight.do("act stand-up").check("Kell", effects={}, move=0)


def test_total_defense_lasts_until_the_next_turn(fight):
    fight.do("next", "act total-defense", "next", "next", "next").check("Isa", ac=12, main=1)
    fight.do("next").check("Isa", ac=10)
    assert "no Main" in fight.do("act", "defend Isa").warnings


def test_a_held_action_is_taken_later_or_lost(fight, to_round):
    fight.do("act hold", "next", "act hold", "next", "attack thug1 1n1 by=Isa")
    assert not fight.check("Isa", effects={}).warnings
    to_round(fight.check("Kell", effects={"holding": None}), 2).check("Kell", effects={})


def test_casting_after_damage_warns_for_that_round(fight, to_round):
    assert "taken damage" in fight.do("damage Isa 1", "cast Sleep by=Isa").warnings
    assert not to_round(fight, 2).do("act cast-spell by=Isa").warnings
    assert "shield" in fight.do("cast").warnings


def test_effort_returns_when_its_span_ends(fight):
    fight.do("set Isa effort=3", "effort Isa scene", "effort Isa day", "effort Isa duration")
    assert "no Effort" in fight.do("effort Isa").check("Isa", effort=0).warnings
    assert not fight.do("effort Isa reclaim").check("Isa", effort=1).warnings
    fight.do("finish").check("Isa", effort=2)
    fight.do("rest Isa").check("Isa", effort=3)
    assert "none to reclaim" in fight.refused("effort Isa reclaim")
    assert "so soon" in fight.do("effort Isa day", "effort Isa reclaim").warnings
