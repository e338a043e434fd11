"""`finish` carries home what the fight changed."""

import shutil
from random import Random

import pytest

from beacon_engine import GAMES
from beacon_saves import catalog, places
from beacon_saves.campaigns.making import found
from beacon_saves.encounters.starting import start_example
from beacon_saves.opening import open_live
from beacon_saves.settings import Settings
from tests.campaign_support import do, fight, hp, path_of, refused, statuses, who
from tests.support import beacon, shown

pytestmark = pytest.mark.usefixtures("camp")


def effects(name, member):
    return [each["name"] for each in who(name, member)["effects"]]


def test_the_harm_of_the_first_fight_reaches_the_second():
    said = do("one", "start", "damage Brann 7", "give Vex exposed iron from=Imp", "finish")
    assert "one is carried home to camp." in said
    assert hp("camp") == hp("two") == {"Brann": 33, "Vex": 30}
    assert effects("two", "Vex") == ["exposed"]
    assert statuses() == {"one": "done", "two": "prepared"}
    assert shown("one")["campaign"] == {"title": "camp", "carried_home": True}


def test_it_is_carried_once_and_undoing_finish_takes_it_back():
    do("one", "start", "damage Brann 7", "finish")
    do("camp", "heal Brann 2")
    do("one", "note after")
    assert hp("camp")["Brann"] == 35
    do("camp", "undo")
    assert "taken back" in do("one", "undo 2")
    assert (hp("camp")["Brann"], statuses()["one"]) == (40, "under way")
    do("one", "redo")
    assert hp("camp")["Brann"] == 33


def test_what_changed_meanwhile_stays_and_the_fight_wins_a_clash():
    do("one", "start", "damage Brann 7", "tag Brann muddy", "damage Vex 1")
    do("camp", "set Brann tier=2 name=Bran", "damage Bran 2", "tag Bran rich", "set Vex stress=3")
    said = do("one", "finish")
    assert "Bran: hp changed in the campaign too" in said
    assert "Vex:" not in said
    assert hp("camp") == {"Bran": 33, "Vex": 29}
    assert (who("camp", "Bran")["stats"]["tier"], effects("camp", "Bran")) == (2, ["rich", "muddy"])
    assert who("camp", "Vex")["stats"]["stress"] == 3
    do("camp", "heal Vex 1", "damage Vex 5")
    do("one", "undo")
    assert (hp("camp"), effects("camp", "Bran")) == ({"Bran": 38, "Vex": 25}, ["rich"])


def test_counters_merge_by_name_and_everything_stays_within_its_maximum():
    do("camp", "counter Vex arrows 9", "counter Vex bombs 3")
    do("one", "start", "counter Vex arrows -1", "damage Vex 1")
    do("camp", "counter Vex bombs -2", "counter Vex arrows 5", "set Vex max_hp=20")
    do("one", "finish")
    left = {each["name"]: each["left"] for each in who("camp", "Vex")["counters"]}
    assert (left, hp("camp")["Vex"]) == ({"arrows": 5, "bombs": 1}, 20)


def test_two_fights_under_way_at_once():
    do("one", "start", "damage Brann 7", "set Vex name=Shade")
    do("two", "start", "damage Vex 4", "finish")
    do("one", "finish")
    assert hp("camp") == {"Brann": 33, "Shade": 26}
    do("two", "undo")
    assert hp("camp") == {"Brann": 33, "Shade": 30}


def test_the_dead_stay_on_the_roll_and_join_no_later_fight():
    fight("three")
    do("three", "start", "damage Vex 1")
    do("one", "start", "damage Vex 99", "finish")
    assert (who("camp", "Vex")["state"], list(hp("two"))) == ("dead", ["Brann"])
    assert "Vex has died meanwhile" in do("three", "finish")
    assert who("camp", "Vex")["state"] == "dead"
    do("one", "undo")
    assert hp("two")["Vex"] == 30


def test_a_new_pc_joins_the_campaign_and_a_new_ally_does_not():
    do("one", "add Mira pc hp=20", "add Guard ally hp=5", "start", "damage Mira 2", "finish")
    assert hp("camp") == hp("two") == {"Brann": 40, "Vex": 30, "Mira": 18}
    do("one", "start", "damage Mira 3", "finish")
    assert hp("camp")["Mira"] == 15
    do("one", "undo 4")
    assert list(hp("camp")) == ["Brann", "Vex"]


def test_one_who_is_removed_in_the_fight_keeps_the_harm_done():
    do("one", "start", "damage Vex 6", "remove Vex", "finish")
    assert hp("camp") == {"Brann": 40, "Vex": 24}


def test_one_who_left_the_campaign_stays_away():
    do("one", "start", "damage Vex 6")
    do("camp", "remove Vex")
    assert "Vex has left the campaign" in do("one", "finish")
    assert list(hp("camp")) == ["Brann"]


def test_an_amendment_after_finish_reaches_the_campaign():
    do("one", "start", "damage Brann 7", "finish", "amend 3 amount=2")
    assert hp("camp")["Brann"] == 38


def test_a_change_after_finish_says_that_it_stays_behind():
    assert "does not reach camp" in do("one", "start", "finish", "damage Vex 1")
    assert hp("camp")["Vex"] == 30


