import pytest

from beacon_engine.forecast.fights import play_fights
from beacon_engine.language.completion import complete
from beacon_engine.rules.rolls_and_choices import Unattended
from beacon_engine.rules.table import Table
from tests.support import Fight


def suggestions(fight):
    history = fight.history
    return [
        suggestion.text
        for suggestion in history.game.view.reactions(history.table(), history.steps[-1])
    ]


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("", 12),
        ("charge", 14),
        ("snap", 8),
        ("swarm=2", 16),
        ("swarm=5", 18),
        ("dual", 11),
        ("ranged cover=half", 10),
        ("ranged cover=full", 8),
        ("long", 10),
        ("engaged unseen", 4),
        ("mod=1", 13),
    ],
)
def test_the_situation_is_added_to_a_called_total(fight, words, total):
    state = fight.do(f"attack thug1 12 4 {words}").state
    assert (state["total"], state["outcome"]) == (total, "hit" if total >= 13 else "miss")


@pytest.mark.parametrize(
    ("prone", "words", "total"),
    [("thug1", "", 14), ("thug1", "ranged", 10), ("Kell", "", 8), ("Kell", "ranged", 12)],
)
def test_prone_counts_on_either_side(fight, prone, words, total):
    assert fight.do(f"give {prone} prone", f"attack thug1 12 4 {words}").state["total"] == total


def test_a_natural_20_is_no_sure_hit(fight):
    assert fight.do("set thug1 ac=23", "attack thug1 22").state["outcome"] == "miss"


def test_a_pc_is_asked_for_the_roll_and_then_the_damage(fight):
    assert fight.do("attack thug1").state["question"]["name"] == "roll"
    assert fight.do("answer 13").state["question"]["name"] == "damage"
    fight.do("answer 5").check("Thug 1", hp=3)


@pytest.mark.parametrize(
    ("setup", "words", "hp"),
    [
        ("set thug1 ac=13", "", 5),
        ("set thug1 ac=14", "", 8),
        ("set thug1 ac=13", "ranged", 8),
        ("set thug1 ac=13", "dual", 5),
        ("set Kell weapon=small-bow", "", 8),
        ("set thug1 shield=yes", "", 8),
        ("set thug1 ac=19 shield=yes", "swarm=1", 5),
        ("defend thug1", "swarm=1", 8),
    ],
)
def test_when_a_miss_deals_shock(fight, setup, words, hp):
    fight.do(setup, f"attack thug1 4 {words}").check("Thug 1", hp=hp)


def test_shock_with_no_limit_is_still_stopped_by_total_defense(fight):
    fight.do("set Kell shock=3/-", "set foes ac=20", "defend thug2", "attack foes 4,4")
    fight.check("Thug 1", hp=5).check("Thug 2", hp=8)


def test_a_hit_leaves_the_shield_and_is_floored_only_once_it_is_used(fight, to_round):
    fight.do("set thug1 shield=yes hp=20 max_hp=20")
    fight.do("attack thug1 15 2").check("Thug 1", hp=18)
    fight.do("attack thug1 4").check("Thug 1", hp=18)
    fight.do("attack thug1 15 2").check("Thug 1", hp=15)
    to_round(fight, 2).do("attack thug1 4").check("Thug 1", hp=15)


@pytest.mark.parametrize(("words", "dealt"), [("4 dual", 6), ("4 swarm=3", 7), ("8 swarm=3", 9)])
def test_bonus_damage_and_a_swarms_ceiling(fight, words, dealt):
    fight.do("set thug1 max_hp=20 hp=20", f"attack thug1 18 {words}").check("Thug 1", hp=20 - dealt)


def test_a_charge_costs_both_actions_and_opens_the_guard_to_shock(fight, to_round):
    fight.do("set Kell ac=17 shield=no", "attack thug1 4 charge")
    fight.check("Kell", main=0, move=0, ac=15).do("attack Kell 3 by=thug1").check("Kell", hp=9)
    to_round(fight, 2).check("Kell", ac=17)


