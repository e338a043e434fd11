"""BEACON's answers to the game protocol."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from ...effects import bestow, until_next_turn
from ...game import Game
from ...rulebook import EffectRule
from ...state import Effect, Plain
from ...steps import Step
from ...turns import Stop
from ...view import Entry, Group, Line, Offer, Pane
from . import budgets, cues, fields, harm, panes, phases, policy
from .book import RULEBOOK
from .house_rules import HOUSE_RULES
from .reworks import reworks
from .stats import DEFENSES, Combatant, Stats, Table, book, defense, state
from .verbs import VERBS

_PRESENT = (
    "hp", "stress", "discord", "mp", "focus", "recoveries", "wounds", "overstress", "surge_level",
)  # fmt: skip
_WRITTEN = (
    "max_hp", "max_stress", "max_mp", "max_recoveries", "max_wounds", "grit", "bulk", "save_target",
)  # fmt: skip


class Beacon(Game[Stats]):
    name = "beacon-ttrpg"
    title = "BEACON"
    stats_type = Stats
    rulebook = RULEBOOK
    fields = fields.FIELDS
    own_verbs = VERBS
    own_house_rules = HOUSE_RULES
    opening_phase = phases.PHASES[0]
    columns = panes.COLUMNS
    policy = policy.POLICY

    def create(self, table: Table, name: str, pc: bool, given: Plain) -> Stats:
        return fields.create(name, given)

    def edit(self, table: Table, who: Combatant, given: Plain) -> None:
        fields.edit(table, who, given)

    def describe(self, who: Combatant) -> Plain:
        return fields.describe(who)

    def state(self, who: Combatant) -> str:
        return state(who)

    def has_left(self, who: Combatant) -> bool:
        return state(who) != "up"

    def numbers(self, table: Table, who: Combatant) -> Plain:
        stats = who.stats
        return {
            **{name: getattr(stats, name) for name in _PRESENT},
            **{name: getattr(stats.sheet, name) for name in _WRITTEN},
            **{name: defense(table, who, name) for name in DEFENSES},
            **{budget: budgets.left(who, budget) for budget in budgets.BUDGETS},
            "reaction": int(not stats.reacted),
            "initiative": [] if who.pc else list(stats.sheet.initiative),
        }

    def effects(self, table: Table) -> Mapping[str, EffectRule]:
        return book(table).effects

    def give(self, table: Table, who: Combatant, effect: Effect) -> None:
        if effect.ends is None and book(table).effects[effect.name].until_next_turn:
            effect = evolve(effect, ends=until_next_turn(who))
        bestow(table, who, effect)

    def named_rolls(self, table: Table, verb: str) -> Iterable[str]:
        if verb not in ("next", "turn", "surge", "skip"):
            return ()
        ticks = [name for name, rule in book(table).effects.items() if rule.tick]
        return ticks and [*ticks, "concentration"]

    def phases(self, table: Table) -> Sequence[str]:
        return phases.PHASES

    def phase_of(self, table: Table, who: Combatant) -> str:
        """A turn out of order is taken in the present phase, so that nobody loses theirs."""
        return table.phase or phases.PHASES[0]

    def sits_out(self, table: Table, who: Combatant) -> str | None:
        if state(who) != "up":
            return state(who)
        late = not who.pc and who.stats.missed >= len(who.stats.sheet.initiative)
        return "waiting" if late else None

    def turns_a_round(self, who: Combatant) -> int:
        return phases.turns_a_round(who)

    def next_stop(self, table: Table) -> Stop[Stats] | None:
        return phases.next_stop(table)

    def on_arrival(self, table: Table, who: Combatant) -> None:
        phases.arrive(table, who)

    def on_start(self, table: Table) -> None:
        budgets.renew_round(table)

    def on_turn_start(self, table: Table, who: Combatant) -> None:
        phases.take_place(table, who)
        budgets.renew_turn(who)
        budgets.renew_reactions(table)
        harm.tick(table, who)

    def on_turn_end(self, table: Table, who: Combatant) -> None:
        if who.stats.paid or who.stats.surging:
            who.change(paid=(), surging=False)
        budgets.renew_reactions(table)

    def on_round_end(self, table: Table) -> None:
        budgets.renew_round(table)
        phases.forget_who_went(table)

    def on_finish(self, table: Table) -> None:
        budgets.renew_round(table)
        for who in table.everyone:
            who.change(focus=0, has_surged=False)
            budgets.stand_down(table, who)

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

    def groups(self, table: Table) -> Sequence[Group]:
        return cues.groups(table)

    def focus(self, table: Table) -> Combatant | None:
        return next(iter(phases.releasers(table)), None) or super().focus(table)

    def may_step_up(self, table: Table, who: Combatant) -> bool:
        return table.phase != "release" and who in phases.pcs_to_go(table)

    def prompt(self, table: Table) -> str:
        return cues.prompt(table)

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        return cues.prompt_verbs(table)

    def reworks(self, table: Table, step: Step) -> Iterable[Offer]:
        return reworks(table, step)

    def take_turn(self, table: Table, who: Combatant) -> None:
        policy.take_turn(table, who)

    def play_on(self, table: Table) -> None:
        policy.play_on(table)
