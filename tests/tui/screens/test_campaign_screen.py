"""The campaign's screen, by its keys."""

import pytest

from beacon_engine import GAMES
from beacon_engine.model.errors import Refusal
from beacon_saves import disk
from beacon_saves.campaigns.links import link_of
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.opening import open_live
from beacon_tui.screens.campaign import CampaignScreen
from tests.campaign_support import do, fight, hp, path_of, statuses, who
from tests.support import beacon
from tests.tui.driver import Gm

HURTING = ("start", "set Ann hp=4", "finish")


def running(size=(80, 24), **settings):
    return Gm(lambda settings: CampaignScreen(path_of("camp"), settings), size, **settings)


def row(gm, title):
    rows = (each.split("│")[1] for each in gm.text.split("\n") if each.startswith("│"))
    return next(each for each in rows if title in each)


def listed(gm):
    return [each.title for each in gm.screen.fights.fights]


@pytest.fixture
def camp():
    beacon("campaign", "camp")
    do("camp", "add Ann pc hp=20", "add Bo pc hp=30")
    for name in ("docks", "cellar", "tower"):
        fight(name)


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_campaign_says_what_to_do_and_takes_a_pc_and_a_fight(game):
    beacon("campaign", "camp", "--game", game)
    with running() as gm:
        assert "Press + to add a PC" in gm.text
        assert "Press n to prepare one" in gm.text
        assert "No fight is waiting. n makes one." in gm.press(" ")
        assert "There are no fights yet" in gm.press("]")
        gm.press("+1Cy<tab>20⏎nFord⏎")
        assert [each["pc"] for each in gm.state["combatants"]] == [True]
        assert gm.state["title"] == "Ford"
        gm.press("q")
        assert "no foes" in row(gm, "Ford")
        assert "move up, down" in gm.press("?")
        assert "1 does nothing here" in gm.press("<escape>1")


def test_space_resumes_the_fight_under_way_or_else_the_next(camp):
    do("docks", *HURTING)
    with running() as gm:
        assert "done" in row(gm, "docks")
        gm.press(" ")
        assert gm.state["title"] == "cellar"
        gm.press("qj⏎")
        gm.do("start")
        assert "space resumes tower in round 1" in gm.press("q")
        assert "under way" in row(gm, "tower")
        gm.press("kk ")
        assert gm.state["title"] == "tower"


def test_a_fight_comes_home_as_it_finishes_and_the_screen_plays_on(camp):
    with running() as gm:
        gm.press(" ")
        gm.do(*HURTING, "undo", "damage Bo 500", "finish")
        assert gm.session.live.tie.is_home
        gm.press("q")
        assert "4/20" in row(gm, "Ann")
        assert "Bo dead" in row(gm, "Bo")
        assert "1 of 3 fights done" in gm.text
        gm.press("h5⏎")
    assert hp("cellar") == {"Ann": 9}


def test_keys_typed_ahead_reach_the_right_file(camp):
    with running() as gm:
        gm.press("nFord⏎:note here⏎q:set Ann hp=7⏎ :title First⏎q")
        assert listed(gm) == ["First", "cellar", "tower", "Ford"]
    assert hp("camp")["Ann"] == 7


def test_the_order_is_changed_by_key_and_kept(camp):
    with running() as gm:
        gm.press("]]]k<shift+up>[")
        assert listed(gm) == ["tower", "cellar", "docks"]
        assert "›▶ tower" in gm.text
    assert list(statuses()) == ["tower", "cellar", "docks"]


def test_the_cursor_goes_through_both_lists(camp):
    with running() as gm:
        for keys, wanted in [("k", "Bo"), ("k", "Ann"), ("k", "tower"), ("<tab>", "Ann")]:
            assert gm.press(keys).count("│ ›") == 1
            assert "›" in row(gm, wanted)
        assert "Select a fight first" in gm.press("]")
        gm.click("cellar")
        gm.click("Bo")
        assert "›" in row(gm, "Bo")
        gm.click("cellar")
        gm.click("›  cellar")
        assert gm.state["title"] == "cellar"


def test_the_party_is_managed_without_syntax(camp):
    with running() as gm:
        gm.press("+hound⏎NCy⏎20⏎")
        party = {each["name"]: (each["side"], each["pc"]) for each in gm.state["combatants"]}
        assert party["Gutter Hound"] == ("party", False)
        assert party["Cy"] == ("party", True)
        assert "u takes that back" in gm.press("x")
        assert "Cy" not in hp("camp")
        gm.press("u")
        assert "Cy" in hp("camp")
        menu = gm.press("⏎")
        assert "downtime" in menu
        assert "attack  " not in menu
        gm.press("<escape>O⏎<escape>")
        rules = gm.session.history.encounter.options
    assert rules
    assert rules.items() <= open_live(path_of("docks")).history.encounter.options.items()