@pytest.mark.parametrize(("action", "total"), [("charge", 7), ("snap-attack", 1), ("melee", 5)])
def test_an_attack_begun_with_act_is_already_paid_for(fight, action, total):
    fight.do(f"act {action}", "attack thug1 5")
    assert (fight.state["total"], fight.warnings) == (total, "")


def test_one_main_action_pays_for_all_of_a_creatures_attacks(fight):
    fight.do("set thug1 attacks=3", "next thug1", "attack Kell,Isa 3,3", "attack Isa 3")
    assert not fight.check("Thug 1", main=0).warnings
    assert "no Main" in fight.do("attack Isa 3").warnings


def test_a_free_attack_costs_nothing(fight):
    fight.do("attack Isa 3 by=thug1 free").check("Thug 1", main=1).check("Isa", hp=5)


def test_a_creature_with_no_figures_attacks_unarmed(fight):
    fight.do("add Drunk hp=2", "attack Isa 20 by=Drunk")
    assert fight["Isa"]["hp"] in (4, 5)


def test_another_weapon_brings_its_own_damage_and_shock(fight):
    fight.do("set Kell str=14", "set thug1 ac=18", "attack thug1 4 with=mace")
    fight.check("Thug 1", hp=6)


def test_armor_piercing_and_grand_plate(fight):
    fight.do("add Baron hp=30 armor=grand-plate")
    fight.do("attack Baron 10 5 with=hand-hurlant").check("Baron", hp=25)
    fight.do("attack Baron 18 5 with=long-sword").check("Baron", hp=25)
    fight.do("attack Baron 18 5 with=long-sword magic", "attack Baron 18 5 with=mace")
    fight.check("Baron", hp=15)


def test_total_defense_can_answer_a_near_hit(fight):
    fight.do("attack Isa 11 6 by=thug1").check("Isa", state="dying")
    assert suggestions(fight) == ["defend@Isa=yes"]
    fight.do("amend defend@Isa=yes").check("Isa", hp=6, main=0, state="up")
    assert suggestions(fight.do("attack Kell 19 2 by=thug2")) == []


def test_veterans_luck_turns_one_attack_a_scene(fight):
    fight.do("set Kell veteran=yes", "attack Kell 19 6 by=thug1")
    fight.do(f"amend {suggestions(fight)[0]}").check("Kell", hp=10, luck_spent=True)
    assert suggestions(fight.do("attack Kell 19 1 by=thug2")) == []
    fight.do("finish", "attack thug1 4 7 by=Kell luck=yes").check("Thug 1", hp=1)
    assert (fight.state["outcome"], fight.warnings) == ("hit", "")


def test_a_less_lethal_weapon_offers_to_spare(fight):
    assert suggestions(fight.do("set Kell weapon=mace", "attack thug1 20 9")) == ["nonlethal=yes"]
    fight.do("amend nonlethal=yes").check("Thug 1", state="out")


def test_a_screen_takes_the_attack_on_a_tie_and_faces_only_so_many(fight):
    fight.do("set Kell skill=1")
    fight.do("act screen Isa", "attack Isa 18 4 by=thug1 check=7 oppose=7")
    fight.check("Kell", hp=6, move=0).check("Isa", hp=6)
    fight.do("attack Isa 18 2 by=thug2").check("Isa", hp=4)
    fight.do("attack Isa 18 2 by=thug1 check=8 oppose=7").check("Isa", hp=2)


def test_a_shove_deals_nothing_and_a_pc_wins_the_tie(fight):
    fight.do("shove thug1 4 prone").check("Thug 1", hp=8, effects={})
    fight.do("shove thug1 15 prone check=8 oppose=7 size=large").check("Thug 1", effects={})
    fight.do("shove thug1 15 prone check=7 oppose=7").check("Thug 1", hp=8, effects={"prone": None})


