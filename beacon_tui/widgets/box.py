"""A titled box of text."""

from textual.widgets import Static

from beacon_engine.model.views import Pane, dim

from ..styles.tones import paragraphs, plain_content


class Box(Static):
    """It is as tall as its text, which wraps."""

    def __init__(self, pane: Pane, id: str | None = None) -> None:
        super().__init__(paragraphs(pane.lines or [[dim("none")]]), id=id, classes="pane")
        self.border_title = plain_content(pane.title)