def test_downtime_the_log_the_forecast_and_homebrew_are_a_key_away(camp):
    do("docks", *HURTING)
    with running() as gm:
        gm.press("rr")
        assert gm.who("Ann")["hp"] > 4
        gm.press("<escape>u")
        assert "4/20" in row(gm, "Ann")
        assert "docks" in gm.press("L")
        assert type(gm.screen).__name__ == "RecapScreen"
        assert "cellar · played out" in gm.press("<escape>F")
        gm.wait_for("Party wins")
        gm.press("qZ")
        assert type(gm.screen).__name__ == "HomebrewScreen"


def test_a_fight_cannot_be_begun_here(camp):
    with running() as gm:
        assert "Make a fight for it" in gm.press(":start⏎")
        assert "a does nothing here" in gm.press("<escape>a")
        assert "Make a fight, with the party" in gm.press("<ctrl+p>new-f")
        assert "Title of the fight" in gm.press("⏎")


def test_a_dropped_fight_stays_an_encounter_and_can_be_brought_back(camp):
    do("docks", *HURTING)
    beacon("new", "elsewhere", "--game", "wwn")
    with running() as gm:
        assert "You have no Beacon Road encounter" in gm.press("b")
        gm.press("kxn")
        assert listed(gm) == ["docks", "cellar", "tower"]
        assert "What it carried home stays" in gm.press("x")
        gm.press("y")
        gm.call(gm.screen.look_again)
        assert listed(gm) == ["cellar", "tower"]
        assert link_of(LiveEncounter(path_of("docks"))) is None
        gm.do("set Ann hp=11")
        assert "elsewhere" not in gm.press("b")
        assert "docks has joined camp" in gm.press("⏎")
        assert "›" in row(gm, " done ")
        assert gm.who("Ann")["hp"] == 11


def test_a_dropped_prepared_fight_keeps_the_party_of_today(camp):
    with running() as gm:
        gm.do("set Ann hp=7", "add Cy pc hp=9")
        gm.press("xy")
        gm.do("set Ann hp=1")
        gm.call(gm.screen.look_again)
        assert listed(gm) == ["cellar", "tower"]
    assert hp("docks") == {"Ann": 7, "Bo": 30, "Cy": 9}


def test_e_renames_the_selected_fight_whether_prepared_or_done(camp):
    do("docks", *HURTING)
    with running() as gm:
        gm.press("eThe [b]vault⏎keQuay⏎")
        assert listed(gm) == ["Quay", "The [b]vault", "tower"]
        assert "›" in row(gm, "Quay")
        assert "done" in row(gm, "Quay")
        assert "Quay · " in gm.press("L")
    do("camp", "set Ann hp=9")
    assert hp("cellar")["Ann"] == 9


@pytest.mark.parametrize("game", GAMES)
def test_a_members_menu_has_nothing_that_needs_a_fight(game):
    beacon("campaign", "camp", "--game", game)
    do("camp", "add Ann pc" if game == "aspects" else "add Ann pc hp=9")
    with running() as gm:
        gm.press("⏎")
        offered, played = {item.label for item in gm.screen.items}, gm.session.history.game
    assert {"edit", "heal", "rest"} <= offered
    assert not offered & {"flip", "rash", "act", "shove", "morale", "surge", "declare"}
    assert set(played.fight_verbs) <= set(played.verbs) - offered


@pytest.mark.parametrize(
    ("game", "left_out"),
    [
        ("beacon-road", {"Act", "React"}),
        ("wwn", {"Act"}),
        ("aspects", {"Act"}),
        ("beacon-ttrpg", {"Phase"}),
    ],
)
def test_the_party_has_no_column_that_needs_a_fight(game, left_out):
    def titles(text):
        lines = (set(each.split()) for each in text.split("\n"))
        return next(words for words in lines if words & {"Stress", "Strain", "Fatigue"})

    beacon("campaign", "camp", "--game", game)
    do("camp", "add Ann pc" if game == "aspects" else "add Ann pc hp=9")
    beacon("new", "ford", "--campaign", "camp")
    in_a_fight, printed = (titles(beacon("show", name).output) for name in ("ford", "camp"))
    assert in_a_fight - printed == left_out
    with running((120, 36)) as gm:
        assert printed <= titles(gm.text)
        assert not left_out & (titles(gm.text) | titles(gm.press("H")))


def test_a_prepared_fight_says_who_is_already_down(camp):
    do("docks", "add Imp hp=5")
    with running() as gm:
        assert "Already down" not in gm.text
        assert "! Already down: Ann" in gm.do("set Ann hp=-1")


