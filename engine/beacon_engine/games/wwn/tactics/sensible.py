"""One turn of sensible or ruthless play: whatever is worth the most, in hit points."""

from ..rules import morale
from ..rules.actions import take_action
from ..rules.attack_rolls import AttackOptions
from ..rules.attacks import make_attack
from ..rules.budgets import actions_left, update_round
from ..rules.moments import Attack
from ..rules.swarms import swarm
from ..rules.tending import stabilize
from ..stats import Combatant, Table
from . import care
from .credit import using
from .kits import Kit, can_act, kit_of, reactors
from .owning import AFTERWARDS
from .weapons import Aim, aim_at, band_for, focused_aim

_MOST_MAINS = 5  # in one turn, whatever keeps granting them


def play_turn(table: Table, who: Combatant, focuses: bool) -> None:
    if who.effects and who.has("prone") and actions_left(table, who)[1]:
        take_action(table, who, "stand-up")
    if kit_of(table, who).options:
        _use_what_takes_no_main(table, who, focuses)
    for _ in range(_MOST_MAINS):
        stats = who.stats.round
        if not (stats.main or stats.attacks) or not can_act(table, who):
            break
        if (kit := kit_of(table, who)).idle or not (opponents := _in_order(table, who, focuses)):
            break
        _spend_main(table, who, kit, opponents, focuses)
    if care.tends_for_free(who) and can_act(table, who) and (dying := care.patient_of(table, who)):
        stabilize(table, who, dying)


def _in_order(table: Table, who: Combatant, focuses: bool) -> list[Combatant]:
    """Their opponents. For those who spread their attacks, a random one is first."""
    found = table.opponents(who)
    if focuses or len(found) < 2:
        return found
    first = table.roll("target", f"d{min(len(found), 1000)}").total - 1
    return found[first:] + found[:first]


def _aim(
    table: Table, who: Combatant, opponents: list[Combatant], focuses: bool, attacks: int = 0
) -> Aim | None:
    kit = kit_of(table, who)
    if focuses:
        return focused_aim(table, who, kit, opponents, attacks)
    return aim_at(table, who, kit, opponents[0], attacks) if opponents else None


def _use_what_takes_no_main(table: Table, who: Combatant, focuses: bool) -> None:
    from .casting import best_plan, carry_out

    for option in kit_of(table, who).options:
        action = option.known.power.action
        if action in ("main", "both") or not can_act(table, who):
            continue
        if action == "move" and not actions_left(table, who)[1]:
            continue
        opponents = _in_order(table, who, focuses)
        if opponents and (plan := best_plan(table, who, [option], opponents, focuses)):
            carry_out(table, who, plan)


def _spend_main(
    table: Table, who: Combatant, kit: Kit, opponents: list[Combatant], focuses: bool
) -> None:
    aim = _aim(table, who, opponents, focuses)
    worth, patient = aim.worth if aim else 0, None
    if who.stats.round.main and not who.stats.round.attacks:
        dying = None if care.tends_for_free(who) else care.patient_of(table, who)
        if dying and (tending := care.worth_of_tending(table, who, dying)) > worth:
            worth, patient = tending, dying
        if kit.options:
            from .casting import best_plan, carry_out

            costs = ("main", "both") if actions_left(table, who)[1] else ("main",)
            options = [each for each in kit.options if each.known.power.action in costs]
            if plan := best_plan(table, who, options, opponents, focuses, worth):
                carry_out(table, who, plan)
                return
    if patient:
        stabilize(table, who, patient)
        return
    attacks = aim.odds.strike.attacks if aim else 0
    while aim:
        _attack(table, who, aim)
        if not who.stats.round.attacks or not can_act(table, who):
            break
        aim = _aim(table, who, _in_order(table, who, focuses), focuses, attacks)
    if who.stats.round.attacks:
        update_round(who, attacks=0)


def _attack(table: Table, who: Combatant, aim: Aim) -> None:
    target, strike = aim.target, aim.odds.strike
    had = target.stats.hp
    band = [] if who.stats.round.attacks else band_for(table, who, aim)
    with using(table, strike.name):
        if band:
            [hit] = swarm(table, band, [target], lambda _: strike, AttackOptions())
        else:
            hit = make_attack(table, who, target, strike, AttackOptions())
    if users := reactors(table, AFTERWARDS):
        from .instants import follow_up

        follow_up(table, users, Attack(who, target, hit, strike.ranged), target.stats.hp < had)
    if target.stats.state != "up" or who.stats.state != "up":
        morale.suggest_morale_check(table)
