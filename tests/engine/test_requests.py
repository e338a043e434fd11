"""What a seated player may ask for, by worked examples."""

import pytest

from beacon_engine.seats.requests import NotAllowed, Request, Total
from tests.seat_support import Player
from tests.support import Fight

from .seated import ROSTERS, UNSEEN, dice, every_game, is_stale, names, seated


def test_rash_or_cautious_is_declared_in_its_phase_and_may_be_changed():
    fight, mira, brann = seated("beacon-road")
    rash, waiting = mira.request("Rash"), brann.request("Rash")
    assert mira.sends(rash)[1:] == ("Mira declares rash", True, "declare")
    assert (fight["Mira"]["rash"], fight["Brann"]["rash"]) == (True, False)
    assert [each["chosen"] for each in mira.shown] == [True, False]
    mira.does("Cautious")
    assert is_stale(mira, rash)
    assert not is_stale(brann, waiting)
    fight.do("next")
    assert is_stale(brann, waiting)
    assert not brann.labels("declare")


def test_an_intent_is_picked_from_ones_moves():
    fight, mira, _ = seated("aspects")
    mira.does("Make-flame")
    assert fight.log == "Mira declares: make-flame."
    assert mira.option("Make-flame")["chosen"]


def test_stepping_up_waits_for_the_gm_and_opens_ones_moves():
    fight, mira, brann = seated("beacon-ttrpg")
    second = brann.request("Take my turn")
    assert not mira.labels("attack")
    assert not mira.does("Take my turn").own
    assert fight.history.shown.active.name == "Mira"
    assert mira.labels("attack")
    assert is_stale(brann, second)


@pytest.mark.parametrize(
    ("game", "named", "words", "hp"),
    [
        ("beacon-road", {"roll": "2/d8!", "damage": "1d6+d8"}, " with Unarmed", 24),
        ("beacon-ttrpg", {"roll": "d20", "damage": "d8"}, "", 24),
        ("wwn", {"roll": "d20+2", "damage": "1d8"}, "", 24),
    ],
)
def test_an_attack_names_its_dice_and_takes_the_totals(game, named, words, hp):
    fight, mira, _ = seated(game, "next Mira")
    assert (dice(mira.option("attack")), names(mira.option("attack"))) == (
        named,
        ["Imp 1", "Imp 2"],
    )
    meant = mira.does("attack", "Imp 2", roll=15, damage=6)
    assert meant[1:] == (f"Mira attacks Imp 2{words}: 15, 6 damage", False, "attack")
    assert (fight["Imp 1"]["hp"], fight["Imp 2"]["hp"]) == (30, hp)


def test_a_total_left_out_is_asked_of_that_seat_without_the_foes_defense():
    fight, mira, brann = seated("wwn", "next Mira")
    attack = mira.request("attack", "Imp 1")
    mira.sends(attack)
    assert "AC 13" in fight.history.pending.question.prompt
    assert mira.option("Roll: d20+2")["about"] == (
        "Mira attacks Imp 1. Leave it empty, and the tracker rolls."
    )
    assert is_stale(mira, attack)
    assert not brann.labels("answer")
    assert mira.does("answer", roll=Total(22, 20)).words == (
        "Mira rolls 22 (natural 20) (Roll, d20+2)"
    )
    assert mira.does("answer")[1:] == ("Mira lets the tracker roll (Damage, 1d8)", True, "answer")
    assert fight["Imp 1"]["hp"] < 30
    assert not fight.history.pending


def test_the_offer_says_when_a_target_calls_for_other_dice():
    _, mira, _ = seated("beacon-ttrpg", "next Mira", "act defend by=imp1")
    assert mira.means(mira.request("attack", "Imp 2", roll=9)).words.endswith(": 9")
    words = mira.means(mira.request("attack", "Imp 1", roll=9)).words
    assert words.endswith(": 9 (here the roll is d20-d6)")


