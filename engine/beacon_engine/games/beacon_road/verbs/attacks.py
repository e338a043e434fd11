"""The basic attack."""

from collections.abc import Sequence
from typing import Unpack

from beacon_engine.language.declare import Form, Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ROLL,
    WHO,
    optional,
)
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, fold, pick, quoted, sought
from beacon_engine.model.views import Suggestion

from ..rules.attacks import make_attack
from ..rules.budgets import spend_by_turn
from ..rules.pushing import act_by_deadly, pay_for_push
from ..rules.strikes import Swing, basic_strike
from ..rules.weapons import weapon_names
from ..stats import Combatant, Table, book
from .attack_params import ATTACK_CHOICES, ATTACK_ROLLS, SWING, SwingArgs, actor_in, own_strikes

VERBS = Verbs()


def _own_attack_suggestions(scope: Scope) -> list[Suggestion]:
    return [Suggestion(quote(name), about) for name, about in own_strikes(scope).items()]


def _own_attack(word: str, scope: Scope) -> str:
    """Short for `with=`. Fewer than three letters are left for the target's name."""
    actor = actor_in(scope)
    if not actor or len(word) < 3 or not word[0].isalpha():
        raise Refusal(f"{quoted(word)} is not a total, an attack or a modifier.")
    own = [attack.name for attack in actor.stats.sheet.attack]
    if any(sought(name).startswith(sought(word)) for name in own):
        return pick(word, own, "attack")
    if weapon := exact(word, book(scope.table).weapon):
        return weapon
    sheet = actor.stats.sheet
    carried = list(weapon_names(sheet))
    # The usual weapon need not be named, so `fla` means `flanking` to the bearer of a flail.
    if any(p.form is Form.FLAG and fold(p.name).startswith(fold(word)) for p in SWING):
        carried = [name for name in carried if name != sheet.weapon.partition(":")[0]]
    return pick(word, [*own, *carried], "attack or weapon")


@VERBS.declare(
    "attack",
    "Attack one target or many: an Act, or a React out of turn",
    WHO,
    ROLL,
    DAMAGE,
    optional(
        "using",
        Kind(_own_attack, _own_attack_suggestions),
        "one of the attacker's named attacks or weapons",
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
        reaction = table.started and not table.is_acting(attacker)
    else:
        act_by_deadly(table, attacker, swing)
        reaction = spend_by_turn(table, attacker) == "react"
        if reaction and strike.ranged:
            table.warn("Only a melee weapon threatens, so a React buys no shot.")
    swing = pay_for_push(table, attacker, swing._replace(reaction=reaction), not strike.ranged)
    make_attack(table, attacker, who, strike, swing)
