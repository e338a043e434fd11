"""The story of a fight as Markdown, and its summary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from beacon_engine.model.facts import CriticalHit, Damaged, FightStarted, RoundStarted
from beacon_engine.model.state import S
from beacon_engine.model.steps import Event, Step
from beacon_engine.rules.effects import label
from beacon_engine.rules.table import Table

from .players import audience

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!$]|(?<=:)/|(?<=www)\.|@")


class Score(NamedTuple):
    name: str
    dealt: int
    taken: int
    criticals: int
    ended: str


HEADINGS = ("Combatant", "Dealt", "Taken", "Criticals", "Ended")


def summary(table: Table[S], steps: Sequence[Step], players: bool = False) -> list[Score]:
    """The party first. The players get only the party, since a foe's totals are its numbers."""
    seen, scores = audience(table, players, steps), []
    dealt, taken, criticals = Counter[str | None](), Counter[str](), Counter[str | None]()
    for step in steps:
        for fact in seen.facts(step):
            if isinstance(fact, Damaged):
                dealt[fact.by] += fact.amount
                taken[fact.who] += fact.amount
            elif isinstance(fact, CriticalHit):
                criticals[fact.by] += 1
    for who in sorted(seen.known, key=lambda who: who.side != "party"):
        ended = [table.state(who)]
        if who.side == "party":
            ended.append(seen.condition(who))
            ended.extend(label(table, effect) for effect in seen.effects(who))
        elif players:
            continue
        scores.append(
            Score(who.name, dealt[who.id], taken[who.id], criticals[who.id], ", ".join(ended))
        )
    return scores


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
    yield from (
        "",
        "## Summary",
        "",
        f"| {' | '.join(HEADINGS)} |",
        "| --- | ---: | ---: | ---: | --- |",
    )
    for score in summary(table, steps, players):
        yield f"| {' | '.join(escaped(str(cell)) for cell in score)} |"


def _by_round(events: list[Event]) -> Iterator[list[Event]]:
    """One step may end a round and open the next."""
    cuts = [place for place, event in enumerate(events) if place == 0 or event.tone == "round"]
    for start, end in zip(cuts, [*cuts[1:], None], strict=False):
        yield events[start:end]
