"""An open encounter. Every change goes through it: first to the file, then to the listeners."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

from beacon_engine.history.history import Result
from beacon_engine.history.showable import CannotShow
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Noted, Rebased, Record, Redone, Undone
from beacon_engine.model.state import Encounter
from beacon_engine.model.steps import Command

from . import disk, places
from .encounters import file_format, notices
from .encounters.glance import is_large_and_foreign
from .encounters.locked_file import LockedFile
from .errors import log_error
from .library.library import Library
from .tie import Tie, harmlessly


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
    It reads one file alone: `opening.open_live` also ties it to its campaign or its fights.
    """

    def __init__(self, path: Path, write: bool = False) -> None:
        self.writes = write
        if is_large_and_foreign(path):
            raise file_format.not_an_encounter(str(path))
        self._file = LockedFile(path)
        try:
            reading = file_format.read(self._file.open(lock=write), str(path))
            self._file.carry_on_from(reading.sound, keep_original=reading.changes_the_original)
        except BaseException as error:
            self._file.close()
            if isinstance(error, MemoryError):
                raise Refusal(f"{path} is too large to open in the memory that is free.") from None
            raise
        self.history = reading.history
        self.history.shelf = self.library = Library(self.history.game)
        self.is_campaign, self.tie = reading.is_campaign, Tie()
        self.is_converted = reading.is_converted
        self.is_damaged = bool(reading.lost_line and not reading.is_cut)
        self._supposed: tuple[Rebased, Callable[[], None]] | None = None  # and the way back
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

    @property
    def content(self) -> bytes:
        """What was read of the file, and has been written to it here."""
        return self._file.content

    @property
    def notice(self) -> str:
        """What was wrong with the file as it was opened, or came of that. Empty if nothing."""
        return " ".join(filter(None, [self.first_notice, self.fault_in_showing]))

    @cached_property
    def first_notice(self) -> str:
        """The part of `notice` that is quick to find."""
        faults = notices.faults(self.history.table(self._as_opened), self.path.name)
        return " ".join(filter(None, [self._damage, *faults, self.tie.notice]))

    @cached_property
    def fault_in_showing(self) -> str:
        """The rest of `notice`."""
        return notices.fault_in_showing(self.history.table(self._as_opened), self.path.name)

    def state(self, players: bool = False) -> Data:
        """What `beacon show --json` prints."""
        from beacon_engine.report.snapshot import snapshot  # the app starts without it

        history = self.history
        latest = history.steps[-1] if history.steps else None
        return snapshot(history.table(), latest, history.pending, players) | self.tie.state(players)

    # Commands

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        """Carry out a line of the command language, or raise `Refusal` and change nothing."""
        news = harmlessly(self.tie.before_a_command)
        return _saying(self.commit(self.history.propose(line, implied)), news)

    def commit(self, result: Result, as_of: int | None = None) -> Result:
        """Carry out what `history.propose` returned.

        If it has waited for an answer, give the `revision` at which it was proposed as `as_of`.
        """
        if as_of not in (None, self.revision):
            raise Refusal("The fight has moved on since, so nothing changed.")
        self.tie.check(result)
        self.write(result)
        return _saying(result, harmlessly(lambda: self.tie.after_a_change(result)))

    def write(self, result: Result) -> None:
        """Apply a record, save it and tell the listeners, whatever the tie would say to it."""
        self._need_to_write()
        before, supposed = self.history.encounter, self._stop_supposing()
        records: list[Record] = [result.record]
        if supposed and not isinstance(result.record, Undone | Redone):
            records.insert(0, supposed)
        try:
            with ExitStack() as applied:
                for record in records:
                    applied.enter_context(self.history.applying(record))
                after = self.history.encounter
                self._append(records)
        except BaseException as error:
            self._start_supposing(supposed)
            if not isinstance(error, CannotShow):
                raise
            doing = "; ".join(step.command.text for step in result.steps) or result.message
            where = log_error(error.__cause__ or error, f"showing the result of: {doing}")
            raise CannotShow(f"{error} {where}") from error
        self.revision += 1
        self._tell(Update(result, before, after, self.revision))

    def take_in(self, records: Sequence[Record]) -> None:
        """For a reader: apply what another program has added. Listeners are not told."""
        if records:
            self.history.apply_all(records)
            self.revision = self._safe_revision = self.revision + 1

    def note(self, notes: Data) -> None:
        """Save in the margin those that differ from it. It is no step, and nobody is told."""
        margin = self.history.margin
        records = [Noted(key, value) for key, value in notes.items() if margin.get(key) != value]
        if records:
            self._need_to_write()
            self._append(records)
        for record in records:
            self.history.apply(record)

    def _need_to_write(self) -> None:
        if not self.writes:
            raise NotSaved(f"{self.path} is open for reading only.")

    def _append(self, records: Sequence[Record]) -> None:
        with self._saving("Not saved, so nothing changed. "):
            self._file.append(b"".join(map(file_format.encode_record, records)))

    # A prepared fight's party

    def suppose(self, rebase: Callable[[], Rebased | None]) -> None:
        """Show another beginning, which `rebase` works out from the file's own.

        It is saved only with the next new step, so that looking costs no undo and no redo.
        """
        before, was = self.history.encounter, self._stop_supposing()
        try:
            now = rebase()
            self._start_supposing(now)
        except BaseException:
            self._start_supposing(was)
            raise
        if now != was:
            if self._safe_revision == self.revision:
                self._safe_revision += 1
            self.revision += 1
            result = Result(now or Rebased([]))
            self._tell(Update(result, before, self.history.encounter, self.revision))

    def keep_supposed(self) -> None:
        """Save the beginning that is shown, without waiting for a step."""
        if record := self._stop_supposing():
            self.write(Result(record))

    def _start_supposing(self, record: Rebased | None) -> None:
        self._supposed = (record, self.history.suppose(record)) if record else None

    def _stop_supposing(self) -> Rebased | None:
        if self._supposed is None:
            return None
        (record, go_back), self._supposed = self._supposed, None
        go_back()
        return record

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
        if self.writes:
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


def _saying(result: Result, news: str) -> Result:
    return result._replace(message=f"{result.message} {news}".strip()) if news else result
