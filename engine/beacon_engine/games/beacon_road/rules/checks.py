"""Action rolls outside an attack: alone, as a group, to set up a teammate, and for surprise."""

from collections.abc import Callable, Mapping, Sequence

from beacon_engine.dice.notation import Dice, edge, parse_dice
from beacon_engine.dice.odds import at_least, chances, percent
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.model.text import listing
from beacon_engine.rules.combatant import names

from ..stats import Combatant, Table
from .budgets import break_invisibility, spend_by_turn, take_stress
from .modifiers import Modifier, show_modifiers
from .rolls import Check, edges_of, note_fresh_help, roll_check
from .wounds import afflict

# A roll may pair any two. These are the pairs when the GM names no attribute.
_USUAL_ATTRIBUTE = {
    **dict.fromkeys(("finesse", "prowl", "skirmish", "wreck"), "body"),
    **dict.fromkeys(("craft", "hunt", "study", "survey"), "mind"),
    **dict.fromkeys(("command", "consort", "sway", "utter"), "will"),
}
_SNEAKING = {"tiny": 1, "small": 1, "large": -1, "huge": -1, "gigantic": -1, "colossal": -1}
_MOST_ODDS = 3  # that fit on the line of a question


def _pool(who: Combatant, action: str, attribute: str = "") -> str:
    rolled = "utter" if who.has("meditation") else action
    return who.stats.sheet.pool(rolled, attribute or _USUAL_ATTRIBUTE[rolled])


def _edges(table: Table, who: Combatant, action: str, more: Sequence[Modifier]) -> list[Modifier]:
    edges, size = [*edges_of(table, who, action), *more], who.stats.sheet.size
    if action == "prowl" and size in _SNEAKING:
        edges.append((size, _SNEAKING[size]))
    return edges


def action_roll(
    table: Table,
    who: Combatant,
    action: str,
    target: int | None,
    *,
    name: str = "roll",
    attribute: str = "",
    more: Sequence[Modifier] = (),
    easier: Sequence[Modifier] = (),
    odds: Callable[[Dice], str] | None = None,
) -> Check:
    """`more` is added to the advantage, and `easier` to the target number, if there is one."""
    pool, about = _pool(who, action, attribute), f"{who}, {action.capitalize()}"
    if meditation := who.effect("meditation"):
        who.drop(meditation)
        about += " with Utter (Meditation)"
    number = (target or 0) + sum(change for _, change in easier)
    against = "" if target is None else f" vs {number}"
    if easier:
        against += f" = {target} {show_modifiers(easier)}"
    take_assistance(table, who)
    edges = _edges(table, who, action, more)
    check = roll_check(table, who, name, pool, edges, number, about + against, odds=odds)
    outcome, verdict = (None, "") if target is None else (check.outcome, f", {check.verdict}")
    table.report_check(who, f"{action.capitalize()} check", outcome, check.roll.total)
    table.say(f"{about}: {check.shown}{against}{verdict}.", who, public=f"{about}{verdict}.")
    return check


def assist(table: Table, helper: Combatant, teammates: Sequence[Combatant], stress: int) -> None:
    """For an Act or a React, give advantage and a second try."""
    if spend_by_turn(table, helper) == "act":
        break_invisibility(table, helper)
    take_stress(table, helper, stress)
    for who in teammates:
        if who.has("assisted"):
            table.warn(f"{who} is already assisted, and only one helper counts.")
        afflict(table, who, Effect("assisted", "boon", 1, source=helper.id))
        note_fresh_help(table, who)


def take_assistance(table: Table, who: Combatant, behalf: Combatant | None = None) -> bool:
    """Play the assist that `assist=` puts before this roll, if there is one.

    `behalf` is the WHO of `assist@WHO=`, where that is not the roller: an ally's Block.
    """
    if helper := table.find(table.supplied_choice("assist", behalf or who)):
        if helper is who:
            raise Refusal(f"It takes a teammate to assist {who}.")
        table.announce(f"{helper} assists {who}.", helper, who)
        assist(table, helper, [who], stress=1)
    return helper is not None


