"""Who dealt and took what."""

from collections.abc import Mapping, Sequence

from beacon_engine.history.history import History
from beacon_engine.model.views import Line, Span, dim, line, meter
from beacon_engine.report.recap import Score, headings, last_fight, summary

from .fitting import cells, fit, packed, wrap_all


def scores_by_side(history: History[object]) -> dict[str, list[Score]]:
    scores = summary(history.table(), last_fight(history.steps))
    return {side.title(): [s for s in scores if s.side == side] for side in ("party", "foes")}


def score_lines(sides: Mapping[str, Sequence[Score]], width: int) -> list[Line]:
    """A table with a total for each side. Bars compare the damage, where there is room."""
    scores = [score for side in sides.values() for score in side]
    if not scores:
        return [[dim("Nobody is here yet.")]]
    titles = headings(scores)
    names = min(width // 4, max(map(cells, (titles[0], *(score.name for score in scores)))))
    bar = 0 if width < 95 else 10 if width < 140 else 24
    most = max(max(score.dealt, score.taken) for score in scores)

    def row(texts: Sequence[object], tone: str = "", score: Score | None = None) -> list[Line]:
        name, dealt, taken, *criticals, ended = map(str, texts)
        start = line(
            fit([Span(name, tone)], names),
            Span(f"{dealt:>6} ", tone),
            fit(meter(score.dealt, most, bar, "accent")[:1] if score and bar else (), bar),
            Span(f"{taken:>6} ", tone),
            fit(meter(score.taken, most, bar, "bad")[:1] if score and bar else (), bar),
            Span(f"{criticals[0]:>9}  " if criticals else " ", tone),
        )
        indent = sum(cells(span.text) for span in start)
        phrases = packed([[Span(each, tone)] for each in ended.split(", ")], width - indent, ", ")
        first, *rest = wrap_all(phrases, width - indent)
        return [line(start, first), *(line(" " * indent, more) for more in rest)]

    lines = row(titles, "dim")
    for title, side in sides.items():
        if side:
            totals = [sum(each) for each in zip(*(score.figures for score in side), strict=True)]
            lines += [(), *row((title.upper(), *totals, ""), "accent strong")]
            for score in side:
                lines += row((score.name, *score.figures, score.ended), score=score)
    return lines
