"""What a reader finds in a text, before the game has checked any of it."""

from attrs import Factory, define

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen

MOST_CREATURES = 10_000


@frozen
class Record:
    """One creature's fields as written, or else why they could not be made out."""

    line: int
    written: Data
    problem: str = ""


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
