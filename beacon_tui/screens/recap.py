"""A fight's recap or a campaign's log, to read, copy or save."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.binding import ActiveBinding, Binding, BindingType

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import counted
from beacon_engine.model.views import Pane
from beacon_saves import file_names, places
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.recaps import as_text, recap_of, save_recap

from ..lines.recap import recap_lines
from .dialogs import Prompt
from .pages import Reader


class Kind(NamedTuple):
    heading: str
    ending: str  # of the file's name
    short: bool = False
    players: bool = True


_OF_A_FIGHT = (
    Kind("Short recap · for the group's chat", "recap", short=True),
    Kind("Full recap · for the players", "full recap"),
    Kind("Full recap · for the GM alone, with secrets", "gm recap", players=False),
)
_OF_A_CAMPAIGN = (Kind("The campaign's log · for the players", "log"),)


class RecapScreen(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "copy"),
        Binding("s", "save", "save"),
        Binding("1", "show(0)", "short"),
        Binding("2", "show(1)", "full"),
        Binding("3", "show(2)", "GM's"),
        Binding("S", "save_as", "save as"),
        Binding("tab", "turn(1)", show=False, priority=True),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, live: LiveEncounter) -> None:
        super().__init__("")
        self._live = live
        self._kinds = _OF_A_CAMPAIGN if live.is_campaign else _OF_A_FIGHT
        self._show(self._kinds[0])

    def _show(self, kind: Kind) -> None:
        self._lines = recap_of(self._live, kind.short, kind.players)
        self._kind = kind
        self.text.show(Pane(kind.heading, recap_lines(self._lines)))

    def footer_keys(self) -> Iterator[ActiveBinding]:
        """Its own keys come before those that scroll, and Escape is last."""
        order = {"j": 1, "space": 1, "escape": 2}
        return iter(sorted(super().footer_keys(), key=lambda each: order.get(each.binding.key, 0)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("show", "turn") or len(self._kinds) > 1

    def action_show(self, place: int) -> None:
        self._show(self._kinds[place])
        self.text.scroll_home(animate=False, immediate=True)

    def action_turn(self, step: int) -> None:
        self.action_show((self._kinds.index(self._kind) + step) % len(self._kinds))

    def action_copy(self) -> None:
        """A terminal never says whether it took the text, so the way round is always given."""
        self.app.copy_to_clipboard(as_text(self._lines))
        self.app.tell(
            f"Copied {counted(len(self._lines), 'line')}. "
            "If your terminal pastes nothing, press s to save a file."
        )

    def _new_path(self) -> Path:
        """Beside the fight's file, under a name that nothing has."""
        path = self._live.path.absolute()
        return places.free_path(path.parent, f"{path.stem[:40]} {self._kind.ending}", ".md")

    def _save(self, name: str) -> None:
        self.app.tell(f"Saved {save_recap(name, self._lines).absolute()}")

    def action_save(self) -> None:
        self._save(str(self._new_path()))

    def action_save_as(self) -> None:
        def save_if_new(name: str) -> None:
            if os.path.isfile(file_names.from_home(name)):
                raise Refusal(f"{name} is already there. Pick another name.")
            self._save(name)

        self.app.push_screen(Prompt("Save the recap as", save_if_new, str(self._new_path())))
