"""A phone's message is read whole and exactly, or the phone is shut out."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.model import limits
from beacon_engine.seats.requests import Request, Total
from beacon_tui.phones.messages import Ask, Claim, Close, Hello, ShutOut, Withdraw, read
from tests.phone_support import RoomPhone, errors_logged, example_room, request_for

REQUEST = {
    "type": "request",
    "id": "nonce-123",
    "option": "aa",
    "targets": ["bb"],
    "totals": {"roll": {"total": 14, "natural": 1}, "damage": {"total": -2, "natural": None}},
    "choice": None,
}


def with_total(text):
    return json.dumps(REQUEST).replace("14", text)


def test_what_the_page_sends_is_read():
    assert read('{"type":"hello","key":"k","seat":null}') == Hello("k", None)
    assert read('{"type":"claim","who":"ab12"}') == Claim("ab12")
    assert read('{"type":"withdraw","id":"nonce-123"}') == Withdraw("nonce-123")
    totals = {"roll": Total(14, 1), "damage": Total(-2)}
    assert read(json.dumps(REQUEST)) == Ask("nonce-123", Request("aa", ("bb",), totals))


MALFORMED = {
    "empty": "",
    "binary": b'{"type":"ping"}',
    "a list": '["ping"]',
    "a command": '{"type":"do","line":"damage all 99"}',
    "an extra key": '{"type":"ping","line":"next"}',
    "a repeated key": '{"type":"leave","type":"ping"}',
    "deep nesting": "[" * 2_000 + "]" * 2_000,
    "too long": '{"type":"ping"}' + " " * limits.PHONE_MESSAGE,
    "a surrogate": '{"type":"hello","key":"\\ud800"}',
    "an escape code": '{"type":"hello","key":"\\u001b[2J"}',
    "a number for a key": '{"type":"hello","key":7}',
    "a line's end in an id": '{"type":"claim","who":"ab\\n"}',
    "a short nonce": json.dumps(REQUEST | {"id": "short"}),
    "text for targets": json.dumps(REQUEST | {"targets": "bb"}),
    "a bare total": json.dumps(REQUEST | {"totals": {"roll": 14}}),
    "a long number": with_total("9" * 3_000),
    **{
        f"{text} for a total": with_total(text)
        for text in ["NaN", "-Infinity", "1e999", "14.0", "true", "null", '"14"', "1000000000"]
    },
}


@pytest.mark.parametrize("name", MALFORMED)
def test_anything_else_is_malformed(name):
    with pytest.raises(ShutOut) as shut_out:
        read(MALFORMED[name])
    assert shut_out.value.code == Close.MALFORMED


TEXT = st.text(st.characters() | st.characters(categories=["Cs"]), max_size=12)
LEAVES = st.none() | st.booleans() | st.integers() | st.integers(-30, 30) | st.floats() | TEXT
KEYS = st.sampled_from([*REQUEST, "key", "seat", "who", "total", "natural", "roll", "damage"])
VALUES = st.recursive(LEAVES, lambda v: st.lists(v) | st.dictionaries(KEYS, v), max_leaves=6)


@given(st.binary() | TEXT | VALUES.map(json.dumps))
def test_noise_is_never_a_message(frame):
    with pytest.raises(ShutOut):
        read(frame)


def spoilt(data, value):
    """The value, with something else in one of its places."""
    if not (isinstance(value, dict) and value) or data.draw(st.integers(0, 9)) == 9:
        return data.draw(LEAVES | VALUES)
    key = data.draw(st.sampled_from(list(value)))
    return value | {key: spoilt(data, value[key])}


def test_a_spoilt_message_changes_nothing_and_breaks_nothing():
    with example_room("wwn") as room:
        kell = RoomPhone(room, "Kell")
        messages = [
            request_for(kell.option("attack"), roll=14, damage=3),
            {"type": "withdraw", "id": "nonce-123"},
            {"type": "claim", "who": kell.character("Kell")},
            {"type": "hello", "key": room.share.key, "seat": None},
        ]
        outcomes = set()

        @settings(max_examples=300)
        @given(st.data())
        def send(data):
            message = data.draw(st.sampled_from(messages))
            if message["type"] == "request":
                message = message | {"id": f"nonce-{len(kell.frames):04}"}
            try:
                kell.send(spoilt(data, message))
                outcomes.add("heard")
            except ShutOut:
                outcomes.add("shut out")
            for waiting in room.waiting:
                room.drop(waiting)

        send()
        assert outcomes == {"heard", "shut out"}
        assert (room.live.revision, kell.look().status, errors_logged()) == (0, "seated", "")
