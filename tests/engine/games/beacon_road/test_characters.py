"""What a character's sheet takes, derives and shows."""

from collections import Counter

import pytest

from beacon_engine.games.beacon_road.rules.catalog import abilities
from beacon_engine.games.beacon_road.rules.presets import BUILDS
from beacon_engine.history.building import fields_of
from beacon_engine.model.views import text_of
from beacon_engine.report.lookup import entries
from tests.support import Fight


def hero(fields, **options):
    return Fight("beacon-road", f"add Hero pc {fields}", **options)


def sheet(fight):
    return fields_of(fight.history.game, next(iter(fight.history.table().everyone)))


def shown(fight, part="panes"):
    table = fight.history.table()
    panes = getattr(table.view, part)(table, next(iter(table.everyone)))
    return [text_of(line) for pane in panes for line in pane.lines]


def looked_up(kind):
    history = Fight().history
    return {e.name: e.text for e in entries(history.game, history.table()) if e.kind == kind}


def test_all_47_abilities_and_the_crews_are_taken_looked_up_and_explained():
    kinds = Counter(each.kind for each in abilities().values())
    assert kinds == {"automatic": 17, "used": 8, "text": 23}
    assert looked_up("ability").keys() == abilities().keys()
    for name, ability in abilities().items():
        typed = f"{name}:{ability.details[0]}" if ability.needs_detail else name
        fight = hero(f"hp=9 abilities={typed}")
        assert (sheet(fight)["abilities"], fight.warnings) == ([typed], "")
        assert f"Abilities {typed}" in shown(fight)
        assert ability.text in shown(fight, "explained")[0]


def test_nine_abilities_give_special_boxes_and_only_once():
    giving = [n for n in abilities() if hero(f"hp=9 tier=1 abilities={n}")["Hero"]["special"]]
    assert sorted(giving) == [
        "battleborn", "deadly", "elemental-affinity", "fortitude", "mastermind", "regeneration",
        "shadow", "subterfuge", "warded",
    ]  # fmt: skip
    hero(f"hp=9 tier=1 abilities={','.join(giving)}").check("Hero", special=3, max_special=3)


@pytest.mark.parametrize(
    ("fields", "defenses"),
    [
        ("abilities=forged-in-the-fire", [9, 9, 9]),
        ("abilities=forged-in-the-fire,stalwart,inhuman-resolve", [11, 9, 11]),
        ("abilities=forged-in-the-fire iron=14", [14, 9, 9]),
        ("abilities=forged-in-the-fire:resist", [8, 8, 8]),
    ],
)
def test_abilities_raise_only_derived_defenses(fields, defenses):
    stats = hero(f"hp=9 {fields}")["Hero"]
    assert [stats[name] for name in ("iron", "ward", "grit")] == defenses


def test_an_unknown_power_or_ability_is_kept_by_name_with_the_near_ones():
    fight = hero('hp=9 powers="ice-drat,Salt Spray" abilities=stalwort')
    assert sheet(fight)["powers"] == ["ice-drat", "salt-spray"]
    assert sheet(fight)["abilities"] == ["stalwort"]
    for said in ("Did you mean `ice-dart`", "no power `salt-spray`", "Did you mean `stalwart`"):
        assert said in fight.warnings
    assert {"3 salt-spray by name only", "Abilities stalwort"} <= set(shown(fight))
    assert fight.do("set Hero tier=1").warnings == ""


def test_prefixes_complete_and_basic_moves_are_taken_quietly():
    fight = hero('hp=9 powers="ice,Attack!,Aim,Basic Melee Attack" abilities=re,st,refl,exp:pr')
    assert sheet(fight)["powers"] == ["ice-dart", "attack", "aim", "basic-melee-attack"]
    assert sheet(fight)["abilities"] == ["regeneration", "stalwart", "reflexes", "expertise:prowl"]
    assert fight.warnings == ""


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("powers=plasmic", "plasmic-darts or plasmic-cage"),
        ("powers=interrupt:hnut", "`hunt`"),
        ("powers=interrupt:hunt/study", "one action"),
        ("powers=:hunt", "no name"),
        ("abilities=elemental-affinity:termal", "`thermal`"),
        ("abilities=mule:big", "takes no detail"),
        ("weapons=dagger,longswrod", "`longsword`"),
        ("weapon=dagger,sling", "`weapons`"),
        ("size=lrage", "`large`"),
        ("action=skrimish", "`skirmish`"),
        ("bloodline=dwraf", "`dwarf`"),
        ("build=hnuter", "`hunter`"),
        ("magnitude=7", "at most 6"),
    ],
)
def test_any_other_unknown_value_is_refused_with_the_near_ones(fields, said):
    assert said in Fight().refused(f"add Hero hp=9 {fields}")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("skirmish=6", "top rating of 5"),
        ("body=d20", "top die"),
        ("max_stress=13", "top of 12"),
        ("abilities=expertise", "needs its action"),
        ("abilities=parry", "is a power"),
        ("powers=deadly", "is a special ability"),
    ],
)
def test_an_unlawful_pc_is_warned_of(fields, said):
    assert said in hero(f"hp=9 {fields}").warnings
    assert said in hero("hp=9").do(f"set Hero {fields}").warnings


