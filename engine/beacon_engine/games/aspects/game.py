"""Aspects of Nature: its rules, and the game as a whole."""

from collections.abc import Iterable, Mapping, Sequence

from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Effect
from beacon_engine.rules.bases import BaseRules, BaseTactics
from beacon_engine.rules.rulebook import EffectRule

from . import fields
from .book import ATTRIBUTES, RULEBOOK
from .rules.actions import open_turn
from .rules.facts import OWN_FACTS
from .rules.stress import give_effect
from .stats import Combatant, Stats, Table, actions_left, book
from .verbs import VERBS
from .view import AspectsView

_VERBS_THAT_DEAL_STRESS = (
    "next",
    "turn",
    "act",
    "attack",
    "art",
    "power",
    "damage",
    "fatigue",
    "give",
)


class AspectsRules(BaseRules[Stats]):
    stats_type = Stats
    own_facts = OWN_FACTS
    rulebook = RULEBOOK
    has_criticals = True
    reserved_words = """
        against attribute boost rival rival_boost rival_snag snag stress vs
    """
    opening_phase = "declare"

    def create(self, table: Table, name: str, pc: bool, given: Data) -> Stats:
        return fields.create(table, name, pc, given)

    def edit(self, table: Table, who: Combatant, given: Data) -> None:
        fields.edit(table, who, given)

    def describe(self, who: Combatant) -> Data:
        dice = {attribute: who.stats.die(attribute) for attribute in ATTRIBUTES}
        lists = {"aspects": who.stats.aspects, "arts": who.stats.arts}
        return dice | {name: list(words) for name, words in lists.items() if words}

    def state(self, who: Combatant) -> str:
        return "incapacitated" if who.stats.felled_by else "up"

    def fights_on(self, who: Combatant) -> bool:
        """Actions are simultaneous, so one who fell this round counts until their turn is over."""
        return not who.stats.felled_by or (who.stats.in_round and not who.turns)

    def health(self, who: Combatant) -> tuple[int, int]:
        return who.stats.threshold("damage") - who.stats.damage, who.stats.threshold("damage")

    def has_action(self, table: Table, who: Combatant) -> bool:
        return actions_left(table, who) > 0

    def effects(self, table: Table) -> Mapping[str, EffectRule]:
        return book(table).effects

    def give(self, table: Table, who: Combatant, effect: Effect) -> None:
        give_effect(table, who, effect)

    def named_rolls(self, table: Table, verb: str) -> Iterable[str]:
        rules = book(table).effects.items()
        if verb in _VERBS_THAT_DEAL_STRESS:
            return ["save", "injury", *(name for name, rule in rules if rule.dice)]
        if verb in ("check", "contest"):
            return [name for name, rule in rules if rule.subtracts]
        return ()

    def phases(self, table: Table) -> Sequence[str]:
        return ("declare", "resolve")

    def phase_of(self, table: Table, who: Combatant) -> str:
        return "resolve"

    def sits_out(self, table: Table, who: Combatant) -> str | None:
        if who.stats.in_round:
            return None
        return "incapacitated" if who.stats.felled_by else "waiting"

    def on_arrival(self, table: Table, who: Combatant) -> None:
        if table.phase == "declare":
            who.stats = evolve(who.stats, in_round=not who.stats.felled_by)
        elif table.started:
            table.say(f"{who} waits for the next round.")

    def on_round_start(self, table: Table) -> None:
        for who in table.everyone:
            if who.stats.in_round == bool(who.stats.felled_by):
                who.stats = evolve(who.stats, in_round=not who.stats.felled_by)

    def on_turn_start(self, table: Table, who: Combatant) -> None:
        open_turn(table, who)

    def on_round_end(self, table: Table) -> None:
        for who in table.everyone:
            if who.stats.intent or who.stats.actions_taken or who.stats.slowed:
                who.stats = evolve(who.stats, intent="", actions_taken=0, slowed=0)

    def on_finish(self, table: Table) -> None:
        self.on_round_end(table)
        for who in table.everyone:
            who.stats = evolve(who.stats, in_round=False)


def _load_tactics() -> BaseTactics[Stats]:
    from .tactics import AspectsTactics

    return AspectsTactics()


GAME = Game(
    name="aspects",
    title="Aspects of Nature",
    rules=AspectsRules(),
    view=AspectsView(),
    load_tactics=_load_tactics,
    fields=fields.FIELDS,
    own_verbs=VERBS,
    fight_verbs=("declare", "act"),
    importing=f"{__package__}.importing",
)
