"""What sensible play decides in the middle of an attack, a blow, a save or a casting."""

from typing import Any

from ..rules.moments import Hook
from ..rules.strikes import Strike
from ..stats import Combatant, Table
from .averages import average
from .kits import can_act, odds_of, reactors
from .weapons import shock_felt


class SensibleReflexes:
    def wants_luck(
        self, table: Table, by: Combatant, target: Combatant, strike: Strike, hit: bool
    ) -> bool:
        """Veteran's Luck decides a blow that would drop someone, if its Shock would not.

        A veteran who is down to half keeps it for their own skin, unless the blow ends the fight.
        """
        hp, damage = target.stats.hp, average(strike.damage)
        if hp > 2 * damage:
            return False
        odds = odds_of(table, by, target, strike)
        if not shock_felt(target, odds.shock) * odds.share < hp <= damage * odds.share:
            return False
        if hit:
            return can_act(table, target)
        return 2 * by.stats.hp > by.stats.sheet.max_hp or len(table.opponents(by)) == 1

    def answer(self, table: Table, hook: Hook[Any], subject: Combatant, moment: object) -> None:
        if users := reactors(table, hook.occasions):
            from .instants import answer

            answer(table, users, hook, subject, moment)
