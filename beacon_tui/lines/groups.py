"""Several combatants as one row: a group, or those of a kind who wait for the same round."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import TypeAlias

from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.views import Line, Span, dim, joined, line
from beacon_engine.report.crowds import gathered, row_name
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

Members: TypeAlias = Sequence[Combatant[object]]
Ids: TypeAlias = tuple[str, ...]

TOGGLE = "toggle "
"""Before an id in a span's `click`: the click opens or closes that combatant's row."""

_MOST_APART = 12  # members; in a larger group, neighbours with the same number share it
_IN_A_NOTE = 6  # members


def rows_of(people: Iterable[Combatant[object]], opened: Collection[str]) -> list[Members]:
    """As `gathered`, but each member of an open row has a row of its own."""
    rows: list[Members] = []
    for members in gathered(people):
        is_open = bool(opened) and row_name(members[0]) in opened
        rows += [[who] for who in members] if is_open else [members]
    return rows


def waves(table: Table[object]) -> list[Combatant[object]]:
    """The waiting, the soonest first."""
    return sorted(table.waiting, key=lambda who: (not who.arrives, who.arrives))


def tags(members: Members) -> list[str]:
    """What tells the members apart: their numbers, or their names if they are of several kinds."""
    parts = [stem_and_number(who.name) for who in members]
    if len({kind for kind, _ in parts}) > 1:
        return [who.name for who in members]
    return [kind if number is None else str(number) for kind, number in parts]


def _as_ranges(words: Sequence[str]) -> str:
    """`1-3,5`, as a command would name them."""
    runs: list[list[str]] = []
    for word in words:
        last = runs[-1][-1] if runs else ""
        if word.isdecimal() and last.isdecimal() and int(word) == int(last) + 1:
            runs[-1].append(word)
        else:
            runs.append([word])
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(run) for run in runs)


def by_member(members: Members, said: Sequence[Sequence[Line]]) -> list[Line]:
    """Each note once. One that is not true of all says of whom: `2,4: burning 1`."""
    whose: dict[tuple[Span, ...], list[str]] = {}
    for tag, own in zip(tags(members), said, strict=True):
        for note in dict.fromkeys(map(tuple, own)):
            whose.setdefault(note, []).append(tag)
    return [
        note if len(those) == len(members) else line(dim(f"{_as_ranges(those)}: "), note)
        for note, those in whose.items()
    ]


def healths(table: Table[object], members: Members) -> list[int]:
    """Each member's hit points, or the game's weightiest number."""
    field = table.view.gauges[0].field
    return [getattr(who.stats, field) for who in members]


def _tone(table: Table[object], who: Combatant[object]) -> str:
    left, most = table.rules.health(who) or (1, 1)
    return "bad" if table.rules.state(who) != "up" else "warn" if 2 * left <= most else ""


def health_by_member(table: Table[object], members: Members) -> list[Line]:
    """`1:10 2:7 4:3`, in pieces that each fit a line. A click on a number selects its member."""
    each = list(zip(members, tags(members), healths(table, members), strict=True))
    runs = [[one] for one in each]
    if len(members) > _MOST_APART:
        runs = [list(run) for _, run in groupby(each, key=lambda one: one[2])]
    shown: list[Line] = []
    for run in runs:
        who, _, health = run[0]
        click = "" if run[1:] else who.id
        tag = _as_ranges([tag for _, tag, _ in run])
        shown.append([Span(f"{tag}:", "dim", click), Span(str(health), _tone(table, who), click)])
    size = len(shown) if len(members) <= _MOST_APART else _IN_A_NOTE
    return [joined(shown[at : at + size], " ") for at in range(0, len(shown), size)]
