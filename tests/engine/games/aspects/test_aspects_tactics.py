"""Sensible and ruthless play in Aspects of Nature."""

from random import Random

import pytest
from attrs import evolve

from beacon_engine.rules import turns
from tests.played_out import agrees, forecast, log, named, played, unused
from tests.support import Fight

HOMEBREW = {
    "boon": {"stone": {"reduction": 999}, "keen": {"boosts": 2}},
    "condition": {"burning": {"tick": "d6"}},
    "art": {
        "quake": {"damage": "20", "area": "strength"},
        "salve": {"target": "ally", "healing": "d4", "cost": "7"},
        "lull": {"attribute": "wit", "fatigue": "effect", "cost": "d4"},
        "kindle": {"gives": ["burning"], "rounds": 3, "cost": "1", "stress": "damage"},
        "poise": {"target": "self", "passive": True, "gives": ["keen"]},
        "breathe": {"target": "self", "healing": "3", "heals": "fatigue"},
    },
}
FALLS_IN_TWO_SAVES = 1 - 0.89**2  # one on turning critical, and one as the turn starts


def fight(*lines):
    return Fight("aspects", *lines, homebrew=HOMEBREW)


def test_two_strikes_against_two_dodges():
    # Two exploding d6s tie 1 time in 7, so a strike lands 3 in 7. Any damage is critical.
    duel = fight("add Hero pc", "add Foe damage=12", "give Hero stone")
    result = forecast(duel, 500)
    assert agrees(result, result.lengths[1], (1 - (4 / 7) ** 2) * FALLS_IN_TWO_SAVES)


def test_an_area_makes_both_foes_save():
    # The hero is too tired for a second action.
    quake = fight("add Hero pc arts=quake fatigue=6", "add Foe x2", "give Hero stone")
    result = forecast(quake, 400)
    assert agrees(result, result.lengths[1], FALLS_IN_TWO_SAVES**2)


def test_healing_saves_a_friend_half_of_the_time():
    # There is fatigue for one salve, which must heal 3. No blow hurts, so only that can save Kit.
    ward = fight("add Hero pc arts=salve", "add Kit pc damage=15", "add Foe", "give all stone")
    result = forecast(ward, 200)
    assert agrees(result, result.pc_down, 2 / 4)


def test_second_actions_stop_at_half_the_threshold():
    table = played(fight("add Hero pc strength=d4", "add Foe x20", "give Hero stone"), rounds=8)
    assert named(table, "Hero").stats.fatigue == 6


def test_no_cost_is_paid_that_would_make_its_user_critical():
    worn = fight("add Hero pc arts=salve fatigue=6", "add Kit pc damage=13", "add Foe")
    assert "salve" not in log(played(worn, rounds=1))


def test_foes_focus_only_when_ruthless():
    mob = fight(
        "add Hero x6 pc", "add Foe x6 strength=d4", "set Hero3 damage=11", "give foes stone"
    )
    first_blows = {
        style: {
            log(played(mob, style, rounds=1, seed=seed)).split("Foe 1 strikes ")[1][:6]
            for seed in range(4)
        }
        for style in ("sensible", "ruthless")
    }
    assert first_blows["ruthless"] == {"Hero 3"} != first_blows["sensible"]


def test_homebrew_is_used_and_what_needs_a_map_is_listed():
    duel = fight("add Hero pc aspects=wind,darkness arts=kindle,poise", "add Foe mobility=d20")
    said = log(played(duel, rounds=1))
    assert "Hero uses poise" in said
    assert "Hero uses kindle on Foe" in said
    assert unused(duel) == [("Hero", "command-wind")]


def test_between_fights_the_party_heals_and_rests():
    table = played(fight("add Hero pc arts=salve", "add Kit pc damage=12", "add Foe"), rounds=0)
    tactics, hero, kit = table.game.tactics, named(table, "Hero"), named(table, "Kit")
    assert tactics.reserves(table, kit) == {"damage": (0, 12), "fatigue": (12, 12)}
    turns.finish(table)
    tactics.between_fights(table)
    assert kit.stats.damage < 12
    assert 7 - 6 <= hero.stats.fatigue <= 7 - 1
    assert not table.warnings


@pytest.mark.parametrize("set_piece", [False, True])
def test_no_example_is_worse_for_a_party_that_alone_has_powers(set_piece):
    example = Fight.example("aspects", set_piece)
    table = example.history.table()
    for who in table.combatants.values():
        if not who.pc:
            who.stats = evolve(who.stats, aspects=(), arts=())
    plain, sensible = (
        forecast(example, 60, style, table.freeze()) for style in ("plain", "sensible")
    )
    assert sensible.party_wins >= plain.party_wins


@pytest.mark.parametrize("seed", range(8))
def test_no_rule_is_broken_and_words_change_no_dice(seed):
    random = Random(seed)
    lines = (
        f"add {name} aspects=darkness arts={','.join(random.sample(sorted(HOMEBREW['art']), 2))}"
        for name in ("Ash pc", "Bea pc", "Imp x2 group", "Hag")
    )
    mixed = Fight.example("aspects", seed == 1) if seed < 2 else fight(*lines)
    for style in ("sensible", "ruthless"):
        table = played(mixed, style, seed=seed)
        assert table.warnings == []
        assert table.freeze() == played(mixed, style, seed=seed, words=False).freeze()
