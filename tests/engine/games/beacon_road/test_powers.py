"""Every power of Appendix A, by its result."""

import pytest

from beacon_engine.games.beacon_road.book import ACTIONS, RULEBOOK
from tests.support import Fight

HERO = (
    "add Hero pc hp=40 defense=15 body=d12 mind=d12 will=d12 "
    "weapon=longsword shield=2 max_stress=20 "
)
HERO += " ".join(f"{action}=3" for action in ACTIONS)


def fight(*lines):
    others = ("add Pal pc hp=30 defense=12", "add Imp x2 hp=50 iron=12 ward=14 grit=16")
    return Fight("beacon-road", HERO, *others, "damage Pal 10", "start", "next Hero", *lines)


def only(*keys, **levels):
    return {"effects": dict(keys) | levels}


HURT = {"hp": 41}
# What follows its name; the Acts, Reacts and stress paid; whom to look at; how they are left.
POWERS = {
    "bash": ("imp1 15 9", (1, 0, 1), "Imp 1", HURT),
    "block": ("roll=15", (0, 1, 1), "Hero", only()),
    "goading-stance": ("imp1 5", (1, 0, 1), "Imp 1", only(goaded=1)),
    "disarming-flourish": ("imp1 14", (1, 0, 0), "Imp 1", only(disarmed=1)),
    "dodge": ("", (0, 1, 1), "Hero", only()),
    "flanking-stance": ("imp1 15 9", (1, 0, 1), "Hero", only(("flanking-stance", 1))),
    "parry": ("roll=15", (0, 1, 1), "Hero", only()),
    "off-hand-strike": ("imp1 roll=15,15 damage=9,3", (1, 0, 0), "Imp 1", {"hp": 38}),
    "sidestep": ("", (0, 1, 0), "Hero", only()),
    "defensive-stance": ("", (1, 0, 1), "Hero", only(("defensive-stance", 1))),
    "deep-cut": ("imp1 15 9", (1, 0, 1), "Imp 1", HURT | only(bleeding=1)),
    "protect": ("Pal", (0, 1, 1), "Pal", only(sheltered=4)),
    "riposte": ("imp1 15 9", (0, 1, 1), "Imp 1", HURT),
    "double-strike": ("imp1 roll=15,15 damage=9,4", (1, 1, 0), "Imp 1", {"hp": 37}),
    "intercept": ("imp1 15 9", (0, 1, 1), "Imp 1", HURT),
    "sprint": ("", (1, 0, 3), "Hero", only(quickened=3)),
    "stunning-strike": ("imp1 15 9", (1, 0, 4), "Imp 1", HURT | only(stunned=4)),
    "triple-strike": ("imp1,imp2 roll=15,15,15 damage=9,4,5", (2, 0, 0), "Imp 1", {"hp": 36}),
    "attack": ("Pal", (1, 0, 1), "Pal", only(commanded=1)),
    "bolster-defense": ("roll=11 detail=ward", (1, 0, 1), "Hero", {"ward": 20}),
    "exploit-opponent": ("imp1 14 detail=ward", (1, 0, 2), "Imp 1", only(("exposed:ward", 1))),
    "haunt": ("imp1 14 9", (1, 0, 3), "Imp 1", HURT | only(terrified=3)),
    "inhale": ("Pal take=recovery recovery=6", (1, 0, 0), "Hero", {"hp": 34}),
    "clarity": ("Pal", (1, 0, 3), "Pal", only(focused=2)),
    "feint": ("imp1 roll=14,15 damage=9", (1, 0, 1), "Imp 1", HURT),
    "inner-flame": ("Pal healing=3", (1, 0, 3), "Pal", {"hp": 23} | only(regenerating=1)),
    "interrupt": ("imp1 15 against=16", (0, 1, 1), "Imp 1", only(distracted=2)),
    "cleanse": ("Pal", (1, 0, 2), "Pal", only()),
    "exhale": ("imp1 14 take=stress", (1, 0, 0), "Hero", only()),
    "shadowstep": ("", (1, 0, 2), "Hero", only()),
    "ink-blot": ("imp1 12", (1, 0, 5), "Imp 1", only(blinded=4)),
    "reposition": ("", (1, 0, 4), "Pal", {"reacts": 2}),
    "sabotage": ("imp1 16 type=glacial", (1, 0, 4), "Imp 1", only(("vulnerable:glacial", 4))),
    "advance": ("Pal", (1, 0, 3), "Pal", {"reacts": 1}),
    "mental-imposition": ("imp1 14", (0, 0, 17), "Imp 1", only(dominated=5)),
    "fog": ("Pal", (1, 0, 3), "Hero", only(concealed=2)),
    "carouse": ("imp1 14 coin=2", (0, 0, 3), "Imp 1", only(charmed=3)),
    "ice-dart": ("imp1 15 9", (1, 0, 3), "Imp 1", HURT | only(slowed=2)),
    "plasmic-darts": ("imp1 roll=15,5,15 damage=4,2", (1, 0, 3), "Imp 1", {"hp": 44}),
    "wolfbite": ("Pal", (1, 0, 2), "Pal", only(("wolfbite:unarmed", 1))),
    "caustic-flame": ("imp* roll=5,15", (1, 0, 6), "Imp 2", only(burning=2, corroding=2)),
    "lightning-bolt": ("imp* roll=15,15 damage=9", (1, 0, 5), "Imp 2", HURT),
    "shattered-earth": ("imp* roll=15,5 damage=9", (1, 0, 8), "Imp 2", {"hp": 50} | only(downed=2)),
    "wither": ("imp1 15", (1, 0, 3), "Imp 1", only(blighted=1)),
    "acid-arrow": ("imp1,imp2 15 20 splash=9", (1, 0, 7), "Imp 2", HURT),
    "fireball": ("imp* roll=15,15 damage=9", (1, 0, 8), "Imp 1", HURT),
    "lesser-fireball": ("imp* roll=15,15 damage=9", (1, 0, 4), "Imp 2", HURT),
    "plasmic-cage": ("imp1 12", (1, 0, 4), "Imp 1", only(rooted=3)),
    "pox": ("imp1 12", (1, 0, 4), "Imp 1", only(blighted=1, sickened=3)),
    "rock-slam": ("imp1 15 5 slammed=4", (1, 0, 8), "Imp 1", HURT),
    "aegis": ("Pal type=thermal", (1, 0, 4), "Pal", only(("resistant:thermal", 3))),
    "cataclysm": ("imp1 15 9", (1, 0, 10), "Imp 1", HURT | only(downed=2)),
    "thunderclap": ("imp1 16 9", (1, 0, 9), "Imp 1", HURT | only(dazed=2, deafened=2)),
    "invisibility": ("", (1, 0, 5), "Hero", only(hidden=5, invisible=1)),
    "timeslip": ("Pal", (1, 0, 5), "Pal", {"acts": 3}),
}


