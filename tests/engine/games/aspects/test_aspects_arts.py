"""The basic abilities, homebrew skills, and exploding amounts."""

import pytest

from beacon_engine.games.aspects.book import RULEBOOK
from beacon_engine.games.aspects.rules.rolls import exploding
from beacon_engine.model.errors import Refusal
from tests.support import Fight
from tests.tui.driver import demo

SKILLS = {
    "art": {
        "lash": {"attribute": "strength", "damage": "effect", "gives": ["cursed"], "cost": "2"},
        "mend": {"target": "ally", "healing": "d8", "cost": "d4"},
        "dread": {"fatigue": "d6", "gives": ["cursed"], "rounds": 1},
        "gills": {"passive": True, "target": "self"},
    }
}


def fight(fields="aspects=fire,water,wind,light,darkness"):
    lines = (f"add Fen pc intellect=d12 {fields}", "add Wolf x2", "start", "next")
    return Fight("aspects", *lines, homebrew=SKILLS)


@pytest.mark.parametrize(
    ("line", "damage", "fatigue"),
    [
        ("make-flame", 0, 0),
        ("make-flame size=3", 2, 0),
        ("make-flame 4", 3, 0),
        ("shape-water size=4", 0, 3),
        ("corrupt wolf1", 0, 1),
        ("summon-light", 0, 0),
    ],
)
def test_what_a_basic_ability_costs(line, damage, fatigue):
    played = fight().do(f"art {line}")
    played.check("Fen", damage=damage, fatigue=fatigue, actions=0)
    assert not played.warnings


def test_corrupt_snags_the_next_roll():
    played = fight().do("art corrupt wolf1", "check wolf1 wit")
    assert "cursed" in played.log
    assert not played["Wolf 1"]["effects"]


def test_wind_rolls_its_distance_and_light_says_its_area():
    assert "moves Wolf 1 3 m" in fight().do("art command-wind wolf1 3").log
    assert "12 by 12 m" in fight().do("art summon-light").log


def test_an_art_that_one_lacks_is_used_with_a_warning():
    played = fight("aspects=fire").do("art corrupt wolf1")
    assert played.warnings == "Fen uses corrupt without the darkness aspect."
    played.check("Fen", fatigue=1)


def test_a_skill_rolls_once_for_all_and_can_be_dodged():
    played = fight("arts=lash").do("art lash wolf* 5", "amend dodge@wolf2=5")
    played.check("Wolf 1", damage=5)
    played.check("Wolf 2", damage=0)
    played.check("Fen", fatigue=2)
    assert [len(played[name]["effects"]) for name in ("Wolf 1", "Wolf 2")] == [1, 0]


def test_healing_is_for_its_user_where_nobody_is_named():
    played = fight("arts=mend damage=9").do("art mend 6 cost=3")
    played.check("Fen", damage=3, fatigue=3)


def test_what_a_skill_gives_ends_on_time():
    played = fight("arts=dread").do("art dread wolf1 4")
    played.check("Wolf 1", fatigue=4)
    assert played["Wolf 1"]["effects"]
    assert not played.do(*["next"] * 4)["Wolf 1"]["effects"]


def test_a_skill_with_no_rule_is_kept_by_name_and_paid_for():
    played = fight().do('set Fen arts="Wind Slash"')
    assert "kept by name" in played.warnings
    played.do("art wind-slash wolf1").check("Fen", arts=["wind-slash"], actions=0)


def test_a_passive_skill_takes_no_action():
    fight("arts=gills").do("art gills").check("Fen", actions=1)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"damage": "effect"}, "needs an attribute"),
        ({"gives": "soggy"}, "soggy"),
        ({"aspects": "earth"}, "earth"),
        ({"basic": True}, "needs an aspect"),
    ],
)
def test_a_skill_with_no_meaning_is_refused(entry, cause):
    with pytest.raises(Refusal, match=cause):
        RULEBOOK.checked({"art": {"odd": entry}})


@pytest.mark.parametrize(
    ("written", "rolled"),
    [
        ("d6", "d6!"),
        ("2d4+d20 - 1", "2d4!+d20! - 1"),
        ("d10", "d10"),
        ("d6!", "d6!"),
        ("4d6kh3",) * 2,
    ],
)
def test_plain_dice_of_the_sequence_explode(written, rolled):
    assert exploding(written) == rolled


def test_an_amount_can_pass_its_highest_face():
    assert not fight().do("damage wolf1 d4 amount=7").warnings


def test_an_art_takes_p_a_few_letters_and_a_roll():
    with demo("aspects") as gm:
        gm.press("<space>")
        gm.press("pci<enter>gl<enter>7<enter>")
        assert gm.who("Gloom Adept")["damage"] == 7
        assert "How big?" in gm.press("pm<enter>")
        gm.press("3<enter>")
        assert gm.who("Fen")["damage"] == 9 + 1 + 2
