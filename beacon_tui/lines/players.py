"""What the players' screen shows. Everything on it has come through `Players`."""

from collections.abc import Sequence
from itertools import accumulate, islice

from beacon_engine.model.text import listing
from beacon_engine.model.views import Line, Span, boxes, dim, joined, line
from beacon_engine.report.at_a_glance import (
    badges,
    latest_steps,
    still_to_go,
    turn_mark,
    what_is_on,
)
from beacon_engine.report.crowds import group_name
from beacon_engine.report.players import Players
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.turns import is_over

from .fitting import cells, fit, packed, toned, wrap, wrap_all
from .large_letters import large
from .log import story
from .preview import last_that_fit

_MARKS = {
    "acting": Span("▶ ", "accent"),
    "begun": Span("… ", "warn"),
    "gone": Span("✓ ", "good"),
    "": Span("  "),
}
_MOST_CLOCK_ROWS = 2


def _badges(seen: Players[object], who: Combatant[object]) -> Line:
    words = badges(seen, who)
    # Each comma belongs to its word, so that no wrapped line begins with one.
    with_commas = [word._replace(text=f"{word.text},") for word in words[:-1]]
    return joined(([word] for word in [*with_commas, *words[-1:]]), " ")


def _row(seen: Players[object], who: Combatant[object], name_width: int) -> Line:
    table, vitals = seen.table, seen.vitals(who)
    mark = _MARKS[turn_mark(seen, who)]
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


def banner_lines(seen: Players[object], width: int, tall: bool, plain: bool) -> list[Line]:
    """Whose turn it is, large enough for across a table, who is still to go, and the clocks."""
    phase = (seen.public.phase or "ready").replace("-", " ")
    if is_over(seen.table, seen.steps):
        phase = "the end"
    caption: list[Line] = [[Span(what_is_on(seen), "strong")]]
    if waiting := list(dict.fromkeys(map(group_name, still_to_go(seen)))):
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


def latest_lines(seen: Players[object], width: int, height: int) -> list[Line]:
    """The last public steps, the very last in bold."""
    paragraphs: list[Line] = []
    for events in islice(latest_steps(seen), max(0, height)):
        tone = "" if paragraphs else "strong"
        paragraphs[:0] = [toned(each, tone) for each in story(events)]
    return last_that_fit(paragraphs, width, height)
