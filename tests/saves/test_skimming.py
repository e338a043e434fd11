"""A long file is skimmed, and must open exactly as it would if all of it were parsed."""

import json
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from beacon_engine.history.closed_steps import command_of
from beacon_engine.model.errors import Refusal
from beacon_saves import EncounterFile
from beacon_saves.encounters import file_format, skimming
from beacon_saves.encounters.json_lines import parse, split
from beacon_saves.encounters.skimming import SkimmedStep, skim

FILES = sorted((Path(__file__).parents[1] / "frozen").glob("*.beacon"))
ODD_VALUES = [
    *b"NaN -Infinity 1e999 -0 -0.0 1E2 0.1e-400 01 1. .5 - +1 1e 1e+ tru null true".split(),
    *b'[1,] [,] {"a":1,} {1:2} {"a"} {"a":1,"a":2} [] {} 18446744073709551617'.split(),
    *rb'"\ud800" "\ud83d\ude00" "\u12" "\x" "\/" "\"" "\\" "a\nb" "\u001b"'.split(),
    *(b'"%b"' % each for each in (b"\xff", b"\xed\xa0\x80", b"\xc0\x80", b"\x00", b"\t", b"\x7f")),
    *(f'"{each}"'.encode() for each in "\u202e\x9b’é🐉"),
    *(b"9" * digits for digits in (400, 4300, 4301)),
    *(b"[" * depth + b"]" * depth for depth in (500, 700, 2000)),
    b"\x0c1",
    b"",
]
PLACES = [
    b'{"step":{"number":%b}}',
    b'{"step":{"number":1,"diff":%b}}',
    b'{"step":{"number":1,"diff":[[["a"],null,%b]]}}',
    b'{"step":{"number":1,"command":{"args":%b}}}',
    b'{"step":{"number":1,"events":%b}}',
    b'{"step":{"number":1,%b:1}}',
    b'{"step":{"number":1,"diff":[],"diff":%b,"number":2}}',
    b'{"step":{"number":1,"diff":%b},"step":{"number":2}}',
    b'{"step":{"number":1},"undo":%b}',
    b'{"step":{"number":1}}%b',
    b'{"step":%b}',
]


def as_asked_for(records):
    """As text, which tells 1 from 1.0 and takes NaN for itself."""
    steps = [each["step"] for each in records if isinstance(each["step"], dict | SkimmedStep)]
    outlines = [[step.get(key, "none") for key in ("diff", "command", "number")] for step in steps]
    return json.dumps([outlines, records], default=dict)


def opened(data, long):
    with patch.object(file_format, "_LONG", long):
        try:
            history, *rest = file_format.read(data, "fight")
        except Refusal as refusal:
            return str(refusal)
    moves = json.dumps([history.steps.stored, history.done, history.undone], default=dict)
    return rest, moves, repr((history.encounter, history.pending, history.margin))


@pytest.mark.parametrize("place", PLACES, ids=range(len(PLACES)))
def test_odd_json_is_taken_or_refused_alike(place):
    for value in ODD_VALUES:
        lines = [place % value + b"\n", b'{"step":{"number":3}}']
        assert as_asked_for(skim(lines)) == as_asked_for(parse(lines)), value[:40]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_sound_file_opens_alike(path):
    assert opened(path.read_bytes(), long=0) == opened(path.read_bytes(), long=10**9)


@seed(1)
@settings(max_examples=100, deadline=None, database=None)
@given(st.sampled_from(FILES), st.randoms(use_true_random=True))
def test_a_damaged_file_opens_alike(path, random):
    data = bytearray(path.read_bytes())
    for _ in range(random.randint(1, 3)):
        at = random.randrange(data.index(b"\n"), len(data))
        junk = random.choice([random.choice(ODD_VALUES), random.randbytes(1), b"\r", b"\n", b"7"])
        data[at + 1 : at + random.choice([1, 2, 2, 40, len(data)])] = junk
    assert opened(bytes(data), long=0) == opened(bytes(data), long=10**9)


@given(st.lists(st.sampled_from([b"\n", b"\r", b"\x0b", b"\x85", b"a"])).map(b"".join))
def test_lines_end_at_cr_or_lf(data):
    assert split(data) == data.splitlines(keepends=True)


@pytest.fixture
def long_file(tmp_path):
    path = tmp_path / "long.beacon"
    head = split(FILES[0].read_bytes())[0]
    steps = (
        {"step": {"number": n, "command": {"verb": "note"}, "events": [{"text": f"Note {n}."}]}}
        for n in range(1, 2501)
    )
    path.write_bytes(head + b"".join(map(file_format.encode, steps)))
    return path


def test_only_the_steps_that_are_shown_are_parsed(long_file):
    with patch.object(skimming, "parse", wraps=parse) as parsing:
        steps = file_format.read(long_file.read_bytes(), "long").history.steps
        assert {command_of(step)["verb"] for step in steps.stored} == {"note"}
        assert (len(steps), parsing.call_count) == (2500, 0)
        assert (steps[6].events[0].text, parsing.call_count) == ("Note 7.", 1)


def test_a_long_file_is_played_on(long_file):
    with EncounterFile(long_file, write=True) as file:
        file.do("undo")
        file.do("note Onward")
    history = EncounterFile(long_file).history
    assert [step.number for step in history.steps[-2:]] == [2499, 2501]


def test_a_long_file_opens_where_msgspec_cannot_load(long_file):
    with patch.dict(sys.modules, {skimming.__name__: None}):
        assert len(file_format.read(long_file.read_bytes(), "long").history.steps) == 2500