def warn_of_helpers_in(table: Table, group: Sequence[Combatant]) -> None:
    for who in group:
        assisted = who.effect("assisted")
        if assisted and (helper := table.find(assisted.source)) in group:
            table.warn(f"{helper} rolls with the group, and so should not assist {who}.")


def settle_group_action(
    table: Table, leader: Combatant, action: str, checks: Mapping[Combatant, Check]
) -> None:
    """The best result counts for all, and each failure costs the leader 1 stress."""
    standing = [who for who, check in checks.items() if not check.stopped] or list(checks)
    best = max(standing, key=lambda who: checks[who].roll.total - checks[who].target)
    table.record_check(checks[best].outcome, checks[best].roll.total)
    failures = sum(not check.succeeds for check in checks.values())
    table.say(
        f"{leader} leads, and the group counts {best}'s {checks[best].roll.total}: "
        f"{checks[best].verdict}. {failures or 'None'} of {len(checks)} failed.",
        leader,
        public=f"{leader} leads the group: {checks[best].verdict}.",
    )
    if failures > 1 and f"expertise:{action}" in leader.stats.sheet.abilities:
        table.tell(leader, f"Expertise keeps {leader}'s cost to 1 stress.")
        failures = 1
    take_stress(table, leader, failures)


def set_up(table: Table, teammates: Sequence[Combatant], checks: Mapping[Combatant, Check]) -> None:
    """A success betters the teammates' next position. In `setup=party` the roller is left out."""
    others = [who for who in teammates if who not in checks]
    if not others:
        table.warn("A set-up is for a teammate, not for whoever rolls it.")
    by = next((who for who, check in checks.items() if check.succeeds), None)
    if by is None:
        table.say(f"That does not set up {names(others or teammates)}.")
        return
    for who in others or teammates:
        afflict(table, who, Effect("set-up", "boon", 1, source=by.id))


def chance_to_surprise(prowl: Dice, survey: Dice) -> float:
    """The chance that the Prowl is the higher roll. A tie goes to Survey."""
    return sum(chance * at_least(prowl, total + 1) for total, chance in chances(survey).items())


def _surprise_odds(prowl: Dice, surveys: Mapping[Combatant, Dice]) -> str:
    alike: dict[str, list[str]] = {}
    for who, survey in surveys.items():
        alike.setdefault(survey.text, []).append(who.name)
    said = [
        f"{percent(chance_to_surprise(prowl, parse_dice(survey)))} to surprise "
        + ("each of " if len(watchers) > 1 else "")
        + listing(watchers, "and", most=3)
        for survey, watchers in list(alike.items())[:_MOST_ODDS]
    ]
    if untold := sum(map(len, list(alike.values())[_MOST_ODDS:])):
        said.append(f"+{untold}")
    return ", ".join(said)


def sneak_up(table: Table, who: Combatant, watchers: Sequence[Combatant], unwary: bool) -> None:
    """One Prowl against each watcher's Survey. Whoever rolls lower than it is surprised."""
    more = [("unwary", -1)] if unwary else []

    def survey_dice(watcher: Combatant) -> Dice:
        advantage = sum(change for _, change in _edges(table, watcher, "survey", more))
        return parse_dice(_pool(watcher, "survey") + edge(advantage))

    def to_surprise(dice: Dice) -> str:
        return _surprise_odds(dice, {watcher: survey_dice(watcher) for watcher in watchers})

    sneaking = action_roll(table, who, "prowl", None, name="prowl", odds=to_surprise)
    if sneaking.stopped:
        return
    prowl = sneaking.roll.total

    def to_notice(dice: Dice) -> str:
        return f"{percent(at_least(dice, prowl))} to notice"

    for each in watchers:
        check = action_roll(table, each, "survey", prowl, name="survey", more=more, odds=to_notice)
        if not check.succeeds:
            afflict(table, each, Effect("surprised", "condition", 3))
