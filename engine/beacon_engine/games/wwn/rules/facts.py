"""The game's own facts, which say what can still be done about an attack."""

from collections.abc import Iterator
from typing import Literal

from beacon_engine.model.facts import CombatantFact, Fact, Fell, Hit, Missed, PowerUsed, Tally
from beacon_engine.model.frozen import frozen


@frozen
class AttackHit(Hit):
    """A hit that Veteran's Luck can undo.

    A maneuver, an execution attack and a blow that grand plate turns report a plain `Hit`.
    """

    tag = "attack-hit"
    less_lethal: bool = False  # the weapon can leave its victim alive


@frozen
class AttackMissed(Missed):
    """A miss that Veteran's Luck can turn into a hit."""

    tag = "attack-missed"
    less_lethal: bool = False


@frozen
class Avoidable(CombatantFact):
    """The target can still take Total Defense, and it would stop the hit or the Shock."""

    tag = "avoidable"
    by: str | None
    stops: Literal["hit", "shock"]


@frozen
class SpellCast(PowerUsed):
    """A spell, which some arts can answer."""

    tag = "spell-cast"
    verb = "casts"


OWN_FACTS = (SpellCast, AttackHit, AttackMissed, Avoidable)


def facts_from(tally: Tally) -> Iterator[Fact]:
    """The facts that an older step's tally stands for."""
    who, by, detail = tally.who, tally.by, tally.detail
    if tally.kind == "hit":
        yield AttackHit(who, by, less_lethal=detail == "LL")
    elif tally.kind == "miss":
        yield AttackMissed(who, by, less_lethal=detail == "LL")
    elif tally.kind == "avoidable":
        yield Avoidable(who, by, "hit" if detail == "hit" else "shock", gm_only=True)
    elif tally.kind == "damage" and detail:
        yield Fell(who, detail, by)
