"""The players' screen. It only reads, and follows the file as it changes."""

from pathlib import Path

from beacon_engine.errors import Refusal
from beacon_engine.report.players import Players
from beacon_engine.text import listing
from beacon_engine.view import Line, Span, dim, line
from beacon_saves import EncounterFile
from beacon_saves.disk import signature

from ..layout import frame, packed, share, width_of, wrap_all
from ..panes.bars import clocks_line, fight_bar
from ..panes.players import latest_lines, side_lines, still_to_go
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
        table = seen.table
        headline = seen.active.name if seen.active else (table.phase or "ready").replace("-", " ")
        said = (
            f"{seen.active}'s turn"
            if seen.active
            else f"{headline.capitalize()} phase"
            if table.started
            else "The fight has not begun"
        )
        waiting = listing(still_to_go(seen), "and", most=8)
        caption: list[Line] = [[Span(said, "strong")]]
        if waiting:
            caption = packed([*caption, line(dim("Still to go: "), waiting)], width - 2, "   ")
        big = [] if self.shell.settings.ascii else large(headline, width - 2, tall=height >= 30)
        big += [""] * (len(big) == 5)
        middle: list[Line] = [
            *([Span(row, "accent")] for row in big),
            *wrap_all(caption, width - 2)[:3],
        ]
        if seen.clocks:
            middle.append(clocks_line(seen.clocks, width - 2))
        if self.trouble:
            middle.append(
                [Span(f"! The encounter's file {self.trouble}. This is how it last stood.", "bad")]
            )
        top = [fight_bar(table, seen.title, [dim("q closes")], width), *[()] * (height >= 30)]
        top += [line(" " * ((width - width_of(each)) // 2), each) for each in middle]
        sides = [wrap_all(side_lines(seen, side), width - 4, 4) for side in ("party", "foes")]
        room = height - len(top)
        heights = [len(side) + 2 for side in sides]
        if sum(heights) > room - 3:
            heights = share(room, heights)
        for title, side, tall in zip(("Party", "Foes"), sides, heights, strict=True):
            top += frame(title, side, width, tall)
        if (left := height - len(top)) >= 3:
            latest = wrap_all(latest_lines(seen, self.history.steps, left), width - 4, 2)
            top += frame("Latest", latest[2 - left :], width, left)
        return top
