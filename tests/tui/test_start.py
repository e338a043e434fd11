"""What a fight does not use is not loaded, by its first frame or its first keys."""

import subprocess
import sys
from pathlib import Path

import pytest

from beacon_engine.games import GAMES, load_game
from beacon_saves import places
from tests.support import beacon
from tests.tui.driver import playing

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
    *("magic.spells", "magic.arts", "rules.arts", "rules.special_powers"),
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
    assert "beacon_engine.games.beacon_road.rules.powers" not in loaded
    assert packages == {game.replace("-", "_")}
    assert [name for name in loaded for part in UNUSED if f".{part}." in f".{name}."] == []


def test_the_app_and_its_dice_do_without_openssl_and_leave_it_to_be_imported():
    script = """
import sys
from beacon_engine.dice.roller import seeded
from beacon_tui.unused_modules import load_asyncio_without_tls
load_asyncio_without_tls()
import beacon_tui.app, beacon_tui.screens.by_path
seeded("key")(20)
print(*sys.modules)
import ssl
"""
    loaded = loaded_by(script)
    assert "asyncio" in loaded
    assert {"_ssl", "_hashlib", "cattrs"} & set(loaded) == set()


def test_what_our_libraries_import_in_vain_loads_only_if_it_is_asked_for():
    script = """
import sys
from beacon_tui.unused_modules import postpone_unused_modules
postpone_unused_modules()
import attrs, beacon_tui.app, beacon_tui.screens.by_path, beacon_saves.encounters.skimming
print(*(name for name, module in sys.modules.items() if "__file__" in vars(module)))
from textual.types import NoSelection
from textual.widgets import Select
assert isinstance(Select.NULL, NoSelection)
assert attrs.validators.instance_of(int).type is int
"""
    loaded = loaded_by(script)
    assert {"attrs", "msgspec", "textual.command"} <= set(loaded)
    postponed = {"attr.validators", "lzma", "msgspec.inspect", "textual.widgets._tree"}
    assert postponed & set(loaded) == set()


def test_the_gm_is_told_before_any_key_of_panes_that_cannot_be_shown(monkeypatch):
    beacon("new", "plain", "--seed", 1)
    beacon("do", "plain", "add Ann pc hp=9", "add Rat hp=6")
    view = type(load_game("beacon-road").view)
    sound = view.panes

    def broken(self, table, who):
        return {}[who.name] if who.name == "Rat" else sound(self, table, who)

    monkeypatch.setattr(view, "panes", broken)
    with playing(places.find_encounter("plain"), size=(120, 36)) as gm:
        assert gm.text.count("part of it cannot be shown") == 1
