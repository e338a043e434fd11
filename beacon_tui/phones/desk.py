"""The seats' requests, from their arrival to their end. Each is acted on once."""

from collections import defaultdict
from collections.abc import Callable

from beacon_engine.history.history import Result
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.seats.requests import NotAllowed
from beacon_saves.errors import report
from beacon_saves.live_encounter import NotSaved
from beacon_saves.shares import Seat

from .messages import Ask
from .sight import Sight
from .waiting import Slip, Waiting

_SHOWN = 8  # ended requests that a seat is still told of
_REMEMBERED = 1_000  # ended requests of one seat: many nights' worth
_DID_NOT_WORK = "That could not be done. Ask the GM."


class HeldUp(Refusal):
    """The request still stands, but cannot be carried out yet."""


class Desk:
    """Its slips wait in the room's one line, among the claims."""

    def __init__(self, line: list[Waiting]) -> None:
        self._line = line
        self._ended: dict[str, dict[str, Slip]] = defaultdict(dict)  # by digest, then by nonce

    @property
    def waiting(self) -> list[Slip]:
        return [each for each in self._line if isinstance(each, Slip)]

    def waiting_of(self, seat: Seat) -> list[Slip]:
        return [slip for slip in self.waiting if slip.seat.digest == seat.digest]

    def slips_of(self, seat: Seat) -> list[Slip]:
        return list(self._ended[seat.digest].values())[-_SHOWN:] + self.waiting_of(seat)

    def receive(self, seat: Seat, ask: Ask, sight: Sight) -> None:
        """A new one is checked. Of one that has come before, its seat is only told again."""
        slip, earlier = Slip(seat, ask.nonce, ask.request), self.waiting_of(seat)
        if ended := self._ended[seat.digest].pop(ask.nonce, None):
            self._end(ended)
        elif any(each.nonce == ask.nonce for each in earlier):
            return
        elif len(earlier) >= limits.WAITING_REQUESTS:
            self.drop(slip, "The GM has yet to answer your earlier requests.")
        else:
            self._line.append(slip)
            self.check(slip, sight)

    def check(self, slip: Slip, sight: Sight) -> str | Command:
        """What it means now. If nothing, it is dropped and this raises words for the GM."""
        try:
            meant = sight.meaning(slip.seat.member, slip.request)
        except NotAllowed as refusal:
            raise self._dropped(slip, str(refusal), str(refusal)) from refusal
        except Exception as error:
            raise self._failed(slip, error) from error
        slip.words, slip.kind, slip.own = meant.words, meant.kind, meant.own
        slip.answers = isinstance(meant.line, Command) and meant.line.verb == "answer"
        return meant.line

    def carry_out(self, slip: Slip, sight: Sight, do: Callable[[str | Command], Result]) -> Result:
        """Raises words for the GM. One that is held up or could not be saved waits on."""
        line, place = self.check(slip, sight), self._line.index(slip)
        if sight.is_held_up(line):
            raise HeldUp("A question is open. Answer it first, and this will wait.")
        self._line.remove(slip)  # so that nothing which `do` sets off can take it again
        try:
            result = do(line)
        except NotSaved:
            slip.held = True
            self._line.insert(place, slip)
            raise
        except Exception as error:
            raise self._failed(slip, error) from error
        slip.status = "taken"
        self._end(slip)
        return result

    def drop(self, slip: Slip, why: str) -> None:
        """`why` goes to the phone."""
        if slip in self._line:
            self._line.remove(slip)
        slip.status, slip.why = "dropped", why
        self._end(slip)

    def keep_only(self, seats: list[Seat]) -> None:
        """Forget all about the seats that are no more."""
        digests = {seat.digest for seat in seats}
        for slip in self.waiting:
            if slip.seat.digest not in digests:
                self._line.remove(slip)
        for digest in self._ended.keys() - digests:
            del self._ended[digest]

    def _end(self, slip: Slip) -> None:
        ended = self._ended[slip.seat.digest]
        ended[slip.nonce] = slip
        if len(ended) > _REMEMBERED:
            del ended[next(iter(ended))]

    def _failed(self, slip: Slip, error: Exception) -> Refusal:
        """Any other refusal's words may hold a secret, so they are for the GM alone."""
        words = str(error) if isinstance(error, Refusal) else report(error, "a phone's request")
        return self._dropped(slip, _DID_NOT_WORK, words)

    def _dropped(self, slip: Slip, for_the_phone: str, for_the_gm: str) -> Refusal:
        self.drop(slip, for_the_phone)
        what = f"“{slip.words}”" if slip.words else f"{slip.seat.name}'s request"
        return Refusal(f"Dropped {what}. {for_the_gm}")
