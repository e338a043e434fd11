"""Saving throws, and skill checks against a difficulty."""

from collections.abc import Callable, Collection, Sequence

from beacon_engine.dice.notation import Dice, edge, plus
from beacon_engine.dice.odds import at_least, percent

from ..stats import Combatant, Table
from .conditions import end_on, twice
from .focus_uses import can_use, level_of, use
from .modifiers import (
    Modifier,
    dice_from_effects,
    explained,
    from_effects,
    modifiers_text,
    net_edge,
    total_of,
)
from .moments import Hook, Trial, may_hook, on_check, on_save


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
    table: Table,
    who: Combatant,
    kind: str,
    situation: Sequence[Modifier] = (),
    name: str = "roll",
    about: Collection[str] = (),
) -> bool:
    """`about` says what it is against, such as `magic` or `poison`."""
    about, hooked = (*about, kind), may_hook(table, who) or table.style != "plain"

    def roll() -> bool:
        return _roll_save(table, who, kind, situation, name, about)

    if hooked:
        on_save.prepare(table, who)
    made = roll()
    if hooked:
        made = _reconsidered(table, on_save, Trial(who, kind, made, roll, about))
    end_on(table, who, "save")
    return made


def _reconsidered(table: Table, hook: Hook[Trial], trial: Trial) -> bool:
    """Whether it is made, once effects and arts have had their say."""
    rolled = trial.made
    if hook.run(table, trial.who, trial).made != rolled:
        table.outcome = "success" if trial.made else "failure"
        table.announce(f"For {trial.who}, that makes it a {table.outcome}.", trial.who)
    return trial.made


def _roll_save(
    table: Table,
    who: Combatant,
    kind: str,
    situation: Sequence[Modifier],
    name: str,
    about: Collection[str],
) -> bool:
    target = who.stats.sheet.save_target(kind, who.pc)
    modifiers = [*situation, *from_effects(table, who, "saves", about)]
    if "magic" in about and _is_near_a_nullifier(table, who):
        modifiers.append(("nullifier", 2))
    needs = min(20, max(2, target - total_of(modifiers)))
    what = f"{kind.capitalize()} save" if kind else "save"
    way, why = net_edge(twice(table, who, "saves_twice", about))
    prompt = f"{who}, {what} vs {target}{why}"
    if added := modifiers_text(modifiers):
        prompt += f", then{added}"
    dice = "d20" + edge(way)
    odds = odds_of_reaching(needs)
    roll = table.roll(name, dice, who, own=True, what=what, prompt=prompt, odds=odds)
    total = roll.total + total_of(modifiers)
    made = roll.natural == 20 or (roll.natural != 1 and total >= target)
    natural = f", a natural {roll.natural}" if made != (total >= target) else ""
    how = f"{explained(roll, modifiers)}{why} vs {target}{natural}"
    if not made and "magic" in about and can_use(who, "nullifier", 1):
        use(table, who, "nullifier", 1)
        made, how = True, f"{how}, turned by nullifier"
    return _record_check(table, who, what, how, made, total)


def _is_near_a_nullifier(table: Table, who: Combatant) -> bool:
    """The tracker keeps no places, so any living one of their side is near."""
    return any(each.side == who.side and level_of(each, "nullifier") for each in table.living)


def knows_skill(who: Combatant, skill: str) -> bool:
    """Whether the sheet says what their level in it is."""
    sheet = who.stats.sheet
    return bool(sheet.classes) or skill in sheet.skills or "polymath" in sheet.chosen_foci


def skill_level(table: Table, who: Combatant, skill: str) -> int:
    """For a check. A character with a class who lacks the skill has −1."""
    sheet = who.stats.sheet
    level = -1 if sheet.is_untrained(skill) else sheet.skill_in(skill)
    return max([level, *(least for _, least in from_effects(table, who, "least_skill", (skill,)))])


def check_dice(table: Table, who: Combatant, about: Collection[str]) -> tuple[str, str]:
    """A skill check's dice, and words that say why if they are not 2d6. The most dice count."""
    given = dice_from_effects(table, who, "check_dice", about)
    name, dice = max(given, key=lambda each: each[1], default=("", "2d6"))
    return dice, f" ({name})" if name else ""


def is_aided(table: Table, who: Combatant, difficulty: int, skill: str = "") -> bool:
    """Each comrade named by `aid=` checks against the same difficulty. One success is enough."""
    aided = False
    while helper := table.find(table.supplied_choice("aid", who)):
        bonus = 0 if helper.pc else helper.stats.sheet.skill
        bonus = skill_level(table, helper, skill) if skill else bonus
        aided |= skill_check(
            table, helper, "check to aid", bonus, difficulty, (), "aid_roll", (skill,)
        )
    return aided


def skill_check(
    table: Table,
    who: Combatant,
    what: str,
    bonus: int,
    difficulty: int,
    situation: Sequence[Modifier] = (),
    name: str = "roll",
    about: Collection[str] = (),
) -> bool:
    """`about` has the skill's name."""
    on_check.prepare(table, who)
    dice, why = check_dice(table, who, about)
    situation = [*situation, *from_effects(table, who, "checks", about)]

    def roll() -> bool:
        rolled = table.roll(
            name,
            plus(dice, bonus),
            who,
            own=True,
            what=what,
            prompt=f"{who}, {what} vs {difficulty}",
            odds=odds_of_reaching(difficulty - total_of(situation)),
            plus_skill=who.pc,
        )
        total = rolled.total + total_of(situation)
        how = f"{explained(rolled, situation)}{why} vs {difficulty}"
        return _record_check(table, who, what, how, total >= difficulty, total)

    made = _reconsidered(table, on_check, Trial(who, what, roll(), roll))
    end_on(table, who, "check")
    return made
