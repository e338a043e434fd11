"""What Beacon Road reports beside the shared facts. Reactions and blessings read these."""

from collections.abc import Iterator
from typing import Literal

from beacon_engine.model.facts import CombatantFact, Fact, Hit, Tally
from beacon_engine.model.frozen import frozen


@frozen
class AttackHit(Hit):
    tag = "attack-hit"
    ranged: bool = False


@frozen
class CouldReact(CombatantFact):
    """They saw the hit just reported coming, and had a React left."""

    tag = "could-react"


@frozen
class Threatened(CombatantFact):
    """A consequence that is no attack came their way, such as a fall, a slam or a splash."""

    tag = "threatened"
    by: str | None = None


@frozen
class Spared(CombatantFact):
    """An Interrupt stopped an attack of `by`'s on them. The hits after it keep their numbers."""

    tag = "spared"
    by: str


@frozen
class Interrupted(CombatantFact):
    """`by` tried to Interrupt their action. If it was not `stopped`, it was hindered."""

    tag = "interrupted"
    by: str
    stopped: bool = False

    @property
    def remark(self) -> str:
        return "interrupted" if self.stopped else "hindered"


@frozen
class Defended(CombatantFact):
    """A defense was rolled against a hit on `who`. An ally may have made the Block."""

    tag = "defended"
    how: Literal["block", "parry", "resist"]

    @property
    def remark(self) -> str:
        return f"{self.how} roll"


@frozen
class Protected(CombatantFact):
    """The teammate `by` took a hit that was meant for `who`."""

    tag = "protected"
    by: str

    @property
    def remark(self) -> str:
        return "protected"


@frozen
class CouldMarkBox(CombatantFact):
    """They took damage that one more box would lessen."""

    tag = "could-mark-box"
    only_special: bool = False  # armor and shields can do no more
    no_special: bool = False  # none of their abilities lets a special box stop this


@frozen
class Wounded(CombatantFact):
    """An attack gave them a wound or another effect."""

    tag = "wounded"
    no_special: bool = False  # none of their abilities lets a special box avoid it


@frozen
class Slammed(CombatantFact):
    """They were hurled far enough to be hurt, and the GM has not said that they hit anything."""

    tag = "slammed"


@frozen
class RollFailed(CombatantFact):
    tag = "roll-failed"
    assisted: bool = False
    rerolled: bool = False


@frozen
class StressTaken(CombatantFact):
    """`amount` is 0 if a Beacon Point was spent in its place."""

    tag = "stress-taken"
    amount: int = 0


@frozen
class CouldBless(CombatantFact):
    """They had a Beacon Point at a moment when it could have been spent."""

    tag = "could-bless"


OWN_FACTS: tuple[type[Fact], ...] = (
    AttackHit, CouldReact, Threatened, Interrupted, Defended, Protected, CouldMarkBox,
    Wounded, Slammed, RollFailed, StressTaken, CouldBless, Spared,
)  # fmt: skip


def facts_from(tally: Tally) -> Iterator[Fact]:
    """An older step's tally as facts.

    A tally does not say whose side it is about, so all that a foe would hide is for the GM alone.
    """
    who = tally.who
    match tally.kind:
        case "hit":
            yield AttackHit(who, tally.by, ranged=tally.detail == "ranged")
            if tally.amount > 0:
                yield CouldReact(who, gm_only=True)
        case "answered":
            for how in ("block", "parry", "resist"):
                if how == tally.detail:
                    yield Defended(who, how)
        case "protected" if tally.by:
            yield Protected(who, tally.by)
        case "boxable":
            yield CouldMarkBox(who, only_special=not tally.amount, gm_only=True)
        case "wounded":
            yield Wounded(who)
        case "slammed":
            yield Slammed(who)
        case "failed":
            assisted = tally.detail == "assisted"
            yield RollFailed(who, assisted, rerolled=not tally.amount, gm_only=True)
        case "stress":
            yield StressTaken(who, tally.amount, gm_only=True)
        case "could-bless":
            yield CouldBless(who, gm_only=True)
