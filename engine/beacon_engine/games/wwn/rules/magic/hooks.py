"""Short functions for what a power's keys cannot say, registered by name in this package.

`on_use` takes the place of a power's keys once it is paid for; `use.apply()` still applies them.

The others are called as `function(table, who, moment)`, and may change the moment:

- for an effect of that name, whenever `who` bears it;
- for an art or power with no `occasion`, whenever `who` has it and its action is `none`;
- for one with an `occasion`, when the GM picks it as a reaction, which pays for it. `who` is its
  user, and may be an ally or a foe of the one whom the moment befalls.
"""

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
    "Hook",
    "Registry",
    "Trial",
    "has_function",
    "may_hook",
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


def has_function(name: str) -> bool:
    return any(name in each.functions for each in (on_use, *HOOKS))
