"""Action, fortune, surprise and resistance rolls, and assisting one."""

from collections.abc import Sequence

from beacon_engine.language.declare import Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    ONE_WHO,
    TEXT,
    WHO,
    flag,
    named,
    needed,
    number,
    one_of,
    optional,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.model.text import pick
from beacon_engine.model.views import Suggestion

from ..fields import ACTION, ATTRIBUTE
from ..rules.budgets import spend, spend_by_turn, take_stress
from ..rules.modifiers import Modifier
from ..rules.pushing import pay_for_push
from ..rules.rolls import Check, edges_of, note_fresh_help, resistance_roll, roll_check, typed_edges
from ..rules.strikes import Swing
from ..rules.wounds import afflict, easable, ease_wound
from ..stats import Combatant, Table
from .swing import EDGES, PUSH

VERBS = Verbs()
POSITIONS = {"controlled": 6, "risky": 11, "desperate": 16}
_POSITION = optional("position", one_of("position", {k: str(v) for k, v in POSITIONS.items()}))
# The book leaves the attribute to the player. These are our defaults.
_USUAL_ATTRIBUTE = {
    **dict.fromkeys(("finesse", "prowl", "skirmish", "wreck"), "body"),
    **dict.fromkeys(("craft", "hunt", "study", "survey"), "mind"),
    **dict.fromkeys(("command", "consort", "sway", "utter"), "will"),
}


def _action_roll(
    table: Table,
    who: Combatant,
    action: str,
    target: int,
    name: str = "roll",
    attribute: str = "",
    more: Sequence[Modifier] = (),
) -> Check:
    pool = who.stats.sheet.pool(action, attribute or _USUAL_ATTRIBUTE[action])
    about, against = f"{who}, {action.capitalize()}", f" vs {target}" if target else ""
    check = roll_check(
        table, who, name, pool, [*edges_of(table, who, action), *more], target, about + against
    )
    table.report_check(who, f"{action.capitalize()} check", check.outcome, check.roll.total)
    verdict = f", {check.verdict}" if target else ""
    table.say(f"{about}: {check.shown}{against}{verdict}.", who, public=f"{about}{verdict}.")
    return check


@VERBS.declare(
    "check",
    "An action roll: controlled, risky or desperate, plus the opposing Tier",
    WHO,
    needed("action", ACTION, "the action rating to roll"),
    _POSITION,
    named("tier", number(0, 20), "the opposing Tier"),
    named("attribute", ATTRIBUTE, "the attribute die to roll"),
    *EDGES,
    *PUSH,
    rolls=("roll", "reroll"),
)
def check(
    table: Table,
    who: Sequence[Combatant],
    action: str,
    position: str = "risky",
    tier: int = 0,
    attribute: str = "",
    adv: int = 0,
    dis: int = 0,
    push: Sequence[str] = (),
    special: bool = False,
) -> None:
    for each in who:
        pushed = "roll" in pay_for_push(table, each, Swing(push=push, special=special)).push
        more = typed_edges(adv, dis)
        if pushed:
            more.append(("pushing", 1))
        _action_roll(
            table, each, action, POSITIONS[position] + tier, attribute=attribute, more=more
        )


@VERBS.declare(
    "fortune",
    "A fortune roll, with a trait's rating as advantage",
    optional("rating", number(0, 20), "the trait's rating"),
    _POSITION,
    *EDGES,
    rolls=("roll",),
)
def fortune(
    table: Table, rating: int = 0, position: str = "risky", adv: int = 0, dis: int = 0
) -> None:
    edges, target = typed_edges(adv, dis), POSITIONS[position]
    if rating:
        edges.insert(0, ("rating", rating))
    luck = roll_check(table, None, "roll", "d20!", edges, target, f"Fortune vs {target}")
    table.record_check(luck.outcome, luck.roll.total)
    table.say(f"Fortune: {luck.shown} vs {target}, {luck.verdict}.")


@VERBS.declare(
    "surprise",
    "Each one's Survey against a Prowl; who rolls lower is surprised",
    WHO,
    BY._replace(help="who sneaks up"),
    flag("unwary", "they are not keeping watch: disadvantage"),
    rolls=("prowl", "survey", "reroll"),
)
def surprise(
    table: Table, who: Sequence[Combatant], by: Combatant | None = None, unwary: bool = False
) -> None:
    if by is None:
        raise Refusal("Say who sneaks up on them, with by=WHO.")
    prowl = _action_roll(table, by, "prowl", 0, "prowl").roll.total
    more = [("unwary", -1)] if unwary else []
    for each in who:
        if not _action_roll(table, each, "survey", prowl, "survey", more=more).succeeds:
            afflict(table, each, Effect("surprised", "condition", 3))


def _own_wounds(scope: Scope) -> list[Suggestion]:
    who = scope.table.find(scope.args.get("by")) or scope.table.active
    return (
        [Suggestion(wound.key, f"severity {wound.level}") for wound in easable(who)] if who else []
    )


@VERBS.declare(
    "resist",
    "Spend an Act on a resistance roll against 11, to ease a wound",
    needed("wound", Kind(TEXT.read, _own_wounds), "the wound to ease"),
    BY,
    named("attribute", ATTRIBUTE, "the attribute die to roll; BODY if not given"),
    rolls=("roll", "reroll"),
)
def resist(table: Table, wound: str, by: Combatant | None = None, attribute: str = "body") -> None:
    who = table.actor(by)
    wounds = {effect.key: effect for effect in who.effects if effect.kind == "wound"}
    resisted = wounds[pick(wound, wounds, f"wound on {who} called")]
    if table.started:
        spend(table, who, "act")
    rolled = resistance_roll(table, who, "roll", attribute, POSITIONS["risky"])
    table.record_check(rolled.outcome, rolled.roll.total)
    ease_wound(table, who, resisted)


@VERBS.declare("assist", "Give a teammate advantage, for 1 stress and an Act or React", ONE_WHO, BY)
def assist(table: Table, who: Combatant, by: Combatant | None = None) -> None:
    helper = table.actor(by)
    if helper is who:
        raise Refusal(f"Say who assists {who}, with by=WHO.")
    if who.has("assisted"):
        table.warn(f"{who} is already assisted, and only one helper counts.")
    spend_by_turn(table, helper)
    take_stress(table, helper, 1)
    afflict(table, who, Effect("assisted", "boon", 1, source=helper.id))
    note_fresh_help(table, who)
