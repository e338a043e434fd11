"""The selected combatant's panes: stacked when there is room, else in a strip."""

from collections.abc import Sequence

from beacon_engine.view import Line, Pane, dim

from ..layout import beside, frame, packed, share, wrap_all

_NOTHING: list[Line] = [[dim("none")]]


def _column(panes: Sequence[Pane], width: int, height: int, brief: bool) -> list[Line]:
    panes, inner = panes[: max(1, height // 3)], width - 4
    texts = [(p.lines if p.brief is None or not brief else p.brief) or _NOTHING for p in panes]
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


def strip(panes: Sequence[Pane], width: int, height: int) -> list[Line]:
    side = width * 3 // 10
    widths = (width - 2 * side, side, side)
    columns = ([pane for pane in panes if pane.column == n] for n in range(3))
    return beside(
        *(_column(each, w, height, brief=True) for each, w in zip(columns, widths, strict=True))
    )
