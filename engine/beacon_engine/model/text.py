"""Cleaning, comparing and matching the words that people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .errors import Meaningless, Refusal
from .patterns import regex

# Controls, line separators, direction overrides and lone surrogates.
CONTROL = regex("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
LINE_BREAK = "\N{SYMBOL FOR NEWLINE}"
_BLANKS = regex("[\t\r\n]+")
_LOOKALIKES = str.maketrans("’‘ʼ`–—−", "''''---")
_ACCENTS = regex(r"[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_QUOTES = str.maketrans("", "", '"“”„')


def clean(text: str) -> str:
    """One line of text that is safe to send to a terminal."""
    return text if text.isprintable() else CONTROL.sub("", _BLANKS.sub(" ", text))


def on_one_line(text: str) -> str:
    """Text of several lines as the state holds it, since no control character is ever stored."""
    return LINE_BREAK.join(clean(line).rstrip() for line in text.strip().splitlines())


def on_its_lines(text: str) -> str:
    return text.replace(LINE_BREAK, "\n")


@lru_cache(maxsize=8192)
def squash(name: str) -> str:
    """A name as it is compared: `Fire Fiend` is `firefiend`."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES).split())


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    """A keyword as it is compared: `Beacon Road` is `beacon-road` is `beacon_road`."""
    return squash(word).replace("-", "").replace("_", "")


def unaccented(text: str) -> str:
    """In lower case and without accents, for searching."""
    if text.isascii():
        return text.lower()
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", letters).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=8192)
def loose(name: str) -> str:
    """A name as it is looked for: `Élodie` is `elodie`. What tells two names apart is `squash`."""
    return unaccented(squash(name)).translate(_QUOTES)


@lru_cache(maxsize=8192)
def sought(word: str) -> str:
    """A keyword as it is looked for: folded, and without accents."""
    return fold(loose(word))


def listing(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    """`a, b or c`, with a count in place of a long tail."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(word: str) -> str:
    """A user's word inside a message."""
    return f"`{word if len(word) <= 40 else word[:39] + '…'}`"


def closest(word: str, names: Iterable[str], cutoff: float = 0.65) -> str | None:
    from difflib import get_close_matches  # only mistakes pay for the import

    by_fold = {fold(name): name for name in names}
    close = get_close_matches(fold(word), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def unknown(word: str, names: Iterable[str], what: str) -> Refusal:
    """A refusal that suggests the closest name, or else lists them."""
    known = list(names)
    if close := closest(word, known):
        fix = f" Did you mean `{close}`?"
    else:
        fix = f" Try {listing(known)}." if known else ""
    return Meaningless(f"There is no {what} {quoted(word)}.{fix}")


def exact(word: str, names: Iterable[str]) -> str | None:
    """The name that equals `word`, ignoring case, spaces, hyphens and underscores."""
    wanted = fold(word)
    return next((name for name in names if fold(name) == wanted), None)


def pick(word: str, names: Iterable[str], what: str) -> str:
    """The name that equals `word`, or the only one that starts with it. Refuses otherwise."""
    known = list(names)
    if found := exact(word, known):
        return found
    start, plain = fold(word), sought(word)
    begun = (
        [name for name in known if start and fold(name).startswith(start)]
        or [name for name in known if plain and sought(name) == plain]
        or [name for name in known if plain and sought(name).startswith(plain)]
    )
    if len(begun) > 1:
        raise Refusal(f"{quoted(word)} could be {listing(begun)}. Type more of it.")
    if not begun:
        raise unknown(word, known, what)
    return begun[0]


def search(query: str, names: Iterable[str]) -> list[str]:
    """Names that hold the query's letters in order, the best fit first."""
    wanted = sought(query)
    # Each gap stops at the next wanted letter, so a long query cannot backtrack.
    scattered = regex("".join(f"[^{re.escape(c)}]*+{re.escape(c)}" for c in wanted))
    ranked = []
    for name in names:
        folded = sought(name)
        if wanted in folded:
            starts_word = f" {unaccented(query.strip())}" in unaccented(name)
            if folded.startswith(wanted):
                ranked.append((-1 if fold(name) == fold(query) else int(folded != wanted), name))
            else:
                ranked.append((2 if starts_word else 3, name))
        elif scattered.match(folded):
            ranked.append((4, name))
    return [name for _, name in sorted(ranked, key=lambda pair: pair[0])]
