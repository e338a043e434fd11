"""The roll that everything shares: a pool, advantage and its reasons, and a target number."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from beacon_engine.dice.notation import Dice, edge
from beacon_engine.dice.odds import CRITICAL_MARGIN, at_least, percent
from beacon_engine.dice.roller import Roll
from beacon_engine.rules.effects import roll_made

from ..stats import Combatant, Table, conditions
from .budgets import is_blessed, take_stress
from .facts import RollFailed
from .interrupting import ACTION_ROLLS, HINDERED, is_stopped
from .modifiers import Modifier, total_of
from .standing import standing

BLESSED_REROLL = "blessed-reroll"
"""The choice by which `bless` rerolls a failure in an earlier step."""
BY_SIGHT = ("finesse", "hunt", "skirmish", "study", "survey")
_ANSWERS = ("resist", "block", "parry")  # the rolls that answer a hit
_FRESH_HELP = "assisted this turn:"  # with an id, a key of `Table.marks`
RESISTANCE_STRESS = {"critical": -1, "success": 2, "failure": 4, "botch": 6}


class Check(NamedTuple):
    roll: Roll
    target: int
    edges: Sequence[Modifier] = ()  # each advantage, or below 0 disadvantage
    stopped: bool = False  # by an Interrupt, so it fails whatever its total

    @property
    def succeeds(self) -> bool:
        return self.roll.total >= self.target and not self.stopped

    @property
    def critical_multiplier(self) -> int:
        margin = self.roll.total - self.target
        return margin // CRITICAL_MARGIN if margin > 0 and not self.stopped else 0

    @property
    def outcome(self) -> str:
        if self.succeeds:
            return "critical" if self.critical_multiplier else "success"
        return "botch" if self.roll.natural == 1 else "failure"

    @property
    def verdict(self) -> str:
        multiplier = self.critical_multiplier
        return f"critical ×{multiplier}" if multiplier else self.outcome

    @property
    def shown(self) -> str:
        return f"{self.roll}{_show_edges(self.edges)}"


def _show_edges(edges: Sequence[Modifier]) -> str:
    said = ", ".join(f"{'adv' if n > 0 else 'dis'}{abs(n)} {reason}" for reason, n in edges)
    return f" ({said})" if said else ""


def edges_of(
    table: Table, who: Combatant, action: str = "", attack: bool = False
) -> list[Modifier]:
    """Advantage from Tier and effects."""
    tier = who.stats.sheet.tier
    edges = [("Tier", tier)] if tier else []
    for effect, rule in standing(table, who).on_rolls:
        if rule.needs_source and effect.source:
            source = table.find(effect.source)
            if source is None or table.is_dead(source):
                continue
        change = rule.checks
        if attack:
            change += rule.attacks
        if rule.sightless and (attack or action in BY_SIGHT):
            change -= 1
        if change:
            edges.append((effect.name, change))
    return edges


def typed_edges(adv: int, dis: int) -> list[Modifier]:
    """The GM's `adv=` and `dis=`."""
    return [(reason, n) for reason, n in (("given", adv), ("given", -dis)) if n]


def note_fresh_help(table: Table, who: Combatant) -> None:
    """Help that is given on an enemy's turn also serves against that turn's hits."""
    if table.active and table.active.side != who.side:
        table.marks[_FRESH_HELP + who.id] = 1


def note_help_with_an_answer(table: Table, who: Combatant) -> None:
    """Help that is given for a Block or a Parry serves it, whoever's turn this is."""
    if table.started:
        table.marks[_FRESH_HELP + who.id] = 1


def forget_fresh_help(table: Table) -> None:
    table.marks = {key: n for key, n in table.marks.items() if not key.startswith(_FRESH_HELP)}


def _use_up_effects(table: Table, who: Combatant, edges: Sequence[Modifier]) -> None:
    """End what was good for this one roll."""
    rules = conditions(table)
    for reason, _ in edges:
        if reason in rules and rules[reason].one_roll:
            who.drop(who.effect(reason))
    roll_made(table, who)


