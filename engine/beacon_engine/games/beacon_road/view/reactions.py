"""The answers to a hit that are still open, for the key that reworks it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from beacon_engine.language.targets import handle
from beacon_engine.model.facts import Tally
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Suggestion

from ..rules.budgets import EACH_ROUND, budget
from ..rules.defending import unmet
from ..stats import BOXES, Combatant, Table, book

Marks: TypeAlias = dict[str, Tally]
"""What a step did to one combatant, and how they have answered, by kind."""

_ANSWERABLE = {"hit", "boxable", "wounded", "slammed", "failed"}


class Answer(NamedTuple):
    name: str
    value: str  # empty where the GM has a total or a wound to type
    label: str
    cost: str
    blocker: Combatant | None = None


def reactions(table: Table, step: Step) -> Iterator[Suggestion]:
    marked: dict[str, Marks] = defaultdict(dict)
    for tally in step.tallies:
        marked[tally.who][tally.detail if tally.kind == "answered" else tally.kind] = tally
        if tally.kind == "protected" and tally.by:
            marked[tally.by]["protecting"] = tally
    people = [
        who for key in marked if _ANSWERABLE & marked[key].keys() and (who := table.find(key))
    ]
    up = [who for who in table.everyone if who.stats.state == "up"] if people else []
    blockers = [who for who in up if _knows(table, who, "block") and _can_react(table, who)]
    for who in people:
        at, key = (f"@{handle(who)}", f"@{who.id}") if len(people) > 1 else ("", "")
        marks = marked[who.id]
        answers = (*_boxes(table, who, marks), *_reactions(table, who, marks))
        for answer in (*answers, *_others(who, marks, blockers)):
            held = step.command.given.get(answer.name + key, []) if answer.value else []
            text = f"{answer.name}{at}={','.join([*held, answer.value])}"
            if answer.blocker:
                text = f"blocker{at}={handle(answer.blocker)} {text}"
            yield Suggestion(text, answer.cost, f"{who}: {answer.label}", not answer.value)


def _knows(table: Table, who: Combatant, power: str) -> bool:
    """A PC whose sheet lists no powers is offered those whose needs they meet."""
    listed = who.stats.sheet.powers
    return power in listed or (who.pc and not listed and not unmet(who, book(table).power[power]))


def _can_react(table: Table, who: Combatant, laid_low: bool = False) -> bool:
    """If the hit being answered is what laid them low, that does not count against them."""
    reacts = budget(table, who, "react")
    if laid_low:
        return reacts.spent < EACH_ROUND - who.stats.rash or who.stats.reacts_bought > 0
    return reacts.left > 0


def _boxes(table: Table, who: Combatant, marks: Marks) -> Iterator[Answer]:
    boxes = {box: f"{count} left" for box in BOXES if (count := who.stats.boxes(box))}
    for box, left in boxes.items() if "boxable" in marks else ():
        if marks["boxable"].amount or box == "special":
            does = "stops" if box == "special" or table.option("armor") == "negate" else "halves"
            yield Answer("box", box, f"{box} box", f"{does} the damage; {left}")
    for box, left in boxes.items() if "wounded" in marks else ():
        yield Answer("negate", box, f"{box} box for the wound", f"avoids it; {left}")


def _reactions(table: Table, who: Combatant, marks: Marks) -> Iterator[Answer]:
    hit = marks.get("hit") if "protected" not in marks else None
    could = hit is not None and hit.amount > 0  # they had a React when it came
    able = could and _can_react(table, who, who.stats.state != "up" or "wounded" in marks)
    if who.pc and "resist" not in marks and (able or "protecting" in marks):
        yield Answer("resist", "", "resist", "a React and stress by the roll; halves the damage")
    if hit and able and not {"block", "parry"} & marks.keys():
        for name in ("block", "parry") if hit.detail == "melee" else ("block",):
            if _knows(table, who, name):
                cost = "a React and 1 stress; the roll becomes the defense"
                yield Answer(name, "", name.capitalize(), cost)


def _others(who: Combatant, marks: Marks, blockers: Sequence[Combatant]) -> Iterator[Answer]:
    if "critical" in marks and "wounded" not in marks:
        severity = marks["critical"].amount
        yield Answer("crit", "", "a wound for the critical", f"severity up to {severity}")
    for ally in blockers if "hit" in marks and not {"block", "protected"} & marks.keys() else ():
        if ally is not who and ally.side == who.side:
            yield Answer("block", "", f"{ally} Blocks", "their React and 1 stress", ally)
    if "slammed" in marks:
        yield Answer("slammed", "", "hits something", "d10 kinetic for each 10 feet")
    if (failed := marks.get("failed")) and failed.amount and failed.detail == "assisted":
        yield Answer("reroll", "", "roll again", "for being assisted")
