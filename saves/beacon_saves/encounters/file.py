"""An encounter on disk. Each command is written and synced before anyone sees its result."""

import os
import stat
import zlib
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path
from types import TracebackType
from typing import Self

from beacon_engine.history.history import Result
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter
from beacon_engine.model.steps import Command
from beacon_engine.report.snapshot import snapshot

from .. import disk
from ..library.library import Library
from . import file_format


class NotSaved(Refusal):
    """The command made sense, but the disk would not take it. It has changed nothing."""


class EncounterFile:
    """Open one to read it, or with `write=True` to play on; there is one writer at a time.

    `notice` says what was recovered from a cut or damaged file, and is otherwise empty.
    """

    def __init__(self, path: str | os.PathLike[str], write: bool = False) -> None:
        self.path = Path(path)
        self._writes = write
        self._file: FileIO | None = None
        try:
            self._load()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, encounter: Encounter[object]) -> None:
        disk.create(path, file_format.header(encounter))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: type[BaseException] | BaseException | TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def state(self, players: bool = False) -> Data:
        """What `beacon show --json` prints."""
        history = self.history
        latest = history.steps[-1] if history.steps else None
        return snapshot(history.table(), latest, history.pending, players)

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        """Carry out a line of the command language, or raise `Refusal` and change nothing."""
        return self.commit(self.history.propose(line, implied))

    def commit(self, result: Result) -> Result:
        if not self._writes:
            raise NotSaved(f"{self.path} is open for reading only.")
        with self.history.applying(result.record):
            try:
                with disk.refusing(f"Not saved, so nothing changed. {self.path.name}"):
                    self._append(file_format.encode_record(result.record))
            except Refusal as refusal:
                raise NotSaved(str(refusal)) from refusal
        return result

    def save_copy(self, path: Path) -> None:
        """The fight as it is known here, whatever has become of its file."""
        disk.create(path, bytes(self._sound))

    def _load(self) -> None:
        with disk.refusing(f"{self.path} cannot be opened"):
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise Refusal(f"{self.path} is not a file.")
            if self._writes:
                with suppress(OSError):  # it can still be looked at; each command says why not more
                    self._lock()
            self._signature = disk.signature(self.path)
            data = self.path.read_bytes()
        reading = file_format.read(data, str(self.path))
        self.history = reading.history
        self.history.shelf = self.library = Library(self.history.game)
        self._checksum = zlib.crc32(data)
        self._sound, self._must_rewrite = bytearray(reading.sound), reading.is_converted
        self._original = (
            data if reading.is_converted or (reading.lost_line and not reading.is_cut) else b""
        )
        self.notice = self._recovery(reading) if reading.lost_line else ""

    def _recovery(self, reading: file_format.Reading) -> str:
        steps = self.history.steps
        reached = f"step {steps[-1].number}" if steps else "its beginning"
        if reading.is_cut:
            return f"{self.path.name} was cut short. It opens at its last whole step: {reached}."
        kept = "The file is untouched."
        if self._writes:
            with suppress(Refusal):  # tried again before anything is written
                kept = f"The original is kept as {self._keep_original().name}."
        return (
            f"{self.path.name} is damaged at line "
            f"{reading.lost_line}. Recovered up to {reached}. {kept}"
        )

    def _keep_original(self) -> Path:
        aside = self.path.with_name(f"{self.path.name}.{zlib.crc32(self._original):08x}.bak")
        if not aside.is_file() or aside.read_bytes() != self._original:
            disk.create(aside, self._original)
        return aside

    def _lock(self) -> FileIO:
        self.close()
        file = FileIO(self.path, "r+")
        if not disk.try_lock(file.fileno()):
            file.close()
            raise Refusal(
                f"{self.path} is open in another Beacon TUI. Close it there first; "
                "`beacon show` and `beacon watch` can read it meanwhile."
            )
        self._file = file
        return file

    def _ready(self) -> FileIO:
        """The locked file, once it is known to be the one that was read."""
        if not self.path.exists():
            raise Refusal(f"Not saved: {self.path.name} has been removed or renamed.")
        disk.check_writable(self.path)
        file = self._file
        if file is None or disk.signature(self.path) != self._signature:
            file = self._lock()
            if zlib.crc32(self.path.read_bytes()) != self._checksum:  # a mere touch is no change
                raise Refusal(
                    f"Not saved: {self.path.name} has been changed or replaced by another program."
                )
        if self._original:
            self._keep_original()
            self._original = b""
        if self._must_rewrite:
            self.close()
            disk.replace(self.path, bytes(self._sound))
            self._checksum, self._must_rewrite = zlib.crc32(self._sound), False
            file = self._lock()
        return file

    def _append(self, line: bytes) -> None:
        file, end = self._ready(), len(self._sound)
        if not self._sound.endswith(b"\n"):
            line = b"\n" + line
        if file.seek(0, os.SEEK_END) != end:
            file.truncate(end)
            self._checksum = zlib.crc32(self._sound)
        try:
            file.seek(end)
            rest = memoryview(line)
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(end)
            raise
        self._sound += line
        self._checksum = zlib.crc32(line, self._checksum)
        self._signature = disk.signature(self.path)
