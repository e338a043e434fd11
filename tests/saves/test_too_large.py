"""What is too large is refused before it is read or made."""

import os
import tracemalloc
from contextlib import contextmanager

import pytest

from beacon_engine.history.adding_together import Newcomers, add_together
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_saves import catalog, places
from beacon_saves.encounters import file_format
from beacon_saves.follower import Follower
from beacon_saves.live_encounter import LiveEncounter, NotSaved
from tests.support import Fight, beacon, shown

MB = 2**20
PAST = f"past the limit of {limits.VALUES:,} values"


@contextmanager
def within(room):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < room
    finally:
        tracemalloc.stop()


@pytest.fixture(params=[b"", b"{}\n" * (MB // 2)], ids=["one line", "many lines"])
def huge(request, tmp_path, monkeypatch):
    """Among the saved encounters. Most of it takes no room on the disk."""
    monkeypatch.chdir(tmp_path)
    beacon("new", "fight")
    (path := places.encounters_folder() / "huge.beacon").write_bytes(request.param)
    os.truncate(path, 100 * MB)
    yield path
    path.unlink()


def test_a_huge_file_that_is_no_encounter_is_refused_unread(huge):
    commands = ["show huge", "do huge next", "log huge", "forecast huge", "keep huge imp"]
    for command in [*commands, "new a --party-from huge", "campaign a --from huge"]:
        with within(20 * MB):
            result = beacon(*command.split())
        assert (result.exit_code, "is not an encounter" in result.stderr) == (2, True), command
    with within(20 * MB):
        problems = {each.title: each.problem for each in catalog.listings()}
        with pytest.raises(Refusal, match="not an encounter"):
            Follower(huge)
    assert "is not an encounter" in problems["huge"]


def test_a_campaign_looks_for_a_lost_fight_past_a_huge_file(huge):
    beacon("campaign", "saga")
    beacon("new", "lost", "--campaign", "saga")
    places.find_encounter("lost").rename(huge.with_name("moved.beacon"))
    with within(20 * MB):
        assert [fight["missing"] for fight in shown("saga")["fights"]] == [False]


def test_a_file_that_turns_huge_under_a_writer_and_a_reader_is_left_unread(path):
    follower = Follower(path)
    with LiveEncounter(path, write=True) as live, within(20 * MB):
        with path.open("r+b") as file:
            file.write(b"another program's" * 9)
            file.truncate(100 * MB)
        for attempt in (live.check_saved, lambda: live.do("next")):
            with pytest.raises(NotSaved, match="changed or replaced"):
                attempt()
        assert (follower.catch_up(), follower.trouble) == (True, "cannot be read")
    path.unlink()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_large_encounter_opens_in_any_encoding(path, encoding):
    path.write_bytes((path.read_text("utf-8") + " " * 2 * MB).encode(encoding))
    assert shown(path)["step"] == 6


def test_an_encounter_too_large_for_the_memory_is_refused_plainly(path, monkeypatch):
    def run_out(data, name):
        raise MemoryError

    monkeypatch.setattr(file_format, "read", run_out)
    assert "too large to open" in beacon("show", path).stderr


ATTACKS = [{"name": f"Claw {n}", "damage": "d6"} for n in range(2000)]
FAT = '[[combatant]]\nname = "Fat"\nhp = 5\n'
LARGE = {
    "attacks": '[[combatant.attack]]\nname = "Claw"\ndamage = "d6"\n' * 2000,
    "notes": f'notes = "{"x" * limits.NOTES}"\n',
    "tags": '[[combatant.tag]]\ntext = "marked"\n' * 2000,
}


@pytest.mark.parametrize("what", LARGE)
def test_copies_of_a_large_creature_are_refused_from_a_sheet_and_the_library(what, path, tmp_path):
    (sheet := tmp_path / "fat.toml").write_text(f"{FAT}count = 1990\n{LARGE[what]}", "utf-8")
    assert f"line 1: That is {PAST}" in beacon("new", "a", "--from", sheet).stderr
    assert beacon("import", sheet).exit_code == 0
    assert PAST in beacon("do", path, "add Fat x1990").stderr
    assert beacon("do", path, "add Fat x2").exit_code == 0


def test_copies_are_refused_from_a_pasted_list_and_by_set():
    fight = Fight("beacon-road", "add Imp x1900 hp=1")
    with pytest.raises(Refusal, match=PAST):
        add_together(fight.history, [Newcomers({"hp": 5, "attack": ATTACKS}, "Fat", 99)])
    assert PAST in fight.refused(f'set all attack="{"a;" * 900}"')


def test_the_limit_holds_for_copies_that_come_one_at_a_time(monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 2000)
    line = f'add Fat hp=5 attack="{";".join(f"c{n}" for n in range(300))}"'
    fight = Fight("beacon-road", line, line, line)
    assert "past the limit of 2,000 values" in fight.refused(line)
    assert len(fight.do("add Imp hp=1", "remove fat", line).state["combatants"]) == 4