def test_no_power_goes_untested():
    assert POWERS.keys() == RULEBOOK.printed.power.keys()


@pytest.mark.parametrize("power", POWERS)
def test_a_power_is_paid_for_and_takes_effect(power):
    rest, (acts, reacts, stress), who, expected = POWERS[power]
    table = fight(*["give Pal rooted"] * (power == "cleanse"), f"power {power} {rest}")
    assert table.state["question"] is None
    table.check("Hero", acts=2 - acts, reacts=2 - reacts, stress=stress).check(who, **expected)
    assert RULEBOOK.printed.power[power].map in table.log


@pytest.mark.parametrize(
    ("power", "dice"),
    [
        ("bash", "2d12"),
        ("deep-cut", "2d8+d12"),
        ("stunning-strike", "2d8+d12"),
        ("haunt", "3d4"),
        ("ice-dart", "3d6"),
        ("plasmic-darts", "1d4"),
        ("lightning-bolt", "3d8"),
        ("fireball", "3d8"),
        ("lesser-fireball", "2d8+d12"),
        ("shattered-earth", "3d10"),
        ("acid-arrow", "3d12"),
        ("rock-slam", "3d10"),
        ("cataclysm", "3d10"),
        ("thunderclap", "3d6"),
    ],
)
def test_a_powers_damage_dice(power, dice):
    assert fight(f"power {power} imp1 15").state["question"]["prompt"].endswith(f"roll {dice}")


