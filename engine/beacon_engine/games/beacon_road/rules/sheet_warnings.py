"""What is odd about the fields that were just given. None of it stops `add` or `set`."""

from collections.abc import Collection, Iterator

from beacon_engine.model.data import Data
from beacon_engine.model.text import fold, listing, quoted

from ..book import ACTIONS, ATTRIBUTES
from ..stats import Table, book
from .catalog import BASIC_MOVES, abilities

_TOP_RATING = 5
_TOP_STRESS_LIMIT = 12


def _kept_by_name(who: str, what: str, name: str, known: Collection[str]) -> str:
    from difflib import get_close_matches  # only mistakes pay for the import

    by_fold = {fold(each): each for each in known}
    near = [quoted(by_fold[each]) for each in get_close_matches(fold(name), by_fold, cutoff=0.6)]
    fix = f" Did you mean {listing(near)}?" if near else ""
    return f"There is no {what} {quoted(name)}, so {who} keeps it by name only.{fix}"


def _of_powers(table: Table, who: str, listed: list[str]) -> Iterator[str]:
    for each in listed:
        name = each.partition(":")[0]
        if name not in book(table).power and name not in BASIC_MOVES:
            if name in abilities() or name in book(table).ability:
                yield f"{name} is a special ability: list it among {who}'s abilities."
            else:
                yield _kept_by_name(who, "power", name, book(table).power)


def _of_abilities(table: Table, who: str, listed: list[str]) -> Iterator[str]:
    for each in listed:
        name, _, detail = each.partition(":")
        if ability := abilities().get(name):
            if ability.needs_detail and not detail:
                example = f"{name}:{ability.details[0]}"
                yield f"{who}'s {name} needs its {ability.detail}, such as {example}."
        elif name in book(table).ability:
            continue
        elif name in book(table).power:
            yield f"{name} is a power: list it among {who}'s powers."
        else:
            yield _kept_by_name(who, "ability", name, [*abilities(), *book(table).ability])


def _of_a_pc(who: str, fields: Data) -> Iterator[str]:
    """Only limits that hold however far a character has advanced."""
    for action in ACTIONS:
        if fields.get(action, 0) > _TOP_RATING:
            yield f"{who}'s {action.capitalize()} is above a PC's top rating of {_TOP_RATING}."
    for attribute in ATTRIBUTES:
        if fields.get(attribute) == "d20":
            yield f"{who}'s {attribute.upper()} is above a PC's top die, a d12."
    if fields.get("max_stress", 0) > _TOP_STRESS_LIMIT:
        yield f"{who}'s stress limit is above the book's top of {_TOP_STRESS_LIMIT}."


def warn_of_fields(table: Table, who: str, pc: bool, fields: Data) -> None:
    for warning in (
        *_of_powers(table, who, fields.get("powers", [])),
        *_of_abilities(table, who, fields.get("abilities", [])),
        *(_of_a_pc(who, fields) if pc else ()),
    ):
        table.warn(warning)
