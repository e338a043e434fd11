"""A fight is carried home exactly once, or says that it has not been."""

import json
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from beacon_saves import EncounterFile, catalog, places
from beacon_saves.opening import open_live
from tests.campaign_support import do, fight, hp, path_of, statuses, who
from tests.support import beacon, shown

pytestmark = pytest.mark.usefixtures("camp")
NOT_YET = "one has not been carried home to camp."

# Dies at the Nth time that a file is synced, with or without half of what was last written.
DYING = """
import os, sys
from beacon_saves import EncounterFile
path, line, left, torn = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
def fsync(descriptor):
    global left
    left -= 1
    if left == 0:
        os.ftruncate(descriptor, os.fstat(descriptor).st_size - torn)
        os._exit(9)
os.fsync = fsync
EncounterFile(path, write=True).do(line)
"""


def homecomings():
    steps = open_live(path_of("camp")).history.steps
    verbs = [step.command.verb for step in steps]
    return verbs.count("homecoming") - verbs.count("take-back")


@pytest.fixture
def fought(camp):
    do("one", "start", "damage Brann 7")
    shown("camp")


@pytest.mark.usefixtures("fought")
@pytest.mark.parametrize("torn", [0, 20])
@pytest.mark.parametrize("line", ["finish", "undo"])
def test_a_kill_at_every_write(line, torn):
    if line == "undo":
        do("one", "finish")
    files = {path: path.read_bytes() for path in (path_of("one"), path_of("camp"))}
    torn = min(torn, 5) if line == "undo" else torn
    for writes in count(1):
        for path, data in files.items():
            path.write_bytes(data)
        arguments = map(str, (path_of("one"), line, writes, torn))
        code = subprocess.run([sys.executable, "-c", DYING, *arguments]).returncode
        killed = {path: path.read_bytes() for path in files}
        for first in ("camp", "one", "two"):
            for path, data in killed.items():
                path.write_bytes(data)
            do(first, "note whichever is opened first")
            is_over = not shown("one")["started"]
            assert (hp("camp")["Brann"], homecomings()) == ((33, 1) if is_over else (40, 0))
            assert shown("one")["campaign"]["carried_home"] == is_over
        if code == 0:
            break
        assert code == 9
    assert writes > 4


@pytest.mark.usefixtures("fought")
@pytest.mark.parametrize("meeting", [("show", "camp"), ("show", "one"), ("do", "two", "start")])
@pytest.mark.parametrize("trouble", ["in use", "missing", "read-only", "asking"])
def test_it_finishes_anyway_and_goes_home_when_they_next_meet(trouble, meeting, tmp_path):
    path, away = path_of("camp"), tmp_path / "away"
    holder = EncounterFile(path, write=True) if trouble == "in use" else None
    if trouble == "missing":
        path.rename(away)
    elif trouble == "read-only":
        path.chmod(0o444)
    elif trouble == "asking":
        do("camp", "option dice=table", "damage Vex d6")
    assert NOT_YET in do("one", "finish")
    assert NOT_YET in beacon("show", "one").output
    assert shown("one")["campaign"]["carried_home"] is False
    if trouble == "missing":
        away.rename(path)
    else:
        assert NOT_YET in beacon("show", "camp").output
        assert hp("camp")["Brann"] == 40
    path.chmod(0o644)
    if holder:
        holder.close()
    if trouble == "asking":
        do("camp", "cancel")
    assert beacon(*meeting).exit_code == 0
    assert path.read_bytes().count(b'"homecoming"') == 1
    assert hp("camp")["Brann"] == hp("two")["Brann"] == 33
    assert "not been" not in beacon("show", "one").output


@pytest.mark.usefixtures("fought")
def test_a_campaign_that_is_open_takes_the_fight_in_before_its_next_command():
    with EncounterFile(path_of("camp"), write=True) as camp:
        do("one", "finish")
        assert "one is carried home" in camp.do("heal Brann 2").summary
        assert "not been taken back" in do("one", "undo")
        camp.do("note on")
    assert (hp("camp")["Brann"], homecomings()) == (35, 0)


def test_a_fight_made_while_the_campaign_is_in_use_is_found(tmp_path):
    with EncounterFile(path_of("camp"), write=True):
        fight(str(tmp_path / "far" / "three.beacon"))
    assert list(statuses()) == ["one", "two", "three"]


@pytest.mark.usefixtures("fought")
def test_a_finished_fight_is_quiet_without_its_campaign():
    do("one", "finish")
    path_of("camp").unlink()
    assert "camp" not in do("one", "note on")
    assert "as it was last seen" in beacon("show", "two").output


