"""What the GM has prepared, for the GM alone: the brief, notes, waves, triggers and offers."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from beacon_engine.model.state import Trigger
from beacon_engine.model.text import on_its_lines
from beacon_engine.model.views import Line, Pane, Span, dim, joined, line
from beacon_engine.report.crowds import gathered, group_name
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.moves import uses_left
from beacon_engine.rules.table import Table
from beacon_engine.verbs.triggers.wording import EACH, commands_text, event_in_words

from .fitting import fit, spread, wrap, wrap_all
from .groups import Members, waves
from .panes import FRAME, Fitted

COMING_UP = "Coming up"
_SOON = 3  # rounds
_BY_URGENCY = ("half", "full", "down", "hurt", "start", "end")
_INDENT = 2


class Coming(NamedTuple):
    """A wave or a trigger. It is put into words only when it is shown."""

    words: "partial[Line]"
    order: tuple[int, int]


def text_lines(text: str) -> list[Line]:
    return [[Span(each)] for each in on_its_lines(text).split("\n")] if text else []


def _run_together(text: str) -> str:
    """On one line. A line that ends in no punctuation is set off from the next."""
    *lines, last = [each.strip() for each in on_its_lines(text).split("\n") if each.strip()] or [""]
    return "".join(each + (" " if each[-1] in ".!?:;," else " · ") for each in lines) + last


def trigger_line(table: Table[object], trigger: Trigger, number: int | None = None) -> Line:
    flags = [word for word in ("auto", "repeat") if getattr(trigger, word)]
    return line(
        dim(f"{number} " if number else ""),
        Span(event_in_words(table, trigger), "strong"),
        f": {'; '.join(commands_text(table, trigger))}",
        dim(f" ({', '.join(flags)})" if flags else ""),
    )


def _wave_line(members: Members) -> Line:
    arrives = members[0].arrives
    when = Span(f"Round {arrives}" if arrives else "When called", "strong")
    return line(dim("· "), when, f": {group_name(members)} arrive{'' if members[1:] else 's'}")


def _order_of_round(table: Table[object], round: int) -> tuple[int, int]:
    if round <= table.round:  # it has gone by
        return 4, round
    return (0 if round <= table.round + _SOON else 2), round


def _order_of(table: Table[object], trigger: Trigger) -> tuple[int, int]:
    if trigger.event != "round":
        return 1, _BY_URGENCY.index(trigger.event)
    if trigger.value == EACH and trigger.auto:  # it needs no watching
        return 1, len(_BY_URGENCY)
    return _order_of_round(table, table.round + 1 if trigger.value == EACH else int(trigger.value))


def coming_up(table: Table[object]) -> list[Coming]:
    """The next few rounds, what may happen at any time, later rounds, and waves to be called."""
    coming = []
    for members in gathered(waves(table)):
        arrives = members[0].arrives
        order = _order_of_round(table, max(arrives, table.round + 1)) if arrives else (3, 0)
        coming.append(Coming(partial(_wave_line, members), order))
    for number, trigger in enumerate(table.triggers.values(), 1):
        words = partial(trigger_line, table, trigger, number)
        coming.append(Coming(words, _order_of(table, trigger)))
    return sorted(coming, key=lambda each: each.order)


class ComingUp:
    """The list, kept from key to key for as long as it would say the same."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._coming: Sequence[Coming] = ()
        self._lines: list[Line] = []
        self._panes: dict[tuple[str, int, int], Fitted] = {}

    def follow(self, table: Table[object]) -> None:
        people = [(who.name, who.arrives, who.group) for who in table.combatants.values()]
        if (now := (table.triggers, table.round, people)) != self._made_for:
            self._made_for, self._coming, self._lines = now, coming_up(table), []
            self._panes = {}

    def __len__(self) -> int:
        return len(self._coming)

    def first(self, count: int) -> list[Line]:
        self._lines += [each.words() for each in self._coming[len(self._lines) : count]]
        return self._lines[:count]

    def pane(self, key: str, width: int, height: int) -> Fitted:
        if (key, width, height) not in self._panes:
            self._panes[key, width, height] = self._fitted(key, width, height)
        return self._panes[key, width, height]

    def _fitted(self, key: str, width: int, height: int) -> Fitted:
        """Each has a line, while there are lines; those left over let the first ones wrap."""
        inner, rows = width - 2 * FRAME, max(1, height - FRAME)
        shown = self.first(rows)
        spare, lines = rows - len(shown), []
        for each in shown:
            wrapped = _cut(wrap(each, inner, _INDENT), 1 + spare, inner)
            spare -= len(wrapped) - 1
            lines += wrapped
        title = f"{COMING_UP} · {key}" if key else COMING_UP
        return Fitted(title, lines, len(self) - len(shown))

    def next_line(self, key: str, width: int) -> Line:
        rest = Span(f" +{len(self) - 1}" if len(self) > 1 else "", "warn")
        first = line(Span(f"{COMING_UP} ", "accent strong"), self.first(1)[0])
        return spread(first, line(rest, key_hint(key, "all")), width)


