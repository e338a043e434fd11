"""Saving throws, and skill checks against a difficulty."""

from collections.abc import Callable, Sequence

from beacon_engine.dice.notation import Dice, plus
from beacon_engine.dice.odds import at_least, percent

from ..stats import Combatant, Table
from .modifiers import Modifier, explained, from_effects, modifiers_text, total_of


def odds_of_reaching(target: int, wording: str = "to succeed") -> Callable[[Dice], str]:
    """Words the chance that some dice reach the target, for a question or a preview."""
    return lambda dice: f"{percent(at_least(dice, target))} {wording}"


def _record_check(
    table: Table, who: Combatant, what: str, how: str, made: bool, total: int
) -> bool:
    outcome = "success" if made else "failure"
    table.report_check(who, what, outcome, total)
    table.say(f"{who}, {what}: {how}, {outcome}.", who, public=f"{who}, {what}: {outcome}.")
    return made


def saving_throw(
    table: Table, who: Combatant, kind: str, situation: Sequence[Modifier] = (), name: str = "roll"
) -> bool:
    target = who.stats.sheet.save_target(kind, who.pc)
    modifiers = [*situation, *from_effects(table, who, "saves")]
    needs = min(20, max(2, target - total_of(modifiers)))
    what = f"{kind.capitalize()} save" if kind else "save"
    prompt = f"{who}, {what} vs {target}"
    if added := modifiers_text(modifiers):
        prompt += f", then{added}"
    roll = table.roll(name, "d20", who, own=True, prompt=prompt, odds=odds_of_reaching(needs))
    total = roll.total + total_of(modifiers)
    made = roll.natural == 20 or (roll.natural != 1 and total >= target)
    natural = f", a natural {roll.natural}" if made != (total >= target) else ""
    how = f"{explained(roll, modifiers)} vs {target}{natural}"
    return _record_check(table, who, what, how, made, total)


def is_aided(table: Table, who: Combatant, difficulty: int) -> bool:
    """Each comrade named by `aid=` checks against the same difficulty. One success is enough."""
    aided = False
    while helper := table.find(table.supplied_choice("aid", who)):
        bonus = 0 if helper.pc else helper.stats.sheet.skill
        aided |= skill_check(table, helper, "check to aid", bonus, difficulty, name="aid_roll")
    return aided


def skill_check(
    table: Table,
    who: Combatant,
    what: str,
    bonus: int,
    difficulty: int,
    situation: Sequence[Modifier] = (),
    name: str = "roll",
) -> bool:
    roll = table.roll(
        name,
        plus("2d6", bonus),
        who,
        own=True,
        prompt=f"{who}, {what} vs {difficulty}",
        odds=odds_of_reaching(difficulty - total_of(situation)),
        plus_skill=who.pc,
    )
    total = roll.total + total_of(situation)
    how = f"{explained(roll, situation)} vs {difficulty}"
    return _record_check(table, who, what, how, total >= difficulty, total)
