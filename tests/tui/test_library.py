"""The library's screen, by its keys."""

import pytest

from beacon_engine import GAMES
from beacon_engine.games import load_game
from beacon_engine.model.views import text_of
from beacon_saves.library.library import Library
from beacon_tui.lines.card import creature_card, creature_numbers
from beacon_tui.screens.home import HomeScreen
from beacon_tui.screens.library import LibraryScreen
from tests.tui.driver import Gm

QUUX = '[[combatant]]\nname = "Quux"\nhp = 4\niron = 17\n'


def library(game="beacon-road", size=(80, 24)):
    return Gm(lambda settings: LibraryScreen(game), size)


def creatures():
    return Library(load_game("beacon-road")).creatures


@pytest.fixture
def shelve(home):
    (home / "library").mkdir(parents=True)
    return (home / "library/mine.toml").write_text


def test_it_makes_edits_and_deletes():
    with library() as gm:
        assert "12/12" in gm.press("Quux⏎<tab>12⏎")
        gm.press("⏎e<tab>15⏎")
        assert creatures() == {"Quux": {"name": "Quux", "hp": 15}}
        assert "15/15" in gm.text
        assert "15/15" not in gm.press("⏎xy")
        assert creatures() == {}


def test_a_name_in_use_is_refused_and_the_form_stays(shelve):
    shelve(QUUX)
    with library() as gm:
        assert "already has Quux" in gm.press("⏎Quux<tab><tab>9⏎")
        gm.press("<shift+tab><shift+tab>Zork⏎")
    assert {name: each["hp"] for name, each in creatures().items()} == {"Quux": 4, "Zork": 9}


def test_a_click_outside_the_delete_confirmation_deletes_nothing(shelve):
    shelve(QUUX)
    with library() as gm:
        gm.press("<down><down><down>⏎x")
        asking, top = gm.screen, gm.where("Delete Quux")[1]
        for place in [(x, y) for y in range(0, top, 2) for x in (4, 60)] + [(4, 3), (4, 3)]:
            gm.click(place)
        assert gm.screen is asking
        gm.press("<escape>")
        assert gm.screen.list.picked == "Quux"
    assert list(creatures()) == ["Quux"]


def test_numbers_stand_under_their_headings(shelve):
    shelve(QUUX + '[[combatant]]\nname = "[/]Broken"\nhp = "lots"\n')
    with library() as gm:
        rows = gm.text.split("\n")
        headings, quux = (next(row for row in rows if word in row) for word in ("IRON", "Quux"))
        assert quux.index("17") + 2 == headings.index("IRON") + 4
        assert "! has a mistake" in next(row for row in rows if "[/]Broken" in row)


def test_tab_goes_through_the_games():
    with library(next(iter(GAMES))) as gm:
        for title in [*GAMES.values()][1:]:
            assert f"Library · {title}" in gm.press("<tab>")


def test_a_pasted_table_is_imported_and_listed():
    with library() as gm:
        assert "1 new" in gm.paste("Name,HP\nOx,9")
        gm.press("⏎")
        assert "Ox" in gm.screen.list.items


def test_a_broken_file_is_named(shelve):
    shelve('[[combatant]]\nname = "Ogre\n')
    with library(size=(200, 36)) as gm:
        assert "mine.toml, line 2" in gm.text


def test_only_the_creatures_near_the_screen_are_worked_out_and_only_once(shelve, monkeypatch):
    shelve("".join(f'[[combatant]]\nname = "Rat no {n}"\nhp = 1\n' for n in range(2000)))
    tried, real = [], Library.tried
    monkeypatch.setattr(Library, "tried", lambda *given: tried.append(given) or real(*given))
    with library() as gm:
        gm.press("rat no")
    assert len(tried) < 60


def test_the_numbers_of_a_changed_entry_are_worked_out_again():
    shelf = Library(load_game("beacon-road"))
    for hp in (4, 9):
        numbers = creature_numbers(shelf, "Ox", {"name": "Ox", "hp": hp})
        assert text_of(numbers).split()[:4] == ["HP", str(hp), "IRON", "8"]


def test_a_library_edited_while_the_app_runs_is_read_again(shelve):
    with Gm(lambda settings: HomeScreen()) as gm:
        gm.press("n⏎⏎+<escape>")
        shelve(QUUX)
        gm.press("+quux⏎")
        assert gm.who("Quux")["hp"] == 4


def test_a_broken_file_is_named_where_creatures_are_sought(shelve):
    shelve('[[combatant]]\nname = "Ogre\n')
    with Gm(lambda settings: HomeScreen(), (200, 36)) as gm:
        assert "mine.toml, line 2" in gm.press("n⏎⏎+ogr")


def test_typed_fields_make_the_gms_own_creature_and_a_secret_is_one_key_from_revealed():
    with Gm(lambda settings: HomeScreen()) as gm:
        gm.press("n⏎⏎+Imp secret hp=3⏎")
        assert [(each["name"], each["secret"]) for each in gm.state["combatants"]] == [
            ("Imp", True)
        ]
        gm.press("V")
        assert not gm.state["combatants"][0]["secret"]


def test_the_cursor_goes_to_what_was_just_made_and_its_numbers_keep_their_names():
    with library() as gm:
        screen = gm.press("⏎Quux<tab><tab>9⏎")
        assert gm.screen.list.picked == "Quux"
        assert "GRIT 8" in screen
        assert "Deleted Quux." in gm.press("⏎xy")


@pytest.mark.parametrize(
    ("fields", "hp"), [({"hd": 1}, "~4"), ({"hd": 8}, "~36"), ({"hd": 8, "hp": 9}, "9")]
)
def test_hit_dice_are_listed_by_their_average(fields, hp):
    numbers = creature_numbers(Library(load_game("wwn")), "Thug", {"name": "Thug", **fields})
    assert text_of(numbers).split()[:2] == ["HP", hp]


def test_a_card_gives_morale_once_and_its_figures_fit_a_narrow_pane():
    entry = {"name": "Thug", "hd": 2, "ml": 8, "inst": 10, "speed": 120}
    card = creature_card(Library(load_game("wwn")), "Thug", entry, room=24)
    rows = [text_of(each) for each in card.lines]
    assert " ".join(rows).count("ML") == 1
    assert "Speed 120'  Instinct 10" in rows
    assert "rolls 2d8" in rows[-1]
