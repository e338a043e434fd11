"""The link's QR code, as large as the room allows."""

from collections.abc import Sequence
from functools import lru_cache

from beacon_engine.model.views import Line, Span

from ...phones.qr import qr_lines

_TOP, _BOTTOM = "▀█", "▄█"


@lru_cache(maxsize=2)
def code_lines(link: str, ascii_only: bool) -> Sequence[Line]:
    """Dark on light in any theme. With no half blocks, a module is two blanks on a colour."""
    rows = qr_lines(link)
    if not ascii_only:
        return [(Span(row, "paper"),) for row in rows]
    return [
        [Span("  ", "ink" if cell in dark else "paper") for cell in row]
        for row in rows
        for dark in (_TOP, _BOTTOM)
    ][: len(rows[0])]


def with_a_wider_margin(code: Sequence[Line], width: int) -> list[Line]:
    """Cameras find it sooner on a dark screen."""
    side, edge = Span("  ", "paper"), [Span(" " * (width + 4), "paper")]
    return [edge, *([side, *row, side] for row in code), edge]
