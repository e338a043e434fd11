"""Worlds Without Number's answers to the game protocol."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from attrs import evolve

from ... import effects
from ...game import Game, HouseRule
from ...rulebook import EffectRule
from ...state import Effect, Plain
from ...steps import Step
from ...text import counted
from ...turns import Stop
from ...view import Entry, Group, Line, Offer, Pane
from . import fields, health, initiative, lookup, morale, panes
from .attacks import Swing, crush, make_attack
from .book import RULEBOOK, SAVES, SCORES
from .budgets import actions_left, this_round
from .contests import is_grappling, take_hold
from .modifiers import armor_class, has_shield, helpless, speed
from .reworks import reworks
from .stats import Combatant, Round, Stats, Table, book
from .strikes import STAND_IN, bare_strike, lacks_weapon, strike_of
from .verbs import VERBS

_FRESH = Round()


def _dying(table: Table) -> list[Combatant]:
    return [who for who in table.everyone if who.stats.state == "dying"]


class WorldsWithoutNumber(Game[Stats]):
    name = "wwn"
    title = "Worlds Without Number"
    stats_type = Stats
    rulebook = RULEBOOK
    fields = fields.FIELDS
    hidden_by = MappingProxyType({"hd": ("hp", "max_hp"), "armor": ("ac",)})
    own_verbs = VERBS
    own_house_rules = (
        HouseRule(
            "initiative", ("side", "individual"), "one roll for each side, or for each combatant"
        ),
    )
    columns = panes.COLUMNS
    policy = (
        "Everyone makes all their usual attacks, each on a random foe. A group checks morale at "
        "its first loss and when half are down, and whoever flees is out of the fight. Spells, "
        "Effort, Veteran's Luck, maneuvers, stabilizing, healing and the map are left out."
    )

    def create(self, table: Table, name: str, pc: bool, given: Plain) -> Stats:
        return fields.create(table, name, given)

    def edit(self, table: Table, who: Combatant, given: Plain) -> None:
        fields.edit(table, who, given)
        if "hp" in given:
            morale.watch_losses(table)

    def describe(self, who: Combatant) -> Plain:
        return fields.describe(who)

    def state(self, who: Combatant) -> str:
        return who.stats.state

    def fights_on(self, who: Combatant) -> bool:
        return who.stats.state == "up" and not (
            who.effects and (who.has("fleeing") or who.has("unconscious"))
        )

    def dies_untended(self, who: Combatant) -> bool:
        return who.stats.state in ("dying", "dead")

    def numbers(self, table: Table, who: Combatant) -> Plain:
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
            "attacks": sheet.attacks,
            "dmg": strike.damage,
            "shock": str(strike.shock or "none"),
            "weapon": sheet.weapon or None,
            "speed": speed(who),
            **{name: getattr(sheet, name) for name in ("hd", "level", "ml", "inst", "skill")},
            **{name: getattr(sheet, score) for name, score in SCORES.items()},
            "initiative": stats.initiative,
            "luck_spent": stats.luck_spent,
        }

    def effects(self, table: Table) -> Mapping[str, EffectRule]:
        return book(table).effects

    def give(self, table: Table, who: Combatant, effect: Effect) -> None:
        lasts = book(table).effects[effect.name].lasts
        if lasts and effect.ends is None:
            whole_round = lasts == "round"
            ends = effects.with_the_round(table) if whole_round else effects.until_next_turn(who)
            effect = evolve(effect, ends=ends)
        if effect.name == "grappled":
            take_hold(table, table.find(effect.source), who)
        effects.bestow(table, who, effect)

    def named_rolls(self, table: Table, verb: str) -> Iterable[str]:
        if verb == "add":
            return (fields.HIT_DICE,)
        if verb not in ("start", "next", "turn"):
            return ()
        ticks = [name for name, rule in book(table).effects.items() if rule.tick]
        return [*ticks, "grappled"] if verb == "next" else ticks

    def phases(self, table: Table) -> Sequence[str]:
        return initiative.sides(table)

    def phase_of(self, table: Table, who: Combatant) -> str:
        return who.side

    def sits_out(self, table: Table, who: Combatant) -> str | None:
        return helpless(table, who)

    def next_stop(self, table: Table) -> Stop[Stats] | None:
        return initiative.next_stop(table)

    def groups(self, table: Table) -> Sequence[Group]:
        return initiative.groups(table)

    def on_arrival(self, table: Table, who: Combatant) -> None:
        if table.started and initiative.is_individual(table) and who.stats.initiative is None:
            initiative.roll_own(table, who)
        hint = f"No weapon is named, so a {STAND_IN.replace('-', ' ')} stands in."
        if lacks_weapon(who.stats.sheet) and not (table.events and table.events[-1].text == hint):
            table.say(hint)

    def on_start(self, table: Table) -> None:
        for who in table.everyone:
            who.change(round=_FRESH)
        morale.discount_old_losses(table)
        initiative.roll_initiative(table)

    def on_turn_start(self, table: Table, who: Combatant) -> None:
        if who.effects:
            health.tick(table, who)
            morale.watch_losses(table)

    def on_turn_end(self, table: Table, who: Combatant) -> None:
        if who.stats.round.attacks:  # those not made are lost
            this_round(who, attacks=0)

    def on_round_end(self, table: Table) -> None:
        for who in table.everyone:
            crush(table, who)
        for who in _dying(table):
            health.bleed_out(table, who)
        for who in table.everyone:
            if who.stats.round is not _FRESH:
                who.change(round=_FRESH)
        morale.watch_losses(table)

    def on_finish(self, table: Table) -> None:
        for who in table.everyone:
            effects.lift(table, who, who.effect("grappled"))
            lasting = tuple(span for span in who.stats.committed if span != "scene")
            who.change(
                round=_FRESH, committed=lasting, luck_spent=False, initiative=None, holds=None
            )
            if who.stats.state in ("stable", "out"):
                health.come_round(table, who)
            elif who.stats.state == "dying":
                left = counted(health.last_round(table, who) - table.round, "more round")
                table.warn(f"{who} is still dying, and has {left} to be stabilized.")

    def cells(self, table: Table, who: Combatant) -> Sequence[Line]:
        return panes.cells(table, who)

    def panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.panes(table, who)

    def vitals(self, table: Table, who: Combatant) -> Line:
        return panes.vitals(table, who)

    def condition(self, table: Table, who: Combatant) -> str:
        stats = who.stats
        strain = f", {stats.strain} System Strain" if stats.strain else ""
        return f"{stats.hp}/{stats.sheet.max_hp} HP{strain}"

    def entries(self, table: Table) -> Iterable[Entry]:
        return lookup.entries(table)

    def prompt(self, table: Table) -> str:
        hints = [f"{who} dies as {health.deadline(table, who)}." for who in _dying(table)]
        hints += [f"{morale.reason(table, side)}: morale?" for side in morale.due(table)]
        if table.active and (left := table.active.stats.round.attacks):
            hints.insert(0, f"{table.active} has {counted(left, 'attack')} left.")
        return " ".join(hints)

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        return ["morale"] * bool(morale.due(table)) + ["stabilize"] * bool(_dying(table))

    def reworks(self, table: Table, step: Step) -> Iterable[Offer]:
        return reworks(table, step)

    def take_turn(self, table: Table, who: Combatant) -> None:
        if not who.pc and morale.is_due(table, who.side):
            morale.check_morale(table, morale.steady(morale.group(table, who.side)))
        if helpless(table, who) or who.has("fleeing"):
            return
        strike = bare_strike(table, who) if is_grappling(table, who) else strike_of(table, who)
        while (who.stats.round.main or who.stats.round.attacks) and (
            target := table.any_opponent(who)
        ):
            make_attack(table, who, target, strike, Swing())
            if target.stats.state != "up":
                morale.watch_losses(table)
