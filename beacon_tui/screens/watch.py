"""The players' screen. It only reads, and follows the file as it changes."""

from pathlib import Path

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing
from beacon_engine.model.views import Line, Span, dim, line
from beacon_engine.report.players import Players
from beacon_saves import EncounterFile
from beacon_saves.disk import signature

from ..layout import cells, frame, hidden_count, packed, scroll_to, share, width_of, wrap_all
from ..panes.bars import clocks_line, fight_bar
from ..panes.players import latest_lines, side_lines, still_to_go
from ..panes.roster import ACTIVE
from ..shell import Screen, Shell
from ..styles.glyphs import large


class Watch(Screen):
    def __init__(self, shell: Shell, path: Path) -> None:
        super().__init__(shell)
        self.path = path
        self.seen = signature(self.path)
        self.history = EncounterFile(path).history
        self.trouble = ""

    @property
    def polls(self) -> bool:
        return True

    def poll(self) -> bool:
        before, self.seen = self.seen, signature(self.path)
        if self.seen != before:
            try:
                self.history, self.trouble = EncounterFile(self.path).history, ""
            except Refusal:
                self.trouble = "cannot be read" if self.seen else "is missing"
        return self.seen != before

    def press(self, key: str) -> None:
        if key in ("q", "escape"):
            self.shell.pop()

    def draw(self, width: int, height: int) -> list[Line]:
        seen = Players(self.history.table())
        lines = [
            fight_bar(seen.table, seen.title, [dim("q closes")], width),
            *[()] * (height >= 30),
        ]
        for part in self._banner(seen, width - 2, tall=height >= 30):
            lines.append(line(" " * ((width - width_of(part)) // 2), part))
        room, sides = height - len(lines), ("party", "foes")
        rows = [wrap_all(side_lines(seen, side), width - 4, 4) for side in sides]
        heights = [len(each) + 2 for each in rows]
        if sum(heights) > room - 3:
            heights = share(room, heights)
        for side, each, tall in zip(sides, rows, heights, strict=True):
            active = next((n for n, row in enumerate(each) if row[0].text == ACTIVE), 0)
            top = scroll_to(active, active, len(each), tall - 2)
            more = hidden_count(top, len(each), tall - 2)
            lines += frame(side.capitalize(), each[top:][: tall - 2], width, tall, more=more)
        if (left := height - len(lines)) >= 3:
            latest = wrap_all(latest_lines(seen, self.history.steps, left), width - 4, 2)
            lines += frame("Latest", latest[2 - left :], width, left)
        return lines

    def _banner(self, seen: Players[object], width: int, tall: bool) -> list[Line]:
        """Whose turn it is, large enough for across a table, and who is still to go."""
        phase = (seen.table.phase or "ready").replace("-", " ")
        said = f"{phase.capitalize()} phase" if seen.table.started else "The fight has not begun"
        caption: list[Line] = [[Span(f"{seen.active}'s turn" if seen.active else said, "strong")]]
        if waiting := still_to_go(seen):
            lists = (listing(waiting, "and", most) for most in range(8, 1, -1))
            fitting = next((each for each in lists if cells(each) <= width - 13), str(len(waiting)))
            caption.append(line(dim("Still to go: "), fitting))
        headline = seen.active.name if seen.active else phase
        big = [] if self.shell.settings.ascii else large(headline, width, tall)
        lines: list[Line] = [[Span(row, "accent")] for row in [*big, *[""] * (len(big) == 5)]]
        lines += packed(caption, width, "   ")
        if seen.clocks:
            lines.append(clocks_line(seen.clocks, width))
        if self.trouble:
            lines.append(
                [Span(f"! The file {self.trouble}. This is how the fight last stood.", "bad")]
            )
        return lines
