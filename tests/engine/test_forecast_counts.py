"""What a forecast counts, its sample fights, and a whole night."""

import json

import pytest

from beacon_engine import GAMES
from beacon_engine.forecast.fights import plain_answer, play_fights
from beacon_engine.forecast.nights import Night, check_night, play_nights
from beacon_engine.forecast.results import Decider, Forecast
from beacon_engine.forecast.samples import play_sample, sample_of
from beacon_engine.model.data import from_data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.rules.protocols import STYLES
from tests.support import Fight


def road(*lines):
    return Fight("beacon-road", *lines).history


def striker(name, hp, defense, damage):
    return f'add {name} hp={hp} defense={defense} attack="Hit, d20, iron, {damage}"'


def forecast(history, numbers=range(20), style="plain"):
    return play_fights(history.game, history.encounter, 1, numbers, style)


def night(*histories, nights=5, style="plain"):
    encounters = [history.encounter for history in histories]
    return play_nights(histories[0].game, encounters, 1, range(nights), style)


HERO = striker("Hero pc", 20, 99, 100)
IMP = striker("Imp", 1, 1, 1)
TRAP = 'when round=1 "damage party 8" auto'


def test_a_cost_is_what_the_party_has_less_at_the_end():
    result = forecast(road(HERO, IMP, "counter Hero Hit 5", "damage Hero 3", TRAP))
    hp, uses = result.costs["HP"], result.costs["Hit"]
    assert (hp.most, hp.spread, hp.usually_left) == (20, (8, 8), 9)
    assert (uses.most, uses.mean, uses.runs_dry) == (5, 1, False)


def test_foes_of_a_kind_are_credited_together():
    foes = (striker("Imp x2", 1, 1, 1), striker("Ogre", 1, 1, 30))
    result = forecast(road(striker("Hero pc", 900, 11, 9), *foes))
    ogre, imps = result.deciders("foes")
    assert (ogre.name, imps.name, ogre.share + imps.share) == ("Ogre", "Imp", pytest.approx(1))
    assert ogre.damage + imps.damage == pytest.approx(result.costs["HP"].mean)


def test_deciders_come_greatest_first():
    result = Forecast(fights=2)
    for name, using, damage in (("Imp 1", "Claw", 2), ("Imp 2", "Claw", 3), ("Imp 1", "Fire", 15)):
        result.credit("foes", name, using, damage)
    assert result.deciders("party") == []
    assert result.deciders("foes") == [
        Decider("Imp", "Fire", 0.75, 7.5),
        Decider("Imp", "Claw", 0.25, 2.5),
    ]


def test_a_rating_does_not_improve_when_a_pc_starts_down():
    lines = (HERO, striker("Page pc", 10, 11, 1), striker("Ogre", 1, 1, 10))
    assert forecast(road(*lines), range(200)).rating == "fair"
    result = forecast(road(*lines, "damage Page 10"))
    assert (result.pc_down, result.rating) == (20, "hard")


@pytest.mark.parametrize("game", GAMES)
def test_counts_add_up_however_they_are_shared_out(game):
    history = Fight.example(game).history
    total = Forecast()
    for numbers in (range(4, 6), range(4)):
        sent = json.dumps(to_data(forecast(history, numbers, "sensible")))
        total.add(from_data(json.loads(sent), Forecast))
    assert total == forecast(history, range(6), "sensible")


@pytest.mark.parametrize("set_piece", [False, True])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", GAMES)
def test_a_sample_goes_as_it_did_when_it_was_counted(game, style, set_piece):
    history = Fight.example(game, set_piece).history
    for number in range(4):
        sample = play_sample(history.game, [history.encounter], 1, number, style)
        assert sample.counts == forecast(history, [number], style)
        assert len(sample.chapters[0].events) > 10
        assert sample.outcome.startswith("The party wins") == bool(sample.counts.party_wins)


def test_the_bad_fight_is_worse_than_the_typical_one():
    history = road(striker("Hero pc", 10, 19, 50), striker("Foe", 1, 1, 10))
    result = forecast(history, range(100))
    typical, bad = (
        sample_of(history.game, [history.encounter], 1, "plain", result, kind).outcome
        for kind in ("typical", "bad")
    )
    assert typical == "The party wins after 1 round."
    assert bad.startswith("The party loses after 1 round. D")


