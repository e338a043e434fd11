"""The story of a fight as Markdown, and its summary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from beacon_engine.history.stored_state import read_combatant
from beacon_engine.model.data import MALFORMED
from beacon_engine.model.facts import CriticalHit, Damaged, FightStarted, Overkill, RoundStarted
from beacon_engine.model.state import S, Side
from beacon_engine.model.steps import Event, Step
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label
from beacon_engine.rules.table import Table

from .players import audience

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!$]|(?<=:)/|(?<=www)\.|@")


class Score(NamedTuple):
    name: str
    dealt: int
    taken: int
    criticals: int | None  # None in a game that has none
    ended: str
    side: Side

    @property
    def figures(self) -> list[int]:
        return [n for n in (self.dealt, self.taken, self.criticals) if n is not None]


def headings(scores: Sequence[Score]) -> list[str]:
    criticals = ["Criticals"] if any(each.criticals is not None for each in scores) else []
    return ["Combatant", "Dealt", "Taken", *criticals, "Ended"]


def summary(table: Table[S], steps: Sequence[Step], players: bool = False) -> list[Score]:
    """The party first. The players get only the party, since a foe's totals are its numbers.

    Overkill counts for nobody, and harm to one's own side is taken but not dealt.
    """
    seen, removed = audience(table, players, steps), _removed(table, steps)
    sides = {who.id: who.side for who in (*removed, *table.combatants.values())}
    dealt, taken, criticals = Counter[str | None](), Counter[str](), Counter[str | None]()
    for fact in (fact for step in steps for fact in seen.facts(step)):
        if isinstance(fact, Damaged | Overkill):
            amount = fact.amount if isinstance(fact, Damaged) else -fact.amount
            taken[fact.who] += amount
            if sides.get(fact.by or "") != sides.get(fact.who):
                dealt[fact.by] += amount
        elif isinstance(fact, CriticalHit):
            criticals[fact.by] += 1

    def score(who: Combatant[S], *ended: str) -> Score:
        count = criticals[who.id] if table.rules.has_criticals else None
        return Score(who.name, dealt[who.id], taken[who.id], count, ", ".join(ended), who.side)

    scores = []
    for who in seen.known:
        if who.side == "party":
            effects = (label(table, effect) for effect in seen.effects(who))
            scores.append(score(who, table.state(who), seen.condition(who), *effects))
        elif not players:
            scores.append(score(who, table.state(who)))
    for who in () if players else removed:
        if dealt[who.id] or taken[who.id]:
            state = table.state(who)
            scores.append(score(who, "removed" if state == "up" else state))
    return sorted(scores, key=lambda each: each.side != "party")


def _removed(table: Table[S], steps: Sequence[Step]) -> list[Combatant[S]]:
    """Those whom the steps removed, as they last stood."""
    found = {}
    for path, old, new in (change for step in steps for change in step.diff):
        if new is None and path[:-1] == ["combatants"] and not table.find(path[-1]):
            with suppress(*MALFORMED):  # the file was edited by hand
                found[path[-1]] = Combatant(path[-1], read_combatant(table.game, old))
    return list(found.values())


def last_fight(steps: Sequence[Step]) -> Sequence[Step]:
    starts = (i for i in reversed(range(len(steps))) if steps[i].facts_of(FightStarted))
    return steps[next(starts, 0) :]


def escaped(text: str) -> str:
    """Markdown that shows exactly this text."""
    text = _MARKUP.sub(lambda mark: "\\" + mark[0], text)
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", text)


def recap(table: Table[S], steps: Sequence[Step], players: bool = False) -> Iterator[str]:
    seen = audience(table, players)
    yield f"# {escaped(seen.title)}"
    yield ""
    yield f"{table.game.title}."
    heading = None
    for step in steps:
        events = list(seen.events(step))
        for part in _by_round(events):
            opens = part[0].tone == "round" and bool(step.facts_of(RoundStarted))
            if opens or heading is None:
                heading = part.pop(0).text.rstrip(".") if opens else "Before the fight"
                yield from ("", f"## {heading}", "")
            if part:
                yield "- " + " ".join(escaped(event.text) for event in part)
    scores = summary(table, steps, players)
    titles = headings(scores)
    yield from ("", "## Summary", "", f"| {' | '.join(titles)} |")
    yield f"| --- |{' ---: |' * (len(titles) - 2)} --- |"
    for score in scores:
        cells = (score.name, *map(str, score.figures), score.ended)
        yield f"| {' | '.join(map(escaped, cells))} |"


def _by_round(events: list[Event]) -> Iterator[list[Event]]:
    """One step may end a round and open the next."""
    cuts = [place for place, event in enumerate(events) if place == 0 or event.tone == "round"]
    for start, end in zip(cuts, [*cuts[1:], None], strict=False):
        yield events[start:end]
