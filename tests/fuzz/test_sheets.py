"""Spoilt sheets, homebrew and triggers make a sound encounter, or are refused."""

import json
import tomllib
from functools import cache
from pathlib import Path

import pytest
import tomlkit

from beacon_engine import GAMES, games
from beacon_engine.games import load_game
from beacon_engine.language.completion import complete
from beacon_engine.language.words import quote
from beacon_saves.encounters import file_format
from beacon_saves.encounters.starting import example, example_sheet, prepare
from beacon_saves.library.sheets import Sheet
from beacon_saves.settings import Settings

from .soundness import A_ROUND, check_played, or_refused
from .spoiling import for_seeds, spoilt_data, spoilt_text

pytestmark = pytest.mark.parametrize("game", GAMES)
TYPED = [
    'when round=2 "add Imp x2" "clock Doom 4" auto',
    'when round=each "damage party 1d4" repeat',
    'when hurt=all "tag all shaken" "note all It hurts."',
    'when start=party "heal party 2" auto repeat',
    'when down=foes "brief Run." replaces=1',
    'add Ox notes="Slow, but: strong."',
    "brief The roof is on fire.",
]


@cache
def set_piece(game):
    return example(game, set_piece=True)


@cache
def printed_entries(game):
    """The book's entries by their table. They are in the format of homebrew."""
    tables, found = load_game(game).rules.rulebook.tables, {}
    for path in sorted((Path(games.__file__).parent / game.replace("-", "_")).rglob("*.toml")):
        for table, entries in tomllib.loads(path.read_text("utf-8")).items():
            if table in tables:
                found.setdefault(table, []).extend(entries.items())
    return found


def check_sheet(game, text, lines=A_ROUND):
    encounter = None
    with or_refused():
        encounter = prepare("Test", Settings(), game, seed=1, sheet=Sheet(text, "sheet"))
    if encounter:
        check_played(file_format.header(encounter), lines)


@for_seeds(8)
def test_a_spoilt_set_piece(game, random):
    text = example_sheet(game, set_piece=True).text
    if random.random() < 0.2:
        check_sheet(game, spoilt_text(random, text))
    else:
        check_sheet(game, tomlkit.dumps(spoilt_data(random, tomllib.loads(text))))


@for_seeds(8)
def test_spoilt_triggers_in_a_sheet(game, random):
    sheet = tomllib.loads(example_sheet(game, set_piece=True).text)
    owner = random.choice([sheet, *(each for each in sheet["combatant"] if "when" in each)])
    owner["when"] = spoilt_data(random, owner["when"], [sheet["when"]])
    check_sheet(game, tomlkit.dumps(sheet))


@for_seeds(8)
def test_spoilt_typed_triggers_and_notes(game, random):
    lines = [spoilt_text(random, random.choice(TYPED), TYPED) for _ in range(4)]
    scope = file_format.read(set_piece(game), game).history.scope()
    for line in lines:
        complete(line[: random.randint(0, len(line))], scope)
    check_played(set_piece(game), [*lines, *A_ROUND])


@for_seeds(8)
def test_spoilt_triggers_in_a_file(game, random):
    header = json.loads(set_piece(game))
    header["state"]["triggers"] = spoilt_data(random, header["state"]["triggers"])
    saved, opened = f"{json.dumps(header)}\n".encode(), None
    with or_refused():
        opened = file_format.read(saved, game)
    if opened:
        check_played(saved, A_ROUND)


@for_seeds(8)
def test_spoilt_homebrew(game, random):
    table, entries = random.choice(sorted(printed_entries(game).items()))
    name, entry = random.choice(entries)
    others = [other for _, other in random.choices(entries, k=3) if other]
    name = random.choice([name, "brewed"])
    sheet = tomllib.loads(example_sheet(game, set_piece=True).text)
    sheet[table] = sheet.get(table, {}) | {name: spoilt_data(random, entry, others)}
    pc, *_, foe = (quote(each["name"]) for each in sheet["combatant"] if "count" not in each)
    fields = (field.name for field in load_game(game).fields if field.name[:3] == table[:3])
    uses = [*(f"set {pc} {field}={name}" for field in fields), f"give all {name}", "start"]
    uses += [f"{verb} {name} {foe} by={pc}" for verb in ("power", "art", "cast")]
    uses += [f"attack {foe} by={pc}", f"attack {pc} by={foe}"]
    lines = [line for use in uses for line in (use, "answer", "answer")]
    check_sheet(game, tomlkit.dumps(sheet), [*lines, *A_ROUND])
