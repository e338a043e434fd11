"""The lines at the top and the bottom of a screen."""

from collections.abc import Sequence

from beacon_engine.model.state import Clock
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Line, Span, boxes, dim, joined, line
from beacon_engine.rules.table import Table
from beacon_engine.rules.turns import is_over

from .fitting import fit, spread, toned, width_of

_GAP = 3
_LEAST_TITLE, _LEAST_STRIP = 20, 23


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
        before = [[dim(f"+{first}")]] if first else []
        after = [[dim(f"+{len(phases) - last}")]] if last < len(phases) else []
        for between in (" › ", "›") if len(phases) <= 5 else (" › ",):
            if width_of(strip := joined([*before, *spans[first:last], *after], between)) <= room:
                return strip
    return spans[at]


def fight_bar(table: Table[object], title: str, now: str, status: Line, width: int) -> Line:
    after = Span(f" · {now}")
    room = width - width_of([after, *status]) - 6
    strip = phase_strip(table, room - min(width_of([Span(title)]), 16)) if table.started else ()
    name = fit([Span(title, "strong")], min(width_of([Span(title)]), room - width_of(strip)))
    left = line(name, after)
    gap = max(2, (width - width_of(line(left, strip, status)) - 3) // 2)
    return title_bar(line(left, " " * gap, strip), status, width)


def moment(table: Table[object], steps: Sequence[Step]) -> str:
    if table.started:
        return f"Round {table.round}"
    return "Fight over" if is_over(table, steps) else "Prep"


def header_lines(
    table: Table[object], now: str, status: Line, width: int, campaign: str = ""
) -> list[Line]:
    """The campaign, the title, the moment, the phases, the clocks and the status.

    The clocks take a second line where they would crowd out the rest.
    """
    title, after = [Span(table.title, "strong")], [dim(" · "), Span(now)]
    clocks = clocks_line(table.clocks, width)
    within = [dim(campaign)]
    within = line(fit(within, min(width_of(within), width // 6)), dim(" › ")) if campaign else []
    least = width_of(within) + min(width_of(title), _LEAST_TITLE) + width_of(after) + _GAP
    right = joined(filter(None, (clocks, status)), " " * _GAP)
    for_strip = (
        min(_LEAST_STRIP, width_of(phase_strip(table, width)) + _GAP) if table.started else 0
    )
    one_line = least + for_strip + width_of(right) <= width
    right = right if one_line else list(status)
    room = width - width_of(right)
    strip = phase_strip(table, room - least - _GAP) if table.started else ()
    for_title = room - width_of(line(after, strip)) - (2 * _GAP if strip else _GAP)
    if for_title >= width_of(within) + min(width_of(title), _LEAST_TITLE // 2):
        title = line(within, title)
    left = line(fit(title, max(1, min(width_of(title), for_title))), after)
    gap = " " * ((room - width_of(line(left, strip))) // 2)
    first = spread(line(left, gap, strip), right, width)
    return [first] if one_line or not clocks else [first, clocks]


def _clock(clock: Clock, name_room: int) -> Line:
    name = [Span(clock.name)]
    name = fit(name, min(width_of(name), name_room))
    if clock.secret:
        name.append(dim(" (secret)"))
    if clock.filled >= clock.segments:
        return toned(line(" ", name, " full "), "alarm")
    return line(name, " ", boxes(clock.filled, clock.segments, "warn"))


def clocks_line(clocks: Sequence[Clock], width: int) -> Line:
    """As many as fit, the full ones first, and a count of the rest."""
    in_order = sorted(clocks, key=lambda clock: clock.filled < clock.segments)
    shown = [
        _clock(clock, width - 29 if clock.secret else width - 20) for clock in in_order[:width]
    ]
    for count in range(len(shown), 0, -1):
        rest = [[Span(f"+{len(clocks) - count}", "warn")]] if count < len(clocks) else []
        if width_of(found := joined([*shown[:count], *rest], " " * _GAP)) <= width or count == 1:
            return found
    return ()
