"""How BEACON is shown."""

from collections.abc import Iterable, Sequence

from beacon_engine.model.data import Data
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Entry, Line, Pane, Section, Suggestion
from beacon_engine.rules.bases import BaseView

from ..rules import budgets, phases
from ..stats import DEFENSES, Combatant, Stats, Table, defense
from . import panes
from . import phase_hints as cues
from .reactions import reactions

_PRESENT = (
    "hp", "stress", "discord", "mp", "focus", "recoveries", "wounds", "overstress", "surge_level",
)  # fmt: skip
_WRITTEN = (
    "max_hp", "max_stress", "max_mp", "max_recoveries", "max_wounds", "grit", "bulk", "save_target",
)  # fmt: skip


class BeaconView(BaseView[Stats]):
    columns = panes.COLUMNS

    def numbers(self, table: Table, who: Combatant) -> Data:
        stats = who.stats
        return {
            **{name: getattr(stats, name) for name in _PRESENT},
            **{name: getattr(stats.sheet, name) for name in _WRITTEN},
            **{name: defense(table, who, name) for name in DEFENSES},
            **{budget: budgets.left(who, budget) for budget in budgets.BUDGETS},
            "reaction": int(not stats.reacted),
            "initiative": [] if who.pc else list(stats.sheet.initiative),
        }

    def cells(self, table: Table, who: Combatant) -> Sequence[Line]:
        return panes.cells(table, who)

    def panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.panes(table, who)

    def vitals(self, table: Table, who: Combatant) -> Line:
        return panes.vitals(table, who)

    def condition(self, table: Table, who: Combatant) -> str:
        return panes.condition(who)

    def entries(self, table: Table) -> Iterable[Entry]:
        return panes.entries(table)

    def sections(self, table: Table) -> Sequence[Section]:
        return cues.groups(table)

    def focus(self, table: Table) -> Combatant | None:
        return next(iter(phases.releasers(table)), None) or super().focus(table)

    def may_step_up(self, table: Table, who: Combatant) -> bool:
        return table.phase != "release" and who in phases.pcs_to_go(table)

    def prompt(self, table: Table) -> str:
        return cues.prompt(table)

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        return cues.prompt_verbs(table)

    def reactions(self, table: Table, step: Step) -> Iterable[Suggestion]:
        return reactions(table, step)
