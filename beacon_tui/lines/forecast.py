"""A forecast in words and small charts, for its screen and for `beacon forecast`."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from beacon_engine.dice.odds import percent
from beacon_engine.forecast.costs import Cost, quantile
from beacon_engine.forecast.fights import ROUND_LIMIT, plain_answer
from beacon_engine.forecast.results import Forecast
from beacon_engine.model.text import counted, listing
from beacon_engine.model.views import Line, Pane, Span, dim, line, meter
from beacon_engine.rules.combatant import names
from beacon_engine.rules.protocols import STYLES, Style
from beacon_engine.rules.table import Table

from .charts import columns, span_words, whisker
from .fitting import cells, fit, width_of, wrap_all

ByStyle = Mapping[Style, Forecast]

PRINTED_WIDTH = 78
_RATINGS = {"easy": "good", "fair": "good", "hard": "warn", "stalemate": "warn"}
_LABEL, _WIDEST_BAR, _ROOM_FOR_MARGINS = 16, 20, 26  # cells
_CHANCES = (
    ("Party wins", attrgetter("party_wins"), "good"),
    ("A PC goes down", attrgetter("pc_down"), "warn"),
    ("A PC dies", attrgetter("pc_dead"), "bad"),
)
_NEVER_ENDS = ("Never ends", attrgetter("unfinished"), "warn")


def rating(forecast: Forecast) -> Span:
    return Span(forecast.rating, f"{_RATINGS.get(forecast.rating, 'bad')} strong")


def _verdict(forecasts: ByStyle, style: Style, noun: str) -> Line:
    shown, worst = forecasts[style], forecasts.get("ruthless")
    if not shown.fights:
        return [dim(f"The first {noun}s are under way.")]
    said = line(f"{'Rating':{_LABEL}}", rating(shown))
    if style != "sensible":
        said += line(f" with {style} tactics")
    elif worst and worst.fights and worst.rating == shown.rating:
        said += line(", with ruthless foes too")
    elif worst and worst.fights:
        said += line(", or ", rating(worst), " with ruthless foes")
    return line(said, dim(f"  from {counted(shown.fights, noun)}"))


def odds(forecasts: ByStyle, style: Style, width: int, noun: str = "fight") -> list[Line]:
    """The rating for `style`, and then the chances, with a column for each style played."""
    played = {each: forecasts[each] for each in STYLES if each in forecasts}
    room = min(_WIDEST_BAR + 18, (width - _LABEL) // len(played))
    has_margins = room >= _ROOM_FOR_MARGINS
    bar = min(_WIDEST_BAR, room - (16 if has_margins else 7))

    def head(each: Style) -> Line:
        name = Span(f"› {each} ", "accent strong") if each == style else dim(f"{each} ")
        return fit([name, rating(played[each])] if played[each].fights else [name], room)

    def chance(forecast: Forecast, count: int, tone: str) -> Line:
        if not forecast.fights:
            return fit([dim("▁" * bar)], room)
        margin = dim(f" ± {forecast.margin(count):.1%}" if has_margins else "")
        figure = f" {percent(forecast.share(count)):>4}"
        return fit(line(meter(count, forecast.fights, bar, tone), figure, margin), room)

    lines = [_verdict(forecasts, style, noun)]
    if len(played) > 1:
        lines.append(line(" " * _LABEL, *map(head, played)))
    stalls = any(each.unfinished for each in played.values())
    for title, count, tone in (*_CHANCES, _NEVER_ENDS) if stalls else _CHANCES:
        figures = (chance(each, count(each), tone) for each in played.values())
        lines.append(line(f"{title:{_LABEL}}", *figures))
    return lines


def already_down(table: Table[object]) -> list[Line]:
    fallen = [who for who in table.everyone if who.pc and table.rules.state(who) != "up"]
    return [line(f"{'Already down':{_LABEL}}", Span(names(fallen), "bad"))] if fallen else []


def _name_room(labels: Sequence[str], most: int) -> int:
    return min(most, max(map(cells, labels), default=0))


def _more(title: str, count: int, rows: int) -> str:
    return f"{title} · {rows} of {count}" if count > rows else title


def risks(table: Table[object], forecast: Forecast, width: int, rows: int) -> Pane:
    at_risk = [(table.combatants[key].name, down, dead) for key, down, dead in forecast.at_risk]
    room = _name_room([name for name, *_ in at_risk[:rows]], max(5, width - 24))
    bar = max(1, min(_WIDEST_BAR, width - room - 21))
    lines: list[Line] = [
        line(
            fit([Span(name)], room),
            " ",
            meter(round(down * forecast.fights), forecast.fights, bar, "warn"),
            f" {percent(down):>4}",
            dim(" down"),
            line(Span(f" {percent(dead):>4}", "bad"), dim(" dead")) if dead else (),
        )
        for name, down, dead in at_risk[:rows]
    ]
    return Pane(_more("Most at risk", len(at_risk), rows), lines or [[Span("Nobody goes down.")]])


def deciders(forecast: Forecast, width: int, rows: int) -> Pane:
    """The foes come first, and the party keeps at least a row."""
    foes, party = forecast.deciders("foes"), forecast.deciders("party")
    foes = foes[: rows - min(len(party), rows // 2)]
    sides = (("foes", "bad", foes), ("party", "good", party[: rows - len(foes)]))
    dealers = [
        (line(dim(f"{'' if place else side:6}")), each, tone)
        for side, tone, found in sides
        for place, each in enumerate(found)
    ]
    labels = [line(each.name, dim(f" {each.using}".rstrip())) for _, each, _ in dealers]
    room = min(width - 11, max(map(width_of, labels), default=0))
    bar = min(_WIDEST_BAR, width - room - 12)
    lines: list[Line] = [
        line(
            side,
            fit(label, room),
            line(" ", meter(round(100 * each.share), 100, bar, tone)) if bar > 3 else (),
            f" {percent(each.share):>4}",
        )
        for (side, each, tone), label in zip(dealers, labels, strict=True)
    ]
    return Pane("What deals the damage", lines or [[Span("Nobody lands a blow.")]])


def length(forecast: Forecast, width: int, rows: int) -> Pane:
    usual = span_words(quantile(forecast.lengths, 0.1), quantile(forecast.lengths, 0.9))
    title = f"Length · {forecast.rounds:.1f} rounds, mostly {usual}"
    return Pane(title, columns(forecast.lengths, width, rows - 1))


def _spent(forecast: Forecast) -> list[tuple[str, Cost]]:
    """Health, and then the reserves of which the most is spent."""
    spent = [(name, cost) for name, cost in forecast.costs.items() if cost.spread[1]]
    spent[1:] = sorted(spent[1:], key=lambda pair: -pair[1].mean / max(1, pair[1].most))
    return spent


def other_costs(forecast: Forecast, rows: int) -> list[Line]:
    """Those for which the chart has no row."""
    rest = _spent(forecast)[rows:]
    said = ", ".join(f"{name} {span_words(*cost.spread)} of {cost.most}" for name, cost in rest)
    return [line(dim("Also spent: "), f"{said}.")] if rest else []


def costs(forecast: Forecast, width: int, rows: int) -> Pane:
    spent = _spent(forecast)
    shown = spent[:rows]
    ranges = [span_words(*cost.spread) for _, cost in shown]
    totals = [f" of {cost.most}" for _, cost in shown]
    figures, after = _name_room(ranges, width), _name_room(totals, width)
    room = _name_room([name for name, _ in shown], max(4, width - figures - after - 9))
    bar = max(1, min(_WIDEST_BAR + 10, width - room - figures - after - 2))
    lines: list[Line] = [
        line(
            fit([Span(name)], room),
            " ",
            whisker(cost.spread[0], cost.usual, cost.spread[1], cost.most, bar, "warn"),
            f" {usual:>{figures}}",
            dim(total),
        )
        for (name, cost), usual, total in zip(shown, ranges, totals, strict=True)
    ]
    title = _more("Cost to the party", len(spent), rows)
    return Pane(title, lines or [[Span("Usually nothing.")]])


def unused(tables: Sequence[Table[object]]) -> list[Line]:
    """What sensible play leaves on the sheets. Foes of one kind are named once."""
    owners: dict[str, dict[str, None]] = {}
    for table in tables:
        for who, name in table.game.tactics.unused(table):
            kind = who.name if who.pc else who.name.rstrip("0123456789").strip() or who.name
            owners.setdefault(kind, {})[name] = None
    said = "; ".join(f"{listing(each, 'and', 99)} ({who})" for who, each in owners.items())
    return [line(Span("Not used: ", "warn"), f"{said}.")] if said else []


def assumed(table: Table[object], style: Style, forecast: Forecast) -> list[Line]:
    lines: list[Line] = [[dim(table.game.tactics.described(style))]]
    if forecast.unfinished:
        lines.append([dim(f"A fight still going after {ROUND_LIMIT} rounds is stopped.")])
    return [*lines, [dim("A cost's dot is the middle fight, and its line holds 8 fights in 10.")]]


def printed(head: Sequence[Line], panes: Sequence[Pane]) -> list[Line]:
    """Panes one below another, each under its title."""
    lines = list(head)
    for pane in panes:
        body = wrap_all(pane.lines, PRINTED_WIDTH - 2)
        lines += [(), [Span(pane.title, "strong")], *(line("  ", each) for each in body)]
    return [_trimmed(each) for each in lines]


def _trimmed(spans: Line) -> Line:
    kept = list(spans)
    while kept and not kept[-1].text.strip():
        kept.pop()
    return [*kept[:-1], kept[-1]._replace(text=kept[-1].text.rstrip())] if kept else ()


def forecast_lines(
    table: Table[object],
    forecast: Forecast,
    style: Style = "sensible",
    ruthless: Forecast | None = None,
) -> list[Line]:
    """All that the screen shows, to print. With `ruthless`, the rating is a range."""
    if answer := plain_answer(table, forecast):
        return [[Span(answer, "warn")]]
    forecasts: dict[Style, Forecast] = {"ruthless": ruthless} if ruthless else {}
    width, left_out = PRINTED_WIDTH - 2, [] if style == "plain" else unused([table])
    panes = [
        risks(table, forecast, width, len(forecast.downs)),
        deciders(forecast, width, 6),
        costs(forecast, width, len(forecast.costs)),
        length(forecast, width, 5),
        Pane(f"How {style} tactics play", [*left_out, *assumed(table, style, forecast)]),
    ]
    head = odds(forecasts | {style: forecast}, style, PRINTED_WIDTH)
    return printed([*head, *already_down(table)], panes)
