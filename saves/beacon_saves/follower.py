"""Keeping up with a file that another Beacon TUI is playing on. It never writes to that file."""

from pathlib import Path

from beacon_engine.model.data import MALFORMED
from beacon_engine.model.errors import Refusal

from . import disk
from .campaigns.entries import PREPARED, status_of
from .campaigns.links import link_of
from .encounters import file_format
from .live_encounter import LiveEncounter
from .opening import open_live
from .tie import harmlessly

_READ_BACK = 64 * 1024  # bytes compared before what was added
_MOST_ADDED = 1024 * 1024  # bytes; past that the file is read afresh


def _is_prepared(live: LiveEncounter) -> bool:
    return bool(link_of(live)) and status_of(live.history) == PREPARED


class Follower:
    """It reads only what was added, unless the file has been cut or changed.

    `live` is the fight as it last stood, and is another object after a whole read.
    """

    def __init__(self, path: Path, with_its_party: bool = True) -> None:
        """A prepared fight shows its campaign's party, unless told not to."""
        self.path, self._with_its_party = path, with_its_party
        self.trouble = ""
        """`is missing` or `cannot be read`. An error's own words could give a secret away."""
        self._signature = disk.signature(path)
        self._take(self._open())
        with disk.refusing(str(path)):
            self.modified = path.stat().st_mtime_ns

    @property
    def is_prepared(self) -> bool:
        """Whether it is a campaign's fight that has not begun."""
        return _is_prepared(self.live)

    def catch_up(self) -> bool:
        """Look at the file, and return whether there is anything new to show."""
        before, self._signature = self._signature, disk.signature(self.path)
        if self._signature == before:
            return False
        was = self.live, self.live.revision, self.trouble
        try:
            if not self._read_on(is_same_file=self._signature[:2] == before[:2]):
                self._read_again()
            self.trouble, self.modified = "", self.path.stat().st_mtime_ns
        except (Refusal, OSError) as error:
            self.trouble = "cannot be read" if self._signature else "is missing"
            if isinstance(error.__cause__ or error, PermissionError):
                self._signature = ()  # a virus scanner may hold it for a moment, so try again
        return was != (self.live, self.live.revision, self.trouble)

    def catch_up_with_the_party(self) -> bool:
        """Look at a prepared fight's campaign, and return whether the party has changed."""
        revision = self.live.revision
        harmlessly(self.live.tie.catch_up)
        return self.live.revision != revision

    def _needs_its_party(self, live: LiveEncounter) -> bool:
        """Any other is read alone, or at `finish` this would race for the campaign's lock."""
        return self._with_its_party and _is_prepared(live)

    def _open(self) -> LiveEncounter:
        live = LiveEncounter(self.path)
        return open_live(self.path) if self._needs_its_party(live) else live

    def _take(self, live: LiveEncounter) -> None:
        self.live, self._content = live, bytearray(live.content)
        self._can_read_on = not (live.is_converted or self._needs_its_party(live))

    def _read_again(self) -> None:
        live = self._open()
        if live.is_damaged:
            raise Refusal("The steps after the damage would seem to be undone.")
        self._take(live)

    def _read_on(self, is_same_file: bool) -> bool:
        """Take in the lines that were added. False if that is not all that has happened."""
        content = self._content
        if not (self._can_read_on and self.path.is_file()):
            return False
        has_grown = is_same_file and not self.trouble and self.path.stat().st_size > len(content)
        start = max(0, len(content) - _READ_BACK) if has_grown else 0
        with self.path.open("rb") as file:
            file.seek(start)
            if file.read(len(content) - start) != content[start:]:
                return False
            added = file.read(_MOST_ADDED)
        if len(added) == _MOST_ADDED:
            return False
        if not content.endswith(b"\n") and added[:1] not in b"\r\n":
            return False
        try:
            records, length = file_format.read_added(added)
            self.live.take_in(records)
        except (Refusal, *MALFORMED):
            return False
        content += added[:length]
        return not self._needs_its_party(self.live)
