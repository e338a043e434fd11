"""Who dealt and took what in the last fight."""

from textual import events

from beacon_engine.history.history import History
from beacon_engine.model.text import counted
from beacon_engine.model.views import Pane
from beacon_engine.report.recap import last_fight

from ...lines.scores import score_lines, scores_by_side
from ..pages import Reader

_FRAME = 5  # cells of border, padding and scrollbar


class ScoresScreen(Reader):
    def __init__(self, history: History[object]) -> None:
        table, steps = history.table(), last_fight(history.steps)
        self._sides = scores_by_side(history)
        self._heading = f"Scores · {table.title}"
        if rounds := max((step.round for step in steps), default=0):
            self._heading += f" · {counted(rounds, 'round')}{' so far' if table.started else ''}"
        super().__init__(self._heading)

    def on_mount(self) -> None:
        self._lay_out()

    async def on_resize(self, event: events.Resize) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        lines = score_lines(self._sides, self.app.size.width - _FRAME)
        self.text.show(Pane(self._heading, lines))
