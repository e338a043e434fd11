"""BEACON: its rules, and the game as a whole."""

from collections.abc import Iterable, Mapping, Sequence

from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.facts import Fact, Tally
from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Effect
from beacon_engine.rules.bases import BaseRules, BaseTactics
from beacon_engine.rules.effects import bestow, until_next_turn
from beacon_engine.rules.protocols import Stop
from beacon_engine.rules.rulebook import EffectRule

from . import fields
from .book import RULEBOOK
from .rules import budgets, facts, harm, phases
from .rules.budgets import budget_left
from .rules.house_rules import HOUSE_RULES
from .stats import Combatant, Stats, Table, book, state
from .verbs import VERBS
from .view import BeaconView


class BeaconRules(BaseRules[Stats]):
    stats_type = Stats
    rulebook = RULEBOOK
    reserved_words = """
        accuracy aetheric also armor at change concentration counter_damage counterattack deals
        defend difficulty discord focus full grapple improvised interpose mp overstress refresh
        shove shoved surge with wounds
    """
    own_house_rules = HOUSE_RULES
    own_facts = facts.OWN_FACTS
    opening_phase = phases.PHASES[0]

    def facts_from(self, tally: Tally) -> Iterable[Fact]:
        return facts.facts_from(tally)

    def create(self, table: Table, name: str, pc: bool, given: Data) -> Stats:
        return fields.create(name, given)

    def edit(self, table: Table, who: Combatant, given: Data) -> None:
        fields.edit(table, who, given)

    def describe(self, who: Combatant) -> Data:
        return fields.describe(who)

    def state(self, who: Combatant) -> str:
        return state(who)

    def has_left(self, who: Combatant) -> bool:
        return state(who) != "up"

    def health(self, who: Combatant) -> tuple[int, int]:
        return who.stats.hp, who.stats.sheet.max_hp

    def has_action(self, table: Table, who: Combatant) -> bool:
        return bool(who.stats.paid or budget_left(who, "standard"))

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
        return [*ticks, "concentration"] if ticks else ()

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
        phases.note_turn_start(table, who)
        budgets.renew_turn(who)
        budgets.renew_reactions(table)
        harm.tick(table, who)

    def on_turn_end(self, table: Table, who: Combatant) -> None:
        if who.stats.paid or who.stats.surging:
            who.stats = evolve(who.stats, paid=(), surging=False)
        budgets.renew_reactions(table)

    def on_round_end(self, table: Table) -> None:
        budgets.renew_round(table)
        phases.forget_who_went(table)

    def on_homecoming(self, table: Table, who: Combatant) -> None:
        stats, sheet = who.stats, who.stats.sheet
        who.stats = evolve(
            stats,
            hp=min(stats.hp, sheet.max_hp),
            mp=min(stats.mp, sheet.max_mp),
            recoveries=min(stats.recoveries, sheet.max_recoveries),
        )

    def on_finish(self, table: Table) -> None:
        budgets.renew_round(table)
        for who in table.everyone:
            who.stats = evolve(who.stats, focus=0, has_surged=False)
            budgets.drop_held_actions(table, who)


def _load_tactics() -> BaseTactics[Stats]:
    from .tactics import BeaconTactics

    return BeaconTactics()


GAME = Game(
    name="beacon-ttrpg",
    title="BEACON",
    rules=BeaconRules(),
    view=BeaconView(),
    load_tactics=_load_tactics,
    fields=fields.FIELDS,
    own_verbs=VERBS,
    fight_verbs=("react", "act", "release", "surge", "skip", "phase"),
    importing=f"{__package__}.importing",
)
