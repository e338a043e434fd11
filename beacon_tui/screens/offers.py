"""The queue behind the offer line: what triggers offer and what phones ask, as they came."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Trigger

if TYPE_CHECKING:
    from ..phones.waiting import Waiting

Offer: TypeAlias = "Trigger | Waiting"

GLANCE_SECONDS = 0.8  # to see that the line has changed, and hold back a key


class Offers:
    """Newcomers queue behind, so that a key acts on what the GM has read."""

    def __init__(self) -> None:
        self.head: Offer | None = None
        self._queue: list[Offer] = []
        self._answered: Offer | None = None  # by the key in hand
        self._unsure_until = 0.0

    def __len__(self) -> int:
        return len(self._queue)

    def update(
        self, triggers: Sequence[Trigger], waiting: "Sequence[Waiting]", is_asked: bool = False
    ) -> None:
        """`is_asked`: a question is open, so its answer comes first."""
        self._queue = _in_their_places(self._queue, triggers, waiting)
        urgent = sorted(filter(_need_not_wait, waiting), key=lambda each: not each.answers)
        was, self.head = self.head, next(iter((urgent if is_asked else []) + self._queue), None)
        # A trigger's offer goes only by the GM's own doing, and type-ahead must stay exact.
        is_the_gms_doing = was is self._answered or (
            isinstance(was, Trigger) and not (is_asked and urgent)
        )
        if was is not None and was is not self.head and not is_the_gms_doing:
            self._unsure_until = time.monotonic() + GLANCE_SECONDS

    def come_into_sight(self) -> None:
        """What changed behind another screen, such as a seat confirmed there, misled nobody."""
        self._unsure_until = 0.0

    @property
    def cuts_in(self) -> bool:
        """Whether the head can be taken while a question is open."""
        head = self.head
        return head is not None and not isinstance(head, Trigger) and _need_not_wait(head)

    @contextmanager
    def answering(self) -> "Iterator[Offer | None]":
        """The head, to take or drop, unless the key was meant for the one before it."""
        if self.head is not None and time.monotonic() < self._unsure_until:
            raise Refusal("The offer changed just then, so nothing was done. Press it again.")
        self._answered = self.head
        try:
            yield self.head
        finally:
            self._answered = None


def _need_not_wait(waiting: "Waiting") -> bool:
    return waiting.answers or waiting.kind == "seat"


def _in_their_places(
    before: Sequence[Offer], triggers: Sequence[Trigger], waiting: "Sequence[Waiting]"
) -> list[Offer]:
    """Triggers keep the encounter's order, since `accept` takes its first."""
    left, fired, queue = list(triggers), iter(triggers), list[Offer]()
    for offer in before:
        if not isinstance(offer, Trigger):
            queue += [each for each in waiting if each is offer]
        elif offer in left:
            left.remove(offer)
            queue.append(next(fired))
    return [*queue, *fired, *(new for new in waiting if all(new is not old for old in before))]
