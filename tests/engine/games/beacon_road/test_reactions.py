"""The powers that rework an earlier step, and how they find it."""

import pytest

from tests.support import Fight

ROSTER = (
    "add Mira pc hp=24 defense=12 mind=d6 will=d10 skirmish=2 max_stress=12",
    "add Brann pc hp=40 defense=15 body=d8 skirmish=2 finesse=1 shield=2 armor=4",
    "add Tock pc hp=30 defense=12 mind=d8 hunt=2 weapon=sling abilities=mastermind",
    "add Ogre hp=60 defense=12 body=d12 skirmish=2 prowl=2 weapon=longsword",
    "add Imp hp=20 defense=12",
)
HIT = "attack Mira 15 6"


def fight(*lines, **more):
    return Fight("beacon-road", *ROSTER, "start", "next Ogre", *lines, **more)


def dice(table, name):
    """The dice of the latest step's rolls of that name."""
    rolled = table.history.steps[-1].dice
    return [pool for key, (pool, _) in rolled.items() if key.startswith(f"{name}@")]


@pytest.mark.parametrize(
    ("line", "hp", "user", "paid"),
    [
        ("power protect Mira by=Brann", 24, "Brann", {"stress": 1, "reacts": 1}),
        ("power protect by=Brann", 24, "Brann", {"stress": 1, "reacts": 1}),
        ("power fog by=Mira", 24, "Mira", {"stress": 3, "reacts": 1, "acts": 2}),
        ("power fog Mira by=Tock", 24, "Tock", {"stress": 3, "reacts": 1}),
        ("power aegis by=Mira", 21, "Mira", {"stress": 4, "reacts": 1}),
        ("power aegis Mira by=Tock type=thermal", 18, "Tock", {"stress": 4}),
        ("power aegis Mira by=Tock detail=thermal", 18, "Tock", {"stress": 4}),
        ("power interrupt Ogre 15 by=Tock", 24, "Tock", {"stress": 1, "reacts": 1}),
        ("power mastermind Mira by=Tock", 24, "Tock", {"special": 1, "reacts": 2, "stress": 0}),
        ("power block Mira 16 by=Brann", 24, "Brann", {"stress": 1, "reacts": 1}),
        ("protect Mira by=Brann", 24, "Brann", {"hp": 34, "reacts": 1}),
    ],
)
@pytest.mark.parametrize("later", [(), ("note Ouch", "attack Ogre 15 3 by=Imp", "damage Imp 4")])
def test_a_reaction_reworks_the_hit_is_paid_once_and_one_undo_takes_it_back(
    line, hp, user, paid, later
):
    table = fight(HIT, *later)
    before = table.history.encounter
    table.do(line).check("Mira", hp=hp).check(user, **paid).check("Imp", hp=16 if later else 20)
    assert table.do("undo").history.encounter == before


def test_protect_halves_a_hit_that_still_lands_and_outlives_an_amendment():
    table = fight("attack Mira 18 9", "power protect Mira by=Brann").check("Mira", hp=20)
    table.do("amend damage=12").check("Mira", hp=18, effects={"sheltered": 4})
    table.do("again").check("Brann", stress=1, reacts=1)


@pytest.mark.parametrize("between", [["next"], ["turn Imp"], ["turn Imp", HIT, "turn Ogre"]])
def test_a_hit_of_another_turn_is_left_alone(between):
    table = fight(HIT, *between)
    hp = table["Mira"]["hp"]
    table.do("power protect Mira by=Brann").check("Mira", hp=hp, effects={"sheltered": 4})
    assert "no hit on Mira this turn" in table.refused("power mastermind Mira by=Tock")


def test_answering_names_an_earlier_step():
    table = fight(HIT, "attack Mira 15 4", "next")
    first = table.history.steps[-3].number
    table.do(f"power mastermind by=Tock answering={first}").check("Mira", hp=20)
    assert "no step 99" in table.refused("power protect Mira by=Brann answering=99")
    assert "nothing for dodge" in table.refused(f"power dodge by=Mira answering={first}")


def test_fog_on_ones_own_turn_is_an_act_and_reworks_nothing():
    table = fight("next Mira", f"{HIT} by=Ogre", "power fog")
    table.check("Mira", hp=18, acts=1, reacts=2)


def test_fog_covers_every_target_of_one_attack():
    table = fight("attack Tock,Mira roll=15,15 damage=6", "power fog Tock by=Mira")
    table.check("Tock", hp=30).check("Mira", hp=24)


def test_one_who_is_felled_by_the_hit_still_reacts_to_it():
    table = fight("attack Mira 21 24").check("Mira", state="dying")
    assert (
        not table.do("power aegis by=Mira").check("Mira", hp=12, reacts=1).warnings.count("React")
    )


def test_a_reactor_who_was_not_there_is_refused():
    table = fight(HIT, "add Late pc hp=9 special=1")
    for line in ("protect Mira", "power protect Mira", "power block Mira", "power mastermind Mira"):
        assert "would not be there" in table.refused(f"{line} by=Late")


