"""What happened in a step, for code to read. The log's sentences are for people.

These are the facts of every game. A game adds its own, or extends one of these with more fields.
Files hold a fact under its `tag`, so a tag and its fields are part of the file format.
"""

from typing import ClassVar, TypeVar

from attrs import field

from .frozen import frozen


@frozen
class Fact:
    tag: ClassVar[str]
    gm_only: bool = field(default=False, kw_only=True)


F = TypeVar("F", bound=Fact)


@frozen
class CombatantFact(Fact):
    """Something that happened to the combatant with the id `who`."""

    who: str

    @property
    def remark(self) -> str:
        """A word or two for the log to show beside their name, where the numbers do not say it."""
        return ""


@frozen
class FightStarted(Fact):
    tag = "fight-started"


@frozen
class FightEnded(Fact):
    tag = "fight-ended"


@frozen
class RoundStarted(Fact):
    tag = "round-started"
    round: int


@frozen
class TurnStarted(CombatantFact):
    tag = "turn-started"


@frozen
class TurnResumed(CombatantFact):
    """A turn that was left open is taken up again."""

    tag = "turn-resumed"


@frozen
class TurnEnded(CombatantFact):
    tag = "turn-ended"


@frozen
class Hit(CombatantFact):
    tag = "hit"
    by: str | None = None


@frozen
class Missed(CombatantFact):
    tag = "missed"
    by: str | None = None


@frozen
class CriticalHit(CombatantFact):
    tag = "critical"
    by: str | None = None
    multiplier: int = 1


@frozen
class Damaged(CombatantFact):
    """`amount` is what was taken, after any reduction."""

    tag = "damaged"
    by: str | None = None
    amount: int = 0


@frozen
class Overkill(CombatantFact):
    """So much of the `Damaged` just before it found no hit points left to take."""

    tag = "overkill"
    by: str | None = None
    amount: int = 0


@frozen
class RanOut(CombatantFact):
    """Damage took the last of the hit points that they `had`. It comes before its `Damaged`.

    Where hit points stop at 0 or fill again, `half=` cannot otherwise tell where they stood.
    """

    tag = "ran-out"
    had: int


@frozen
class Healed(CombatantFact):
    """`amount` is what was regained, which stops at the maximum."""

    tag = "healed"
    amount: int = 0


@frozen
class Fell(CombatantFact):
    """The rules put them in a worse `state`, such as dying or dead. An edit reports none."""

    tag = "fell"
    state: str
    by: str | None = None


@frozen
class Checked(CombatantFact):
    """They rolled a check or a save. `what` names it, as in `Mental save`."""

    tag = "checked"
    what: str
    total: int
    outcome: str | None = None


@frozen
class PowerUsed(CombatantFact):
    tag = "power-used"
    verb: ClassVar[str] = "uses"  # for the log's headline
    name: str


@frozen
class Arrived(CombatantFact):
    """A wave's member has joined the fight."""

    tag = "arrived"


@frozen
class CounterChanged(CombatantFact):
    tag = "counter-changed"
    name: str
    left: int
    max: int


@frozen
class TriggerFired(Fact):
    """Its commands run now if it is `auto`, and are otherwise on offer."""

    tag = "trigger-fired"
    event: str
    auto: bool = False
    in_words: str = ""  # the event, as `Round 3 starts`
    commands: tuple[str, ...] = ()


@frozen
class ClockFilled(Fact):
    tag = "clock-filled"
    name: str


SHARED_FACTS: tuple[type[Fact], ...] = (
    FightStarted, FightEnded, RoundStarted, TurnStarted, TurnResumed, TurnEnded,
    Hit, Missed, CriticalHit, Damaged, Healed, Fell, Checked, PowerUsed, ClockFilled,
    Arrived, CounterChanged, TriggerFired, RanOut, Overkill,
)  # fmt: skip


@frozen
class Tally:
    """What older steps hold in place of facts. It is read from files, and never written."""

    kind: str
    who: str
    by: str | None = None
    amount: int = 0
    detail: str = ""
