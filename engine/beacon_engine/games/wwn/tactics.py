"""How a fight of Worlds Without Number plays itself for the forecast."""

from beacon_engine.rules.bases import BaseTactics

from .rules import morale
from .rules.attacks import AttackOptions, make_attack
from .rules.conditions import helpless
from .rules.contests import is_grappling
from .rules.strikes import strike_of, unarmed_strike
from .stats import Combatant, Stats, Table


class WwnTactics(BaseTactics[Stats]):
    description = (
        "Everyone makes all their usual attacks, each on a random foe. A group checks morale at "
        "its first loss and when half are down, and whoever flees is out of the fight. Spells, "
        "Effort, Veteran's Luck, maneuvers, stabilizing, healing and the map are left out."
    )

    def dies_untended(self, table: Table, who: Combatant) -> bool:
        return who.stats.state in ("dying", "dead")

    def take_turn(self, table: Table, who: Combatant) -> None:
        if not who.pc and morale.is_due(table, who.side):
            morale.check_morale(table, morale.still_fighting(morale.group(table, who.side)))
        if helpless(table, who) or who.has("fleeing"):
            return
        strike = unarmed_strike(table, who) if is_grappling(table, who) else strike_of(table, who)
        while (who.stats.round.main or who.stats.round.attacks) and (
            target := table.any_opponent(who)
        ):
            make_attack(table, who, target, strike, AttackOptions())
            if target.stats.state != "up":
                morale.suggest_morale_check(table)
