"""`~` and `*`, the names that Windows bars, letter case, and what PowerShell writes."""

import codecs
import json
import os
from pathlib import Path

import pytest

from beacon_engine.games import load_game
from beacon_saves import file_names, places, tidying
from beacon_saves.settings import load_settings
from beacon_tui.screens.importing.sources import Source
from tests.support import WINDOWS, beacon, shown, windows_only
from tests.tui.driver import playing


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """The user's home folder. The commands run in an empty one beside it."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "user [1]"))
    for name in ("user [1]", "here"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "user [1]"


def done(*arguments, stdin=None):
    result = beacon(*arguments, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def names_in(file):
    return [who["name"] for who in shown(file)["combatants"]]


def tables(folder, **files):
    for creature, name in files.items():
        Path(folder, name).write_bytes(f"Name,HP\n{creature},3\n".encode())


def imported(*paths):
    found = json.loads(done("import", *paths, "--dry-run", "--json"))["creatures"]
    return sorted(creature["name"] for creature in found)


def test_every_command_knows_the_home_folder(user):
    done("new", "~/a.beacon")
    done("do", "~/a.beacon", "add Vex pc hp=9", "add Imp hp=3")
    done("sheet", "~/a", "~/a.toml")
    done("log", "~/a.beacon", "~/a.md")
    done("new", "~/b.beacon", "--from", "~/a.toml")
    done("new", "~/c.beacon", "--party-from", "~/a.beacon")
    done("campaign", "~/saga.beacon", "--from", "~/a.toml")
    done("join", "~/b.beacon", "~/saga.beacon")
    done("new", "~/d.beacon", "--campaign", "~/saga.beacon")
    done("keep", "~/a.beacon", "Imp")
    assert imported("~/a.toml") == ["Imp", "Vex"]
    assert [names_in(user / f"{each}.beacon")[0] for each in "abcd"] == ["Vex"] * 4
    assert (shown("~/saga.beacon")["title"], (user / "a.md").exists()) == ("saga", True)
    assert os.listdir() == []


def test_the_apps_prompt_knows_the_home_folder(user, path):
    from beacon_tui.screens.combat.menus import sheet_prompt

    with playing(path) as gm:
        gm.call(lambda: sheet_prompt(gm.app, gm.session).done("~/out.toml"))
    assert "Imp" in (user / "out.toml").read_text("utf-8")


def test_a_star_stands_for_several_files_where_a_command_takes_several(user):
    tables(user, Asp="a.csv", Boar="b [old].csv", Crow="c.tsv")
    assert imported("~/*.csv") == ["Asp", "Boar"]
    assert imported("~/* [old].csv") == imported("~/b [old].csv") == ["Boar"]
    assert "*.yaml" in beacon("import", "~/*.yaml").stderr
    for name in ("night-2.beacon", "night-1.beacon"):
        done("new", name)
        done("do", name, "add Vex pc hp=9", "add Imp hp=3")
    flags = ("--fights", 2, "--seed", 1, "--json")
    in_order = done("forecast", "night-1.beacon", "night-2.beacon", *flags)
    assert done("forecast", "night-*.beacon", *flags) == in_order


def test_a_star_must_fit_one_file_where_a_command_takes_one():
    done("new", "docks.beacon")
    done("do", "d*.beacon", "add Imp hp=3")
    done("sheet", "do*", "imps.toml")
    done("new", "dunes.beacon", "--from", "*.toml")
    assert names_in("dunes.beacon") == ["Imp"]
    assert "fits docks.beacon and dunes.beacon" in beacon("do", "d*.beacon", "undo").stderr
    assert "no encounter x*.beacon" in beacon("show", "x*.beacon").stderr


def test_the_commands_of_do_are_never_expanded():
    done("new", "docks.beacon")
    assert done("do", "docks.beacon", "note ~", "note *").split() == ["1", "~", "2", "*"]


def test_the_import_screen_takes_a_pattern_but_not_from_pasted_notes(user):
    def files(text):
        found = Source.of(load_game("beacon-road"), text).files
        return found and [file.source for file in found]

    tables(user, Asp="a.csv", Boar="b.csv")
    tables(".", Crow="c.csv")
    assert files("~/*.csv") == files('"~/*.csv"') == ["a.csv", "b.csv"]
    assert (files("***\nName,HP\nAsp,3"), files("*.yaml")) == (None, None)


def test_a_real_file_wins_over_a_pattern_and_over_the_home_folder():
    os.mkdir("~")
    tables(".", Asp="~/a.csv", Boar="[ab].csv", Crow="b.csv")
    assert (imported("~/a.csv"), imported("[ab].csv")) == (["Asp"], ["Boar"])
    if not WINDOWS:
        tables(".", Dog="*.csv")
        assert imported("*.csv") == ["Dog"]


BARRED = ["CON", "nul.beacon", "Aux .tar.gz", "COM1.md", "lpt².md", "CONOUT$", "fight.", "fight "]
BARRED += ["what?.md", "a*.md", "ab:c.md", 'a".md', "a|b.md", "<a>.md", "a\tb.md"]


def test_the_names_that_windows_bars():
    assert all(map(file_names.why_windows_refuses, BARRED))
    allowed = ["console.md", "com10.md", "a.con", ".con", "con-1.beacon", "[a] 火鬼's.md"]
    assert not any(map(file_names.why_windows_refuses, allowed))


@pytest.mark.parametrize("name", ["CON", "con ", "Nul", "COM¹", "fight.", "fight ", "Who? Me: no"])
@pytest.mark.parametrize("command", ["new", "campaign"])
def test_a_bare_name_gets_a_file_that_any_system_can_hold(command, name):
    done(command, name)
    (file,) = places.saved_files().values()
    assert not file_names.why_windows_refuses(file.name)
    assert places.find_encounter(name) == file


@windows_only
@pytest.mark.parametrize("name", [*BARRED, "con/fight.md", "old./fight.md"])
def test_windows_refuses_such_a_path_and_says_why(path, name):
    for command in (["new"], ["campaign"], ["sheet", path], ["log", path]):
        result = beacon(*command, f"./{name}")
        assert (result.exit_code, "not saved: Windows" in result.stderr) == (2, True), result.stderr
    assert os.listdir() == []


@pytest.mark.skipif(WINDOWS, reason="Windows cannot hold such a file")
@pytest.mark.parametrize("name", ["CON", "what?", "a*b", "fight.", "fight "])
def test_elsewhere_a_file_with_such_a_name_is_made_and_opens(name):
    done("new", places.encounters_folder() / f"{name}.beacon")
    done("do", name, "add Imp hp=3")
    assert names_in(name) == ["Imp"]


def test_a_rename_may_change_only_the_case():
    done("new", "DOCKS")
    renamed = tidying.rename(places.find_encounter("DOCKS"), "Docks")
    assert (os.listdir(renamed.parent), shown(renamed)["title"]) == (["docks.beacon"], "Docks")


def test_a_numbered_file_is_not_in_its_own_way():
    done("new", "docks")
    done("new", "docks-2")
    assert tidying.rename(places.find_encounter("docks-2"), "DOCKS").name == "docks-2.beacon"


POWERSHELL = {
    "> in 5": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf8 in 5": lambda text: codecs.BOM_UTF8 + text.encode(),
    "> in 7": str.encode,
}


@pytest.mark.parametrize("way", POWERSHELL)
def test_what_powershell_writes_is_read(way, home):
    def through_powershell(text):
        return POWERSHELL[way](text.replace("\n", "\r\n"))

    done("new", "a.beacon")
    done("do", "a.beacon", stdin=through_powershell("add Zoë pc hp=9\n# 上\nadd 上鬼 hp=3\n"))
    written = {
        Path("sheet.txt"): done("sheet", "a.beacon"),
        Path("copy.beacon"): Path("a.beacon").read_text("utf-8"),
        Path("table.csv"): "Name,HP\n上鬼,3\n",
        places.settings_file(): 'game = "wwn"\n',
    }
    home.mkdir(exist_ok=True)
    for file, text in written.items():
        file.write_bytes(through_powershell(text))
    done("new", "b.beacon", "--from", "sheet.txt")
    assert (
        names_in("a.beacon") == names_in("b.beacon") == names_in("copy.beacon") == ["Zoë", "上鬼"]
    )
    for name, source in (("one", "sheet.txt"), ("two", "copy.beacon")):
        done("campaign", name, "--from", source)
        assert names_in(name) == ["Zoë"]
    assert (imported("table.csv"), load_settings().game) == (["上鬼"], "wwn")


def test_a_pipe_from_powershell_may_begin_with_two_marks():
    done("new", "a.beacon")
    done("do", "a.beacon", stdin=codecs.BOM_UTF8 * 2 + "add Zoë hp=9\r\n".encode())
    assert names_in("a.beacon") == ["Zoë"]


def test_log_writes_utf_8_with_plain_line_ends_over_what_powershell_left(path):
    Path("recap.md").write_bytes("# Old\r\n".encode("utf-16"))
    done("log", path, "recap.md")
    assert Path("recap.md").read_bytes().decode() == done("log", path)
    assert "火鬼" in done("log", path)
