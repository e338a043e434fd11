"""Taking one of the book's combat actions."""

from beacon_engine.model.errors import Refusal
from beacon_engine.rules.effects import lift

from ..book import COSTS, Cost, combat_actions
from ..stats import Combatant, Table, book
from .arms import arms_of
from .budgets import spend, update_round
from .conditions import give_effect, reason_for
from .contests import is_grappling, most_screened
from .focus_uses import level_of
from .modifiers import has_shield
from .strikes import strike_of, strike_with


def take_action(table: Table, who: Combatant, name: str, detail: str = "") -> None:
    action = combat_actions()[name]
    cost = _cost(table, who, name)
    what = "" if name in COSTS else f": {name.replace('-', ' ')}{detail and ', '}{detail}"
    article = "an" if cost in ("on-turn", "instant") else "a"
    table.announce(f"{who} takes {article} {COSTS[cost]} action{what}.", who)
    if name == "cast-spell":
        warn_of_spoiled_casting(table, who)
    if name in ("run", "charge") and is_grappling(table, who):
        table.warn(f"{who} is in a grapple, and cannot move.")
    spend(table, who, cost)
    if action.attack:
        update_round(who, attacks=strike_of(table, who).attacks, opening=name)
    if action.gives:
        give_effect(table, who, action.gives)
    if action.clears and not who.has(action.clears):
        table.warn(f"{who} is not {action.clears}.")
    lift(table, who, who.effect(action.clears))


def _cost(table: Table, who: Combatant, name: str) -> Cost:
    if name == "reload":
        return _reload_cost(table, who)
    if name == "fighting-withdrawal" and level_of(who, "close-combatant") == 2:
        return "on-turn"
    return combat_actions()[name].cost


def _reload_cost(table: Table, who: Combatant) -> Cost:
    """For the weapon in hand, or else the first carried one that shoots."""
    strikes = [strike_of(table, who), *(strike_with(table, who, a) for a in arms_of(table, who))]
    traits = next((each.traits for each in strikes if each.ranged), ())
    if level_of(who, "deadeye") == 2 and {"R", "SR"} & {*traits}:
        return "on-turn"
    if "R" not in traits:
        return "main"
    return "on-turn" if who.stats.sheet.skill_in("shoot") >= 1 else "move"


def warn_of_spoiled_casting(table: Table, who: Combatant) -> None:
    if who.stats.round.hurt:
        table.warn(f"{who} has taken damage this round, and cannot cast.")
    if who.has("grappled"):
        table.warn(f"{who} is grappled, and too jostled to cast.")
    if reason := reason_for(table, who, "no_casting"):
        table.warn(f"{who} cannot cast: {reason}.")
    if is_hindered(table, who):
        table.warn(f"Armor or a shield would usually spoil {who}'s spell.")


def is_hindered(table: Table, who: Combatant) -> bool:
    worn, training = who.stats.sheet.armor, level_of(who, "armored-magic")
    if not training:
        return bool(worn) or has_shield(who)
    armor = book(table).armor.get(worn)
    return training == 1 and bool(armor and armor.bulky)


def screen(table: Table, who: Combatant, ward: Combatant | None) -> None:
    if ward is who:
        raise Refusal(f"{who} can screen only someone else. Name the ally.")
    take_action(table, who, "screen")
    if not most_screened(who):
        table.warn(f"{who} needs level 1 in a combat skill to screen, and so will stop nobody.")
    if ward is None:
        table.say("No ward is named, so the checks are left to the GM.")
        return
    give_effect(table, who, "screening", ward)
    table.announce(f"{who} stands before {ward}.", who, ward)
