from itertools import combinations

import pytest

from beacon_engine.games import load_game
from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.book.classes import character_classes, may_be_full, training
from beacon_engine.games.wwn.rules import effort
from beacon_engine.history.building import add_command
from beacon_engine.history.describing import fields_of
from beacon_engine.model.views import text_of
from tests.support import Fight

GAME = load_game("wwn")
EVERY = [(name,) for name in character_classes() if may_be_full(name)]
EVERY += combinations(character_classes(), 2)
WARD = {
    "art": {"ward": {"classes": "healer", "effort": "held", "gives": "warded", "lasts": "held"}},
    "boon": {"warded": {"ac": 2}},
}


def made(fields, **more):
    return Fight("wwn", f"add Isa pc {fields}", **more)


def isa(fight):
    return next(iter(fight.history.table().everyone))


def counters(fight):
    return {each.name: (each.left, each.max) for each in isa(fight).counters}


@pytest.mark.parametrize(
    ("classes", "hit_die", "at_5", "at_10", "foci_at_1"),
    [
        ("warrior", 2, 5, 10, 2),
        ("expert", 0, 2, 5, 2),
        ("necromancer", -1, 1, 2, 1),
        ("expert,warrior", 2, 4, 7, 3),
        ("expert,healer", 0, 2, 5, 2),
        ("warrior,high-mage", 2, 4, 7, 2),
        ("healer,accursed", -1, 1, 2, 1),
        ("warrior,duelist", 0, 4, 7, 2),
        ("healer,duelist", -1, 1, 2, 1),
        ("healer,bard", 0, 2, 5, 1),
        ("healer,wise", 0, 1, 2, 1),
        ("healer,vowed", 0, 1, 2, 1),
        ("expert,mageslayer", 0, 4, 7, 2),
        ("warrior,mageslayer", 2, 4, 7, 2),
    ],
)
def test_the_books_pairings(classes, hit_die, at_5, at_10, foci_at_1):
    first, fifth, tenth = (training(tuple(classes.split(",")), level) for level in (1, 5, 10))
    assert (first.hit_die, fifth.attack, tenth.attack) == (hit_die, at_5, at_10)
    assert first.focus_picks == foci_at_1


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("class=warrior level=3", {}),
        ("class=high-mage level=3 magic=1 cha=14", {"spells": 2, "high-mage-effort": 3}),
        ("class=high-mage level=14", {"spells": 6, "high-mage-effort": 1}),
        ("class=warrior,necromancer level=6 int=7 cha=7", {"spells": 3, "necromancer-effort": 1}),
        (
            "class=high-mage,elementalist level=10 magic=2",
            {"spells": 5, "high-mage-effort": 2, "elementalist-effort": 2},
        ),
        ("class=invoker level=4 int=18", {"spells": 7}),
        ("class=invoker,expert level=1 int=3", {"spells": 1}),
        ("class=bard,duelist perform=2 stab=1 dex=18", {"bard-effort": 2, "duelist-effort": 3}),
        ("class=vowed,warrior punch=3 exert=2 know=1 wis=14", {"vowed-effort": 3}),
        ("class=vowed,warrior exert=2 know=1 wis=14 order=know", {"vowed-effort": 2}),
        ("class=wise,expert", {}),
    ],
)
def test_castings_and_effort(fields, expected):
    assert counters(made(fields)) == {name: (most, most) for name, most in expected.items()}


def test_only_a_full_warrior_has_killing_blow_and_luck():
    fight = made("class=warrior level=3")
    assert (isa(fight).stats.sheet.training.killing_blow, isa(fight).stats.sheet.veteran) == (2, 1)
    sheet = isa(fight.do("set Isa class=warrior,expert")).stats.sheet
    assert (sheet.training.killing_blow, sheet.veteran) == (0, False)


def test_arts_and_own_tables_come_by_level():
    sheet = isa(made("class=mageslayer,expert level=2")).stats.sheet
    assert sheet.arts == ("antimage", "magebane", "witchfinder", "spellshield")
    assert training(("vowed", "skinshifter"), 7).own == {
        "punch-hit": "3",
        "punch-damage": "1d10+1",
        "punch-shock": "3/15",
        "form-bonus": "4",
    }


