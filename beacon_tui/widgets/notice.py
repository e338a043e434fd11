"""The line that says what was refused, or done."""

from textual.widgets import Static

from ..app import BeaconApp
from ..styles.tones import content


class Notice(Static):
    """It shows the app's message, and takes no room without one."""

    app: BeaconApp

    def on_mount(self) -> None:
        self.app.message_changed.subscribe(self, lambda _: self._show(), immediate=True)
        self._show()

    def _show(self) -> None:
        self.display = bool(self.app.message)
        if self.app.message:
            self.update(content(self.app.message))
