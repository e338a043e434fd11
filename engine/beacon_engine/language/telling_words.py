"""Finding the GM's words again after a game's view has capitalized, split or joined them."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple, Self

from beacon_engine.model.views import Line, text_of

_WORD = re.compile(r"[^\W\d_]+")


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "


class TellingWords(NamedTuple):
    """The words of the GM's texts that give a secret away. The rules' own are never among them."""

    words: frozenset[str]

    @classmethod
    def of(cls, texts: Iterable[str], may_read: Callable[[str], bool]) -> Self:
        """Where no one word of a text is to blame, as in `lizard men`, a pair or the whole is."""
        found: set[str] = set()
        for text in texts:
            if not may_read(text):
                words = _WORD.findall(text)
                pairs = map(" ".join, pairwise(words))
                found.update([each for each in (*words, *pairs) if not may_read(each)] or [text])
        return cls(frozenset(map(_spaced, found)))

    def joined(self, other: Self) -> Self:
        return self._replace(words=self.words | other.words)

    def found_in(self, text: str) -> bool:
        spaced = _spaced(text) if self.words else ""
        return any(word in spaced for word in self.words)

    def left_out_of(self, lines: Iterable[Line]) -> list[Line]:
        """Each line up to its first span that tells. One with only a dim label left is dropped."""
        kept: list[Line] = []
        for line in filter(text_of, lines):
            end = next((n for n, span in enumerate(line) if self.found_in(span.text)), len(line))
            if end == len(line) or any(span.tone != "dim" for span in line[:end]):
                kept.append(line[:end])
        return kept
