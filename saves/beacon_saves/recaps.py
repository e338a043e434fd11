"""The recap of an open file, and saving one."""

import os
from collections.abc import Iterable
from pathlib import Path

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean
from beacon_engine.report.players import Players
from beacon_engine.report.recap import escaped, recap
from beacon_engine.report.short_recap import short_recap

from . import disk, file_names, places
from .campaigns.campaign import Campaign
from .encounters.file_format import CAMPAIGN_FORMAT, FORMAT
from .live_encounter import LiveEncounter


def recap_of(live: LiveEncounter, short: bool = False, players: bool = False) -> list[str]:
    """Lines of Markdown. A campaign has one recap, its log, which is fit for the players."""
    history = live.history
    if isinstance(live.tie, Campaign):
        lines = [f"# {escaped(Players(history.table()).title)}"]
        for fight in filter(None, live.tie.log()):
            lines += ["", "---", "", *fight] if lines[1:] else ["", *fight]
        return lines if lines[1:] else [*lines, "", "No fight has been finished yet."]
    return short_recap(history) if short else list(recap(history.table(), history.steps, players))


def as_text(lines: Iterable[str]) -> str:
    return "".join(clean(line).rstrip() + "\n" for line in lines)


def save_recap(name: str, lines: Iterable[str]) -> Path:
    """Write it whole, as UTF-8. It may replace a file, but never an encounter or a campaign."""
    if not name.strip() or "\0" in name:
        raise Refusal("The recap needs a file name, such as recap.md.")
    path = file_names.from_home(name)
    file_names.check_new(path)
    with disk.refusing(f"{path} was not saved"):
        if name.endswith(("/", os.sep)) or path.is_dir():
            raise Refusal(f"{name} is a folder. Name a file, such as {path / 'recap.md'}.")
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not an ordinary file. Name one, such as recap.md.")
        if _is_kept_for_play(path):
            raise Refusal(
                f"{path} is, or is named like, an encounter or a campaign. "
                "Save the recap under another name, such as recap.md."
            )
        if not path.parent.is_dir():
            raise Refusal(f"{path} was not saved: there is no folder {path.parent}.")
    disk.replace(path, as_text(lines).encode("utf-8", "replace"))
    return path


def _is_kept_for_play(path: Path) -> bool:
    """By its name or by its start, so that a damaged one and a renamed one are both safe."""
    if places.SUFFIX in (each.suffix.lower() for each in (path, Path(os.path.realpath(path)))):
        return True
    if not path.exists():
        return False
    start = disk.decode(disk.read_bytes(path, 1024)).lstrip()
    return start.startswith("{") and any(kind in start for kind in (FORMAT, CAMPAIGN_FORMAT))
