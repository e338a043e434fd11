import pickle
from functools import cached_property

import pytest
from attrs.exceptions import FrozenInstanceError

from beacon_engine.model.facts import FightEnded, FightStarted, Hit, Missed
from beacon_engine.model.frozen import evolve, frozen
from beacon_engine.model.state import Clock


def test_values_are_equal_by_class_and_by_every_field():
    assert Hit("1.1", "2.1") == Hit("1.1", "2.1")
    assert Hit("1.1") != Hit("1.1", "2.1")
    assert Hit("1.1") != Hit("1.1", gm_only=True)
    assert Hit("1.1") != Missed("1.1")
    assert FightStarted() != FightEnded()
    assert repr(evolve(FightEnded(), gm_only=True)) == "FightEnded(gm_only=True)"
    assert Hit("1.1") != "1.1"
    assert len({Hit("1.1"), Hit("1.1"), Missed("1.1")}) == 2


def test_a_value_is_printed_and_copied_whole_and_never_changes():
    roof = Clock("Roof", 4)
    assert repr(evolve(roof, filled=1)) == "Clock(name='Roof', segments=4, filled=1, secret=False)"
    assert pickle.loads(pickle.dumps(roof)) == roof
    with pytest.raises(FrozenInstanceError):
        roof.filled = 1


@frozen(slots=False)
class Purse:
    gold: int
    silver: int = 0

    @cached_property
    def worth(self):
        return 10 * self.gold + self.silver


def test_a_quick_copy_is_frozen_too_and_leaves_the_original():
    purse = Purse(1, 2)
    richer = evolve(purse, gold=3)
    assert (purse, richer) == (Purse(1, 2), Purse(3, 2))
    with pytest.raises(FrozenInstanceError):
        richer.gold = 4
    with pytest.raises(TypeError, match="copper"):
        evolve(purse, copper=1)


def test_a_copy_works_out_afresh_what_the_original_had_cached():
    purse = Purse(1, 2)
    assert purse.worth == 12
    assert evolve(purse, gold=3).worth == 32


def test_a_copy_is_still_checked():
    @frozen(slots=False)
    class Even:
        number: int

        def __attrs_post_init__(self):
            if self.number % 2:
                raise ValueError("odd")

    with pytest.raises(ValueError, match="odd"):
        evolve(Even(2), number=3)