def test_a_power_takes_as_many_targets_as_its_rule_does():
    fight, mira, _ = seated("beacon-road", "next Mira")
    with pytest.raises(NotAllowed, match="at most 1 target"):
        mira.does("ice-dart", "Imp 1", "Imp 2")
    meant = mira.does("fireball", "Imp 1", "Imp 2", roll=14, damage=5)
    assert meant.words == "Mira uses fireball on Imp 1 and Imp 2: 14, 5 damage"
    mira.does("answer", roll=15)  # each target has its own
    assert (fight["Imp 1"]["hp"], fight["Imp 2"]["hp"]) == (25, 25)


def test_a_cure_is_offered_for_those_who_need_it():
    fight, mira, _ = seated("beacon-road", "next Mira")
    assert "cleanse" not in mira.labels("power")
    fight.do("give Brann bleeding")
    assert names(mira.option("cleanse")) == ["Brann"]


def test_an_art_is_given_a_size():
    fight, mira, _ = seated("aspects", "next Mira")
    request = mira.request("make-flame", choice="size 3")
    assert mira.sends(request).words == "Mira uses make-flame at size 3"
    assert fight["Mira"]["damage"] == 2
    assert is_stale(mira, request)


@every_game
def test_an_attack_is_taken_once_but_a_second_one_works(game):
    fight, mira, _ = seated(game, "next Mira", "option dice=auto")
    first = mira.request("attack", "Imp 1", roll=3)
    fight.do("note a hidden step", "act move", "damage imp2 1")
    mira.sends(first)
    assert is_stale(mira, first)
    mira.does("attack", "Imp 1", roll=3)
    assert [step.command.verb for step in fight.history.steps[-2:]] == ["attack", "attack"]


@every_game
@pytest.mark.parametrize(
    "then", ["next", "damage imp1 200", "remove imp1", "set imp1 secret=yes", "attack imp2 2"]
)
def test_the_fight_moves_past_an_attack(game, then):
    fight, mira, _ = seated(game, "option dice=auto", "next Mira")
    request = mira.request("attack", "Imp 1", roll=15)
    fight.do(then.replace("200", "200 save=1") if game == "aspects" else then)
    assert is_stale(mira, request)


def test_a_request_waits_while_someone_elses_question_is_open():
    fight, mira, _ = seated("wwn", "next Mira")
    request = mira.request("attack", "Imp 1", roll=15, damage=3)
    fight.do("save Brann physical")
    assert not is_stale(mira, request)
    fight.do("answer 9")
    mira.sends(request)
    assert fight["Imp 1"]["hp"] == 27


def test_out_of_turn_only_what_the_game_allows_is_offered():
    fight, mira, _ = seated("beacon-road", "next imp1")
    assert (mira.labels("attack"), mira.labels("power")) == (["Unarmed"], [])
    assert "out of turn" in mira.does("attack", "Imp 1", roll=2).words
    fight.do("react Mira")
    assert fight["Mira"]["reacts"] == 0
    assert not mira.shown
    fight, mira, _ = seated("wwn", "next imp1")
    mira.does("attack", "Imp 1", roll=15, damage=3)
    assert "snap" in fight.log
    assert fight["Imp 1"]["hp"] == 30
    assert not mira.labels("attack")
    assert not seated("beacon-ttrpg", "next imp1")[1].shown
    assert not seated("aspects", "next imp1")[1].shown


@every_game
def test_nothing_is_offered_outside_a_fight_or_to_a_foe(game):
    fight = Fight(game, *ROSTERS[game])
    assert not Player(fight, "Mira").shown
    fight.do("start", "next imp1")
    assert not Player(fight, "Imp 1").shown


def test_an_answer_is_for_one_asking_alone():
    fight, mira, _ = seated("wwn", "save Mira physical")
    assert mira.labels("answer") == ["Physical save: d20"]
    request = mira.request("answer", roll=12)
    fight.do("cancel", "save Mira physical")
    assert is_stale(mira, request)
    request = mira.request("answer", roll=12)
    fight.do("answer 3", "save Mira physical")
    assert is_stale(mira, request)


