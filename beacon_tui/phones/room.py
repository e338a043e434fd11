"""All that phones may see and do, without sockets or timers."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from beacon_engine.history.history import Result
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.seats.aliases import Aliases
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.shares import Share

from .desk import Desk, HeldUp
from .messages import Ask, Claim, Close, Hello, Leave, Message, Ping, ShutOut, Withdraw
from .phone import Phone
from .quiet import Faults
from .seating import Seating, digest_of, same
from .sight import Sight
from .states import state_frame
from .waiting import SeatClaim, Slip, Waiting

_CATCHING_UP = "bringing the phones up to date"


class SeatShown(NamedTuple):
    name: str
    connected: bool
    digest: str


class Room:
    """With `seating=False`, phones only watch.

    A change to the fight costs nothing here until `catch_up` is run, which a `Server` does.
    """

    def __init__(self, share: Share, *, seating: bool = True) -> None:
        self.share, self.seating = share, seating
        self.trust = False
        """Whether a player's own declarations and rolls go straight in."""
        self.may_go_straight_in: Callable[[], bool] = lambda: True
        self.do: Callable[[str | Command], Result] = self._do
        self.on_change: Callable[[], None] = lambda: None
        """The phones, the seats or what is waiting have changed."""
        self.on_word: Callable[[str], None] = lambda words: None
        """News for the GM."""
        self.on_behind: Callable[[], None] = lambda: None
        """It is time to `catch_up`."""
        self.gm_is_served: Callable[[], Awaitable[object]] | None = None
        """Waits while a key of the GM's is in hand. A server catches up only between keys."""
        self.faults = Faults()
        self._alias = Aliases(share.secret)
        self._sight = Sight(None, self._alias, veiled=False, away=True)
        self._stop_listening: Callable[[], None] = lambda: None
        self._line: list[Waiting] = []
        self._seating, self._desk = Seating(share, self._line, self._say), Desk(self._line)
        self._phones: list[Phone] = []
        self._behind: dict[Phone, None] = {}  # the longest behind first
        self._is_checked = True  # whether the waiting requests were checked since the last change

    # The GM's side

    @property
    def phones(self) -> int:
        return len(self._phones)

    @property
    def waiting(self) -> list[Waiting]:
        """The oldest first."""
        return list(self._line)

    @property
    def seats(self) -> list[SeatShown]:
        here = self._connected
        return [SeatShown(s.name, s.digest in here, s.digest) for s in self.share.seats]

    def follow(self, live: LiveEncounter | None, veiled: bool = False) -> None:
        """Show this fight. With None, the last one stays in sight and nothing can be asked."""
        was = self._sight
        self._stop_listening()
        if live:
            self._stop_listening = live.listen(lambda update: self._fight_changed())
            self._sight = Sight(live, self._alias, veiled, away=False)
        else:
            self._sight = Sight(was.live, self._alias, was.veiled, away=True)
        with self._changing():
            if live is not was.live:
                for slip in self._desk.waiting:
                    self._desk.drop(slip, "The GM has left that fight.")
            self._fight_changed()

    def take(self, waiting: Waiting) -> Result | None:
        """Confirm a seat, or carry out a request. A `Refusal` says why it was dropped instead."""
        if waiting not in self._line:
            raise Refusal("That is no longer waiting.")
        with self._changing():
            if isinstance(waiting, Slip):
                return self._desk.carry_out(waiting, self._sight, self.do)
            self._seating.confirm(waiting)
            return None

    def drop(self, waiting: Waiting) -> None:
        if waiting in self._line:
            with self._changing():
                if isinstance(waiting, SeatClaim):
                    self._seating.refuse(waiting)
                else:
                    self._desk.drop(waiting, "The GM dropped it.")

    def try_waiting(self) -> None:
        """Let in the players' own declarations and rolls, if they are trusted and it suits."""
        if self.trust and self._desk.waiting:
            with self._changing():
                self._let_in()

    def revoke(self, seat: SeatShown) -> None:
        """Its phone may still watch, and ask again."""
        with self._changing():
            self._seating.forget(seat.digest)

    def renew(self) -> None:
        """A new link, which shuts out every phone and seat."""
        with self._changing():
            self._line.clear()
            self.close_all(Close.WRONG_KEY)
            self.share.renew()

    # The phones' side

    def enter(self, hello: Message) -> Phone:
        """Raises `ShutOut`. The key is checked first, so that a stranger learns nothing."""
        if not isinstance(hello, Hello):
            raise ShutOut(Close.MALFORMED)
        if not same(hello.key, self.share.key):
            raise ShutOut(Close.WRONG_KEY)
        if len(self._phones) >= limits.PHONES:
            raise ShutOut(Close.FULL)
        phone = Phone(digest_of(hello.seat) if hello.seat and self.seating else None)
        self._phones.append(phone)
        self._fall_behind([phone])
        self._tell_the_gm()
        return phone

    def exit(self, phone: Phone) -> None:
        """Its seat, claim and requests stay, since it may only be asleep."""
        if phone in self._phones:
            self._phones.remove(phone)
            self._behind.pop(phone, None)
            self._tell_the_gm()

    def close_all(self, code: Close) -> None:
        for phone in list(self._phones):
            phone.close(code)
            self.exit(phone)

    def hear(self, phone: Phone, message: Message) -> None:
        """Raises `ShutOut`."""
        if isinstance(message, Hello):
            raise ShutOut(Close.MALFORMED)
        if isinstance(message, Ping):
            phone.tell("pong")
        elif self.seating and phone in self._phones:
            with self._changing(phone), self._telling_refusals():
                match message:
                    case Claim():
                        self._claim(phone, message.who)
                    case Leave():
                        self._leave(phone)
                    case Ask():
                        self._ask(phone, message)
                    case Withdraw():
                        self._withdraw(phone, message.nonce)

    def _claim(self, phone: Phone, alias: str) -> None:
        who = next((c for c in self._sight.characters.values() if c.alias == alias), None)
        status, seat = self._seating.standing(phone.digest)
        if who is None or (seat and seat.member == who.member and status != "refused"):
            return
        self._leave(phone)
        key = self._seating.claim(who, self._connected)
        phone.digest = digest_of(key)
        phone.tell("key", seat=key)

    def _leave(self, phone: Phone) -> None:
        self._seating.forget(digest := phone.digest)
        tabs = [tab for tab in self._phones if tab.digest == digest] if digest else []
        for tab in tabs:
            tab.digest = None
        self._fall_behind(tabs)

    def _ask(self, phone: Phone, ask: Ask) -> None:
        if seat := self._seating.seat_of(phone.digest):
            self._desk.receive(seat, ask, self._sight)
            self._let_in()

    def _withdraw(self, phone: Phone, nonce: str) -> None:
        for slip in self._desk.waiting:
            if (slip.seat.digest, slip.nonce) == (phone.digest, nonce):
                self._desk.drop(slip, "You took it back.")

    # Keeping up

    def catch_up(self) -> Iterator[None]:
        """Drop stale requests, and give each phone its state. It yields after each piece."""
        while self._behind or not self._is_checked:
            with self.faults.caught(_CATCHING_UP):
                self._do_a_piece()
            yield

    def _do_a_piece(self) -> None:
        if not self._is_checked:
            if not any(self._sight.builds_a_piece(s.seat.member) for s in self._desk.waiting):
                self._check_waiting()
            return
        phone = next(iter(self._behind))
        seat = self._seating.seat_of(phone.digest)
        if not (seat and self._sight.builds_a_piece(seat.member)):
            del self._behind[phone]
            phone.show(self._state_of(phone))

    def _state_of(self, phone: Phone) -> str:
        seating = self._seating if self.seating else None
        with self.faults.caught(_CATCHING_UP):
            return state_frame(self._sight, seating, self._desk, phone.digest)
        nothing = Sight(None, self._alias, veiled=False, away=True)  # not an old view, as if true
        return state_frame(nothing, seating, self._desk, phone.digest)

    def _fight_changed(self) -> None:
        """This runs within the GM's key, so it only takes note."""
        was = self._sight
        self._sight = Sight(was.live, self._alias, was.veiled, was.away)
        self._is_checked = not self._line
        self._fall_behind(self._phones)

    def _fall_behind(self, phones: list[Phone]) -> None:
        self._behind |= dict.fromkeys(phones)
        if self._behind or not self._is_checked:
            self.on_behind()

    def _check_waiting(self) -> None:
        self._is_checked = True
        with self._changing():
            for slip in self._desk.waiting:
                with self._telling_refusals():
                    self._desk.check(slip, self._sight)
            self._let_in()

    def _let_in(self) -> None:
        for slip in self._desk.waiting if self.trust else ():
            if slip.own and not slip.held and slip in self._line and self.may_go_straight_in():
                with self._telling_refusals(), suppress(HeldUp):
                    self._desk.carry_out(slip, self._sight, self.do)
                    self._say(f"{slip.words}.")

    @property
    def _connected(self) -> set[str | None]:
        return {phone.digest for phone in self._phones}

    def _do(self, line: str | Command) -> Result:
        assert self._sight.live  # no request has a meaning without one
        return self._sight.live.do(line)

    # Telling

    @contextmanager
    def _changing(self, phone: Phone | None = None) -> Iterator[None]:
        """Afterwards everyone is told, or only this phone's tabs if nothing else has changed."""

        def summary() -> object:
            return self.seats, [(each, each.words) for each in self._line]

        before = summary()
        try:
            yield
        finally:
            self._desk.keep_only(self.share.seats)
            if summary() != before:
                self._fall_behind(self._phones)
                self._tell_the_gm()
            elif phone:
                self._fall_behind([tab for tab in self._phones if tab.digest == phone.digest])

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._say(str(refusal))

    def _say(self, words: str) -> None:
        with self.faults.caught("passing on word from the phones"):
            self.on_word(words)

    def _tell_the_gm(self) -> None:
        with self.faults.caught("showing a change among the phones"):
            self.on_change()
