"""Where things are kept. `BEACON_HOME` moves all of it into one folder."""

import os
import re
from itertools import count
from pathlib import Path

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, closest, exact

SUFFIX = ".beacon"
_APP = "beacon-tui"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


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


def _is_path(word: str) -> bool:
    return any(mark in word for mark in ("/", os.sep)) or bool(Path(word).suffix[1:].isalpha())


def _new_path(word: str, folder: Path, other_folder: Path, what: str) -> Path:
    if not word.strip():
        raise Refusal(f"{what} needs a name.")
    if _is_path(word):
        return Path(word)
    safe = re.fullmatch(r"\w[\w '-]*", word) and not _WINDOWS_DEVICES.fullmatch(word.lower())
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
    if os.path.isfile(word):
        return Path(word)
    name = word.removesuffix(SUFFIX)
    if name in saved:
        return saved[name]
    if found := exact(name, saved) or exact(name if _is_path(name) else slug(name), saved):
        return saved[found]
    if os.path.isfile(word + SUFFIX):
        return Path(word + SUFFIX)
    if os.path.exists(word):
        raise Refusal(f"{word} is not a file. Name the {what}'s {SUFFIX} file.")
    close = closest(name, saved)
    fix = (
        f"Did you mean `{close}`?" if close else f"`beacon {maker}` makes one; `beacon` lists them."
    )
    raise Refusal(f"There is no {what} {clean(word)}. {fix}")


def slug(title: str) -> str:
    """A file name that is safe on any system, so that no title can choose a folder."""
    name = "-".join(re.findall(r"[^\W_]+", title.lower().replace("'", "")))[:60] or "encounter"
    return f"{name}-1" if _WINDOWS_DEVICES.fullmatch(name) else name


def free_path(folder: Path, title: str, suffix: str = SUFFIX) -> Path:
    """Among the saved encounters and campaigns, a name that either has is taken."""
    saved = (encounters_folder(), campaigns_folder())
    folders = saved if folder in saved else (folder,)
    names = (slug(title) + (f"-{n}" if n > 1 else "") + suffix for n in count(1))
    return folder / next(n for n in names if not any(os.path.lexists(f / n) for f in folders))
