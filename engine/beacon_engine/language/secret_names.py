"""Telling whether a text gives away the name of a secret combatant."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from beacon_engine.model.patterns import regex

from .plurals import singulars
from .targets import stem_and_number

_WORD = regex(r"[^\W\d_]+")
_UNACCENTED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'"}
)
_STOP_WORDS = frozenset((
    "an", "and", "are", "as", "at", "but", "by", "de", "for", "from", "he", "her", "his", "in",
    "into", "is", "it", "its", "la", "le", "no", "not", "of", "on", "one", "or", "she", "that",
    "the", "their", "they", "this", "to", "van", "von", "was", "who", "with",
))  # fmt: skip
# These make a compound of any word, however short: `impish`, `ratfolk`, `archmage`.
_PREFIXES = ("arch", "were", "hell", "demi", "half", "over", "under")
_SUFFIXES = ("ish", "kin", "folk", "man", "ling", "like", "born", "spawn", "craft", "lord", "bane")
# These do so only for a longer word: `ghostly`, but not `imply`.
_ENDINGS = ("y", "ly", "ry", "ery", "ed", "ing", "ess", "ic", "dom")
_LONG = 4  # letters; a shorter word is inside too many others by chance


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    """In lower case, and without accents or invisible characters."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    """A word, and each singular that it could be the plural of. A stop word has none."""
    if word in _STOP_WORDS:
        return frozenset()
    return frozenset(form for form in {word, *singulars(word)} if len(form) > 1) - _STOP_WORDS


def _roots(word: str) -> Iterator[str]:
    """The words that this one could be made from: `witch` for `witches` or `witchcraft`."""
    for form in _forms(word):
        yield form
        for cut in range(2, len(form)):
            head, tail = form[:cut], form[cut:]
            is_long = len(head) >= _LONG
            if tail in _SUFFIXES or (is_long and (tail in _ENDINGS or len(tail) >= _LONG)):
                yield head
            # A tail needs a letter more than a head, or `sinking` would give away a King.
            if head in _PREFIXES or (len(head) > 2 and len(tail) > _LONG):
                yield tail
        if form.startswith("be") and form.endswith(("ed", "ing")):
            yield form[2:].removesuffix("ed").removesuffix("ing")


def _spellings(name: str) -> set[str]:
    """With and without its number."""
    return {_folded(name), _folded(stem_and_number(name)[0])}


def _words(name: str) -> set[str]:
    """Each word of a name, and all of them run together."""
    words = _WORD.findall(_folded(name))
    return {*words, "".join(words)}


class SecretNames:
    """Finds secret names in text. What a `known` name has too gives nothing away."""

    def __init__(self, secret: Iterable[str], known: Iterable[str]) -> None:
        secret = list(secret)
        known = list(known) if secret else []
        self._known_forms = {form for name in known for w in _words(name) for form in _forms(w)}
        known_spellings = {each for name in known for each in _spellings(name)}
        self._by_spelling: dict[str, set[str]] = {}
        self._by_form: dict[str, set[str]] = {}
        for name in secret:
            for spelling in _spellings(name) - known_spellings:
                self._by_spelling.setdefault(spelling, set()).add(name)
            for word in _words(name):
                if self._known_forms.isdisjoint(_forms(word)):
                    for form in _forms(word):
                        self._by_form.setdefault(form, set()).add(name)
        # Longest first, so that a secret `Imp 1` does not hide the `Imp 12` whom all can see.
        spellings = sorted({*self._by_spelling, *known_spellings}, key=len, reverse=True)
        pattern = "|".join(map(re.escape, spellings)) if self._by_spelling else "(?!)"
        self._whole_name = regex(f"(?<![a-z0-9])({pattern})s?(?![a-z0-9])")

    def named_in(self, text: str) -> set[str]:
        """The secret names that the text holds whole."""
        found = self._whole_name.findall(_folded(text)) if self._by_spelling else ()
        return {name for spelling in found for name in self._by_spelling.get(spelling, ())}

    def hinted_at_in(self, text: str) -> set[str]:
        """The same, and those of which it holds any word, inflected or in a compound."""
        names = self.named_in(text)
        if not self._by_form:
            return names
        words = [w for w in _WORD.findall(_folded(text)) if self._known_forms.isdisjoint(_forms(w))]
        roots = {root for word in words for root in _roots(word)}
        roots.update(form for first, second in pairwise(words) for form in _forms(first + second))
        return names.union(*(self._by_form.get(root, ()) for root in roots))
