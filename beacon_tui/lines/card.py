"""A creature at a glance, for the library, forms and imports."""

import re
from typing import NamedTuple
from weakref import WeakKeyDictionary

from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.views import Column, Line, Pane, Span, dim, joined, line, text_of
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table
from beacon_saves.library.library import Library

from .fitting import packed, width_of

_ROOM = 36
_MAIN_NUMBERS = 4
_NARROWEST = 5
_FULL = re.compile(r"^(\d+)/\1$")
_FAULTY = Span("! has a mistake", "bad")


class _Known(NamedTuple):
    entry: Data
    homebrew: Homebrew
    numbers: list[str]


_known: WeakKeyDictionary[Library, dict[str, _Known]] = WeakKeyDictionary()


def _titled_cells(table: Table[object], who: Combatant[object]) -> list[tuple[Column, Line]]:
    cells = zip(table.view.columns, table.view.cells(table, who), strict=True)
    return [(column, cell) for column, cell in cells if column.title.strip()]


def _trimmed(cell: Line) -> Line:
    filled = [place for place, span in enumerate(cell) if span.text.strip()]
    return cell[filled[0] : filled[-1] + 1]


def combatant_card(table: Table[object], who: Combatant[object], room: int = _ROOM) -> Pane:
    """Its row's numbers, in lines no wider than `room`, and its sheet."""
    numbers = [
        line(dim(f"{column.title.strip()} "), _trimmed(cell))
        for column, cell in _titled_cells(table, who)
        if text_of(cell).strip()
    ]
    sheet, head = table.view.panes(table, who)[0], packed(numbers, room, "  ")
    body = sheet.lines if sheet.brief is None else sheet.brief
    return Pane(sheet.title, [*head, *body, *table.view.working(table, who)])


def whole_card(table: Table[object], who: Combatant[object], room: int = _ROOM) -> Pane:
    """With its notes and triggers too."""
    card = combatant_card(table, who, room)
    if not who.notes and not table.triggers:
        return card
    from .prepared import own_triggers, text_lines

    triggers = own_triggers(table, who, numbered=False)
    return card._replace(lines=[*card.lines, *text_lines(who.notes), *triggers])


def creature_card(
    library: Library, name: str, entry: Data, homebrew: Homebrew | None = None, room: int = _ROOM
) -> Pane:
    try:
        table, who = library.tried(entry, homebrew)
    except Refusal as refusal:
        return Pane(name, [[Span(f"! {library.where(name)}: {refusal}", "bad")]])
    card = whole_card(table, who, room)
    if not table.inputs.rolled:
        return card
    dice = ", ".join(text for text, _ in table.inputs.rolled.values())
    rolled = [dim(f"Each one added rolls {dice}. This shows the average.")]
    return card._replace(lines=[*card.lines, rolled])


def _main_titles(game: Game[object]) -> list[str]:
    titles = (column.title.strip() for column in game.view.columns)
    return [title for title in titles if title][:_MAIN_NUMBERS]


def _main_numbers(library: Library, name: str, entry: Data) -> list[str]:
    """The first cells of its row: `10` for `10/10`, or `~10` if rolled. Empty if it is faulty."""
    known = _known.setdefault(library, {})
    kept = known.get(name)
    if kept is None or kept.entry != entry or kept.homebrew is not library.homebrew:
        try:
            table, who = library.tried(entry)
        except Refusal:
            numbers = []
        else:
            full = r"~\1" if table.inputs.rolled else r"\1"
            cells = _titled_cells(table, who)[:_MAIN_NUMBERS]
            numbers = [_FULL.sub(full, text_of(cell).strip()) for _, cell in cells]
        kept = known[name] = _Known(entry, library.homebrew, numbers)
    return kept.numbers


def creature_numbers(library: Library, name: str, entry: Data) -> Line:
    """`HP 10  IRON 12`, for a list with no headings."""
    numbers = zip(_main_titles(library.game), _main_numbers(library, name, entry), strict=False)
    labelled = (line(dim(f"{title} "), number.ljust(3)) for title, number in numbers if number)
    return joined(labelled, " ") or [_FAULTY]


def _in_column(text: str, title: str) -> str:
    return " " + text.rjust(max(_NARROWEST, len(title)))


def number_headings(game: Game[object], room: int) -> list[Span]:
    """One for each of the main numbers that fit."""
    headings = [dim(_in_column(title, title)) for title in _main_titles(game)]
    while len(headings) > 1 and width_of(headings) > room:
        headings.pop()
    return headings


def number_columns(library: Library, name: str, entry: Data, count: int) -> Line:
    """Its first few numbers, to stand under `number_headings`."""
    numbers = _main_numbers(library, name, entry)[:count]
    if not numbers:
        return line(" ", _FAULTY)
    return [Span("".join(map(_in_column, numbers, _main_titles(library.game))))]
