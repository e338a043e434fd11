"""Keeping the sound part of a library sheet's homebrew, so that one fault costs one entry."""

import re
from collections.abc import Callable, Iterable

from beacon_engine.game import Game
from beacon_engine.history.building import check_homebrew
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.rules.rulebook import BadEntry, merged

from .sheets import Sheet


def sound_homebrew(
    game: Game[object], sheet: Sheet, earlier: Homebrew, every_entry: Callable[[], Iterable[Data]]
) -> tuple[Homebrew, list[Refusal]]:
    """The sheet's entries that can be laid over `earlier`, and the faults of the rest.

    An entry that another names loses only its faulty part, or that other would be lost too.
    """
    written = sheet.homebrew(game)
    own, faults = written, list[Refusal]()
    while fault := _fault(game, merged(earlier, own)):
        blamed = _blamed(game, fault, earlier, own)
        if blamed is None:
            return {}, [*faults, sheet.fault(fault)]
        table, name = blamed
        less, problem = _without(own, table, name), str(fault)
        others = [entry for entry in every_entry() if entry != written[table][name]]
        if re.search(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])", repr(others)):
            whole = game.rules.rulebook.without(BadEntry(table, name, fault), merged(earlier, own))
            if name in whole[table] and whole[table][name] != own[table][name]:
                less = merged(own, {table: {name: whole[table][name]}})
                problem += " The rest of it is kept, since other entries use it."
        own = less
        faults.append(sheet.fault(problem, key=name))
    return own, faults


def _fault(game: Game[object], homebrew: Homebrew) -> Refusal | None:
    try:
        check_homebrew(game, homebrew)
    except Refusal as refusal:
        return refusal
    return None


def _blamed(
    game: Game[object], fault: Refusal, earlier: Homebrew, own: Homebrew
) -> tuple[str, str] | None:
    """The table and name of the entry that the fault names, or else of one that causes it."""
    if isinstance(fault, BadEntry) and fault.name in own.get(fault.table, ()):
        return fault.table, fault.name
    entries = [(table, name) for table in own for name in own[table]]
    for table, name in sorted(entries, key=lambda entry: entry[1] not in str(fault)):
        if str(_fault(game, merged(earlier, _without(own, table, name)))) != str(fault):
            return table, name
    return None


def _without(homebrew: Homebrew, table: str, name: str) -> Homebrew:
    return homebrew | {table: {key: entry for key, entry in homebrew[table].items() if key != name}}
