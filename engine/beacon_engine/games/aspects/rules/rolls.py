"""Attribute rolls: the exploding die, boosts and snags, and what injuries do to them."""

import re
from typing import NamedTuple

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import at_least, mean, percent
from beacon_engine.rules import effects

from ..stats import Combatant, Table, effects_on

_PLAIN_DICE = re.compile(r"d(?:4|6|8|12|20)(?=\s*(?:$|[-+*×/)]))", re.IGNORECASE)


class Pool(NamedTuple):
    """An attribute roll as it stands, before any die is thrown."""

    die: str
    dice: str  # what the player rolls
    penalties: list[tuple[str, str]]  # an effect's name, and the dice that it takes off
    fixed: int  # the effect, if no roll can change it
    causes: list[str]  # the effects that changed the roll

    @property
    def notation(self) -> str:
        """The whole roll as dice, penalties included."""
        less = "".join(f" - ({dice})" for _, dice in self.penalties)
        return str(self.fixed) if self.fixed else self.dice + less


class Goal(NamedTuple):
    """What the odds of a roll are given for."""

    effect: int
    words: str


class Rolled(NamedTuple):
    effect: int
    shown: str


def exploding(dice: str) -> str:
    """The same amount, with each plain die of the sequence exploding."""
    return _PLAIN_DICE.sub(r"\g<0>!", dice)


def _d4s(count: int) -> str:
    return f"{count}d4" if count > 1 else "d4"


def pool(table: Table, who: Combatant, attribute: str, boosts: int = 0, snags: int = 0) -> Pool:
    die, weight, fixed = who.stats.die(attribute), 1, 0
    penalties, causes = [], []
    for name, rule in effects_on(table, who):
        if attribute in rule.attributes:
            boosts, snags = boosts + rule.boosts, snags + rule.snags
            die, fixed = rule.die or die, rule.effect_is or fixed
            weight *= 2 if rule.doubles_snags else 1
            if rule.subtracts:
                penalties.append((name, rule.subtracts))
            if rule.boosts or rule.snags or rule.die or rule.effect_is:
                causes.append(name)
    dice = f"{die}!" + (f" + {_d4s(boosts)}" if boosts else "")
    if snags:
        dice += f" - {_d4s(snags)}" + (f" × {weight}" if weight > 1 else "")
        causes += [
            n for n, r in effects_on(table, who) if r.doubles_snags and attribute in r.attributes
        ]
    return Pool(die, dice, penalties, fixed, causes)


def _odds(rolling: Pool, goal: Goal | None) -> str:
    dice = parse_dice(rolling.notation)
    chance = f"{percent(at_least(dice, goal.effect))} {goal.words}, " if goal else ""
    return f"{chance}{mean(dice):.1f} on average"


def roll_attribute(
    table: Table,
    who: Combatant,
    attribute: str,
    boosts: int = 0,
    snags: int = 0,
    goal: Goal | None = None,
    name: str = "roll",
) -> Rolled:
    rolling = pool(table, who, attribute, boosts, snags)
    causes = f" ({', '.join(rolling.causes)})" if rolling.causes else ""
    if rolling.fixed:
        table.supplied_choice(name, who)  # a list of called totals must stay in step
        effect, shown = rolling.fixed, f"{rolling.fixed}{causes}"
    else:
        roll = table.roll(
            name,
            rolling.dice,
            who,
            own=True,
            what=attribute.capitalize(),
            prompt=f"{who}, {attribute.capitalize()}{causes}",
            odds=lambda dice: _odds(rolling, goal),
        )
        effect, shown = roll.total, f"{roll.working or roll.total}{causes}"
        for cause, dice in rolling.penalties:
            less = table.roll(cause, dice, who)
            effect, shown = effect - less.total, f"{shown} − {less.working or less.total} {cause}"
        if roll.working or rolling.penalties:
            shown += f" = {effect}"
    return Rolled(effect, shown)


def end_one_roll_effects(table: Table, who: Combatant, attribute: str) -> None:
    """End what lasts for one roll, once that roll is in the log."""
    for name, rule in effects_on(table, who):
        if rule.one_roll and attribute in rule.attributes:
            effects.lift(table, who, who.effect(name))