def test_limits_bind_only_pcs_and_only_when_passed():
    assert hero("hp=9 skirmish=5 body=d12 max_stress=12").warnings == ""
    assert Fight("beacon-road", "add Titan hp=9 skirmish=9 body=d20").warnings == ""


def test_dice_follow_the_dots_only_on_request():
    dots = "hp=9 finesse=2 prowl=1 skirmish=1 wreck=1 study=2"
    assert "body" not in sheet(hero(dots))
    made = sheet(hero(f"{dots} dice=dots"))
    assert (made["body"], made["mind"], made.get("will")) == ("d10", "d4", None)
    assert sheet(hero(f"{dots} dice=dots mind=d6"))["mind"] == "d6"
    assert sheet(hero(dots).do("set Hero sway=1 utter=1 dice=dots"))["will"] == "d6"


def test_a_build_gives_archetype_dots_dice_and_ability_and_typed_fields_win():
    assert sheet(hero("build=templar study=1 survey=1 abilities=strapping")) == {
        "name": "Hero", "pc": True, "archetype": "warrior", "abilities": ["bodyguard", "strapping"],
        "skirmish": 2, "command": 2, "finesse": 1, "study": 1, "survey": 1,
        "body": "d6", "mind": "d6", "will": "d4",
    }  # fmt: skip
    assert sheet(hero("archetype=warrior")) == {"name": "Hero", "pc": True, "archetype": "warrior"}


@pytest.mark.parametrize("name", BUILDS)
def test_a_build_has_seven_dots_and_an_archetype_three(name):
    build = BUILDS[name]
    assert sum(build.dots.values()) == (3 if name == build.archetype else 7)
    assert max(build.dots.values()) == 2
    assert not build.ability or build.archetype in abilities()[build.ability].source


def test_a_bloodline_gives_size_and_stride_and_effects_move_the_stride():
    fight = hero("hp=9 bloodline=troll").check("Hero", size="large", stride=30)
    fight.do("set Hero stride=35", "give Hero quickened").check("Hero", stride=70)
    assert "Stride 70 (usually 35), large troll" in shown(fight)
    fight.do("set Hero stride=none").check("Hero", stride=60)
    fight.do("set Hero bloodline=halfling").check("Hero", size="small", stride=40)


def test_the_pane_shows_each_weapon_with_its_roll():
    fight = hero(
        "build=hunter weapon=greatbow weapons=spear action=finesse "
        "ranged_action=hunt ranged_attribute=mind mind=d8"
    )
    assert {
        "1 Greatbow 2/d8! vs IRON, 1d10+d8 kinetic",
        "2 Spear 2/d6! vs IRON, 1d6+d6 kinetic",
    } <= set(shown(fight))


@pytest.mark.parametrize(
    ("archetype", "dice"),
    [("rogue", "2d8"), ("technician", "2d8"), ("warrior", "2d10"), ("wizard", "2d6")],
)
def test_recovery_dice_go_by_archetype(archetype, dice):
    (who,) = hero(f"archetype={archetype} tier=1").history.table().everyone
    assert who.stats.sheet.recovery_dice == dice


def test_the_look_up_has_magnitude_and_each_fiend():
    assert "4: HP 66, defenses 18, Tier 2, 3/d8! for 4d10." in looked_up("rule")["magnitude"]
    flaws = {
        "air": "despair", "earth": "fear", "fire": "folly", "forest": "greed", "iron": "hubris",
        "magma": "lust", "sea": "shame", "star": "wrath",
    }  # fmt: skip
    for fiend, flaw in flaws.items():
        assert f"Flaw: {flaw}" in looked_up("fiend")[f"{fiend}-fiend"]
