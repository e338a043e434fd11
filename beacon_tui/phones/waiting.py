"""What phones have asked of the GM: a seat, or something in the fight."""

from typing import Literal, TypeAlias

from attrs import define

from beacon_engine.model.data import Data
from beacon_engine.seats.requests import Request
from beacon_saves.shares import Seat


@define(eq=False)
class SeatClaim:
    seat: Seat
    words: str = ""
    kind: str = "seat"
    answers: bool = False


@define(eq=False)
class Slip:
    """A seat's request, and what became of it. Its seat may read `words` and `why`."""

    seat: Seat
    nonce: str
    request: Request
    words: str = ""
    kind: str = ""
    own: bool = False  # the player's own declaration or roll
    answers: bool = False  # the open question, as an assist does too
    held: bool = False  # it could not be saved, so only the GM tries it again
    status: Literal["waiting", "taken", "dropped"] = "waiting"
    why: str = ""

    @property
    def shown(self) -> Data:
        return {"id": self.nonce, "words": self.words, "status": self.status, "why": self.why}


Waiting: TypeAlias = SeatClaim | Slip
