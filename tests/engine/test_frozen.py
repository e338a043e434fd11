import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import pytest
from attrs import Factory, fields
from attrs.exceptions import FrozenInstanceError

from beacon_engine.model.facts import FightEnded, FightStarted, Hit, Missed
from beacon_engine.model.frozen import define, evolve, frozen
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


@frozen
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
    @frozen
    class Even:
        number: int

        def __attrs_post_init__(self):
            if self.number % 2:
                raise ValueError("odd")

    with pytest.raises(ValueError, match="odd"):
        evolve(Even(2), number=3)


def test_a_class_is_whole_however_it_is_first_used():
    def unused():
        @frozen
        class Coin:
            worth: int = 1

        @frozen
        class Crown(Coin):
            year: int = 0

        return Crown

    assert [field.name for field in fields(unused())] == ["worth", "year"]
    assert repr(unused()(5)) == "Crown(worth=5, year=0)"
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(unused(), [5] * 4))) == 1


def test_a_value_is_whole_in_a_process_that_has_made_none():
    check = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    sent = pickle.dumps(FightEnded())
    ran = subprocess.run([sys.executable, "-c", check], input=sent, capture_output=True, check=True)
    assert ran.stdout.strip() == b"FightEnded(gm_only=False)"


def test_a_class_that_may_change_is_whole_from_its_first_instance():
    @define
    class Blow:
        damage: int
        wounds: list[str] = Factory(list)

    first = Blow(damage=3)
    first.wounds.append("burning")
    first.damage += 1
    assert (first, Blow(1).wounds) == (Blow(4, ["burning"]), [])
    assert evolve(first, damage=0) == Blow(0, ["burning"])
