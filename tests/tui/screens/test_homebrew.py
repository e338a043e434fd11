"""Homebrew without an editor, by its keys."""

import pytest
from attrs import Factory, fields_dict, frozen

from beacon_engine import GAMES
from beacon_engine.games import load_game
from beacon_engine.history.building import blank_scope
from beacon_engine.rules.rulebook import read_data
from beacon_saves.library.library import Library
from beacon_tui.screens.campaign import CampaignScreen
from beacon_tui.screens.combat.screen import CombatScreen
from beacon_tui.screens.homebrew import HomebrewScreen
from beacon_tui.screens.homebrew.form_fields import entry_of, keys_of, texts_of, unasked
from beacon_tui.screens.library import LibraryScreen
from tests.campaign_support import do, fight, path_of
from tests.support import beacon
from tests.tui.driver import Gm, demo, playing

NUMBERS = {"beacon-road": "defense", "wwn": "ac", "beacon-ttrpg": "dodge", "aspects": "snags"}
TO_THE_NUMBER = {"beacon-road": "<tab>" * 4}


def brewing(game="beacon-road"):
    return Gm(lambda settings: HomebrewScreen(game))


def shelved(game="beacon-road"):
    return Library(load_game(game)).homebrew


def carried(gm):
    return gm.session.history.encounter.homebrew


def selected(gm):
    return gm.session.need_targets()[0].name


@pytest.fixture
def mine(home):
    (home / "library").mkdir(parents=True)
    return home / "library/mine.toml"


@pytest.mark.parametrize("game", GAMES)
def test_a_condition_is_made_given_changed_updated_and_deleted(game):
    key, to_it = NUMBERS[game], TO_THE_NUMBER.get(game, "<tab>" * (1 + (game == "aspects")))
    first = {"text": "Slow and cold.", key: 1}
    with demo(game) as gm:
        gm.press(f"Zcondition⏎Deep Chill<tab>Slow and cold.{to_it}1⏎")
        assert shelved(game) == {"condition": {"deep-chill": first}}
        gm.press("⏎g⏎")
        assert isinstance(gm.screen, CombatScreen)
        assert "deep-chill" in gm.who(selected(gm))

        assert "has an older deep-chill" in gm.press(f"Z⏎e{to_it}2⏎")
        steps = len(gm.session.history.steps)
        gm.press("y<escape>")
        assert carried(gm)["condition"]["deep-chill"][key] == 2
        assert len(gm.session.history.steps) == steps + 1
        gm.press("u")
        assert carried(gm)["condition"]["deep-chill"] == first

        assert "older here" in gm.press("Z")
        assert "older here" not in gm.press("⏎u")
        assert "only here" in gm.press("⏎xy")
        assert not shelved(game).get("condition")
        gm.press("⏎e⏎")
        assert shelved(game) == {"condition": {"deep-chill": first | {key: 2}}}


@pytest.mark.parametrize(
    ("game", "table", "typed", "field"),
    [
        ("beacon-road", "weapon", "d12", "weapon"),
        ("beacon-road", "ability", "Hardy.<tab><tab><tab>10", "abilities"),
        ("wwn", "weapon", "2d4<tab>2/15", "weapon"),
        ("wwn", "armor", "17", "armor"),
        ("beacon-ttrpg", "weapon", "d6+2", "weapon"),
    ],
)
def test_what_is_no_effect_is_handed_out_at_once(game, table, typed, field):
    with demo(game) as gm:
        gm.press(f"Z{table}⏎quux<tab>{typed}⏎⏎g⏎")
        history = gm.session.history
        assert "quux" in str(history.game.rules.describe(gm.session.need_targets()[0])[field])
        assert carried(gm)[table]["quux"] == shelved(game)[table]["quux"]


def test_a_power_shows_its_damage_and_can_be_used():
    with demo() as gm:
        assert "Deals 3d6 glacial" in gm.press("Zpower⏎zap<tab><tab>3d6<tab>gla<tab>")
        gm.press("⏎⏎g⏎")
        assert shelved()["power"]["zap"] == {"damage": "3d6", "types": ["glacial"]}
        gm.do("power zap fiend damage=11 by=Brann")
        assert gm.who("Fire Fiend")["hp"] == 110 - 2 * 11  # it is vulnerable to glacial


def test_a_book_entry_is_copied_whole():
    with brewing() as gm:
        gm.press("ice-dart⏎c⏎")
    printed = read_data("beacon_engine.games.beacon_road", "powers.toml")["power"]["ice-dart"]
    assert shelved() == {"power": {"ice-dart-2": printed}}


