"""Text that is damaged, or past a limit, gives a result or a refusal."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES
from beacon_saves.disk import decode

from .samples import (
    CSV,
    EEL_LINES,
    MARKDOWN,
    SHEET,
    check_clean,
    new_actor,
    old_actor,
    pack,
    refusal,
)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "name,hp\n" + "Ox,1\n" * 10_001,
        lambda: "name,hp\nOx," + "9" * 200_000,
        lambda: "name,hp\nOx," + "9" * 5_000,
        lambda: "name,hp," + "a," * 300 + "\nOx,1",
        lambda: "a\n" * 600_000,
        lambda: "a" * (20 * 2**20 + 1),
        lambda: '{"a":' * 50_000 + "1" + "}" * 50_000,
        lambda: "[{}" + ",{}" * 2_000_000,
        lambda: "[[combatant]]\n" + "a." * 5_000 + "a = 1",
    ],
)
def test_past_a_limit_comes_a_refusal_that_names_it(make):
    assert "limit" in refusal(make())


def test_json_that_is_too_deep_and_cut_short_is_refused_for_either():
    """From Python 3.14 the reader goes as deep as the stack allows, and may reach the end."""
    said = refusal('{"a":' * 50_000)
    assert "limit of depth" in said or "not JSON" in said


_PIECES = [
    *"\",;|\t\n\\-+*x/'{}[]=.#“\x00\x1b",
    "NaN",
    "1e999",
    "9" * 30,
    "²",
    "٣",
    "\ud800",
    "d",
    "0",
]
_PIECES += ["HD ", "AC ", "Wpn", "null", "name", "|-|-|\n", "[[combatant]]\n"]
_SEEDS = {
    "csv": CSV,
    "parts": "name,hd,dmg,dmg_bonus,shock_dmg,shock_ac,move\nOx,2d8,1d6,2,1,15,10m",
    "markdown": MARKDOWN,
    "stat lines": "\n".join(EEL_LINES),
    "pack": pack(old_actor(), new_actor()),
    "array": json.dumps([new_actor()], indent=1),
    "sheet": SHEET,
}
_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(_PIECES),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("value"), inner),
    max_leaves=3,
)


@pytest.mark.parametrize("seed", _SEEDS)
@settings(max_examples=60)
@given(
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 4), st.sampled_from(_PIECES)), max_size=5
    )
)
def test_a_damaged_file_gives_a_result_or_a_refusal(seed, edits):
    text = _SEEDS[seed]
    for place, cut, piece in edits:
        at = int(place * len(text))
        text = text[:at] + piece + text[at + cut :]
    check_clean(text, "beacon-road" if seed in ("csv", "sheet") else "wwn")


@settings(max_examples=100)
@given(data=st.data())
def test_an_actor_with_any_value_anywhere_gives_a_result_or_a_refusal(data):
    holder = actor = data.draw(st.sampled_from([old_actor, new_actor]))()
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else [0]))
        if not isinstance(holder[key], dict | list) or data.draw(st.integers(0, 4)) == 4:
            break
        holder = holder[key]
    holder[key] = data.draw(_VALUES)
    check_clean(pack(actor), "wwn")


@settings(max_examples=60)
@given(saved=st.binary(max_size=80), game=st.sampled_from(list(GAMES)))
def test_any_bytes_give_a_result_or_a_refusal(saved, game):
    check_clean(decode(saved), game)
