"""The page that `finish` shows, and the downtime that is played from it."""

import pytest

from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.opening import open_live
from beacon_tui.screens.aftermath import AftermathScreen
from beacon_tui.screens.by_path import screen_for
from beacon_tui.screens.campaign import CampaignScreen
from beacon_tui.screens.combat.screen import CombatScreen
from beacon_tui.screens.combat.session import Session
from tests.campaign_support import do, fight, hp, path_of, who
from tests.support import beacon
from tests.toy import TOY, toy_registered
from tests.tui.driver import Gm, demo, playing


def lone(game, *lines, size=(80, 24)):
    assert beacon("new", "lone", "--game", game, "--seed", 1).exit_code == 0
    do("lone", "option dice=auto", *lines)
    return playing(path_of("lone"), size)


def row(gm, name):
    return next(" ".join(each.split()) for each in gm.text.split("\n") if f" {name}  " in each)


@pytest.fixture
def one():
    """A campaign's fight, in which Brann and Vex have been hurt."""
    assert beacon("campaign", "camp").exit_code == 0
    do("camp", "option dice=auto", "add Brann pc hp=40 armor=4", "add Vex pc hp=30")
    fight("one")
    do("one", "start", "set Brann hp=10 stress=3", "set Vex hp=20", "give Vex burning 2")
    return path_of("one")


def test_beacon_road_recovers_resists_restores_and_revives():
    party = ("add Al pc hp=40 armor=2", "add Bo pc hp=20", "add Cy pc hp=20", "add Imp hp=5")
    harm = ("damage Al 30 box=armor", "give Al burning 2", "set Bo hp=-2", "set Cy hp=-99")
    with lone("beacon-road", *party, "start", *harm, "damage Imp 9") as gm:
        assert "Foes dead: Imp" in gm.press("E")
        assert "burning 2 · armor ■□" in row(gm, "Al")
        assert ("dying" in row(gm, "Bo"), "dead" in row(gm, "Cy")) == (True, True)
        hurt = gm.who("Al")["hp"]
        gm.press("v")
        assert (gm.who("Al")["hp"] > hurt, gm.who("Al")["stress"]) == (True, 1)
        gm.press("wb")
        assert (gm.who("Al")["burning"], gm.who("Al")["armor"]) == (1, 2)
        gm.press("ehau⏎")
        assert (gm.who("Bo")["hp"], "haunted" in row(gm, "Bo")) == (1, True)
        gm.press("r")
        assert "burning" not in gm.who("Al")
        gm.press("u")
        assert gm.who("Al")["burning"] == 1


def test_wwn_gives_first_aid_to_the_selected_and_rests_everyone():
    party = ("add Al pc hp=20 level=2", "add Bo pc hp=20 level=3")
    with lone("wwn", *party, "start", "damage party 10") as gm:
        gm.press("Ejf⏎")
        assert (gm.who("Al")["strain"], gm.who("Bo")["strain"]) == (1, 0)
        assert "Strain 1/" in row(gm, "Al")
        gm.press("kr")
        assert (gm.who("Al")["strain"], gm.who("Bo")["hp"]) == (0, 13)


def test_wwn_asks_for_the_healers_skill():
    with lone("wwn", "add Al pc hp=20", "add Bo pc hp=20", "start", "damage Al 20") as gm:
        assert "Stabilize Al by Bo" in gm.press("Es")
        assert "! " in gm.press("lots⏎")
        gm.press("<escape>s9⏎")
        assert gm.session.history.steps[-1].command.text.endswith("skill=9")
        assert "Al is stable" in gm.text
        gm.press("f9⏎")
        assert gm.who("Al")["hp"] >= 10


def test_a_long_list_of_choices_asks_for_whom_first():
    with lone(
        "beacon-road", "add Al pc hp=20", "add Bo pc hp=20", "start", "set party hp=-2"
    ) as gm:
        assert "haunted" not in gm.press("Ee")
        assert "Revive · Bo" in gm.press("2")
        gm.press("2")
        assert (gm.who("Al")["hp"], gm.who("Bo")["hp"]) == (-2, 1)
        assert "haunted" in gm.session.history.steps[-1].command.text


def test_beacon_heals_by_a_typed_amount_and_rests_in_full():
    with lone("beacon-ttrpg", "add Al pc hp=20", "start", "set Al hp=5 wounds=1") as gm:
        assert "Wounds 1/4" in gm.press("E")
        assert "! " in gm.press("hlots⏎")
        gm.press("<escape>h4⏎")
        assert gm.who("Al")["hp"] == 9
        gm.press("f")
        assert (gm.who("Al")["hp"], gm.who("Al")["wounds"]) == (20, 0)


def test_aspects_asks_for_each_roll_on_the_page():
    party = ("add Al pc", "add Bo pc", "start", "fatigue party 6", "option dice=table")
    with lone("aspects", *party) as gm:
        assert "Al, rest" in gm.press("Er")
        assert "Bo, rest" in gm.press("5⏎")
        assert "Al, rest" in gm.press("<backspace>")
        gm.press("4⏎2⏎")
        assert (gm.who("Al")["fatigue"], gm.who("Bo")["fatigue"]) == (2, 4)
        gm.press("r<escape>")
        assert (gm.state["question"], type(gm.screen)) == (None, AftermathScreen)
        assert "M aftermath" in gm.press("<escape>")
        assert gm.press("M").startswith("╭─ Aftermath")