def test_every_art_that_a_class_brings_is_that_classs_own():
    arts = RULEBOOK.printed.art
    for name, each in character_classes().items():
        for art in (art for gained in each.arts for art in gained):
            assert name in arts[art].classes


@pytest.mark.parametrize(
    ("fields", "least", "most"),
    [
        ("class=warrior level=3 con=14", 12, 27),
        ("class=warrior level=3 con=14 foci=die-hard", 18, 33),
        ("class=high-mage level=2 con=3", 2, 6),
    ],
)
def test_hit_points_are_rolled_from_the_class(fields, least, most):
    table = Fight("wwn", f"add Isa x400 pc {fields}").history.table()
    rolled = [who.stats.hp for who in table.everyone]
    assert least <= min(rolled) <= least + 1
    assert most - 1 <= max(rolled) <= most
    assert set(range(least + 1, most)) <= set(rolled)


def test_a_new_level_keeps_hit_points_until_they_are_rolled_and_always_adds_one():
    fight = made("class=warrior hp=8").do("damage Isa 3", "set Isa level=2").check("Isa", max_hp=8)
    assert "`roll`" in fight.log
    fight.do("set Isa max_hp=roll hit-dice=13").check("Isa", hp=10, max_hp=13)
    fight.do("set Isa level=3 max_hp=roll hit-dice=9").check("Isa", max_hp=14)
    assert "no class" in made("hp=3").refused("set Isa max_hp=roll")


def test_counters_follow_the_sheet_and_what_is_spent_stays_spent():
    fight = made("class=high-mage level=3").do("counter Isa spells -1", "effort Isa day")
    fight.do("set Isa level=5 magic=2", "set Isa counter=Darts,3")
    assert counters(fight) == {"spells": (2, 3), "high-mage-effort": (2, 3), "Darts": (3, 3)}
    assert counters(fight.do("set Isa class=warrior")) == {"Darts": (3, 3)}
    assert not isa(fight).stats.commitments


def test_a_size_that_the_gm_gave_stands_until_the_class_changes_it():
    fight = made("class=high-mage level=3").do("counter Isa spells 5", "set Isa level=4")
    assert counters(fight)["spells"] == (5, 5)
    assert [each["name"] for each in fields_of(GAME, isa(fight))["counter"]] == ["spells"]
    assert counters(fight.do("set Isa level=5"))["spells"] == (3, 3)


def test_each_point_of_effort_returns_in_its_own_time():
    fight = made("class=healer,expert heal=3 arts=ward", homebrew=WARD).do("add Imp hp=1", "start")
    fight.do("art ward Isa by=Isa", "effort Isa scene", "effort Isa day").check("Isa", ac=12)
    assert "no healer-effort left" in fight.do("effort Isa").warnings
    for line, left in (("finish", 1), ("rest Isa", 2), ("effort Isa reclaim", 3)):
        assert counters(fight.do(line)) == {"healer-effort": (left, 3)}
    fight.check("Isa", ac=10)


def test_a_point_put_back_by_hand_does_not_return_again():
    fight = made("class=healer,expert heal=2").do("add Imp hp=1", "start", "effort Isa scene")
    fight.do("counter Isa healer-effort +1", "effort Isa day", "finish")
    assert counters(fight) == {"healer-effort": (1, 2)}


def test_two_pools_are_apart():
    fight = made("class=healer,bard").do("effort Isa day pool=bard")
    assert counters(fight) == {"healer-effort": (1, 1), "bard-effort": (0, 1)}
    assert effort.left_in(isa(fight), effort.pool_for(isa(fight), ["bard"])) == 0
    assert "no Vowed Effort" in fight.refused("effort Isa day pool=vowed")


def test_classless_effort_pays_for_arts_and_reclaiming_it_ends_them():
    fight = made("hp=5 effort=2 arts=ward", homebrew=WARD).do("art ward Isa by=Isa", "rest Isa")
    fight.check("Isa", effort=1, ac=12).do("effort Isa reclaim").check("Isa", effort=2, ac=10)
    assert not isa(fight).stats.commitments


