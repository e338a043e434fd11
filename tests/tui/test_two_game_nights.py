"""A new GM's campaign, played by keys alone from the home screen."""

from beacon_engine.forecast.fights import play_fights
from beacon_tui.screens.home import HomeScreen
from tests.tui.driver import Gm

PARTY = ["Ready Warrior", "Ready Rogue", "Ready Wizard", "Vex"]


def at_home(**settings):
    return Gm(lambda settings: HomeScreen(), **settings)


def party(gm):
    return {each["name"]: each["stats"] for each in gm.state["combatants"] if each["pc"]}


def test_the_second_fight_is_rated_against_the_party_as_it_now_is():
    with at_home() as gm:
        assert "Nobody is in the party yet" in gm.press("N⏎Ashes⏎")
        gm.press("+warrior⏎+rogue⏎+wizard⏎NVex⏎20⏎")
        fresh = party(gm)
        assert list(fresh) == PARTY

        gm.press("nDocks⏎+dock thug x2⏎q")
        gm.press("nCellar⏎+ash imp x6⏎q")
        assert "0 of 3 fights done" in gm.press("nTower⏎+marsh wolf x4⏎q")

        assert "Docks · Prep" in gm.press(" ")
        as_prepared = party(gm)
        assert "Round 1" in gm.press(" ")
        gm.press("dwarrior 25 box=none⏎drogue 6 box=none⏎")
        assert "E finish" in gm.press("dthug* 99⏎")
        hurt = party(gm)
        assert hurt["Ready Warrior"]["hp"] < fresh["Ready Warrior"]["hp"] // 2
        assert "Carried home" in gm.press("E")

        gm.press("r")
        assert "1 of 3 fights done" in gm.press("<escape>q")
        assert party(gm)["Ready Warrior"]["hp"] > hurt["Ready Warrior"]["hp"]

        gm.press("<tab>e<ctrl+f>tier 2⏎⏎")
        tonight = party(gm)
        assert tonight["Ready Warrior"]["tier"] == 2
        assert tonight != as_prepared
        gm.press("qq")
        assert not gm.running

    with at_home(forecast=True) as gm:
        assert "space opens the next fight, Cellar" in gm.press("⏎")
        assert party(gm) == tonight
        gm.wait_for("for today's party")
        fights = gm.screen.fights
        rated = fights.rating_of(fights.selected).forecast
        assert rated.rating in next(row for row in gm.text.split("\n") if "▶ Cellar" in row)

        assert "Cellar · Prep" in gm.press(" ")
        assert party(gm) == tonight
        history = gm.session.history
        cellar = history.encounter
        numbers = range(rated.fights)
        assert rated == play_fights(history.game, cellar, cellar.seed, numbers, "sensible")
