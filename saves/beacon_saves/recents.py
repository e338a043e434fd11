"""The files that the GM keeps outside the usual folders, and has used lately."""

from contextlib import suppress
from pathlib import Path

from beacon_engine.model.errors import Refusal

from . import disk, places

_MOST_RECENT = 50


def elsewhere() -> list[Path]:
    with suppress(Refusal):
        return [Path(line) for line in disk.read_text(places.recent_file()).splitlines() if line]
    return []


def note_use(path: Path) -> None:
    """Remember an encounter that is kept somewhere else, so that the home screen lists it."""
    path = path.resolve()
    known = elsewhere()
    usual = (places.encounters_folder().resolve(), places.campaigns_folder().resolve())
    if path.parent not in usual and path not in known:
        with suppress(Refusal, UnicodeError):
            lines = [path, *filter(Path.is_file, known)][:_MOST_RECENT]
            disk.replace(places.recent_file(), "".join(f"{line}\n" for line in lines).encode())
