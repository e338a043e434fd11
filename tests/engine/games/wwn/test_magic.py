"""`cast`, `art` and `power`, on homebrew so that each key is tried alone."""

import subprocess
import sys
import tomllib

import pytest

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.book.classes import character_classes
from beacon_engine.games.wwn.rules.magic.hooks import on_casting, on_turn_start
from beacon_engine.history.building import check_homebrew
from beacon_engine.model.facts import PowerUsed
from beacon_engine.report.reactions import open_hits
from tests.support import Fight

BREW = tomllib.loads("""
[spell.ash-rain]
damage = "{level}d6"
type = "fire"
targets = "several"
save = "evasion"
saved = "half"

[spell.doze]
save = "mental"
gives = "unconscious"
lasts = "{level}"
most_hd = 2
targets = "foes"

[spell.far-voice]
text = "Is heard a mile off."
targets = "none"

[spell.last-word]
damage = "1d4"
slays_hd = 1

[art.mend]
healing = "2d6"
effort = "scene"
effort_covers = true
strain = 1

[art.bark]
action = "on-turn"
effort = "held"
targets = "self"
gives = "barked"
lasts = "held"

[art.duck]
action = "instant"
effort = "scene"
targets = "self"
gives = "barked"
lasts = "round"
occasion = "struck"

[art.brace]
action = "instant"
once = "scene"
targets = "self"
gives = "braced"
lasts = "round"
occasion = ["hurt", "failed-save"]

[art.sting]
action = "instant"
once = "round"
damage = 2
occasion = "struck"

[art.quash]
action = "instant"
effort = "day"
occasion = "casting"

[art.dawn]
targets = "allies"
gives = "barked"
lasts = "day"

[art.dusk]
targets = "self"
gives = "braced"
lasts = "scene"

[power.spit]
attack = 3
damage = "2d4"
once = "scene"

[condition.gagged]
no_casting = true

[boon.barked]
ac = 4

[boon.braced]
reduction = 3
saves = 5
""")


@pytest.fixture
def fight():
    return Fight(
        "wwn",
        "add Isa pc level=3 hp=9 ac=10 effort=2 spells=ash-rain,doze,far-voice,last-word "
        "arts=mend,bark,duck,brace,sting,dawn,dusk",
        "counter Isa spells 2",
        "add Kell pc hp=12 ac=15",
        "add Ogre hp=30 hd=4 ac=13 atk=4 dmg=1d10 shock=none powers=spit",
        "add Thug hp=8 hd=1 ac=13",
        "start initiative=8,1",
        homebrew=BREW,
    )


def left(fight, name, counter):
    return next(each["left"] for each in fight[name]["counters"] if each["name"] == counter)


def offers(fight):
    hits = open_hits(fight.history.table(), fight.history.steps)
    return {answer.label: answer.text for hit in hits for answer in hit.answers}


def test_a_spell_is_paid_for_and_rolled_once_with_a_save_for_each(fight):
    fight.do("cast ash-rain Ogre,Thug damage=7 saves=13,2")
    fight.check("Ogre", hp=27).check("Thug", hp=1).check("Isa", main=0)
    assert left(fight, "Isa", "spells") == 1
    assert not fight.warnings
    assert [fact.name for fact in fight.history.steps[-1].facts_of(PowerUsed)] == ["ash-rain"]


def test_the_players_are_asked_for_the_damage_and_for_their_own_saves_alone(fight):
    fight.do("option dice=players", "cast ash Ogre,Kell")
    assert fight.history.pending.question.prompt.endswith("damage: roll 3d6")
    assert fight.do("answer 10").history.pending.question.prompt.startswith("Kell, Evasion save")
    fight.do("answer 2").check("Kell", hp=2)
    assert fight["Ogre"]["hp"] in (20, 25)


@pytest.mark.parametrize("name", ["ash rain", "Ash-Rain", "the ash rain", "ash"])
def test_a_spell_is_named_in_any_spelling(fight, name):
    fight.do(f"cast {name} Ogre damage=6 saves=1").check("Ogre", hp=24)


