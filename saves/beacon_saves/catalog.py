"""The saved encounters, as the home screen lists and tidies them."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import clean

from . import disk, places, recents
from .live_encounter import LiveEncounter
from .opening import open_live


class Listing(NamedTuple):
    path: Path
    used: float
    title: str
    game: str = ""  # empty if it cannot be opened
    moment: str = "damaged"
    party: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    problem: str = ""


def _listing(path: Path) -> Listing:
    return _read_listing(path, disk.signature(path))


@lru_cache(maxsize=1024)
def _read_listing(path: Path, signature: disk.Signature) -> Listing:
    """The signature is part of the key, so a file is read again only when it has changed."""
    used = path.stat().st_mtime
    try:
        file = LiveEncounter(path)
    except Refusal as refusal:
        return Listing(path, used, clean(path.stem), problem=clean(str(refusal)))
    table = file.history.table()
    fought = not table.started and any(step.round for step in reversed(file.history.steps))
    moment = f"round {table.round}" if table.started else "over" if fought else "prep"
    present = list(table.everyone)
    with suppress(Exception):  # a rule's error is in the notice, and must not hide the other files
        present = table.living
    party, foes = (tuple(w.name for w in present if w.side == side) for side in ("party", "foes"))
    return Listing(
        path, used, table.title, table.game.name, moment, party, foes, clean(file.notice)
    )


def listings() -> list[Listing]:
    """Every saved encounter, the last used first."""
    paths = {*places.encounters_folder().glob("*" + places.SUFFIX), *recents.elsewhere()}
    return sorted(map(_listing, filter(Path.is_file, paths)), key=lambda e: (-e.used, e.title))


def _retitle(path: Path, title: str) -> None:
    with LiveEncounter(path, write=True) as file:
        file.do(Command("title", f"title {title}", {"text": title}))


def duplicate(path: Path, title: str) -> Path:
    copy = places.free_path(places.encounters_folder(), title)
    file = LiveEncounter(path)
    file.save_copy(copy)
    if not file.history.pending:
        _retitle(copy, title)
    open_live(copy, write=True).close()  # in a campaign, it becomes a fight of its own
    return copy


def _move(path: Path, to: Path) -> Path:
    import shutil  # across disks too

    with disk.refusing(f"{path.name} was not moved"):
        to.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(path, to))


def rename(path: Path, title: str) -> Path:
    """Retitle an encounter, and rename its file unless the GM keeps it somewhere else."""
    _retitle(path, title)
    folder = places.encounters_folder()
    if path.parent != folder or path.stem == places.slug(title):
        return path
    return _move(path, places.free_path(folder, title))


def delete(path: Path) -> Path:
    """Move a file to the trash folder, which is never emptied, and return where it went."""
    if _listing(path).game:
        open_live(path, write=True).close()  # refuses one in play, and carries a fight home
    trashed = _move(path, places.free_path(places.trash_folder(), path.stem))
    with suppress(OSError):
        trashed.touch()  # `last_deleted` goes by this time
    return trashed


def last_deleted() -> Path | None:
    trash = places.trash_folder().glob("*" + places.SUFFIX)
    return max(trash, key=lambda path: path.stat().st_mtime_ns, default=None)


def undelete(trashed: Path, to: Path | None = None) -> Path:
    if to is None or to.exists():
        to = places.free_path(places.encounters_folder(), trashed.stem)
    return _move(trashed, to)
