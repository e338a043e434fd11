"""Spreads as small charts. Their shapes say all, so they read without colour and in ASCII."""

from collections.abc import Mapping

from beacon_engine.model.views import Line, Span, dim, line

_WIDEST_COLUMN = 5  # cells, with the gap after it


def span_words(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def whisker(low: float, middle: float, high: float, most: float, width: int, tone: str) -> Line:
    """`..──●───....`: a usual range and its middle, on a scale from 0 to `most`."""
    first, dot, last = (
        round(min(1, max(0, value / most)) * (width - 1)) if most > 0 else 0
        for value in (low, middle, high)
    )
    marked = f"{'─' * (dot - first)}●{'─' * (last - dot)}"
    return line(dim("." * first), Span(marked, tone), dim("." * (width - first - len(marked))))


def columns(counts: Mapping[int, int], width: int, height: int) -> list[Line]:
    """A column for each value, or for each few, above a line that numbers them."""
    values = [value for value, count in counts.items() if count]
    if not values:
        return []
    least, most = min(values), max(values)
    room = max(1, width // (len(str(most)) + 1))
    step = (most - least) // room + 1
    starts = range(least, most + 1, step)
    sums = [sum(counts.get(start + n, 0) for n in range(step)) for start in starts]
    halves = [max(1, round(2 * height * each / max(sums))) if each else 0 for each in sums]
    wide = max(1, min(_WIDEST_COLUMN, width // len(starts)) - 1)
    lines: list[Line] = []
    for floor in range(2 * height - 2, -1, -2):
        glyphs = (" ▄█"[min(2, max(0, each - floor))] for each in halves)
        lines.append([Span(" ".join(glyph * wide for glyph in glyphs).rstrip(), "accent")])
    return [*lines, [dim(" ".join(f"{start:^{wide}}" for start in starts).rstrip())]]
