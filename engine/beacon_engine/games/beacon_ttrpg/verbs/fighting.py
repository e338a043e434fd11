"""Attacks and reactions."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ONE,
    ONE_WHO,
    ROLL,
    WHO,
    flag,
    list_of,
    named,
    number,
    one_of,
    optional,
)
from beacon_engine.model.errors import Misread, Refusal
from beacon_engine.model.text import exact, fold, quoted
from beacon_engine.rules.turns import warn_unable

from ..book import MOST_ACCURACY, rulings
from ..fields import DAMAGE_TYPE, DAMAGE_TYPES, TYPED_DAMAGE_TYPE, WEAPON
from ..rules import budgets
from ..rules.attacks import SHOVES, Attack, bare_handed, make_attack, pay_for_attack, usual_attack
from ..rules.facts import MANEUVERS, Maneuver
from ..stats import Combatant, Table, book, state

VERBS = Verbs()
_FLAGS = {
    "aetheric": "against A-Def",
    "shove": "no damage: a hit pushes, or knocks prone",
    "grapple": "no damage: a hit leaves both grappled",
    "improvised": "d3 physical; if aetheric, 2 Stress for 1 MP",
}
ATTACK_ROLLS = ("roll", "damage", "concentration", "counterattack", "counter_damage")
_CHOICES = {"interpose": ONE, "shoved": one_of("result of a Shove called", SHOVES)}
ACCURACY = (
    named("accuracy", number(0, MOST_ACCURACY), "how much accuracy"),
    named("difficulty", number(0, MOST_ACCURACY), "how much difficulty"),
)


def _bare_type(word: str, scope: Scope) -> str:
    """Any word is a type, so a misspelt name or a modifier must not pass for one."""
    may_be_a_name = scope.args.get("who") == list(scope.implied) and not exact(word, DAMAGE_TYPES)
    if may_be_a_name or any(name.startswith(fold(word)) for name in _FLAGS):
        raise Refusal(f"{quoted(word)} is unclear here. For a damage type, write type={word}.")
    if exact(word, ("half", "double")):
        raise Misread(f"An attack takes no {quoted(word)}. Give the damage as it is dealt.")
    return str(TYPED_DAMAGE_TYPE.read(word, scope))


def _attacker(table: Table, by: Combatant | None) -> Combatant:
    """With nobody active, one who has just released needs no by=."""
    owed = [who for who in table.everyone if who.stats.paid]
    return table.actor(by or (owed[0] if len(owed) == 1 else None))


def check_able(table: Table, who: Combatant) -> None:
    if state(who) != "up":
        warn_unable(table, who, state(who))


@VERBS.declare(
    "attack",
    "Attack: the standard action, unless an action or reaction has paid for it",
    WHO,
    ROLL,
    DAMAGE,
    optional("deals", Kind(_bare_type), "a damage type", many="list"),
    BY,
    *ACCURACY,
    named("type", list_of(DAMAGE_TYPE), "the damage type"),
    named("with", WEAPON, "a weapon or spell", own_gear=True),
    *(flag(*pair) for pair in _FLAGS.items()),
    rolls=ATTACK_ROLLS,
    choices=_CHOICES,
    key=Key("a", "aim", footer=True),
    synopsis="WHO [ROLL [DAMAGE]] [by=WHO] [aetheric] [accuracy=N] [difficulty=N]",
)
def attack(
    table: Table,
    who: Sequence[Combatant],
    deals: Sequence[str] = (),
    by: Combatant | None = None,
    accuracy: int = 0,
    difficulty: int = 0,
    type: Sequence[str] = (),
    with_: str = "",
    aetheric: bool = False,
    shove: bool = False,
    grapple: bool = False,
    improvised: bool = False,
) -> None:
    attacker = _attacker(table, by)
    if shove and grapple:
        raise Refusal("An attack is either a shove or a grapple. Keep one.")
    check_able(table, attacker)
    if attacker in who:
        table.warn(f"{attacker} is among their own targets.")
    if improvised:
        with_ = "improvised-spell" if aetheric else "improvised-weapon"
    usual = usual_attack(table, attacker)
    weapon = book(table).weapon[with_] if with_ else usual.weapon
    maneuver: Maneuver | None = "shove" if shove else "grapple" if grapple else None
    # A sheet's own attack may stand for any weapon, so only a named one is held to its phase.
    action = maneuver or (with_ and ("volley" if weapon.ranged else "fight"))
    paid_by = pay_for_attack(table, attacker, action)
    if maneuver := maneuver or MANEUVERS.get(paid_by):
        weapon = bare_handed(weapon)
    weapon = evolve(
        weapon, type="/".join(type or deals) or weapon.type, aetheric=aetheric or weapon.aetheric
    )
    made = Attack(attacker, weapon, accuracy - difficulty, maneuver, name=with_ or usual.name)
    make_attack(table, made, who)


@VERBS.declare(
    "react",
    "Take a reaction; with a ROLL, also make its attack",
    ONE_WHO,
    optional("what", one_of("reaction", lambda scope: rulings()["reaction"]), "the reaction"),
    ROLL,
    DAMAGE,
    named("at", ONE, "whom to attack, if not the active combatant"),
    *ACCURACY,
    rolls=ATTACK_ROLLS,
    choices=_CHOICES,
    key=Key("r"),
    synopsis="WHO [WHAT] [ROLL [DAMAGE]] [at=WHO]",
)
def react(
    table: Table,
    who: Combatant,
    what: str = "other",
    at: Combatant | None = None,
    accuracy: int = 0,
    difficulty: int = 0,
) -> None:
    check_able(table, who)
    budgets.react(table, who, what)
    if at or table.supplied("roll", who):
        target = at or table.active
        if what == "interpose":
            raise Refusal("Interpose makes no attack. To take a hit, `amend interpose=WHO`.")
        if target is None or target is who:
            raise Refusal(f"Whom does {who} attack? Say so with at=WHO.")
        pay_for_attack(table, who)
        make_attack(table, usual_attack(table, who, accuracy - difficulty), [target])
