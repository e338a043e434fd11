"""What a step did to each combatant, and the moments in it that nobody should miss."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from beacon_engine.model.diffs import items_changed
from beacon_engine.model.facts import Checked, CombatantFact, CriticalHit, Hit, Missed
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step
from beacon_engine.model.text import listing
from beacon_engine.model.views import Span, dim
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label
from beacon_engine.rules.table import Table

from .crowds import crowd
from .step_changes import Past

Changed: TypeAlias = Sequence[tuple[Combatant[S], Combatant[S]]]
HIT, MISSED = Span("hit"), dim("missed")
_OUTCOME_TONES = {"failure": "warn", "success": "good", "critical": "good"}


class Result(NamedTuple):
    """Such as Mira: `24 → −2`, `DYING`, `+burning 2`."""

    name: str
    changes: tuple[Span, ...]
    group: str = ""

    @property
    def is_weighty(self) -> bool:
        return any(change.tone == "alarm" for change in self.changes)


def results(past: Past[S], step: Step, changed: Changed[S]) -> tuple[Result, ...]:
    """The targets first, in the order in which the step came to them."""
    table = past.table
    attacks = [fact for fact in step.facts if isinstance(fact, Hit | Missed)]
    found: dict[str, list[Span]] = {fact.who: [] for fact in attacks}
    found |= {check.who: [] for check in step.facts_of(Checked)}
    for was, now in changed:
        found.setdefault(now.id, []).extend(_changes(table, was, now))
    for check in step.facts_of(Checked):
        spans, tone = found[check.who], _OUTCOME_TONES.get(check.outcome or "", "")
        if any(span.tone == "strong" for span in spans):  # the check is a side effect
            spans.append(Span(f"{check.what} {check.outcome or _signed(check.total)}", tone))
        else:
            spans.append(Span(f"{check.outcome or 'rolls'} {_signed(check.total)}", tone))
    hit = {fact.who for fact in attacks if isinstance(fact, Hit)}
    if hit and len({fact.who for fact in attacks}) > 1:
        for key in dict.fromkeys(fact.who for fact in attacks):
            if key not in hit:
                found[key].insert(0, MISSED)
            elif not found[key]:
                found[key].append(HIT)
    for fact in step.facts_of(CombatantFact):
        if fact.remark:
            found.setdefault(fact.who, []).append(dim(fact.remark))
    return (
        *(
            Result(past.name(key), tuple(spans), past.group(key))
            for key, spans in found.items()
            if spans
        ),
        *(Result(name, (Span("FULL", "alarm"),)) for name in _filled_clocks(step)),
    )


def together(found: Sequence[Result], ticks: bool) -> list[Result]:
    """Members of a group who fared alike share a result. With `ticks`, so do all who stay up."""
    alike: dict[object, list[Result]] = {}
    for place, each in enumerate(found):
        how = () if ticks and not each.is_weighty else each.changes
        alike.setdefault((each.group, how) if each.group else place, []).append(each)
    return [_as_one(members) for members in alike.values()]


def _as_one(members: Sequence[Result]) -> Result:
    first = members[0]
    if len(members) == 1:
        return first
    changes = first.changes
    if any(each.changes != changes for each in members):
        spans = [span for each in members for span in each.changes]
        numbers = [span for span in spans if span.tone == "strong"]
        changes = (*numbers, *dict.fromkeys(span for span in spans if span.tone != "strong"))
    return Result(crowd([each.name for each in members]), changes, first.group)


def _changes(table: Table[S], was: Combatant[S], now: Combatant[S]) -> Iterator[Span]:
    gauges = []
    for field, word in table.view.gauges:
        old, new = getattr(was.stats, field), getattr(now.stats, field)
        if old != new:
            gauges.append(Span(f"{word} {_signed(old)} → {_signed(new)}".strip(), "strong"))
    yield from gauges[:1]
    state = table.rules.state(now)
    if _is_weighty(table, was, now):
        yield Span(state.upper(), "alarm")
    elif state != table.rules.state(was):
        yield Span(state, "good" if state == "up" else "bad")
    yield from gauges[1:]
    had = {(effect.kind, effect.key): effect for effect in was.effects}
    for effect in now.effects:
        held, said = had.pop((effect.kind, effect.key), None), label(table, effect)
        if held is None:
            yield Span(f"+{said}", table.view.tone(effect))
        elif label(table, held) != said:
            yield Span(f"{label(table, held)} → {effect.level}", table.view.tone(effect))
    for effect in had.values():
        yield dim(f"−{effect.key.replace(':', ' ') if effect.detail else effect.name}")


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _is_weighty(table: Table[S], was: Combatant[S], now: Combatant[S]) -> bool:
    """Anyone's death, and a PC going down or beginning to die."""
    old, new = table.rules.state(was), table.rules.state(now)
    return old != new and (new == "dead" or (now.pc and (old == "up" or new == "dying")))


def _filled_clocks(step: Step) -> Iterator[str]:
    """From the diff, since the oldest steps have no fact for it."""
    was, now = (
        [clock["name"] for clock in clocks if clock.get("filled") == clock["segments"]]
        for clocks in items_changed(step.diff, "clocks")
    )
    return (name for name in now if name not in was)


def moments(past: Past[S], step: Step, changed: Changed[S]) -> list[str]:
    """Short sentences, with the PCs' first."""
    fallen: dict[tuple[bool, str], list[str]] = {}
    for was, now in sorted(changed, key=lambda pair: not pair[1].pc):
        if _is_weighty(past.table, was, now):
            fallen.setdefault((now.pc, past.table.rules.state(now)), []).append(now.name)
    said = [
        f"{listing(names, 'and', 4)} {'are' if names[1:] else 'is'} {state}."
        for (_, state), names in fallen.items()
    ]
    if struck := dict.fromkeys(fact.who for fact in step.facts_of(CriticalHit)):
        said.append(f"Critical on {listing(map(past.name, struck), 'and', 4)}.")
    return [*said, *(f"Clock {name} is full." for name in _filled_clocks(step))]
