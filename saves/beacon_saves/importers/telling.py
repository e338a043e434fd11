"""An import in a screenful, however many files and notes it has."""

from collections.abc import Iterable

from beacon_engine.model.text import counted

from .finds import kind_of
from .import_result import ImportResult

_MOST_FILES, _MOST_LINES = 5, 15


def what_was_read(result: ImportResult, most: int = _MOST_FILES) -> list[str]:
    """A line for each file, or past `most` one for them all."""
    if len(result.summaries) <= most:
        return result.summaries
    files = counted(len(result.summaries), "file")
    return [f"{files}: {counted(len(result.creatures), 'creature')}."]


def what_was_passed_over(result: ImportResult) -> list[str]:
    files = counted(len(result.passed_over), "file")
    return [f"Passed over {files} with no creature."] if result.passed_over else []


def report(result: ImportResult) -> list[str]:
    skipped = [
        (kind_of(why), f"Skipped {where}: {why}")  # the name is quoted, so no part of the kind
        for where, why in result.skipped
    ]
    notes = [
        (kind_of(note, find.name), f"{find.where}: {_naming(find.name, note)}")
        for find in result.finds
        for note in find.notes
    ]
    notes += [(kind_of(note.partition(": ")[2]), note) for note in result.other_notes]
    is_cut = max(len(skipped), len(result.notes)) > _MOST_LINES
    return [
        *(f"Read {summary}" for summary in what_was_read(result)),
        *what_was_passed_over(result),
        *_grouped(skipped, "skipped"),
        *result.remarks(),
        *(result.notes if len(result.notes) <= _MOST_LINES else _grouped(notes, "noted")),
        *["To see them all, give --json, or import in the app."] * is_cut,
    ]


def _naming(name: str, note: str) -> str:
    return note if name in note else f"{name}: {note}"


def _grouped(lines: list[tuple[str, str]], what: str) -> Iterable[str]:
    """All the lines if they are few, or else the first of each kind, the commonest first."""
    if len(lines) <= _MOST_LINES:
        yield from (line for _, line in lines)
        return
    kinds: dict[str, list[str]] = {}
    for kind, line in lines:
        kinds.setdefault(kind, []).append(line)
    groups = sorted(kinds.values(), key=len, reverse=True)
    for first, *alike in groups[:_MOST_LINES]:
        yield f"{first} (And {len(alike):,} more like it.)" if alike else first
    if rest := sum(map(len, groups[_MOST_LINES:])):
        yield f"And {rest:,} more {what}."
