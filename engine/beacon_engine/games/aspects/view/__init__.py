"""How Aspects of Nature is shown. Parts that the first frame does without are imported late."""

from collections.abc import Iterable, Sequence

from beacon_engine.language.targets import handle
from beacon_engine.language.words import quote
from beacon_engine.model.data import Data
from beacon_engine.model.steps import Step
from beacon_engine.model.views import (
    Declaration,
    Entry,
    Gauge,
    Line,
    Move,
    Pane,
    Reaction,
    Remedy,
    Section,
    Span,
    text_of,
)
from beacon_engine.rules.bases import BaseView
from beacon_engine.rules.entry_keys import Layout

from ..book import STRESSES
from ..stats import Combatant, Stats, Table, actions_left
from . import panes
from .reactions import reactions

_OTHER_INTENTS = {"move": "", "something else": "Tell the GM what."}


class AspectsView(BaseView[Stats]):
    columns = panes.COLUMNS
    gauges = (Gauge("damage", "damage"), Gauge("fatigue", "fatigue"))

    def numbers(self, table: Table, who: Combatant) -> Data:
        stats = who.stats
        return {
            **table.rules.describe(who),
            **{kind: stats.stress(kind) for kind in STRESSES},
            **{f"{kind}_threshold": stats.threshold(kind) for kind in STRESSES},
            "critical": bool(stats.critical),
            "actions": actions_left(table, who),
            "movement": stats.movement,
            "intent": stats.intent or None,
        }

    def cells(self, table: Table, who: Combatant) -> Sequence[Line]:
        return panes.cells(table, who)

    def peril(self, table: Table, who: Combatant) -> str:
        return panes.peril(who)

    def notes(self, table: Table, who: Combatant) -> Sequence[Span]:
        return panes.notes(who)

    def panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.panes(table, who)

    def own_panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.own_panes(table, who)

    def moves(self, table: Table, who: Combatant) -> Sequence[Move]:
        return panes.moves(table, who)

    def vitals(self, table: Table, who: Combatant) -> Line:
        return panes.vitals(table, who)

    def condition(self, table: Table, who: Combatant) -> str:
        stats = who.stats
        return ", ".join(f"{stats.stress(k)}/{stats.threshold(k)} {k}" for k in STRESSES)

    def health(self, table: Table, who: Combatant) -> Line:
        from . import downtime

        return downtime.health(who)

    def spent(self, table: Table, who: Combatant) -> Sequence[Line]:
        from . import downtime

        return downtime.spent(who)

    def remedies(self, table: Table, who: Combatant) -> Sequence[Remedy]:
        from . import downtime

        return [*downtime.remedies(who), *super().remedies(table, who)]

    def entries(self, table: Table) -> Iterable[Entry]:
        from . import lookup

        return lookup.entries(table)

    def homebrew_layouts(self) -> dict[type, Layout]:
        from .homebrew import LAYOUTS

        return LAYOUTS

    def sections(self, table: Table) -> Sequence[Section]:
        members: dict[str, list[str]] = {"resolve": [], "out": []}
        for who in table.everyone:
            is_out = who.stats.felled_by and not who.stats.in_round and not table.is_acting(who)
            # A fallen PC keeps a row, since their stress says when they get up.
            members["out" if is_out and not who.pc else "resolve"].append(who.id)
        return [
            Section(name, ids, name == table.phase, folded=name == "out")
            for name, ids in members.items()
            if ids
        ]

    def declarations(self, table: Table, who: Combatant) -> Iterable[Declaration]:
        """An intent is free text, so a player picks theirs from their moves."""
        if table.phase != "declare":
            return
        intents = {move.name: text_of(move.about).strip() for move in self.moves(table, who)}
        for intent, about in (intents | _OTHER_INTENTS).items():
            line = f"declare who={handle(who)} text={quote(intent)}"
            chosen = who.stats.intent == intent
            yield Declaration(intent.capitalize(), about, line, f"declares: {intent}", chosen)

    def reactions(self, table: Table, step: Step) -> Iterable[Reaction]:
        return reactions(table, step)

    def prompt(self, table: Table) -> str:
        if table.phase == "declare":
            return "What does everyone do? Select a row and declare, or go straight on."
        for who in table.acting:
            if who.stats.felled_by and actions_left(table, who):
                return f"{who} fell this round, but actions are simultaneous: they still act."
        return ""

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        return ("declare",) if table.phase == "declare" else ()
