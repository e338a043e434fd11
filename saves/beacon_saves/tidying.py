"""Copying, renaming and deleting saved encounters and campaigns, and taking a delete back."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command

from . import disk, places, recents
from .campaigns.campaign import Campaign
from .campaigns.entries import PREPARED, status_of
from .campaigns.fight import CampaignFight
from .campaigns.links import link_of
from .campaigns.making import create_campaign
from .encounters.glance import holds_a_campaign
from .held_files import patiently
from .live_encounter import LiveEncounter
from .opening import open_live
from .settings import Settings

_JUST_BEFORE = 2 * 10**9  # nanoseconds, which even the coarsest file system tells apart


def _folder_for(path: Path) -> Path:
    return places.campaigns_folder() if holds_a_campaign(path) else places.encounters_folder()


def retitle(path: Path, title: str) -> None:
    with LiveEncounter(path, write=True) as file:
        file.do(Command("title", f"title {title}", {"text": title}))


def _tell_its_campaign(path: Path) -> Path:
    """Where a fight is now. A campaign that cannot be told finds it when it is next opened."""
    if not holds_a_campaign(path):
        with suppress(Refusal):
            if link_of(LiveEncounter(path)):
                open_live(path, write=True).close()
    return path


def duplicate(path: Path, title: str) -> Path:
    """A campaign's copy has its party and house rules. The fights stay with the original."""
    copy = places.free_path(_folder_for(path), title)
    if holds_a_campaign(path):
        create_campaign(copy, title, Settings(), party_from=open_live(path).history)
        return copy
    file = LiveEncounter(path)
    file.save_copy(copy)
    if not file.history.pending:
        retitle(copy, title)
    return _tell_its_campaign(copy)  # it becomes a fight of its own


def rename(path: Path, title: str) -> Path:
    """Retitle it, and rename its file unless the GM keeps it somewhere else."""
    retitle(path, title)
    folder = _folder_for(path)
    if path.parent.resolve() == folder.resolve() and path.stem != places.slug(title):
        to = places.free_path(folder, title, own=path)
        if to.name != path.name:
            if to.exists():  # only the case differs, and some file systems ignore such a move
                path = disk.move(path, places.free_path(folder, title))
            path = disk.move(path, to)
    return _tell_its_campaign(path)


def _check_free_to_go(path: Path) -> list[Path]:
    """Refuses one in play, and carries a fight home first. Returns a campaign's fights."""
    try:
        LiveEncounter(path)
    except Refusal:
        return []  # a damaged file can always go
    with open_live(path, write=True) as live:
        tie = live.tie
        if isinstance(tie, CampaignFight) and tie.campaign_path:
            is_owed = tie.needs_its_campaign and status_of(live.history) != PREPARED
            if is_owed:
                raise Refusal(f"Nothing was deleted. {tie.notice}")
        fights = tie.fights if isinstance(tie, Campaign) else []
        return [fight.path for fight in fights if not fight.is_missing]


def _keep_todays_party(fight: Path) -> None:
    """For a fight that is about to lose its campaign. One that is in play has its party."""
    with suppress(Refusal), open_live(fight, write=True) as live:
        live.keep_supposed()


def _trash_all(paths: Sequence[Path]) -> list[Path]:
    """If one cannot go, those before it come back."""
    trashed = []
    with ExitStack() as undoing:
        for path in paths:
            trashed.append(disk.move(path, places.free_path(places.trash_folder(), path.stem)))
            undoing.callback(disk.move, trashed[-1], path)
        undoing.pop_all()
    return trashed


def delete(path: Path, with_fights: bool = False) -> Path:
    """Move a file to the trash folder, which is never emptied, and return where it went.

    Fights that go with their campaign are dated just before it, and so come back with it.
    """
    fights = _check_free_to_go(path)
    if not with_fights:
        for fight in fights:
            _keep_todays_party(fight)
        fights = []
    for fight in fights:
        with disk.refusing(f"{fight.name} cannot be deleted"), patiently(open, fight, "rb") as file:
            if not disk.try_lock(file.fileno()):
                raise Refusal(f"Nothing was deleted, since {fight.name} is open elsewhere.")
    trashed, *with_it = _trash_all([path, *fights])
    with suppress(OSError):
        patiently(trashed.touch)  # `last_deleted` goes by this time
    when = trashed.stat().st_mtime_ns - _JUST_BEFORE
    for gone in with_it:
        with suppress(OSError):
            patiently(os.utime, gone, ns=(when, when))
    return trashed


def _in_the_trash() -> list[Path]:
    return list(places.trash_folder().glob("*" + places.SUFFIX))


def last_deleted() -> Path | None:
    return max(_in_the_trash(), key=lambda path: path.stat().st_mtime_ns, default=None)


def _bring_back(trashed: Path, to: Path | None) -> Path:
    if to is None or to.exists():
        to = places.free_path(_folder_for(trashed), trashed.stem)
    recents.note_use(back := disk.move(trashed, to))
    return back


def _bring_back_fights(campaign: Path, trashed: Sequence[Path]) -> None:
    tie = Campaign(LiveEncounter(campaign))
    were_at = {fight.id: fight.path for fight in tie.fights}
    for path in trashed:
        with suppress(Refusal):  # it stays in the trash, for the next undelete
            if (link := link_of(LiveEncounter(path))) and link.id == tie.id:
                _bring_back(path, were_at.get(link.fight))


def undelete(trashed: Path, to: Path | None = None) -> Path:
    with disk.refusing(f"{trashed.name} was not moved"):
        when = trashed.stat().st_mtime_ns - _JUST_BEFORE
    back = _bring_back(trashed, to)
    with_it = [path for path in _in_the_trash() if path.stat().st_mtime_ns == when]
    if with_it and holds_a_campaign(back):
        _bring_back_fights(back, with_it)
    return _tell_its_campaign(back)
