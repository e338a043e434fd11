"""A creature at a glance, for the library and for imports."""

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.views import Pane, Span, dim, line
from beacon_saves.library.library import Library

from .fitting import packed

_ROOM = 36


def creature_card(
    library: Library, name: str, entry: Data, homebrew: Homebrew | None = None
) -> Pane:
    """Its row's numbers, and its sheet."""
    try:
        table, who = library.tried(entry, homebrew)
    except Refusal as refusal:
        return Pane(name, [[Span(f"! {library.where(name)}: {refusal}", "bad")]])
    numbers = [
        line(dim(f"{column.title.strip()} "), [span for span in cell if span.text.strip()])
        for column, cell in zip(table.view.columns, table.view.cells(table, who), strict=True)
        if column.title.strip()
    ]
    sheet = table.view.panes(table, who)[0]
    lines = sheet.lines if sheet.brief is None else sheet.brief
    rolled = [[dim("Its dice are rolled afresh for each one added.")]] * bool(table.inputs.rolled)
    return Pane(sheet.title, [*packed(numbers, _ROOM, "  "), *lines, *rolled])
