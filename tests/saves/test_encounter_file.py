"""Each fault is caused for real."""

import codecs
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beacon_engine import Refusal
from beacon_engine.model.text import CONTROL
from beacon_saves import EncounterFile
from beacon_saves.encounters import file_format
from beacon_saves.encounters.starting import example
from tests.support import BEACON, WINDOWS, beacon, shown, small_disk


def test_reopening_restores_the_turn_an_open_question_and_the_undo_history(path):
    beacon("do", path, "attack imp2 by=火鬼", "answer 15")
    assert (shown(path)["active"], shown(path)["question"]["name"]) == ("Imp 1", "damage")
    beacon("do", path, "answer 6", "undo 2", "redo")
    assert [who["stats"]["hp"] for who in shown(path)["combatants"]] == [30, 6, 10]


def test_a_file_cut_at_any_byte_opens_at_its_last_whole_step(path):
    data = path.read_bytes()
    ends = [n for n, byte in enumerate(data) if byte == ord("\n")]
    states = [file_format.read(data[: end + 1], "").history.encounter for end in ends]
    for size in range(ends[0], len(data)):
        reading = file_format.read(data[:size], "cut")
        assert reading.history.encounter == states[sum(end <= size for end in ends) - 1]
        assert reading.is_cut == (size not in ends and size - 1 not in ends)
    for size in range(ends[0]):
        with pytest.raises(Refusal, match=r"cut short|not an encounter"):
            file_format.read(data[:size], "cut")


@pytest.mark.parametrize("lost", [1, 2, 40])
def test_a_cut_file_says_so_and_can_be_played_on(path, lost):
    path.write_bytes(path.read_bytes()[:-lost])
    assert ("cut short" in beacon("do", path, "damage imp2 1").stderr) == (lost > 1)
    assert not beacon("show", path).stderr
    assert [who["stats"]["hp"] for who in shown(path)["combatants"]] == [
        30,
        6 if lost == 1 else 10,
        9,
    ]


@pytest.mark.parametrize(
    "damage",
    [
        b"\x00\xff garbage",
        b"{}",
        b'{"undo":99}',
        b'{"step":{"number":9,"diff":[[["title"],"x","y"]]}}',
    ],
)
def test_damage_in_the_middle_keeps_the_original_aside(path, damage):
    lines = path.read_bytes().split(b"\n")
    lines[4] = damage
    path.write_bytes(original := b"\n".join(lines))
    assert "Recovered up to step 3" in beacon("show", path).stderr
    assert path.read_bytes() == original
    told = beacon("do", path, "next").stderr
    (aside,) = path.parent.glob("*.bak")
    assert ("line 5" in told, aside.name in told, aside.read_bytes()) == (True, True, original)
    assert (shown(path)["active"], beacon("show", path).stderr) == ("Imp 1", "")


def test_a_step_that_leaves_nonsense_behind_counts_as_damage(path):
    path.write_bytes(path.read_bytes().replace(b'"hp"],10,6]', b'"hp"],10,"six"]'))
    assert "Recovered up to step 4" in beacon("show", path).stderr


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\n\n"),
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_a_file_that_an_editor_has_saved_opens_and_plays_on(path, resave):
    before = shown(path)
    path.write_bytes(resave(path.read_bytes()))
    assert shown(path) == before
    assert not beacon("do", path, "next", "next").stderr
    assert shown(path)["active"] == "火鬼"


@pytest.mark.parametrize(
    "data", [b"", b"hello", b"[1]\n", b'{"format":"other"}\n', b"\xff\xfe\x00", b"[" * 10**5]
)
def test_a_file_that_is_not_an_encounter_is_refused_and_left_alone(path, data):
    path.write_bytes(data)
    result = beacon("do", path, "next")
    assert (result.exit_code, path.read_bytes()) == (2, data)
    assert "not an encounter" in result.stderr


def test_a_second_writer_is_refused_and_readers_are_not(path):
    with EncounterFile(path, write=True):
        assert "open in another" in beacon("do", path, "next").stderr
        assert beacon("show", path).exit_code == 0
    assert beacon("do", path, "next").exit_code == 0


@pytest.mark.parametrize("after", [1, 25, 120])
def test_killed_at_any_moment_do_loses_no_step_that_it_printed_and_leaves_no_lock(path, after):
    (script := path.parent.with_name("script")).write_bytes(b"note on and on\n" * 2000)
    with (
        script.open("rb") as lines,
        subprocess.Popen([*BEACON, "do", path], stdin=lines, stdout=subprocess.PIPE) as process,
    ):
        printed = [process.stdout.readline() for _ in range(after)]
        process.kill()
        printed += process.stdout.readlines()
    assert shown(path)["step"] >= int(printed[-1].split()[0])
    assert beacon("do", path, "next").exit_code == 0
    assert [each.name for each in path.parent.iterdir()] == [path.name]


def test_a_full_disk_refuses_the_command_and_the_file_stays_whole(path):
    data = path.read_bytes()
    result = small_disk(len(data) + 20, "do", path, "next")
    assert (result.returncode, result.stdout, path.read_bytes()) == (2, "", data)
    assert "Not saved" in result.stderr


def test_a_read_only_file_can_be_seen_but_not_played(path):
    data = path.read_bytes()
    path.chmod(0o444)
    assert "Not saved" in beacon("do", path, "next").stderr
    assert (shown(path)["step"], path.read_bytes()) == (6, data)


