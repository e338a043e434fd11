"""Campaigns on the home screen, and a campaign's fight in the app."""

import pytest

from beacon_saves import catalog, places
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.opening import open_live
from beacon_tui.screens.by_path import screen_for
from beacon_tui.screens.campaign import CampaignScreen
from beacon_tui.screens.home import HomeScreen
from beacon_tui.screens.watch import WatchScreen
from tests.campaign_support import do, fight, hp, path_of, statuses
from tests.support import beacon
from tests.tui.driver import Gm


@pytest.fixture
def camp():
    beacon("campaign", "camp")
    do("camp", "add Brann pc hp=40", "add Vex pc hp=30")
    fight("docks")
    fight("cellar")
    do("docks", "start", "damage Brann 7", "finish")


def lone(name="attic"):
    beacon("new", name)
    do(name, "add Brann pc hp=12", "add Rat hp=3")


def at_home():
    return Gm(lambda settings: HomeScreen())


def opened(name):
    return Gm(lambda settings: screen_for(path_of(name), settings))


def rows(gm):
    return [choice.title for choice in gm.screen.list.items if choice.saved]


def test_campaigns_come_first_and_their_fights_are_folded_away(camp):
    lone()
    with at_home() as gm:
        assert rows(gm) == ["camp", "attic"]
        assert all(words in gm.text for words in ("1/2 done", "1 done, 1 prepared", "33/40"))
        gm.press("<right>")
        assert rows(gm) == ["camp", "docks", "cellar", "attic"]
        assert "33/40" in gm.press("jj")  # the prepared fight has today's party
        gm.press("<left>")
        assert (rows(gm), gm.screen.list.picked.title) == (["camp", "attic"], "camp")
        assert "camp › cellar" in gm.press("/cell")
        assert "camp › cellar · Prep" in gm.press("⏎")


def test_listing_reads_no_fight_that_the_campaign_knows(camp, monkeypatch):
    do("camp", "heal Vex 1")
    read, original = [], LiveEncounter.__init__

    def noting(self, path, write=False):
        read.append(path.stem)
        original(self, path, write)

    monkeypatch.setattr(LiveEncounter, "__init__", noting)
    assert len(catalog.listings()[0].fights) == 2
    assert set(read) == {"camp"}


def test_an_encounter_in_the_place_of_a_deleted_fight_is_listed(camp):
    path_of("cellar").unlink()
    lone("cellar")
    assert [each.title for each in catalog.listings()] == ["camp", "cellar"]


def test_a_campaign_is_made_and_resumed():
    with at_home() as gm:
        gm.press("N⏎Ashes⏎")
        assert isinstance(gm.screen, CampaignScreen)
        assert "Ashes" in gm.press("q")
        gm.press("⏎")
        assert gm.screen.session.live.path == places.find_campaign("ashes")


def test_the_usual_keys_still_make_a_single_fight(camp):
    with at_home() as gm:
        gm.press("n⏎Alley⏎")
        assert (gm.state["title"], gm.state["combatants"]) == ("Alley", [])
        assert "campaign" not in gm.text
        assert "in no campaign" in gm.press("Q")


def test_the_party_goes_on_in_a_new_fight_of_the_campaign(camp):
    with at_home() as gm:
        gm.press("pRoof⏎")
        assert gm.who("Brann")["hp"] == 33
        gm.press("q")
        assert gm.screen.list.picked.title == "Roof"
    assert statuses()["Roof"] == "prepared"


def test_an_encounter_founds_a_campaign():
    lone()
    with at_home() as gm:
        assert "attic has joined Ashes" in gm.press("JAshes⏎")
        assert rows(gm) == ["Ashes"]
        assert "in no campaign" in gm.press("J")
    assert (statuses("ashes"), hp("ashes")) == ({"attic": "prepared"}, {"Brann": 12})


def test_an_encounter_joins_a_campaign(camp):
    lone()
    with at_home() as gm:
        assert "attic has joined camp" in gm.press("jJ⏎")
    assert hp("attic") == {"Brann": 33, "Vex": 30}


def test_renaming_keeps_a_campaign_and_its_fights_together(camp):
    with at_home() as gm:
        gm.press("rSaga⏎<right>jjrVault⏎")
        assert rows(gm) == ["Saga", "docks", "Vault"]
        gm.press("<left>")
        assert rows(gm) == ["Saga"]
    assert path_of("saga").parent == places.campaigns_folder()
    do("vault", "start", "damage Vex 2", "finish")
    assert hp("saga") == {"Brann": 33, "Vex": 28}


