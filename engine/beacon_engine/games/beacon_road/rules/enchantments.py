"""Wolfbite and the arcane abilities, which add damage types and dice to some attacks."""

from beacon_engine.model.text import exact

from ..stats import Combatant, Table
from .modifiers import counts_as, in_force
from .strikes import Strike, Swing, basic_strike, weapon_strike

_ARCANE = {"arcane-fighter": "Arcane Fighter", "arcane-potency": "Arcane Potency"}


def weapon_to_enchant(table: Table, bearer: Combatant, with_: str = "") -> str:
    """The detail of `wolfbite`: what `with=` names, else the bearer's weapon or first attack."""
    if not with_ and bearer.stats.sheet.carried:
        return weapon_strike(table, bearer, Swing()).wielded
    return basic_strike(table, bearer, Swing(with_=with_)).wielded


def has_wolfbite(table: Table, who: Combatant, strike: Strike) -> bool:
    """Given by hand, with no detail, it is on the bearer's own weapon."""
    if not counts_as(table, who, "wolfbite"):
        return False
    enchanted = [
        effect.detail or weapon_to_enchant(table, who)
        for effect, _ in in_force(table, who)
        if effect.name == "wolfbite"
    ]
    return bool(strike.wielded and exact(strike.wielded, enchanted))


def wolfbite_adds_die(table: Table, who: Combatant, strike: Strike) -> bool:
    """Its die is `strengthened 1`, and so does not add to that boon."""
    return has_wolfbite(table, who, strike) and not counts_as(table, who, "strengthened")


def with_added_types(table: Table, who: Combatant, strike: Strike) -> Strike:
    """The strike with the damage types that the attacker's effects put after its own."""
    if not strike.effect_die:
        return strike
    types = list(strike.types)
    for effect, rule in in_force(table, who):
        if effect.name == "wolfbite":
            added = rule.adds_types if has_wolfbite(table, who, strike) else ()
        elif effect.name in _ARCANE and effect.detail:
            added = () if strike.ranged else (effect.detail,)
        else:
            added = rule.adds_types if strike.weapon else ()
        if new := [kind for kind in added if kind not in types]:
            types += new
            cause = _ARCANE.get(effect.name, effect.name.capitalize())
            table.say(f"{cause} adds {' and '.join(new)}.")
    return strike._replace(types=tuple(types)) if len(types) > len(strike.types) else strike
