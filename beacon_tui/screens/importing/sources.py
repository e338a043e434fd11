"""Reading what was typed, pasted or dropped: the paths of files and folders, or the text itself."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.request import url2pathname

from attrs import frozen

from beacon_engine.game import Game
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_saves import file_names
from beacon_saves.importers import ImportResult, folders
from beacon_saves.importers.import_result import NoneRead
from beacon_saves.importers.review import Review
from beacon_saves.library.library import Library

PASTED = "Pasted text"
_MOST_PATHS = 500
_FEW_FILES, _FEW_BYTES = 30, 20_000


def _unquoted(typed: str) -> str:
    return typed.strip().strip("'\"")


def _path(typed: str) -> Path | None:
    """Terminals drop a path in quotes, with backslashes before its spaces, or as a URL."""
    bare = _unquoted(typed)
    url = url2pathname(bare.removeprefix("file://")) if bare.startswith("file://") else bare
    spellings = (typed.strip(), bare, url, bare.replace("\\ ", " "), re.sub(r"\\(.)", r"\1", bare))
    paths = (file_names.from_home(each) for each in spellings if 0 < len(each) <= limits.LINE)
    return next(filter(_is_there, paths), None)


def _matches(text: str) -> list[Path]:
    """Only a line by itself is a pattern, since pasted notes may begin with `***`."""
    typed = _unquoted(text)
    if "*" not in typed or "\n" in typed or len(typed) > limits.LINE:
        return []
    return list(filter(_is_there, file_names.matches(typed)))


def _is_there(path: Path) -> bool:
    return os.path.isfile(path) or os.path.isdir(path)


def completions(typed: str) -> list[str]:
    """What the last part of a path could become, in any case. Folders come first, with a slash."""
    if typed in ("~", ".."):
        return [typed + os.sep]
    folder, start = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:
            names = [
                entry.name + os.sep * os.path.isdir(entry)
                for entry in entries
                if entry.name.lower().startswith(start.lower())
                and (start or not entry.name.startswith("."))
            ]
    except (OSError, ValueError):
        return []
    return sorted(names, key=lambda name: (not name.endswith(os.sep), name.lower()))


def looks_like_a_path(text: str) -> bool:
    typed = text.strip()
    shaped = re.fullmatch(r"[^\s,;|]+|[~/.].*|.*\.\w+", typed[: limits.LINE])
    return "\n" not in typed and bool(shaped or _path(typed) or _matches(typed))


@frozen
class Source:
    """Files, or else the text itself."""

    game: Game[object]
    text: str
    files: Sequence[folders.File] | None = None

    @classmethod
    def of(cls, game: Game[object], text: str) -> "Source":
        if matches := _matches(text):
            return cls(game, text, folders.list_files(matches, short=True))
        lines = text.strip().split("\n", _MOST_PATHS)
        if len(text) > _MOST_PATHS * limits.LINE or not _path(lines[0]):
            return cls(game, text)
        paths = [_path(each) or Path(each) for each in lines if each.strip()]
        return cls(game, text, folders.list_files(paths, short=True))

    @property
    def is_small(self) -> bool:
        """Whether it is read too soon to need a progress bar."""
        if self.files is None:
            return len(self.text) <= _FEW_BYTES
        if len(self.files) > _FEW_FILES:
            return False
        sizes = (os.path.getsize(file.path) for file in self.files if os.path.isfile(file.path))
        return sum(sizes) <= _FEW_BYTES

    def read(self, progress: Callable[[float], object] = lambda done: None) -> Review:
        """It has a `Library` of its own, so that a thread shares nothing with the screens."""
        library = Library(self.game)
        if self.files is None:
            return Review(self._read_text(library, progress))
        result = folders.gather_files(library, self.files, progress)
        if not any(find.fields for find in result.finds):
            raise folders.nothing_read(result)
        return Review(result)

    def _read_text(self, library: Library, progress: Callable[[float], object]) -> ImportResult:
        result = ImportResult(library)
        try:
            result.take(PASTED, self.text, progress)
        except Refusal as refusal:
            if isinstance(refusal, NoneRead) and any(find.fields for find in refusal.finds):
                result.skip_file(PASTED, refusal)
            elif looks_like_a_path(self.text):
                missing = self.text.strip()[:200]
                raise Refusal(f"There is no file {missing}. Tab completes a path.") from None
            else:
                raise
        return result