def test_a_fight_that_is_open_elsewhere_is_neither_opened_nor_dropped(camp):
    with running() as gm, LiveEncounter(path_of("docks"), write=True):
        assert "another Beacon TUI" in " ".join(gm.press(" ").split())
        assert "another Beacon TUI" in " ".join(gm.press("xy").split())
        assert listed(gm) == ["docks", "cellar", "tower"]
        gm.press("d3⏎")
        assert hp("camp")["Ann"] == 17


def test_a_missing_fight_says_so_and_can_be_dropped(camp):
    path_of("docks").unlink()
    with running() as gm:
        assert "file missing" in row(gm, "docks")
        assert "▶ cellar" in gm.text
        assert "docks cannot be found" in gm.press("k⏎")
        gm.press("xy")
        assert listed(gm) == ["cellar", "tower"]


def test_a_fight_finished_elsewhere_is_taken_in_unasked(camp):
    with running() as gm:
        assert "has not been carried home" in do("docks", *HURTING)
        gm.wait_for("docks is carried home to camp")
        assert "4/20" in row(gm, "Ann")
        assert "done" in row(gm, "docks")


def test_a_read_only_campaign_says_so_and_shows_what_it_is_owed(camp):
    path_of("camp").chmod(0o444)
    do("docks", *HURTING)
    with running((120, 36)) as gm:
        assert "is read-only, so the party cannot be changed" in " ".join(gm.text.split())
        assert "READ-ONLY" in gm.text
        assert "not carried home" in row(gm, "docks")
        assert "Not saved" in gm.press("d3⏎")
        assert "yet to be carried home" in gm.press("<escape><tab><home>xy")
        path_of("camp").chmod(0o644)
        gm.wait_for("docks is carried home")
        assert "READ-ONLY" not in gm.text
    assert who("camp", "Ann")["stats"]["hp"] == 4


def test_a_campaign_that_is_open_elsewhere_is_refused(camp):
    with LiveEncounter(path_of("camp"), write=True), pytest.raises(Refusal, match="another Beacon"):
        CampaignScreen(path_of("camp"))
    with running() as gm:
        gm.press(" ")
        with LiveEncounter(path_of("camp"), write=True):
            gm.press("q")
        assert "is open in another Beacon TUI" in gm.parting_words()[0]


def test_ratings_follow_the_party_and_only_rows_in_sight_are_rated(camp):
    do("docks", "add Ash Imp x2")
    for number in range(12):
        fight(f"far{number}")
    do("camp", "remove Bo", "set Ann hp=1")
    before = disk.signature(path_of("docks"))
    with running(forecast=True) as gm:
        gm.wait_for("hopeless")
        gm.press("+warrior⏎+rogue⏎+wizard⏎:remove Ann⏎<tab>")
        assert "hopeless" not in gm.text
        gm.wait_for("easy? for today's party")
        fights = gm.screen.fights
        assert fights.rating_of(fights.fights[-1]).forecast.fights == 0
        gm.press("<end>")
        gm.wait_for("for today's party")
        assert fights.rating_of(fights.fights[-1]).forecast.fights > 0
    assert disk.signature(path_of("docks")) == before


def test_a_key_chosen_in_the_settings_wins(camp):
    with running(keys={"edit": "n", "recap": "f5"}) as gm:
        assert gm.screen.keymap.name("n") == "edit"
        assert gm.screen.keymap.name("f5") == "recap"
        assert "Title of the fight" in gm.press("<ctrl+p>new-f⏎")


def test_its_own_keys_can_be_chosen_and_leave_a_fights_alone(camp):
    with running(keys={"resume": "f5", "advance": "f5", "new-fight": "d"}) as gm:
        keymap = gm.screen.keymap
        assert not keymap.problems
        assert [keymap.name(key) for key in ("space", "n", "d")] == [None, None, "new-fight"]
        assert keymap.key("damage") == ""
        assert "f5 resume" in gm.text
        assert "Title of the fight" in gm.press("d")
        gm.press("<escape><f5>")
        keymap = gm.session.keymap
        assert not keymap.problems
        assert [keymap.name(key) for key in ("f5", "d")] == ["advance", "damage"]


def test_a_key_given_to_two_of_its_actions_is_named(camp):
    with running(keys={"resume": "f5", "night": "f5"}) as gm:
        assert "keys.night: `f5` is already given to resume" in gm.text
        assert gm.screen.keymap.key("night") == "P"


def test_a_wide_row_gives_the_title_more_room_than_the_foes(camp):
    do("docks", "title The cellar under the Lantern", "add Imp hp=5")
    with running((120, 36)) as gm:
        assert "Imp" in row(gm, "The cellar under the Lantern")
