"""Stabilizing the dying, and first aid."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.dice.notation import plus

from ..stats import Combatant, Table
from . import health
from .budgets import spend, update_round
from .checks import knows_skill, skill_check, skill_level
from .focus_uses import first_this_round, level_of


def heal_with_strain(
    table: Table, who: Combatant, amount: int, strain: int, magic: bool = False
) -> None:
    health.heal(table, who, amount, magic)
    if strain and who.stats.state != "dead":
        health.add_strain(table, who, strain)


def heal_skill(table: Table, medic: Combatant | None) -> int | None:
    """None if the sheet does not say."""
    if medic is None or not knows_skill(medic, "heal"):
        return None
    return skill_level(table, medic, "heal")


def stabilize(
    table: Table,
    medic: Combatant,
    who: Combatant,
    nokit: bool = False,
    skill: int | None = None,
    mod: int = 0,
) -> None:
    is_deft = first_this_round(table, medic, "gifted-chirurgeon", 1)
    spend(table, medic, "on-turn" if is_deft else "main")
    if who.stats.round.tended:
        table.warn(f"Only one try a round can be made to stabilize {who}.")
    update_round(who, tended=table.started)
    if skill is None:
        skill = heal_skill(table, medic) or 0
    bonus = skill + medic.stats.sheet.mod("dex", "int")
    difficulty = who.stats.stabilize_difficulty + (2 if nokit else 0)
    table.announce(f"{medic} tends {who}.", medic, who)
    if skill_check(table, medic, "Heal", bonus, difficulty, [("mod", mod)], about=("heal",)):
        who.stats = evolve(who.stats, state="stable", rounds_down=0)
        table.announce(f"{who} is stable.", who)


def give_first_aid(
    table: Table, by: Combatant | None, who: Sequence[Combatant], skill: int | None = None
) -> None:
    skill = heal_skill(table, by) if skill is None else skill
    is_gifted = by is not None and level_of(by, "gifted-chirurgeon") > 0
    for each in who:
        if each.stats.state == "up" and each.stats.hp >= each.stats.sheet.max_hp:
            table.warn(f"{each} is unhurt, and needs no first aid.")
        elif health.can_take_strain(table, each, 1):
            dice, prompt = plus("1d6", skill or 0), f"First aid for {each}"
            roll = table.roll("roll", dice, by, own=True, prompt=prompt, plus_skill=skill is None)
            table.tell(each, f"{prompt}: {roll}{', doubled (gifted-chirurgeon)' * is_gifted}.")
            heal_with_strain(table, each, max(0, roll.total) * (2 if is_gifted else 1), 1)
