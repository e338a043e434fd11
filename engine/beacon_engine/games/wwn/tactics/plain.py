"""One turn of plain play: all the usual attacks, each on a random foe."""

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import mean
from beacon_engine.model.text import exact
from beacon_engine.rules.counters import has_uses

from ..rules import morale
from ..rules.attack_rolls import AttackOptions
from ..rules.attacks import make_attack
from ..rules.conditions import reason_for
from ..rules.contests import is_grappling
from ..rules.strikes import Strike, strike_of, unarmed_strike
from ..stats import Combatant, Table, book
from .credit import using


def play_plainly(table: Table, who: Combatant) -> None:
    if who.effects and reason_for(table, who, "no_main"):
        return
    usual = unarmed_strike(table, who) if is_grappling(table, who) else strike_of(table, who)
    has_choice = who.counters or who.stats.sheet.named_attacks
    while (who.stats.round.main or who.stats.round.attacks) and (target := table.any_opponent(who)):
        strike = _best_left(table, who, usual) if has_choice else usual
        with using(table, strike.name):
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
