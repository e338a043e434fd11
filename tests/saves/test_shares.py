import json
from pathlib import Path

import pytest

from beacon_engine.model.errors import Refusal
from beacon_saves import places, tidying
from beacon_saves.campaigns.making import create_campaign, new_fight
from beacon_saves.encounters.starting import example_sheet, start_example
from beacon_saves.opening import open_live
from beacon_saves.settings import PhoneSettings, Settings, load_settings
from beacon_saves.shares import Seat, Share, combatant_of, member_of, share_of, stored_share
from tests.support import WINDOWS

FROZEN = Path(__file__).parents[1] / "frozen" / "share-1.json"


def id_of(live, name):
    return next(key for key, who in live.history.encounter.combatants.items() if who.name == name)


def seat(live, name):
    share = share_of(live)
    share.seats.append(Seat("ab" * 32, member_of(live, id_of(live, name)), name))
    share.save()
    return share


def its_file():
    (path,) = places.shares_folder().iterdir()
    return path


@pytest.fixture
def shared():
    path = start_example("beacon-road")
    with open_live(path, write=True) as live:
        return path, seat(live, "Mira")


@pytest.fixture
def campaign():
    path = places.new_campaign_path("camp")
    create_campaign(path, "Camp", Settings(), sheet=example_sheet("beacon-road"))
    return path, *(new_fight(open_live(path), title, Settings()) for title in ("One", "Two"))


def test_a_share_outlasts_a_restart_and_stays_out_of_the_encounter(shared):
    path, share = shared
    assert stored_share(open_live(path)) == share
    text = path.read_text(encoding="utf-8")
    assert share.key not in text
    assert share.secret.hex() not in text
    assert share.key not in repr(share)


@pytest.mark.skipif(WINDOWS, reason="Windows has no modes; the user's folder keeps others out")
def test_only_its_owner_can_read_it(shared):
    its_file().chmod(0o644)
    shared[1].save()
    assert its_file().stat().st_mode & 0o777 == 0o600


def test_a_fresh_share_and_an_unshared_encounter_store_nothing():
    Share.fresh().renew()
    assert stored_share(open_live(start_example("wwn"))) is None
    assert not places.shares_folder().exists()


def test_it_follows_a_renamed_encounter_and_a_renamed_character(shared):
    path, share = shared
    with open_live(tidying.rename(path, "Another name"), write=True) as live:
        live.do("set Mira name=Miranda")
        again = share_of(live)
        again.recognise(live)
        assert again.key == share.key
        assert combatant_of(live, again.seats[0].member) == id_of(live, "Miranda")
        assert stored_share(live).seats[0].name == "Miranda"


def test_a_copy_and_a_new_encounter_at_the_same_path_are_other_tables(shared):
    path, share = shared
    with open_live(tidying.duplicate(path, "For another group"), write=True) as copy:
        assert stored_share(copy) is None
        assert seat(copy, "Vex").key != share.key
    assert stored_share(open_live(path)) == share
    tidying.delete(path)
    assert start_example("beacon-road") == path
    assert stored_share(open_live(path)) is None


def test_a_campaign_and_its_fights_have_one_share_and_the_same_members(campaign):
    with open_live(campaign[0], write=True) as live:
        live.do("add Late pc hp=9")
    seat(open_live(campaign[1]), "Mira")
    share = seat(open_live(campaign[1]), "Late")
    for live in map(open_live, campaign):
        assert share_of(live) == share
        found = [combatant_of(live, each.member) for each in share.seats]
        assert found == [id_of(live, "Mira"), id_of(live, "Late")]


def test_a_newcomer_keeps_their_seat_after_joining_the_party(campaign):
    _, one, two = campaign
    with open_live(one, write=True) as first, open_live(two, write=True) as second:
        first.do("add Guest pc hp=9")
        second.do("add Imp hp=9")
        share = seat(first, "Guest")
        assert combatant_of(second, share.seats[0].member) is None
        for line in ("add Imp hp=9", "start", "finish"):
            first.do(line)
    live = open_live(two)
    share.recognise(live)
    assert combatant_of(live, share.seats[0].member) == id_of(live, "Guest")


def test_renewing_forgets_the_key_and_the_seats(shared):
    path, share = shared
    old = share.key
    share.renew()
    stored = stored_share(open_live(path))
    assert (stored.key, stored.seats) == (share.key, [])
    assert stored.key != old


def changed(**values):
    return json.dumps(json.loads(FROZEN.read_bytes()) | values).encode()


@pytest.mark.parametrize(
    "damage",
    [
        *(b"", b"\xff\x00\x01", b"[]", b"null", FROZEN.read_bytes()[:90]),
        *(changed(key=""), changed(key=7), changed(secret="00"), changed(version="x")),
        *(changed(port=70000), changed(on="yes"), changed(host=1), changed(seats=[1])),
        changed(seats=[{"digest": "ab", "member": "Mira", "name": "Mira"}]),
    ],
    ids=lambda damage: "",
)
def test_a_damaged_file_is_said_once_and_replaced(shared, damage):
    its_file().write_bytes(damage)
    live = open_live(shared[0])
    share = share_of(live)
    assert "damaged" in share.take_notice()
    assert (share.on, share.seats, len(share.key)) == (False, [], 22)
    assert share_of(live) == share


def test_a_newer_file_is_refused_and_left_alone(shared):
    its_file().write_bytes(changed(version=2))
    with pytest.raises(Refusal, match="newer"):
        share_of(open_live(shared[0]))
    assert its_file().read_bytes() == changed(version=2)


def test_the_frozen_share_opens_whole_and_is_written_the_same(campaign):
    live = open_live(campaign[0])
    share_of(live).save()
    its_file().write_bytes(FROZEN.read_bytes())
    share = share_of(live)
    assert (share.key, share.secret) == ("q3Vx0nB7tYk2LwZ8pR-c_A", bytes(range(32)))
    assert (share.host, share.port, share.on) == ("127.0.0.1", 41234, True)
    assert [(each.member, each.name) for each in share.seats] == [("0.1", "Mira")]
    share.save()
    assert json.loads(its_file().read_bytes()) == json.loads(FROZEN.read_bytes())


def settings_from(text):
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text(f"[phones]\n{text}", encoding="utf-8")
    return load_settings()


def test_the_phones_settings():
    settings = settings_from('trust = true\nhost = "10.0.0.2"\nport = 8123\nnames = ["GM.local"]')
    assert settings.phones == PhoneSettings(True, "10.0.0.2", 8123, ["gm.local"])
    assert settings.problems == []


def test_a_port_may_be_in_quotes():
    assert settings_from('port = "8123"').phones.port == 8123


@pytest.mark.parametrize(
    "wrong", ["port = 70000", "port = true", 'host = "http://a"', "names = [1]", "trusty = 1"]
)
def test_a_wrong_phones_setting_is_named_and_the_rest_holds(wrong):
    settings = settings_from(f"{wrong}\ntrust = true")
    (problem,) = settings.problems
    assert f"phones.{wrong.split()[0]}" in problem
    assert settings.phones == PhoneSettings(trust=True)
