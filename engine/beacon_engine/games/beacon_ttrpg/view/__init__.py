"""How BEACON is shown. Parts that the first frame does without are imported late."""

from collections.abc import Iterable, Sequence

from beacon_engine.language.targets import handle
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
    hit_points,
)
from beacon_engine.rules.bases import BaseView
from beacon_engine.rules.entry_keys import Layout

from ..book import SCORES
from ..rules import budgets, phases
from ..rules.channeling import channeled
from ..stats import DEFENSES, Combatant, Stats, Table, defense
from . import panes, phase_hints
from .reactions import reactions


class BeaconView(BaseView[Stats]):
    columns = panes.COLUMNS
    gauges = (
        Gauge("hp"),
        Gauge("wounds", "wounds"),
        Gauge("stress", "stress"),
        Gauge("overstress", "overstress"),
    )

    def numbers(self, table: Table, who: Combatant) -> Data:
        stats, sheet = who.stats, who.stats.sheet
        return {
            "hp": stats.hp,
            "stress": stats.stress,
            "discord": stats.discord,
            "mp": stats.mp,
            "focus": stats.focus,
            "recoveries": stats.recoveries,
            "wounds": stats.wounds,
            "overstress": stats.overstress,
            "surge_level": stats.surge_level,
            "max_hp": sheet.max_hp,
            "max_stress": sheet.max_stress,
            "max_mp": sheet.max_mp,
            "max_recoveries": sheet.max_recoveries,
            "max_wounds": sheet.max_wounds,
            "grit": sheet.grit,
            **{name: sheet.score(name) for name in SCORES},
            "size": sheet.size,
            "save_target": sheet.save_target,
            **{name: defense(table, who, name) for name in DEFENSES},
            **{budget: budgets.budget_left(who, budget) for budget in budgets.BUDGETS},
            "reaction": int(not stats.reacted),
            "initiative": [] if who.pc else list(sheet.initiative),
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
        return panes.condition(who)

    def health(self, table: Table, who: Combatant) -> Line:
        return hit_points(who.stats.hp, who.stats.sheet.max_hp)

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
        return phase_hints.sections(table)

    def focus(self, table: Table) -> Combatant | None:
        owed = [who for who in table.everyone if "release" in who.stats.paid]
        return next(iter(owed or phases.releasers(table)), None) or super().focus(table)

    def may_step_up(self, table: Table, who: Combatant) -> bool:
        return table.phase != "release" and who in phases.pcs_to_go(table)

    def declarations(self, table: Table, who: Combatant) -> Iterable[Declaration]:
        is_open = table.active is None or table.active.is_unknown  # as far as the players know
        if is_open and self.may_step_up(table, who):
            about, line = "Act in this phase.", f"next who={handle(who)}"
            yield Declaration("Take my turn", about, line, "takes a turn")

    def open_moves(self, table: Table, who: Combatant) -> Iterable[Move]:
        """A release is no turn."""
        if who in phases.releasers(table) and not table.is_acting(who):
            held = channeled(who)
            return [m for m in self.moves(table, who) if (m.verb, m.name) == ("power", held)]
        return super().open_moves(table, who)

    def prompt(self, table: Table) -> str:
        return phase_hints.prompt(table)

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        return phase_hints.prompt_verbs(table)

    def reactions(self, table: Table, step: Step) -> Iterable[Reaction]:
        return reactions(table, step)
