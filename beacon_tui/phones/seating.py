"""Who sits where. A seat's key is made when it is claimed, and counts once the GM confirms."""

from collections import deque
from collections.abc import Callable, Collection
from hashlib import sha256
from hmac import compare_digest
from secrets import token_urlsafe

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_saves.shares import Seat, Share

from .sight import Character
from .waiting import SeatClaim, Waiting


def digest_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def same(one: str, other: str) -> bool:
    """It takes as long however much of a guess is right."""
    return compare_digest(one.encode(), other.encode())


class Seating:
    """Its claims wait in the room's one line, among the requests."""

    def __init__(self, share: Share, line: list[Waiting], say: Callable[[str], None]) -> None:
        self._share, self._line, self._say = share, line, say
        self._refused: deque[Seat] = deque(maxlen=limits.PHONES)

    @property
    def claims(self) -> list[SeatClaim]:
        return [each for each in self._line if isinstance(each, SeatClaim)]

    def seat_of(self, digest: str | None) -> Seat | None:
        return next((seat for seat in self._share.seats if same(seat.digest, digest or "")), None)

    def holder_of(self, member: str) -> Seat | None:
        return next((seat for seat in self._share.seats if seat.member == member), None)

    def standing(self, digest: str | None) -> tuple[str, Seat | None]:
        """A key's status in the page's words, and the seat that it has or asked for."""
        if digest is None:
            return "none", None
        asked = [claim.seat for claim in self.claims]
        lists = {"seated": self._share.seats, "asked": asked, "refused": list(self._refused)}
        for status, seats in lists.items():
            for seat in seats:
                if same(seat.digest, digest):
                    return status, seat
        return "revoked", None

    def claim(self, who: Character, connected: Collection[str | None]) -> str:
        """Returns the new key. In a full line, a claim whose phone has gone makes way."""
        key = token_urlsafe(16)
        self._line.append(SeatClaim(Seat(digest_of(key), who.member, who.name)))
        *earlier, newest = self.claims
        if len(earlier) >= limits.WAITING_CLAIMS:
            self.refuse(next((c for c in earlier if c.seat.digest not in connected), newest))
        self._reword()
        return key

    def confirm(self, claim: SeatClaim) -> None:
        """Whoever had that seat loses it."""
        self._line.remove(claim)
        others = [seat for seat in self._share.seats if seat.member != claim.seat.member]
        self._keep([*others, claim.seat])

    def refuse(self, claim: SeatClaim) -> None:
        self._line.remove(claim)
        self._refused.append(claim.seat)

    def forget(self, digest: str | None) -> None:
        """End a key's seat or its claim."""
        for claim in self.claims:
            if claim.seat.digest == digest:
                self._line.remove(claim)
        if gone := self.seat_of(digest):
            self._keep([seat for seat in self._share.seats if seat is not gone])

    def _keep(self, seats: list[Seat]) -> None:
        self._share.seats = seats
        self._reword()
        try:
            self._share.save()
        except Refusal as refusal:
            self._say(f"The seats have changed, but only until the app is closed. {refusal}")

    def _reword(self) -> None:
        for claim in self.claims:
            if self.holder_of(claim.seat.member):
                claim.words = f"Another phone asks for {claim.seat.name}'s seat, which is taken"
            else:
                claim.words = f"A phone asks to sit as {claim.seat.name}"
