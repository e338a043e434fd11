"""A homebrew boon's flat bonus and reduction, in the games other than Beacon Road."""

from tests.support import Fight


def fight(game, boons, *lines):
    return Fight(game, "option dice=auto", *lines, homebrew={"boon": boons})


def test_wwn_reduces_hits_and_shock_but_not_a_poison():
    boons = {"hide": {"reduction": 2}, "rage": {"damage": 3}, "venom": {"tick": ["d4"]}}
    played = fight("wwn", boons, "add Ann hp=30 dmg=d8 shock=3/15", "add Bob hp=30 ac=12")
    played.do("give Ann rage", "give Bob hide", "attack Bob 15 5 by=Ann").check("Bob", hp=24)
    assert "takes 8 damage, less 2 hide is 6" in played.log
    played.do("attack Bob 2 by=Ann").check("Bob", hp=23)
    played.do("start", "give Bob venom", "turn Bob venom=2").check("Bob", hp=21)


def test_beacon_adds_a_bonus_before_armor():
    boons = {"hide": {"armor": 2}, "rage": {"damage": 3}}
    played = fight("beacon-ttrpg", boons, "add Ann hp=30 dmg=d8", "add Bob hp=30 dodge=8")
    played.do("give Ann rage", "give Bob hide", "attack Bob 15 5 by=Ann").check("Bob", hp=24)
    assert "Damage 5, plus 3 rage is 8." in played.log


def test_aspects_reduces_only_its_kind_of_stress():
    boons = {"hide": {"reduction": 2}, "rage": {"damage": 3}}
    played = fight("aspects", boons, "add Ann", "add Bob", "give Ann rage", "give Bob hide")
    played.do("attack Bob 3 by=Ann").check("Bob", damage=4)
    assert "takes 4 damage (6 − 2 hide)" in played.log
    played.do("damage Bob 2 fatigue").check("Bob", fatigue=2)