def test_six_worn_pcs_and_every_key_fit_a_small_terminal():
    names = ["Brannoch", "Mirabel", "Vex", "Tock", "Isolde", "Oriel"]
    party = [f"add {name} pc hp=40 armor=2" for name in names]
    harm = ("damage party 20 box=armor", "give party burning 2", "give party bleeding 1")
    spent = ("stress party +3", "counter party arrows 6", "counter party arrows -2")
    with lone("beacon-road", *party, "start", *harm, *spent, "harm Vex 1 limp") as gm:
        text = gm.press("Ev")
        assert all(name in row(gm, name) for name in names)
        assert text.count("arrows ●●●●○○") == text.count("stress 4/") == 6
        for key in (
            "r Rest",
            "v Recover",
            "w Resist",
            "b Restore",
            "m Mend",
            "c Clear",
            "n Refill",
        ):
            assert key in text


def test_a_large_terminal_has_the_scores_too():
    with demo(size=(120, 36)) as gm:
        assert "Criticals" in gm.press("E")


def test_a_game_with_no_remedies_of_its_own_has_the_shared_ones():
    with toy_registered(), demo(TOY) as gm:
        if not gm.state["started"]:
            gm.do("start")
        gm.do("tag party soaked")
        assert "c Clear soaked" in gm.press("E")
        gm.press("c")
        assert not any(each["effects"] for each in gm.state["combatants"] if each["pc"])


def test_the_mouse_selects_and_treats():
    with lone("wwn", "add Al pc hp=9", "add Bo pc hp=9", "start", "damage party 5") as gm:
        gm.press("E")
        assert "For Bo" in gm.click("Bo  ")
        gm.click("Rest")
        assert (gm.who("Al")["hp"], gm.who("Bo")["hp"]) == (4, 5)


def test_downtime_is_played_on_the_campaign_which_is_not_kept_open(one):
    with playing(one) as gm:
        assert "Carried home" in gm.press("E")
        gm.press("r")
        assert (who("camp", "Brann")["stats"]["stress"], gm.who("Brann")["stress"]) == (2, 3)
        assert "stress 2/" in row(gm, "Brann")
        gm.press("u")
        assert hp("camp") == {"Brann": 10, "Vex": 20}
        do("camp", "heal Vex 1")
        assert "21/30" in gm.wait_for("21/30")
        gm.press("j:set tier=2⏎")
        assert [who("camp", name)["stats"]["tier"] == 2 for name in hp("camp")] == [True, False]


def test_the_recap_the_help_homebrew_and_the_campaign_are_a_key_away(one):
    with Gm(lambda settings: screen_for(one, settings)) as gm:
        assert "copy" in gm.press("EL")
        assert "Select one member" in gm.press("<escape>?")
        assert "a name for a new one" in gm.press("<escape>Z")
        gm.press("<escape>Q")
        assert isinstance(gm.screen, CampaignScreen)


def test_a_roll_is_asked_and_answered_on_the_campaign(one):
    do("camp", "option dice=table")
    with playing(one) as gm:
        gm.press("Ev7⏎5⏎")
        assert hp("camp") == {"Brann": 17, "Vex": 25}


def test_undo_with_no_downtime_left_goes_back_to_the_fight(one):
    with playing(one) as gm:
        gm.press("Eruu")
        assert (type(gm.screen), gm.state["started"]) == (CombatScreen, True)
        assert hp("camp") == {"Brann": 40, "Vex": 30}


def test_undo_does_not_take_a_step_that_the_page_has_not_shown(one):
    with playing(one) as gm:
        gm.press("Er")
        with open_live(path_of("camp"), write=True) as campaign:
            campaign.do("set Vex hp=1")
        assert "moved on" in gm.press("u")
        assert hp("camp")["Vex"] == 1


def test_downtime_waits_for_a_campaign_that_is_in_use(one):
    with playing(one) as gm:
        with LiveEncounter(path_of("camp"), write=True):
            assert "Not carried home yet" in gm.press("E")
            assert "Nothing changed" in gm.press("r")
            assert "10/40" in row(gm, "Brann")
        assert "Carried home" in gm.press("r")
        assert (who("camp", "Brann")["stats"]["stress"], gm.who("Brann")["stress"]) == (2, 3)
        with LiveEncounter(path_of("camp"), write=True):
            assert "! " in gm.press("r")
        assert who("camp", "Brann")["stats"]["stress"] == 2


def test_downtime_waits_for_a_campaign_that_is_missing(one):
    path = path_of("camp")
    content = path.read_bytes()
    with playing(one) as gm:
        path.unlink()
        assert "cannot be found" in gm.press("E")
        assert "Nothing changed" in gm.press("r")
        path.write_bytes(content)
        gm.press("r")
        assert who("camp", "Brann")["stats"]["stress"] == 2


def test_a_campaign_has_downtime_and_no_scores(one):
    do("one", "finish")
    sessions = []

    def first(settings):
        sessions.append(Session(path_of("camp"), settings))
        return AftermathScreen(sessions[0])

    with Gm(first) as gm, sessions[0].live:
        assert ("Downtime" in gm.text, "scores" in gm.text) == (True, False)
        assert "burning 2" in row(gm, "Vex")
        assert "Downtime" in gm.press("cM")
        assert who("camp", "Vex")["effects"] == []
