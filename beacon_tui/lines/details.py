"""The selected combatant's panes: stacked when there is room, else in a strip."""

from collections.abc import Sequence

from beacon_engine.model.views import Line, Pane, dim

from .fitting import beside, frame, packed, share, wrap_all

_NOTHING: list[Line] = [[dim("none")]]


def _text(pane: Pane, brief: bool) -> Sequence[Line]:
    return (pane.lines if pane.brief is None or not brief else pane.brief) or _NOTHING


def _column(panes: Sequence[Pane], width: int, height: int, brief: bool) -> list[Line]:
    panes, inner = panes[: max(1, height // 3)], width - 4
    texts = [_text(pane, brief) for pane in panes]
    bodies = [wrap_all(text, inner, 1) for text in texts]
    heights = share(height, [len(body) + 2 for body in bodies])
    lines: list[Line] = []
    for pane, text, body, tall in zip(panes, texts, bodies, heights, strict=True):
        if len(body) > tall - 2:
            body = wrap_all(packed(text, inner, ", "), inner, 1)
        lines += frame(pane.title, body, width, tall)
    return lines or frame("", (), width, height)


def stack(panes: Sequence[Pane], width: int, height: int) -> list[Line]:
    return _column(panes, width, height, brief=False)


def _columns(panes: Sequence[Pane], width: int) -> list[tuple[list[Pane], int]]:
    side = width * 3 // 10
    widths = (width - 2 * side, side, side)
    return [([pane for pane in panes if pane.column == n], widths[n]) for n in range(3)]


def strip_height(panes: Sequence[Pane], width: int) -> int:
    """What it takes to show everything."""
    return max(
        sum(len(wrap_all(_text(pane, brief=True), wide - 4, 1)) + 2 for pane in column)
        for column, wide in _columns(panes, width)
    )


def strip(panes: Sequence[Pane], width: int, height: int) -> list[Line]:
    return beside(*(_column(each, w, height, brief=True) for each, w in _columns(panes, width)))
