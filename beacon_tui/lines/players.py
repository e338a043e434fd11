"""What the players' screen shows. Everything on it has come through `Players`."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from beacon_engine.model.facts import (
    ClockFilled,
    CriticalHit,
    Fact,
    Fell,
    FightEnded,
    RoundStarted,
    TurnStarted,
)
from beacon_engine.model.steps import Step
from beacon_engine.model.text import listing
from beacon_engine.model.views import Line, Span, boxes, dim, joined, line
from beacon_engine.report.players import Players
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.effects import label
from beacon_engine.rules.turns import has_gone, is_due

from .bars import is_over
from .fitting import cells, fit, packed, toned, wrap, wrap_all
from .groups import gathered, group_name
from .large_letters import large
from .log import story
from .preview import last_that_fit

_LONGEST_TURN = 30  # in steps; it bounds the search for weighty moments
_MOST_MOMENTS = 3
_MOST_CLOCK_ROWS = 2


def _badges(seen: Players[object], who: Combatant[object]) -> Line:
    state = seen.table.rules.state(who)
    if state == "up":
        words = [Span(flag, "warn strong") for flag in seen.flags(who)]
    else:
        words = [Span(state, "alarm" if who.side == "party" else "bad strong")]
    if state != "dead":
        words += [Span(label(seen.table, e), seen.table.view.tone(e)) for e in seen.effects(who)]
    # Each comma belongs to its word, so that no wrapped line begins with one.
    with_commas = [word._replace(text=f"{word.text},") for word in words[:-1]]
    return joined(([word] for word in [*with_commas, *words[-1:]]), " ")


def _row(seen: Players[object], who: Combatant[object], name_width: int) -> Line:
    table, vitals = seen.table, seen.vitals(who)
    mark = Span("  ")
    if table.is_acting(who):
        mark = Span("▶ ", "accent")
    elif who.begun:
        mark = Span("… ", "warn")
    elif table.started and has_gone(table, who):
        mark = Span("✓ ", "good")
    name = Span(who.name, "accent strong" if table.is_acting(who) else "strong")
    return line(
        mark, fit([name], name_width), "  ", vitals, "  " if vitals else "", _badges(seen, who)
    )


def _members(seen: Players[object], side: str) -> list[Combatant[object]]:
    return sorted((who for who in seen.known if who.side == side), key=seen.table.is_dead)


def _name_width(members: Sequence[Combatant[object]]) -> int:
    return min(24, max((cells(who.name) for who in members), default=0))


def side_lines(seen: Players[object], side: str) -> list[Line]:
    """One line for each, as `beacon show --players` prints them."""
    members = _members(seen, side)
    name_width = _name_width(members)
    return [_row(seen, who, name_width) for who in members]


def side_rows(seen: Players[object], side: str, width: int) -> list[list[Line]]:
    """The lines of each combatant. Dead foes share the last."""
    members = _members(seen, side)
    dead = [who for who in members if side == "foes" and seen.table.is_dead(who)]
    members = members[: len(members) - len(dead)]
    name_width = min(width // 2, _name_width(members))
    indent = name_width + 4 if width >= 60 else 4
    rows = [wrap(_row(seen, who, name_width), width, indent) for who in members]
    if dead:
        rows.append(wrap([dim(f"  Dead: {names(dead)}")], width, 4))
    return rows


def side_pane_lines(
    seen: Players[object], side: str, spaced: bool, width: int, height: int
) -> list[Line]:
    """Where there is too little room, the active one stays in sight, above a count."""
    rows = side_rows(seen, side, width)
    lines = [each for row in rows for each in row]
    if spaced and len(lines) + len(rows) + 1 <= height:
        return [each for row in rows for each in ((), *row)]
    if len(lines) <= height:
        return lines
    active = next((n for n, row in enumerate(rows) if row[0][0].text.startswith("▶")), 0)
    top = active if sum(map(len, rows[: active + 1])) >= height else 0
    ends = accumulate(map(len, rows[top:]))
    bottom = top + max(1, sum(end < height for end in ends))
    hidden = (("↑", top), ("↓", len(rows) - bottom))
    more = " ".join(f"{arrow} +{count}" for arrow, count in hidden if count)
    shown = [each for row in rows[top:bottom] for each in row]
    return [*shown[: max(1, height - 1)], [Span(f"  {more}", "warn")]]


def _still_to_go(seen: Players[object]) -> list[str]:
    table = seen.table
    order = (table.combatants[key] for group in table.view.sections(table) for key in group.ids)
    due = (
        who for who in order if not who.secret and not table.is_acting(who) and is_due(table, who)
    )
    return list(dict.fromkeys(map(group_name, gathered(due)))) if table.started else []


def whose_turn(acting: Sequence[Combatant[object]]) -> str:
    if len(acting) > 1:
        return f"{group_name(acting)} take their turn"
    return f"{acting[0]}'s turn" if acting else ""


def banner_lines(
    seen: Players[object], steps: Sequence[Step], width: int, tall: bool, plain: bool
) -> list[Line]:
    """Whose turn it is, large enough for across a table, who is still to go, and the clocks."""
    phase = (seen.table.phase or "ready").replace("-", " ")
    said = f"{phase.capitalize()} phase" if seen.table.started else "The fight has not begun"
    if is_over(seen.table, steps):
        phase, said = "the end", "The fight is over"
    caption: list[Line] = [[Span(whose_turn(seen.acting) or said, "strong")]]
    if waiting := _still_to_go(seen):
        lists = (listing(waiting, "and", most) for most in range(8, 1, -1))
        fitting = next((each for each in lists if cells(each) <= width - 13), str(len(waiting)))
        caption.append(line(dim("Still to go: "), fitting))
    big = [] if plain else large(group_name(seen.acting).replace("×", "x") or phase, width, tall)
    lines: list[Line] = [[Span(row, "accent")] for row in big]
    if tall:
        lines = [(), *lines, ()]
    return [*lines, *wrap_all(packed(caption, width, "   "), width), *_clocks(seen, width)]


def _clocks(seen: Players[object], width: int) -> list[Line]:
    clocks: list[Line] = [
        line(f"{clock.name} ", boxes(clock.filled, clock.segments, "warn")) for clock in seen.clocks
    ]
    for count in range(min(len(clocks), width), 0, -1):
        rest = [[Span(f"+{len(clocks) - count}", "warn")]] if count < len(clocks) else []
        rows = packed([*clocks[:count], *rest], width, "   ")
        if len(rows) <= _MOST_CLOCK_ROWS:
            return wrap_all(rows, width)
    return []


def _this_turns_facts(seen: Players[object], steps: Sequence[Step]) -> Iterator[Fact]:
    """The latest first."""
    for step in reversed(steps[-_LONGEST_TURN:]):
        facts = list(seen.facts(step))
        yield from reversed(facts)
        if any(isinstance(fact, TurnStarted | RoundStarted | FightEnded) for fact in facts):
            return


def _moment(seen: Players[object], fact: Fact) -> Span | None:
    """What a weighty fact says, while it is still true."""
    table = seen.table
    if isinstance(fact, ClockFilled):
        if any(c.name == fact.name and c.filled >= c.segments for c in seen.clocks):
            return Span(f" {fact.name} is FULL ", "alarm")
    elif isinstance(fact, Fell | CriticalHit) and (who := table.find(fact.who)):
        tone = "alarm" if who.side == "party" else "lit"
        if isinstance(fact, CriticalHit):
            return Span(f" CRITICAL on {who} ", tone)
        if table.rules.state(who) == fact.state:
            return Span(f" {who} is {fact.state.upper()} ", tone)
    return None


def moments(seen: Players[object], steps: Sequence[Step]) -> Line:
    """The weighty moments of this turn, and a count of the earlier ones."""
    found = (_moment(seen, fact) for fact in _this_turns_facts(seen, steps))
    latest = list(dict.fromkeys(filter(None, found)))
    latest.sort(key=lambda span: span.tone != "alarm")  # the party's troubles are never left out
    shown = [[span] for span in reversed(latest[:_MOST_MOMENTS])]
    if len(latest) > _MOST_MOMENTS:
        shown.append([Span(f"+{len(latest) - _MOST_MOMENTS}", "warn")])
    return joined(shown)


def latest_lines(
    seen: Players[object], steps: Sequence[Step], width: int, height: int
) -> list[Line]:
    """The last public steps, the very last in bold."""
    paragraphs: list[Line] = []
    for step in reversed(steps):
        if len(paragraphs) >= height:
            break
        tone = "" if paragraphs else "strong"
        paragraphs[:0] = [toned(each, tone) for each in story(seen.events(step))]
    return last_that_fit(paragraphs, width, height)
