"""Short functions for what a power's keys cannot say, registered by name in this package.

`on_use` takes the place of a power's keys once it is paid for; `use.apply()` still applies them.

The others are called as `function(table, who, moment)`, and may change the moment:

- for an effect of that name, whenever `who` bears it;
- for an art or power with no `occasion`, whenever `who` has it and its action is `none`;
- for one with an `occasion`, when the GM picks it as a reaction, which pays for it. `who` is its
  user, and may be an ally or a foe of the one whom the moment befalls.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from beacon_engine.model.steps import Command

from ...stats import Combatant, Table
from ..moments import (
    HOOKS,
    INSTANT,
    Attack,
    Blow,
    Casting,
    Hook,
    Registry,
    Trial,
    may_hook,
    on_attack,
    on_attacked,
    on_casting,
    on_check,
    on_damage,
    on_ending,
    on_healing_lost,
    on_round_end,
    on_save,
    on_turn_start,
    plays_reactions,
)

__all__ = [
    "HOOKS",
    "INSTANT",
    "Attack",
    "Blow",
    "Casting",
    "Cue",
    "Hook",
    "Registry",
    "Trial",
    "has_function",
    "may_hook",
    "offered_if",
    "on_attack",
    "on_attacked",
    "on_casting",
    "on_check",
    "on_damage",
    "on_ending",
    "on_healing_lost",
    "on_paying",
    "on_round_end",
    "on_save",
    "on_turn_start",
    "on_use",
    "plays_reactions",
]  # fmt: skip

on_use = Registry()
on_paying = Registry()
"""For a spell that can be paid for otherwise. Its function takes the place of the casting."""


class Cue(NamedTuple):
    """What has just befallen `who`, which an Instant art of the `user`'s might answer."""

    table: Table
    command: Command
    user: Combatant
    who: Combatant
    by: Combatant | None
    spell: str = ""  # the one that was cast
    targets: Sequence[Combatant] = ()  # that spell's
    is_melee: bool = False
    words: Collection[str] = ()  # its damage types, a save as `mental save`, `attack` and `hit`


OFFER_TESTS: dict[str, Callable[[Cue], bool]] = {}


def offered_if(*names: str) -> Callable[[Callable[[Cue], bool]], Callable[[Cue], bool]]:
    """Decorates a test that narrows when these arts are offered, within their occasions."""

    def register(test: Callable[[Cue], bool]) -> Callable[[Cue], bool]:
        OFFER_TESTS.update(dict.fromkeys(names, test))
        return test

    return register


def suits(name: str, cue: Cue) -> bool:
    on_use.load()
    return name not in OFFER_TESTS or OFFER_TESTS[name](cue)


def has_function(name: str) -> bool:
    return any(name in each.functions for each in (on_use, *HOOKS))
