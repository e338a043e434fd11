"""One open page, as the room knows it."""

import json
from collections.abc import Callable

from .messages import Close


class Phone:
    """It holds only the latest frame of each type, so one that is slow builds up no queue."""

    def __init__(self, digest: str | None) -> None:
        self.digest = digest  # of its seat's key, which two tabs may share
        self.closed: Close | None = None
        self.on_news: Callable[[], None] = lambda: None
        self._unsent: dict[str, str] = {}
        self._state = ""

    def tell(self, kind: str, **fields: str) -> None:
        self._post(kind, json.dumps({"type": kind, **fields}))

    def show(self, state: str) -> None:
        if state != self._state:
            self._state = state
            self._post("state", state)

    def close(self, code: Close) -> None:
        self.closed = code
        self._unsent.clear()
        self.on_news()

    def next_frame(self) -> str | None:
        return self._unsent.pop(next(iter(self._unsent))) if self._unsent else None

    def _post(self, kind: str, frame: str) -> None:
        if not self.closed:
            self._unsent.pop(kind, None)  # a state must not overtake the key that it rests on
            self._unsent[kind] = frame
            self.on_news()
