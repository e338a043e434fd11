"""Named abilities, channels that name them, and the Release phase."""

import pytest

from beacon_engine import Refusal
from beacon_engine.games.beacon_ttrpg.book import RULEBOOK
from beacon_engine.report.lookup import entries
from tests.support import Fight

ABILITIES = {
    "trip": {"phase": "brawl", "attack": "dodge", "damage": "d6", "gives": "prone", "rounds": 1},
    "blaze": {"phase": "channel", "mp": 2, "targets": "foes", "damage": "2d6", "save": "agility"},
    "hymn": {"phase": "channel", "attack": "adef", "damage": 3, "type": "stress"},
    "mend": {"action": "minor", "mp": 1, "healing": "d6", "clears": "prone"},
    "brace": {"action": "reaction", "targets": "self", "gives": "defending"},
    "omen": {"action": "free", "text": "Ask one question."},
    "sear": {"gives": "burning", "level": 2},
    "crush": {"phase": "full-attack", "attack": "dodge", "damage": 9},
}


def fight_with(**more):
    abilities = ABILITIES | more
    return Fight(
        "beacon-ttrpg",
        f"add Ann pc hp=12 grit=2 mp=3 save_target=12 abilities={','.join(abilities)}",
        "add Bo pc hp=12 mind=1",
        "add Imp x2 hp=20 armor=1 agility=1 initiative=8 mp=4 abilities=hymn,blaze",
        "start",
        homebrew={"ability": abilities, "condition": {"burning": {"scaled": True}}},
    )


@pytest.fixture
def fight():
    return fight_with()


def test_an_attack_that_hits_deals_its_damage_and_gives_its_effect(fight):
    fight.do("phase brawl", "next Ann", "power trip imp1 7").check("Imp 1", hp=20, effects={})
    fight.do("amend roll=8 damage=5").check("Imp 1", hp=16, effects={"prone": None})
    assert not fight.check("Ann", standard=0).warnings
    fight.do("phase 8", *["next"] * 4).check("Imp 1", effects={"prone": None})
    fight.do("next Ann").check("Imp 1", effects={})


@pytest.mark.parametrize(("saved", "hp"), [("half", 17), ("nothing", 20), ("full", 14)])
def test_a_save_lessens_the_damage_before_armor_and_stops_the_effect(saved, hp):
    gust = {"targets": "foes", "damage": "2d6", "save": "agility", "gives": "prone"}
    fight = fight_with(gust=gust | {"saved": saved})
    fight.do("next Ann", "power gust foes 7 saves=11,12")
    fight.check("Imp 1", hp=14, effects={"prone": None}).check("Imp 2", hp=hp, effects={})


def test_healing_takes_the_minor_action_its_mp_and_a_counted_use(fight):
    fight.do("damage Bo 6", "give Bo prone", "counter Ann mend 2", "next Ann", "power me Bo 4")
    fight.check("Bo", hp=10, effects={}).check("Ann", mp=2, minor=0, standard=1)
    assert fight["Ann"]["counters"][0]["left"] == 1


def test_a_reaction_a_free_action_and_a_level(fight):
    fight.do("power brace").check("Ann", effects={"defending": None}, reaction=0, standard=1)
    assert "Ask one question." in fight.do("next Ann", "power omen").log
    assert not fight.check("Ann", standard=1, minor=1).warnings
    fight.do("power sear imp1").check("Imp 1", effects={"burning": 2})


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["next Ann", "power trip imp1 2"], "belongs in the Brawl phase"),
        (["next Bo", "power omen"], "not among Bo's"),
        (["next Ann", "set Ann mp=0", "power mend Bo 1"], "only 0 MP"),
        (["next Ann", "power sear foes"], "one target"),
        (["phase 5", "next Ann", "give Ann disarmed", "power trip imp1 2"], "disarmed"),
        (["phase 7", "next Ann", "power crush imp1 3", "attack imp1 3"], "no standard action"),
        (["phase 2", "next Ann", "power blaze", "phase delay"], "still channeling: Ann"),
    ],
)
def test_a_broken_rule_warns(fight, lines, warning):
    assert warning in fight.do(*lines).warnings


def test_a_full_attack_or_a_reaction_pays_for_an_attacking_ability(fight):
    assert not fight.do("phase 7", "next Ann", "power trip imp1 3").warnings
    assert not fight.do("attack imp1 3").warnings
    assert not fight.do("next Bo", "react Ann opportunity", "power trip imp1 3 by=Ann").warnings


@pytest.mark.parametrize("begin", ["power blaze", "act channel bl", "act channel channels=blaze"])
@pytest.mark.parametrize("end", ["release Ann 8 at=foes", "power blaze foes 8"])
def test_a_channel_is_paid_for_at_once_and_carried_out_on_release(fight, begin, end):
    fight.do("phase 2", "next Ann", begin).check("Imp 1", hp=20)
    fight.check("Ann", mp=1, standard=0, effects={"channeling:blaze": None})
    fight.do("phase release", f"{end} saves=3,15").check("Imp 1", hp=13).check("Imp 2", hp=17)
    assert not fight.check("Ann", mp=1, effects={}).warnings
    assert fight.state["active"] is None


def test_a_release_asks_for_its_targets_and_for_a_pcs_save(fight):
    fight.do("power blaze by=imp1", "phase release", "release imp1 6", "answer Bo", "answer done")
    assert "Bo's Agility save vs 10" in fight.history.pending.question.prompt
    fight.do("answer 9").check("Bo", hp=6).check("Ann", hp=12)


def test_lost_concentration_wastes_the_ability(fight):
    fight.do("phase 2", "next Ann", "power blaze", "damage Ann 1 by=imp1 concentration=2")
    assert "not channeling" in fight.check("Ann", mp=1).refused("release Ann")


def test_next_stops_at_each_channeler_and_the_sides_alternate(fight):
    fight.do("give Ann,Bo channeling", "power hymn by=imp1", "phase release")
    assert fight.do("next").log == "Ann may release."
    assert fight.do("release Ann", "next").log == "Imp 1 may release hymn."
    assert fight.do("next").log == "Imp 1 keeps channeling. Bo may release."
    assert (fight.state["phase"], fight.state["active"]) == ("release", None)
    assert fight.do("next").state["phase"] == "full-attack"
    fight.do(*["next"] * 6, "phase release", "next", "next")
    assert (fight.state["round"], fight.log) == (2, "Bo keeps channeling. Imp 1 may release hymn.")
    fight.do("release imp1 12 at=Bo concentration=15").check("Bo", stress=3)


def test_an_ability_is_found_by_look_up(fight):
    found = {each.name: each.text for each in entries(fight.history.game, fight.history.table())}
    assert found["blaze"] == "Channel, 2 MP: foes, 2d6 physical, Agility save for half."


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"gives": "pron"}, "prone"),
        ({"damage": "lots"}, "lots"),
        ({"mp": -1}, "at least 0"),
        ({"phase": "channel", "action": "free"}, "standard action"),
        ({"attack": "dodge", "targets": "self"}, "needs a target"),
    ],
)
def test_an_ability_with_no_meaning_is_refused(entry, fault):
    with pytest.raises(Refusal, match=fault):
        RULEBOOK.checked({"ability": {"odd": entry}})


def test_the_stops_of_a_release_phase_survive_an_amendment(fight):
    hurt = fight.do("damage Bo 1").history.steps[-1].number
    fight.do("give Ann,Bo channeling", "phase release", "next", "next")
    assert fight.do(f"amend {hurt} amount=2").log == "Ann keeps channeling. Bo may release."
    fight.check("Bo", hp=10)
