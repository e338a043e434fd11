"""Where things are kept. `BEACON_HOME` moves all of it into one folder."""

import os
import re
from itertools import count
from pathlib import Path

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, closest, exact

from . import file_names

SUFFIX = ".beacon"
_APP = "beacon-tui"


def _folder(for_settings: bool = False) -> Path:
    if home := os.environ.get("BEACON_HOME"):
        return Path(home).expanduser()
    import platformdirs  # a tenth of the time to start

    find = platformdirs.user_config_path if for_settings else platformdirs.user_data_path
    return find(_APP, appauthor=False)


def settings_file() -> Path:
    return _folder(for_settings=True) / "settings.toml"


def library_folder() -> Path:
    return _folder() / "library"


def encounters_folder() -> Path:
    return _folder() / "encounters"


def campaigns_folder() -> Path:
    return _folder() / "campaigns"


def trash_folder() -> Path:
    return _folder() / "trash"


def shares_folder() -> Path:
    return _folder() / "shares"


def recent_file() -> Path:
    return _folder() / "recent.txt"


def error_log() -> Path:
    return _folder() / "errors.log"


def is_path(word: str) -> bool:
    return any(mark in word for mark in ("/", os.sep)) or bool(Path(word).suffix[1:].isalpha())


def _new_path(word: str, folder: Path, other_folder: Path, what: str) -> Path:
    if not word.strip():
        raise Refusal(f"{what} needs a name.")
    if is_path(word):
        return file_names.from_home(word)
    safe = re.fullmatch(r"\w[\w '-]*", word) and not file_names.why_windows_refuses(word)
    stem = word if safe else slug(word)
    if taken := exact(stem, _saved_in(other_folder)):  # a name must mean one file
        raise Refusal(f"{other_folder / (taken + SUFFIX)} is already there. Pick another name.")
    return folder / (stem + SUFFIX)


def new_encounter_path(word: str) -> Path:
    """A path stays a path. A bare name goes among the saved encounters."""
    return _new_path(word, encounters_folder(), campaigns_folder(), "An encounter")


def new_campaign_path(word: str) -> Path:
    """A path stays a path. A bare name goes among the saved campaigns."""
    return _new_path(word, campaigns_folder(), encounters_folder(), "A campaign")


def _saved_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*" + SUFFIX))}


def saved_files() -> dict[str, Path]:
    """The saved campaigns and encounters, by name."""
    return _saved_in(campaigns_folder()) | _saved_in(encounters_folder())


def find_encounter(word: str) -> Path:
    """By its path, or by the name of a saved encounter or campaign."""
    return _find(word, saved_files(), "encounter", "new")


def find_campaign(word: str) -> Path:
    return _find(word, _saved_in(campaigns_folder()), "campaign", "campaign")


def _find(word: str, saved: dict[str, Path], what: str, maker: str) -> Path:
    if os.path.isfile(path := file_names.from_home(word)):
        return path
    name = word.removesuffix(SUFFIX)
    if name in saved:
        return saved[name]
    if os.path.isfile(match := file_names.only_match(word)):
        return match
    if found := exact(name, saved) or exact(name if is_path(name) else slug(name), saved):
        return saved[found]
    if os.path.isfile(with_suffix := file_names.only_match(word + SUFFIX)):
        return with_suffix
    if word and os.path.exists(path):
        raise Refusal(f"{word} is not a file. Name the {what}'s {SUFFIX} file.")
    close = closest(name, saved)
    fix = (
        f"Did you mean `{close}`?" if close else f"`beacon {maker}` makes one; `beacon` lists them."
    )
    raise Refusal(f"There is no {what} {clean(word)}. {fix}")


def slug(title: str) -> str:
    """A file name that is safe on any system, so that no title can choose a folder."""
    name = "-".join(re.findall(r"[^\W_]+", title.lower().replace("'", "")))[:60] or "encounter"
    return f"{name}-1" if file_names.why_windows_refuses(name) else name


def _is_same_file(one: Path, other: Path) -> bool:
    """Windows and macOS know a file by its name in any letter case."""
    try:
        return os.path.samestat(one.lstat(), other.lstat())
    except OSError:
        return False


def free_path(folder: Path, title: str, suffix: str = SUFFIX, own: Path | None = None) -> Path:
    """Among the saved encounters and campaigns, a name that either has is taken.

    `own` is the file that is to get the name, and so is not in its way.
    """

    def is_taken(path: Path) -> bool:
        return os.path.lexists(path) and not (own and _is_same_file(path, own))

    saved = (encounters_folder(), campaigns_folder())
    folders = saved if folder in saved else (folder,)
    names = (slug(title) + (f"-{n}" if n > 1 else "") + suffix for n in count(1))
    return folder / next(n for n in names if not any(is_taken(f / n) for f in folders))
