"""A whole night in words and bars: what each fight leaves, and where the party runs dry."""

from collections.abc import Sequence

from beacon_engine.dice.odds import percent
from beacon_engine.forecast.fights import plain_answer
from beacon_engine.forecast.nights import Night
from beacon_engine.forecast.results import Forecast
from beacon_engine.model.text import listing
from beacon_engine.model.views import Line, Pane, Span, dim, line, meter
from beacon_engine.rules.protocols import Style
from beacon_engine.rules.table import Table

from .fitting import cells, fit
from .forecast import PRINTED_WIDTH, already_down, odds, printed, rating, risks, unused

_RATING, _THROUGH, _RESERVE = 10, 9, 13  # cells
_SHORTEST_TITLE, _LONGEST_TITLE = 17, 30
_UNTENDED = "Between fights, nobody is healed or revived."
NIGHT_ASSUMED = (
    "The party takes its harm from each fight into the next, with a few minutes between them and "
    "no rest. A lost fight ends the night, so each row counts only the nights that get so far; "
    "the party lasts if it wins that fight and all before it. "
    "A reserve is dry when a quarter or less is usually left. For what counts upward, as "
    "stress does, the bar is the room that is left."
)


def night_assumed(first: Table[object], style: Style) -> list[Line]:
    """What is taken for granted of the night, the time between its fights, and the fights."""
    tactics = first.game.tactics
    between = _UNTENDED if style == "plain" else tactics.described_between_fights()
    return [[dim(text)] for text in (NIGHT_ASSUMED, between, tactics.described(style)) if text]


def _drawn_on(night: Night) -> list[str]:
    """Health, then what runs dry, and then whatever else is usually spent."""
    costs = [pair for fight in night.fights for pair in fight.costs.items()]
    spent = [name for name, cost in costs if cost.usual]
    return list(dict.fromkeys([*(name for name, _ in costs[:1]), *night.runs_dry, *spent]))


def _left(fight: Forecast, name: str) -> Line:
    if not (cost := fight.costs.get(name)):
        return fit((), _RESERVE)
    figure = f" {cost.usually_left / max(1, cost.most):>4.0%}"
    mark = Span("!" if 4 * cost.usually_left <= cost.most else "", "bad strong")
    return fit(line(meter(cost.usually_left, cost.most, 6), figure, mark), _RESERVE)


def fight_by_fight(titles: Sequence[str], night: Night, width: int) -> Pane:
    spare = width - _RATING - _THROUGH
    reserves = _drawn_on(night)[: max(1, (spare - _SHORTEST_TITLE) // _RESERVE)]
    room = min(max(map(cells, titles)) + 2, _LONGEST_TITLE, spare - len(reserves) * _RESERVE)
    heads = (line(fit([dim(name)], _RESERVE - 1), " ") for name in reserves)
    lines: list[Line] = [line(dim(f"{'':{room}}{'rating':{_RATING}}{'lasts':>7}  "), *heads)]
    for place, (title, fight) in enumerate(zip(titles, night.fights, strict=True)):
        figures = line(
            fit([rating(fight)], _RATING),
            f"{percent(night.gets_through(place)):>7}  ",
            *(_left(fight, name) for name in reserves),
        )
        named = fit([Span(title)], room - 1)
        lines.append(line(named, " ", figures if fight.fights else dim("never reached")))
    return Pane("Fight by fight, and the reserves usually left after each", lines)


def running_dry(titles: Sequence[str], night: Night) -> Pane:
    lines: list[Line] = []
    dry, breaks_at = night.runs_dry, night.breaks_at
    for place, title in enumerate(titles):
        named, fight = Span(title, "strong"), night.fights[place]
        if spent := [name for name in dry if dry[name] == place]:
            said = f" takes {listing(spent, 'and')} near the limit."
            lines.append(line(Span("! ", "warn"), named, said))
        if place == breaks_at:
            stalls = fight.rating == "stalemate"
            said = " has no way to end." if stalls else " is as far as most nights get."
            lines.append(line(Span("! ", "bad"), named, said))
    return Pane("Where it runs dry", lines or [[Span("Nowhere: the party usually lasts.")]])


def night_lines(
    tables: Sequence[Table[object]], night: Night, style: Style = "sensible"
) -> list[Line]:
    """All that the night's screen shows, to print. There is a table for each fight."""
    first, titles, width = tables[0], [each.title for each in tables], PRINTED_WIDTH - 2
    if answer := plain_answer(first, night.fights[0]):
        return [line(Span(first.title, "strong"), ": ", Span(answer, "warn"))]
    notes = night_assumed(first, style)
    panes = [
        fight_by_fight(titles, night, width),
        running_dry(titles, night),
        risks(first, night.whole, width, len(night.whole.downs)),
        Pane(f"How {style} tactics play", [*([] if style == "plain" else unused(tables)), *notes]),
    ]
    head = odds({style: night.whole}, style, PRINTED_WIDTH, "night")
    return printed([*head, *already_down(first)], panes)