def test_a_spell_with_no_rule_is_still_paid_for_and_logged(fight):
    assert "Bolt at Ogre" in fight.do("cast Bolt at Ogre").log
    assert left(fight, "Isa", "spells") == 1
    assert "Is heard a mile off." in fight.do("cast far-voice").log
    assert "no spells left" in fight.do("cast").warnings


def test_bad_lines_name_their_fault(fight):
    assert "needs a target" in fight.refused("cast ash-rain")
    assert "`Ogre`" in fight.refused("cast ash-rain Orge")
    assert "`Kell`" in fight.refused("art mend Kall")
    assert "commas" in fight.refused("art mend Kell Isa")
    assert "Did you mean `mend`" in fight.refused("art mnd Kell")
    assert "holds" in fight.refused("release")


def test_warnings_for_a_power_that_is_not_theirs_and_for_casting_when_hurt(fight):
    assert "Kell does not have mend" in fight.do("art mend Isa by=Kell healing=2").warnings
    assert "taken damage" in fight.do("damage Isa 1", "cast far-voice").warnings
    assert "cannot cast: gagged" in fight.do("give Isa gagged", "cast far-voice").warnings


@pytest.mark.parametrize(("foci", "warns"), [("none", True), ("armored-magic", False)])
def test_armor_spoils_a_spell_without_armored_magic(fight, foci, warns):
    fight.do(f"set Isa shield=yes foci={foci}", "cast far-voice")
    assert ("spoil" in fight.warnings) == warns


def test_an_effect_lasts_its_rounds_and_spares_the_great(fight, to_round):
    fight.do("cast doze saves=1").check("Ogre", effects={})
    assert "unconscious" in to_round(fight, 3)["Thug"]["effects"]
    to_round(fight, 4).check("Thug", effects={})


def test_the_weak_are_slain_outright_but_never_a_pc(fight):
    fight.do("cast last-word Thug").check("Thug", state="dead")
    fight.do("cast last-word Kell damage=1").check("Kell", hp=11)


def test_one_point_of_effort_can_cover_the_scene(fight):
    fight.do("damage Kell 12", "art mend Kell 7").check("Kell", hp=7, effects={}, strain=1)
    fight.do("art mend Kell 3").check("Isa", effort=1).do("finish").check("Isa", effort=2)


def test_healing_fails_past_the_strain_limit(fight):
    fight.do("strain Kell +10", "damage Kell 5", "art mend Kell 4").check("Kell", hp=7)


def test_a_held_art_lasts_until_it_is_released(fight):
    fight.do("art bark", "art bark").check("Isa", ac=14, effort=1, main=1)
    fight.do("finish").check("Isa", ac=14, effort=1)
    fight.do("release bark").check("Isa", ac=10, effort=2)


def test_the_scene_ends_with_the_fight_and_the_day_with_a_rest(fight, to_round):
    assert "until the scene ends" in fight.do("art dusk").log
    to_round(fight.do("art dawn"), 3).check("Isa", effects={"braced": None, "barked": None})
    fight.do("finish").check("Isa", effects={"barked": None}).check("Kell", ac=19)
    fight.do("rest party").check("Isa", effects={}).check("Kell", ac=15)


def test_a_creatures_power_must_hit_and_comes_back_after_the_fight(fight):
    fight.do("power spit Kell 14 by=Ogre").check("Kell", hp=12)
    fight.do("power spit Kell 15 damage=5 by=Ogre").check("Kell", hp=7)
    assert "no spit left" in fight.warnings
    assert left(fight.do("finish"), "Ogre", "spit") == 1


def test_the_players_learn_nothing_of_a_secret_target_or_a_foes_numbers(fight):
    fight.do("set Thug secret=yes", "cast ash-rain Ogre,Thug damage=7 saves=19,2")
    public = " ".join(event.public for event in fight.history.steps[-1].events)
    assert "Isa casts ash rain on Ogre." in public
    assert not any(word in public for word in ("Thug", "19", "27"))


