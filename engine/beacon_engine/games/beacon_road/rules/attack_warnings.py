"""The rules that an attack may break. Each is warned of, and the attack goes ahead."""

from ..book import Grant, Weapon
from ..stats import Combatant, Table, conditions, is_core
from .modifiers import counts_as
from .strikes import Strike, Swing
from .weapons import UNARMED, can_shoot


def warn_of_broken_rules(table: Table, who: Combatant, strike: Strike, swing: Swing) -> None:
    if swing.charge and strike.ranged:
        table.warn("A charge is a melee attack.")
    if swing.charge and counts_as(table, who, "rooted"):
        table.warn(f"{who} is rooted, and cannot charge.")
    if table.started and not table.is_acting(who) and not strike.ranged:
        for wound in ("dazed", "downed") if is_core(table) else ("dazed", "downed", "slowed"):
            if counts_as(table, who, wound):
                table.warn(f"{who} is {wound}, and threatens nobody out of turn.")
    if strike.weapon and strike.wielded != UNARMED:
        _warn_of_weapon(table, who, strike.wielded, strike.weapon, swing)
    if strike.wielded == strike.name:  # a power's printed wounds are exempt
        for grant in strike.hit:
            warn_if_above_rating(table, strike, grant)


def _warn_of_weapon(table: Table, who: Combatant, name: str, weapon: Weapon, swing: Swing) -> None:
    if who.has("disarmed"):
        table.warn(f"{who} is disarmed.")
    if swing.at_range and not can_shoot(weapon):
        table.warn(f"{who}'s {name} is not made to be thrown.")
    if who.stats.sheet.max_shield and (weapon.hands == 2 or swing.two_handed):
        table.warn(f"{who} has a shield, and the {name} takes both hands.")


def warn_if_above_rating(table: Table, strike: Strike, wound: Grant) -> None:
    rule = conditions(table).get(wound.effect)
    if rule is None or not is_core(table) or strike.rating is None:
        return
    if (wound.level or rule.level or 1) > strike.rating:
        table.warn(
            f"In the core edition a wound's severity is at most the action rating, {strike.rating}."
        )
