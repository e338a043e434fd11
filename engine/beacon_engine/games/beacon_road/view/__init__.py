"""How Beacon Road is shown. Parts that the first frame does without are imported late."""

from collections.abc import Iterable, Sequence

from beacon_engine.model.data import Data
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Pending, Step
from beacon_engine.model.views import (
    Declaration,
    Entry,
    Gauge,
    Line,
    Move,
    Pane,
    Reaction,
    Remedy,
    Span,
    Suggestion,
    hit_points,
)
from beacon_engine.rules.bases import BaseView
from beacon_engine.rules.combatant import names
from beacon_engine.rules.entry_keys import Layout

from ..book import DEFENSES
from ..rules.budgets import budget
from ..rules.modifiers import defense, stride
from ..rules.used_abilities import could_use_reflexes
from ..stats import BOXES, Combatant, Stats, Table
from . import panes, row
from .moves import moves
from .reactions import reactions


def _may_cut_in(table: Table) -> list[Combatant]:
    return could_use_reflexes(table) if table.phase == "monsters" else []


class BeaconRoadView(BaseView[Stats]):
    columns = row.COLUMNS
    gauges = (Gauge("hp"), Gauge("stress", "stress"))
    public_flags = ("staggered",)

    def numbers(self, table: Table, who: Combatant) -> Data:
        stats, sheet = who.stats, who.stats.sheet
        return {
            "hp": stats.hp,
            "max_hp": sheet.full_hp,
            "staggered": stats.is_staggered,
            **{name: defense(table, who, name).total for name in DEFENSES},
            "acts": budget(table, who, "act").left,
            "reacts": budget(table, who, "react").left,
            "rash": stats.rash,
            "stress": stats.stress,
            "max_stress": sheet.max_stress,
            "beacon_points": stats.beacon_points,
            **{box: stats.boxes(box) for box in BOXES},
            **{f"max_{box}": sheet.max_boxes(box) for box in BOXES},
            "traumas": len(stats.traumas),
            "tier": sheet.tier,
            "stride": stride(table, who),
            "size": sheet.size,
            "harm": [{"level": harm.level, "text": harm.text} for harm in stats.harm],
        }

    def tone(self, effect: Effect) -> str:
        return "good" if effect.kind == "stance" else super().tone(effect)

    def cells(self, table: Table, who: Combatant) -> Sequence[Line]:
        return row.cells(table, who)

    def peril(self, table: Table, who: Combatant) -> str:
        return row.peril(who)

    def notes(self, table: Table, who: Combatant) -> Sequence[Span]:
        return row.notes(who)

    def innate(self, table: Table, who: Combatant) -> Sequence[Span]:
        return row.innate(who)

    def panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.panes(table, who)

    def own_panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.own_panes(table, who)

    def explained(self, table: Table, who: Combatant) -> Sequence[Pane]:
        from . import lookup

        return lookup.explained(table, who)

    def moves(self, table: Table, who: Combatant) -> Sequence[Move]:
        return moves(table, who)

    def vitals(self, table: Table, who: Combatant) -> Line:
        return row.vitals(table, who)

    def condition(self, table: Table, who: Combatant) -> str:
        stats = who.stats
        stress = [f"{stats.stress} stress"] if who.pc else []
        return ", ".join([f"{stats.hp}/{stats.sheet.full_hp} HP", *stress, *stats.traumas])

    def health(self, table: Table, who: Combatant) -> Line:
        return hit_points(who.stats.hp, who.stats.sheet.full_hp)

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

    def prompt(self, table: Table) -> str:
        if table.phase == "declare":
            return "Who is rash this round? Every PC starts out cautious."
        if quick := _may_cut_in(table):
            return f"Reflexes: {names(quick)} may go before a foe acts against them."
        return ""

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        if table.phase == "declare":
            return ("flip",)
        return ("power",) if _may_cut_in(table) else ()

    def reactions(self, table: Table, step: Step) -> Iterable[Reaction]:
        return reactions(table, step)

    def assists(self, table: Table, pending: Pending, who: Combatant) -> Iterable[Suggestion]:
        from .assisting import assists

        return assists(table, pending, who)

    def declarations(self, table: Table, who: Combatant) -> Iterable[Declaration]:
        from . import seat

        return seat.declarations(table, who)

    def open_moves(self, table: Table, who: Combatant) -> Iterable[Move]:
        from . import seat

        return seat.open_moves(table, who)
