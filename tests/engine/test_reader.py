"""Our reader of plain data, against the library that writes it."""

from collections import Counter
from typing import Any, Literal

import pytest
from cattrs import BaseConverter
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.model.data import MALFORMED, from_data, to_data
from beacon_engine.model.state import Dose, Effect, Ending

KINDS = [
    *(str, int, bool, float, Any, int | None, Literal["a", 1], Literal["a"] | None),
    *(tuple[int, ...], tuple[str, int], list[Any], list[list[str]], dict[str, int | None], Dose),
]
KEYS = st.sampled_from(["level", "source", "ends", "moment", "other"])
PLAIN = st.recursive(
    st.sampled_from([None, True, 0, 1, 2.5, "", "a", "3", "end"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
LIBRARY = BaseConverter(detailed_validation=False)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(PLAIN)
def test_it_reads_and_refuses_what_cattrs_does(data):
    for kind in KINDS:
        try:
            expected = LIBRARY.structure(data, kind)
        except Exception:
            with pytest.raises(MALFORMED):
                from_data(data, kind)
        else:
            assert repr(from_data(data, kind)) == repr(expected)


def test_what_was_written_is_read_back():
    effect = Effect("burning", "wound", 2, beneath=(Dose(1, "1.1", Ending("end", round=3)),))
    assert from_data(to_data(effect), Effect) == effect
    assert from_data({"3": 2}, Counter[int]) == Counter({3: 2})


def test_a_type_that_it_does_not_know_is_never_taken_for_a_damaged_file():
    with pytest.raises(NotImplementedError):
        from_data([1], set[int])
