"""Who dealt and took what, as `finish` shows it."""

from collections.abc import Sequence

from beacon_engine.model.views import Line, Span, line
from beacon_engine.report.recap import HEADINGS, Score

from .fitting import cells, fit


def summary_lines(scores: Sequence[Score]) -> list[Line]:
    names = min(24, max(cells(name) for name, *_ in (HEADINGS, *scores)))
    return [
        line(
            fit([Span(name, tone or "strong")], names),
            Span(f"{dealt:>7}{taken:>7}{criticals:>11}  {ended}", tone),
        )
        for tone, (name, dealt, taken, criticals, ended) in [
            ("dim", HEADINGS),
            *(("", s) for s in scores),
        ]
    ]