def test_an_instant_art_reworks_the_hit_that_it_answers(fight):
    fight.do("attack Isa 12 9 by=Ogre").check("Isa", state="dying")
    fight.do(offers(fight)["Isa: Duck"]).check("Isa", hp=9, effort=1, state="up")
    assert "Isa: Duck" not in offers(fight)


def test_two_arts_can_answer_one_of_several_hits(fight):
    fight.do("attack Isa,Kell 20,20 5,5 by=Ogre")
    fight.do(offers(fight)["Isa: Brace"]).check("Isa", hp=7).check("Kell", hp=7)
    fight.do(offers(fight)["Isa: Duck"]).check("Isa", hp=7, ac=14)


def test_an_instant_art_reworks_a_save(fight):
    fight.do("cast ash-rain Isa by=Ogre damage=8 saves=10").check("Isa", hp=1)
    fight.do(offers(fight)["Isa: Brace"]).check("Isa", hp=8)


def test_a_function_can_stop_a_spell_that_stays_paid_for(fight, monkeypatch):
    def quash(table, who, casting):
        casting.stopped = True

    monkeypatch.setitem(on_casting.functions, "quash", quash)
    fight.do("set Ogre arts=quash effort=1", "cast ash-rain Thug damage=7 saves=1")
    fight.do(offers(fight)["Ogre: Quash"]).check("Thug", hp=8).check("Ogre", effort=0)
    assert left(fight, "Isa", "spells") == 1


def test_a_function_runs_as_the_turn_of_whoever_has_the_art_starts(monkeypatch):
    monkeypatch.setitem(on_turn_start.functions, "hum", lambda table, who, _: table.say("Hums."))
    brew = {"power": {"hum": {"action": "none"}}}
    fight = Fight(
        "wwn", "add Kell pc hp=5", "add Bee hp=1 powers=hum", "start initiative=8,1", homebrew=brew
    )
    assert "Hums." not in fight.log
    assert "Hums." in fight.do("next").log


def test_an_instant_art_that_rolls_is_a_step_of_its_own(fight):
    fight.do("attack Isa 12 1 by=Ogre")
    fight.do(offers(fight)["Isa: Sting"]).check("Ogre", hp=28)
    assert "Isa: Sting" not in offers(fight.do("attack Isa 12 1 by=Thug"))


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"damage": "{lvl}d6"}, "level"),
        ({"gives": "pron"}, "prone"),
        ({"lasts": "ever"}, "ever"),
        ({"occasion": "strck"}, "struck"),
        ({"saved_gives": "prone"}, "needs a save"),
    ],
)
def test_a_faulty_power_is_refused_by_name(entry, fault):
    with pytest.raises(Refusal, match=rf"power\.zap.*{fault}"):
        check_homebrew(load_game("wwn"), {"power": {"zap": entry}})


def test_the_look_up_has_every_class_focus_art_and_spell(fight):
    table, book = fight.history.table(), RULEBOOK.printed
    found = {(each.kind, each.name): each.text for each in table.view.entries(table)}
    named = {
        "class": character_classes(),
        "focus": book.focus,
        "art": book.art,
        "spell": book.spell,
    }
    assert all(found[kind, name] for kind, names in named.items() for name in names)
    assert "(level)d6 fire, Evasion halves" in found["spell", "ash-rain"]


def test_a_fight_without_magic_reads_no_long_table():
    script = """
import sys
from beacon_engine.games.wwn.book import RULEBOOK
from tests.support import Fight
fight = Fight("wwn", "add Kell pc hp=9", "add Rat hp=40", "start initiative=8,1")
fight.do("attack Rat 20 1 charge", "next", "next", "finish").state
assert not RULEBOOK._read_later.cache_info().currsize
assert "beacon_engine.games.wwn.rules.magic.use" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
