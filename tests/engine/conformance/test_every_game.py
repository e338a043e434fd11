"""What every game must do, whatever is typed at it."""

import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal, games
from beacon_engine.forecast.fights import play_fights
from beacon_engine.games import every_game, load_game
from beacon_engine.history.building import Builder
from beacon_engine.history.describing import fields_of
from beacon_engine.model.facts import (
    Damaged,
)
from beacon_engine.model.views import text_of
from beacon_engine.report.lookup import entries
from beacon_saves.encounters import file_format
from beacon_saves.encounters.starting import example
from beacon_tui.keyboard.keymap import ACTIONS
from beacon_tui.lines.fitting import cells
from beacon_tui.styles.ascii import ASCII
from tests.support import SIZES, Fight, random_line
from tests.toy import TOY, TOY_FOLDER, toy_registered
from tests.tui.driver import demo


def test_the_toy_game_is_under_200_lines_in_all():
    files = [path for path in TOY_FOLDER.rglob("*") if path.suffix in (".py", ".toml", ".txt")]
    assert 0 < sum(len(path.read_text("utf-8").splitlines()) for path in files) < 200


def test_the_toy_game_leaves_no_trace():
    with toy_registered():
        assert Fight.example(TOY).state["title"] == "Closing Time"
    assert [name for name in (*GAMES, *sys.modules, *vars(games)) if TOY in name] == []
    assert "another game" not in Fight("wwn").refused("add Stranger guard=1")


def render(history):
    table, game = history.table(), history.game
    groups = game.view.sections(table)
    here = {key for key, who in table.combatants.items() if not who.is_waiting}
    assert {key for group in groups for key in group.ids} == here  # a wave is listed apart
    for who in table.everyone:
        assert len(game.view.cells(table, who)) == len(game.view.columns)
        assert all(pane.title for pane in game.view.panes(table, who))
        assert isinstance(game.view.peril(table, who), str)
        assert all(note.text for note in game.view.notes(table, who))
        assert text_of(game.view.vitals(table, who))
        assert game.view.condition(table, who)
    assert table.phase is None or table.phase in game.rules.phases(table)
    assert set(game.view.prompt_verbs(table)) <= set(game.verbs)
    assert isinstance(game.view.prompt(table), str)
    for step in history.steps[-1:]:
        assert all(suggestion.text for suggestion in game.view.reactions(table, step))


@settings(max_examples=12)
@given(seed=st.integers(0, 10**6))
def test_random_commands_never_crash_and_undo_and_saving_are_exact(game, seed):
    random, data = Random(seed), example(game)
    history = file_format.read(data, game).history

    def do(line):
        nonlocal data
        data += file_format.encode_record(history.do(line).record)

    for _ in range(60):
        before, moves, line = history.encounter, len(history.done), random_line(history, random)
        try:
            do(line)
        except Refusal:
            assert history.encounter == before
            continue
        render(history)
        if history.pending:
            assert history.encounter == before
        elif len(history.done) == moves + 1:
            after = history.encounter
            do("undo")
            assert history.encounter == before, line
            assert list(history.encounter.combatants) == list(before.combatants)
            do("redo")
            assert history.encounter == after, line
    reopened = file_format.read(data, game)
    assert not reopened.lost_line
    assert reopened.history.encounter == history.encounter
    assert reopened.history.pending == history.pending
    assert list(reopened.history.steps) == list(history.steps)
    assert (reopened.history.done, reopened.history.undone) == (history.done, history.undone)


def test_attack_damage_and_heal_have_the_same_shape(game):
    verbs = load_game(game).verbs
    for name, key in (("damage", "d"), ("heal", "h")):
        assert [param.name for param in verbs[name].params[:2]] == ["who", "amount"]
        assert "amount" in verbs[name].rolls
        assert verbs[name].key.key == key
    assert [param.name for param in verbs["attack"].params[:2]] == ["who", "roll"]
    assert verbs["attack"].key[:2] == ("a", "aim")
    for name in ("attack", "damage", "act"):
        assert "by" in [param.name for param in verbs[name].params]


def test_a_key_means_one_thing_in_every_game(game):
    meanings = {key: name for name, (key, _) in ACTIONS.items()}
    for each in (load_game(game), *every_game()):
        for verb in each.verbs.values():
            assert verb.name not in ACTIONS
            if verb.key:
                assert meanings.setdefault(verb.key.key, verb.name) == verb.name


def test_another_games_verbs_and_fields_are_named_as_such(game):
    fight, own = Fight.example(game), load_game(game)
    fields = {field.name for field in own.fields}
    for other in every_game():
        for verb in other.verbs.keys() - own.verbs.keys():
            assert "another game" in fight.refused(f"{verb} all")
        for field in {field.name for field in other.fields} - fields:
            assert "another game" in fight.refused(f"add Stranger {field}=1")


def test_a_combatant_is_made_again_from_its_description(game):
    rules = load_game(game)
    example = Fight.example(game).history.table()
    first = Builder(rules, "First", 1, homebrew=example.homebrew)
    for who in example.everyone:
        first.add(fields_of(rules, who))
    for creature in rules.rules.creatures():
        first.add(creature)
    again = Builder(rules, "Again", 2, homebrew=example.homebrew, fresh=True)
    for who in first.table.everyone:
        again.add(fields_of(rules, who))
    assert again.encounter.combatants == first.encounter.combatants


def test_the_example_plays_itself_out_and_a_seed_repeats(game):
    history = Fight.example(game).history
    forecast = play_fights(history.game, history.encounter, 7, range(30))
    assert forecast == play_fights(history.game, history.encounter, 7, range(30))
    assert (forecast.fights, forecast.unfinished) == (30, 0)


def test_everything_in_the_look_up_has_words(game):
    assert all(entry.text for entry in entries(load_game(game), Fight(game).history.table()))


@pytest.mark.parametrize("size", SIZES)
def test_the_demo_fills_the_screen_and_has_an_ascii_form(game, size):
    with demo(game, size) as gm:
        for _ in range(30):
            screen = gm.press(" ")
            assert screen.translate(ASCII).isascii()
            rows = screen.split("\n")
            assert [cells(row) for row in rows] == [size[0]] * size[1]
            framed = [row for row in rows if row[0] in "╭│╰"]
            assert len(framed) >= size[1] - 6
            assert all(row[-1] in "╮│╯" for row in framed)


def test_damage_takes_a_type(game):
    assert (
        Fight.example(game)
        .do("option dice=auto", "damage foes 1 thermal")
        .history.steps[-1]
        .facts_of(Damaged)
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_real_game_has_the_same_files_and_folders(name):
    folder = Path(games.__file__).parent / name.replace("-", "_")
    found = {path.name for path in folder.iterdir() if path.name[0] != "."} - {"__pycache__"}
    modules = {"__init__.py", "game.py", "stats.py"}
    # These become packages where a game has classes, or reads formats of its own.
    parts = ("book", "fields", "importing", "tactics")
    modules |= {part if part in found else f"{part}.py" for part in parts}
    assert found == modules | {"view", "rules", "verbs", "data"}