def _cut(lines: Sequence[Line], most: int, width: int) -> list[Line]:
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 1], fit(line(lines[most - 1], *lines[most][1:], " " * width), width)]


def key_hint(key: str, word: str) -> Line:
    return (
        [Span("  "), Span(key, "accent strong", key), Span(f" {word}", "dim", key)] if key else []
    )


def run_on(title: str, text: str, key: str, width: int, most: int) -> list[Line]:
    """A titled text with no frame, on at most `most` lines. `key` shows what is left out."""
    lines = wrap(line(Span(f"{title}: ", "accent strong"), _run_together(text)), width, _INDENT)
    if len(lines) <= most:
        return lines
    more = line(Span(f" +{len(lines) - most}", "warn"), key_hint(key, "more"))
    return [*lines[: most - 1], spread(lines[most - 1], more, width)]


def noted(table: Table[object], selected: str | None) -> list[tuple[str, str]]:
    """Whose notes matter now, and the notes: the selected one's, and then those of who acts."""
    found: dict[str, str] = {}
    for who in (table.find(selected), *table.acting):
        if who and who.notes:
            found.setdefault(who.notes, who.name)
    return [(name, notes) for notes, name in found.items()]


def notes_pane(notes: Sequence[tuple[str, str]], width: int) -> Fitted:
    (name, first), *others = notes
    lines = text_lines(first)
    for other, text in others:
        lines += [[Span(other, "accent strong")], *text_lines(text)]
    return Fitted(f"Notes · {name}", wrap_all(lines, width - 2 * FRAME, 1))


def own_triggers(table: Table[object], who: Combatant[object], numbered: bool) -> list[Line]:
    """Those that it brought with it, or that name it."""
    return [
        trigger_line(table, trigger, number if numbered else None)
        for number, trigger in enumerate(table.triggers.values(), 1)
        if trigger.owner == who.id or any(who.id in ids for ids in trigger.aliases.values())
    ]


def _by_kind(said: Iterable[tuple[Combatant[object], Line]]) -> list[Line]:
    """What is said of several is said once."""
    whose: dict[tuple[Span, ...], list[Combatant[object]]] = {}
    for who, words in said:
        whose.setdefault(tuple(words), []).append(who)
    return [line(Span(group_name(those), "strong"), ": ", words) for words, those in whose.items()]


def everything_prepared(table: Table[object]) -> list[Pane]:
    """In full, each under its heading."""
    people = [who for who in table.combatants.values() if not table.is_dead(who)]
    offers = [trigger_line(table, each, number) for number, each in enumerate(table.offers, 1)]
    counters = _by_kind(
        (who, joined((line(f"{each.name} ", uses_left(each)) for each in who.counters), " · "))
        for who in people
        if who.counters
    )
    notes = _by_kind((who, line(_run_together(who.notes))) for who in people if who.notes)
    panes = [
        Pane("On offer", offers),
        Pane(COMING_UP, [each.words() for each in coming_up(table)]),
        Pane("Brief", text_lines(table.brief)),
        Pane("Notes", notes),
        Pane("Counters", counters),
    ]
    return [pane for pane in panes if pane.lines]
