"""Campaigns, by way of the `beacon` command."""

from beacon_saves import places
from tests.support import beacon, shown


def do(name, *lines):
    result = beacon("do", name, *lines)
    assert result.exit_code == 0, result.output
    return result.output


def refused(*words):
    result = beacon(*words)
    assert result.exit_code == 2, result.output
    return result.output


def fight(name, campaign="camp"):
    result = beacon("new", name, "--campaign", campaign, "--seed", 1)
    assert result.exit_code == 0, result.output
    do(name, "add Imp hp=9")


def who(name, member):
    return next(each for each in shown(name)["combatants"] if each["name"] == member)


def hp(name):
    """Of the party, by name."""
    everyone = shown(name)["combatants"]
    return {each["name"]: each["stats"]["hp"] for each in everyone if each["side"] == "party"}


def statuses(name="camp"):
    return {each["title"]: each["status"] for each in shown(name)["fights"]}


def path_of(name):
    return places.find_encounter(name)
