"""Where the board shows what the GM has prepared: a strip under the roster, and panes."""

from collections.abc import Sequence

from textual import events

from beacon_engine.model.views import Line
from beacon_engine.rules.table import Table

from ..lines.panes import FRAME, Fitted
from ..lines.prepared import ComingUp, noted, notes_pane, run_on
from .lines_view import LinesView

_MOST_NOTE_LINES = 3


class PreparedStrip(LinesView):
    """It has no frame, since it is for where rows are scarce."""

    DEFAULT_CSS = "PreparedStrip { padding: 0 1; }"

    def __init__(self, key: str) -> None:
        """`key` opens the page that has it all in full."""
        super().__init__()
        self._key, self._coming = key, ComingUp()
        self._notes: Sequence[tuple[str, str]] = ()
        self._brief = ""
        self._shown: Sequence[Line] = ()

    def follow(self, table: Table[object], selected: str | None, with_brief: bool) -> None:
        self._coming.follow(table)
        self._notes, self._brief = noted(table, selected), table.brief if with_brief else ""

    @property
    def has_panes(self) -> bool:
        return bool(self._notes or self._coming)

    def panes(self, width: int, height: int) -> list[Fitted]:
        """The notes take up to half of the height, or all that the coming do not need."""
        if not self._notes:
            return [self._coming.pane(self._key, width, height)]
        notes = notes_pane(self._notes, width)
        if not self._coming or height < 2 * (FRAME + 1):
            return [notes]
        most = max(height // 2, height - len(self._coming) - FRAME)
        kept = notes.lines[: most - FRAME]
        notes = Fitted(notes.title, kept, len(notes.lines) - len(kept))
        return [notes, self._coming.pane(self._key, width, height - notes.height)]

    def fill(self, width: int, most: int, only_brief: bool) -> int:
        """Show what fits in `most` lines, and return how many it took."""
        key, width = self._key, width - 2
        notes = () if only_brief else self._notes
        lines: list[Line] = []
        if self._brief:
            lines += run_on("Brief", self._brief, key, width, max(1, most - len(notes)))
        for place, (name, text) in enumerate(notes, 1):
            room = max(1, most - len(lines) - (len(notes) - place))
            lines += run_on(name, text, key, width, min(room, _MOST_NOTE_LINES))
        if self._coming and not only_brief and len(lines) < most:
            lines.append(self._coming.next_line(key, width))
        if lines != self._shown:
            self._shown = lines
            self.redraw()
        return len(lines)

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        return self._shown

    def on_click(self, event: events.Click) -> None:
        if self._key:
            self.app.simulate_key(self._key)
