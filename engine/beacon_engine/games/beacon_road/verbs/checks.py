"""Action, fortune, surprise and resistance rolls, and assisting one."""

from collections.abc import Sequence

from beacon_engine.language.declare import Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    ONE,
    ONE_WHO,
    ROLL,
    SOME,
    TEXT,
    WHO,
    flag,
    list_of,
    named,
    needed,
    number,
    one_of,
    optional,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, pick, quoted
from beacon_engine.model.views import Suggestion

from ..fields import ACTION, ATTRIBUTE
from ..rules import checks
from ..rules.budgets import break_invisibility, spend
from ..rules.modifiers import Modifier, use_set_up
from ..rules.pushing import pay_for_push
from ..rules.rolls import resistance_roll, roll_check, typed_edges
from ..rules.strikes import Swing
from ..rules.wounds import easable, ease_wound
from ..stats import Combatant, Table, conditions
from .attack_params import EDGES
from .rounds import SPECIAL

VERBS = Verbs()
POSITIONS = {"controlled": 6, "risky": 11, "desperate": 16}
_POSITION = optional("position", one_of("position", {k: str(v) for k, v in POSITIONS.items()}))
_TIER = named("tier", number(0, 20), "the opposing Tier")
_PUSHES = {"roll": "advantage", "effect": "+1 effect"}
_PUSH = Kind(
    # An attack's pushes are taken too, and `damage` is what it calls the effect.
    lambda word, scope: pick(word, [*_PUSHES, "damage", "deadly"], "push"),
    lambda scope: [Suggestion(*pair) for pair in _PUSHES.items()],
)


def _push(table: Table, who: Combatant, push: Sequence[str], special: bool) -> list[Modifier]:
    """Pay for a check's pushes. Returns the advantage that they buy."""
    asked = ["damage" if each == "effect" else each for each in push]
    bought = pay_for_push(table, who, Swing(push=asked, special=special)).push
    if "damage" in bought:
        table.announce(f"{who} pushes for +1 effect.", who)
    return [("pushing", 1)] if "roll" in bought else []


@VERBS.declare(
    "check",
    "An action roll: controlled, risky or desperate, plus the opposing Tier",
    WHO,
    needed("action", ACTION, "the action rating to roll"),
    _POSITION,
    ROLL,
    _TIER,
    named("attribute", ATTRIBUTE, "the attribute die to roll"),
    named("leader", ONE, "who leads it as a group action: the best roll counts for all"),
    named("setup", SOME, "the teammates whose next roll is 5 easier if this succeeds"),
    *EDGES,
    named("push", list_of(_PUSH), "roll (advantage) or effect, for 1 stress each"),
    SPECIAL,
    rolls=("roll", "reroll"),
    choices={"assist": ONE},
)
def check(
    table: Table,
    who: Sequence[Combatant],
    action: str,
    position: str = "risky",
    tier: int = 0,
    attribute: str = "",
    leader: Combatant | None = None,
    setup: Sequence[Combatant] = (),
    adv: int = 0,
    dis: int = 0,
    push: Sequence[str] = (),
    special: bool = False,
) -> None:
    if leader:
        checks.warn_of_helpers_in(table, who)
    rolled = {}
    for each in who:
        more = typed_edges(adv, dis) + _push(table, each, push, special)
        target, easier = POSITIONS[position] + tier, use_set_up(each, position)
        rolled[each] = checks.action_roll(
            table, each, action, target, attribute=attribute, more=more, easier=easier
        )
    if leader:
        checks.settle_group_action(table, leader, action, rolled)
    if setup:
        checks.set_up(table, setup, rolled)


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
    checks.sneak_up(table, by, who, unwary)


def _own_wounds(scope: Scope) -> list[Suggestion]:
    who = scope.table.find(scope.args.get("by")) or scope.table.active
    return (
        [Suggestion(wound.key, f"severity {wound.level}") for wound in easable(who)] if who else []
    )


def _wound(word: str, scope: Scope) -> str:
    """Any word but a position, which may come with no wound before it."""
    start = fold(word)
    is_position = any(name.startswith(start) for name in POSITIONS)
    if is_position and not any(name.startswith(start) for name in conditions(scope.table)):
        raise Refusal(f"{quoted(word)} is not a wound.")
    return str(TEXT.read(word, scope))


@VERBS.declare(
    "resist",
    "A resistance roll, for stress: an Act to ease a wound, or a React against anything else",
    optional("wound", Kind(_wound, _own_wounds), "the wound to ease, if any"),
    _POSITION,
    BY,
    _TIER,
    named("attribute", ATTRIBUTE, "the attribute die to roll; BODY if not given"),
    *EDGES,
    named("push", list_of(one_of("push", {"roll": "advantage"})), "roll, for 1 stress"),
    SPECIAL,
    rolls=("roll", "reroll"),
)
def resist(
    table: Table,
    wound: str = "",
    position: str = "risky",
    by: Combatant | None = None,
    tier: int = 0,
    attribute: str = "body",
    adv: int = 0,
    dis: int = 0,
    push: Sequence[str] = (),
    special: bool = False,
) -> None:
    who = table.actor(by)
    wounds = {effect.key: effect for effect in who.effects if effect.kind == "wound"}
    resisted = wounds[pick(wound, wounds, f"wound on {who} called")] if wound else None
    if table.started:
        spend(table, who, "act" if resisted else "react")
    more = typed_edges(adv, dis) + _push(table, who, push, special)
    rolled = resistance_roll(table, who, "roll", attribute, POSITIONS[position] + tier, more)
    table.record_check(rolled.outcome, rolled.roll.total)
    if resisted:
        # The roll may have used up a part of it, such as Interrupt's distracted.
        if left := who.effect(resisted.name, resisted.detail):
            ease_wound(table, who, left)
        break_invisibility(table, who)
    else:
        table.say("The consequence is lessened or avoided: the GM says which.")


@VERBS.declare("assist", "Give a teammate advantage, for 1 stress and an Act or React", ONE_WHO, BY)
def assist(table: Table, who: Combatant, by: Combatant | None = None) -> None:
    helper = table.actor(by)
    if helper is who:
        raise Refusal(f"Say who assists {who}, with by=WHO.")
    checks.assist(table, helper, [who], stress=1)
