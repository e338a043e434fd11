"""The modifiers, rolls and choices that `attack` and `power` share."""

from collections.abc import Sequence
from typing import TypedDict

from beacon_engine.language.declare import Kind, Scope
from beacon_engine.language.kinds import (
    ONE,
    flag,
    list_of,
    named,
    number,
    one_of,
)
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import pick, sought
from beacon_engine.model.views import Suggestion

from ..fields import ACTION, ATTRIBUTE, DAMAGE_TYPE, DEFENSE, WOUND
from ..rules.strikes import every_strike
from ..rules.weapons import UNARMED, weapon_names
from ..stats import Combatant, book
from .consequences import ANSWERS, BOX


def actor_in(scope: Scope) -> Combatant | None:
    return scope.table.find(scope.args.get("by")) or scope.table.active


def own_strikes(scope: Scope) -> dict[str, str]:
    """The actor's named attacks and carried weapons, each with what it rolls."""
    actor = actor_in(scope)
    return {
        strike.name: f"{strike.pool} vs {strike.vs[0].upper()}, {strike.damage()}"
        for strike in (every_strike(scope.table, actor) if actor else ())
        if strike.name
    }


def _attacks_and_weapons(scope: Scope) -> dict[str, str]:
    """The actor's own come first. Anyone's named attack will do, since by= may come later."""
    own, table = own_strikes(scope), scope.table
    people = table.everyone
    attacks = {a.name: f"{a.roll}, {a.damage}" for who in people for a in who.stats.sheet.attack}
    weapons = {name: weapon.die for name, weapon in book(table).weapon.items()}
    others = attacks | weapons | {UNARMED: "bare hands"}
    return own | {name: about for name, about in others.items() if name not in own}


def _attack_or_weapon(word: str, scope: Scope) -> str:
    """The actor's own need the fewest letters, and then the weapons that anyone carries."""
    try:
        return pick(word, _attacks_and_weapons(scope), "attack or weapon")
    except Refusal:
        carried = {name for who in scope.table.everyone for name in weapon_names(who.stats.sheet)}
        for names in (list(own_strikes(scope)), sorted(carried)):
            if any(sought(name).startswith(sought(word)) for name in names):
                return pick(word, names, "attack or weapon")
        raise


def _defenses(word: str, scope: Scope) -> str:
    """One defense, or several with commas between."""
    return ",".join(dict.fromkeys(DEFENSE.read(part.strip(), scope) for part in word.split(",")))


_POSITION = one_of(
    "position",
    {"controlled": "target number −5", "risky": "as usual", "desperate": "target number +5"},
)
EDGES = (
    named("adv", number(0, 20), "more advantage"),
    named("dis", number(0, 20), "more disadvantage"),
)
_PUSH = one_of(
    "push",
    {
        "roll": "advantage",
        "damage": "an effect die",
        "deadly": "both for a special box, in melee (Deadly)",
    },
)
PUSH = (
    named("push", list_of(_PUSH), "roll or damage, for 1 stress each"),
    flag("special", "a special box pays for one push, where an ability allows it"),
)
SWING = (
    named(
        "with",
        Kind(
            _attack_or_weapon,
            lambda scope: [
                Suggestion(quote(name), dice) for name, dice in _attacks_and_weapons(scope).items()
            ],
        ),
        "a named attack or a weapon",
        own_gear=True,
    ),
    named("action", ACTION, "the action rating to roll"),
    named("attribute", ATTRIBUTE, "the attribute die to roll"),
    named(
        "vs", Kind(_defenses, DEFENSE.suggestions), "one defense or more; damage needs the first"
    ),
    named("position", _POSITION, "controlled is 5 easier, and desperate 5 harder"),
    named("type", list_of(DAMAGE_TYPE), "the damage types"),
    *EDGES,
    *PUSH,
    named("cover", one_of("cover", ("concealed", "sheltered")), "concealed or sheltered"),
    flag("charge", "advantage, for a run-up"),
    flag("flanking", "advantage, for an ally on the far side"),
    flag("piercing", "wastes the first box"),
    flag("ranged", "thrown or shot"),
    flag("long", "past the weapon's range: disadvantage"),
    flag("into-melee", "a shot at someone in melee: their defense rises"),
    flag("from-melee", "a shot while in melee: disadvantage"),
    flag("two-handed", "a spear, mattock or warhammer in both hands"),
)
ATTACK_ROLLS = ("roll", "damage", "crit_damage", "resist", "block", "parry", "reroll", "slammed")
ATTACK_CHOICES = {
    "crit": Kind(
        lambda word, scope: word if word == "dice" else WOUND.read(word, scope), WOUND.suggestions
    ),
    **ANSWERS,
    "negate": BOX,
    "blocker": ONE,
    "assist": ONE,
    "detail": None,
}


class SwingArgs(TypedDict, total=False):
    """The values of `SWING` as a verb receives them. They are the fields of a `Swing`."""

    with_: str
    action: str
    attribute: str
    vs: str
    type: Sequence[str]
    adv: int
    dis: int
    push: Sequence[str]
    special: bool
    cover: str
    charge: bool
    flanking: bool
    piercing: bool
    ranged: bool
    long: bool
    into_melee: bool
    from_melee: bool
    two_handed: bool
    position: str
