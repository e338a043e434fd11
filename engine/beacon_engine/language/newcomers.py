"""The words after `add` as people type them: `3 Wolf`, `Wolf x 3`, `2 wolves`, `pc Bob`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from beacon_engine.model.patterns import regex
from beacon_engine.model.text import exact, loose, quoted, squash

from .declare import Scope
from .fields import STANDING
from .plurals import singulars
from .reading import is_bare_yes
from .targets import stem_and_number
from .whole_words import TwoWays
from .words import name_and_value, quote, unquote

_DICE = "[0-9]*[dD][0-9]+(?:[-+][0-9]+)?"
_MANY = f"(?:{_DICE}|[0-9]+)"
COUNT = regex(f"[xX×]({_MANY})")
# A capital X is left alone where it may be part of a name, as in `X3 Droid` or `Planet X 3`.
_COUNT_FIRST = regex(
    rf"(?:[x×] ?({_MANY})|(?!0[0-9]|D)({_MANY})(?: ?[x×]|X)?)(?: |$)|([0-9]+)[x×](?=[A-Z])"
)
_COUNT_LAST = regex(rf" \(?(?:[x×*] ?({_MANY})|({_MANY}) ?[x×])\)?$")
_COUNT_AFTER_A_KNOWN_NAME = regex(rf"(.+?)(?:[x×]({_MANY})| \(({_MANY})\))")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_WORDS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_NUMBERS, 1)}
_STANDING = [field.name for field in STANDING]

Finder = Callable[[str], str | None]


def name_among(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed in full: with the same accents, or else the only one like it."""
    alike = _by_loose_name(tuple(names)).get(loose(typed), [])
    same = [name for name in alike if squash(name) == squash(typed)]
    return same[0] if same else alike[0] if len(alike) == 1 else None


