"""The lines at the foot of the roster: the waiting, and those who have left the fight."""

from collections.abc import Collection, Sequence

from beacon_engine.model.views import Line, Section, Span, dim, joined, line
from beacon_engine.report.crowds import group_name
from beacon_engine.rules.table import Table
from beacon_engine.rules.waves import when_due

from .fitting import fit, spread, toned, width_of
from .groups import TOGGLE, Members, rows_of, waves
from .roster_rows import Cursor, short_name

WAITING = "waiting"
_LONGEST_NAME = 24
_APART = "  "
_LEAST_SHARE = 18  # cells of a shared line, for the second section


def foot_sections(table: Table[object], sections: Sequence[Section]) -> list[Section]:
    folded = [each for each in sections if each.folded and each.ids]
    if waiting := [who.id for who in waves(table)]:
        return [Section(WAITING, waiting, folded=True), *folded]
    return folded


def section_title(section: Section) -> Span:
    return Span(section.title.upper(), "accent strong" if section.current else "dim")


def entries(table: Table[object], section: Section, opened: Collection[str]) -> list[Members]:
    """What the cursor can rest on in a folded section. Fallen PCs come first."""
    people = [table.combatants[key] for key in section.ids]
    if people[0].is_waiting:
        return rows_of(people, opened)
    return [[who] for who in sorted(people, key=lambda who: not who.pc)]


def foot_lines(
    table: Table[object],
    sections: Sequence[Section],
    opened: Collection[str],
    cursor: Cursor,
    width: int,
) -> list[Line]:
    """A line for each section. The two share one if the waiting leave room for a name."""

    def fold(section: Section, cursor: Cursor, width: int) -> Line:
        return _fold(table, section, entries(table, section, opened), cursor, width)

    if len(sections) == 2:
        first, second = sections
        most = width - _LEAST_SHARE - len(_APART)
        if width_of(fold(first, Cursor(), width)) <= most:  # so that the cursor moves no line
            left = fold(first, cursor, width)
            room = width - width_of(left) - len(_APART)
            if room >= _LEAST_SHARE:
                return [line(left, _APART, fold(second, cursor, room))]
            count = line(section_title(second), Span(f" +{len(second.ids)}", "warn"))
            return [spread(fold(first, cursor, width - width_of(count)), count, width)]
    return [fold(each, cursor, width) for each in sections]


def _fold(
    table: Table[object], section: Section, shown: Sequence[Members], cursor: Cursor, width: int
) -> Line:
    """As many as fit, among them the one under the cursor, and a count of the rest if any."""
    title, wanted = line(section_title(section), " "), cursor.aim or cursor.selected
    room = width - width_of(title) - (len(f"  +{len(section.ids)}") if shown[1:] else 0)
    at = next((n for n, each in enumerate(shown) if any(who.id == wanted for who in each)), 0)
    names: dict[int, Line] = {}
    for place, members in enumerate(shown):
        name = _entry(table, members, cursor)
        if names and sum(width_of(each) + 1 for each in names.values()) + width_of(name) > room:
            break
        names[place] = name
    if at not in names:
        names[at] = _entry(table, shown[at], cursor)
        while len(names) > 1 and width_of(joined(names.values(), " ")) > room:
            del names[list(names)[-2]]
    rest = len(section.ids) - sum(len(shown[place]) for place in names)
    said = joined(names.values(), " ")
    said = fit(said, room) if width_of(said) > room else said
    return line(title, said, Span(f"  +{rest}" if rest else "", "warn"))


def _entry(table: Table[object], members: Members, cursor: Cursor) -> Line:
    ids = tuple(who.id for who in members)
    who = next((each for each in members if each.id == (cursor.aim or cursor.selected)), None)
    first = members[0]
    name = short_name(group_name(members), _LONGEST_NAME)
    if first.is_waiting:
        shown = Span(name)
    else:
        shown = Span(f" {name} {table.rules.state(first)} ", "alarm") if first.pc else dim(name)
    spans = [cursor.sign(ids), shown._replace(tone="lit") if cursor.aim in ids else shown]
    if members[1:]:
        spans.append(Span(" ▸", "dim", TOGGLE + first.id))
    if first.is_waiting:
        spans.append(dim(f" {when_due(first)}"))
    if members[1:] and who and not (who is first and who.is_waiting):
        spans += [Span(" "), Span(short_name(who.name, _LONGEST_NAME), "lit")]
    return toned(spans, "selected" if cursor.selected in ids else "", (who or first).id)
