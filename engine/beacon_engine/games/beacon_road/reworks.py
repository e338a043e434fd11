"""The answers to a hit that are still open, for the key that reworks it."""

from collections.abc import Iterator

from ...language.targets import handle
from ...steps import Step, Tally
from ...view import Offer
from .answers import unmet
from .budgets import budget
from .stats import BOXES, Combatant, Table, book


def reworks(table: Table, step: Step) -> list[Offer]:
    """The answers that those whom a step hit still have."""
    marks = {(t.kind, t.who): t for t in step.tallies if t.kind != "answered"}
    marks |= {(t.detail, t.who): t for t in step.tallies if t.kind == "answered"}
    kinds = ("hit", "boxable", "wounded", "slammed", "failed")
    people = [
        who
        for key in dict.fromkeys(k for kind, k in marks if kind in kinds)
        if (who := table.find(key))
    ]
    offers = []
    for who in people:
        mine = {kind: tally for (kind, key), tally in marks.items() if key == who.id}
        for tally in step.tallies:
            if tally.kind == "protected" and tally.by == who.id:
                mine["protecting"] = tally
        at = f"@{handle(who)}" if len(people) > 1 else ""
        for name, value, label, cost in _answers_left(table, who, mine):
            held = step.command.given.get(f"{name}@{who.id}" if at else name, [])
            values = ",".join([*held, value]) if name in ("box", "negate") else value
            text = f"{name}{at}={values}".replace(" block=", f" block{at}=")
            offers.append(Offer(text, cost, f"{who}: {label}", unfinished=text.endswith("=")))
    return offers


def _knows(table: Table, who: Combatant, power: str) -> bool:
    """A PC whose sheet lists no powers is offered those whose needs they meet."""
    listed = who.stats.sheet.powers
    able = power in listed or (who.pc and not listed and not unmet(who, book(table).power[power]))
    return able and _can_react(table, who)


def _can_react(table: Table, who: Combatant) -> bool:
    """The hit that put them down is the one being answered, so lying there does not count."""
    left = budget(table, who, "react")
    if who.stats.state == "up" and not who.has("stunned"):
        return left.left > 0
    return left.spent < 2 - who.stats.rash or left.bought > 0


def _answers_left(
    table: Table, who: Combatant, marks: dict[str, Tally]
) -> Iterator[tuple[str, str, str, str]]:
    boxes = {box: f"{count} left" for box in BOXES if (count := who.stats.boxes(box))}
    for box, left in boxes.items():
        if "boxable" in marks and (marks["boxable"].amount or box == "special"):
            stops = box == "special" or table.option("armor") == "negate"
            yield "box", box, f"{box} box", f"{'stops' if stops else 'halves'} the damage; {left}"
    for box, left in boxes.items() if "wounded" in marks else ():
        yield "negate", box, f"{box} box for the wound", f"avoids it; {left}"
    hit = marks.get("hit") if "protected" not in marks else None
    reacts = hit and hit.detail != "hidden" and _can_react(table, who)
    if "resist" not in marks and (reacts or "protecting" in marks) and who.pc:
        yield "resist", "", "resist", "a React and stress by the roll; halves the damage"
    if hit and reacts and not {"block", "parry"} & marks.keys():
        for answer in ("block", "parry") if hit.detail == "melee" else ("block",):
            if _knows(table, who, answer):
                yield (
                    answer,
                    "",
                    answer.capitalize(),
                    "a React and 1 stress; the roll becomes the defense",
                )
    if "critical" in marks and "wounded" not in marks:
        yield "crit", "", "a wound for the critical", f"severity up to {marks['critical'].amount}"
    for ally in table.everyone if hit and "block" not in marks else ():
        if (
            ally is not who
            and ally.side == who.side
            and ally.stats.state == "up"
            and _knows(table, ally, "block")
        ):
            yield "blocker", f"{handle(ally)} block=", f"{ally} Blocks", "their React and 1 stress"
    if "slammed" in marks:
        yield "slammed", "", "hits something", "d10 kinetic for each 10 feet"
    if (failed := marks.get("failed")) and failed.amount and failed.detail == "assisted":
        yield "reroll", "", "roll again", "for being assisted"
