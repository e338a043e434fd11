"""How Worlds Without Number is shown. Parts that the first frame does without are imported late."""

from collections.abc import Iterable, Sequence

from beacon_engine.model.data import Data
from beacon_engine.model.steps import Pending, Step
from beacon_engine.model.text import counted
from beacon_engine.model.views import (
    Entry,
    Gauge,
    Line,
    Move,
    Pane,
    Reaction,
    Remedy,
    Section,
    Span,
    Suggestion,
    hit_points,
)
from beacon_engine.rules.bases import BaseView
from beacon_engine.rules.entry_keys import Layout

from ..book import SAVES, SCORES
from ..rules import health, initiative, morale
from ..rules.budgets import actions_left
from ..rules.modifiers import armor_class, has_shield, speed
from ..rules.strikes import strike_of
from ..stats import Combatant, Stats, Table
from . import character, panes
from .attacks import attack_moves, working_pane
from .reactions import assists, reactions
from .talents import talent_panes


def _heading(table: Table, who: Combatant) -> str:
    if initiative.goes_first(who):
        return "alert"
    return "order" if initiative.is_individual(table) else who.side


class WwnView(BaseView[Stats]):
    columns = panes.COLUMNS
    gauges = (Gauge("hp"), Gauge("strain", "strain"))

    def numbers(self, table: Table, who: Combatant) -> Data:
        stats, sheet, strike = who.stats, who.stats.sheet, strike_of(table, who)
        main, move = actions_left(table, who)
        return {
            "hp": stats.hp,
            "max_hp": sheet.max_hp,
            "ac": armor_class(table, who).total,
            "shield": has_shield(who),
            "main": main,
            "move": move,
            "strain": stats.strain,
            "max_strain": sheet.strain_limit,
            "effort": stats.effort,
            "max_effort": sheet.max_effort,
            **{kind: sheet.save_target(kind, who.pc) for kind in (SAVES if who.pc else ("save",))},
            "atk": strike.bonus,
            "attacks": strike.attacks,
            "dmg": strike.damage,
            "shock": str(strike.shock or "none"),
            "weapon": (strike.arm if stats.wielded else sheet.weapon) or None,
            "weapons": list(sheet.weapons),
            "speed": speed(table, who),
            "hd": sheet.hd,
            "level": sheet.level,
            "ml": morale.morale_of(table, who),
            "class": list(sheet.classes),
            "foci": dict(sheet.foci),
            "arts": list(sheet.arts),
            "spells": list(sheet.spells),
            "skills": dict(sheet.skills),
            "named": sheet.named,
            "inst": sheet.inst,
            "skill": sheet.skill,
            **{name: getattr(sheet, score) for name, score in SCORES.items()},
            "initiative": stats.initiative,
            "luck_spent": stats.luck_spent,
        }

    def sections(self, table: Table) -> Sequence[Section]:
        members: dict[str, list[str]] = {}
        dead = []
        for who in initiative.in_order(table):
            if who.stats.state == "dead" and not table.is_acting(who):
                dead.append(who.id)
            else:
                members.setdefault(_heading(table, who), []).append(who.id)
        active = table.active.id if table.active else None
        found = [Section(title, ids, active in ids) for title, ids in members.items()]
        return [*found, Section("out", dead, folded=True)] if dead else found

    def cells(self, table: Table, who: Combatant) -> Sequence[Line]:
        return panes.cells(table, who)

    def peril(self, table: Table, who: Combatant) -> str:
        return panes.peril(table, who)

    def notes(self, table: Table, who: Combatant) -> Sequence[Span]:
        return panes.notes(table, who)

    def panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.panes(table, who)

    def own_panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.own_panes(table, who)

    def moves(self, table: Table, who: Combatant) -> Sequence[Move]:
        return panes.moves(table, who)

    def explained(self, table: Table, who: Combatant) -> Sequence[Pane]:
        every = (working_pane(table, who), *talent_panes(table, who))
        return [pane for pane in every if pane.lines]

    def vitals(self, table: Table, who: Combatant) -> Line:
        return panes.vitals(table, who)

    def condition(self, table: Table, who: Combatant) -> str:
        stats = who.stats
        strain = f", {stats.strain} System Strain" if stats.strain else ""
        return f"{stats.hp}/{stats.sheet.max_hp} HP{strain}"

    def health(self, table: Table, who: Combatant) -> Line:
        return hit_points(who.stats.hp, who.stats.sheet.max_hp)

    def spent(self, table: Table, who: Combatant) -> Sequence[Line]:
        from . import downtime

        return downtime.spent(who)

    def working(self, table: Table, who: Combatant) -> Sequence[Line]:
        return character.working(table, who)

    def remedies(self, table: Table, who: Combatant) -> Sequence[Remedy]:
        from . import downtime

        return [*downtime.remedies(table, who), *super().remedies(table, who)]

    def entries(self, table: Table) -> Iterable[Entry]:
        from . import lookup

        return lookup.entries(table)

    def homebrew_layouts(self) -> dict[type, Layout]:
        from .homebrew import LAYOUTS

        return LAYOUTS

    def prompt(self, table: Table) -> str:
        hints = [f"{who} dies as {health.deadline(table, who)}." for who in health.dying(table)]
        hints += [f"{morale.reason(table, side)}: morale?" for side in morale.sides_due(table)]
        if who := next((each for each in table.acting if each.stats.round.attacks), None):
            hints.insert(0, f"{who} has {counted(who.stats.round.attacks, 'attack')} left.")
        return " ".join(hints)

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        verbs = []
        if morale.sides_due(table):
            verbs.append("morale")
        if health.dying(table):
            verbs.append("stabilize")
        return verbs

    def open_moves(self, table: Table, who: Combatant) -> Iterable[Move]:
        """Out of turn, a Main action that is still unspent pays for a snap attack."""
        if table.is_acting(who) or not actions_left(table, who)[0]:
            return super().open_moves(table, who)
        return [move._replace(words=f"{move.words} snap") for move in attack_moves(table, who)]

    def reactions(self, table: Table, step: Step) -> Iterable[Reaction]:
        return reactions(table, step)

    def assists(self, table: Table, pending: Pending, who: Combatant) -> Iterable[Suggestion]:
        return assists(table, pending, who)
