"""Fitting a combatant's panes into a column."""

from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.model.views import Line, Pane, Span
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .fitting import packed, wrap, wrap_all

FRAME = 2
"""The rows that a pane's border takes. With its padding it takes twice as many cells across."""

_LEAST_SPARE = 3  # lines


class Fitted(NamedTuple):
    title: str
    lines: Sequence[Line]
    left_out: int = 0

    @property
    def height(self) -> int:
        return len(self.lines) + FRAME


def stacked(
    panes: Sequence[Pane], width: int, height: int, spare: Sequence[Pane] = ()
) -> list[Fitted]:
    """The panes that have something to say, as fully as the room allows.

    They are made brief from the last to the first, and failing that share one frame, which may
    still be too tall. Each of `spare` follows only if all fits in full, with room for its start.
    """
    inner = width - 2 * FRAME

    def full(pane: Pane) -> Fitted:
        return Fitted(pane.title, wrap_all(pane.lines, inner, 1))

    def brief(title: str, lines: Sequence[Line]) -> Fitted:
        return Fitted(title, wrap_all(packed(lines, inner, " · "), inner, 1))

    def fits(column: Sequence[Fitted]) -> bool:
        return sum(each.height for each in column if each.lines) <= height

    column = [full(pane) for pane in panes]
    if fits(column):
        for pane in spare:
            extra = full(pane)
            if fits([*column, extra._replace(lines=extra.lines[:_LEAST_SPARE])]):
                column.append(extra)
    briefs = [pane.lines if pane.brief is None else pane.brief for pane in panes]
    for place in reversed(range(len(panes))):
        if not fits(column):
            column[place] = brief(panes[place].title, briefs[place])
    if not fits(column):
        column = [brief(panes[0].title, [each for lines in briefs for each in lines])]
    return [each for each in column if each.lines]


def sheets(table: Table[object], width: int, height: int) -> Fitted:
    """The brief sheet of everyone who is still in the fight, foes first. Copies show the first."""
    kinds: dict[str, list[Combatant[object]]] = {}
    for who in sorted(table.everyone, key=lambda who: who.side == "party"):
        if not table.rules.has_left(who):
            kinds.setdefault(who.name.rstrip("0123456789"), []).append(who)
    inner = width - 2 * FRAME
    lines: list[Line] = []
    for place, members in enumerate(kinds.values()):
        first = members[0]
        sheet = table.view.panes(table, first)[0]
        tone = "accent strong" if first.side == "party" else "strong"
        others = f" and {len(members) - 1} more" if len(members) > 1 else ""
        entry = wrap([Span(sheet.title, tone), Span(others, "dim")], inner)
        body = wrap_all(packed(sheet.brief or sheet.lines, inner - 2, " · "), inner - 2, 1)
        entry += [[Span("  "), *each] for each in body]
        if len(lines) + len(entry) > height - FRAME:
            return Fitted("Sheets", lines[:-1], left_out=len(kinds) - place)
        lines += [*entry, ()]
    return Fitted("Sheets", lines[:-1])
