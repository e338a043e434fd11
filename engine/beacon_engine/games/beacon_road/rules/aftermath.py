"""Reading played steps: each hit and what was done about it, and who rolled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from beacon_engine.model.facts import (
    CombatantFact,
    CriticalHit,
    Damaged,
    Fell,
    FightEnded,
    FightStarted,
    Missed,
    RoundStarted,
    TurnEnded,
    TurnResumed,
    TurnStarted,
)
from beacon_engine.model.steps import Step

from .consequences import FOR_ANOTHER
from .facts import (
    AttackHit,
    CouldMarkBox,
    CouldReact,
    Defended,
    Interrupted,
    Protected,
    Slammed,
    Threatened,
    Wounded,
)
from .interrupting import ACTION_ROLLS

_BETWEEN_TURNS = (FightStarted, FightEnded, RoundStarted, TurnStarted, TurnResumed, TurnEnded)


@define
class Aftermath:
    """One attack or other consequence as it came to one combatant, and how they answered."""

    who: str
    aimed_at: str  # someone else, if `who` stepped in for them
    number: int = 1  # among the step's hits on `who`
    alone: bool = True  # it is the only one
    by: str | None = None
    hit: AttackHit | None = None
    missed: bool = False
    could_react: bool = False
    critical: CriticalHit | None = None
    could_mark_box: CouldMarkBox | None = None
    wounded: Wounded | None = None
    landed: bool = False  # its damage has been dealt
    fell: bool = False
    slammed: bool = False
    protected: bool = False
    defenses_rolled: list[str] = Factory(list)

    @property
    def protecting(self) -> bool:
        return self.who != self.aimed_at

    @property
    def hurts(self) -> bool:
        """Whether any damage, harm or wound still stands."""
        return bool(self.could_mark_box or self.wounded)

    def name(self, answer: str) -> str:
        """The name by which a roll or choice answers this hit and no other."""
        return answer if self.alone else f"{answer}#{self.number}"


def aftermaths(step: Step) -> list[Aftermath]:
    """In the order in which they came."""
    found: list[Aftermath] = []
    latest: dict[str, Aftermath] = {}
    waiting: dict[str, Aftermath] = {}  # a protector's own hit, which may be still to land
    aimed: Counter[str] = Counter()
    turning: dict[str, list[str]] = defaultdict(list)  # Blocks and Parries come before their hit

    def begin(aftermath: Aftermath) -> Aftermath:
        found.append(aftermath)
        latest[aftermath.who] = aftermath
        return aftermath

    for fact in step.facts_of(CombatantFact):
        who = fact.who
        if isinstance(fact, AttackHit | Missed | Threatened):
            aimed[who] += 1
            new = begin(Aftermath(who, who, aimed[who], by=fact.by))
            new.hit = fact if isinstance(fact, AttackHit) else None
            new.missed, new.defenses_rolled = isinstance(fact, Missed), turning.pop(who, [])
        elif isinstance(fact, Defended) and fact.how != "resist":
            turning[who].append(fact.how)
        elif isinstance(fact, Interrupted):
            if who in latest:  # the Interrupt's own attack leaves nothing to answer
                found.remove(latest.pop(who))
        elif isinstance(fact, Protected) and who in latest:
            spared = latest[who]
            spared.protected = True
            if (own := latest.get(fact.by)) and not own.landed:
                waiting[fact.by] = own
            begin(Aftermath(fact.by, who, FOR_ANOTHER, by=spared.by))
        elif who in latest:
            if latest[who].landed and isinstance(fact, Defended | CouldMarkBox | Damaged):
                latest[who] = waiting.pop(who, latest[who])
            _note(latest[who], fact)
        elif isinstance(fact, CouldMarkBox | Wounded | Slammed):  # an older step, or a bare slam
            _note(begin(Aftermath(who, who)), fact)
    aimed.update(each.who for each in found if each.protecting)
    for each in found:
        each.alone = aimed[each.who] <= 1
    return found


def _note(aftermath: Aftermath, fact: CombatantFact) -> None:
    match fact:
        case CouldReact():
            aftermath.could_react = True
        case CriticalHit():
            aftermath.critical = fact
        case CouldMarkBox():
            aftermath.could_mark_box = fact
        case Wounded():
            aftermath.wounded = fact
        case Damaged():
            aftermath.landed = True
        case Fell():
            aftermath.fell = True
        case Slammed():
            aftermath.slammed = True
        case Defended():
            aftermath.defenses_rolled.append(fact.how)


def this_turn(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps since a turn last began, ended or was taken up again, the latest first."""
    for step in reversed(steps):
        # An older step has no fact for a turn, and only these verbs could begin one.
        if step.command.verb in ("next", "turn"):
            return
        if any(isinstance(fact, _BETWEEN_TURNS) for fact in step.facts):
            return
        yield step


def totals_rolled(step: Step, who: str, names: Sequence[str] = ACTION_ROLLS) -> list[int]:
    """The totals of one combatant's rolls of these names, in order."""
    keys = tuple(f"{name}@{who}#" for name in names)
    return [total for key, (_, total) in step.dice.items() if key.startswith(keys)]


def was_stopped(step: Step, who: str) -> bool:
    return any(fact.who == who and fact.stopped for fact in step.facts_of(Interrupted))
