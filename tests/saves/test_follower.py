"""A follower reads only what was added, and always agrees with a fresh read."""

from contextlib import suppress
from random import Random

import pytest

from beacon_engine import GAMES, Refusal
from beacon_saves.encounters.starting import start_example
from beacon_saves.follower import Follower
from beacon_saves.live_encounter import LiveEncounter
from tests.support import beacon, random_line


def everything(history):
    return history.encounter, list(history.steps), history.pending, history.margin, history.undone


def is_up_to_date(follower):
    return everything(follower.live.history) == everything(LiveEncounter(follower.path).history)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fight.beacon"
    beacon("new", path)
    assert beacon("do", path, "add Vex pc hp=20", "start", "damage Vex 3").exit_code == 0
    return path


def hp(follower):
    return follower.live.state()["combatants"][0]["stats"]["hp"]


@pytest.mark.parametrize("game", GAMES)
def test_it_equals_a_fresh_read_through_random_play(game):
    random, path = Random(game), start_example(game)
    follower = Follower(path)
    first = follower.live
    with LiveEncounter(path, write=True) as live:
        for turn in range(120):
            back = [["undo"], ["undo 2", "redo"], ["damage party 2", "next", "retract {}"]]
            back.append(["note one", "amend text=other"])
            lines = random.choice(back) if turn % 3 == 0 else [random_line(live.history, random)]
            for line in lines:
                with suppress(Refusal):
                    live.do(line.format(live.history.last_number - 1))
            if random.random() < 0.4:
                follower.catch_up()
                assert is_up_to_date(follower)
    assert follower.live is first  # it was never read whole again
    assert all(kind in path.read_bytes() for kind in (b'"undo"', b'"redo"', b'"replaces"'))


def test_a_half_written_line_waits_wherever_it_is_cut(path):
    before, follower = path.read_bytes(), Follower(path)
    first = follower.live
    beacon("do", path, "damage Vex 4", "note 火鬼")
    added = path.read_bytes()[len(before) :]
    path.write_bytes(before)
    for byte in added:
        with path.open("ab") as file:
            file.write(bytes([byte]))
        follower.catch_up()
        assert is_up_to_date(follower)
        assert not follower.trouble
    assert (follower.live, hp(follower)) == (first, 13)


def test_a_file_that_is_cut_changed_or_replaced_is_read_whole(path, tmp_path):
    earlier, follower = path.read_bytes(), Follower(path)
    beacon("do", path, "damage Vex 4")
    assert (follower.catch_up(), follower.catch_up(), hp(follower)) == (True, False, 13)
    longer = path.read_bytes().replace(b"Vex", b"Max")
    other = tmp_path / "other"
    for content in (earlier, longer, longer.decode().encode("utf-16"), earlier):
        path.write_bytes(content)
        assert follower.catch_up()
        assert is_up_to_date(follower)
    other.write_bytes(earlier.replace(b"Vex", b"Rex"))
    other.replace(path)
    assert follower.catch_up()
    assert follower.live.history.table().active is None
    assert follower.live.state()["combatants"][0]["name"] == "Rex"


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: b"junk",
        lambda whole: whole + b"junk\n",
        lambda whole: whole + b"[]\n",
        lambda whole: whole + b'{"undo":1}\n{"undo":9}\n',
        lambda whole: whole.replace(b'"number":2', b'"number":7'),
    ],
)
def test_damage_keeps_the_last_view_until_it_is_mended(path, damage):
    whole, follower = path.read_bytes(), Follower(path)
    path.write_bytes(damage(whole))
    assert (follower.catch_up(), follower.trouble, hp(follower)) == (True, "cannot be read", 17)
    path.unlink()
    assert (follower.catch_up(), follower.trouble, hp(follower)) == (True, "is missing", 17)
    path.write_bytes(whole)
    beacon("do", path, "damage Vex 1")
    assert (follower.catch_up(), follower.trouble, hp(follower)) == (True, "", 16)
