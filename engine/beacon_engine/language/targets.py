"""Finding the combatants that a word means."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

from beacon_engine.dice.notation import looks_like_dice
from beacon_engine.model import limits
from beacon_engine.model.errors import NotHere, Refusal
from beacon_engine.model.patterns import regex
from beacon_engine.model.state import S
from beacon_engine.model.text import exact, listing, loose, quoted, squash, unknown
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .declare import BoundNames, Form, vocabulary_of
from .words import cut, quote, unquote

GROUPS = ("party", "foes", "all")
_NUMBERED = regex(r"(.*?\S)\s+([0-9]{1,9})")
_NUMBERS = regex(r"(.*[^0-9-])([0-9]+)(?:-([0-9]+))?")


class NobodyLeft(Refusal):
    """A side, or a pattern, that has no living member just now."""


@lru_cache(maxsize=1024)  # a group's row asks several times for each member
def stem_and_number(name: str) -> tuple[str, int | None]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def handle(who: Combatant[S]) -> str:
    """A word that means this combatant and no other."""
    return quote(who.name.replace(" ", "") if stem_and_number(who.name)[1] else who.name)


def as_target(table: Table[S], verb: str, who: Combatant[S]) -> str:
    """Their handle for a verb's optional WHO, where a bare `Charge` would be read as its flag."""
    params = vocabulary_of(table).verbs[verb].params
    is_a_flag = exact(handle(who), (param.name for param in params if param.form is Form.FLAG))
    return f"who={handle(who)}" if is_a_flag else handle(who)


def find_all(table: Table[S], word: str, bound: BoundNames | None = None) -> list[Combatant[S]]:
    parts = filter(None, cut(word, ","))
    found = {who.id: who for part in parts for who in _find_bound(table, part, bound)}
    if not found:
        if bound and bound.setting and table.combatants:  # so that the rest can still be checked
            return [next(iter(table.combatants.values()))]
        raise NobodyLeft(f"{quoted(word)} means nobody who is still alive.")
    return list(found.values())


def find_one(table: Table[S], word: str, bound: BoundNames | None = None) -> Combatant[S]:
    found = find_all(table, word, bound)
    if len(found) > 1:
        raise Refusal(f"{quoted(word)} means {len(found)} combatants. Name just one.")
    return found[0]


def find_dead_or_alive(table: Table[S], word: str, bound: BoundNames) -> list[Combatant[S]]:
    """Whom a trigger's event is about. A side or a `*` takes in the dead, and may be empty."""
    found: list[Combatant[S]] = []
    for part in filter(None, cut(word, ",")):
        wanted = squash(unquote(part))
        if wanted in bound.ids:
            found += filter(None, map(table.find, bound.ids[wanted]))
        elif wanted in GROUPS:
            found += (who for who in table.everyone if wanted in ("all", who.side))
        else:
            found += _matching(table, cut(part, "*"))
    return found


def _find_bound(table: Table[S], part: str, bound: BoundNames | None) -> list[Combatant[S]]:
    if bound is None:
        return _find(table, part)
    wanted = squash(unquote(part))
    if wanted in bound.ids:
        if not (present := list(filter(None, map(table.find, bound.ids[wanted])))):
            raise NotHere(f"{quoted(unquote(part))} is no longer in the encounter.")
        return present
    found = _find(table, part)
    if bound.setting and wanted not in GROUPS and len(cut(part, "*")) == 1:
        bound.ids[wanted] = tuple(who.id for who in found)
    return found


