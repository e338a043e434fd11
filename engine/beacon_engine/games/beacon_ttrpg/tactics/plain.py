"""Plain play: one ordinary attack a turn, on a random foe."""

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import mean
from beacon_engine.rules.counters import has_uses

from ..book import Weapon
from ..rules.attacks import Attack, make_attack, weapons_of
from ..rules.budgets import budget_left
from ..rules.phases import NUMBERS, npcs_due, pc_went_last, pcs_to_go, phase_number
from ..stats import Combatant, Table, book, state


def take_turn(table: Table, who: Combatant) -> None:
    """Nothing is spent, since the turn ends straight after."""
    for _ in range(len(who.stats.paid) or budget_left(who, "standard")):
        if state(who) == "up" and (target := table.any_opponent(who)):
            attack = _best_attack(table, who)
            table.using = attack.name
            make_attack(table, attack, [target])
            table.using = ""


def _best_attack(table: Table, who: Combatant) -> Attack:
    weapons = weapons_of(table, who.stats.sheet)
    usable = [name for name in weapons if has_uses(who, name)]
    if not usable:
        return Attack(who, book(table).weapon["improvised-weapon"])
    best = usable[0] if len(usable) == 1 else max(usable, key=lambda name: _worth(weapons[name]))
    return Attack(who, weapons[best], name=best)


def _worth(weapon: Weapon) -> tuple[bool, bool, float]:
    return weapon.type != "stress", not weapon.mp, mean(parse_dice(weapon.damage))


def _wants_to_go(table: Table, pc: Combatant) -> bool:
    ranged = _best_attack(table, pc).weapon.ranged
    return phase_number(table) >= NUMBERS["skirmish" if ranged else "brawl"]


def next_pc(table: Table) -> Combatant | None:
    """The PC who goes now, if one wants to and the NPCs are not up."""
    if phase_number(table) < NUMBERS["skirmish"] or (pc_went_last(table) and npcs_due(table)):
        return None
    return next((who for who in pcs_to_go(table) if _wants_to_go(table, who)), None)
