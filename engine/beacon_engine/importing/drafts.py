"""A creature on its way from printed values to fields, with all that must be said of it."""

import re
from collections.abc import Callable, Iterable

from attrs import Factory, define, evolve

from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.text import clean, listing, quoted

from .headings import heading_key
from .reading import Reading, Record

_PLAIN_PROSE = ("notes", "note", "description", "desc", "biography")
_PROSE = frozenset(
    (*_PLAIN_PROSE, "special", "specials", "specialabilities", "specialability", "specialattacks",
     "specialattack", "specialdefenses", "specialdefences", "specialqualities", "abilities",
     "traits", "features", "appearance", "tactics", "senses", "immunities", "resistances",
     "weaknesses", "vulnerabilities", "damageimmunities", "damageresistances",
     "damagevulnerabilities", "conditionimmunities", "comments", "remarks")
)  # fmt: skip
_NO_FIGURE = re.compile(
    r"[-?~*]*$|(?:n/?a|nil|null|none|no|var|varies|variable|special|unknown|immune|d0|see|by|as)\b",
    re.I,
)
_SEVERAL = re.compile(r"([+-]?[0-9]{1,9}) ?(?:(?:/|--?|to|or|, ) ?[+-]?[0-9]|[(\[]).*", re.I)


def is_no_figure(text: str) -> bool:
    """Whether a value is a usual way to say that there is no number, as opposed to a slip."""
    return _NO_FIGURE.match(text) is not None


@define
class Draft:
    record: Record
    printed: Data
    """The first value for each field, less those that have been dealt with."""
    labels: dict[str, str] = Factory(dict)  # the `heading_key` that each field stood under
    seconds: dict[str, str] = Factory(dict)  # the next value under a label of the same field
    fields: Data = Factory(dict)
    prose: list[str] = Factory(list)
    said: list[str] = Factory(list)
    problem: str = ""

    def give(self, field: str, value: object, text: str, why: str = "") -> None:
        """Set a field, and say what it was read from."""
        self.fields[field] = str(value)
        self.said.append(f"{field} {quoted(text)} is read as {value}{why and f' ({why})'}")

    def leave_out(self, field: str, text: str, why: str = "") -> None:
        self.said.append(f"{field} {quoted(text)} is left out{why and f' ({why})'}")

    def cannot_read(self, field: str, text: str) -> None:
        """In a table this may be a slip or a shifted cell, so `add` is left to refuse it."""
        if self.record.shape == "row" and not is_no_figure(text):
            self.fields[field] = text
        else:
            self.leave_out(field, text)

    def first_figures(self, fields: Iterable[str]) -> None:
        """Of several numbers keep the first, and leave out what says that there is none."""
        for field in fields:
            text = self.printed.get(field)
            if not isinstance(text, str) or text.lower() in ("", "none"):
                continue
            if found := _SEVERAL.fullmatch(text[: limits.LINE]):
                self.give(field, found[1], self.printed.pop(field))
            elif is_no_figure(text):
                self.leave_out(field, self.printed.pop(field))

    def finish(self, reading: Reading) -> Record:
        """The record as `add` takes it. What was said of it becomes one note."""
        written = self.printed | self.fields
        for field, text in self.seconds.items():
            self.leave_out(f"a second {field}", text)
        lines = (line.strip() for text in self.prose for line in text.splitlines())
        if notes := "\n".join(dict.fromkeys(filter(None, lines))):
            if len(notes) > limits.NOTES:
                notes = notes[: limits.NOTES - 1] + "…"
                self.said.append(f"notes are cut at the limit of {limits.NOTES:,} characters")
            written["notes"] = notes
        problem = self.record.problem or self.problem
        if self.said and not problem and (name := written.get("name")):
            about = f"{str(name)[: limits.NAME]}: {'; '.join(self.said)}."
            reading.note(self.record.line, clean(about))
        return evolve(self.record, written=written, problem=problem)


def draft_of(record: Record, field_of: Callable[[str], str | None], reading: Reading) -> Draft:
    """Sort a record's labels into fields, prose and those that are left out."""
    draft = Draft(record, dict(record.written))
    unused: dict[str, None] = {}
    if isinstance(draft.printed.get("notes"), str):
        draft.prose.append(draft.printed.pop("notes"))
    for label, text in record.labelled:
        field, key = field_of(label), heading_key(label)
        if field == "notes" or (not field and key in _PROSE):
            reading.ignored.pop(label, None)
            if text.strip(" .-~").lower() not in ("", "none", "nil") and text not in record.prose:
                draft.prose.append(text if key in _PLAIN_PROSE else f"{label}: {text}")
        elif not text.strip() or key == "statblock":  # which only marks a creature as one
            continue
        elif not field or field == "other":
            unused[label[: limits.NAME]] = None
        elif field not in draft.labels and draft.printed.setdefault(field, text) == text:
            reading.ignored.pop(label, None)
            draft.labels[field] = key
        elif field != "name" and field in draft.labels and draft.printed[field] != text:
            draft.seconds.setdefault(field, text)
    draft.prose.append(record.prose)
    if unused and record.shape != "row":  # a table's columns are named once for all its rows
        draft.said.append(f"no field takes {listing(unused, 'or', 8)}")
    return draft