def test_downtime_is_undone_back_to_the_last_homecoming():
    do("one", "start", "damage Brann 7", "finish")
    do("camp", "rest party", "undo")
    for line in ("undo", "retract 2", "rewind 1"):
        assert "Undo `finish` in one" in refused("do", "camp", line)
    assert hp("camp")["Brann"] == 33


def test_homebrew_comes_home_with_whoever_has_it(tmp_path):
    sheet = tmp_path / "s.toml"
    sheet.write_text('[condition.hexed]\ntext = "Cursed."\n')
    assert beacon("new", "three", "--campaign", "camp", "--from", sheet).exit_code == 0
    do("three", "start", "give Vex hexed", "finish")
    assert effects("two", "Vex") == ["hexed"]
    do("two", "give Brann hexed")


def test_the_log_is_the_short_recaps_in_the_order_fought():
    do("two", "start", "damage Imp 99", "finish")
    do("one", "start", "damage Vex 3", "finish")
    recaps = [beacon("log", name, "--short").stdout for name in ("two", "one")]
    path_of("two").unlink()
    log = beacon("log", "camp").stdout
    assert 0 < log.index(recaps[0]) < log.index(recaps[1])


def test_the_gm_orders_the_fights_and_resumes_the_one_under_way():
    fight("three")
    with open_live(path_of("camp"), write=True) as live:
        live.tie.move(live.tie.fights[2], -5)
        assert live.tie.current.title == "three"
        do("two", "start")
        live.tie.catch_up()
        assert live.tie.current.title == "two"
        live.do("undo")
    assert list(statuses()) == ["three", "one", "two"]


def test_a_duplicate_of_a_prepared_fight_is_a_fight_of_its_own():
    catalog.duplicate(path_of("one"), "again")
    do("again", "start", "damage Vex 1", "finish")
    do("one", "start", "damage Vex 2", "finish")
    assert hp("camp")["Vex"] == 27
    assert statuses() == {"one": "done", "two": "prepared", "again": "done"}


def test_a_copy_of_a_finished_fight_carries_nothing_and_takes_nothing_back():
    do("one", "start", "damage Vex 2", "finish")
    shutil.copy(path_of("one"), places.encounters_folder() / "copy.beacon")
    assert "no part of camp" in do("copy", "undo", "damage Vex 9", "finish")
    assert (hp("camp")["Vex"], list(statuses())) == (28, ["one", "two"])


def lone(*lines):
    beacon("new", "lone")
    do("lone", "add Vex pc hp=10", "add Zed pc hp=8", 'when hurt=Vex "note ouch"', *lines)


def test_a_prepared_encounter_joins_and_takes_the_campaigns_party():
    lone()
    assert "Zed will join" in beacon("join", "lone", "camp").output
    assert hp("lone") == {"Brann": 40, "Vex": 30, "Zed": 8}
    do("lone", "start", "damage Vex 1", "accept", "finish")
    assert hp("camp") == {"Brann": 40, "Vex": 29, "Zed": 8}
    assert "already a fight of camp" in refused("join", "lone", "camp")


@pytest.mark.parametrize(("more", "vex"), [((), 6), (("finish",), 30)])
def test_an_encounter_that_has_begun_joins_with_its_own_party(more, vex):
    lone("start", "damage Vex 4", *more)
    assert beacon("join", "lone", "camp").exit_code == 0
    if not more:
        do("lone", "finish")
    assert (hp("camp")["Vex"], statuses()["lone"]) == (vex, "done")


@pytest.mark.parametrize("played", range(4))
def test_an_encounter_founds_a_campaign_at_any_moment(played):
    lines = ["start", "damage Vex 4", "finish"]
    lone(*lines[:played])
    found(path_of("lone"), places.new_campaign_path("new"), "new", Settings())
    assert "too" not in do("lone", "note on", *lines[played:])
    assert (hp("new"), statuses("new")) == ({"Vex": 6, "Zed": 8}, {"lone": "done"})


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_the_party_comes_home_as_the_fight_left_it(game):
    def party(name):
        everyone = shown(name)["combatants"]
        return [(w["name"], w["state"], w["stats"], w["counters"]) for w in everyone if w["pc"]]

    path = start_example(game, set_piece=True)
    found(path, places.new_campaign_path("new"), "new", Settings())
    before = party("new")
    do(path, "option dice=auto", "start", "next", "next", "damage party 3", "finish")
    assert party("new") == party(path) != before
    do(path, "undo")
    assert party("new") == before


@pytest.mark.parametrize("seed", range(4))
def test_the_campaign_always_has_just_the_finishes_in_force(seed):
    """Each fight hurts its own member, so the campaign's numbers can be foretold."""
    random, member = Random(seed), {"one": "Brann", "two": "Vex"}
    for _ in range(40):
        name = random.choice(list(member))
        lines = ["start", "start", "finish", "finish", "undo", "undo", "redo"]
        beacon("do", name, random.choice([*lines, *[f"damage {member[name]} 1"] * 3]))
        beacon("do", "camp", f"set party stress={random.randrange(8)}")
        verbs = [step.command.verb for step in open_live(path_of(name)).history.steps]
        counted = verbs[: len(verbs) - verbs[::-1].index("finish")] if "finish" in verbs else []
        full = 40 if name == "one" else 30
        assert hp("camp")[member[name]] == full - counted.count("damage")
