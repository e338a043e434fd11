"""Pasting a list, a character or a stat block onto a fight or a campaign."""

import pytest

from beacon_saves.library.library import Library
from beacon_tui.screens.campaign import CampaignScreen
from tests.campaign_support import path_of
from tests.support import beacon
from tests.tui.driver import Gm, demo

ODILE = "# Odile\nTier 1 Rogue\nBODY d8\nFinesse 2\nGear: dagger, a lucky tooth\n"


def names(gm):
    return [each["name"] for each in gm.state["combatants"]]


@pytest.mark.parametrize("game", ["beacon-road", "wwn", "beacon-ttrpg", "aspects"])
def test_a_list_is_shown_added_by_enter_and_undone_at_once(game):
    with demo(game) as gm:
        before = names(gm)
        first, second = (
            each["name"] for each in list(gm.session.history.game.rules.creatures())[:2]
        )
        assert "Add 3 combatants?" in gm.paste(f"- 2 {first}\n- [[{second}]]\n")
        assert names(gm) == before
        gm.press("⏎")
        assert len(names(gm)) == len(before) + 3
        gm.press("u")
        assert names(gm) == before


def test_escape_adds_nobody_and_counts_can_be_changed(gm):
    before = names(gm)
    gm.paste("2 Ash Imps")
    gm.press("<escape>")
    assert names(gm) == before
    gm.paste("2 Ash Imps")
    assert "Add 3 combatants?" in gm.press("++-")


def test_a_lacking_name_is_said_and_can_be_swapped_or_made(gm):
    steps = len(gm.session.history.steps)
    screen = gm.paste("1 Ash Ipm\n2 Mudlark\n1 Zzyzx")
    assert "not added: Ash Ipm, Mudlark and Zzyzx" in screen
    assert "takes Ash Imp" in screen
    gm.press("<tab><down>m2⏎")
    assert "Not added: Zzyzx" in gm.press("⏎")
    assert gm.who("Mudlark 2")["hp"] == 21
    assert len(gm.session.history.steps) == steps + 1


def test_a_character_becomes_a_pc_and_can_be_mended_first(gm):
    assert "lucky tooth" in gm.paste(ODILE)
    gm.press("e50⏎⏎")
    odile = next(who for who in gm.session.history.table().everyone if who.name == "Odile")
    assert (odile.pc, odile.stats.sheet.body, odile.notes) == (True, 8, "Gear: a lucky tooth")
    assert odile.stats.hp == 50


def test_a_character_can_go_to_the_library_instead(gm):
    gm.paste(ODILE)
    gm.press("i⏎")
    assert "Odile" not in names(gm)
    assert Library(gm.session.history.game).creatures["Odile"]["pc"]


def test_a_stat_block_is_offered():
    with demo("wwn") as gm:
        assert "Add 1 combatant?" in gm.paste("Bog Reeve: HD 3, AC 15, Atk +4, Dmg 1d8")
        gm.press("⏎")
        assert gm.who("Bog Reeve")["ac"] == 15


def test_a_sheet_is_offered_and_a_command_is_typed(gm):
    gm.paste("Name: Tam\nWarrior, Tier 1\n")
    gm.press("⏎")
    assert "Tam" in names(gm)
    assert "› add Ash Imp x2" in gm.paste("add Ash Imp x2")


def test_a_campaign_takes_characters_as_pcs_and_creatures_as_allies():
    beacon("campaign", "camp")
    with Gm(lambda settings: CampaignScreen(path_of("camp"), settings)) as gm:
        gm.paste(ODILE)
        gm.press("⏎")
        assert "ally" in gm.paste("1 Ash Imp")
        gm.press("⏎")
        party = [(who.name, who.pc, who.side) for who in gm.session.history.table().everyone]
        assert party == [("Odile", True, "party"), ("Ash Imp", False, "party")]


def test_the_step_is_stored_whole_and_its_secret_ones_stay_secret(gm):
    gm.paste("1 Ash Imp\nReady Wizard, hidden")
    gm.press("⏎")
    path = gm.session.live.path
    assert "Ready Wizard" in beacon("log", path).stdout
    for command in ("show", "log"):
        seen = beacon(command, path, "--players")
        assert (seen.exit_code, "Ready Wizard" in seen.stdout) == (0, False)