@pytest.mark.parametrize(
    "meddling", ["rewritten"] if WINDOWS else ["removed", "replaced", "rewritten"]
)
def test_a_file_that_changes_under_a_writer_is_noticed_and_not_overwritten(path, meddling):
    with EncounterFile(path, write=True) as file:
        if meddling != "rewritten":
            path.unlink()
        if meddling != "removed":
            path.write_bytes(b"another program's")
        with pytest.raises(Refusal, match="Not saved"):
            file.do("next")
        assert file.state()["step"] == 6
    assert not path.exists() if meddling == "removed" else path.read_bytes() == b"another program's"


def test_a_sync_tool_that_puts_back_the_same_bytes_does_no_harm(path):
    with EncounterFile(path, write=True) as file:
        data = path.read_bytes()
        if not WINDOWS:  # where an open file can only be overwritten
            path.unlink()
        path.write_bytes(data)
        file.do("next")
    assert shown(path)["active"] == "Imp 2"


@pytest.mark.parametrize(
    "control",
    [b"\\u001b[2J", b"\xc2\x9b", b"\x7f", b"\xe2\x80\xae", b"\xe2\x81\xa6", b"\\n", b"\\ud800"],
)
def test_control_characters_in_a_file_are_stripped_on_load(path, control):
    path.write_bytes(path.read_bytes().replace(b"Imp ", b"Imp" + control))
    assert not CONTROL.search("".join(who["name"] for who in shown(path)["combatants"]))
    assert len(shown(path)["combatants"]) == 3


def test_a_steps_size_does_not_grow_with_the_roster(tmp_path):
    def growth(count):
        path = tmp_path / f"{count}.beacon"
        beacon("new", path, "--seed", 1)
        beacon("do", path, f"add Imp x{count} hp=9", "start", "next")
        before = path.stat().st_size
        beacon("do", path, "next", "damage imp1 1", "give imp2 burning")
        return path.stat().st_size - before

    assert growth(200) == growth(12)


DEMO = example("beacon-road")


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(DEMO)),
            st.integers(0, 9),
            st.sampled_from([b"", b"0", b"x", b'"', b"\n", b"-1", b"[]", b"null"]),
        ),
        max_size=3,
    )
)
def test_any_bytes_open_or_are_refused(edits):
    data = bytearray(DEMO)
    for at, length, replacement in edits:
        data[at : at + length] = replacement
    try:
        reading = file_format.read(bytes(data), "fuzzed")
    except Refusal:
        return
    again = file_format.read(reading.sound, "recovered")
    assert (again.lost_line, again.history.encounter) == (0, reading.history.encounter)
    assert len(list(reading.history.steps)) == len(again.history.steps)


@pytest.mark.parametrize("times", [0, 2])
def test_a_line_that_is_lost_or_repeated_is_noticed(path, times):
    beacon("do", path, "note one", "note two")
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:-2], *[lines[-2]] * times, lines[-1]]))
    assert "damaged at line" in beacon("show", path).stderr


def test_a_value_that_does_not_fit_its_type_is_damage(path):
    path.write_bytes(example("beacon-road").replace(b'"party"', b'"pcrty"'))
    result = beacon("show", path)
    assert (result.exit_code, "damaged in its first line" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("beacon-road", b'"distracted"', b'"di stracted"'),
        ("beacon-ttrpg", b'"skirmish"', b'"skirmis/h"'),
    ],
)
def test_a_value_that_only_the_rules_do_not_know_is_reported_and_costs_no_step(
    path, game, old, new
):
    path.write_bytes(bent := example(game).replace(old, new))
    with EncounterFile(path, write=True) as file:
        assert len(file.history.steps) == len(file_format.read(example(game), "").history.steps)
        assert ("cannot be shown" in file.notice, "damaged" in file.notice) == (True, False)
        file.do("undo")
    assert path.read_bytes() == bent + b'{"undo":1}\n'


def test_a_house_rule_that_is_not_known_is_reported_and_costs_no_step(path):
    beacon("do", path, "option dice=auto", "note later")
    path.write_bytes(path.read_bytes().replace(b'"auto"', b'"autu"'))
    assert (shown(path)["step"], "dice = autu" in beacon("show", path).stderr) == (8, True)


def test_damage_is_found_at_its_line_in_a_long_file(path):
    beacon("do", path, *["note on"] * 250)
    lines = path.read_bytes().splitlines(keepends=True)
    for line in (100, 101, 102, 200, 201, len(lines)):
        reading = file_format.read(b"".join([*lines[: line - 1], b"{\n", *lines[line:]]), "")
        assert (reading.lost_line, reading.sound) == (line, b"".join(lines[: line - 1]))


def test_a_value_edited_by_hand_never_costs_later_steps(path):
    beacon("do", path, "stress 火鬼 +2", "set 火鬼 max_stress=9")
    edited = path.read_bytes().replace(b'"stress"],null,2]', b'"stress"],null,0]')
    path.write_bytes(edited.replace(b'"max_stress"],null,9]', b'"max_stress"],null,8]'))
    assert beacon("do", path, "stress 火鬼 +1").exit_code == 0
    assert "has been edited" in beacon("do", path, "set 火鬼 max_stress=10").stderr
    beacon("do", path, "next")
    assert (shown(path)["active"], beacon("show", path).stderr) == ("Imp 2", "")
