"""New encounters: empty, from a sheet, with a party carried over, or a ready-made fight."""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from pkgutil import get_data

from beacon_engine.games import game_name, load_game
from beacon_engine.history.building import Builder
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter
from beacon_engine.rules.combatant import names
from beacon_engine.rules.rulebook import merged

from .. import disk, places
from ..library.library import Library
from ..library.sheets import Sheet
from ..settings import Settings
from .file_format import encode_record, header
from .locked_file import LockedFile

_SET_PIECE = "-set-piece.toml"


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def prepare(
    title: str,
    settings: Settings,
    game: str | None = None,
    seed: int | None = None,
    sheet: Sheet | None = None,
    party_from: History[object] | None = None,
    warn: Callable[[str], object] = lambda warning: None,
) -> Encounter[object]:
    """Build a new encounter. A PC who is carried over takes the place of the sheet's."""
    last = party_from.encounter if party_from else None
    name = game_name(game or (sheet and sheet.game) or (last and last.game) or settings.game)
    if sheet and sheet.game not in (None, name):
        raise sheet.fault(
            f"This sheet is for {sheet.game}, not {name}. Leave out --game.", key="game"
        )
    rules = load_game(name)
    library = Library(rules)
    homebrew = sheet.homebrew(rules) if sheet else {}
    if sheet and homebrew:
        sheet.check_homebrew(rules, merged(library.homebrew, homebrew))
    seed = fresh_seed() if seed is None else seed
    builder = Builder(
        rules,
        (sheet and sheet.title) or title,
        seed,
        library,
        homebrew,
        fresh=bool(sheet and not sheet.uses_library),
    )
    for rule, value in settings.rules.get(name, {}).items():
        builder.set_option(rule, value)
    if last:
        builder.carry_party(last)
    if sheet:
        sheet.build(builder)
        if not sheet.entries:
            warn(f"{sheet.name} has no combatants. Begin each with a line [[combatant]].")
        for warning in builder.table.warnings:
            warn(f"{sheet.name}: {warning}")
    return builder.encounter


def who_stays_behind(party_from: History[object]) -> str:
    """What to tell the GM of a party's dead, if it has any."""
    table = party_from.table()
    dead = [who for who in table.everyone if who.side == "party" and table.is_dead(who)]
    return f"Left behind, dead: {names(dead)}." if dead else ""


def _example(game: str, suffix: str) -> str:
    try:
        return (get_data("beacon_saves", f"examples/{game}{suffix}") or b"").decode()
    except OSError as error:
        raise Refusal(f"There is no ready-made fight for {game}.") from error


def has_set_piece(game: str) -> bool:
    """A game must ship a plain example, and may ship a set piece."""
    try:
        return bool(_example(game, _SET_PIECE))
    except Refusal:
        return False


def example_sheet(game: str, set_piece: bool = False) -> Sheet:
    suffix = _SET_PIECE if set_piece else ".toml"
    return Sheet(_example(game, suffix), game + suffix)


def example(game: str, seed: int = 1, set_piece: bool = False) -> bytes:
    """A whole file. The plain example has its opening commands played; a set piece is not begun."""
    rules, sheet = load_game(game), example_sheet(game, set_piece)
    builder = Builder(rules, sheet.title, seed, homebrew=sheet.homebrew(rules))
    sheet.build(builder)
    history = History(rules, store_state(rules, builder.encounter))
    opening = "" if set_piece else _example(game, ".txt")
    lines = [line for line in opening.splitlines() if line and not line.startswith("#")]
    return header(builder.encounter) + b"".join(
        encode_record(history.do(line).record) for line in lines
    )


def start_example(game: str, set_piece: bool = False) -> Path:
    """A fresh copy among the saved encounters. One that was never played is used again."""
    game = game_name(game)
    data, title = example(game, set_piece=set_piece), example_sheet(game, set_piece).title
    folder = places.encounters_folder()
    for path in sorted(folder.glob(f"{places.slug(title)}*{places.SUFFIX}")):
        if path.is_file() and path.stat().st_size == len(data) and disk.read_bytes(path) == data:
            with suppress(Refusal), closing(LockedFile(path)) as file:
                file.open(lock=True)  # refuses one that is open in another terminal
                return path
    path = places.free_path(folder, title)
    disk.create(path, data)
    return path
