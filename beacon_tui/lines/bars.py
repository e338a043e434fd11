"""The lines at the top and the bottom of a screen."""

from collections.abc import Sequence

from beacon_engine.model.state import Clock
from beacon_engine.model.views import Line, Span, boxes, dim, joined, line
from beacon_engine.rules.table import Table

from .fitting import fit, spread, toned, width_of


def title_bar(left: Line, right: Line, width: int) -> Line:
    return toned(spread(line(" ", left), line(" ", right, " "), width), "bar")


def phase_strip(table: Table[object], room: int) -> Line:
    """Every phase; or where that is too long the nearest, with a count of the others."""
    phases = list(table.rules.phases(table))
    at = phases.index(table.phase) if table.phase in phases else 0
    names = [phase.replace("-", " ") for phase in phases]
    spans = [[dim(name.title())] for name in names]
    if table.started:
        spans[at] = [Span(f" {names[at].upper()} ", "lit")]
    for reach in reversed(range(len(phases))):
        first, last = max(0, at - reach), min(len(phases), at + reach + 1)
        before, after = (
            [[dim(f"+{first}")]] * bool(first),
            [[dim(f"+{len(phases) - last}")]] * (last < len(phases)),
        )
        for between in (" › ", "›") if len(phases) <= 5 else (" › ",):
            if width_of(strip := joined([*before, *spans[first:last], *after], between)) <= room:
                return strip
    return spans[at]


def fight_bar(table: Table[object], title: str, status: Line, width: int) -> Line:
    moment = Span(f" · Round {table.round}" if table.started else " · Prep")
    room = width - width_of([moment, *status]) - 6
    strip = phase_strip(table, room - min(width_of([Span(title)]), 16)) if table.started else ()
    name = fit([Span(title, "strong")], min(width_of([Span(title)]), room - width_of(strip)))
    left = line(name, moment)
    gap = max(2, (width - width_of(line(left, strip, status)) - 3) // 2)
    return title_bar(line(left, " " * gap, strip), status, width)


def clocks_line(clocks: Sequence[Clock], width: int) -> Line:
    shown = [line(dim(f"{c.name} "), boxes(c.filled, c.segments, "warn")) for c in clocks]
    for count in range(len(shown), 1, -1):
        rest = [[Span(f"+{len(shown) - count}", "warn")]] * (count < len(shown))
        if width_of(found := joined([*shown[:count], *rest], "   ")) <= width:
            return found
    rest_count = [Span(f" +{len(shown) - 1}", "warn")] * (len(shown) > 1)
    return line(fit(shown[0], min(width_of(shown[0]), width - 4)), rest_count) if shown else ()
