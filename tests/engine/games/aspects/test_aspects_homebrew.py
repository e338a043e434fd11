"""Homebrew that takes a built-in's name, and names that the book lacks."""

import pytest
from attrs import evolve

from beacon_engine import Refusal
from beacon_engine.forecast.fights import play_fights
from beacon_engine.games.aspects.book import RULEBOOK
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from tests.support import Fight

PRINTED = RULEBOOK.printed
CAST = ("option dice=auto", "add Fen pc", "add Bandit")


def use_everything(fight):
    fight.do("start", "next", "attack Bandit", "act", "check Fen wit", "contest Fen sense Bandit")
    play_fights(fight.history.game, fight.history.encounter, 1, range(1))
    assert fight.do("next", "next", "finish").history.pending is None


@pytest.mark.parametrize("table", ["injury", "condition", "boon"])
@pytest.mark.parametrize("name", PRINTED.effects)
def test_any_effect_can_be_replaced_by_a_bare_one(table, name):
    rule, entry = PRINTED.effects[name], {"text": "Ours."}
    if table == "injury":
        entry |= {"stress": rule.stress, "number": rule.number}
    RULEBOOK.checked({table: {name: entry}})
    fight = Fight("aspects", *CAST, f"give Fen {name}", homebrew={table: {name: entry}})
    fight.check("Fen", effects={name: None}, damage=0, fatigue=0)
    if rule.number:
        fight.do(f"{rule.stress} Bandit 13 save=50 injury={rule.number}")
        fight.check("Bandit", effects={name: None}, **{rule.stress: 13})
    use_everything(fight)


@pytest.mark.parametrize("name", PRINTED.injury)
def test_an_injury_that_empties_its_row_is_refused_by_name_and_worked_around_in_a_file(name):
    homebrew = {"injury": {name: {"text": "Ours."}}, "boon": {"lucky": {"boosts": 1}}}
    number = PRINTED.injury[name].number
    with pytest.raises(Refusal, match=rf"\[injury.{name}\].*number = {number}"):
        RULEBOOK.checked(homebrew)
    book = RULEBOOK.of(homebrew)
    assert book.injury_tables == PRINTED.injury_tables
    assert "lucky" in book.boon


def test_an_effect_that_the_book_lacks_does_nothing():
    homebrew = {"condition": {"burning": {"tick": "9"}}}
    fight = Fight("aspects", *CAST, "give Fen burning", homebrew=homebrew)
    game, encounter = fight.history.game, evolve(fight.history.encounter, homebrew={})
    fight.history = History(game, store_state(game, encounter))
    use_everything(fight)
    fight.check("Fen", effects={"burning": None}, damage=0)
