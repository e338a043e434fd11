"""Damage, fatigue, healing and rest."""

from collections.abc import Sequence

from beacon_engine.language.amounts import (
    HALF_OR_DOUBLE,
    HEALING,
    amount_words,
    roll_amount,
    roll_healing,
)
from beacon_engine.language.damage_types import damage_type
from beacon_engine.language.declare import Key, Kind, Verbs
from beacon_engine.language.kinds import (
    AMOUNT,
    BY,
    ROLL,
    TEXT,
    WHO,
    one_of,
    optional,
)

from ..book import STRESSES
from ..rules.rolls import exploding
from ..rules.stress import heal_stress, rest_once, take_stress
from ..stats import Combatant, Table

VERBS = Verbs()
_STRESS = optional("stress", one_of("kind of stress", STRESSES), "damage, if not given")


def _deal(
    table: Table, kind: str, who: Sequence[Combatant], total: int, by: Combatant | None
) -> None:
    for each in who:
        take_stress(table, each, kind, total, by if by is not each else None)


@VERBS.declare(
    "damage",
    "Deal damage, which counts up to a threshold",
    WHO,
    AMOUNT,
    optional(
        "type",
        damage_type(Kind(TEXT.read, _STRESS.kind.suggestions), ("fatigue",)),
        "fatigue; other types change nothing",
        many="list",
    ),
    *HALF_OR_DOUBLE,
    BY,
    rolls=("amount",),
    key=Key("d", "aim", footer=True),
    tidy=amount_words,
)
def damage(
    table: Table,
    who: Sequence[Combatant],
    amount: str,
    type: Sequence[str] = (),
    by: Combatant | None = None,
    half: bool = False,
    double: bool = False,
) -> None:
    tiring = any(len(word) > 2 and "fatigue".startswith(word.lower()) for word in type)
    total = roll_amount(table, exploding(amount), half, double)
    _deal(table, "fatigue" if tiring else "damage", who, total, by)


@VERBS.declare(
    "fatigue",
    "Deal fatigue, which counts up to a threshold",
    WHO,
    AMOUNT,
    *HALF_OR_DOUBLE,
    BY,
    rolls=("amount",),
    key=Key("w", footer=True),
    tidy=amount_words,
)
def fatigue(
    table: Table,
    who: Sequence[Combatant],
    amount: str,
    by: Combatant | None = None,
    half: bool = False,
    double: bool = False,
) -> None:
    _deal(table, "fatigue", who, roll_amount(table, exploding(amount), half, double), by)


@VERBS.declare(
    "heal",
    "Heal damage, or fatigue",
    WHO,
    HEALING,
    _STRESS,
    rolls=("amount",),
    key=Key("h", footer=True),
    tidy=amount_words,
)
def heal(table: Table, who: Sequence[Combatant], amount: str, stress: str = "damage") -> None:
    total = roll_healing(table, exploding(amount))
    for each in who:
        heal_stress(table, each, stress, each.stats.stress(stress) if total is None else total)


@VERBS.declare("rest", "Take d6 off fatigue by resting", WHO, ROLL, rolls=("roll",))
def rest(table: Table, who: Sequence[Combatant]) -> None:
    if table.started:
        table.warn("A fight is no time to rest.")
    for each in who:
        rest_once(table, each)
