"""Checks and contests."""

from collections.abc import Sequence

from beacon_engine.language.declare import Key, Verbs
from beacon_engine.language.kinds import (
    ONE,
    ONE_WHO,
    ROLL,
    WHO,
    named,
    needed,
    number,
    one_of,
    optional,
)

from ..book import ATTRIBUTES, MOST_MODIFIER_DICE
from ..rules.rolls import Goal, end_one_roll_effects, roll_attribute
from ..stats import Combatant, Table

VERBS = Verbs()
ATTRIBUTE = one_of("attribute", ATTRIBUTES)
_D4S = number(0, MOST_MODIFIER_DICE)
MODIFIERS = (named("boost", _D4S, "d4s to add"), named("snag", _D4S, "d4s to take off"))


@VERBS.declare(
    "check",
    "Roll an attribute, with any boosts and snags",
    WHO,
    needed("attribute", ATTRIBUTE, "the attribute to roll"),
    ROLL,
    *MODIFIERS,
    named("vs", number(), "the effect that it takes to succeed"),
    rolls=("roll",),
    key=Key("o", footer=True),
)
def check(
    table: Table,
    who: Sequence[Combatant],
    attribute: str,
    boost: int = 0,
    snag: int = 0,
    vs: int | None = None,
) -> None:
    goal = None if vs is None else Goal(vs, "to succeed")
    for each in who:
        effect, shown = roll_attribute(table, each, attribute, boost, snag, goal)
        outcome = None if vs is None else "success" if effect >= vs else "failure"
        table.report_check(each, f"{attribute.capitalize()} check", outcome, effect)
        about = f"{each} rolls {attribute.capitalize()}"
        against, verdict = (f" vs {vs}", f", {outcome}") if outcome else ("", "")
        told = f"{about}: {effect}" if each.side == "party" else about
        table.say(f"{about}: {shown}{against}{verdict}.", each, public=f"{told}{verdict}.")
        end_one_roll_effects(table, each, attribute)


@VERBS.declare(
    "contest",
    "Settle a conflict: both roll, and the higher effect wins",
    ONE_WHO,
    needed("attribute", ATTRIBUTE, "the attribute that they roll"),
    needed("rival", ONE, "who opposes them"),
    optional("against", ATTRIBUTE, "the rival's attribute, if not the same"),
    ROLL._replace(help="the totals, if rolled at the table: 9,4"),
    *MODIFIERS,
    named("rival_boost", _D4S, "d4s to add to the rival's roll"),
    named("rival_snag", _D4S, "d4s to take off the rival's roll"),
    rolls=("roll",),
)
def contest(
    table: Table,
    who: Combatant,
    attribute: str,
    rival: Combatant,
    against: str = "",
    boost: int = 0,
    snag: int = 0,
    rival_boost: int = 0,
    rival_snag: int = 0,
) -> None:
    against = against or attribute
    ours = roll_attribute(table, who, attribute, boost, snag)
    theirs = roll_attribute(table, rival, against, rival_boost, rival_snag)
    if ours.effect == theirs.effect:
        outcome, verdict = None, "a tie"
    else:
        wins = ours.effect > theirs.effect
        outcome, verdict = "success" if wins else "failure", f"{who if wins else rival} wins"
    table.record_check(outcome, ours.effect)
    table.say(
        f"{who}'s {attribute.capitalize()} {ours.shown} against "
        f"{rival}'s {against.capitalize()} {theirs.shown}: {verdict}.",
        who,
        rival,
        public=f"{who} against {rival}: {verdict}.",
    )
    end_one_roll_effects(table, who, attribute)
    end_one_roll_effects(table, rival, against)
