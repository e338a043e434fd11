"""Several combatants in a few words."""

import re
from collections.abc import Iterable, Sequence

from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.state import S
from beacon_engine.model.text import listing
from beacon_engine.rules.combatant import Combatant

_PLURALS = (
    (r"(?<!hum)(?<!sham)(?<!talism)(?<=m)an$", "en"),
    (r"(?:(?<=wol)|(?<=el)|(?<=dwar)|(?<=thie))f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=ss|us|ch|sh)|(?<=[xz]))$", "es"),
    (r"(?:(?<=s)|(?<=dead|folk))$", ""),
    (r"$", "s"),
)


def _kinds(names: Sequence[str]) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(stem_and_number(name)[0], []).append(name)
    return kinds


def by_kind(names: Sequence[str]) -> list[str]:
    """`Imp ×8` and `Fire Fiend`."""
    return [f"{kind} ×{len(own)}" if own[1:] else own[0] for kind, own in _kinds(names).items()]


def _several(count: int, kind: str) -> str:
    """`5 Imps`, `2 Priests of Ash`. A name that takes no English plural is left as it is."""
    head, of, tail = kind.partition(" of ")
    if not re.search(r"[a-z]$", head):
        return f"{kind} ×{count}"
    ending, plural = next(rule for rule in _PLURALS if re.search(rule[0], head, re.IGNORECASE))
    return f"{count} {re.sub(ending, plural, head, count=1, flags=re.IGNORECASE)}{of}{tail}"


def crowd_in_words(names: Sequence[str], most: int = 5) -> str:
    """`Fire Fiend and 5 Imps`. Past `most` kinds, the rest are counted by head."""
    kinds = list(_kinds(names).items())
    kept = kinds if len(kinds) <= most else kinds[: most - 1]
    words = [_several(len(own), kind) if own[1:] else own[0] for kind, own in kept]
    if rest := sum(len(own) for _, own in kinds[len(kept) :]):
        words.append(f"{rest} more")
    return listing(words, "and", most)


def crowd(names: Sequence[str]) -> str:
    return listing(by_kind(names), "and", 3)


def row_name(who: Combatant[S]) -> str | None:
    """What it has in common with those whose row it shares. A PC in the fight shares none."""
    if who.is_waiting:
        return f"{who.group or stem_and_number(who.name)[0]} {who.arrives}"
    return None if who.pc else who.group


def gathered(people: Iterable[Combatant[S]]) -> list[Sequence[Combatant[S]]]:
    """Those who share a row, each row where its first member stands."""
    rows: dict[tuple[str, str], list[Combatant[S]]] = {}
    for who in people:
        name = row_name(who)
        rows.setdefault((name, "") if name else ("", who.id), []).append(who)
    return list(rows.values())


def group_name(members: Sequence[Combatant[S]]) -> str:
    """`Imp ×3`, or `Imp ×2, Ogre`."""
    return ", ".join(by_kind([who.name for who in members]))
