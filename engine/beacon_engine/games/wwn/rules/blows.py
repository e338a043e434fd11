"""What effects and foci do to one attack, beyond the figures of its `Strike`."""

from collections.abc import Collection

from beacon_engine.dice.notation import plus
from beacon_engine.rules.effects import lift

from ..book.modifiers import NumberKey
from ..stats import Combatant, Table
from .budgets import update_round
from .checks import saving_throw
from .conditions import end_on, reason_for
from .focus_uses import first_this_round, level_of
from .health import Harm, heal, hurt
from .modifiers import (
    Modifier,
    armor_class,
    dice_from_effects,
    from_effects,
    total_of,
    weapon_words,
)
from .moments import Attack, on_aim
from .strikes import Strike

VENOMS: dict[str, Harm] = {"envenomed": "lethal", "envenomed-to-stun": "nonlethal"}


def is_called_off(table: Table, who: Combatant, target: Combatant) -> bool:
    """Let what is in force on either of them answer an attack before it is made."""
    attack = on_aim.run(table, who, Attack(who, target, hit=False))
    return on_aim.run(table, target, attack).stopped


def added(
    table: Table, who: Combatant, strike: Strike, key: NumberKey, about: Collection[str]
) -> list[Modifier]:
    """What effects add. A strike's figures hold the foci and arts that suit its usual use, so
    those count here only as far as this attack differs, as when the weapon is thrown."""
    if not about:
        return []
    usual = weapon_words(strike.name, strike.traits, strike.ranged)
    change: dict[str, int] = {}
    for sign, words in ((1, about), (-1, usual)):
        for name, amount in from_effects(table, who, key, words, standing=True):
            change[name] = change.get(name, 0) + sign * amount
    differing = [(name, amount) for name, amount in change.items() if amount]
    return differing + from_effects(table, who, key, about, standing=False)


def shock_dealt(
    table: Table,
    who: Combatant,
    target: Combatant,
    strike: Strike,
    about: Collection[str],
    swarm: bool = False,
) -> int:
    """The Shock of a melee attack, if no shield stops it."""
    if strike.shock is None:
        return 0
    points = max(0, strike.shock.points + total_of(added(table, who, strike, "shock", about)))
    points = min([points, *(cap for _, cap in from_effects(table, target, "shock_cap", about))])
    if swarm:
        return 0 if target.has("total-defense") else points
    ac = armor_class(table, target, about=about).total
    if about and ac > strike.shock.limit:
        for name, taken_as in from_effects(table, who, "shock_as_ac", about):
            if taken_as <= strike.shock.limit < ac:
                table.say(f"To {who}'s Shock, {target} has AC {taken_as} ({name}).")
                ac = taken_as
    if ac > strike.shock.limit:
        return 0
    if about and (reason := reason_for(table, target, "stops_shock", about)):
        if reason == "close-combatant" and not target.has("total-defense"):
            table.say(f"{target} ignores Shock ({reason}), and so cannot cast this round.")
            update_round(target, hurt=table.started)
        return 0
    return points


def miss_damage(table: Table, who: Combatant, about: Collection[str]) -> int:
    total = 0
    for name, dice in dice_from_effects(table, who, "miss_damage", about):
        roll = table.roll("damage", dice, who, own=True, prompt=f"{who}'s miss, by {name}")
        table.say(f"Even a miss hurts ({name}): {roll}.")
        total += max(0, roll.total)
    return total


def after_blow(
    table: Table, who: Combatant, target: Combatant, about: Collection[str], hit: bool, dealt: int
) -> None:
    """What follows once an attack has dealt its damage or Shock, if any."""
    if dealt and "armed" in about:
        _poison(table, who, target)
    if hit and "melee" in about:
        for name, dice in dice_from_effects(table, target, "retaliates", about):
            roll = table.roll("extra", dice, target, prompt=f"{target}'s {name}")
            table.say(f"{target}'s {name} strikes back: {roll}.")
            hurt(table, who, max(0, roll.total), target, about=("magic", name))
    end_on(table, who, "attack", "hit" if hit else "", "harm" if hit or dealt else "")
    end_on(table, target, "attacked")


def drain(table: Table, who: Combatant, about: Collection[str], lost: int) -> None:
    """Heal an attacker who feeds on a hit, by no more than its victim lost."""
    for name, dice in dice_from_effects(table, who, "drains", about):
        if lost and who.stats.hp < who.stats.sheet.max_hp:
            roll = table.roll("extra", dice, who, own=True, prompt=f"{who}'s {name}")
            table.tell(who, f"{name.capitalize()}: {roll}.")
            heal(table, who, max(0, min(roll.total, lost)), magic=True)


def press_on(table: Table, who: Combatant) -> None:
    """After a kill, Whirlwind Assault gives another attack."""
    if table.started and first_this_round(table, who, "whirlwind-assault", 2):
        update_round(who, attacks=who.stats.round.attacks + 1)
        table.announce(f"{who} has another attack (whirlwind-assault).", who)


def _poison(table: Table, who: Combatant, target: Combatant) -> None:
    for name, harm in VENOMS.items():
        if venom := who.effect(name):
            lift(table, who, venom)
            if target.stats.state != "up":
                continue
            brewer = table.find(venom.source) or who
            sheet = brewer.stats.sheet
            roll = table.roll("extra", plus("2d6", sheet.rank), who, own=True, prompt="The venom")
            table.say(f"Venom: {roll}.")
            penalty = sheet.skill_in("heal") if level_of(brewer, "poisoner") == 2 else 0
            situation, about = [("poisoner", -penalty)], ("poison",)
            saved = saving_throw(table, target, "physical", situation, "save", about)
            amount = max(0, roll.total) // (2 if saved else 1)
            hurt(table, target, amount, who, "poison damage", harm, False, about)
