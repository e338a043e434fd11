"""How a fight of Beacon Road plays itself for the forecast."""

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import mean
from beacon_engine.rules.bases import BaseTactics

from .rules.attacks import make_attack
from .rules.budgets import budget, spend
from .rules.strikes import Swing, every_strike
from .stats import Combatant, Stats, Table


class BeaconRoadTactics(BaseTactics[Stats]):
    description = (
        "Everyone is cautious, spends each Act on their most damaging ordinary attack against a "
        "random foe, marks a box on a heavy hit, and eases their worst wound. "
        "Powers, reactions, stress, healing and the map are left out."
    )

    def take_turn(self, table: Table, who: Combatant) -> None:
        strikes = every_strike(table, who)
        best = strikes[0]
        if len(strikes) > 1:
            best = max(strikes, key=lambda strike: mean(parse_dice(strike.damage())))
        while budget(table, who, "act").left and (target := table.any_opponent(who)):
            spend(table, who, "act")
            make_attack(table, who, [target], best, Swing())
