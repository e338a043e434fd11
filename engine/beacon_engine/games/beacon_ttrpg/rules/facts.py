"""BEACON's own facts."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import field

from beacon_engine.model.facts import CombatantFact, Fact, Hit, Tally
from beacon_engine.model.frozen import frozen

Maneuver: TypeAlias = Literal["shove", "grapple"]
MANEUVERS: dict[str, Maneuver] = {"shove": "shove", "grapple": "grapple"}


@frozen
class ManeuverHit(Hit):
    tag = "maneuver-hit"
    maneuver: Maneuver = field(kw_only=True)


@frozen
class Pushed(CombatantFact):
    """A Shove moved them, where it could have knocked them prone."""

    tag = "pushed"
    by: str | None = None

    @property
    def remark(self) -> str:
        return "pushed"


@frozen
class Interposed(CombatantFact):
    """They became the target of an attack on an ally."""

    tag = "interposed"
    ward: str | None = None  # that ally

    @property
    def remark(self) -> str:
        return "interposes"


@frozen
class Countered(CombatantFact):
    """The GM called for their Counterattack, whether or not they could make it."""

    tag = "countered"

    @property
    def remark(self) -> str:
        return "counterattack"


OWN_FACTS = (ManeuverHit, Pushed, Interposed, Countered)


def facts_from(tally: Tally) -> Iterator[Fact]:
    if tally.kind == "hit" and tally.detail in MANEUVERS:
        yield ManeuverHit(tally.who, tally.by, maneuver=MANEUVERS[tally.detail])
    elif tally.kind == "hit":
        yield Hit(tally.who, tally.by)
    elif tally.kind == "pushed":
        yield Pushed(tally.who, tally.by)
    elif tally.kind == "interposed":
        yield Interposed(tally.who)
    elif tally.kind == "countered":
        yield Countered(tally.who)