@pytest.mark.parametrize(
    ("answer", "hp"),
    [
        ("power protect Brann by=Mira", 32),
        ("power block 19 by=Brann", 32),
        ("power mastermind by=Tock", 32),
        ("protect Brann by=Mira", 32),
        ("amend box#2=armor", 29),
        ("amend box#1@Brann=armor", 30),
        ("amend resist#2=20", 29),
    ],
)
def test_an_answer_goes_to_one_of_several_hits(answer, hp):
    fight("power double-strike Brann roll=16,16 damage=8,6", answer).check("Brann", hp=hp)


def test_only_a_roll_or_choice_takes_a_hits_number():
    assert "Leave out #2" in fight(HIT).refused("amend adv#2=1")
    assert "not a whole number" in fight(HIT).refused("amend box#x=armor")


def test_mastermind_undoes_wounds_too_and_warns_without_the_ability():
    table = fight("attack Mira 22 6 crit=bleeding", "power mastermind Mira by=Tock")
    assert not table.check("Mira", hp=24, effects={}).warnings
    table = fight("set Brann special=1", "damage Mira 5", "power mastermind Mira by=Brann")
    assert "lacks the Mastermind" in table.check("Mira", hp=24).warnings


@pytest.mark.parametrize(
    ("attack", "interrupt", "hp"),
    [
        (15, "15", 24),
        (15, "14 reroll@Ogre=11", 24),
        (15, "14 reroll@Ogre=25", 18),
        (15, "14 reroll=13", 18),
    ],
)
def test_an_interrupt_must_reach_the_roll_or_the_lower_of_two_stands(attack, interrupt, hp):
    table = fight(f"attack Mira {attack} 6", f"power interrupt Ogre {interrupt} by=Tock")
    table.check("Mira", hp=hp).check("Ogre", acts=1, effects={})


def test_an_interrupt_must_reach_ward_too():
    table = fight("set Ogre ward=20", HIT, "power interrupt Ogre 19 by=Tock reroll@Ogre=15")
    table.check("Mira", hp=18)


def test_a_lost_action_does_nothing_at_all_and_stays_paid_for():
    table = fight("power double-strike Mira roll=20,13 damage=8,6")
    table.do("power interrupt Ogre 13 by=Tock").check("Mira", hp=24).check("Ogre", acts=1, reacts=1)
    assert "lost already" in table.refused("power interrupt Ogre 20 by=Mira")
    table = fight("power goading-stance Mira 15 6", "power interrupt Ogre 15 by=Tock")
    table.check("Mira", hp=24, effects={}).check("Ogre", effects={})
    table = fight("next Mira", "power ice-dart Ogre 15 4", "power interrupt Mira 16 by=Imp")
    table.check("Ogre", hp=60, effects={}).check("Mira", stress=3, acts=1)


def test_a_missed_interrupt_hinders_only_the_latest_roll():
    table = fight("power double-strike Mira roll=20,13 damage=8,6")
    table.do("power interrupt Ogre 5 by=Tock reroll=4").check("Mira", hp=16)


def test_a_second_interrupt_faces_the_total_that_stands():
    table = fight("attack Mira 20 6", "power interrupt Ogre 5 by=Tock reroll=13")
    table.do("power interrupt Ogre 14 by=Mira").check("Mira", hp=24, stress=1)
    table.check("Tock", stress=1)


def test_an_interrupt_takes_none_of_the_steps_own_answers():
    table = fight("attack Brann 16 6 block=3", "power interrupt Ogre 13 by=Tock reroll=16")
    table.check("Ogre", reacts=2).check("Brann", hp=34, reacts=1)


def test_an_interrupted_check_fails_and_the_groups_others_stand():
    table = fight("check Ogre,Imp prowl leader=Imp roll=15,8", "power interrupt Ogre 15 by=Tock")
    assert (table.state["outcome"], table.state["total"]) == ("failure", 8)
    table = fight("surprise Mira prowl=15 survey=3", "power interrupt Ogre 15 by=Tock")
    table.check("Mira", effects={})


def test_an_interrupt_off_the_record():
    fight(HIT, "power interrupt Ogre 15 against=15 by=Tock").check("Ogre", acts=0).check(
        "Mira", hp=18
    )
    table = fight("power interrupt Ogre 6 against=15 by=Tock", HIT)
    assert dice(table, "roll") == ["2/d12! dis1"]
    assert dice(table.do(HIT), "roll") == ["2/d12!"]


def test_an_interrupt_rolls_the_usual_attacks_action():
    assert "2/d8!" in dice(fight(HIT, "power interrupt Ogre 15 by=Tock"), "roll")
    assert "d20!" in dice(fight(HIT, "power interrupt Ogre 15 by=Tock action=study"), "roll")