def test_unmet_requirements_warn_and_a_missing_target_is_refused():
    table = fight("next Pal", "power deep-cut imp1 5")
    assert "needs BODY d8" in table.warnings
    assert "needs a target" in table.refused("power fireball")


def test_caustic_flame_needs_a_hit_and_wither_can_do_both():
    fight("power caustic-flame imp1 5").check("Imp 1", effects={})
    fight("power wither imp1 16").check("Imp 1", effects={"blighted": 1, "weakened": 1})


@pytest.mark.parametrize(
    "ends", ["give Hero incapacitated", "damage Hero 40", "finish", "clear Hero defensive"]
)
def test_one_stance_at_a_time_until_it_ends(ends):
    table = fight("power goading-stance", "power defensive-stance")
    table.check("Hero", effects={"defensive-stance": 1})
    assert table.do("attack Hero 19 by=imp1").state["outcome"] == "miss"
    assert "defensive-stance" not in table.do(ends)["Hero"]["effects"]


@pytest.mark.parametrize(("roll", "pool"), [(14, "3/d12! adv1"), (13, "3/d12! dis1")])
def test_a_feint_sets_up_or_spoils_the_blow(roll, pool):
    assert fight(f"power feint imp1 {roll}").state["question"]["prompt"].endswith(pool)


def test_parry_and_block_rework_the_hit_that_they_answer():
    table = fight("next imp1", "attack Hero 20 9", "power parry by=Hero roll=21")
    table.check("Hero", hp=40, reacts=1, stress=1).do(
        "attack Pal 20 5", "power block by=Hero roll=21"
    )
    table.check("Pal", hp=20).check("Hero", reacts=0, stress=2)


def test_inhale_and_exhale_move_a_wound():
    table = fight("give Pal burning 3", "power inhale Pal")
    assert table.state["question"]["choices"] == ["burning", "recovery", "stress"]
    table.do("answer burning").check("Pal", effects={}).check("Hero", effects={"burning": 3})
    table.do("power exhale imp1 14 take=burning").check("Imp 1", effects={"burning": 3})


def test_a_commanded_attack_is_free_and_commanding_as_a_react_costs_more():
    table = fight("next imp1", "power attack! Pal by=Hero", "attack imp1 3 by=Pal")
    table.check("Hero", reacts=1, stress=2).check("Pal", reacts=2, effects={})


def test_an_interrupt_wastes_an_act():
    fight("next imp1", "power interrupt imp1 17 against=16 by=Hero").check("Imp 1", acts=1)


def test_invisibility_outlasts_moving_but_not_acting():
    table = fight("power invisibility", "act move")
    assert "hidden" in table["Hero"]["effects"]
    table.do("act shout").check("Hero", effects={})


def test_wolfbite_adds_its_types_and_lasts_ten_rounds():
    table = fight("power wolfbite", "give imp1 vulnerable glacial", "attack imp1 15 9")
    table.check("Imp 1", hp=38)
    assert table.state["combatants"][0]["effects"][0]["ends"] == "Hero's turn in round 11"


def test_a_failed_carouse_sickens_the_host():
    fight("power carouse imp1 5").check("Hero", effects={"sickened": 3}, stress=7)


def test_the_active_one_can_parry_a_reaction():
    table = fight("attack Hero 16 5 by=imp1", "attack imp1 19 5", "power parry by=Hero roll=25")
    table.check("Hero", hp=40, reacts=1).check("Imp 1", hp=45, reacts=1)
