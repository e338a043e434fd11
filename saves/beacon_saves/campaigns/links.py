"""How a fight and its campaign find each other: by a relative path, checked by an id."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from attrs import Factory

from beacon_engine.model.data import MALFORMED, from_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen

from .. import disk, places, recents
from ..encounters.glance import holds_a_campaign, is_large_and_foreign
from ..live_encounter import LiveEncounter

LINK, HOME, ID = "campaign", "home", "id"
"""Keys of the margin: a fight's link, the homecomings that it knows are in, a campaign's id."""


@frozen
class Link:
    id: str  # the campaign's
    title: str
    path: str  # from the fight's folder
    fight: str  # the fight's own id
    members: dict[str, str] = Factory(dict)  # from the fight's ids to the campaign's
    options: dict[str, str] = Factory(dict)  # house rules that hold unless the campaign has its own
    since: int = 0  # what the steps up to this one did is not carried home
    follows: bool = True  # it joined before it began


def new_id() -> str:
    return os.urandom(8).hex()


def link_of(live: LiveEncounter) -> Link | None:
    with suppress(*MALFORMED):
        return from_data(live.history.margin[LINK], Link)
    return None


def way_to(target: Path, start: Path) -> str:
    """From the folder of `start`, so that it holds when both are moved together."""
    target = target.resolve()
    try:
        return Path(os.path.relpath(target, start.resolve().parent)).as_posix()
    except ValueError:  # on another drive
        return target.as_posix()


def follow(way: str, start: Path) -> Path:
    return Path(os.path.normpath(start.resolve().parent / way))


def nearby(path: Path, usual: Path) -> Iterator[Path]:
    """Where a file may be that has been moved or renamed: beside this one, or in a usual place."""
    for folder in dict.fromkeys((path.resolve().parent, usual.resolve())):
        yield from sorted(folder.glob("*" + places.SUFFIX))
    yield from recents.elsewhere()


def mentions(path: Path, an_id: str) -> bool:
    """Far quicker than opening it."""
    with suppress(OSError, MemoryError):
        data = disk.read_bytes(path) if path.is_file() and not is_large_and_foreign(path) else b""
        return an_id in disk.decode(data) if disk.wide_encoding(data) else an_id.encode() in data
    return False


def read_campaign(link: Link, fight: Path) -> LiveEncounter | None:
    """The campaign that a link means, alone and read-only. None if it cannot be found."""

    def candidates() -> Iterator[Path]:
        yield follow(link.path, fight)
        yield from filter(holds_a_campaign, nearby(fight, places.campaigns_folder()))

    for path in candidates():
        if mentions(path, link.id):
            with suppress(Refusal):
                live = LiveEncounter(path)
                if live.is_campaign and live.history.margin.get(ID) == link.id:
                    return live
    return None
