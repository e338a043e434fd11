"""Whom a paste would add, shown before one key adds them all."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen

from beacon_engine.history.adding_together import Newcomers, add_together
from beacon_engine.language.fields import COUNT, read_fields, sheet_fields
from beacon_engine.language.parser import find_verb, parse
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, counted, listing
from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_saves.importers.pasted import Arrival, Offer, read_paste

from ...lines.card import whole_card
from ...lines.fitting import cells, fit
from ...widgets.pick_list import PickList
from ..base import Page
from ..creature_form import Trial, creature_form
from ..dialogs import LIST_KEYS
from ..pages import TextPane
from . import other_screens
from .session import Session


class PasteScreen(Page):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    PasteScreen > .split { height: 1fr; }
    PasteScreen > .split > .pane { width: 1fr; height: 100%; }
    PasteScreen > .said.pane { height: auto; max-height: 40%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "add", "add", priority=True),
        Binding("tab", "near", "near name", priority=True),
        Binding("m", "make", "make it"),
        Binding("e", "edit", "edit"),
        Binding("plus", "count(1)", "more", key_display="+"),
        Binding("minus", "count(-1)", "fewer", key_display="-"),
        Binding("equals_sign,right", "count(1)", show=False),
        Binding("left", "count(-1)", show=False),
        Binding("i", "import", "to the library"),
        *LIST_KEYS,
        Binding("j", "move(1)", show=False),
        Binding("k", "move(-1)", show=False),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, session: Session, offer: Offer, text: str) -> None:
        super().__init__()
        self.session, self.offer, self._text = session, offer, text
        self.list: PickList[Arrival] = PickList(classes="pane -lit")
        self.detail, self.about = TextPane(), TextPane(classes="said")
        self.detail.can_focus = self.about.can_focus = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self.list, self.detail, classes="split")
        yield self.about
        yield from self.foot()

    def on_mount(self) -> None:
        self._show(self._first_lacking() or 0)

    def _first_lacking(self) -> int | None:
        lacking = (n for n, each in enumerate(self.offer.arrivals) if each.creature is None)
        return next(lacking, None)

    @property
    def _picked(self) -> Arrival:
        return self.list.picked or self.offer.arrivals[0]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        shown = {
            "add": bool(self.offer.ready),
            "near": bool(self._picked.near),
            "make": self._picked.creature is None,
            "edit": self._picked.creature is not None,
            "import": any(each.is_pasted for each in self.offer.arrivals),
        }
        return shown.get(action, True)

    # Showing

    def _show(self, index: int | None = None) -> None:
        offer = self.offer
        self.list.show(offer.arrivals, self._row, self.list.highlighted if index is None else index)
        total = sum(each.number for each in offer.ready)
        self.list.border_title = (
            f"Add {counted(total, 'combatant')}?" if total else "Nobody to add yet"
        )
        said = list(self._said())
        self.about.display = bool(said)
        self.about.show(Pane("", said))
        self._show_card()

    def _said(self) -> Iterator[Line]:
        if lacking := [each.name for each in self.offer.arrivals if each.creature is None]:
            yield [
                Span(f"Not in the library, and so not added: {listing(lacking, 'and')}.", "warn")
            ]
        yield from ([Span(clean(note))] for note in self.offer.notes)

    def _row(self, arrival: Arrival) -> Line:
        width = max(cells(str(each.number)) for each in self.offer.arrivals)
        name = Span(clean(arrival.called or arrival.name), "" if arrival.is_ready else "dim")
        fields = (arrival.creature or {}) | arrival.changes
        facts = [
            *([clean(arrival.name)] if arrival.called else []),
            *([f"rolled {arrival.dice}"] if arrival.dice else []),
            *(word for word in ("PC", "ally", "secret") if fields.get(word.lower()) is True),
        ]
        if arrival.creature is None:
            state = Span("not in the library", "warn")
        else:
            state = Span("cannot be added", "bad") if arrival.problem else dim(", ".join(facts))
        return line(fit([Span(str(arrival.number), "strong")], width), " × ", name, "  ", state)

    def _show_card(self) -> None:
        self.detail.show(self._card(self._picked))
        self.refresh_bindings()

    def _card(self, arrival: Arrival) -> Pane:
        name = clean(arrival.name)
        if arrival.creature is None:
            near = [line(Span("tab", "accent strong"), f" takes {listing(arrival.near)}.")]
            make = line(Span("m", "accent strong"), " makes it in a form.")
            said = [Span("The library has no creature of this name.")]
            return Pane(name, [said, (), *(near if arrival.near else []), make])
        try:
            if arrival.problem:
                raise Refusal(arrival.problem)
            table, who = self._tried(arrival.newcomers)
        except Refusal as refusal:
            return Pane(name, [[Span(f"! {clean(str(refusal))}", "bad")]])
        card = whole_card(table, who, self.app.size.width // 2 - 4)
        return card._replace(title=card.title.replace(who.name, clean(arrival.called) or name, 1))

    def _tried(self, newcomers: Newcomers) -> Trial:
        history = self.session.history
        table = history.tried(add_together(history, [newcomers._replace(number=1)]))
        return table, list(table.combatants.values())[-1]

    # Keys

    def action_move(self, step: int) -> None:
        self.list.move(step)
        self._show_card()

    def on_pick_list_clicked(self) -> None:
        with self.app.guarded("a click"):
            self._show_card()

    def action_count(self, step: int) -> None:
        arrival = self._picked
        arrival.number, arrival.dice = max(0, arrival.number + step), ""
        self.offer.check(arrival)
        self._show()

    def action_near(self) -> None:
        arrival = self._picked
        name = arrival.near[0]
        arrival.near = [*arrival.near[1:], name]
        self.offer.settle(arrival, name, self.offer.creatures[name])
        self._show()

    def action_make(self) -> None:
        arrival, scope = self._picked, self.session.history.scope()
        every = sheet_fields(scope.game)
        values = read_fields(arrival.creature or {}, every, scope) | arrival.changes
        values["name"] = arrival.called or arrival.name
        fields = [field for field in every if field.in_form and field is not COUNT]
        if values.get("pc"):
            fields = [field for field in fields if not field.makes_creature]
        in_form = {field.name for field in fields}
        hidden = {key: value for key, value in values.items() if key not in in_form}

        def made(typed: Data) -> Newcomers:
            creature = hidden | {key: value for key, value in typed.items() if value}
            return Newcomers(creature, typed.get("name", ""))

        def attempt(typed: Data) -> Trial:
            return self._tried(made(typed))

        def save(typed: Data) -> None:
            attempt(typed)
            creature, name, *_ = made(typed)
            arrival.called, arrival.changes, arrival.near = "", {}, []
            self.offer.settle(arrival, name, creature)
            self._show(self._first_lacking())

        title = "New combatant" if arrival.creature is None else clean(values["name"])
        self.app.push_screen(creature_form(title, scope, fields, values, attempt, save, 1))

    def action_edit(self) -> None:
        self.action_make()

    def action_import(self) -> None:
        self.action_close()
        self.app.push_screen(other_screens.importer(self.session, self._text))

    def action_add(self) -> None:
        command = self.offer.command()
        self.session.history.propose(command)  # so that a refusal leaves the offer open
        self.action_close()
        self.session.do(command)
        if left := [each.name for each in self.offer.arrivals if each.number and not each.is_ready]:
            self.app.tell(f"Not added: {clean(listing(left, 'and'))}.", "warn")


def screen_for(session: Session, text: str) -> Screen[None] | None:
    """None for commands. A name may begin like one, as `Ready Rogue x2` does."""
    first, scope = text.strip().partition("\n")[0], session.history.scope()
    if not first:
        return None
    is_a_verb = False
    with suppress(Refusal):
        is_a_verb = bool(find_verb(first.split()[0], scope))
        if first.split()[0] in scope.game.verbs or "=" in first or parse(first, scope):
            return None
    live = session.live
    live.library.refresh()
    offer = read_paste(session.history, live.library, text, as_allies=live.is_campaign)
    if offer and (not is_a_verb or offer.arrivals[0].creature):
        return PasteScreen(session, offer, text)
    return None if is_a_verb else other_screens.importer(session, text)
