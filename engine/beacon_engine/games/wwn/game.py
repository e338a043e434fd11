"""Worlds Without Number: its rules, and the game as a whole."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.facts import Fact, Tally
from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Counter, Effect
from beacon_engine.model.text import counted
from beacon_engine.rules import effects
from beacon_engine.rules.bases import BaseRules, BaseTactics
from beacon_engine.rules.protocols import HouseRule, Stop
from beacon_engine.rules.rolls_and_choices import HIT_DICE
from beacon_engine.rules.rulebook import EffectRule
from beacon_engine.rules.shelf import at_hand

from . import fields
from .book import RULEBOOK
from .rules import advancement, effort, facts, flight, health, initiative, moments, morale
from .rules.arms import STAND_IN, lacks_weapon
from .rules.attacks import deal_grapple_damage
from .rules.budgets import actions_left, update_round
from .rules.conditions import helpless
from .rules.contests import take_hold
from .rules.focus_uses import focus_counters
from .stats import Combatant, Round, Stats, Table, book
from .verbs import VERBS
from .view import WwnView

_NEW_ROUND = Round()


class WwnRules(BaseRules[Stats]):
    stats_type = Stats
    rulebook = RULEBOOK
    reserved_words = """
        attribute catastrophic change charge check cover defend difficulty dual engaged forced
        free initiative kind long luck magic mod nokit nonlethal oppose points prone range
        ranged save size skill snap span spell strain surprised swarm throw unseen ward with
    """
    own_facts = facts.OWN_FACTS
    overridden_by = MappingProxyType({"hd": ("hp", "max_hp"), "armor": ("ac",)})
    own_house_rules = (
        HouseRule(
            "initiative", ("side", "individual"), "one roll for each side, or for each combatant"
        ),
    )

    def facts_from(self, tally: Tally) -> Iterable[Fact]:
        return facts.facts_from(tally)

    def create(self, table: Table, name: str, pc: bool, given: Data) -> Stats:
        return fields.create(table, name, given)

    def edit(self, table: Table, who: Combatant, given: Data) -> None:
        fields.edit(table, who, given)
        if who.stats.commitments:
            effort.forget_lost_pools(who, [each.name for each in self.sheet_counters(who)])
        if "hp" in given:
            morale.suggest_morale_check(table)

    def describe(self, who: Combatant) -> Data:
        return fields.describe(who)

    def sheet_counters(self, who: Combatant) -> Sequence[Counter]:
        sheet = who.stats.sheet
        by_class = advancement.class_counters(sheet) if sheet.classes else ()
        return [*by_class, *focus_counters(sheet)]

    def state(self, who: Combatant) -> str:
        return who.stats.state

    def fights_on(self, who: Combatant) -> bool:
        return who.stats.state == "up" and not (
            who.effects and (who.has("fleeing") or who.has("unconscious"))
        )

    def health(self, who: Combatant) -> tuple[int, int]:
        return who.stats.hp, who.stats.sheet.max_hp

    def has_action(self, table: Table, who: Combatant) -> bool:
        return bool(actions_left(table, who)[0] or who.stats.round.attacks)

    def effects(self, table: Table) -> Mapping[str, EffectRule]:
        return book(table).effects

    def give(self, table: Table, who: Combatant, effect: Effect) -> None:
        rule = book(table).effects.get(effect.name)
        if rule and rule.lasts and effect.ends is None:
            whole_round = rule.lasts == "round"
            ends = effects.with_the_round(table) if whole_round else effects.until_next_turn(who)
            effect = evolve(effect, ends=ends)
        if effect.name == "grappled":
            take_hold(table, table.find(effect.source), who)
        effects.bestow(table, who, effect)

    def is_by_nature(self, who: Combatant, effect: Effect) -> bool:
        came_with_it = who.has("summoned") and effect == Effect(effect.name, "boon")
        return came_with_it or effect.name.lower() in ("undead", "summoned")

    def named_rolls(self, table: Table, verb: str) -> Iterable[str]:
        if verb in ("add", "set"):
            return (HIT_DICE,)
        rules = book(table).effects
        borne = [effect.name for who in table.everyone for effect in who.effects]
        of_spells = ["saves", "amount"] if set(borne) - set(at_hand(rules)) else []
        if verb not in ("start", "next", "turn"):
            return of_spells if verb in ("attack", "damage", "heal") else ()
        names = dict.fromkeys([*at_hand(rules), *borne])
        ticks = [name for name in names if name in rules and rules[name].tick]
        ticks += [health.REGENERATION, *of_spells]
        return [*ticks, "grappled"] if verb == "next" else ticks

    def phases(self, table: Table) -> Sequence[str]:
        return initiative.sides(table)

    def phase_of(self, table: Table, who: Combatant) -> str:
        return who.side

    def sits_out(self, table: Table, who: Combatant) -> str | None:
        return helpless(table, who)

    def next_stop(self, table: Table) -> Stop[Stats] | None:
        return initiative.next_stop(table)

    def on_arrival(self, table: Table, who: Combatant) -> None:
        if table.started and initiative.is_individual(table) and who.stats.initiative is None:
            initiative.roll_own(table, who)
        hint = f"No weapon is named, so a {STAND_IN.replace('-', ' ')} stands in."
        if lacks_weapon(table, who) and not (table.events and table.events[-1].text == hint):
            table.say(hint)

    def on_start(self, table: Table) -> None:
        for who in table.everyone:
            who.stats = evolve(who.stats, round=_NEW_ROUND)
        morale.discount_old_losses(table)
        initiative.roll_initiative(table)

    def on_turn_start(self, table: Table, who: Combatant) -> None:
        if who.effects or who.stats.sheet.arts or who.stats.sheet.powers:
            health.tick(table, who)
            moments.on_turn_start.run(table, who, None)
            morale.suggest_morale_check(table)

    def on_turn_end(self, table: Table, who: Combatant) -> None:
        if who.stats.round.attacks:  # those not made are lost
            update_round(who, attacks=0)
        if not table.plays_itself:
            flight.offer_removal(table, who)

    def on_round_end(self, table: Table) -> None:
        for who in table.everyone:
            deal_grapple_damage(table, who)
            if who.effects:
                moments.on_round_end.run(table, who, None)
        for who in health.dying(table):
            health.bleed_out(table, who)
        for who in table.everyone:
            if who.stats.round is not _NEW_ROUND:
                who.stats = evolve(who.stats, round=_NEW_ROUND)
        morale.suggest_morale_check(table)

    def on_effect_end(self, table: Table, who: Combatant, effect: Effect) -> None:
        is_common = effect.kind == "tag" or effect.name in at_hand(book(table).effects)
        if not is_common and (function := moments.on_ending.functions.get(effect.name)):
            function(table, who, effect)

    def after_a_command(self, table: Table) -> None:
        flight.keep_the_offer_true(table)

    def on_homecoming(self, table: Table, who: Combatant) -> None:
        who.stats = evolve(who.stats, hp=min(who.stats.hp, who.stats.sheet.max_hp))
        if who.stats.hp > 0:
            who.stats = evolve(who.stats, state="up", rounds_down=0)

    def on_finish(self, table: Table) -> None:
        for who in table.everyone:
            effects.lift(table, who, who.effect("grappled"))
            effort.end_scene(table, who)
            lasting = tuple(span for span in who.stats.committed if span != "scene")
            who.stats = evolve(
                who.stats,
                round=_NEW_ROUND,
                committed=lasting,
                luck_spent=False,
                initiative=None,
                holds=None,
                wielded="",
            )
            if who.stats.state in ("stable", "out"):
                health.come_round(table, who)
            elif who.stats.state == "dying":
                left = counted(health.last_round(table, who) - table.round, "more round")
                table.warn(f"{who} is still dying, and has {left} to be stabilized.")


def _load_tactics() -> BaseTactics[Stats]:
    from .tactics import WwnTactics

    return WwnTactics()


GAME = Game(
    name="wwn",
    title="Worlds Without Number",
    rules=WwnRules(),
    view=WwnView(),
    load_tactics=_load_tactics,
    fields=fields.FIELDS,
    own_verbs=VERBS,
    fight_verbs=(
        "execute",
        "act",
        "screen",
        "defend",
        "morale",
        "instinct",
        "shove",
        "grapple",
        "escape",
        "drag",
        "shatter",
    ),
    importing=f"{__package__}.importing",
)
