"""An open encounter. Every change goes through it: first to the file, then to the listeners."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

from beacon_engine.history.history import Result
from beacon_engine.history.showable import CannotShow
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter
from beacon_engine.model.steps import Command

from . import disk, places
from .encounters import file_format, notices
from .encounters.locked_file import LockedFile
from .errors import log_error
from .library.library import Library


class NotSaved(Refusal):
    """The file could not be written, or no longer holds the fight. The fight here is unchanged."""


class Update(NamedTuple):
    """A change that is on disk. Another listener may have moved the fight past `after` since."""

    result: Result
    before: Encounter[object]
    after: Encounter[object]
    revision: int


Listener: TypeAlias = Callable[[Update], object]


class LiveEncounter:
    """Open one to read it, or with `write=True` to play on. Use it from one thread.

    Read `history` and ask it for previews, but change it only through `do` and `commit`.
    """

    def __init__(self, path: Path, write: bool = False) -> None:
        self._writes = write
        self._file = LockedFile(path)
        try:
            reading = file_format.read(self._file.open(lock=write), str(path))
            self._file.carry_on_from(reading.sound, keep_original=reading.changes_the_original)
        except BaseException:
            self._file.close()
            raise
        self.history = reading.history
        self.history.shelf = self.library = Library(self.history.game)
        self.revision = 0  # counts the changes since opening, undos and questions included
        self._safe_revision = 0  # the latest that needs no rescue: it was read, or copied
        self._as_opened = self.history.encounter
        self._damage = notices.damage(reading, self._file, keep_original=write)
        self._listeners: dict[object, Listener] = {}
        self._untold: deque[tuple[object, Update]] = deque()
        self._is_telling = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._file.path

    @cached_property
    def notice(self) -> str:
        """What was wrong with the file as it was opened. Empty if nothing was."""
        faults = notices.faults(self.history.table(self._as_opened), self.path.name)
        return " ".join(filter(None, [self._damage, *faults]))

    def state(self, players: bool = False) -> Data:
        """What `beacon show --json` prints."""
        from beacon_engine.report.snapshot import snapshot  # the app starts without it

        history = self.history
        latest = history.steps[-1] if history.steps else None
        return snapshot(history.table(), latest, history.pending, players)

    # Commands

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        """Carry out a line of the command language, or raise `Refusal` and change nothing."""
        return self.commit(self.history.propose(line, implied))

    def commit(self, result: Result, as_of: int | None = None) -> Result:
        """Carry out what `history.propose` returned.

        If it has waited for an answer, give the `revision` at which it was proposed as `as_of`.
        """
        if not self._writes:
            raise NotSaved(f"{self.path} is open for reading only.")
        if as_of not in (None, self.revision):
            raise Refusal("The fight has moved on since, so nothing changed.")
        before = self.history.encounter
        try:
            with self.history.applying(result.record):
                after = self.history.encounter
                with self._saving("Not saved, so nothing changed. "):
                    self._file.append(file_format.encode_record(result.record))
        except CannotShow as refusal:
            doing = "; ".join(step.command.text for step in result.steps) or result.message
            where = log_error(refusal.__cause__ or refusal, f"showing the result of: {doing}")
            raise CannotShow(f"{refusal} {where}") from refusal
        self.revision += 1
        self._tell(Update(result, before, after, self.revision))
        return result

    # Listeners

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change is on disk. Returns a function that stops it.

        A listener may give commands. Everyone hears of those after the change that led to them.
        """
        key = object()
        self._listeners[key] = listener

        def stop() -> None:
            self._listeners.pop(key, None)

        return stop

    def _tell(self, update: Update) -> None:
        self._untold.extend((key, update) for key in self._listeners)
        if self._is_telling:
            return  # a listener gave this command, and the loop below will come to it
        self._is_telling = True
        try:
            while self._untold:
                key, update = self._untold.popleft()
                try:
                    if key in self._listeners:
                        self._listeners[key](update)
                except Exception as error:
                    log_error(error, f"telling a listener of a change to {self.path.name}")
        finally:
            self._is_telling = False

    # The file

    def check_saved(self) -> None:
        """Raise `NotSaved` unless the path holds the whole fight. A stale copy is completed."""
        if self._writes:
            with self._saving():
                self._file.check()

    def save_copy(self, path: Path) -> None:
        """Write the fight as it is known here to a new file, whatever has become of its own."""
        disk.create(path, self._file.content)
        self._safe_revision = self.revision

    def play_on_in_a_copy(self) -> Path:
        """Leave the file as it is, and go on in a new one among the saved encounters."""
        path = places.free_path(places.encounters_folder(), self.history.encounter.title)
        self.save_copy(path)
        copy = LockedFile(path)
        copy.open(lock=True)
        copy.carry_on_from(self._file.content)
        self._file.close()
        self._file = copy
        return path

    def close(self) -> None:
        """Let go of the file. If it has lost steps played here, raise `NotSaved` to name a copy."""
        try:
            if self.revision != self._safe_revision:
                self.check_saved()
                self._safe_revision = self.revision
        except NotSaved as lost:
            raise NotSaved(f"{lost} {self._rescue()}") from lost
        finally:
            self._file.close()

    def _rescue(self) -> str:
        """Save a copy wherever one can be written, and say where."""
        from tempfile import gettempdir  # slow to import, and seldom needed

        for folder in (places.encounters_folder, lambda: Path(gettempdir())):
            with suppress(Refusal, OSError):
                path = places.free_path(folder(), f"{self.path.stem} rescued")
                self.save_copy(path)
                return f"Every step is safe in a copy: {path}"
        return "No copy could be saved either."

    @contextmanager
    def _saving(self, outcome: str = "") -> Iterator[None]:
        """Turn any trouble with the file into `NotSaved`."""
        try:
            with disk.refusing(self.path.name):
                yield
        except Refusal as refusal:
            raise NotSaved(f"{outcome}{refusal}") from refusal
