"""What a reader finds in a text, before the game has checked any of it."""

import re
from collections.abc import Iterator

from attrs import Factory, define, frozen

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean

MOST_CREATURES = 10_000
MOST_LINES = 500_000
COLOURS = re.compile(r"\x1b\[[0-9;]*+m")  # what a terminal's output brings along
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}[.,](?:00?|[0-9]{1,15}[eE]\+?0?[0-8])")
_TYPOGRAPHY = str.maketrans("’‘ʼ′´–—−×", "'''''---x", "\u200b\u2060\ufeff\xad")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"\\([^\w\s])|\*+|`+|\b_+|_\b|__\b|\[\[|\]\]")
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)


@frozen
class Record:
    """One creature's fields as written, or else why they could not be made out."""

    line: int
    written: Data
    problem: str = ""


@define
class Reading:
    source: str
    format: str = ""
    records: list[Record] = Factory(list)
    ignored: dict[str, None] = Factory(dict)  # columns, in the order met
    notes: list[str] = Factory(list)

    def where(self, line: int) -> str:
        return f"{self.source}, line {line}"

    def fault(self, line: int, problem: object) -> Refusal:
        """For what puts the whole text in doubt."""
        return Refusal(f"{self.where(line)}: {problem}")

    def add(self, line: int, written: Data, problem: str = "") -> None:
        check_count(len(self.records) + 1, self.source)
        self.records.append(Record(line, written, problem))

    def note(self, line: int, text: str) -> None:
        self.notes.append(f"{self.where(line)}: {text}")


def check_count(creatures: int, source: str) -> None:
    if creatures > MOST_CREATURES:
        raise Refusal(
            f"{source} is past the limit of {MOST_CREATURES:,} creatures an import. Split it up."
        )


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank."""
    number, at = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", at, found.start())
        at = found.start()
        yield number, found[0]


def plain(text: str) -> str:
    """As it would have been typed: straight apostrophes, hyphens and single spaces."""
    return " ".join(clean(COLOURS.sub("", text)).translate(_TYPOGRAPHY).split())


def value_of(text: str) -> str:
    """Plain, and a whole number as such, though a program wrote `14.0`, `14,0` or `1.4E+01`."""
    value = plain(text)
    if _DECIMAL.fullmatch(value) and (number := float(value.replace(",", "."))).is_integer():
        return str(int(number))
    return value


def unmarked(text: str) -> str:
    """Without Markdown's emphasis, links and escapes."""
    return _MARKUP.sub(lambda found: found[1] or "", _LINK.sub(r"\1", text))
