"""What a reader finds in a text, before the game has checked any of it."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from attrs import Factory, define

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import quoted

from .text import count_and_name

MOST_CREATURES = 10_000

Shape: TypeAlias = Literal["row", "block", "front matter", "fence", "document", "actor"]
"""How a creature was laid out. An actor's values are taken to be in the game's own terms."""


class NoCreature(Refusal):
    """A text that is about something else. In a folder it is passed over, and is no fault."""


@frozen
class Record:
    """One creature's fields as written, or else why they could not be made out."""

    line: int
    written: Data
    """Its name, and any values that the reader has matched to fields. These win over labels."""
    problem: str = ""
    shape: Shape = "row"
    labelled: tuple[tuple[str, str], ...] = ()
    """Each label and its text as printed, in order, unknown and repeated ones too."""
    prose: str = ""
    """Its abilities and description, a paragraph to a line."""


@define
class Reading:
    """The records found in one file or paste, with notes on what was left out."""

    source: str
    format: str = ""
    records: list[Record] = Factory(list)
    ignored: dict[str, None] = Factory(dict)  # columns, in the order met
    notes: list[str] = Factory(list)

    def where(self, line: int) -> str:
        return f"{self.source}, line {line}"

    def fault(self, line: int, problem: object) -> Refusal:
        """A refusal of the whole text, which names the line at fault."""
        return Refusal(f"{self.where(line)}: {problem}")

    def add(
        self,
        line: int,
        written: Data,
        problem: str = "",
        *,
        shape: Shape = "row",
        labelled: Iterable[tuple[str, str]] = (),
        prose: str = "",
    ) -> None:
        check_count(len(self.records) + 1, self.source)
        self.records.append(Record(line, written, problem, shape, tuple(labelled), prose))

    def note(self, line: int, text: str) -> None:
        self.notes.append(f"{self.where(line)}: {text}")

    def note_count(self, line: int, written: str, name: str) -> None:
        """Say so if a name lost a number, which may have been a part of it."""
        count, rest = count_and_name(written)
        if count and name and rest.startswith(name):
            self.note(line, f"{name}: the {quoted(count)} before its name is left out (a count).")


def check_count(creatures: int, source: str) -> None:
    if creatures > MOST_CREATURES:
        raise Refusal(
            f"{source} is past the limit of {MOST_CREATURES:,} creatures an import. Split it up."
        )
