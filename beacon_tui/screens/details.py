"""Everything about one combatant, and what each of its effects does."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import Static

from beacon_engine.model.views import Pane, Span, dim
from beacon_engine.report.crowds import group_name
from beacon_engine.rules.table import Table
from beacon_engine.rules.waves import when_due

from ..lines.prepared import own_triggers, text_lines
from ..styles.tones import content
from ..widgets.box import Box
from .pages import Reader

_TWO_COLUMNS = 100


def _columns(panes: Sequence[Pane], count: int) -> list[list[Pane]]:
    """Each pane goes to the column that is shortest so far."""
    columns: list[list[Pane]] = [[] for _ in range(count)]
    for pane in panes:
        min(columns, key=lambda column: sum(len(each.lines) + 2 for each in column)).append(pane)
    return columns


class DetailsScreen(Reader):
    CSS_PATH = "../styles/details.tcss"

    def __init__(self, table: Table[object], id: str) -> None:
        who, rules = table.combatants[id], table.rules.effects(table)
        super().__init__(who.name)
        side = "party" if who.side == "party" else "foe"
        state = f"arrives {when_due(who)}" if who.is_waiting else table.rules.state(who)
        self._heading = [Span(who.name, "strong"), dim(f" · {side} · {state}")]
        if len(group := table.group_of(who)) > 1:
            self._heading.append(dim(f" · in the group {group_name(group)}"))
        sheet, *others = table.view.panes(table, who)
        prepared = (
            Pane("Notes", text_lines(who.notes)),
            Pane("Triggers", own_triggers(table, who, numbered=True)),
        )
        self._panes = [sheet, *(pane for pane in prepared if pane.lines), *others]
        self._panes += table.view.explained(table, who)
        explained = [
            [Span(f"{effect.name}: ", "strong"), Span(rules[effect.name].text)]
            for effect in who.effects
            if effect.name in rules
        ]
        if explained:
            self._panes.append(Pane("What the effects do", explained))

    def compose(self) -> ComposeResult:
        yield Static(content(self._heading), classes="bar")
        with VerticalScroll(), HorizontalGroup():
            for column in _columns(self._panes, 2 if self.app.size.width >= _TWO_COLUMNS else 1):
                yield VerticalGroup(*map(Box, column))
        yield from self.foot()

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False, immediate=True)
