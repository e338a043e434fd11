"""An open campaign. It reads its fights and takes in what they owe it, but never writes to them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from beacon_engine.campaign.downtime import check_downtime
from beacon_engine.campaign.homecoming import (
    Homecoming,
    carried,
    carry,
    homecomings,
    step_of,
    take_back,
)
from beacon_engine.campaign.members import Seats
from beacon_engine.history.history import History, Result
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Noted

from .. import disk, places
from ..live_encounter import LiveEncounter
from ..tie import Tie, harmlessly
from .entries import DONE, PREPARED, UNDER_WAY, Fight, entry_for, is_entry
from .links import ID, Link, follow, link_of, mentions, nearby, way_to

_FIGHT, _RECAP, _ORDER = "fight ", "recap ", "order"  # keys of the margin


class Errands(NamedTuple):
    take_back: list[int]  # places among the campaign's steps, the latest first
    carry: list[Homecoming]

    @property
    def are_left(self) -> bool:
        return bool(self.take_back or self.carry)


class _Read(NamedTuple):
    """A fight's file, just read."""

    live: LiveEncounter
    link: Link
    found: os.stat_result  # from before the reading, so that a step added meanwhile is noticed


class Campaign(Tie):
    def __init__(self, live: LiveEncounter) -> None:
        self.live, self._margin = live, live.history.margin
        self.id = str(self._margin.get(ID, ""))
        self.owed: dict[str, str] = {}
        """By a fight's id, why it has not been settled."""
        self._found: dict[str, os.stat_result] = {}  # the fights that are there
        self._seen: dict[Path, disk.Signature] = {}  # files that need no second look

    @property
    def title(self) -> str:
        return self.live.history.encounter.title

    # The fights

    def _entries(self) -> dict[str, Data]:
        entries = {
            key.removeprefix(_FIGHT): value
            for key, value in self._margin.items()
            if key.startswith(_FIGHT) and is_entry(value)
        }
        order = self._margin.get(_ORDER)
        first = [key for key in map(str, order) if key in entries] if type(order) is list else []
        return {key: entries[key] for key in (*first, *entries)}

    @property
    def fights(self) -> list[Fight]:
        """In the GM's order."""
        folder = self.live.path.resolve().parent
        return [
            Fight(
                key,
                Path(os.path.normpath(os.path.join(folder, entry["path"]))),
                entry["title"],
                entry["status"],
                entry["round"],
                entry["foes"],
                used=self._found[key].st_mtime if key in self._found else 0,
                is_missing=key not in self._found,
                is_owed=key in self.owed,
            )
            for key, entry in self._entries().items()
        ]

    @property
    def current(self) -> Fight | None:
        """Where the table left off: the fight under way, or else the next one prepared."""
        there = [fight for fight in self.fights if not fight.is_missing]
        under_way = [fight for fight in there if fight.status == UNDER_WAY]
        next_up = next((fight for fight in there if fight.status == PREPARED), None)
        return max(under_way, key=lambda fight: fight.used, default=next_up)

    def move(self, fight: Fight, by: int) -> None:
        order = list(self._entries())
        place = max(0, order.index(fight.id) + by)
        order.remove(fight.id)
        order.insert(place, fight.id)
        self.live.note({_ORDER: order})

    def drop(self, fight: Fight) -> None:
        """Take a fight that is gone off the list. What it carried home stays."""
        self.live.note({_FIGHT + fight.id: None, _RECAP + fight.id: None})
        self._seen.clear()

    def recap(self, fight: Fight) -> list[str]:
        lines = self._margin.get(_RECAP + fight.id)
        return list(map(str, lines)) if isinstance(lines, list) else []

    def log(self) -> Iterator[list[str]]:
        """The short recaps, in the order in which the fights came home."""
        came_home = {key: place for (key, _), place in carried(self.live.history).items()}
        done = [fight for fight in self.fights if fight.status == DONE]
        yield from map(self.recap, sorted(done, key=lambda fight: came_home.get(fight.id, -1)))

    def other_file_of(self, fight_id: str, path: Path) -> Path | None:
        """The file that counts as this fight, if it is there and is not this one."""
        if entry := self._entries().get(fight_id):
            listed = follow(entry["path"], self.live.path)
            if listed != path.resolve() and mentions(listed, fight_id):
                read = self._read(listed)
                return listed if read and read.link.fight == fight_id else None
        return None

    def lists(self, fight_id: str, path: Path) -> bool:
        entry = self._entries().get(fight_id)
        return bool(entry and follow(entry["path"], self.live.path) == path.resolve())

    # Meeting them

    def catch_up(self, also: Path | None = None, search: bool = True) -> str:
        """Read the fights that have changed, and look for new or moved ones, `also` first."""
        changed = dict(self._changed_fights())
        if search:
            listed = {fight.path for fight in self.fights if not fight.is_missing}
            others = nearby(self.live.path, places.encounters_folder())
            for path in ([also.resolve()] if also else []) + list(others):
                if path not in listed and (read := self._unlisted(path)):
                    self._found[read.link.fight], changed[read.link.fight] = read.found, read
        in_order = sorted(changed.values(), key=lambda read: read.found.st_mtime_ns)
        return " ".join([words for read in in_order for words in self._meet(read)])

    def _changed_fights(self) -> Iterator[tuple[str, _Read]]:
        self._found, folder = {}, self.live.path.resolve().parent
        for key, entry in self._entries().items():
            try:
                found = os.stat(os.path.join(folder, entry["path"]))
            except (OSError, ValueError):
                continue
            if found.st_size == entry["size"] and key not in self.owed:
                self._found[key] = found
            elif (read := self._read(follow(entry["path"], self.live.path))) and (
                read.link.fight == key
            ):
                self._found[key] = read.found
                yield key, read
        self.owed = {key: why for key, why in self.owed.items() if key in self._found}

    def _unlisted(self, path: Path) -> _Read | None:
        """A fight of this campaign's that no other file stands for."""
        signature = disk.signature(path)
        if self._seen.get(path) == signature or path == self.live.path.resolve():
            return None
        read = self._read(path) if mentions(path, self.id) else None
        if read is None:
            self._seen[path] = signature
        return read if read and read.link.fight not in self._found else None

    def _read(self, path: Path) -> _Read | None:
        with suppress(Refusal, OSError):
            found, live = path.stat(), LiveEncounter(path)
            link, game = link_of(live), live.history.game.name
            if link and link.id == self.id and game == self.live.history.game.name:
                return _Read(live, link, found)
        return None

    def errands(self, fight: LiveEncounter, link: Link) -> Errands:
        wanted = homecomings(fight.history, Seats(link.members), link.since)
        held = [(key, place) for (_, key), place in carried(self.live.history, link.fight).items()]
        same = 0
        while same < min(len(wanted), len(held)) and wanted[same].key == held[same][0]:
            same += 1
        is_stale = any(step_of(key) > fight.history.last_number for key, _ in held[same:])
        if is_stale and not wanted[same:]:  # an earlier copy of the file, which undid nothing
            return Errands([], [])
        return Errands([place for _, place in reversed(held[same:])], wanted[same:])

    def _meet(self, read: _Read) -> Iterator[str]:
        history, fight = self.live.history, read.live.history
        key, title, size = read.link.fight, fight.encounter.title, read.found.st_size
        errands, was_owed = self.errands(read.live, read.link), self.owed.pop(key, None)
        try:
            if errands.are_left and history.pending:
                raise Refusal(f"{self.title} is waiting for an answer.")
            for place in errands.take_back:
                self.live.write(take_back(history, place))
                if not errands.carry:
                    yield f"What {title} carried home to {self.title} is taken back."
            for home in errands.carry:
                self.live.write(result := carry(history, key, title, home))
                yield f"{title} is carried home to {self.title}."
                yield from result.steps[0].warnings
        except Refusal as refusal:
            self.owed[key], size = str(refusal), -1
            if not was_owed:
                yield not_yet(title, self.title, bool(errands.carry), str(refusal))
        entry = entry_for(fight, way_to(read.live.path, self.live.path), size)
        recap = _recap_of(fight) if entry["status"] == DONE else None
        notes: Data = {_RECAP + key: recap, _FIGHT + key: entry}
        try:
            self.live.note(notes)
        except Refusal:  # they can be worked out again from the fight
            for name, value in notes.items():
                history.apply(Noted(name, value))

    # As a tie

    def before_a_command(self) -> str:
        return self.catch_up(search=False)

    def check(self, result: Result) -> None:
        check_downtime(self.live.history, result)

    def after_a_change(self, result: Result) -> str:
        return self.catch_up(search=False) if self.owed else ""

    def state(self, players: bool) -> Data:
        fights = [
            {
                "title": fight.title,
                "status": fight.status,
                "path": str(fight.path),
                "missing": fight.is_missing,
                "owed": fight.is_owed,
            }
            for fight in self.fights
        ]
        return {} if players else {"fights": fights}