@pytest.mark.parametrize(
    ("setup", "line", "pool", "stress"),
    [
        ("note -", "parry", "2/d8!", 1),
        ("set Brann action=finesse", "parry", "1/d8!", 1),
        ("set Brann action=finesse", "block", "2/d8!", 1),
        ("set Brann powers=parry:finesse", "parry", "1/d8!", 1),
        ("set Brann mind=d4", "parry action=finesse attribute=mind", "1/d4!", 1),
        ("note -", "block action=finesse", "2/d8!", 1),
        ("note -", "block push=roll adv=1", "2/d8! adv2", 2),
        ("set Brann abilities=battleborn", "parry push=roll special", "2/d8! adv1", 1),
    ],
)
def test_what_a_block_or_parry_rolls_with_a_hit_on_record_or_without(setup, line, pool, stress):
    use = f"power {line} by=Brann roll=17"
    table = fight(setup, "attack Brann 16 6", use).check("Brann", hp=40, stress=stress)
    assert dice(table, line[:5]) == [pool]
    assert dice(fight(setup, use).check("Brann", stress=stress), "roll") == [pool]


def offers(table):
    history = table.history
    return {o.label: o for o in history.game.view.reactions(history.table(), history.steps[-1])}


def take(table, label, total=""):
    offer, step = offers(table)[label], table.history.steps[-1].number
    return table.do(("" if offer.whole_line else f"amend {step} ") + offer.text + total)


LISTED = (
    "set Mira powers=dodge,fog,aegis,attack",
    "set Brann powers=riposte,protect,intercept",
    "set Tock powers=interrupt:hunt",
    "set Ogre powers=sidestep,riposte,protect",
)


def test_every_reaction_is_offered_the_likeliest_first():
    assert list(offers(fight(*LISTED, HIT))) == [
        "Mira: resist",
        "Mira: Fog for Mira",
        "Mira: Aegis for Mira",
        "Brann: Protect for Mira",
        "Tock: Interrupt Ogre",
        "Brann: Riposte at Ogre",
        "Mira: Dodge",
        "Ogre: Sidestep",
        "Tock: Mastermind for Mira",
        "Brann protects Mira",
        "Tock protects Mira",
        "Mira: resist, pushing",
    ]


@pytest.mark.parametrize(
    "line",
    [
        HIT,
        "attack Mira,Brann roll=22,16 damage=6 crit=stunned",
        "power double-strike Brann roll=16,16 damage=8,6",
        "power rock-slam Brann 16 4 slammed=5",
        "damage Brann,Mira 9",
        "harm Brann 2 Cut",
        "check Ogre prowl roll=12",
    ],
)
def test_whatever_is_offered_can_be_done(line):
    table = fight("option dice=auto", *LISTED, line)
    before, found = table.history.encounter, offers(table)
    assert found
    for label, offer in found.items():
        take(table, label, "12" * offer.unfinished)
        assert table.history.encounter != before, label
        table.do("undo")


def test_monsters_are_offered_their_reactions():
    found = offers(fight(*LISTED, "next Brann", "attack Imp 15 3"))
    assert list(found) == ["Ogre: Protect for Imp", "Ogre: Riposte at Brann"]


def test_what_is_spent_or_done_is_not_offered():
    table = take(fight(*LISTED, "attack Mira 21 9"), "Brann: Protect for Mira")
    assert "Brann: Protect for Mira" not in offers(table)
    assert not [o for o in offers(fight(*LISTED, *["react Brann"] * 2, HIT)) if "Brann" in o]
    assert list(offers(fight(*LISTED, "attack Mira 3"))) == ["Mira: Dodge"]
    assert not [o for o in offers(fight(*LISTED, "give Ogre hidden", HIT)) if o.startswith("Mira")]


def test_homebrew_reactions_are_offered_by_their_data():
    powers = {
        "bulwark": {"cost": "react", "target": "self", "always": [{"effect": "sheltered"}]},
        "rebuke": {"cost": "react", "roll": "utter/will", "vs": ["grit"]},
        "cheer": {"cost": "react", "target": "ally", "always": [{"effect": "focused"}]},
    }
    table = fight("set Mira powers=cheer,rebuke,bulwark", HIT, homebrew={"power": powers})
    assert [label for label, o in offers(table).items() if o.whole_line] == [
        "Mira: Bulwark for Mira",
        "Mira: Rebuke at Ogre",
        "Mira: Cheer for Mira",
    ]
    take(table, "Mira: Bulwark for Mira").check("Mira", hp=24, reacts=1)


def test_the_wound_is_offered_for_a_second_resistance_roll():
    table = take(fight("attack Mira 22 8 crit=bleeding"), "Mira: resist", "22")
    take(table, "Mira: resist the wound too", "22").check("Mira", hp=20, effects={}, stress=4)


@pytest.mark.parametrize("targets", ["Mira,Brann", "Brann,Mira"])
def test_a_protector_who_is_hit_too_answers_each_hit_apart(targets):
    lines = (f"attack {targets} roll=15,15 damage=8 type=thermal", "protect Mira by=Brann")
    table = fight(*lines).check("Brann", hp=24)
    take(table, "Tock: Mastermind for Brann (for a teammate)").check("Brann", hp=32)
    take(table, "Brann: armor box (hit 1)").check("Brann", hp=36, armor=3)


def test_an_offer_says_whose_it_is_even_when_the_others_were_spared():
    table = fight("damage Mira,Brann 8", "power mastermind Mira by=Tock")
    take(table, "Brann: armor box").check("Brann", hp=36, armor=3)