@pytest.mark.parametrize(
    ("counts", "sure"),
    [((0, 0, 0), False), ((25, 25, 0), False), ((50, 50, 0), True), ((25, 0, 25), True),
     ((1000, 900, 0), False), ((1000, 1000, 150), False), ((100, 100, 35), True)],
)  # fmt: skip
def test_a_rating_is_sure_once_no_threshold_is_within_a_margin(counts, sure):
    assert Forecast(*counts).is_sure == sure


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ((HERO, IMP), ""),
        ((HERO, IMP, "damage Hero 20"), "Nobody of the party can fight"),
        ((HERO, IMP, "damage Imp 20"), "No foe is left"),
        ((HERO, IMP + " arrives=later"), "The only foes wait"),
        ((HERO, striker("Imp", 1, 99, 1)), "This fight has no way to end"),
    ],
)
def test_a_fight_that_is_none_gets_a_plain_answer(lines, answer):
    history = road(*lines)
    given = plain_answer(history.table(), forecast(history, range(2)))
    assert given.startswith(answer)
    assert bool(given) == bool(answer)


def test_a_night_wears_the_first_fights_party_down():
    # Each trap takes 8 of 20 HP. The later fights' own PCs stay out of it.
    first, later = road(HERO, IMP, TRAP), road(IMP, striker("Giant pc", 99, 99, 99), TRAP)
    result = night(first, later, later, later)
    assert [each.costs["HP"].usually_left for each in result.fights[:3]] == [12, 4, 0]
    assert [result.reaches(place) for place in range(4)] == [1, 1, 1, 0]
    assert (result.runs_dry, result.breaks_at) == ({"HP": 1}, 2)
    assert (result.whole.party_wins, result.whole.costs["HP"].usual) == (0, 20)
    assert (
        result.whole.downs == result.fights[2].downs == {next(iter(first.encounter.combatants)): 5}
    )


def test_a_later_fights_trigger_finds_the_pc_whom_it_names():
    later = road(IMP, striker("Hero pc", 99, 1, 1), 'when round=1 "damage Hero 5" auto')
    assert night(road(HERO, IMP, TRAP), later).fights[1].costs["HP"].left == {7: 5}


def test_only_what_a_fight_refills_comes_back_in_a_night():
    left = []
    for refresh in ("fight", "rest"):
        first = road(HERO, IMP, f"counter Hero Hit 5 refresh={refresh}")
        left.append(night(first, road(IMP)).fights[1].costs["Hit"].usually_left)
    assert left == [4, 3]


@pytest.mark.parametrize("style", ["plain", "sensible"])
@pytest.mark.parametrize("game", GAMES)
def test_a_night_opens_as_the_first_fights_forecast_and_adds_up(game, style):
    first, second = Fight.example(game).history, Fight.example(game, set_piece=True).history
    result = night(first, second, nights=4, style=style)
    alone = forecast(first, range(4), style)
    assert (result.fights[0].lengths, result.fights[0].costs) == (alone.lengths, alone.costs)
    assert result.fights[1].fights == alone.party_wins
    assert result.whole.party_wins == result.fights[1].party_wins
    assert set(result.whole.downs) <= set(first.encounter.combatants)
    assert from_data(json.loads(json.dumps(to_data(result))), Night) == result


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_night_goes_as_it_did_when_it_was_counted(game):
    fights = [Fight.example(game, set_piece).history for set_piece in (False, True)]
    rules, encounters = fights[0].game, [each.encounter for each in fights]
    for number in range(3):
        counted = play_nights(rules, encounters, 1, [number], "sensible")
        sample = play_sample(rules, encounters, 1, number, "sensible")
        assert sample.counts == counted.whole
        assert len(sample.chapters) == sum(each.fights for each in counted.fights)
        assert all(len(each.events) > 10 for each in sample.chapters)


def test_a_night_is_the_worse_the_sooner_it_ends():
    risky = road(striker("Hero pc", 10, 19, 50), striker("Foe", 1, 1, 10))
    fights = [risky, road(striker("Giant", 999, 1, 99)), road(IMP)]
    result, encounters = night(*fights, nights=100), [each.encounter for each in fights]
    typical, bad = (
        sample_of(risky.game, encounters, 1, "plain", result.whole, kind)
        for kind in ("typical", "bad")
    )
    assert typical.chapters[0].outcome == "The party wins after 1 round."
    assert typical.outcome.startswith("The night ends in fight 2 of 3")
    assert bad.outcome.startswith("The night ends in fight 1 of 3")


def test_a_night_needs_a_party_foes_and_one_game():
    both, other = road(HERO, IMP), Fight.example("wwn").history
    for histories, why in (
        ((road(IMP), both), "has no party"),
        ((both, road(HERO)), "has no foes"),
        ((both, other), "one game"),
    ):
        with pytest.raises(Refusal, match=why):
            check_night([each.encounter for each in histories])
