"""The kinds of value, and the parameters, that every game uses."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict, Unpack

from beacon_engine.dice.notation import parse_dice, with_plain_signs
from beacon_engine.model import limits
from beacon_engine.model.errors import Misread, Refusal
from beacon_engine.model.patterns import regex
from beacon_engine.model.state import S
from beacon_engine.model.text import fold, pick, quoted, squash
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rolls_and_choices import read_total
from beacon_engine.rules.table import Table

from .declare import Form, Kind, Param, Scope
from .targets import GROUPS, find_all, find_one, handle
from .words import cut

_INTEGER = regex(r"[+-]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.0+)?")
_YES, _NO = ("yes", "y", "true", "on", "1", "x"), ("no", "n", "false", "off", "0")


def read_number(word: str, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
    digits = squash(word)
    if not _INTEGER.fullmatch(digits) or len(digits) > limits.LINE:
        raise Refusal(f"{quoted(word)} is not a whole number.")
    value = int(digits.replace(",", "").partition(".")[0])
    if not least <= value <= most:
        bound = f"at least {least:,}" if value < least else f"at most {most:,}"
        raise Refusal(f"{quoted(word)} is past the limit: give {bound}.")
    return value


def number(least: int = 0, most: int = limits.NUMBER) -> Kind:
    return Kind(lambda word, scope: read_number(word, least, most))


Words = Sequence[str] | Mapping[str, str]


def one_of(what: str, words: Words | Callable[[Scope], Words]) -> Kind:
    """One of some words, by a unique prefix. A mapping gives each its help."""

    def known(scope: Scope) -> Mapping[str, str]:
        found = words(scope) if callable(words) else words
        return found if isinstance(found, Mapping) else dict.fromkeys(found, "")

    return Kind(
        lambda word, scope: pick(word, known(scope), what),
        lambda scope: [Suggestion(*pair) for pair in known(scope).items()],
    )


def list_of(kind: Kind) -> Kind:
    """Values between commas; `none` is an empty list."""

    def read(word: str, scope: Scope) -> list[object]:
        parts = [part.strip() for part in re.split("[,;]", word)]
        return [kind.read(part, scope) for part in parts if part and fold(part) != "none"]

    return Kind(read, kind.suggestions)


def or_none(kind: Kind) -> Kind:
    """Also takes `none`, which clears a field so that its value is derived again."""
    return kind._replace(
        read=lambda word, scope: "none" if fold(word) == "none" else kind.read(word, scope)
    )


def _yes_or_no(word: str, scope: Scope) -> bool:
    if fold(word) not in _YES + _NO:
        raise Refusal(f"{quoted(word)} should be yes or no.")
    return fold(word) in _YES


def _text(word: str, scope: Scope) -> str:
    if not word.strip():
        raise Refusal("That text is empty. Type a word or two.")
    return word.strip()


def _change(word: str, scope: Scope) -> str:
    value = read_number(word)
    return f"{value:+}" if squash(word)[0] in "+-" else str(value)


def _amount(word: str, scope: Scope) -> str:
    if word[:1].isalpha() and not re.match("[dD][0-9%]", word):
        raise Refusal(f"{quoted(word)} is not an amount. Give a number or dice, such as 7 or 2d6.")
    dice = parse_dice(with_plain_signs(word))
    if dice.highest < 0 and (not dice.dice or squash(word).startswith("-")):
        raise Refusal(f"{quoted(word)} is below 0. To go the other way, use `heal` or `damage`.")
    return dice.text


def _totals(word: str, scope: Scope) -> list[str]:
    if re.match(r"\+[0-9]", word):
        raise Misread(f"{quoted(word)} is a bonus. Give the whole total, such as 15{word}.")
    return [read_total(part) for part in cut(word, ",")]


def present(combatant_id: str, table: Table[S]) -> Combatant[S]:
    """The combatant with this id. Refuses if a change to the history has removed it."""
    if who := table.find(combatant_id):
        return who
    raise Refusal("It names a combatant who would not be there.")


def _combatants(scope: Scope) -> list[Suggestion]:
    table = scope.table
    everyone = sorted(
        table.combatants.values(), key=lambda who: (table.is_dead(who), who.is_waiting)
    )
    return [Suggestion(handle(who), _standing(table, who), who.name) for who in everyone]


def _standing(table: Table[S], who: Combatant[S]) -> str:
    state = table.state(who)
    return who.side if state == "up" else f"{who.side}, {state}"


TEXT = Kind(_text)
YES_OR_NO = Kind(_yes_or_no, lambda scope: [Suggestion("yes"), Suggestion("no")])
CHANGE = Kind(_change)
"""`+2` or `-1` as a change, or a bare `2`; kept as text so that the sign survives."""
DICE = Kind(lambda word, scope: parse_dice(word).text)
AMOUNT_OR_DICE = Kind(_amount, sums=True)
TOTALS = Kind(_totals, sums=True)
ONE = Kind(
    lambda word, scope: find_one(scope.table, word, scope.names).id, _combatants, present, True
)
SOME = Kind(
    lambda word, scope: [who.id for who in find_all(scope.table, word, scope.names)],
    lambda scope: [*_combatants(scope), *(Suggestion(group, "all who live") for group in GROUPS)],
    lambda ids, table: [present(each, table) for each in ids],
    True,
)


class ParamOptions(TypedDict, total=False):
    """What `needed`, `optional` and `named` pass on to `Param`."""

    many: Literal["list", "text"]
    shorthand: bool
    implied: bool
    active: bool
    fixed: bool
    own_gear: bool


def needed(name: str, kind: Kind, help: str = "", **more: Unpack[ParamOptions]) -> Param:
    return Param(name, kind, Form.NEEDED, help, **more)


def optional(name: str, kind: Kind, help: str = "", **more: Unpack[ParamOptions]) -> Param:
    return Param(name, kind, Form.OPTIONAL, help, **more)


def named(name: str, kind: Kind, help: str = "", **more: Unpack[ParamOptions]) -> Param:
    return Param(name, kind, Form.NAMED, help, **more)


def flag(name: str, help: str = "") -> Param:
    return Param(name, YES_OR_NO, Form.FLAG, help)


WHO = needed("who", SOME, "one or more combatants", implied=True)
ONE_WHO = needed("who", ONE, "one combatant", implied=True)
SECRET = named("secret", YES_OR_NO, "yes keeps it from the players")
BY = named("by", ONE, "who does it, if not the active combatant", active=True)
AMOUNT = needed("amount", AMOUNT_OR_DICE, "a number, or dice rolled once for all")
ROLL = optional("roll", TOTALS, "the total, if rolled at the table", shorthand=True)
DAMAGE = optional("damage", TOTALS, "the damage, if rolled at the table", shorthand=True)
