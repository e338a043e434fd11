"""Where one value ends and the next begins, judged by what the verb still takes."""

from contextlib import suppress
from functools import partial
from typing import Protocol

from beacon_engine.model.errors import Misread, Refusal
from beacon_engine.model.text import exact, loose

from .declare import Param, Scope
from .joining import is_numeric, whole_change, whole_list, whole_pair, whole_sum
from .kinds import CHANGE, ONE, SOME, TEXT, TOTALS
from .targets import find_all
from .words import name_and_value, quote


class LineSoFar(Protocol):
    """A `Reading`, part of the way through its words."""

    scope: Scope
    places: list[Param]
    flags: list[str]

    @property
    def missing(self) -> list[Param]: ...

    @property
    def open_places(self) -> list[Param]: ...


class TwoWays(Refusal):
    """Punctuation that may matter, so the line is not tried again without it."""


def whole_word(word: str, waiting: list[str], line: LineSoFar) -> str:
    """Join the next words to this one if together they are one value."""
    word = whole_pair(word, waiting, lambda other: bool(exact(other, line.flags)))
    kinds = [param.kind for param in line.open_places]
    if pair := name_and_value(word):
        name, value = word[: len(word) - len(pair[1])], pair[1]
        if not line.missing and all(param.kind is not CHANGE for param in line.places):
            value = whole_sum(value, waiting)
        if is_numeric(value):
            return name + whole_list(value, waiting, is_numeric)
        return name + whole_list(value, waiting, partial(_names_someone, line))
    if is_numeric(word) and any(kind.sums for kind in kinds):
        word = whole_sum(word, waiting)
        if word.endswith(",") and waiting and is_numeric(waiting[0]) and TOTALS in kinds:
            raise TwoWays(
                f"That reads two ways: `{word}{waiting[0]}` is two rolls, and "
                f"`{word[:-1]} {waiting[0]}` is a roll and its damage. Type the one you mean."
            )
        return word
    if CHANGE in kinds:
        return whole_change(word, waiting)
    return whole_list(word, waiting, partial(_names_someone, line)) if SOME in kinds else word


def _names_someone(line: LineSoFar, word: str) -> bool:
    with suppress(Refusal):
        return bool(find_all(line.scope.table, word, line.scope.names))
    return False


def check_not_numbered(word: str, waiting: list[str], line: LineSoFar) -> None:
    """Beside an Imp and an Imp 2, `attack imp 2 15` and `tag imp 2 slow` may mean either."""
    if len(waiting) < 2 or not waiting[0].isdecimal() or len(line.places) < 2:
        return
    who, following = line.places[:2]
    takes_both = following.kind is TEXT or (following.kind is TOTALS and waiting[1].isdecimal())
    if who.kind in (ONE, SOME) and takes_both and not line.scope.names and "=" not in waiting[1]:
        present = {loose(each.name) for each in line.scope.table.combatants.values()}
        if {loose(word), loose(word + waiting[0])} <= present:
            value = " ".join(waiting) if following.kind is TEXT else waiting[0]
            raise Misread(
                f"That reads two ways. For {word} {waiting[0]}, write {word}{waiting[0]}. "
                f"For {word}, write {following.name}={quote(value)}."
            )
