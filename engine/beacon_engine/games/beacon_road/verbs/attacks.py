"""The basic attack."""

from collections.abc import Sequence
from typing import Unpack

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ROLL,
    WHO,
    optional,
)
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import pick, quoted
from beacon_engine.model.views import Suggestion

from ..rules.attacks import make_attack, pay_for_push
from ..rules.budgets import spend_by_turn
from ..rules.strikes import Swing, basic_strike
from ..stats import Combatant, Table
from .swing import ATTACK_CHOICES, ATTACK_ROLLS, SWING, SwingArgs, actor_in

VERBS = Verbs()


def _own_attack_suggestions(scope: Scope) -> list[Suggestion]:
    actor = actor_in(scope)
    attacks = actor.stats.sheet.attack if actor else ()
    return [Suggestion(quote(a.name), f"{a.roll} vs {a.vs.upper()}, {a.damage}") for a in attacks]


def _own_attack(word: str, scope: Scope) -> str:
    """Short for `with=`. Fewer than three letters are left for the target's name."""
    actor = actor_in(scope)
    if not actor or len(word) < 3 or not word[0].isalpha():
        raise Refusal(f"{quoted(word)} is not a total, an attack or a modifier.")
    return pick(word, [attack.name for attack in actor.stats.sheet.attack], "attack")


@VERBS.declare(
    "attack",
    "Attack one target or many: an Act, or a React out of turn",
    WHO,
    ROLL,
    DAMAGE,
    optional(
        "using",
        Kind(_own_attack, _own_attack_suggestions),
        "one of the attacker's named attacks",
        own_gear=True,
    ),
    BY,
    *SWING,
    rolls=ATTACK_ROLLS,
    choices=ATTACK_CHOICES,
    key=Key("a", "aim", footer=True),
    synopsis="WHO [ROLL [DAMAGE]] [ATTACK] [by=WHO] [with=WEAPON] [MODIFIER]...",
)
def attack(
    table: Table,
    who: Sequence[Combatant],
    by: Combatant | None = None,
    using: str = "",
    **modifiers: Unpack[SwingArgs],
) -> None:
    modifiers.setdefault("with_", using)
    attacker, swing = table.actor(by), Swing(**modifiers)
    strike = basic_strike(table, attacker, swing)
    if attacker in who:
        table.warn(f"{attacker} is among their own targets.")
    if commanded := attacker.effect("commanded"):
        attacker.drop(commanded)
    else:
        spend_by_turn(table, attacker)
    make_attack(
        table, attacker, who, strike, pay_for_push(table, attacker, swing, not strike.ranged)
    )
