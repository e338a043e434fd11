"""The list of clocks and counters, and the forms that make them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.screen import Screen

from beacon_engine.language.declare import Field
from beacon_engine.language.fields import COUNTER
from beacon_engine.language.kinds import TEXT, YES_OR_NO, number
from beacon_engine.language.targets import handle
from beacon_engine.language.words import quote
from beacon_engine.model.text import fold
from beacon_engine.rules.combatant import names
from beacon_engine.verbs.scene import MOST_SEGMENTS

from ...app import BeaconApp
from ..dialogs import Item, TwoWayMenu
from .session import Session
from .small_forms import handles, line_form

_RECALLED_STEPS = 30
_CLOCK_FIELDS = (
    Field("name", TEXT, "Name", "what it counts towards"),
    Field("segments", number(1, MOST_SEGMENTS), "Segments", "how many ticks fill it"),
    Field("secret", YES_OR_NO, "Secret", "yes keeps it from the players"),
)


class _Tick(NamedTuple):
    label: str
    help: str
    forward: str
    back: str
    rank: tuple[bool, bool, bool, bool]  # the lowest is the likeliest


def _ticks(session: Session) -> Iterator[_Tick]:
    """Those with a tick left come first: the selected row's, those lately ticked, then clocks."""
    table = session.history.shown
    lately = {
        (fold(step.command.args["name"]), owner)
        for step in session.history.steps[-_RECALLED_STEPS:]
        if step.command.verb in ("clock", "counter")
        and str(step.command.args.get("segments") or step.command.args["uses"])[0] in "+-"
        for owner in step.command.args.get("who", [None])
    }
    for clock in table.clocks:
        line, secret = f"clock {quote(clock.name)}", ", secret" if clock.secret else ""
        is_stale = (fold(clock.name), None) not in lately
        rank = (clock.filled == clock.segments, True, is_stale, False)
        help = f"tick: {clock.filled} of {clock.segments} filled{secret}"
        yield _Tick(clock.name, help, f"{line} +1", f"{line} -1", rank)
    for who in table.living:
        for counter in who.counters:
            line = f"counter {handle(who)} {quote(counter.name)}"
            is_stale = (fold(counter.name), who.id) not in lately
            rank = (not counter.left, who.id not in session.targets, is_stale, True)
            help = f"spend: {counter.left} of {counter.max} left"
            yield _Tick(f"{who}: {counter.name}", help, f"{line} -1", f"{line} +1", rank)


def clocks_and_counters(app: BeaconApp, session: Session) -> Screen[None]:
    items: list[Item] = []
    back: dict[Callable[[], object], Callable[[], object]] = {}
    for tick in sorted(_ticks(session), key=lambda each: each.rank):
        items.append(Item(tick.label, partial(session.do, tick.forward), tick.help))
        back[items[-1].do] = partial(session.do, tick.back)
    items.append(Item("New clock…", lambda: app.push_screen(new_clock(app, session))))
    if session.targets:
        whose = f"limited uses for {names(session.need_targets())}"
        items.append(
            Item("New counter…", lambda: app.push_screen(new_counter(app, session)), whose)
        )
    return TwoWayMenu("Clocks and counters", items, "left", "wind back, restore", back)


def new_clock(app: BeaconApp, session: Session) -> Screen[None]:
    return line_form(
        session,
        "New clock",
        _CLOCK_FIELDS,
        {"name": lambda name: f"clock {quote(name)}", "segments": str},
    )


def new_counter(app: BeaconApp, session: Session) -> Screen[None]:
    who = session.need_targets()
    return line_form(
        session,
        f"New counter for {names(who)}",
        COUNTER.parts,
        {"name": lambda name: f"counter {handles(who)} {quote(name)}", "max": str},
    )
