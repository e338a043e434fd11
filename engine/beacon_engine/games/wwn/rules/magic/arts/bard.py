"""The Bard's arts, where their keys are not enough."""

from beacon_engine.dice.notation import plus

from ....stats import Combatant, Table
from ... import health, morale
from ...checks import skill_level
from ...moments import Casting, Trial, on_casting, on_rest, on_save
from ..hooks import Cue, offered_if, on_use
from ..use import Use
from .marks import throw_off


def _check(table: Table, who: Combatant, name: str, score: str, skill: str, bonus: int = 0) -> int:
    dice = plus("2d6", who.stats.sheet.mod(score) + skill_level(table, who, skill) + bonus)
    what = f"{who}, {score.capitalize()}/{skill.capitalize()}"
    roll = table.roll(name, dice, who, own=True, prompt=what, plus_skill=who.pc)
    table.say(f"{what}: {roll}.")
    return roll.total


@on_casting("entangle-incantation")
def _entangle(table: Table, who: Combatant, casting: Casting) -> None:
    sung = _check(table, who, "check", "cha", "perform", 2)
    if sung >= _check(table, casting.who, "oppose", "int", "magic"):
        casting.stopped = True


@on_use("inspire-dread")
def _second_morale_check(use: Use) -> None:
    """It follows the first check, so those who failed that one are already fleeing."""
    standing = morale.still_fighting([each for each in use.targets if not each.pc])
    if not standing:
        use.table.warn("Nobody there is left to check morale.")
        return
    morale.check_morale(use.table, standing, "saves")
    for each in morale.still_fighting(standing):
        morale.check_instinct(use.table, each, "check")


@on_use("liberating-song")
def _free_a_mind(use: Use) -> None:
    for target in use.targets:
        throw_off(use, target, "mental")


@on_save("liberating-song")
def _second_save(table: Table, who: Combatant, save: Trial) -> None:
    save.made = save.made or save.reroll()


@offered_if("liberating-song")
def _was_mental(cue: Cue) -> bool:
    return "mental save" in cue.words


@on_rest("soothing-graces")
def _soothe(table: Table, who: Combatant, sleepers: list[Combatant]) -> None:
    """Whoever is soothed leaves the list, so that a second Bard adds nothing."""
    for each in [each for each in sleepers if each.side == who.side]:
        sleepers.remove(each)
        if each.stats.strain:
            table.tell(each, f"{who}'s soothing graces ease {each}'s sleep.")
            health.add_strain(table, each, -1)
