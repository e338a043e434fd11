"""The footer, with all the screen's keys in one line of text."""

from collections.abc import Hashable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from beacon_engine.model.views import Span

from ..styles.tones import content

_MOST_PAINTED = 50


class KeyFooter(Widget):
    """Textual's `Footer` makes a widget for each key, and all again at each change: too slow."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[tuple[Binding, bool]] = []
        self._painted: dict[Hashable, list[Strip]] = {}  # by its keys and its place

    def on_mount(self) -> None:
        self._shown = self._keys()
        self.screen.bindings_updated_signal.subscribe(self, self.bindings_changed)

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)

    def bindings_changed(self, screen: Screen[object]) -> None:
        if self.is_attached and (keys := self._keys()) != self._shown:
            self._shown = keys
            self.refresh()

    def _keys(self) -> list[tuple[Binding, bool]]:
        bindings = self.screen.active_bindings.values()
        return [(each.binding, each.enabled) for each in bindings if each.binding.show]

    def render_lines(self, crop: Region) -> list[Strip]:
        """It goes back and forth between a few sets of keys, and each is painted once."""
        looks = (tuple(self._shown), self.size, crop)
        if looks not in self._painted:
            if len(self._painted) > _MOST_PAINTED:
                self._painted = {}
            self._painted[looks] = super().render_lines(crop)
        return self._painted[looks]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painted = {}

    def render(self) -> Content:
        return Content("").join(self._hint(*each) for each in self._shown)

    def _hint(self, binding: Binding, enabled: bool) -> Content:
        key = Span(f" {self.app.get_key_display(binding)}", "accent strong" if enabled else "edge")
        word = Span(f" {binding.description} ", "dim" if enabled else "edge")
        hint = content([key, word])
        return hint.stylize(Style.from_meta({"key": binding.key})) if enabled else hint

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