def test_a_player_picks_which_wound_eases():
    fight, mira, brann = seated("beacon-road", "next Mira", "give Mira bleeding 2")
    fight.do("give Mira exposed 2 iron", "next")
    assert mira.labels("answer") == ["Which of Mira's wounds eases?"]
    assert not brann.labels("answer")
    assert mira.does("answer", choice="exposed iron").own
    assert fight["Mira"]["effects"] == {"bleeding": 2, "exposed:iron": 1}


@pytest.mark.parametrize("line", ["attack Mira by=imp1", "recover Mira", "damage Mira 2d6"])
def test_the_gms_rolls_are_nobodys_even_where_they_bear_a_pcs_id(line):
    fight, mira, brann = seated("beacon-road", "option dice=table", line)
    assert fight.history.pending
    assert not mira.labels("answer") + brann.labels("answer")


def test_the_partys_initiative_is_any_players_and_the_foes_is_not():
    fight = Fight("wwn", *ROSTERS["wwn"], "option dice=table", "start ask")
    mira, brann = Player(fight, "Mira"), Player(fight, "Brann")
    assert mira.labels("answer") == ["Initiative for the party: d8"]
    brann.does("answer", roll=8)
    assert fight.history.pending
    assert not mira.shown + brann.shown


def test_a_choice_of_targets_leaves_out_the_secret():
    bolt = {"ability": {"bolt": {"attack": "adef", "damage": "d6", "targets": "foes"}}}
    roster = (*ROSTERS["beacon-ttrpg"], "add Lurker secret hp=9", "set Mira abilities=bolt")
    fight = Fight("beacon-ttrpg", *roster, homebrew=bolt)
    fight.do("start", "next Mira", "power bolt")
    assert "Lurker" in [each.value for each in fight.history.pending.question.choices]
    mira = Player(fight, "Mira")
    labels = [each["label"] for each in mira.option("answer")["choices"]]
    assert labels == ["Imp 1", "Imp 2", "Mira", "Brann"]
    assert "Lurker" not in mira.sees
    mira.does("answer", choice="Imp 2")
    mira.does("answer", choice="done")
    assert "Imp 2" in fight.history.pending.question.prompt


def test_a_channel_is_released_outside_any_turn():
    fight = Fight.example("beacon-ttrpg").do("option dice=auto", "phase channel")
    maro = Player(fight, "Maro")
    assert "channeling:ember-tide" in fight["Maro"]["effects"]
    assert not maro.shown
    fight.do("phase release")
    request = maro.request("Ember Tide", "Hound 1", "Hound 2", damage=7)
    maro.sends(request)
    assert "channeling:ember-tide" not in fight["Maro"]["effects"]
    assert is_stale(maro, request)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"targets": ()}, "Pick a target"),
        ({"choice": "next"}, "takes no choice"),
        ({"totals": {"save": Total(3)}}, "no such total"),
        ({"totals": {"roll": Total("3 by=imp1")}}, "whole number"),
        ({"totals": {"roll": Total(True)}}, "whole number"),
        ({"totals": {"roll": Total(10**6)}}, "whole number"),
        ({"totals": {"roll": Total(9, 21)}}, "natural"),
        ({"totals": {"damage": Total(4, 1)}}, "natural"),
        ({"targets": ("3.1",)}, "fallen or gone"),
    ],
)
def test_a_malformed_request_is_refused_in_plain_words(change, words):
    _, mira, _ = seated("wwn", "next Mira")
    good = mira.request("attack", "Imp 1")
    with pytest.raises(NotAllowed, match=words):
        mira.means(Request(**{"option": good.option, "targets": good.targets} | change))


def test_a_roll_for_a_later_target_says_in_what_order_the_known_ones_come():
    fight, mira, _ = seated("beacon-road", UNSEEN, "next Mira")
    fight.do("power fireball imp2,imp1,Lurker roll=3")
    assert "The targets, in order: Imp 2 and Imp 1." in mira.option("answer")["about"]
