"""An encounter at a glance, for the home screen: where it stands, who is in it, its last steps."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from beacon_engine.history.history import History
from beacon_engine.model.steps import Step
from beacon_engine.model.text import counted
from beacon_engine.model.views import Line, Span, dim, joined, line
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.effects import gm_label
from beacon_engine.rules.table import Table

from .fitting import cells, fit, share, width_of, wrap_all
from .log import story
from .roster_rows import short_name

_MOST_STEPS = 12
_LONGEST_NAME = 18
_ROOM_FOR_BARS = 48


def _standing(history: History[object]) -> Line:
    table = history.table()
    if table.started:
        phase = f"{(table.phase or '').replace('-', ' ')} phase"
        parts = [f"Round {table.round}", f"{table.active}'s turn" if table.active else phase]
    elif any(step.round for step in reversed(history.steps)):
        parts = ["The fight is over"]
    else:
        parts = ["In preparation"]
    if history.pending:
        parts.append("a question waits")
    return joined(([Span(part, "accent")] for part in parts), " · ")


def _row(table: Table[object], who: Combatant[object], name_width: int, width: int) -> Line:
    """With as many effects as fit, and a count of the rest."""
    state = table.rules.state(who)
    tone = "strong" if who is table.active else ""
    name = fit([Span(short_name(who.name, name_width), tone)], name_width)
    words = [Span(state, "bad")] if state != "up" else []
    if who.secret:
        words.append(Span("secret", "accent"))
    always = len(words)
    words += [Span(gm_label(table, effect), table.view.tone(effect)) for effect in who.effects]
    start = line(name, "  ", _health(table, who, with_bar=width >= _ROOM_FOR_BARS), "  ")
    for count in range(len(words), always - 1, -1):
        row = line(start, joined(([word] for word in words[:count]), ", "))
        if rest := len(words) - count:
            in_words = counted(rest, "effect")
            has_room = not count and width_of(row) + len(in_words) <= width
            row.append(Span(in_words if has_room else f" +{rest}", "warn"))
        if width_of(row) <= width:
            break
    return fit(row, width)


def _health(table: Table[object], who: Combatant[object], with_bar: bool) -> Line:
    """The first of the vitals, which every game makes the measure of health."""
    health = list(takewhile(lambda span: span != dim("  "), table.view.vitals(table, who)))
    return health if with_bar else list(dropwhile(lambda s: not s.text.strip("▆▁ "), health))


def _side(table: Table[object], side: str, width: int, room: int) -> list[Line]:
    members = [who for who in table.everyone if who.side == side]
    living = [who for who in members if not table.is_dead(who)]
    dead = [who for who in members if table.is_dead(who)]
    longest = max((cells(who.name) for who in table.everyone), default=0)
    name_width = min(longest, _LONGEST_NAME, max(8, width // 3))
    last: list[Line] = [fit([dim(f"{len(dead)} dead: {names(dead)}")], width)] if dead else []
    if len(living) + len(last) > room:
        living = living[: max(0, room - 1)]
        last = [[Span(f"+{len(members) - len(living)} more", "warn")]]
    return [*(_row(table, who, name_width, width) for who in living), *last]


def _heading(text: str) -> Line:
    return [Span(text.upper(), "dim strong")]


def preview_lines(
    history: History[object], top: Sequence[Line], told: Sequence[Step], width: int, height: int
) -> list[Line]:
    """`top`, and beneath it as much of the fight and the `told` steps as the height allows."""
    table = history.table()
    lines = wrap_all([*top, _standing(history)], width)
    gap: list[Line] = [()] if height >= 24 else []
    needs = {}
    for side in ("party", "foes"):
        if members := [who for who in table.everyone if who.side == side]:
            dead = sum(map(table.is_dead, members))
            needs[side] = len(members) - dead + min(dead, 1)
    if not needs:
        return [*lines, (), [dim("Nobody is here yet.")]]
    steps = [each for step in told[-_MOST_STEPS:] for each in story(step.events)]
    lines += [] if gap else [()]
    room = height - len(lines) - (len(gap) + 1) * len(needs) - (len(gap) + 3 if steps else 0)
    for side, rows in zip(needs, share(room, list(needs.values()), least=1), strict=True):
        lines += [*gap, _heading(side), *_side(table, side, width, rows)]
    left = height - len(lines) - len(gap) - 1
    if steps and left > 0:
        lines += [*gap, _heading("Last steps"), *last_that_fit(steps, width, left)]
    return lines


def campaign_lines(
    table: Table[object], top: Sequence[Line], fights: Sequence[Line], width: int, height: int
) -> list[Line]:
    """`top`, the party, and as many lines about the fights as the height allows."""
    lines = [*wrap_all(top, width), (), _heading("Party")]
    room = max(1, height - len(lines) - 2 - min(len(fights), 2))
    lines += _side(table, "party", width, room) or [[dim("Nobody is here yet.")]]
    lines += [(), _heading("Fights")]
    return [*lines, *(fit(each, width) for each in fights[: max(1, height - len(lines))])]


def last_that_fit(paragraphs: Sequence[Line], width: int, room: int) -> list[Line]:
    """The last paragraphs, each whole. If even one is too long, its start and an ellipsis."""
    lines: list[Line] = []
    for paragraph in reversed(paragraphs):
        wrapped = wrap_all([paragraph], width, 2)
        if len(lines) + len(wrapped) <= room:
            lines[:0] = wrapped
        elif lines or room < 1:
            break
        else:
            return [*wrapped[: room - 1], fit(line(wrapped[room - 1], " " * width), width)]
    return lines
