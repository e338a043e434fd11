"""Textual's footer, made again only when its keys have changed."""

from textual.screen import Screen
from textual.widgets import Footer


class KeyFooter(Footer):
    """Making it again costs more than all the rest of a key press."""

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._shown: object = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        if screen.is_active and self.app.app_focus:
            bindings = screen.active_bindings.values()
            shown = [(each.binding, each.enabled) for each in bindings if each.binding.show]
            if shown != self._shown:
                self._shown = shown
                super().bindings_changed(screen)