@pytest.mark.parametrize(
    ("typed", "field", "problem"),
    [
        ("weapon⏎maul<tab>2d6", "die", "should be one die"),
        ("weapon⏎maul<tab>", "die", "cannot be left empty"),
        ("power⏎zap<tab>Ouch.<tab>3x", "damage", "Bad dice"),
        ("power⏎zap<pagedown>burning", "vs", "needs a defense, such as iron."),
        ("boon⏎roll<tab>Lucky.", "name", "Commands use the word"),
        ("boon⏎burning<tab>Hot.", "name", "already a wound"),
        ("boon⏎9 lives<tab>Lucky.", "name", "Begin with a letter"),
    ],
)
def test_an_error_names_its_field_and_loses_nothing(typed, field, problem):
    with brewing() as gm:
        gm.press(typed)
        values = gm.screen.draft.values
        gm.press("⏎")
        assert gm.screen.slot.field.name == field
        assert problem in gm.screen.slot.error
        assert gm.screen.draft.values == values
    assert shelved() == {}


def test_a_failed_save_keeps_the_form(home):
    (home / "library").mkdir(parents=True)
    (home / "library/beacon-road.toml").write_text("oops = ")
    with brewing() as gm:
        assert "Nothing was saved" in gm.press("boon⏎lucky<tab>Smiled on.⏎")
        assert gm.screen.draft.values["text"] == "Smiled on."


def test_a_faulty_entry_is_mended_in_its_own_file(mine):
    mine.write_text('# Mine\n[weapon.maul]\ndie = "big"  # so big\n')
    with brewing() as gm:
        assert "faulty" in gm.text
        assert "faulty" not in gm.press("⏎ed12⏎")
    assert mine.read_text() == '# Mine\n[weapon.maul]\ndie = "d12"  # so big\n'


def test_the_core_rule_has_a_form_of_its_own():
    with brewing() as gm:
        gm.press("boon⏎lucky<pageup><tab><tab> Luckier.⏎⏎")
    assert shelved()["boon"]["lucky"] == {"core": {"text": "Luckier."}}


def test_the_library_and_the_palette_lead_to_it():
    with Gm(lambda settings: LibraryScreen("wwn")) as gm:
        assert "New armor…" in gm.press("<down><down>⏎")
        assert "New armor…" not in gm.press("<tab>")
    with demo() as gm:
        gm.press("<ctrl+p>homebrew")
        gm.wait_for("Make or change your own")
        gm.press("⏎")
        gm.wait_for("New power…")


@pytest.mark.parametrize("game", GAMES)
def test_every_book_entry_passes_through_its_form_unchanged(game):
    game = load_game(game)
    rulebook, layouts, scope = game.rules.rulebook, game.view.homebrew_layouts(), blank_scope(game)
    for table, entries in rulebook.as_printed.items():
        kind = rulebook.tables[table]
        keys = keys_of(kind, layouts)
        for name, entry in entries.items():
            kept = {key: entry[key] for key in unasked(kind, layouts) if key in entry}
            again = entry_of(keys, texts_of(keys, entry), scope) | kept
            assert rulebook.checked({table: {name: again}}) == rulebook.printed, name


@pytest.mark.parametrize("game", GAMES)
def test_the_labels_name_real_keys(game):
    for kind, layout in load_game(game).view.homebrew_layouts().items():
        assert {key.name for keys in layout.values() for key in keys} <= set(fields_dict(kind))


def test_a_class_that_no_game_describes_gets_a_form():
    @frozen
    class Spell:
        spell_level: int
        schools: tuple[str, ...] = ()
        odd: dict[str, str] = Factory(dict)

    keys = keys_of(Spell, {})
    assert [key.field.label for key in keys] == ["Spell level", "Schools", "Odd"]
    typed = {"spell_level": "3", "schools": "fire, air", "odd": '{ a = "b" }'}
    entry = {"spell_level": 3, "schools": ["fire", "air"], "odd": {"a": "b"}}
    assert entry_of(keys, typed, blank_scope(load_game("wwn"))) == entry


def test_the_aftermath_leads_to_it():
    with demo() as gm:
        gm.press("E")
        assert "New power…" in gm.press("Z")


def test_a_campaigns_copy_is_updated_and_reaches_its_prepared_fight(mine):
    mine.write_text('[weapon.maul]\ndie = "d10"\n')
    assert beacon("campaign", "camp").exit_code == 0
    do("camp", "add Ada pc hp=20 weapon=maul")
    fight("first")
    with Gm(lambda settings: CampaignScreen(path_of("camp"))) as gm:
        assert "This campaign has an older maul" in gm.press("Z⏎ed12⏎")
        gm.press("y")
    with playing(path_of("first")) as gm:
        assert carried(gm)["weapon"]["maul"] == {"die": "d12"}
        gm.press("Z⏎ed4⏎y")
    do("camp", "damage Ada 1")
    with playing(path_of("first")) as gm:  # the fight's own update outlasts following the party
        assert gm.who("Ada")["hp"] == 19
        assert carried(gm)["weapon"]["maul"] == {"die": "d4"}