def _find(table: Table[S], part: str) -> list[Combatant[S]]:
    typed = unquote(part)
    wanted = squash(typed)
    if whole := [who for who in table.combatants.values() if squash(who.name) == wanted]:
        return whole[:1]
    if wanted in GROUPS:
        return [who for who in table.living if wanted in ("all", who.side)]
    if alike := [who for who in table.combatants.values() if loose(who.name) == loose(typed)]:
        return [_only(typed, alike)]
    if len(pieces := cut(part, "*")) > 1:
        if not (matching := _matching(table, pieces)):
            raise _nobody(table, typed)
        return [who for who in matching if not table.is_dead(who)]
    if not wanted or looks_like_dice(wanted):
        raise Refusal(f"Say who first: {quoted(typed)} is not a name.")
    if (numbers := _NUMBERS.fullmatch(wanted)) and (found := _numbered(table, typed, numbers)):
        return found
    begun = _starting_with(wanted, {who.id: who.name for who in table.combatants.values()})
    if numbers:  # `imp1` never means Imp 10
        begun = [key for key in begun if stem_and_number(table.combatants[key].name)[1] is None]
    if not begun:
        raise _nobody(table, typed)
    return [_only(typed, [table.combatants[key] for key in begun])]


def _matching(table: Table[S], pieces: list[str]) -> list[Combatant[S]]:
    """Those who match a `*` pattern. If none do, it may start at a later word: `Ash Imp`."""
    pattern = "*".join(re.sub(r"[\[?*]", r"[\g<0>]", loose(unquote(each))) for each in pieces)

    def tails(name: str) -> list[str]:
        return [name[space.end() :] for space in re.finditer(" ", name)]

    return [who for who in table.combatants.values() if fnmatchcase(loose(who.name), pattern)] or [
        who
        for who in table.combatants.values()
        if any(fnmatchcase(loose(tail), pattern) for tail in tails(who.name))
    ]


def _starting_with(start: str, names: dict[str, str]) -> list[str]:
    """The keys of names that equal `start`, else start with it, else have a word that does."""
    plain = {key: loose(name) for key, name in names.items()}
    typed, start = start, loose(start) or start
    return (
        [key for key, name in names.items() if squash(name) == typed]
        or [key for key, name in plain.items() if name == start]
        or [key for key, name in names.items() if typed != start and squash(name).startswith(typed)]
        or [key for key, name in plain.items() if name.startswith(start)]
        or [
            key
            for key, name in names.items()
            if any(loose(word).startswith(start) for word in re.split(r"[^\w'’]+", name))
        ]
    )


def _numbered(table: Table[S], typed: str, numbers: re.Match[str]) -> list[Combatant[S]]:
    """`i2` or `imp1-3`. The first Imp may have no number, and counts as 1."""
    first, last = int(numbers[2]), int(numbers[3] or numbers[2])
    if last - first >= limits.COMBATANTS:
        raise Refusal(f"{quoted(typed)} is past the limit of {limits.COMBATANTS:,} combatants.")
    if last < first:
        raise Refusal(f"{quoted(typed)} runs backward. Put the lower number first.")
    families: dict[str, dict[int, Combatant[S]]] = {}
    stems: dict[str, str] = {}
    for who in table.combatants.values():
        stem, number = stem_and_number(who.name)
        if number is not None or squash(stem) in table.numbers:
            stems[squash(stem)] = stem
            families.setdefault(squash(stem), {})[1 if number is None else number] = who
    found = {
        stem: [families[stem][n] for n in range(first, last + 1) if n in families[stem]]
        for stem in _starting_with(numbers[1], stems)
    }
    found = {stem: members for stem, members in found.items() if members}
    if not found:
        return []
    _only(typed, [members[0] for members in found.values()])
    ((stem, members),) = found.items()
    if last > max(table.numbers.get(stem, 0), *families[stem]):
        raise Refusal(f"There is no {stems[stem]} {last}. They go up to {max(families[stem])}.")
    return members


def _only(typed: str, found: list[Combatant[S]]) -> Combatant[S]:
    if len(found) > 1:
        raise Refusal(
            f"{quoted(typed)} could be {listing((who.name for who in found), most=6)}. "
            f"Type more, such as {handle(found[0])}, or {typed}* for all of them."
        )
    return found[0]


def _nobody(table: Table[S], typed: str) -> Refusal:
    if not table.combatants:
        return NotHere(f"There is no combatant {quoted(typed)}. Bring one in with `add`.")
    return NotHere(unknown(typed, [who.name for who in table.combatants.values()], "combatant"))
