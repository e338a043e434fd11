"""What a fight does not use is not loaded, by its first frame or its first keys."""

import subprocess
import sys
from pathlib import Path

import pytest

from beacon_engine.games import GAMES
from beacon_saves import places
from tests.support import beacon

SCRIPT = """
import sys
from pathlib import Path
from beacon_tui.launch import screen_of
from tests.tui.driver import Gm
with Gm(lambda settings: screen_of(Path(sys.argv[1]), settings)) as gm:
    gm.press("j ")
    print(*sys.modules)
"""
UNUSED = {
    *("magic.spells", "magic.arts"),
    *("form", "forms"),
    *("importers", "importing", "yaml", "tomlkit"),
    *("tactics", "forecast", "forecasting"),
    *("phones", "seats", "websockets", "segno", "ifaddr"),
    *("skimming", "msgspec"),
}


def loaded_by(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, text=True, cwd=Path(__file__).parents[2]).split()


@pytest.mark.parametrize("game", GAMES)
def test_a_plain_fight_loads_no_spell_form_importer_tactic_or_phone(game):
    beacon("new", "plain", "--game", game, "--seed", 1)
    health = "" if game == "aspects" else "hp=9"
    assert (
        beacon("do", "plain", f"add Ann pc {health}", f"add Rat {health}", "start").exit_code == 0
    )
    loaded = loaded_by(SCRIPT, places.find_encounter("plain"))
    packages = {name.split(".")[2] for name in loaded if name.startswith("beacon_engine.games.")}
    assert packages == {game.replace("-", "_")}
    assert [name for name in loaded for part in UNUSED if f".{part}." in f".{name}."] == []


def test_the_app_and_its_dice_do_without_openssl_and_leave_it_to_be_imported():
    script = """
import sys
from beacon_engine.dice.roller import seeded
from beacon_tui.launch import load_asyncio_without_tls
load_asyncio_without_tls()
import beacon_tui.app, beacon_tui.screens.by_path
seeded("key")(20)
print(*sys.modules)
import ssl
"""
    loaded = loaded_by(script)
    assert "asyncio" in loaded
    assert {"_ssl", "_hashlib", "cattrs"} & set(loaded) == set()
