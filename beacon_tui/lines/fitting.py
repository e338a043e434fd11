"""Fitting lines of spans into cells. Nothing here knows a game, or Textual."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from rich.cells import cell_len, chop_cells, set_cell_size

from beacon_engine.model.views import Line, Span, dim

_TEXT = itemgetter(0)
_PIECES = re.compile(r"\S+(?: → \S+)?\s*|\s+")  # `46 → 33` is never broken


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return cell_len(text)


def width_of(line: Line) -> int:
    return sum(map(cells, map(_TEXT, line)))


def click_at(lines: Sequence[Line], x: int, y: int) -> str:
    """The `click` of the span that covers this cell, if any does."""
    for span in lines[y] if 0 <= y < len(lines) else ():
        if (x := x - cells(span.text)) < 0:
            return span.click
    return ""


def fit(line: Line, width: int, right: bool = False) -> list[Span]:
    """Exactly this wide: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        pad = [Span(" " * spare)] if spare else []
        return [*pad, *line] if right else [*line, *pad]
    kept, room = [], width - 1
    for span in line:
        if cells(span.text) > room:
            kept.append(span._replace(text=set_cell_size(span.text, max(0, room))))
            break
        kept.append(span)
        room -= cells(span.text)
    return [*kept, dim("…")] if width > 0 else []


def spread(left: Line, right: Line, width: int) -> list[Span]:
    return [*fit(left, width - width_of(right)), *right]


def toned(line: Line, tone: str = "", click: str = "") -> list[Span]:
    return [Span(span.text, f"{tone} {span.tone}".strip(), span.click or click) for span in line]


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    if width_of(line) <= width or width - indent < 2:
        return [line]
    return list(_broken(tuple(line), width, indent))


@lru_cache(maxsize=256)
def _broken(line: tuple[Span, ...], width: int, indent: int) -> Sequence[Line]:
    lines: list[list[Span]] = [[]]
    used = 0
    for span in line:
        for word in _PIECES.findall(span.text):
            long = cells(word.rstrip()) > width - indent
            for piece in chop_cells(word, width - indent) if long else [word]:
                if used + cells(piece.rstrip()) > width:
                    lines.append([Span(" " * indent)])
                    used = indent
                if used + cells(piece) > width:
                    piece = piece.rstrip()
                    used = width
                used += cells(piece)
                lines[-1].append(span._replace(text=piece))
    return lines


def wrap_all(lines: Sequence[Line], width: int, indent: int = 0) -> list[Line]:
    return [part for line in lines for part in wrap(line, width, indent)]


def packed(lines: Sequence[Line], width: int, between: str) -> list[Line]:
    """Short lines share a row."""
    rows: list[Line] = []
    for line in lines:
        if rows and width_of(rows[-1]) + len(between) + width_of(line) <= width:
            rows[-1] = [*rows[-1], dim(between), *line]
        else:
            rows.append(line)
    return rows


def share(room: int, needs: Sequence[int], least: int = 3) -> list[int]:
    """Heights that add up to `room`. Small needs are met first; what is spare is spread evenly."""
    heights = [least] * len(needs)
    for _ in range(room - sum(heights) if needs else 0):
        short = [i for i, need in enumerate(needs) if heights[i] < need] or range(len(needs))
        heights[min(short, key=lambda i: heights[i])] += 1
    return heights


def scroll_to(top: int, wanted: int, count: int, room: int) -> int:
    """The first row to show, moved no more than it takes to show the wanted one."""
    return max(0, min(max(top, wanted - room + 1), wanted, count - room))


def hidden_count(top: int, count: int, room: int) -> str:
    above, below = top, count - top - room
    return " ".join(filter(None, (f"↑ +{above}" * (above > 0), f"↓ +{below}" * (below > 0))))