@pytest.mark.usefixtures("fought")
@pytest.mark.parametrize("how", [shutil.move, shutil.copytree])
def test_the_whole_folder_on_another_machine(how, tmp_path_factory, monkeypatch):
    old, new = places.encounters_folder().parent, tmp_path_factory.mktemp("other") / "home"
    was = path_of("camp"), path_of("camp").read_bytes()
    how(old, new)
    monkeypatch.setenv("BEACON_HOME", str(new))
    do("one", "finish")
    assert (hp("two")["Brann"], statuses()) == (33, {"one": "done", "two": "prepared"})
    assert how is shutil.move or was[0].read_bytes() == was[1]


def test_a_folder_of_the_gms_own_is_moved(tmp_path):
    def at(folder, name):
        return str(tmp_path / folder / f"{name}.beacon")

    beacon("campaign", at("a", "road"), "--from", "camp")
    fight(at("a", "fights/ford"), at("a", "road"))
    do(at("a", "fights/ford"), "start", "damage Vex 4")
    shutil.move(tmp_path / "a", tmp_path / "b")
    do(at("b", "fights/ford"), "finish")
    assert hp(at("b", "road"))["Vex"] == 26


@pytest.mark.usefixtures("fought")
def test_both_are_renamed():
    catalog.rename(path_of("one"), "First")
    path_of("camp").rename(path_of("camp").with_name("saga.beacon"))
    assert statuses("saga") == {"First": "under way", "two": "prepared"}
    do("first", "finish")
    assert hp("saga")["Brann"] == 33


@pytest.mark.usefixtures("fought")
def test_another_campaign_of_the_same_name_gets_nothing():
    path_of("camp").unlink()
    beacon("campaign", "camp", "--from", "two")
    assert NOT_YET in do("one", "finish")
    assert hp("camp")["Brann"] == 40


@pytest.mark.usefixtures("fought")
def test_an_earlier_copy_of_the_fight_replaces_its_homecoming_only_when_it_finishes():
    earlier = path_of("one").read_bytes()
    do("one", "damage Vex 1", "finish")
    path_of("one").write_bytes(earlier)
    assert hp("camp") == {"Brann": 33, "Vex": 29}
    do("one", "finish")
    assert (hp("camp"), homecomings()) == ({"Brann": 33, "Vex": 30}, 1)


@pytest.mark.usefixtures("fought")
def test_an_earlier_copy_of_the_campaign_gets_the_fight_again():
    earlier = path_of("camp").read_bytes()
    do("one", "finish")
    path_of("camp").write_bytes(earlier)
    assert (hp("camp")["Brann"], homecomings()) == (33, 1)


@pytest.mark.usefixtures("fought")
def test_a_deleted_fight_that_comes_back_is_not_carried_again():
    do("one", "finish")
    trashed = catalog.delete(path_of("one"))
    with open_live(path_of("camp"), write=True) as live:
        assert live.tie.fights[0].is_missing
        live.tie.drop(live.tie.fights[0])
        live.do("heal Brann 1")
    assert list(statuses()) == ["two"]
    catalog.undelete(trashed)
    assert (hp("camp")["Brann"], statuses()["one"]) == (34, "done")


def test_the_frozen_campaign_opens_whole_and_plays_on(tmp_path):
    frozen = Path(__file__).parents[2] / "frozen" / "campaign-1"
    folder = shutil.copytree(frozen, tmp_path / "frozen")
    for expected in frozen.glob("*.json"):
        state, wanted = shown(folder / f"{expected.stem}.beacon"), json.loads(expected.read_text())
        for each in state.get("fights", ()):
            each["path"] = Path(each["path"]).name
        assert [who["stats"]["hp"] for who in state.pop("combatants")] == [
            who["stats"]["hp"] for who in wanted.pop("combatants")
        ]
        assert {key: state[key] for key in wanted} == wanted
    do(folder / "bridge.beacon", "finish")
    assert who(folder / "tower.beacon", "Vex")["stats"]["hp"] == 21


@pytest.mark.usefixtures("fought")
def test_an_error_on_the_way_home_is_told_and_costs_nothing(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("beacon_saves.campaigns.campaign.carry", None)
        assert "could not be brought up to date" in do("one", "finish")
        assert "could not be brought up to date" in do("camp", "note it opens")
        assert shown("one")["campaign"]["carried_home"] is False
    assert (hp("camp")["Brann"], homecomings()) == (33, 1)


@pytest.mark.usefixtures("fought")
def test_a_prepared_fight_that_was_renamed_tells_its_campaign():
    moved = path_of("two").rename(path_of("two").with_name("later.beacon"))
    do(moved, "note still here")
    assert "later.beacon" in path_of("camp").read_text()


@pytest.mark.usefixtures("fought")
def test_a_prepared_fight_keeps_todays_party_when_its_campaign_is_deleted():
    do("one", "finish")
    catalog.delete(path_of("camp"))
    assert hp("two")["Brann"] == 33