def roll_check(
    table: Table,
    who: Combatant | None,
    name: str,
    pool: str,
    edges: Sequence[Modifier],
    target: int,
    prompt: str,
    *,
    goal: str = "succeed",
    behalf: Combatant | None = None,
    odds: Callable[[Dice], str] | None = None,
) -> Check:
    """A `target` of 0 is none. `odds` replaces the chances of meeting it.

    `behalf` is the WHO of `NAME@WHO=`, where that is not the roller: an ally's Block.
    """

    if who and name in _ANSWERS and table.started and _FRESH_HELP + who.id not in table.marks:
        edges = [each for each in edges if each[0] != "assisted"]  # kept for their own action
    if table.unattended:  # nobody is asked, and nobody amends
        dice = pool + edge(total_of(edges)) if edges else pool
        check = Check(table.roll(name, dice), target, edges)
        if who and who.effects:
            _use_up_effects(table, who, edges)
        return check
    return _check_at_the_table(table, who, name, pool, edges, target, prompt, goal, behalf, odds)


def _check_at_the_table(
    table: Table,
    who: Combatant | None,
    name: str,
    pool: str,
    edges: Sequence[Modifier],
    target: int,
    prompt: str,
    goal: str,
    behalf: Combatant | None,
    odds: Callable[[Dice], str] | None,
) -> Check:
    """With its question and odds, and the rerolls and Interrupts that an amendment may add."""

    def chances(dice: Dice) -> str:
        if not target:
            return ""
        said = f"{percent(at_least(dice, target))} to {goal}"
        if name in ("block", "parry"):  # these have no critical
            return said
        return f"{said}, {percent(at_least(dice, target + CRITICAL_MARGIN))} to crit"

    def attempt(name: str, edges: Sequence[Modifier]) -> Check:
        dice = pool + edge(total_of(edges))
        asked = prompt + _show_edges(edges)
        roll = table.roll(
            name, dice, behalf or who, own=True, by=[who], prompt=asked, odds=odds or chances
        )
        return Check(roll, target, edges)

    check = attempt(name, edges)
    if who and who.effects:
        _use_up_effects(table, who, edges)
    if who is None:
        return check
    assisted = any(reason == "assisted" for reason, _ in edges)
    if not check.succeeds:
        blessed = is_blessed(table, who, BLESSED_REROLL, "for a reroll")
        again = blessed or (assisted and table.supplied("reroll", who))
        table.report(RollFailed(who.id, assisted, again, gm_only=who.side != "party"))
        if again:
            table.say(f"{who} fails with {check.roll}, and rolls again.")
            check = attempt("reroll", [*edges, ("Beacon Point", 1)] if blessed else edges)
    if table.reactions and name in ACTION_ROLLS:
        if is_stopped(table, who, check.roll.total):
            return check._replace(stopped=True)
        if table.supplied_choice(HINDERED, who):
            second = attempt("reroll", check.edges)
            table.say(f"{who} rolled {check.roll}, and now {second.roll}: the lower stands.")
            check = min(check, second, key=lambda each: each.roll.total)
    return check


def resistance_roll(
    table: Table,
    who: Combatant,
    name: str,
    attribute: str,
    target: int,
    more: Sequence[Modifier] = (),
    behalf: Combatant | None = None,
) -> Check:
    """Resisting always works. The roll decides how much stress it costs."""
    die = who.stats.sheet.die(attribute)
    pool, edges = f"1/d{die}!" if die else "d20!", [*edges_of(table, who), *more]
    if who.stats.sheet.ability("forged-in-the-fire") == "resist":
        edges.append(("Forged in the Fire", 1))
    check = roll_check(
        table, who, name, pool, edges, target, f"{who} resists vs {target}", behalf=behalf
    )
    table.say(
        f"{who} resists: {check.shown} vs {target}, {check.verdict}.", who, public=f"{who} resists."
    )
    take_stress(table, who, RESISTANCE_STRESS[check.outcome])
    return check
