"""The special abilities, and how a sheet's lists of abilities and powers are read."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from beacon_engine.language.declare import Kind, Scope
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, fold, pick, quoted, sought
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.rulebook import read_data

from ..book import ACTIONS, ATTRIBUTES, DAMAGE_TYPES, RULEBOOK
from ..stats import book

BASIC_MOVES = {  # the author's sheets list these as powers, though anyone can make them
    "basic-melee-attack": "attack",
    "basic-ranged-attack": "attack",
    "reaction-attack": "attack",
    "aim": "act aim",
    "charge": "attack charge",
    "assist": "assist",
}
# Scripts shorten these names, so they win a prefix that other abilities share.
_FIRST_ABILITIES = (
    "ambush", "battleborn", "bodyguard", "deadly", "inhuman-resolve", "regeneration",
    "spellcraft", "stalwart", "vital-strike",
)  # fmt: skip
_DETAILS = {"action": ACTIONS, "damage type": DAMAGE_TYPES, "printing": ("resist",)}
_POWER_DETAILS = (*ACTIONS, *ATTRIBUTES, "upgraded")


class Ability(NamedTuple):
    source: str
    kind: str
    text: str
    detail: str = ""
    needs_detail: bool = False

    @property
    def details(self) -> tuple[str, ...]:
        """What may follow its colon. There are none to list for a pact, which is free text."""
        return _DETAILS.get(self.detail, ())


@cache
def abilities() -> dict[str, Ability]:
    return {
        name: Ability(**each)
        for name, each in read_data(RULEBOOK.package, "abilities.toml").items()
    }


def _as_name(word: str) -> str:
    """`Oath of Veracity` is `oath-of-veracity`, as homebrew would name it."""
    name = "-".join(re.split(r"[\s_]+", word.strip().lower()))
    if not any(letter.isalnum() for letter in name):
        raise Refusal(f"{quoted(word)} is no name. Give one such as deep-cut.")
    if len(name) > limits.NAME:
        raise Refusal(f"That name is past the limit of {limits.NAME} characters.")
    return name


def _begun(word: str, names: Collection[str]) -> list[str]:
    return [name for name in names if fold(word) and sought(name).startswith(sought(word))]


def _known_or_kept(word: str, names: Collection[str], what: str) -> str:
    return pick(word, names, what) if _begun(word, names) else _as_name(word)


def _read_ability(word: str, scope: Scope) -> str:
    typed, _, detail = (part.strip() for part in word.partition(":"))
    first = _begun(typed, _FIRST_ABILITIES)
    own = book(scope.table).ability
    name = exact(typed, own) or (
        first[0] if len(first) == 1 else _known_or_kept(typed, {**abilities(), **own}, "ability")
    )
    ability = abilities().get(name)
    if not detail:
        return name
    if ability and not ability.detail:
        raise Refusal(f"{name} takes no detail. Leave out {quoted(':' + detail)}.")
    if ability and ability.details:
        return f"{name}:{pick(detail, ability.details, ability.detail)}"
    return f"{name}:{_as_name(detail)}"


def _read_power(word: str, scope: Scope) -> str:
    typed, _, detail = (part.strip() for part in word.partition(":"))
    typed, powers = typed.rstrip("!"), book(scope.table).power
    name = exact(typed, (*powers, *BASIC_MOVES)) or _known_or_kept(typed, powers, "power")
    parts = filter(None, re.split("[/:]", detail))
    given = {pick(part, _POWER_DETAILS, "action, attribute or upgrade called") for part in parts}
    if len(given.intersection(ACTIONS)) > 1 or len(given.intersection(ATTRIBUTES)) > 1:
        raise Refusal(f"A power rolls one action and one attribute, such as {name}:hunt/mind.")
    return f"{name}:{'/'.join(sorted(given, key=_POWER_DETAILS.index))}" if given else name


def _ability_suggestions(scope: Scope) -> list[Suggestion]:
    own = book(scope.table).ability
    found = [Suggestion(n, f"homebrew: {a.text}") for n, a in own.items() if n not in abilities()]
    for name, ability in abilities().items():
        details = ability.details if ability.needs_detail else ()
        for text in [f"{name}:{detail}" for detail in details] or [name]:
            found.append(Suggestion(text, f"{ability.source}: {ability.text}"))
    return found


ABILITY = Kind(_read_ability, _ability_suggestions)
POWER = Kind(_read_power, lambda s: [Suggestion(n, p.text) for n, p in book(s.table).power.items()])
