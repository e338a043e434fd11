"""Checks and saves."""

from collections.abc import Sequence

from beacon_engine.language.declare import Key, Verbs
from beacon_engine.language.kinds import BY, ROLL, WHO, named, needed, number, one_of

from ..book import SCORES, Score
from ..rules.checks import passes
from ..stats import Combatant, Table
from .fighting import ACCURACY

VERBS = Verbs()
_SCORE = needed("score", one_of("score", SCORES), "bulk, agility or mind")
_VERSUS = named("vs", number(0, 999), "what it must reach")


@VERBS.declare(
    "check",
    "Make a check: d20 + Bulk, Agility or Mind",
    WHO,
    _SCORE,
    ROLL,
    _VERSUS,
    *ACCURACY,
    rolls=("roll",),
)
def check(
    table: Table,
    who: Sequence[Combatant],
    score: Score,
    vs: int | None = None,
    accuracy: int = 0,
    difficulty: int = 0,
) -> None:
    target = int(table.option("check")) if vs is None else vs
    for each in who:
        passes(table, each, score, "check", target, accuracy=accuracy - difficulty)


@VERBS.declare(
    "save",
    "Make a save against the Save Target of whoever forces it",
    WHO,
    _SCORE,
    ROLL,
    BY._replace(help="who forces it, if not the active combatant"),
    _VERSUS,
    *ACCURACY,
    rolls=("roll",),
    key=Key("g"),
    synopsis="WHO SCORE [ROLL] [by=WHO] [vs=N]",
)
def save(
    table: Table,
    who: Sequence[Combatant],
    score: Score,
    by: Combatant | None = None,
    vs: int | None = None,
    accuracy: int = 0,
    difficulty: int = 0,
) -> None:
    for each in who:
        usual = by.stats.sheet.save_target if by and by is not each else int(table.option("check"))
        target = usual if vs is None else vs
        passes(table, each, score, "save", target, accuracy=accuracy - difficulty)
