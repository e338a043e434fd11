"""Reading played steps: each hit and what was done about it, and who rolled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from attrs import Factory

from beacon_engine.language.declare import VOLLEY
from beacon_engine.model.facts import (
    CombatantFact,
    CriticalHit,
    Damaged,
    Fell,
    FightEnded,
    FightStarted,
    Missed,
    RoundStarted,
    TriggerFired,
    TurnEnded,
    TurnResumed,
    TurnStarted,
)
from beacon_engine.model.frozen import define
from beacon_engine.model.steps import Step
from beacon_engine.rules.answering import hit_taken_for

from .facts import (
    AttackHit,
    CouldMarkBox,
    CouldReact,
    Defended,
    Interrupted,
    Protected,
    Slammed,
    Spared,
    Threatened,
    Wounded,
)
from .interrupting import ACTION_ROLLS

_BETWEEN_TURNS = (FightStarted, FightEnded, RoundStarted, TurnStarted, TurnResumed, TurnEnded)


@define(eq=False, repr=False)
class PlayedHit:
    """One attack or other consequence as it came to one combatant, and how they answered."""

    who: str
    aimed_at: str  # someone else, if `who` stepped in for them
    number: int = 1  # among the step's hits on `aimed_at`
    alone: bool = True  # no other hit could take an answer that is meant for it
    one_of_several: bool = False  # the same attacker dealt them another
    place: int = 0  # among all the step's hits
    by: str | None = None
    hit: AttackHit | None = None
    missed: bool = False
    could_react: bool = False
    critical: CriticalHit | None = None
    could_mark_box: CouldMarkBox | None = None
    wounded: Wounded | None = None
    landed: bool = False  # its damage has been dealt
    damage: int = 0
    fell: str = ""  # the state that it left them in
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

    def name(self, answer: str, ward: str = "") -> str:
        """The name by which a roll or choice answers this hit and no other.

        `ward` is what to call the one whom it was meant for, in place of their id.
        """
        if self.alone:
            return answer
        if self.protecting:
            return f"{answer}#{hit_taken_for(ward or self.aimed_at, self.number)}"
        return f"{answer}#{self.number}"


def played_hits(step: Step) -> list[PlayedHit]:
    """In the order in which they came."""
    found: list[PlayedHit] = []
    latest: dict[str, PlayedHit] = {}
    own: dict[str, PlayedHit] = {}  # the latest that was aimed at them
    waiting: dict[str, PlayedHit] = {}  # a protector's own hit, which may be still to land
    aimed: Counter[str] = Counter()
    turning: dict[str, list[str]] = defaultdict(list)  # Blocks and Parries come before their hit

    def begin(played: PlayedHit) -> PlayedHit:
        found.append(played)
        if not played.protecting:
            own[played.who] = played
        latest[played.who] = played
        return played

    for fact in step.facts_of(CombatantFact):
        who = fact.who
        if isinstance(fact, AttackHit | Missed | Threatened):
            aimed[who] += 1
            new = begin(PlayedHit(who, who, aimed[who], by=fact.by))
            new.hit = fact if isinstance(fact, AttackHit) else None
            new.missed, new.defenses_rolled = isinstance(fact, Missed), turning.pop(who, [])
        elif isinstance(fact, Spared):
            aimed[who] += 1
        elif isinstance(fact, Defended) and fact.how != "resist":
            turning[who].append(fact.how)
        elif isinstance(fact, Interrupted):
            if who in latest:  # the Interrupt's own attack leaves nothing to answer
                found.remove(latest.pop(who))
        elif isinstance(fact, Protected) and who in own:
            spared = own[who]
            spared.protected = True
            waiting.pop(who, None)
            theirs = own.get(fact.by)
            if theirs and not (theirs.landed or theirs.wounded or theirs.protected):
                waiting[fact.by] = theirs
            begin(PlayedHit(fact.by, who, spared.number, by=spared.by))
        elif who in latest:
            if _is_past(latest[who], fact):
                latest[who] = waiting.pop(who, latest[who])
            _note(latest[who], fact)
        elif isinstance(fact, CouldMarkBox | Wounded | Slammed):  # an older step, or a bare slam
            _note(begin(PlayedHit(who, who)), fact)
    aimed.update(each.who for each in found if each.protecting)
    one_source = VOLLEY not in step.command.args and not any(
        f.auto for f in step.facts_of(TriggerFired)
    )
    dealt = Counter((each.who, each.by) for each in found)
    for place, each in enumerate(found):
        each.one_of_several = dealt[each.who, each.by] > 1
        each.alone, each.place = one_source and aimed[each.who] <= 1, place
    return found


def _is_past(played: PlayedHit, fact: CombatantFact) -> bool:
    """Whether this fact must belong to another hit on the same combatant."""
    if isinstance(fact, Wounded):
        return played.wounded is not None
    over = played.landed or played.wounded is not None
    return over and isinstance(fact, Defended | CouldMarkBox | Damaged)


def _note(played: PlayedHit, fact: CombatantFact) -> None:
    match fact:
        case CouldReact():
            played.could_react = True
        case CriticalHit():
            played.critical = fact
        case CouldMarkBox():
            played.could_mark_box = fact
        case Wounded():
            played.wounded = fact
        case Damaged():
            played.landed = True
            played.damage += fact.amount
        case Fell():
            played.fell = fact.state
        case Slammed():
            played.slammed = True
        case Defended():
            played.defenses_rolled.append(fact.how)


def this_turn(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps since a turn last began, ended or was taken up again, the latest first."""
    for step in reversed(steps):
        # An older step has no fact for a turn, and only these verbs could begin one.
        moved = step.command.verb in ("next", "turn")
        if moved or any(isinstance(fact, _BETWEEN_TURNS) for fact in step.facts):
            if step.facts_of(TriggerFired):  # its commands ran once the turn had begun
                yield step
            return
        yield step


def totals_rolled(step: Step, who: str, names: Sequence[str] = ACTION_ROLLS) -> list[int]:
    """The totals of one combatant's rolls of these names, in order."""
    keys = tuple(f"{name}@{who}#" for name in names)
    return [total for key, (_, total) in step.dice.items() if key.startswith(keys)]


def was_stopped(step: Step, who: str) -> bool:
    return any(fact.who == who and fact.stopped for fact in step.facts_of(Interrupted))
