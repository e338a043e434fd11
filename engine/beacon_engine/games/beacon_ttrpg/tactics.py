"""How a fight plays itself for the forecast."""

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import mean
from beacon_engine.rules import turns
from beacon_engine.rules.bases import BaseTactics

from .book import Weapon
from .rules.attacks import Attack, arms, make_attack
from .rules.budgets import left
from .rules.phases import NUMBERS, npcs_due, pc_went_last, pcs_to_go, present
from .stats import Combatant, Stats, Table, state

POLICY = (
    "Each turn is one attack, the most damaging that costs no MP, on a random foe. PCs go in "
    "Skirmish if it is ranged and in Brawl if not, alternating with the NPCs. Surge, Full Attack, "
    "Defend, Refresh, channeling, reactions, the Wound and Overstress tables and the map are "
    "left out."
)


def _best_weapon(table: Table, who: Combatant) -> Weapon:
    first, *others = weapons = list(arms(table, who.stats.sheet).values())
    if not others:
        return first
    return max(weapons, key=lambda w: (w.type != "stress", not w.mp, mean(parse_dice(w.damage))))


def take_turn(table: Table, who: Combatant) -> None:
    """Nothing is spent, since the turn ends straight after."""
    for _ in range(len(who.stats.paid) or left(who, "standard")):
        if state(who) == "up" and (target := table.any_opponent(who)):
            make_attack(table, Attack(who, _best_weapon(table, who)), [target])


def _wants_to_go(table: Table, pc: Combatant) -> bool:
    return present(table) >= NUMBERS["skirmish" if _best_weapon(table, pc).ranged else "brawl"]


def play_on(table: Table) -> None:
    if table.active:
        take_turn(table, table.active)
    pc = None
    if present(table) >= NUMBERS["skirmish"] and not (pc_went_last(table) and npcs_due(table)):
        pc = next((who for who in pcs_to_go(table) if _wants_to_go(table, who)), None)
    turns.advance(table, pc)


class BeaconTactics(BaseTactics[Stats]):
    description = POLICY

    def take_turn(self, table: Table, who: Combatant) -> None:
        take_turn(table, who)

    def play_on(self, table: Table) -> None:
        play_on(table)
