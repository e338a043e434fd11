"""A recap's Markdown as it reads: headings stand out, columns line up, and escapes are gone."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len

from beacon_engine.model.views import Line, Span, dim, line

_BOLD = re.compile(r"\*\*((?:\\.|[^\\*])+)\*\*(.*)")
_CELL = re.compile(r" ((?:\\.|[^\\|])*) \|")


def recap_lines(markdown: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    for is_table, run in groupby(markdown, lambda text: text.startswith("|")):
        texts = list(run)
        lines += _table(texts) if is_table else map(_line, texts)
    return lines


def _plain(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _line(text: str) -> Line:
    if text.startswith("#"):
        return [Span(_plain(text.lstrip("#").strip()), "accent strong")]
    if bold := _BOLD.fullmatch(text):
        return [
            Span(_plain(bold[1]), "accent strong" if bold[2] else "strong"),
            Span(_plain(bold[2])),
        ]
    if text.startswith("- "):
        return line(dim("• "), _plain(text[2:]))
    return line(dim("─" * 20)) if text == "---" else [Span(_plain(text))]


def _table(texts: Sequence[str]) -> Iterator[Line]:
    rows = [[_plain(cell) for cell in _CELL.findall(text)] for text in (texts[0], *texts[2:])]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=False)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False)]
        numbers = (gap + cell for gap, cell in zip(gaps[1:-1], row[1:-1], strict=False))
        text = "  ".join([row[0] + gaps[0], *numbers, row[-1]])
        yield [Span(text, "strong" if row is rows[0] else "")]
