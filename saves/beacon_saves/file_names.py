"""Paths as people type them, and the names that Windows cannot give a file.

Windows's shells and the app's prompts expand neither `~` nor `*`, so that is done here.
"""

import os
import re
import sys
from pathlib import Path

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, listing

# Windows takes a superscript 1, 2 or 3 for the digit.
_DEVICES = r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d\xb9\xb2\xb3]) *(\..*)?"
_LONGEST = 255
_FORBIDDEN = r'[<>:"/\\|?*\x00-\x1f]'


def from_home(typed: str) -> Path:
    """With `~` for the home folder, unless something here really has that name."""
    return Path(typed if os.path.lexists(typed) else os.path.expanduser(typed))


def matches(typed: str) -> list[Path]:
    """What a path with `*` fits, in order of name, or else the path itself, there or not."""
    path = from_home(typed)
    if "*" not in typed or "\0" in typed or os.path.lexists(path):
        return [path]
    import glob

    pattern = glob.escape(str(path)).replace("[*]", "*")  # `[` and `?` are common in titles
    return [Path(each) for each in sorted(glob.glob(pattern))] or [path]


def only_match(typed: str) -> Path:
    """For a command that takes one file."""
    first, *others = found = matches(typed)
    if others:
        names = listing((each.name for each in found), "and", most=4)
        raise Refusal(clean(f"{typed} fits {names}. Name one of them."))
    return first


def why_windows_refuses(name: str) -> str:
    """Empty if a file or a folder may have this name."""
    if device := re.fullmatch(_DEVICES, name):
        return f"Windows keeps the name {device[1].upper()} for a device"
    if mark := re.search(_FORBIDDEN, name):
        what = mark[0] if mark[0].isprintable() else "control character"
        return f"Windows allows no {what} in a name"
    if name.endswith((".", " ")):
        return "Windows allows no dot or space at the end of a name"
    if len(name) > _LONGEST:
        return f"Windows finds a name of more than {_LONGEST} characters too long"
    return ""


def check_new(path: Path) -> None:
    """Windows would write to a device, to a hidden stream or under another name without a word."""
    if sys.platform == "win32":
        for part in (path, *path.parents):
            if os.path.isfile(part) or os.path.isdir(part):
                return
            if part.name != ".." and (why := why_windows_refuses(part.name)):
                raise Refusal(clean(f"{path} was not saved: {why}. Pick another name."))
