"""The Initiative pane: who is here, in which phase, and who has gone."""

from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.model.views import Line, Section, Span, dim, joined
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label
from beacon_engine.rules.table import Table
from beacon_engine.rules.turns import has_gone

from .fitting import cells, fit, toned, width_of

ACTIVE = "▶"
_GUTTER = 9
_MARKS = 3


class Row(NamedTuple):
    group: Section
    id: str = ""  # none for a heading


def marker(table: Table[object], who: Combatant[object]) -> Span:
    if who is table.active:
        return Span(ACTIVE, "accent")
    if who.begun:
        return Span("…", "warn")
    return Span("✓", "good") if table.started and has_gone(table, who) else Span(" ")


def badges(table: Table[object], who: Combatant[object], width: int) -> Line:
    """As many as fit, and a count of the rest."""
    state = table.rules.state(who)
    excuse = table.rules.sits_out(table, who) if table.started else None
    words = [Span(state, "bad")] if state != "up" else []
    words += [Span("secret", "accent")] * who.secret
    if excuse and excuse != state and not who.has(excuse):
        words.append(dim(excuse))
    for effect in who.effects if state != "dead" else ():
        words.append(Span(label(table, effect), table.view.tone(effect)))
    words += [dim("ally")] * (who.side == "party" and not who.pc)
    for count in range(min(len(words), width), 0, -1):
        rest = [Span(f" +{len(words) - count}", "warn")] if count < len(words) else []
        shown, room = joined(([word] for word in words[:count]), ", "), width - width_of(rest)
        if width_of(shown) <= room or count == 1:
            return [*fit(shown, min(room, width_of(shown))), *rest]
    return ()


class Roster:
    """Roomy, each phase has a heading row. Otherwise the phases stand in a gutter."""

    def __init__(
        self, table: Table[object], groups: Sequence[Section], width: int, roomy: bool
    ) -> None:
        self.table, self.width, self.roomy = table, width, roomy
        self.rows = [Row(group, key) for group in groups for key in [""] * roomy + list(group.ids)]
        self.columns = [
            (n, c) for n, c in enumerate(table.view.columns) if roomy or not c.wide_only
        ]
        self._lead = _MARKS + _GUTTER * (not roomy)
        self._cells: dict[str, Sequence[Line]] = {}

    def _measure(self, rows: Sequence[Row]) -> None:
        """Only the rows in sight are made. A column grows to hold its widest number."""
        table = self.table
        self._cells = {r.id: table.view.cells(table, table.combatants[r.id]) for r in rows if r.id}
        for place, (number, column) in enumerate(self.columns):
            if column.right:
                widest = max([width_of(each[number]) for each in self._cells.values()], default=0)
                self.columns[place] = number, column._replace(width=max(column.width, widest))
        room = self.width - 4 - self._lead - sum(column.width + 1 for _, column in self.columns)
        longest = max([cells(who.name) for who in table.everyone], default=0)
        self._name = max(4, min(max(longest, 6), max(room - 10, room // 2)))
        self._badges = room - self._name - 2

    def whole(self) -> list[Line]:
        """Every row, with no frame."""
        self._measure(self.rows)
        return (
            [self._headings(), *(self._line(row, True) for row in self.rows)] if self.rows else []
        )

    @property
    def height(self) -> int:
        return max(len(self.rows), 3) + 2 + self.roomy

    def _headings(self) -> list[Span]:
        spans = [Span(" " * (self._lead + self._name))]
        for _, column in self.columns:
            spans += [Span(" "), *fit([dim(column.title)], column.width, column.right)]
        return spans

    def _line(self, row: Row, first: bool, selected: bool = False, marked: bool = False) -> Line:
        title = Span(row.group.title.upper(), "accent strong" if row.group.current else "dim")
        if not row.id:
            return [title]
        table, who = self.table, self.table.combatants[row.id]
        spans = [] if self.roomy else [*fit([title] if first else [], _GUTTER - 1), Span(" ")]
        tone = "strong" if who is table.active else "accent" if who.side == "party" else ""
        spans += [
            Span("◆" if marked else "›" if selected else " ", "warn"),
            marker(table, who),
            Span(" "),
        ]
        spans += fit([Span(who.name, tone)], self._name)
        shown = self._cells[row.id]
        for number, column in self.columns:
            spans += [Span(" "), *fit(shown[number], column.width, column.right)]
        spans += [Span("  "), *badges(table, who, self._badges)]
        if table.rules.has_left(who):
            spans = [span._replace(tone="dim") for span in spans]
        return toned(fit(spans, self.width - 4), "selected" if selected else "", f"row:{row.id}")
