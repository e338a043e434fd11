"""A game's part in importing. Tables and sheets are read for every game without any."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from attrs import Factory

from beacon_engine.model.data import Data
from beacon_engine.model.frozen import frozen

from .drafts import Draft, draft_of
from .headings import heading_key
from .reading import Reading

ProseReader: TypeAlias = Callable[[Iterable[tuple[int, str]], Reading], None]
"""Takes numbered lines, and adds a record for each creature among them."""

ActorReader: TypeAlias = Callable[[Any, int, Reading], Data]
"""Takes a Foundry VTT actor and its line. Returns its statistics, or raises `Refusal`."""


@frozen(kw_only=True)
class Importer:
    headings: Mapping[str, Sequence[str]] = Factory(dict)
    """For a field, the column headings that give it, beside its name and its label."""
    loose: Sequence[str] = ()
    """Fields whose headings a table may use for something else. No heading is taken to misspell
    one, and a value with no meaning is left out with a note."""
    read_stat_lines: ProseReader | None = None
    read_actor: ActorReader | None = None
    figures: Sequence[str] = ()
    """Fields that hold one number. Of several the first is kept, and `varies` is left out."""
    convert_values: Callable[[Sequence[Draft]], None] | None = None
    """Turns the printed values of all the creatures of one file into those that `add` takes."""
    read_characters: Callable[[str, Reading], str] | None = None
    """Adds a record for each character's sheet in a text, and returns what it left unread."""
    labels: Mapping[str, str] = Factory(dict)
    """For the `heading_key` of each label that stat blocks use, the field that it heads."""

    def field_of(self, label: str) -> str | None:
        """The field that a label heads. Case, punctuation and a unit in brackets do not matter."""
        return self.labels.get(heading_key(label.partition("(")[0]))

    def convert(self, reading: Reading) -> None:
        """Turn the records of one file from printed values into those that `add` takes."""
        drafts = [draft_of(record, self.field_of, reading) for record in reading.records]
        for draft in drafts:
            draft.first_figures(self.figures)
        if self.convert_values:
            self.convert_values(drafts)
        reading.records = [draft.finish(reading) for draft in drafts]
