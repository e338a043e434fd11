"""What every screen and dialog shares."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from ..app import BeaconApp
from ..widgets.key_footer import KeyFooter
from ..widgets.notice import Notice

SMALLEST = (64, 20)
CONTROLS_CSS = Path(__file__).resolve().parents[1] / "styles" / "controls.tcss"


class Page(Screen[None], inherit_bindings=False):
    """A whole screen. Its `compose` ends with `yield from self.foot()`."""

    app: BeaconApp

    def __init__(self) -> None:
        super().__init__()
        self.css_path.insert(0, CONTROLS_CSS)

    def foot(self) -> ComposeResult:
        yield Notice()
        yield KeyFooter()

    @property
    def is_current(self) -> bool:
        """Not under another page. Textual would repaint that one whole whenever this one stirs."""
        return super().is_current and (self.is_active or self.app.screen.styles.background.a < 1)

    def action_close(self) -> None:
        """Go back to the screen beneath, or quit if there is none."""
        if not self.is_active:
            return
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def footer_keys(self) -> Iterator[ActiveBinding]:
        """The keys for the footer, the likeliest first. The last is shown however narrow it is."""
        return (each for each in super().active_bindings.values() if each.binding.show)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """What the footer shows: as many keys as fit."""
        shown = list(self.footer_keys())
        widths = [
            cell_len(f" {self.app.get_key_display(each.binding)} {each.binding.description} ")
            for each in shown
        ]
        while len(shown) > 1 and sum(widths) - 1 > self.app.size.width:
            del shown[-2], widths[-2]
        return {each.binding.key: each for each in shown}

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.ScreenResume):
            event.refresh_styles = False  # slow, and a new theme restyles every screen anyway
        await super().on_event(event)

    async def on_resize(self, event: events.Resize) -> None:
        self.refresh_bindings()
        width, height = event.size
        if self._too_small:
            await self._too_small.remove()
            self._too_small = None
        if width < SMALLEST[0] or height < SMALLEST[1]:
            needs = f"Make it at least {SMALLEST[0]}×{SMALLEST[1]}."
            said = f"This terminal is too small: {width}×{height}. {needs}"
            self._too_small = Static(said, id="too-small")
            await self.mount(self._too_small)

    _too_small: Static | None = None


class Dialog(Page, ModalScreen[None], inherit_bindings=False):
    """A question over the foot of a screen. Keys and clicks never reach what lies beneath."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "back")]

    def footer_keys(self) -> Iterator[ActiveBinding]:
        """Enter comes first, and Escape last."""
        places = {"enter": -1, "escape": 1}
        return iter(sorted(super().footer_keys(), key=lambda each: places.get(each.binding.key, 0)))