@lru_cache(maxsize=8)
def _by_loose_name(names: tuple[str, ...]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(loose(name), []).append(name)
    return found


class Newcomer(NamedTuple):
    """The words after `add`, sorted."""

    name: str  # still in any quotes
    many: str  # a number or dice, if one was typed
    rest: list[str]  # flags and fields

    @property
    def has_fields(self) -> bool:
        pairs = filter(None, map(name_and_value, self.rest))
        return any(name.lower() not in ("as", "count") for name, _ in pairs)

    @property
    def extras(self) -> list[str]:
        return [f"x{self.many}", *self.rest] if self.many else self.rest


def sort_words(words: Sequence[str], known: Finder, scope: Scope | None = None) -> Newcomer:
    """`known` finds a creature by its whole name, which is never taken apart."""
    words = list(words)
    end = next((at for at in range(len(words)) if _ends_name(words, at, scope)), len(words))
    name, rest = " ".join(words[:end]), words[end:]
    counts = [found[1] for word in rest if (found := COUNT.fullmatch(word))]
    count = counts[0] if len(counts) == 1 else ""
    rest = [_as_flag(word) or word for word in rest if not (count and COUNT.fullmatch(word))]
    if known(unquote(name)):
        return Newcomer(name, count, rest)
    if re.match(r"pc \D", name) and "pc" not in rest:
        name, rest = name[3:], ["pc", *rest]
    left, says_as, right = name.partition(" as ")
    if says_as and left.count('"') % 2 == 0 and known(unquote(left)):
        name, rest = left, [f"as={quote(unquote(right))}", *rest]
    if not counts:
        name, count = _name_and_count(name, known)
        stem, _, last = name.rpartition(" ")
        if count and stem and last.islower() and _says_yes(last, scope) and not known(name):
            name, rest = stem, [last, *rest]  # `add 3 Imp group`
    return _as_known(Newcomer(name, count, rest), known, is_new_style=not counts)


def _as_flag(word: str) -> str | None:
    return exact(word.rstrip(".,;!"), _STANDING)


def _says_yes(word: str, scope: Scope | None) -> bool:
    return scope is not None and is_bare_yes(word, scope.game.verbs["add"], scope)


def _ends_name(words: list[str], at: int, scope: Scope | None) -> bool:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if name_and_value(word) or following.startswith("="):
        return True
    goes_on = following.isalpha() and not _as_flag(following)  # as in `The Secret Agent`
    if _says_yes(following, scope) or "".join(words[at + 2 : at + 3]).startswith("="):
        goes_on = False
    return at > 0 and bool(COUNT.fullmatch(word) or (_as_flag(word) and not goes_on))


def _name_and_count(name: str, known: Finder) -> tuple[str, str]:
    if found := _COUNT_FIRST.match(name):
        return name[found.end() :], found[1] or found[2] or found[3]
    if found := _COUNT_LAST.search(name):
        return name[: found.start()], found[1] or found[2]
    if (found := _COUNT_AFTER_A_KNOWN_NAME.fullmatch(name)) and known(unquote(found[1])):
        return found[1], found[2] or found[3]
    count, others = count_in_words(name)
    return (others, str(count)) if count and _one_of(others, known) else (name, "")


def count_in_words(name: str) -> tuple[int, str]:
    """The number that a name like `three Wolf` opens with, or 0, and the words after the first."""
    first, _, others = name.partition(" ")
    return _IN_WORDS.get(first.lower(), 0), others


def _one_of(name: str, known: Finder) -> str | None:
    """The known creature that this names, perhaps in the plural or with a full stop."""
    name = unquote(name).rstrip(".,;!")
    return next(filter(None, map(known, [name, *singulars(name.lower())])), None)


def _as_known(typed: Newcomer, known: Finder, is_new_style: bool) -> Newcomer:
    """`Wolves x2 hp=9` is the GM's own creature, but `2 wolves` is two of the known Wolf."""
    name = typed.name
    is_plural = typed.many and (is_new_style or not typed.has_fields)
    is_punctuated = name.endswith((".", ",", ";", "!"))
    if '"' not in name and (is_plural or is_punctuated) and (found := _one_of(name, known)):
        return typed._replace(name=quote(found))
    if re.fullmatch("['‘][^'‘’]+ [^'‘’]+['’]", name):
        return typed._replace(name=quote(name[1:-1]))
    return typed._replace(name=name.rstrip(",;"))


def check_name(typed: Newcomer, known: Finder, scope: Scope) -> None:
    """Refuse a name that holds what was hardly meant as part of it."""
    name = typed.name
    if '"' in name or known(name):
        return
    if advice := _advice(typed, known, scope):
        raise TwoWays(f'{advice} If {quoted(name)} is one name, write it in "quotes".')


def _advice(typed: Newcomer, known: Finder, scope: Scope) -> str:
    name = typed.name
    several = re.split(r"\s*(?:,| and |&| \+ )\s*", name)
    if several[1:] and (
        all(_one_of(each, known) for each in several)
        or any(re.match("[0-9]+x? ", each) for each in several[1:])
    ):
        return "Add each kind of creature on a line of its own."
    if re.search(r"^[0-9]+-[0-9]+ | 1-[0-9]+$| [x×][-+]?[0-9]", name):
        return "Write a count as x3 or x1d6, after the name."
    if name.lower().endswith(" npc"):
        return "Write `ally` for one on the party's side, and nothing for a foe."
    fields = [field.name for field in scope.game.fields]
    for found in re.finditer(r"(?= ([A-Za-z_]+)[ :]+([-+]?d?[0-9]\S*)| ([0-9]+) ?(hp|HP)\b)", name):
        word = found[1] or found[4]
        if (field := exact(word, fields)) and not word.istitle():
            return f"Write a field as {field}={found[2] or found[3]}."
    stem, number = stem_and_number(name)
    if number and not (typed.many or typed.has_fields) and (creature := known(stem)):
        creature = quote(creature)
        return (
            f"For {number} of them write `add {creature} x{number}`, and for one of that name "
            f"`add {creature} as={quote(name)}`."
        )
    return ""
