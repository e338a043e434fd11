"""The aftermath: how each member stands, and what the keys would do about it."""

from collections.abc import Mapping, Sequence

from beacon_engine.campaign.members import party_of
from beacon_engine.model.text import listing
from beacon_engine.model.views import Line, Span, dim, joined, line, used_up
from beacon_engine.report.crowds import crowd
from beacon_engine.report.downtime import Treatment
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .fitting import cells, fit, hidden_count, packed, scroll_to, toned, width_of, wrap, wrap_all
from .roster_rows import notes

_EVERYONE = "Everyone"
_BETWEEN = " · "


def roll_call(table: Table[object]) -> list[Combatant[object]]:
    """The party, with the dead last."""
    return sorted(party_of(table), key=table.is_dead)


def foes_line(table: Table[object]) -> Line:
    """What became of those who took part."""
    by_state: dict[str, list[str]] = {}
    for who in table.everyone:
        if who.side != "party":
            by_state.setdefault(table.state(who), []).append(who.name)
    parts = [line(dim(f"Foes {state}: "), crowd(names)) for state, names in by_state.items()]
    return joined(parts, _BETWEEN)


def _words(table: Table[object], who: Combatant[object]) -> list[Line]:
    """What lingers, and then what was spent."""
    if table.is_dead(who):
        return notes(table, who)
    counters = used_up(*((each.name, each.left, each.max) for each in who.counters))
    return [*notes(table, who), *table.view.spent(table, who), *counters]


def party_lines(table: Table[object], selected: str | None, width: int) -> list[list[Line]]:
    """The lines of everyone's row, and of each member's. A click names the row, after `@`."""
    party = roll_call(table)
    if not party:
        return [[[dim("Nobody is in the party.")]]]
    names = min(width // 5, max(cells(name) for name in (_EVERYONE, *(w.name for w in party))))
    healths = {w.id: () if table.is_dead(w) else table.view.health(table, w) for w in party}
    bars = min(width // 3, max(map(width_of, healths.values())))

    def row(key: str | None, name: str, health: Line, words: Sequence[Line]) -> list[Line]:
        chosen = key == selected
        start = line(
            Span("› " if chosen else "  ", "accent strong"),
            fit([Span(name, "accent strong" if chosen else "")], names),
            "  ",
            line(fit(health, bars), "  ") if health else (),
        )
        indent = width_of(start)
        first, *rest = wrap_all(packed(words, width - indent, _BETWEEN), width - indent) or [()]
        lines = [line(start, first), *(line(" " * indent, more) for more in rest)]
        return [toned(each, click=f"@{key or ''}") for each in lines]

    return [
        row(None, _EVERYONE, (), ()),
        *(row(who.id, who.name, healths[who.id], _words(table, who)) for who in party),
    ]


def in_sight(rows: Sequence[Sequence[Line]], chosen: int, room: int) -> list[Line]:
    """If they do not all fit: those about the chosen row, and a count of the lines left out."""
    lines = [each for row in rows for each in row]
    if len(lines) <= room:
        return lines
    room = max(1, room - 1)
    first = sum(map(len, rows[:chosen]))
    top = min(first, scroll_to(0, first + len(rows[chosen]) - 1, len(lines), room))
    return [*lines[top : top + room], [Span(f"  {hidden_count(top, len(lines), room)}", "warn")]]


def title_of(choices: Sequence[Treatment]) -> str:
    """A key's label. An ellipsis says that the GM will be asked which, or how much."""
    remedy = choices[0].remedy
    if len(choices) > 1:
        return f"{remedy.label}…"
    return f"{remedy.label} {remedy.which}".strip() + ("…" if remedy.asks else "")


def remedy_lines(
    by_key: Mapping[str, Sequence[Treatment]], of: int, width: int, room: int
) -> list[Line]:
    """A line for each key, or for as many as there is room. `of` members might have been meant."""
    if not by_key:
        return [[dim("Nothing is needed.")]]
    labels = min(width // 3, max(cells(title_of(each)) for each in by_key.values()))
    wrapped: list[Line] = []
    whole: list[Line] = []
    short: list[Line] = []
    for key, choices in by_key.items():
        sign, title = Span(f"{key} ", "accent strong"), [Span(title_of(choices))]
        helps = " / ".join(dict.fromkeys(each.remedy.help for each in choices))
        names = list(dict.fromkeys(name for each in choices for name in each.names))
        whom = f" ({listing(names, 'and', most=4)})" if len(names) < of else ""
        said = toned(line(sign, fit(title, labels), dim(f"  {helps}")), click=key)
        wrapped += wrap(line(said, Span(whom, click=key)), width, labels + 4)
        if whom and width_of(said) + cells(whom) > width:
            whom = f" ({len(names)} of {of})"
        whole.append(line(fit(said, min(width_of(said), width - cells(whom))), Span(whom, "", key)))
        short.append(toned(line(sign, title), click=key))
    if len(wrapped) < room:
        return wrapped
    for count in range(len(whole), 0, -1):
        if len(lines := [*whole[:count], *packed(short[count:], width, "   ")]) <= room:
            return lines
    return packed(short, width, "   ")


def divider(title: str, width: int) -> Line:
    heading = line(Span(title, "strong"), " ")
    return fit(line(heading, Span("─" * max(0, width - width_of(heading)), "edge")), width)


def at_most(said: Line, width: int, room: int) -> list[Line]:
    lines = wrap(said, width, 2) if said else []
    if len(lines) <= room:
        return lines
    return [*lines[: room - 1], fit(line(lines[room - 1], " " * width), width)]
