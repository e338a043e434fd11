"""The public Python API for one encounter. Its members are promised for good."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from beacon_engine.history.history import History, Result
from beacon_engine.model.data import Data
from beacon_engine.model.state import Encounter
from beacon_engine.model.steps import Command

from . import disk
from .encounters import file_format
from .library.library import Library
from .opening import open_live


class EncounterFile:
    """Open one to read it, or with `write=True` to play on; there is one writer at a time."""

    def __init__(self, path: str | os.PathLike[str], write: bool = False) -> None:
        self._live = open_live(Path(path), write)

    @classmethod
    def create(cls, path: Path, encounter: Encounter[object]) -> None:
        """Write a new encounter's file. It never overwrites one."""
        disk.create(path, file_format.header(encounter))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._live.path

    @property
    def history(self) -> History[object]:
        return self._live.history

    @property
    def library(self) -> Library:
        return self._live.library

    @property
    def notice(self) -> str:
        """What was wrong with the file as it was opened. Empty if nothing was."""
        return self._live.notice

    def state(self, players: bool = False) -> Data:
        """What `beacon show --json` prints."""
        return self._live.state(players)

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        """Carry out a line of the command language, or raise `Refusal` and change nothing."""
        return self._live.do(line, implied)

    def commit(self, result: Result) -> Result:
        """Carry out what `history.propose` returned."""
        return self._live.commit(result)

    def save_copy(self, path: Path) -> None:
        """Write the fight as it is known here to a new file, whatever has become of its own."""
        self._live.save_copy(path)

    def close(self) -> None:
        """If the file has lost steps that were played here, raise a `Refusal` that names a copy."""
        self._live.close()
