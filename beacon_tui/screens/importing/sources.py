"""Reading what was typed, pasted or dropped: the paths of files, or the text itself."""

import os
import re
from pathlib import Path
from urllib.request import url2pathname

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_saves import disk
from beacon_saves.importers import ImportResult, gather
from beacon_saves.library.library import Library

PASTED = "Pasted text"
_MOST_PATHS = 500


def _file(typed: str) -> Path | None:
    """Terminals drop a path in quotes, with backslashes before its spaces, or as a URL."""
    bare = typed.strip().strip("'\"")
    url = url2pathname(bare.removeprefix("file://")) if bare.startswith("file://") else bare
    spellings = (typed.strip(), bare, url, re.sub(r"\\(.)", r"\1", bare))
    return next((Path(p) for p in map(os.path.expanduser, spellings) if _is_file(p)), None)


def _is_file(path: str) -> bool:
    return len(path) <= limits.LINE and os.path.isfile(path)


def completions(typed: str) -> list[str]:
    """What the last part of a path could become; a folder ends with a slash."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:
            return sorted(
                entry.name + os.sep * entry.is_dir()
                for entry in entries
                if entry.name.startswith(start) and (start or not entry.name.startswith("."))
            )
    except (OSError, ValueError):
        return []


def looks_like_a_path(text: str) -> bool:
    typed = text.strip()
    shaped = re.fullmatch(r"[^\s,;|]+|[~/.].*|.*\.\w+", typed[: limits.LINE])
    return "\n" not in typed and bool(shaped or _file(typed))


def read_source(library: Library, text: str) -> ImportResult:
    lines = text.strip().split("\n", _MOST_PATHS)
    if len(text) <= _MOST_PATHS * limits.LINE and _file(lines[0]):
        paths = [_file(each) or Path(each) for each in lines if each.strip()]
        return gather(library, ((path.name, disk.read_text(path)) for path in paths))
    try:
        return gather(library, [(PASTED, text)])
    except Refusal:
        if looks_like_a_path(text):
            raise Refusal(f"There is no file {lines[0][:200]}. Tab completes a path.") from None
        raise