def test_a_grapple_hurts_as_each_round_ends(fight):
    fight.do("grapple thug1 15 check=9 oppose=5", "next", "grapple thug1 15 check=9 oppose=5")
    fight.do("next", "escape check=8 oppose=7,8", "next", "next grappled=2,1")
    fight.check("Thug 1", hp=5, effects={"grappled": None})
    fight.do("escape thug1 check=9 oppose=7,8").check("Thug 1", effects={}, main=0)


@pytest.mark.parametrize("ending", ["damage Kell 10", "remove Kell", "drag check=7 oppose=7"])
def test_a_grapple_ends_with_its_grappler(fight, to_round, ending):
    fight.do("give thug1 grappled from=Kell", ending)
    to_round(fight, 2).check("Thug 1", hp=8, effects={})


def test_a_grappler_may_throw_but_not_use_a_weapon(fight):
    fight.do("give thug1 grappled from=Kell", "attack thug2 4 with=mace")
    assert "unarmed" in fight.warnings
    fight.do("drag throw check=8 oppose=7").check("Thug 1", effects={"prone": None})


def test_a_shattered_shield_stops_nothing(fight):
    fight.do("shatter Kell 18 by=thug1 check=8 oppose=7").check("Kell", ac=15)
    fight.do("shatter Kell 18 by=thug1 check=9 oppose=7").check("Kell", ac=14, shield=False)
    fight.do("attack Kell 3 by=thug2").check("Kell", hp=9)


@pytest.mark.parametrize(
    ("words", "hp"),
    [
        ("skill=1 save=15", 0),
        ("skill=1 save=16", 21),
        ("with=dagger save=15", 0),
        ("with=dagger save=16", 22),
        ("range=long roll=9", 30),
        ("range=close roll=6 save=2", 0),
    ],
)
def test_execution_attacks(ready, words, hp):
    ready.do("add Guard hp=30 hd=1", f"execute Guard by=Kell {words}").check("Guard", hp=hp)


def test_the_forecast_matches_a_duel_worked_by_hand():
    """Each hits half the time, so whoever is first wins 2 in 3. The party is first 36 in 64."""
    history = Fight("wwn", "add Kell pc hp=1 ac=11 dmg=1", "add Rat hp=1 ac=11 dmg=1").history
    forecast = play_fights(history.game, history.encounter, 1, range(2000))
    assert forecast.party_wins / 2000 == pytest.approx((36 * 2 + 28) / 64 / 3, abs=0.03)


def test_attacks_not_made_are_lost_with_the_turn():
    table = Fight("wwn", "add Kell pc hp=10 ac=15", "add Bear hp=30 attacks=2 dmg=1d6")
    table.do("start initiative=1,8", "attack Kell 8", "next", "attack Kell 8 by=Bear snap")
    assert "no Main action" in table.warnings


@pytest.mark.parametrize(("d20", "hp"), [(10, 9), (11, 6)])
def test_an_unattended_attack_hits_on_the_ac_and_not_below(d20, hp):
    history = Fight(
        "wwn", "add Kell pc hp=9 atk=2 dmg=3", "add Rat hp=9 ac=13", "start initiative=8,1"
    ).history
    dice = Unattended(lambda sides: d20 if sides == 20 else 1)
    table = Table(history.game, history.encounter, dice)
    kell, rat = table.everyone
    history.game.tactics.take_turn(table, kell)
    assert rat.stats.hp == hp


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("attack thug1 cover=", ("half", "−2 to hit")),
        ("shove thug1 size=", ("large", "−2 on the check")),
        ("execute thug1 range=", ("close", "difficulty 6")),
    ],
)
def test_completion_says_what_a_modifier_is_worth(fight, line, first):
    suggestion = complete(line, fight.history.scope()).suggestions[0]
    assert (suggestion.text, suggestion.help) == first
