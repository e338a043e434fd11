"""Putting together what was typed with spaces in it: `hp = 5`, `2d6 + 3`, `rat, imp`."""

import re
from collections.abc import Callable

from beacon_engine.model.patterns import regex

from .words import cut

_SIGNS = "-+−–—*×x/÷"
_NUMERIC = regex(rf"[{_SIGNS}]*\(*(?:[0-9]|d[0-9%])", re.IGNORECASE)
_DIE = regex("d[0-9%]", re.IGNORECASE)
_LONE_SIGN = regex("[-+−–]")


def is_numeric(word: str) -> bool:
    """Whether a word starts as a number or dice do."""
    return bool(_NUMERIC.match(word))


def whole_pair(word: str, waiting: list[str], stands_alone: Callable[[str], bool]) -> str:
    """`NAME = VALUE` as one word. What is joined to `word` is taken from `waiting`."""
    if waiting and re.match("[-+]?=", waiting[0]) and not cut(word, "=")[1:]:
        word += waiting.pop(0)
    lacks_value = cut(word, "=")[1:] == [""]
    if lacks_value and waiting and not cut(waiting[0], "=")[1:] and not stands_alone(waiting[0]):
        word += waiting.pop(0)
    return word


def whole_sum(word: str, waiting: list[str]) -> str:
    """`2d6 + 3` or `2 d6` as one word."""
    while waiting and is_numeric(word):
        following = waiting[0]
        goes_on = (
            (not following.strip(_SIGNS + "("))
            or (is_numeric(following) and (word[-1] in _SIGNS + "(" or following[0] in _SIGNS))
            or (word.isdecimal() and _DIE.match(following))
        )
        if not goes_on:
            break
        word += waiting.pop(0)
    return word


def whole_change(word: str, waiting: list[str]) -> str:
    """`- 1` as one word."""
    if _LONE_SIGN.fullmatch(word) and waiting and waiting[0].isdecimal():
        return word + waiting.pop(0)
    return word


def whole_list(word: str, waiting: list[str], belongs: Callable[[str], bool]) -> str:
    """`rat, imp` as one word, for as long as the next word `belongs` in the list."""
    while word.endswith(",") and waiting and belongs(waiting[0]):
        word += waiting.pop(0)
    return word


def without_punctuation(words: list[str]) -> list[list[str]]:
    """The words less a full stop at the line's end; then also less each comma that ends a word."""
    stopped = [
        *words[:-1],
        *(re.sub(r"(?<=[\w\")])[.,;!?]{1,3}$", "", word) for word in words[-1:]),
    ]
    bare = [word.removesuffix(",") or word for word in stopped]
    return [new for old, new in ((words, stopped), (stopped, bare)) if new != old]
