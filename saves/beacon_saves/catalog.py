"""The saved campaigns and encounters, as the home screen lists them."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean

from . import disk, places, recents
from .campaigns.campaign import Campaign
from .campaigns.entries import DONE, PREPARED
from .live_encounter import LiveEncounter
from .recents import note_use
from .tidying import delete, duplicate, last_deleted, rename, undelete
from .tie import harmlessly

__all__ = [
    "Listing",
    "delete",
    "duplicate",
    "last_deleted",
    "listings",
    "note_use",
    "rename",
    "undelete",
]


class Listing(NamedTuple):
    path: Path
    used: float
    title: str
    game: str = ""  # empty if it cannot be opened
    moment: str = "damaged"
    party: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    problem: str = ""
    is_campaign: bool = False
    fights: tuple["Listing", ...] = ()  # a campaign's, in its order and without their combatants
    campaign: Path | None = None  # of such a fight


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
    game, problem = table.game.name, clean(file.notice)
    return Listing(path, used, table.title, game, moment, party, foes, problem, file.is_campaign)


def _with_its_fights(campaign: Listing) -> Listing:
    """Only a fight that has changed since the campaign last met it is read."""
    tie = Campaign(LiveEncounter(campaign.path))
    harmlessly(lambda: tie.catch_up(search=False))
    fights = tuple(
        Listing(
            fight.path,
            fight.used,
            fight.title,
            campaign.game,
            {PREPARED: "prep", DONE: "over"}.get(fight.status, f"round {fight.round}"),
            problem=f"{campaign.title} has yet to take it in." if fight.is_owed else "",
            campaign=campaign.path,
        )
        for fight in tie.fights
        if not fight.is_missing
    )
    done = sum(fight.moment == "over" for fight in fights)
    return campaign._replace(
        used=max(each.used for each in (campaign, *fights)),
        moment=f"{done}/{len(fights)} done" if fights else "new",
        fights=fights,
    )


def listings() -> list[Listing]:
    """The campaigns, then the encounters that none of them lists. The last used come first."""
    folders = (places.campaigns_folder(), places.encounters_folder())
    paths = [path for folder in folders for path in folder.glob("*" + places.SUFFIX)]
    found: dict[Path, Listing] = {}
    in_a_campaign: set[Path] = set()
    for path in filter(Path.is_file, [*paths, *recents.elsewhere()]):
        if (real := path.resolve()) not in in_a_campaign and real not in found:
            found[real] = _listing(path)
            if found[real].is_campaign:
                with suppress(Refusal):  # it has gone since
                    found[real] = _with_its_fights(found[real])
                in_a_campaign.update(fight.path for fight in found[real].fights)
    alone = (each for real, each in found.items() if real not in in_a_campaign)
    return sorted(alone, key=lambda each: (not each.is_campaign, -each.used, each.title))
