"""The log: a step as its headline, or as its full sentences."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from beacon_engine.model.steps import Event
from beacon_engine.model.text import counted
from beacon_engine.model.views import Line, Span, dim, line, text_of
from beacon_engine.report.gists import WEARS_OFF
from beacon_engine.report.headlines import Divider, Headline
from beacon_engine.report.results import HIT, MISSED, Result
from beacon_engine.report.volleys import Share

from .fitting import cells, fit, width_of, wrap

_TONES = {"turn": "accent", "round": "accent strong", "warning": "warn", "note": "dim", "": ""}
_MOST_RESULTS = 4  # lines, for a step whose working is not shown
_MOST_SHARES = 7  # lines, for a volley
_MOST_ASIDES = 3
_MOST_GIST = 2  # lines
_LEAST_GIST = 18  # cells
_LEAST_RESULT = 16
_UNHURT = dim("unhurt")


def paragraphs(events: Iterable[Event]) -> list[Line]:
    """Each warning stands alone; the rest runs on."""
    found: list[Line] = []
    for warns, run in groupby(events, key=lambda event: event.tone == "warning"):
        if warns:
            found += [[Span(f"! {event.text}", "warn")] for event in run]
        else:
            spans = [Span(f"{event.text} ", _TONES[event.tone]) for event in run]
            found.append([*spans[:-1], spans[-1]._replace(text=spans[-1].text[:-1])])
    return found


def story(events: Iterable[Event]) -> list[Line]:
    """Warnings last, where they are seen even when little of the log is."""
    return paragraphs(sorted(events, key=lambda event: event.tone == "warning"))


@lru_cache(maxsize=512)
def step_lines(
    headline: Headline,
    width: int,
    digits: int,
    room: int = 0,
    selected: bool = False,
    working: bool = True,
) -> Sequence[Line]:
    """With `room`, the whole fits in that many lines if it can, and the `working` shows too."""
    inner, margin = width - digits - 1, Span(" " * (digits + 1))
    above = [_rule(headline.above, inner)] if headline.above else []
    below = [_rule(headline.below, inner)] if headline.below else []
    warnings = [
        part for text in headline.warnings for part in wrap([Span(f"! {text}", "warn")], inner, 2)
    ]
    asides = _asides(headline.asides, inner)
    spare = room - len(above) - len(below) - len(warnings) - len(asides)
    most = max(_MOST_RESULTS, spare // 2) if selected else _MOST_RESULTS
    if headline.shares:  # its dice are many, so they show only when it is selected
        most, working = max(most, _MOST_SHARES), selected
        told = _volley(headline, inner, max(1, min(most, spare)) if room else most, selected)
    else:
        told = _told(headline, inner, max(1, min(most, spare)) if room else most)
    worked = _working(headline, told, inner, spare - len(told)) if room and working else []
    rows = [*above, *told, *asides, *worked, *warnings, *below]
    numbered = len(above) if told else 0
    number = Span(f"{headline.number:>{digits}} ", "lit" if selected else "dim")
    lines = [line(number if y == numbered else margin, row) for y, row in enumerate(rows)]
    if selected and lines:
        lines[numbered] = line(number, _selected(fit(rows[numbered], inner)))
    return lines


def one_line(headline: Headline, width: int) -> Line:
    """For a list in which each step has one row."""
    dividers = [each for each in (headline.above, headline.below) if each]
    mark = [Span("! ", "warn")] if headline.warnings else []
    if dividers:
        title = Span(dividers[-1].title, "accent strong" if dividers[-1].is_round else "accent")
        gist = line(mark, title, line(dim(" · "), _gist(headline)) if headline.gist.text else ())
    else:
        gist = line(mark, _gist(headline))
    return _beside(gist, _results(headline.results, _result_room(gist, width), 1), width)[0]


def _selected(row: Line) -> Line:
    """An alarm keeps its own background."""
    return [s if s.tone == "alarm" else Span(s.text, f"{s.tone} selected".strip()) for s in row]


def _rule(divider: Divider, width: int) -> Line:
    stroke, tone = ("━", "accent") if divider.is_round else ("─", "edge")
    title = [Span(divider.title, "accent strong" if divider.is_round else "accent")]
    title = fit(title, min(width_of(title), width - 6))
    rest = stroke * (width - width_of(title) - 4)
    return line(Span(f"{stroke * 2} ", tone), title, Span(f" {rest}", tone))


def _gist(headline: Headline) -> Line:
    if headline.critical:
        return [Span(" CRITICAL ", "alarm"), Span(" "), headline.gist]
    return [headline.gist]


def _asides(said: Sequence[str], width: int) -> list[Line]:
    most = len(said) if len(said) <= _MOST_ASIDES else _MOST_ASIDES - 1
    lines = [row for text in said[:most] for row in _wrapped([Span(text, "accent")], width)]
    return [*lines, [dim(f"+{len(said) - most} more")]] if said[most:] else lines


def _volley(headline: Headline, width: int, most: int, dice: bool) -> list[Line]:
    """A line for each target, under the sum of them if there is room for that."""
    others = {each.name: each for each in headline.results}
    pairs = [
        (share, _what_befell(share, others.pop(share.target, None))) for share in headline.shares
    ]
    if (len(pairs) == 1 and not dice) or (most == 1 and pairs[1:]):
        return _told(headline, width, most)
    rest = list(others.values())
    if len(pairs) + len(rest) < most:
        lines: list[Line] = [fit([headline.gist], width)]
    else:
        lines = []
    left_out = 0
    if len(pairs) + len(rest) > most:  # the weighty stay, and then the hurt
        pairs.sort(key=lambda pair: (not pair[1].is_weighty, pair[1].changes == (_UNHURT,)))
        rest = [each for each in rest if each.is_weighty][: max(0, most - 2)]
        pairs = pairs[: max(1, most - 1 - len(rest))]
        left_out = len(headline.shares) + len(others) - len(pairs) - len(rest)
    for share, result in pairs:
        badge = [Span(" CRIT ", "alarm"), Span(" ")] if share.critical else []
        gist = line(badge, share.dice if dice else share.tally)
        room = max(_LEAST_RESULT, width - width_of(gist) - 2)
        lines += _beside(gist, [_result(result, room)], width)
    tail = [_result(each, width) for each in rest]
    if left_out and most > 1:
        tail.append([dim(f"+{left_out} more")])
    return [*lines, *(fit(each, width, right=True) for each in tail)]


def _what_befell(share: Share, result: Result | None) -> Result:
    """Less the word `hit` or `missed`, which the count beside it says."""
    changes = [span for span in (result.changes if result else ()) if span not in (HIT, MISSED)]
    return Result(share.target, tuple(changes) or (_UNHURT,))


def _told(headline: Headline, width: int, most: int) -> list[Line]:
    if not headline.gist.text and not headline.results:
        return [] if headline.above else [()]
    gist, results = _gist(headline), headline.results
    explained = len(results) - headline.worn_off
    if not (explained and headline.worn_off and most > 1):
        return _with_results(gist, results, width, most)
    lines = _with_results(gist, results[:explained], width, most - 1)
    rest = max(1, most - len(lines))
    return lines + _with_results([Span(WEARS_OFF)], results[explained:], width, rest)


def _with_results(gist: Line, results: Sequence[Result], width: int, most: int) -> list[Line]:
    """The gist is whole. A result that has no room beside it goes below."""
    if not results:
        return _wrapped(gist, width)
    shown, room = _results(results, width, most), width - width_of(gist) - 2
    if len(results) == 1 and width_of(shown[0]) > room and results[0].name in text_of(gist):
        unnamed = _result(results[0]._replace(name=""), width)
        if width_of(unnamed) <= room:
            shown = [unnamed]
    if width_of(shown[0]) <= room:
        return _beside(gist, shown, width)
    *first, last = _wrapped(gist, width)
    if width_of(last) + 2 + width_of(shown[0]) <= width:
        return [*first, *_beside(last, shown, width)]
    below = _results(results, width, max(1, most - 1))
    return [*first, last, *(fit(result, width, right=True) for result in below)]


def _wrapped(gist: Line, width: int) -> list[Line]:
    """Only a long sentence that stands in for a gist is ever cut."""
    lines = wrap(gist, width)
    if len(lines) > _MOST_GIST:
        lines[_MOST_GIST - 1 :] = [fit(line(lines[_MOST_GIST - 1], " " * width), width)]
    return lines


def _result_room(gist: Line, width: int) -> int:
    return width - min(width_of(gist), _LEAST_GIST) - 2


def _beside(gist: Line, results: Sequence[Line], width: int) -> list[Line]:
    if not results:
        return [fit(gist, width)]
    first = line(fit(gist, width - width_of(results[0]) - 2), "  ", results[0])
    return [first, *(fit(result, width, right=True) for result in results[1:])]


def _results(results: Sequence[Result], width: int, most: int) -> list[Line]:
    """If some must be left out, the weighty ones stay."""
    if len(results) <= most:
        return [_result(each, width) for each in results]
    kept = sorted(results, key=lambda each: not each.is_weighty)[: max(1, most - 1)]
    more = dim(f"+{len(results) - len(kept)} more")
    if most == 1:
        return [line(_result(kept[0], width - cells(more.text) - 1), " ", more)]
    return [*(_result(each, width) for each in kept), [more]]


def _result(result: Result, width: int) -> Line:
    """Changes that do not fit become a count, and then the name is cut."""
    changes = [
        each._replace(text=f" {each.text} ") if each.tone == "alarm" else each
        for each in result.changes
    ]
    least = max((n for n, each in enumerate(changes, 1) if each.tone == "alarm"), default=1)
    for count in range(len(changes), least - 1, -1):
        shown: list[Span] = []
        for place, change in enumerate(changes[:count]):
            plain = place and "alarm" not in (change.tone, changes[place - 1].tone)
            shown += [dim(", " if plain else " "), change]
        if count < len(changes):
            shown.append(dim(f" (+{len(changes) - count})"))
        if width_of(shown) + min(cells(result.name), 16) <= width:
            break
    name = fit([Span(result.name)], min(cells(result.name), max(6, width - width_of(shown))))
    whole = line(name, shown)
    return fit(whole, min(width, width_of(whole)))


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _working(headline: Headline, told: Sequence[Line], width: int, room: int) -> list[Line]:
    text = " ".join(headline.working)
    says_no_more = headline.gist.text in (text, text.removesuffix("."))
    if not text or room <= 0:
        return []
    if says_no_more and _unspaced(headline.gist.text) in _unspaced("".join(map(text_of, told))):
        return []
    lines = wrap([dim(text)], width)
    if len(lines) > room:
        more = Span(f" +{counted(len(lines) - room, 'line')}", "warn")
        lines[room - 1 :] = [line(fit(lines[room - 1], width - cells(more.text)), more)]
    return lines
