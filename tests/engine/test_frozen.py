import pickle

import pytest
from attrs import evolve
from attrs.exceptions import FrozenInstanceError

from beacon_engine.model.facts import FightEnded, FightStarted, Hit, Missed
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
