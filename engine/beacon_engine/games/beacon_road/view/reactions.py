"""What can still be done about a hit or a failed roll, each as an amendment to its step."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import Factory, define

from beacon_engine.language.targets import handle
from beacon_engine.model.facts import (
    CombatantFact,
    CriticalHit,
    Healed,
    Missed,
    TurnEnded,
    TurnStarted,
)
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Suggestion

from ..rules.budgets import EACH_ROUND, budget
from ..rules.defending import unmet_needs
from ..rules.facts import (
    AttackHit,
    CouldMarkBox,
    CouldReact,
    Defended,
    Protected,
    RollFailed,
    Slammed,
    Wounded,
)
from ..stats import BOXES, Combatant, Table, book


@define
class Aftermath:
    """What a step did to one combatant, and what they did about it. The latest of each counts."""

    hit: AttackHit | None = None
    could_react: bool = False
    critical: CriticalHit | None = None
    could_mark_box: CouldMarkBox | None = None
    failure: RollFailed | None = None
    wounded: bool = False
    slammed: bool = False
    protected: bool = False
    protecting: bool = False
    defenses_rolled: set[str] = Factory(set)

    @property
    def invites_reaction(self) -> bool:
        return bool(self.hit or self.could_mark_box or self.wounded or self.slammed or self.failure)


class Offer(NamedTuple):
    name: str  # of the roll or choice to amend
    value: str  # empty where the GM has a total or a wound to type
    label: str
    cost: str
    blocker: Combatant | None = None


def _aftermaths(step: Step) -> dict[str, Aftermath]:
    """By combatant id, in the order in which they were first affected."""
    aftermaths: dict[str, Aftermath] = defaultdict(Aftermath)
    for fact in step.facts_of(CombatantFact):
        if isinstance(fact, Missed | Healed | TurnStarted | TurnEnded):
            continue  # nothing to react to, so no place in the order
        aftermath = aftermaths[fact.who]
        match fact:
            case AttackHit():
                aftermath.hit, aftermath.could_react = fact, False
            case CouldReact():
                aftermath.could_react = True
            case CriticalHit():
                aftermath.critical = fact
            case CouldMarkBox():
                aftermath.could_mark_box = fact
            case RollFailed():
                aftermath.failure = fact
            case Wounded():
                aftermath.wounded = True
            case Slammed():
                aftermath.slammed = True
            case Defended():
                aftermath.defenses_rolled.add(fact.how)
            case Protected():
                aftermath.protected = aftermaths[fact.by].protecting = True
    return aftermaths


def reactions(table: Table, step: Step) -> Iterator[Suggestion]:
    people = [
        (who, aftermath)
        for key, aftermath in _aftermaths(step).items()
        if aftermath.invites_reaction and (who := table.find(key))
    ]
    up = [who for who in table.everyone if who.stats.state == "up"] if people else []
    blockers = [who for who in up if _knows(table, who, "block") and _can_react(table, who)]
    for who, aftermath in people:
        at, key = (f"@{handle(who)}", f"@{who.id}") if len(people) > 1 else ("", "")
        for offer in (
            *_box_offers(table, who, aftermath),
            *_defense_offers(table, who, aftermath),
            *_other_offers(who, aftermath, blockers),
        ):
            held = step.command.given.get(offer.name + key, []) if offer.value else []
            text = f"{offer.name}{at}={','.join([*held, offer.value])}"
            if offer.blocker:
                text = f"blocker{at}={handle(offer.blocker)} {text}"
            yield Suggestion(text, offer.cost, f"{who}: {offer.label}", not offer.value)


def _knows(table: Table, who: Combatant, power: str) -> bool:
    """A PC whose sheet lists no powers is offered those whose needs they meet."""
    if listed := who.stats.sheet.powers:
        return power in listed
    return who.pc and not unmet_needs(who, book(table).power[power])


def _can_react(table: Table, who: Combatant, laid_low: bool = False) -> bool:
    """`laid_low`: the hit itself may have taken their Reacts, so its effects are ignored."""
    reacts = budget(table, who, "react")
    if laid_low:
        allowed = EACH_ROUND - 1 if who.stats.rash else EACH_ROUND
        return reacts.spent < allowed or who.stats.reacts_bought > 0
    return reacts.left > 0


def _box_offers(table: Table, who: Combatant, aftermath: Aftermath) -> Iterator[Offer]:
    boxes = {box: f"{count} left" for box in BOXES if (count := who.stats.boxes(box))}
    if aftermath.could_mark_box:
        for box, left in boxes.items():
            if box == "special" or not aftermath.could_mark_box.only_special:
                stops = box == "special" or table.option("armor") == "negate"
                does = "stops" if stops else "halves"
                yield Offer("box", box, f"{box} box", f"{does} the damage; {left}")
    if aftermath.wounded:
        for box, left in boxes.items():
            yield Offer("negate", box, f"{box} box for the wound", f"avoids it; {left}")


def _defense_offers(table: Table, who: Combatant, aftermath: Aftermath) -> Iterator[Offer]:
    hit = None if aftermath.protected else aftermath.hit
    laid_low = who.stats.state != "up" or aftermath.wounded
    able = hit is not None and aftermath.could_react and _can_react(table, who, laid_low)
    if who.pc and "resist" not in aftermath.defenses_rolled and (able or aftermath.protecting):
        yield Offer("resist", "", "resist", "a React and stress by the roll; halves the damage")
    if hit and able and not {"block", "parry"} & aftermath.defenses_rolled:
        for name in ("block",) if hit.ranged else ("block", "parry"):
            if _knows(table, who, name):
                cost = "a React and 1 stress; the roll becomes the defense"
                yield Offer(name, "", name.capitalize(), cost)


def _other_offers(
    who: Combatant, aftermath: Aftermath, blockers: Sequence[Combatant]
) -> Iterator[Offer]:
    if aftermath.critical and not aftermath.wounded:
        severity = aftermath.critical.multiplier
        yield Offer("crit", "", "a wound for the critical", f"severity up to {severity}")
    if aftermath.hit and not aftermath.protected and "block" not in aftermath.defenses_rolled:
        for ally in blockers:
            if ally is not who and ally.side == who.side:
                yield Offer("block", "", f"{ally} Blocks", "their React and 1 stress", ally)
    if aftermath.slammed:
        yield Offer("slammed", "", "hits something", "d10 kinetic for each 10 feet")
    if aftermath.failure and aftermath.failure.assisted and not aftermath.failure.rerolled:
        yield Offer("reroll", "", "roll again", "for being assisted")
