"""How a fight of Worlds Without Number plays itself for the forecast."""

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import mean
from beacon_engine.model.text import exact
from beacon_engine.rules.bases import BaseTactics
from beacon_engine.rules.counters import has_uses

from .rules import morale
from .rules.attack_rolls import AttackOptions
from .rules.attacks import make_attack
from .rules.conditions import helpless, reason_for
from .rules.contests import is_grappling
from .rules.strikes import Strike, strike_of, unarmed_strike
from .stats import Combatant, Stats, Table, book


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
        if who.effects and reason_for(table, who, "no_main"):
            return
        usual = unarmed_strike(table, who) if is_grappling(table, who) else strike_of(table, who)
        has_choice = who.counters or who.stats.sheet.named_attacks
        while (who.stats.round.main or who.stats.round.attacks) and (
            target := table.any_opponent(who)
        ):
            strike = _best_left(table, who, usual) if has_choice else usual
            make_attack(table, who, target, strike, AttackOptions())
            if target.stats.state != "up":
                morale.suggest_morale_check(table)


def _best_left(table: Table, who: Combatant, usual: Strike) -> Strike:
    """The most damaging that has a use left, of the usual, the named and the counted attacks."""
    counted = filter(None, (exact(each.name, book(table).weapon) for each in who.counters))
    names = [*counted, *(attack.name for attack in who.stats.sheet.named_attacks)]
    others = [] if is_grappling(table, who) else [strike_of(table, who, name) for name in names]
    usable = [strike for strike in (usual, *others) if has_uses(who, strike.name)]
    if not usable:
        return strike_of(table, who, "unarmed")
    return max(usable, key=lambda strike: strike.attacks * mean(parse_dice(strike.damage)))