def test_copies_carry_nothing_home_twice(camp):
    with at_home() as gm:
        gm.press("<right>jjcVault⏎kkcAgain⏎")
    assert list(statuses()) == ["docks", "cellar", "Vault"]
    assert [each.title for each in catalog.listings()] == ["camp", "Again"]
    assert hp("camp")["Brann"] == 33


def test_a_campaigns_copy_has_the_party_and_no_fights(camp):
    with at_home() as gm:
        gm.press("cOther⏎")
    do("cellar", "start", "damage Vex 2", "finish")
    assert (hp("other"), statuses("other")) == ({"Brann": 33, "Vex": 30}, {})


def test_a_campaign_and_its_fights_are_deleted_and_come_back_together(camp):
    with at_home() as gm:
        assert "camp has 2 fights" in gm.press("x")
        gm.press("⏎")
        assert rows(gm) == ["camp"]
        assert "Deleted camp and its 2 fights." in gm.press("xx")
        assert rows(gm) == []
    with at_home() as gm:
        assert "1/2 done" in gm.press("u")
        assert rows(gm) == ["camp"]
    assert (places.find_campaign("camp").exists(), hp("cellar")["Brann"]) == (True, 33)


def test_the_fights_of_a_campaign_deleted_alone_are_listed(camp):
    with at_home() as gm:
        gm.press("xc")
        assert sorted(rows(gm)) == ["cellar", "docks"]
        gm.press("u")
        assert rows(gm) == ["camp"]


def test_nothing_is_deleted_while_a_fight_is_open_elsewhere(camp):
    with LiveEncounter(path_of("cellar"), write=True), at_home() as gm:
        assert "Nothing was deleted" in gm.press("xx")
    assert catalog.last_deleted() is None


def test_a_fight_is_not_deleted_before_it_is_home(camp):
    with LiveEncounter(path_of("camp"), write=True):
        do("cellar", "start", "damage Vex 2", "finish")
        with at_home() as gm:
            assert "Nothing was deleted" in gm.press("<right>jjx")
    with at_home() as gm:
        assert "What it carried home stays" in gm.press("<right>jjx")
        assert hp("camp")["Vex"] == 28
        gm.press("u")
        assert rows(gm) == ["camp", "docks", "cellar"]
    assert hp("camp")["Vex"] == 28


def test_a_fight_is_carried_home_and_taken_back(camp):
    with opened("cellar") as gm:
        gm.press(" :damage Vex 2⏎E")
        assert hp("camp")["Vex"] == 28
        assert "carried home · saved" in gm.press("<escape>")
        assert "carried home · " not in gm.press("u")
        assert hp("camp")["Vex"] == 30


@pytest.mark.parametrize("takes_it_in", [False, True])
def test_an_owed_fight_says_so_until_it_is_home(camp, takes_it_in):
    with opened("cellar") as gm:
        with open_live(path_of("camp"), write=True) as elsewhere:
            assert "NOT CARRIED HOME" in gm.press(" :damage Vex 2⏎E<escape>")
            if takes_it_in:
                elsewhere.tie.catch_up()
        assert "carried home · saved" in gm.wait_for("cellar is carried home to camp")
    assert hp("camp")["Vex"] == 28


def test_an_open_prepared_fight_follows_the_party(camp):
    with opened("cellar") as gm:
        do("camp", "add Mira pc hp=9")
        assert "as they are in camp" in gm.wait_for("Mira")


def test_the_players_screen_follows_the_party(camp):
    with Gm(lambda settings: WatchScreen(path_of("cellar"))) as gm:
        do("camp", "add Mira pc hp=9")
        assert "Brann" in gm.wait_for("Mira")


def test_a_fight_opened_by_name_leads_to_its_campaign(camp):
    with opened("cellar") as gm:
        assert "Q campaign" in gm.text
        gm.press("Q")
        assert isinstance(gm.screen, CampaignScreen)
        do("cellar", "add Rat hp=1")  # it has been let go of
        gm.press("q")
        assert not gm.running


@pytest.mark.parametrize("key", "qQ")
def test_a_fight_opened_from_its_campaign_goes_back_there(camp, key):
    with opened("camp") as gm:
        assert "camp › cellar" in gm.press(" ")
        gm.press(key)
        assert [type(each) for each in gm.app.screen_stack] == [CampaignScreen]


def test_a_fight_whose_campaign_is_gone_stays_open(camp):
    with opened("cellar") as gm:
        path_of("camp").unlink()
        assert "cannot be found" in gm.press("Q")
        assert gm.state["title"] == "cellar"
