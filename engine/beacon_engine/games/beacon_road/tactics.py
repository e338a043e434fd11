"""How a fight of Beacon Road plays itself for the forecast."""

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import mean
from beacon_engine.rules.bases import BaseTactics
from beacon_engine.rules.counters import has_uses

from .rules.attacks import make_attack
from .rules.budgets import budget, spend
from .rules.strikes import Swing, every_strike, weapon_strike
from .rules.weapons import UNARMED
from .stats import Combatant, Stats, Table


class BeaconRoadTactics(BaseTactics[Stats]):
    description = (
        "Everyone is cautious, spends each Act on their most damaging ordinary attack against a "
        "random foe, marks a box on a heavy hit, and eases their worst wound. "
        "Powers, reactions, stress, healing and the map are left out."
    )

    def take_turn(self, table: Table, who: Combatant) -> None:
        strikes = every_strike(table, who)
        if len(strikes) > 1:
            strikes.sort(key=lambda strike: -mean(parse_dice(strike.damage())))
        while budget(table, who, "act").left and (target := table.any_opponent(who)):
            spend(table, who, "act")
            best = next((each for each in strikes if has_uses(who, each.wielded)), None)
            best = best or weapon_strike(table, who, Swing(with_=UNARMED))
            make_attack(table, who, [target], best, Swing())
