"""What a table's phones need to outlast a restart: the link's key, its address, and the seats.

A table is a campaign with all its fights, or a lone encounter. Its keys are in a file of their
own, because GMs pass encounters around.
"""

import json
import os
import re
from base64 import urlsafe_b64encode
from pathlib import Path

from attrs import Factory, asdict, define, field

from beacon_engine.campaign.members import Seats
from beacon_engine.model.data import MALFORMED, Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, squash

from . import disk, places
from .campaigns.links import ID, link_of, mentions, new_id
from .live_encounter import LiveEncounter

FORMAT = "beacon-share"
VERSION = 1
_TABLE = "table"  # the key of a lone encounter's id, in its margin
_GUEST = "/"  # between a fight's id and that of a PC whom the fight itself has added


def _new_key() -> str:
    return urlsafe_b64encode(os.urandom(16)).decode().rstrip("=")


@define
class Seat:
    digest: str  # the SHA-256 of its key, which only the phone has
    member: str  # see `member_of`
    name: str


@define
class Share:
    key: str = field(factory=_new_key, repr=False)
    secret: bytes = field(factory=lambda: os.urandom(32), repr=False)  # for aliases; never sent
    host: str = ""  # with the port, where it was last served
    port: int = 0
    on: bool = False
    seats: list[Seat] = Factory(list)
    encounter: str = ""  # a lone encounter's path, which tells it from its copies
    table: str = ""  # empty for one that is never stored
    notice: str = ""  # for the GM: what was wrong with its file

    @classmethod
    def fresh(cls) -> "Share":
        """One that is kept in memory only."""
        return cls()

    def save(self) -> None:
        if not self.table:
            return
        stored = {
            "format": FORMAT,
            "version": VERSION,
            "key": self.key,
            "secret": self.secret.hex(),
            "host": self.host,
            "port": self.port,
            "on": self.on,
            "encounter": self.encounter,
            "seats": [asdict(seat) for seat in self.seats],
        }
        disk.replace(_file_of(self.table), json.dumps(stored, indent=1).encode(), private=True)

    def renew(self) -> None:
        """Shut out everyone who has the old link."""
        self.key, self.seats = _new_key(), []
        self.save()

    def take_notice(self) -> str:
        """It is said once."""
        notice, self.notice = self.notice, ""
        return notice

    def is_for(self, live: LiveEncounter) -> bool:
        """It follows a lone encounter that has moved, but a copy may be for another group."""
        if self.table != table_of(live):
            return False
        if _is_lone(live) and self.encounter != str(live.path.resolve()):
            if self.encounter and mentions(Path(self.encounter), self.table):
                return False
            self.move_to(live)
        return True

    def move_to(self, live: LiveEncounter) -> None:
        """Play goes on in this file."""
        if _is_lone(live):
            self.encounter = str(live.path.resolve())
            self.save()

    def recognise(self, live: LiveEncounter) -> None:
        """Keep the seats up with new names, and with a newcomer who has since joined the party."""
        everyone, before = live.history.encounter.combatants, [asdict(s) for s in self.seats]
        pcs = {squash(who.name): member_of(live, key) for key, who in everyone.items() if who.pc}
        for seat in self.seats:
            if who_id := combatant_of(live, seat.member):
                if not everyone[who_id].secret:  # the seat's phone is told this name
                    seat.name = everyone[who_id].name
            elif _GUEST in seat.member:
                namesake = pcs.get(squash(seat.name))
                if namesake and all(other.member != namesake for other in self.seats):
                    seat.member = namesake
        if before != [asdict(seat) for seat in self.seats]:
            self.save()


# Whose share it is


def table_of(live: LiveEncounter) -> str:
    """The id of its table. A lone encounter has none until it is first shared."""
    if link := link_of(live):
        return link.id
    return str(live.history.margin.get(ID if live.is_campaign else _TABLE, ""))


def stored_share(live: LiveEncounter) -> Share | None:
    """None if it was never shared. A damaged one is replaced, and has a `notice`."""
    table = table_of(live)
    if not (table and _file_of(table).exists()):
        return None
    share = _read(table)
    return share if share.is_for(live) else None


def share_of(live: LiveEncounter) -> Share:
    """Its table's share, or a new one that is off. A lone encounter is given an id for that."""
    if share := stored_share(live):
        return share
    if not _is_lone(live):
        return Share(table=table_of(live))
    live.note({_TABLE: new_id()})
    return Share(table=table_of(live), encounter=str(live.path.resolve()))


def _is_lone(live: LiveEncounter) -> bool:
    return not live.is_campaign and link_of(live) is None


# Who is who


def member_of(live: LiveEncounter, who_id: str) -> str:
    """What a combatant is known by in all of a table's fights, whatever their name."""
    if link := link_of(live):
        return Seats(link.members).member_in(who_id) or f"{link.fight}{_GUEST}{who_id}"
    return who_id


def combatant_of(live: LiveEncounter, member: str) -> str | None:
    """The member's id in this fight, if they are in it."""
    who_id = member
    if link := link_of(live):
        fight, is_a_guest, own_id = member.partition(_GUEST)
        if is_a_guest and fight != link.fight:
            return None
        who_id = own_id if is_a_guest else Seats(link.members).seat_of(member)
    return who_id if who_id in live.history.encounter.combatants else None


# The file


def _file_of(table: str) -> Path:
    return places.shares_folder() / f"{places.slug(table)}.json"


def _read(table: str) -> Share:
    path = _file_of(table)
    text = disk.read_text(path)
    try:
        stored = json.loads(text)
        if stored["format"] == FORMAT and stored["version"] > VERSION:
            raise Refusal(f"{path} is from a newer Beacon TUI. Upgrade, or delete that file.")
        return _from_stored(stored, table)
    except MALFORMED:
        notice = "The file with the phones' link was damaged. Share again, and have them scan anew."
        share = Share(table=table, notice=notice)
        share.save()
        return share


def _from_stored(stored: Data, table: str) -> Share:
    """Raises one of `MALFORMED`, above all for a key that would be easy to guess."""
    port, on = stored["port"], stored["on"]
    if stored["format"] != FORMAT or type(on) is not bool or type(port) is not int:
        raise ValueError("not a share")
    if port not in range(2**16):
        raise ValueError("not a port")
    seats = [
        Seat(
            _matching(r"\S+", seat["digest"]),
            _matching(r"(.+/)?\d{1,9}\.\d{1,9}", seat["member"]),
            clean(seat["name"]),
        )
        for seat in stored["seats"]
    ]
    return Share(
        key=_matching(r"[\w-]{22,64}", stored["key"]),
        secret=bytes.fromhex(_matching(r"[0-9a-f]{32,128}", stored["secret"])),
        host=clean(stored["host"]),
        port=port,
        on=on,
        seats=seats,
        encounter=_matching(r"[^\0]*", stored["encounter"]),
        table=table,
    )


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text, re.ASCII):
        raise ValueError(f"not of the form {pattern}")
    return text