def test_an_invoker_pays_a_spells_level():
    homebrew = {"spell": {"gale": {"level": 3, "targets": "none"}}}
    fight = made("class=invoker level=5 spells=gale", homebrew=homebrew).do("cast gale by=Isa")
    assert counters(fight) == {"spells": (3, 6)}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("class=warior", "Try warrior"),
        ("class=mage,expert", "high-mage"),
        ("class=warrior,warrior", "two different"),
        ("class=warrior,expert,bard", "two different"),
        ("foci=alert:3", "at most 2"),
        ("spells=???", "no name"),
        ("weapon=long-sword+10", "at most 9"),
        ("attack=,+3", "needs a name"),
    ],
)
def test_refusals(fields, said):
    assert said.lower() in Fight("wwn").refused(f"add Isa pc hp=5 {fields}").lower()


def test_a_pairing_that_the_book_forbids_is_made_with_a_warning():
    assert "does not pair" in made("class=mageslayer,healer").warnings
    assert "does not pair" in made("class=invoker,necromancer").warnings
    assert not made("class=invoker,healer").warnings


def test_a_partial_class_alone_is_made_as_a_partial_one_with_a_warning():
    fight = made("class=healer heal=1 int=14")
    assert "`healer,expert` or `healer,warrior`" in fight.warnings
    assert isa(fight).stats.sheet.arts == ("healing-touch",)
    assert counters(fight) == {"healer-effort": (2, 2)}
    assert not made("class=high-mage").warnings


@pytest.mark.parametrize(
    ("classes", "tradition", "arts", "picks"),
    [
        ("invoker", "elementalist", ("elemental-resilience", "elemental-sparks"), 1),
        ("invoker", "high-mage", (), 2),
        ("invoker,expert", "necromancer", (), 1),
        ("expert", "elementalist", (), 0),
    ],
)
def test_traditional_education_gives_an_invoker_the_arts_of_level_1(
    classes, tradition, arts, picks
):
    fight = made(f"class={classes} level=6 foci=traditional-education-{tradition}")
    sheet = isa(fight).stats.sheet
    assert (sheet.arts, sheet.training.art_picks) == (arts, picks)


def test_an_unknown_name_is_kept_with_one_warning_that_lists_the_near_ones():
    fight = Fight("wwn", 'add Isa x2 hp=5 foci=armsmister:2 spells="The Coruscating Coffin,Zap"')
    sheet = isa(fight).stats.sheet
    assert (sheet.foci, sheet.spells) == ({"armsmister": 2}, ("coruscating-coffin", "zap"))
    assert len(fight.state["warnings"]) == 2
    assert "`armsmaster`" in fight.warnings


def test_alert_as_yes_is_level_2_until_the_focus_is_given():
    fight = made("hp=5 alert=yes")
    assert isa(fight).stats.sheet.foci == {"alert": 2}
    assert isa(fight.do("set Isa foci=alert")).stats.sheet.foci == {"alert": 1}


def test_developed_attribute_raises_a_modifier():
    sheet = isa(made("class=warrior str=18 foci=developed-attribute-str")).stats.sheet
    assert (sheet.mod("str"), sheet.mod("dex")) == (3, 0)


def test_weapons_are_listed_in_our_names_or_the_books():
    sheet = isa(made('hp=5 weapon="Sword, Long +1, dagger, Bow, Large"')).stats.sheet
    assert sheet.weapons == ("long-sword+1", "dagger", "large-bow")


@pytest.mark.parametrize(
    "fields",
    [
        "class=warrior level=4 veteran=no skill=0 weapon=long-sword+1,dagger foci=alert:2,odd",
        "class=vowed,healer order=know know=0 heal=2 arts=far-healer spells=zap named=yes",
        'hd=3 attack="Bite,+5,1d8,2/15,x2; Spit,,1d4,none,,yes" powers=gaze',
    ],
)
def test_a_description_makes_the_same_character(fields):
    first, second = isa(made(fields)), Fight("wwn")
    command = add_command(fields_of(GAME, first), second.history.scope())
    (again,) = second.history.tried(command).everyone
    assert (again.stats, again.counters) == (first.stats, first.counters)
    assert "counter" not in fields_of(GAME, first)


def test_every_class_and_pairing_can_be_made_and_shown():
    fight = Fight("wwn")
    for classes in EVERY:
        fields = {"name": "Isa", "pc": True, "class": list(classes), "level": 10}
        table = fight.history.tried(add_command(fields, fight.history.scope()))
        shown = map(text_of, GAME.view.working(table, *table.everyone))
        assert f"Base attack +{training(classes, 10).attack}" in shown
