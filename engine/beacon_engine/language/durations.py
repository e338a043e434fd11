"""Reading `for 2 rounds` and `rounds 2` as `rounds=2`."""

import re

from beacon_engine.model.errors import Refusal
from beacon_engine.model.patterns import regex

from .declare import Scope

_ROUNDS = regex(r"(?:for )?([0-9]+) ?(?:rounds?|rds?)|rounds ([0-9]+)", re.IGNORECASE)
_NO_DURATION_AFTER = ("in", "after", "every", "within", "of")  # `reloads in 2 rounds`
_BEFORE_A_NOUN = ("a", "the", "my", "his", "her", "its", "their", "our", "in", "no")


def with_rounds(words: list[str], scope: Scope) -> list[str]:
    """The words of a `give` or a `tag`, with a duration at their end written as `rounds=N`."""
    bare = [place for place, word in enumerate(words) if "=" not in word]
    end = bare[-1] + 1 if bare else 0
    for start in range(max(end - 3, 1 if scope.in_the_app else 2), end):
        found = _ROUNDS.fullmatch(" ".join(words[start:end]))
        if found and words[start - 1].lower() not in _NO_DURATION_AFTER:
            return [*words[:start], f"rounds={found[1] or found[2]}", *words[end:]]
    return words


def tag_words(words: list[str], scope: Scope) -> list[str]:
    """The same. A tag that may be meant as a secret is refused, or the players would see it."""
    words = with_rounds(words, scope)
    text = [word.lower() for word in words if "=" not in word][0 if scope.in_the_app else 1 :]
    is_settled = any(word.lower().startswith(("secret=", "=")) for word in words)
    if text[1:] and text[-1] == "secret" and text[-2] not in _BEFORE_A_NOUN and not is_settled:
        raise Refusal(
            "To keep the tag from the players, write secret=yes. "
            "If `secret` is part of its text, put the text in quotes."
        )
    return words
