"""Beacon Road: its rules, and the game as a whole."""

from collections.abc import Iterable, Mapping, Sequence

from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.facts import Fact, Tally
from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Effect
from beacon_engine.rules.bases import BaseRules, BaseTactics
from beacon_engine.rules.protocols import HouseRule, Stop
from beacon_engine.rules.rulebook import EffectRule
from beacon_engine.rules.turns import first_due

from .book import RULEBOOK
from .fields import FIELDS
from .rules import facts, lingering, sheets, wounds
from .rules.budgets import budget
from .rules.rolls import forget_fresh_help
from .rules.sheet_warnings import warn_of_fields
from .stats import EDITIONS, Combatant, Stats, Table, conditions
from .verbs import VERBS
from .view import BeaconRoadView

PHASES = ("declare", "ambush", "rash", "monsters", "cautious")


class BeaconRoadRules(BaseRules[Stats]):
    stats_type = Stats
    rulebook = RULEBOOK
    has_criticals = True
    reserved_words = """
        action adv against armor attribute blessing block blocker box change charge coin cover
        crit crit_damage dis ease edition flanking from-melee healing into-melee long negate off
        off-hand parry piercing position protector prowl push ranged rating recovery reroll
        resist resisted slammed special splash survey take tier trauma two-handed unwary
        upgraded using vs with wound
    """
    overridden_by = sheets.OVERRIDDEN_BY
    own_house_rules = (
        HouseRule("edition", EDITIONS, "which text wins where the two disagree"),
        HouseRule(
            "ease",
            ("players", "auto", "ask"),
            "who is asked which wound eases: PCs, nobody or everyone",
        ),
        HouseRule("armor", ("halve", "negate"), "whether a box halves a hit's damage or stops it"),
    )
    own_facts = facts.OWN_FACTS
    opening_phase = "declare"
    rounds_an_hour = 600

    def facts_from(self, tally: Tally) -> Iterable[Fact]:
        return facts.facts_from(tally)

    def create(self, table: Table, name: str, pc: bool, given: Data) -> Stats:
        warn_of_fields(table, name, pc, given)
        return sheets.create(name, given)

    def edit(self, table: Table, who: Combatant, given: Data) -> None:
        warn_of_fields(table, who.name, who.pc, given)
        sheets.edit(table, who, given)

    def describe(self, who: Combatant) -> Data:
        return sheets.describe(who, FIELDS)

    def state(self, who: Combatant) -> str:
        return who.stats.state

    def fights_on(self, who: Combatant) -> bool:
        return who.stats.state == "up"

    def health(self, who: Combatant) -> tuple[int, int]:
        return who.stats.hp, who.stats.sheet.full_hp

    def has_action(self, table: Table, who: Combatant) -> bool:
        return budget(table, who, "act").left > 0

    def effects(self, table: Table) -> Mapping[str, EffectRule]:
        return conditions(table)

    def give(self, table: Table, who: Combatant, effect: Effect) -> None:
        wounds.afflict(table, who, effect)

    def named_rolls(self, table: Table, verb: str) -> Iterable[str]:
        if verb in ("next", "turn", "power"):  # Reflexes begin a turn
            return [name for name, rule in conditions(table).items() if rule.tick]
        return ("healing", "slammed") if verb == "give" else ()

    def named_choices(self, table: Table, verb: str) -> Iterable[str]:
        return ("ease",) if verb == "next" else ()

    def phases(self, table: Table) -> Sequence[str]:
        return PHASES

    def phase_of(self, table: Table, who: Combatant) -> str:
        if who.stats.ambushing:
            return "ambush"
        return "monsters" if not who.pc else "rash" if who.stats.rash else "cautious"

    def next_stop(self, table: Table) -> Stop[Stats] | None:
        """Nobody gets a second turn, so only the living who have not had theirs need be asked."""
        left = [w for w in table.everyone if (not w.turns or w.begun) and w.stats.state != "dead"]
        return first_due(table, left)

    def sits_out(self, table: Table, who: Combatant) -> str | None:
        if who.stats.state == "dead":
            return "dead"
        return "surprised" if who.has("surprised") else "waiting" if who.stats.late else None

    def on_arrival(self, table: Table, who: Combatant) -> None:
        if table.phase == "cautious" and not who.pc:
            who.stats = evolve(who.stats, late=True)
            table.say(f"{who} waits for the next round.")

    def on_start(self, table: Table) -> None:
        for who in table.everyone:
            # Acts and Reacts that were bought beforehand are kept for round 1.
            if who.stats.acts_spent or who.stats.reacts_spent:
                who.stats = evolve(who.stats, acts_spent=0, reacts_spent=0)

    def on_turn_start(self, table: Table, who: Combatant) -> None:
        wounds.tick(table, who)

    def on_turn_end(self, table: Table, who: Combatant) -> None:
        wounds.ease_one(table, who)
        if table.marks:
            forget_fresh_help(table)

    def on_round_end(self, table: Table) -> None:
        for who in table.everyone:
            who.stats = evolve(
                who.stats,
                rash=False,
                ambushing=False,
                late=False,
                acts_spent=0,
                reacts_spent=0,
                acts_bought=0,
                reacts_bought=0,
            )

    def on_homecoming(self, table: Table, who: Combatant) -> None:
        sheets.keep_within_maximums(who)

    def on_finish(self, table: Table) -> None:
        self.on_round_end(table)
        for who in table.everyone:
            lingering.leave_fight(table, who)


def _load_tactics() -> BaseTactics[Stats]:
    from .tactics import BeaconRoadTactics

    return BeaconRoadTactics()


GAME = Game(
    name="beacon-road",
    title="Beacon Road",
    rules=BeaconRoadRules(),
    view=BeaconRoadView(),
    load_tactics=_load_tactics,
    fields=FIELDS,
    own_verbs=VERBS,
    fight_verbs=(
        "protect",
        "rash",
        "cautious",
        "flip",
        "ambush",
        "act",
        "react",
        "push",
        "surprise",
    ),
    importing=f"{__package__}.importing",
)
