"""Beacon Road's answers to the game protocol."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from ...dice.notation import parse_dice
from ...dice.odds import mean
from ...effects import lift
from ...game import Game, HouseRule
from ...rulebook import EffectRule
from ...state import Effect, Plain
from ...steps import Step
from ...view import Entry, Line, Offer, Pane
from . import fields, lookup, panes, wounds
from .attacks import make_attack
from .book import DEFENSES, RULEBOOK
from .budgets import budget, spend
from .modifiers import defense
from .reworks import reworks
from .stats import BOXES, Combatant, Stats, Table, conditions
from .strikes import Swing, every_strike
from .verbs import VERBS

PHASES = ("declare", "ambush", "rash", "monsters", "cautious")
_FRESH_BUDGETS = {"acts_spent": 0, "reacts_spent": 0, "acts_bought": 0, "reacts_bought": 0}


class BeaconRoad(Game[Stats]):
    name = "beacon-road"
    title = "Beacon Road"
    stats_type = Stats
    rulebook = RULEBOOK
    fields = fields.FIELDS
    hidden_by = MappingProxyType({"defense": DEFENSES})
    own_verbs = VERBS
    own_house_rules = (
        HouseRule("edition", ("summary", "core"), "which text wins where the two disagree"),
        HouseRule(
            "ease",
            ("players", "auto", "ask"),
            "who is asked which wound eases: PCs, nobody or everyone",
        ),
        HouseRule("armor", ("halve", "negate"), "whether a box halves a hit's damage or stops it"),
    )
    opening_phase = "declare"
    columns = panes.COLUMNS
    public_flags = ("staggered",)
    policy = (
        "Everyone is cautious, spends each Act on their most damaging ordinary attack against a "
        "random foe, marks a box on a heavy hit, and eases their worst wound. "
        "Powers, reactions, stress, healing and the map are left out."
    )

    def create(self, table: Table, name: str, pc: bool, given: Plain) -> Stats:
        return fields.create(name, given)

    def edit(self, table: Table, who: Combatant, given: Plain) -> None:
        fields.edit(table, who, given)

    def describe(self, who: Combatant) -> Plain:
        return fields.describe(who)

    def state(self, who: Combatant) -> str:
        return who.stats.state

    def numbers(self, table: Table, who: Combatant) -> Plain:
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
            **{f"max_{box}": sheet.all_boxes(box) for box in BOXES},
            "traumas": len(stats.traumas),
            "tier": sheet.tier,
            "harm": [{"level": harm.level, "text": harm.text} for harm in stats.harm],
        }

    def effects(self, table: Table) -> Mapping[str, EffectRule]:
        return conditions(table)

    def give(self, table: Table, who: Combatant, effect: Effect) -> None:
        wounds.afflict(table, who, effect)

    def named_rolls(self, table: Table, verb: str) -> Iterable[str]:
        if verb in ("next", "turn"):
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

    def sits_out(self, table: Table, who: Combatant) -> str | None:
        if who.stats.state == "dead":
            return "dead"
        return "surprised" if who.has("surprised") else "waiting" if who.stats.late else None

    def on_arrival(self, table: Table, who: Combatant) -> None:
        if table.phase == "cautious" and not who.pc:
            who.change(late=True)
            table.say(f"{who} waits for the next round.")

    def on_start(self, table: Table) -> None:
        for who in table.everyone:
            who.change(acts_spent=0, reacts_spent=0)  # what was bought beforehand is for round 1

    def on_turn_start(self, table: Table, who: Combatant) -> None:
        wounds.tick(table, who)

    def on_turn_end(self, table: Table, who: Combatant) -> None:
        wounds.ease_one(table, who)

    def on_round_end(self, table: Table) -> None:
        for who in table.everyone:
            who.change(rash=False, ambushing=False, late=False, **_FRESH_BUDGETS)

    def on_finish(self, table: Table) -> None:
        self.on_round_end(table)
        for who in table.everyone:
            for effect in who.effects:
                if effect.kind in ("boon", "stance"):
                    lift(table, who, effect)

    def cells(self, table: Table, who: Combatant) -> Sequence[Line]:
        return panes.cells(table, who)

    def panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.panes(table, who)

    def vitals(self, table: Table, who: Combatant) -> Line:
        return panes.vitals(table, who)

    def condition(self, table: Table, who: Combatant) -> str:
        stats = who.stats
        stress = [f"{stats.stress} stress"] if who.pc else []
        return ", ".join([f"{stats.hp}/{stats.sheet.full_hp} HP", *stress, *stats.traumas])

    def entries(self, table: Table) -> Iterable[Entry]:
        return lookup.entries(table)

    def prompt(self, table: Table) -> str:
        declaring = table.phase == "declare"
        return "Who is rash this round? Every PC starts out cautious." if declaring else ""

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        return ("flip",) if table.phase == "declare" else ()

    def reworks(self, table: Table, step: Step) -> Iterable[Offer]:
        return reworks(table, step)

    def take_turn(self, table: Table, who: Combatant) -> None:
        strikes = every_strike(table, who)
        best = (
            max(strikes, key=lambda s: mean(parse_dice(s.damage()))) if strikes[1:] else strikes[0]
        )
        while budget(table, who, "act").left and (target := table.any_opponent(who)):
            spend(table, who, "act")
            make_attack(table, who, [target], best, Swing())