def _recap_of(fight: History[object]) -> list[str]:
    from beacon_engine.report.short_recap import short_recap  # a campaign opens without it

    return short_recap(fight)


def not_yet(fight: str, campaign: str, carrying: bool, why: str) -> str:
    what = (
        f"{fight} has not been carried home to {campaign}."
        if carrying
        else f"What {fight} carried home to {campaign} has not been taken back."
    )
    return f"{what} {why} It will be when the two next meet."


def settle(path: Path, also: Path | None = None) -> tuple[str, str]:
    """Have a campaign meet its fights. Returns what happened, and what kept it from opening."""
    try:
        with LiveEncounter(path, write=True) as live:
            return Campaign(live).catch_up(also), ""
    except Refusal as refusal:
        return "", str(refusal)


def tied_to_its_fights(live: LiveEncounter) -> LiveEncounter:
    """A reader that finds something owed becomes a writer for just that long."""
    live.tie = campaign = Campaign(live)
    campaign.notice = harmlessly(campaign.catch_up)
    if campaign.owed and not live.writes:
        news, trouble = settle(live.path)
        live = LiveEncounter(live.path)
        live.tie = campaign = Campaign(live)
        campaign.catch_up()
        waiting = [fight for fight in campaign.fights if fight.is_owed]
        campaign.notice = news or " ".join(
            not_yet(fight.title, campaign.title, fight.status == DONE, trouble) for fight in waiting
        )
    return live
