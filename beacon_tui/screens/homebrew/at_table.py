"""What the homebrew screen needs of an open encounter or campaign."""

from typing import Protocol

from beacon_engine.history.history import History, Result
from beacon_saves.live_encounter import LiveEncounter


class AtTable(Protocol):
    """A session. The screens that own one open this screen, so it cannot import theirs."""

    live: LiveEncounter
    selected: str | None
    marked: list[str]

    @property
    def history(self) -> History[object]: ...

    def do(self, line: str) -> Result: ...
