"""Importing files and folders, where one bad file never blocks the rest."""

import errno
import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from beacon_engine.importing.reading import NoCreature
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import counted

from .. import disk
from ..held_files import patiently
from ..library.library import Library
from .import_result import ImportResult

MOST_FILES = 10_000
_GLANCE = 4096  # bytes, which are enough to tell text from anything else
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_CONTROLS = bytes([*range(8), *range(14, 26), *range(28, 32)])
_LOOPS = "This link loops, and is not followed."


class File(NamedTuple):
    path: str
    source: str  # as the GM is told of it
    in_folder: bool = False  # rather than named
    problem: str = ""


def list_files(paths: Iterable[Path], short: bool = False) -> list[File]:
    """The named files, and all in the named folders. `short` leaves out the way to each path."""
    files: list[File] = []
    for path in paths:
        source = (path.name if short else "") or str(path)
        if os.path.isdir(path):
            files += _Walk(str(path), source).files()
        else:
            files.append(File(str(path), source))
    return files


class _Walk:
    """One folder with its subfolders, in order of name. What two links lead to is listed once."""

    def __init__(self, path: str, source: str) -> None:
        self.path, self.source = path, source
        self._seen: set[str] = set()
        self._count = {"files": 0, "subfolders": -1}

    def files(self) -> Iterator[File]:
        waiting = [(self.path, self.source, os.path.realpath(self.path))]
        while waiting:
            path, source, real = waiting.pop()
            if not self._is_new(real, "subfolders"):
                continue
            try:
                entries = self._entries(path)
            except OSError as error:
                yield File(path, source, True, _unreadable(error))
                continue
            below = []
            for entry in entries:
                file = File(entry.path, os.path.join(source, entry.name), True)
                target = here = os.path.join(real, entry.name)
                if entry.is_symlink() or _is_folder(entry):  # which may be a junction, on Windows
                    target = os.path.realpath(target)
                if not _is_folder(entry):
                    if self._is_new(target, "files"):
                        yield file
                elif target != here and _leads_back(file.path, target):
                    yield file._replace(problem=_LOOPS)
                else:
                    below.append((file.path, file.source, target))
            waiting += reversed(below)

    def _entries(self, path: str) -> list[os.DirEntry[str]]:
        with os.scandir(path) as entries:
            shown = [entry for entry in entries if not entry.name.startswith(".")]
        return sorted(shown, key=lambda entry: (entry.name.casefold(), entry.name))

    def _is_new(self, real: str, kind: str) -> bool:
        if real in self._seen:
            return False
        self._seen.add(real)
        self._count[kind] += 1
        if self._count[kind] > MOST_FILES:
            raise Refusal(
                f"{self.source} is past the limit of {MOST_FILES:,} {kind} in a folder. "
                "Import its subfolders one by one."
            )
        return True


def _is_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # reading it as a file will name the cause
        return entry.is_dir()
    return False


def _leads_back(path: str, target: str) -> bool:
    """Whether a link's target holds any folder on the way to the link."""
    way = Path(os.path.abspath(path)).parents
    return any(Path(os.path.realpath(above)).is_relative_to(target) for above in way)


def _unreadable(error: OSError) -> str:
    if error.errno == errno.ELOOP:
        return _LOOPS
    return f"It cannot be read: {(error.strerror or str(error)).lower()}."


def _is_text(start: bytes) -> bool:
    if start.startswith(_NOT_TEXT):
        return False
    if disk.wide_encoding(start):
        return True
    start = start.rstrip(b"\x00")
    return (len(start) - len(start.translate(None, _CONTROLS))) * 50 <= len(start)


def _never_waiting(path: str, flags: int) -> int:
    """Opens a pipe that nobody writes to as an empty file."""
    if not hasattr(os, "O_NONBLOCK"):
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def _text_of(file: File) -> str:
    if file.problem:
        raise Refusal(file.problem)
    try:
        if file.in_folder and not stat.S_ISREG(os.stat(file.path).st_mode):
            raise NoCreature("It is a pipe or a device.")
        with patiently(open, file.path, "rb", opener=_never_waiting) as opened:
            data = opened.read(_GLANCE)
            if file.in_folder and not _is_text(data):
                raise NoCreature("It is not text.")
            if len(data) == _GLANCE:
                data += opened.read(limits.FILE_BYTES + 1 - _GLANCE)
    except OSError as error:
        raise Refusal(_unreadable(error)) from error
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"It is past the limit of {limits.FILE_BYTES // 2**20} MB.")
    return disk.decode(data)


def gather_files(
    library: Library, files: Sequence[File], progress: Callable[[float], object] = lambda done: None
) -> ImportResult:
    """Read files, telling `progress` how many are done. Refuses only too many creatures."""
    result, done = ImportResult(library), 0

    def within_a_file(part: float) -> None:
        progress(done + part)

    for file in files:
        try:
            result.take(file.source, _text_of(file), within_a_file)
        except Refusal as refusal:
            if file.in_folder and isinstance(refusal, NoCreature):
                result.passed_over.append(file.source)
            else:
                result.skip_file(file.source, refusal)
        result.check_size()
        done += 1
        progress(done)
    return result


def nothing_read(result: ImportResult) -> Refusal:
    """Says why files gave no creature at all."""
    if not result.skipped:
        looked_at = counted(len(result.passed_over), "file")
        return Refusal(f"No creature was found in {looked_at}. {result.advice()}")
    said = [f"{where}: {why}" for where, why in result.skipped[:3]]
    if more := len(result.skipped) - len(said):
        said.append(f"{more:,} more could not be read either.")
    return Refusal(" ".join(said))
