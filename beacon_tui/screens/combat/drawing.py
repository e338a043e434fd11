"""Where the combat screen's panes go, at any size."""

from typing import TYPE_CHECKING

from beacon_engine.model.views import Line, Pane, Span, Suggestion, dim, line

from ...layout import beside, cells, fit, frame, wrap_all
from ...panes import details
from ...panes.bars import clocks_line, fight_bar, footer
from ...panes.forecast import rating
from ...panes.log import log_pane
from ...panes.roster import Roster
from .footer_hints import cue, hints

if TYPE_CHECKING:
    from .screen import Combat

_WIDE = (112, 28)
_STRIP, _SHORT_LOG = 7, 4


class Drawing:
    def __init__(self, combat: "Combat", width: int, height: int) -> None:
        self.combat, self.width, self.height = combat, width, height
        self.table = combat.history.table()
        self.mode = combat.typing or combat.asking
        self.wide = width >= _WIDE[0] and height >= _WIDE[1]

    def lines(self) -> list[Line]:
        foot = [*self._foot(), footer(hints(self.combat, self.table), self.width)]
        body = self.height - 1 - len(foot)
        top = fight_bar(self.table, self.table.title, self._status(), self.width)
        return [top, *(self._side_by_side(body) if self.wide else self._stacked(body)), *foot]

    def _side_by_side(self, height: int) -> list[Line]:
        side = min(56, max(40, self.width - 80))
        left = self._roster(self.width - side, height - (10 if self._offers else 8), roomy=True)
        room = height - len(left)
        lower = self._list(self.width - side, room) or self._log(self.width - side, room, len(left))
        card = self.combat.typing.card() if self.combat.typing else None
        return beside(left + lower, details.stack([card] if card else self._panes(), side, height))

    def _stacked(self, height: int) -> list[Line]:
        upper = self._roster(
            self.width, max(5, height - (7 if self.mode else _STRIP + _SHORT_LOG - 1)), roomy=False
        )
        room = height - len(upper)
        if card := self.combat.typing.card() if self.combat.typing else None:
            half = self.width * 2 // 5
            shown = frame(
                card.title, wrap_all(card.lines, self.width - half - 4, 1), self.width - half, room
            )
            return upper + beside(self._list(half, room), shown)
        if listed := self._list(self.width, room):
            return upper + listed
        panes = self._panes()
        most = min(room - _SHORT_LOG, max(_STRIP, room // 2))
        tall = max(6, min(most, details.strip_height(panes, self.width)))
        tall = tall if room - tall >= 3 else room
        upper += details.strip(panes, self.width, tall) if self.combat.selected else []
        return upper + (
            self._log(self.width, height - len(upper), len(upper)) if len(upper) < height else []
        )

    def _roster(self, width: int, most: int, roomy: bool) -> list[Line]:
        combat, table = self.combat, self.table
        roster = Roster(table, table.view.sections(table), width, roomy)
        tall = min(roster.height, most)
        aim = combat.typing.aim if combat.typing and combat.typing.lists == "aim" else None
        combat.roster_top = roster.top_row(combat.roster_top, aim or combat.selected, tall)
        empty = [
            line(
                "Nobody is here yet. Press ",
                Span(combat.keymap.key("add"), "accent strong"),
                " to add a PC or a creature.",
            )
        ]
        return roster.draw(
            tall, combat.roster_top, combat.selected, [aim] if aim else combat.marked, empty
        )

    def _panes(self) -> list[Pane]:
        who = self.table.find(self.combat.selected)
        return list(self.table.view.panes(self.table, who)) if who else []

    def _log(self, width: int, height: int, below: int) -> list[Line]:
        self.combat.log_region = (below + 1, width)
        clocks = clocks_line(self.table.clocks, width - 20)
        return log_pane(self.combat.history.steps, width, height, self.combat.log_back, clocks)

    @property
    def _offers(self) -> bool:
        return bool(self.mode and self.mode.picker.items)

    def _list(self, width: int, height: int) -> list[Line]:
        if not (self.mode and self._offers):
            return []
        picker = self.mode.picker
        near = picker.items[max(0, (picker.index or 0) - 60) :][:120]
        labels = min(
            width - 6, max(cells(suggestion.label or suggestion.text) for suggestion in near) + 2
        )

        def row(suggestion: Suggestion) -> Line:
            return line(
                fit([Span(suggestion.label or suggestion.text)], labels), dim(suggestion.help)
            )

        return picker.draw(self.mode.title, row, width, height)

    def _foot(self) -> list[Line]:
        """A message or a preview, and the line being typed."""
        combat, width = self.combat, self.width
        said = combat.shell.message_lines(width)
        if self.mode is None:
            hint = cue(self.table)
            return said or ([line(" ", Span(hint, "accent"))] if hint or self.wide else [])
        if not said:
            preview = wrap_all(self.mode.preview(), width - 2, 2)
            most = 3 if self._offers and not self.wide else 5
            if len(preview) > most:
                preview = [
                    line(dim(f"+{len(preview) - most + 1} lines above")),
                    *preview[1 - most :],
                ]
            said = [line(" ", each) for each in preview]
        if combat.typing:
            return [
                *(said or [()]),
                line(Span(" › ", "accent strong"), combat.typing.editor.draw(width - 3)),
            ]
        if self._offers:
            return said
        return [
            *said,
            line(Span(" ? ", "warn strong"), self.mode.editor.draw(width - 3, "the total")),
        ]

    def _status(self) -> Line:
        combat = self.combat
        saved = dim("saved") if combat.saved else Span("NOT SAVED", "bad strong")
        if combat.rating and combat.rating.forecast.fights:
            sure = "" if combat.rating.done else "?"
            return line(dim("Forecast: "), rating(combat.rating.forecast), dim(f"{sure} · "), saved)
        return [saved]
