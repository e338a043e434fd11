"""What a phone may say, read strictly. Each message is a JSON object in a text frame.

`hello` comes first, and nothing is sent until its key has passed. `states.py` has the answers.
"""

import json
import re
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, TypeAlias, TypeVar

from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.seats.requests import Request, Total

T = TypeVar("T")

_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_NONCE = re.compile(r"[A-Za-z0-9_-]{8,32}")


class Close(IntEnum):
    """Why a socket is closed. The page tries again after all but `WRONG_KEY`."""

    MALFORMED = 4400
    WRONG_KEY = 4401
    TOO_SLOW = 4408
    STOPPED = 4410
    TOO_FAST = 4429
    FULL = 4503


class ShutOut(Exception):
    """The phone is to be dropped, and is told the code alone."""

    def __init__(self, code: Close = Close.MALFORMED) -> None:
        super().__init__(code.name)
        self.code = code


class Hello(NamedTuple):
    key: str
    seat: str | None


class Claim(NamedTuple):
    who: str


class Leave(NamedTuple):
    pass


class Ask(NamedTuple):
    nonce: str
    request: Request


class Withdraw(NamedTuple):
    nonce: str


class Ping(NamedTuple):
    pass


Message: TypeAlias = Hello | Claim | Leave | Ask | Withdraw | Ping


def read(frame: str | bytes) -> Message:
    """Raises `ShutOut` for anything else, even a key too many."""
    if not isinstance(frame, str) or len(frame) > limits.PHONE_MESSAGE:
        raise ShutOut
    try:
        data = json.loads(frame, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise ShutOut from None
    match data:
        case {"type": "hello", "key": key}:
            _only(data, "type", "key", "seat")
            return Hello(_text(key), _optional(_text, data.get("seat")))
        case {"type": "claim", "who": who}:
            _only(data, "type", "who")
            return Claim(_id(who))
        case {"type": "request", "id": nonce, "option": _}:
            _only(data, "type", "id", "option", "targets", "totals", "choice")
            return Ask(_id(nonce, _NONCE), _request(data))
        case {"type": "withdraw", "id": nonce}:
            _only(data, "type", "id")
            return Withdraw(_id(nonce, _NONCE))
        case {"type": "leave", **rest} if not rest:
            return Leave()
        case {"type": "ping", **rest} if not rest:
            return Ping()
    raise ShutOut


def _request(data: Data) -> Request:
    targets, totals = data.get("targets", []), data.get("totals", {})
    if not (isinstance(targets, list) and isinstance(totals, dict)):
        raise ShutOut
    return Request(
        _id(data["option"]),
        tuple(map(_id, targets)),
        {_text(name): _total(total) for name, total in totals.items()},
        _optional(_id, data.get("choice")),
    )


def _total(data: object) -> Total:
    if not isinstance(data, dict):
        raise ShutOut
    _only(data, "total", "natural")
    return Total(_number(data.get("total")), _optional(_number, data.get("natural")))


def _without_repeats(pairs: list[tuple[str, object]]) -> Data:
    data = dict(pairs)
    if len(data) != len(pairs):
        raise ShutOut
    return data


def _only(data: Data, *keys: str) -> None:
    if not data.keys() <= set(keys):
        raise ShutOut


def _optional(reader: Callable[[object], T], value: object) -> T | None:
    return None if value is None else reader(value)


def _text(value: object) -> str:
    """Any letters will do, so that a mistyped link is a wrong key and the page can say so."""
    if not (isinstance(value, str) and value.isprintable()):
        raise ShutOut
    return value


def _id(value: object, form: re.Pattern[str] = _ID) -> str:
    if not form.fullmatch(text := _text(value)):
        raise ShutOut
    return text


def _number(value: object) -> int:
    if type(value) is not int or abs(value) > limits.NUMBER:  # True is an int too
        raise ShutOut
    return value
