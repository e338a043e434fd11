"""The home screen, the library and forms, by their keys."""

import pytest

from beacon_engine import GAMES
from beacon_engine.games import load_game
from beacon_saves import catalog
from beacon_saves.library.library import Library
from beacon_tui.screens.home import Home
from tests.support import beacon, demo_shell, new_shell, press


@pytest.fixture
def shell():
    shell = new_shell()
    shell.push(Home(shell))
    yield shell
    shell.quit()


def roster(shell):
    return {who["name"]: who for who in shell.top.file.state()["combatants"]}


def go_to(shell, label):
    for _ in shell.top.boxes:
        if shell.top.boxes[shell.top.at].field.label == label:
            return
        shell.press("tab")
    pytest.fail(f"no field {label}")


def fill(shell, **values):
    for label, text in values.items():
        go_to(shell, label.replace("_", " "))
        screen = press(shell, text)
    return screen


def test_a_first_run_welcomes_and_enter_plays_an_example(shell):
    assert "Welcome" in press(shell, "")
    assert "Initiative" in press(shell, "⏎")


def test_a_party_of_four_against_six_from_nothing(shell):
    press(shell, "n⏎Docks⏎+ready war⏎+ready wiz⏎+ready rog⏎+ready tec⏎+imp x5⏎+fire⏎ ")
    assert list(roster(shell))[3:] == [
        "Ready Technician",
        *(f"Ash Imp {n}" for n in range(1, 6)),
        "Fire Fiend",
    ]
    assert "round 1" in press(shell, "q")
    assert "Round 1" in press(shell, "⏎")


def test_the_party_goes_on_from_the_home_screen(shell):
    press(shell, "⏎d5⏎qpNext week⏎")
    assert list(roster(shell)) == ["Brann", "Mira", "Vex", "Tock"]
    assert roster(shell)["Brann"]["stats"]["hp"] == 35


def test_copy_rename_search_delete_and_undelete(shell):
    def titles():
        return sorted(each.title for each in catalog.listings())

    press(shell, "n⏎One⏎qcTwo⏎rDeux⏎")
    assert titles() == ["Deux", "One"]
    assert "One" not in press(shell, "/deux")
    press(shell, "<escape>x")
    assert len(titles()) == 1
    press(shell, "u")
    assert titles() == ["Deux", "One"]


def test_a_damaged_file_is_listed_and_stops_nothing(shell, home):
    (home / "encounters").mkdir(parents=True)
    (home / "encounters/junk.beacon").write_text("junk")
    shell.top.resume()
    assert "not an encounter" in press(shell, "⏎")


def test_typed_fields_make_the_gms_own_creature_and_a_secret_is_one_key_from_revealed(shell):
    press(shell, "n⏎⏎+Imp secret hp=3⏎")
    assert roster(shell)["Imp"]["secret"]
    press(shell, "V")
    assert not roster(shell)["Imp"]["secret"]


def test_the_form_derives_as_one_types_and_shows_errors_beside_the_field(shell):
    press(shell, "n⏎⏎+Zed pc⏎")
    assert "needs hit points" in press(shell, "")
    assert "! `d7` is no attribute die" in fill(shell, Archetype="war", Tier="1", BODY="d7")
    press(shell, "⏎<backspace><ctrl+u>")
    screen = press(shell, "d10")
    assert next(row for row in screen.splitlines() if " HP " in row).split()[2] == "32"
    fill(shell, Powers="block,par")
    press(shell, "<tab><tab>Bite<tab>2/d6!⏎")
    assert roster(shell)["Zed"]["stats"]["iron"] == 19
    assert "Bite 2/d6!" in press(shell, "")


def test_editing_changes_only_what_was_changed():
    shell = demo_shell()
    press(shell, "d5⏎e")
    fill(shell, Tier="2")
    press(shell, "⏎")
    assert shell.top.history.steps[-1].command.args == {"who": ["0.1"], "tier": 2}
    assert [roster(shell)["Brann"]["stats"][key] for key in ("hp", "max_hp", "iron")] == [
        35,
        46,
        21,
    ]
    assert "Drop your changes?" in press(shell, "eX<escape>")
    press(shell, "y")
    assert "Brann" in roster(shell)
    shell.quit()


@pytest.mark.parametrize("game", GAMES)
def test_everyone_in_a_demo_can_be_edited_kept_and_added_again(game):
    shell = demo_shell(game)
    count = len(roster(shell))
    for number in range(count):
        press(shell, f"eZed{'abcdefghij'[number]}⏎Kj")
    assert len(Library(load_game(game)).creatures) == count
    press(shell, "+zeda x2⏎")
    assert len(roster(shell)) == count + 2
    assert beacon("library", "--game", game).exit_code == 0
    shell.quit()


def test_the_library_screen_makes_edits_and_deletes(shell):
    def creatures():
        return Library(load_game("beacon-road")).creatures

    press(shell, "lQuux⏎")
    fill(shell, HP="12")
    assert "12/12" in press(shell, "⏎")
    press(shell, "⏎e")
    fill(shell, HP="15")
    press(shell, "⏎")
    assert creatures() == {"Quux": {"name": "Quux", "hp": 15}}
    press(shell, "⏎xy")
    assert creatures() == {}


def test_a_library_edited_while_the_app_runs_is_read_again(shell, home):
    press(shell, "n⏎⏎+<escape>")
    (home / "library").mkdir()
    (home / "library/mine.toml").write_text('[[combatant]]\nname = "Quux"\nhp = 4\n')
    press(shell, "+quux⏎")
    assert roster(shell)["Quux"]["stats"]["hp"] == 4


def test_space_flips_a_yes_or_no_field(shell):
    assert "!" not in press(shell, "n⏎⏎N")
    press(shell, "Gob<tab><tab> ")
    fill(shell, HP="9")
    press(shell, "⏎")
    assert roster(shell)["Gob"]["pc"]


def test_a_finished_fight_is_listed_as_over(shell):
    assert " over " in press(shell, "⏎E<escape>q")


def test_hp_in_the_edit_form_cannot_be_blank_and_may_raise_the_maximum(shell):
    press(shell, "n⏎⏎+Boss hp=30⏎e")
    assert "cannot be left empty" in fill(shell, HP="<ctrl+u>")
    shell.paste("4")
    press(shell, "0⏎")
    assert [roster(shell)["Boss"]["stats"][key] for key in ("hp", "max_hp")] == [40, 40]


def test_a_broken_library_file_is_named_where_creatures_are_sought(shell, home):
    (home / "library").mkdir(parents=True)
    (home / "library/bad.toml").write_text('[[combatant]]\nname = "Ogre\n')
    assert "bad.toml, line 2" in press(shell, "n⏎⏎+ogr", (200, 36))
