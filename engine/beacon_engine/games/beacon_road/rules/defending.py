"""What a target does about a hit: Block and Parry, and then the consequences that land."""

from collections.abc import Mapping, Sequence
from typing import Protocol, cast

from attrs import Factory, field

from beacon_engine.model.frozen import define
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules import effects
from beacon_engine.rules.counters import spend_use
from beacon_engine.rules.rolls_and_choices import DECLINED

from ..book import ATTRIBUTES, Grant, Power
from ..stats import Combatant, Table, attribute_behind, book, conditions
from .budgets import spend, take_stress
from .checks import take_assistance
from .consequences import Threat, answer_edges, bearer, endure, helper, next_hit, threaten
from .damage import Guard, split
from .facts import Defended
from .own_powers import own_action, own_attribute
from .rolls import Check, edges_of, note_help_with_an_answer, roll_check
from .spells import stress_cost
from .strikes import Strike, Swing
from .weapons import usual_melee_roll
from .wounds import afflict

BEFORE_THE_ROLL = "shielding"
"""The choice by which Protect, Fog or Aegis is played ahead of the attack that set it off."""


@define(eq=False, repr=False)
class Blow:
    """One attack on one target."""

    attacker: Combatant
    target: Combatant
    strike: Strike
    swing: Swing
    check: Check
    defenses: Mapping[str, int]
    unseen: bool = False  # the attacker was hidden
    position: int = 0  # how far it has moved each of `defenses`
    damage: int | None = None
    grants: list[Grant] = Factory(list)
    number: int = 1  # among this step's attacks on this target
    beaten: list[str] = field(init=False)  # the defenses that the roll meets; a miss has none

    def __attrs_post_init__(self) -> None:
        self.settle_target_number()

    def settle_target_number(self) -> None:
        """Against several defenses, a critical goes by the first that the roll beats."""
        check, target = self.check, None
        self.beaten = []
        for name, number in self.defenses.items():
            if check.roll.total >= number:
                self.beaten.append(name)
                target = number if target is None else target
        if target is None:
            target = min(self.defenses.values())
        if target != check.target:
            self.check = check._replace(target=target)

    @property
    def outcome(self) -> str:
        outcome = self.check.outcome
        return {"success": "hit", "failure": "miss"}.get(outcome, outcome)

    @property
    def verdict(self) -> str:
        which = (
            f" ({', '.join(self.beaten).upper()})" if len(self.defenses) > 1 and self.beaten else ""
        )
        critical = self.check.critical_multiplier
        return f"hit{which}, critical ×{critical}" if critical else self.outcome + which


class Defender(Protocol):
    """Tactics that answer an attack as it comes, where a GM would amend its step."""

    def meet(self, table: Table, blow: Blow) -> None:
        """Answer a roll that hits, before its damage is known."""

    def bearer(self, table: Table, blow: Blow) -> Combatant:
        """Who takes the hit: its target, or a teammate who steps in."""


def defender(table: Table) -> Defender | None:
    return None if table.style == "plain" else cast(Defender, table.game.tactics)


def unmet_needs(who: Combatant, power: Power) -> list[str]:
    sheet = who.stats.sheet
    lacking = []
    for need, least in power.needs.items():
        if need == "shield":
            if not sheet.max_shield:
                lacking.append("a shield")
        elif need in ATTRIBUTES:
            if sheet.die(need) < least:
                lacking.append(f"{need.upper()} d{least}")
        elif sheet.rating(need) < least:
            lacking.append(f"{need.capitalize()} {least}")
    return lacking


def warn_if_unable(table: Table, who: Combatant, name: str) -> None:
    if lacking := unmet_needs(who, book(table).power[name]):
        table.warn(f"{name} needs {' and '.join(lacking)}, which {who} lacks.")


def shield_targets(table: Table, targets: Sequence[Combatant], strike: Strike) -> None:
    """Play the reactions that are already in force when this attack is rolled."""
    for target in targets:
        table.inputs.hit = next_hit(table, target)
        while table.react(BEFORE_THE_ROLL, target, type=list(strike.types[:1])):
            pass


def _block_or_parry_of(table: Table, name: str) -> str:
    """Which of the two a power is, since homebrew may play as either."""
    return name if name in ("block", "parry") else book(table).power[name].plays_as


def defense_roll(
    table: Table, who: Combatant, name: str, action: str = "", attribute: str = ""
) -> tuple[str, str]:
    """The action and the attribute of a Block or a Parry. A Block is always Skirmish."""
    power = _block_or_parry_of(table, name)
    usual = usual_melee_roll(table, who) if power == "parry" else ("skirmish", "body")
    if power == "block" and action not in ("", "skirmish"):
        table.warn("A Block always rolls Skirmish.")
        action = ""
    sheet = who.stats.sheet
    if power == "parry":
        action = action or own_action(sheet, name)
    return action or usual[0], attribute or own_attribute(sheet, name) or usual[1]


def _warn_if_unseen(table: Table, blow: Blow) -> None:
    if blow.unseen:
        table.warn(f"{blow.target} should get no reaction to an attack from hiding.")


def block_or_parry(table: Table, blow: Blow) -> None:
    """Block or Parry: the higher of the total and the defense is the target number."""
    target = blow.target
    table.inputs.hit = blow.number = next_hit(table, target)
    for power in ("block", "parry"):
        if not blow.beaten or not table.supplied(power, target):
            continue
        parrier = helper(table, "parrier", target) if power == "parry" else None
        who = parrier or helper(table, "blocker", target) or target
        turn_aside(table, blow, who, power)


def turn_aside(table: Table, blow: Blow, who: Combatant, name: str) -> None:
    """Pay for one Block or Parry, and roll it."""
    target, power = blow.target, _block_or_parry_of(table, name)
    warn_if_unable(table, who, name)
    if power == "parry" and (blow.strike.ranged or who is not target):
        table.warn("A Parry answers only a melee attack on oneself.")
    if who is target:
        _warn_if_unseen(table, blow)
    if table.started:
        spend(table, who, "react")
    spend_use(table, who, name)
    chosen = table.supplied_choice(f"{power}-rolls", target) or ""
    action, attribute = defense_roll(table, who, name, *chosen.split("/"))
    for_the_target = table.inputs.left("assist", target.id, addressed=True)
    if for_the_target and take_assistance(table, who, behalf=target):
        note_help_with_an_answer(table, who)
    edges = edges_of(table, who, action) + answer_edges(table, who, power, target)
    pool = who.stats.sheet.pool(action, attribute)
    to_beat = blow.check.roll.total + 1 - blow.position
    does = f"{who} blocks" if power == "block" else f"{who} parries"
    how = "" if action == "skirmish" else f" with {action.capitalize()}"
    check = roll_check(table, who, power, pool, edges, to_beat, does + how, behalf=target)
    number = check.roll.total + blow.position
    blow.defenses = {name: max(n, number) for name, n in blow.defenses.items()}
    blow.settle_target_number()
    text = f"{does}{how}: {check.shown}, so: {blow.verdict}."
    table.say(text, who, public=f"{does}: {blow.outcome}.")
    table.report(Defended(target.id, "block" if power == "block" else "parry"))
    cost = 1 if name == power else stress_cost(who, book(table).power[name], reacting=True)
    take_stress(table, who, cost)
    if power == "parry" and not blow.beaten:
        table.announce(f"{who} may maneuver 5 feet.", who)


def land(table: Table, blow: Blow, last: bool) -> None:
    """Apply a blow's damage and effects, less what a protector, boxes and resistance take."""
    target, strike = blow.target, blow.strike
    table.inputs.hit = blow.number
    if strike.check:
        threaten(table, target, blow.attacker)
    tactics = defender(table)
    who = tactics.bearer(table, blow) if tactics else bearer(table, target)
    if who is target and blow.unseen:
        resisting = table.inputs.left("resist", who.id)
        if resisting and resisting[0] != DECLINED:
            _warn_if_unseen(table, blow)
    sheltered = blow.swing.cover == "sheltered" and who is target
    parts = [] if blow.damage is None else split(table, who, blow.damage, strike.types, sheltered)
    piercing = blow.swing.piercing or bool(strike.weapon and strike.weapon.piercing)
    wounds = [grant.effect for grant in blow.grants] if blow.grants else ()
    guard = Guard(table, who, parts, piercing, wounds)
    attribute = attribute_behind((blow.beaten or strike.vs)[0])
    threat = Threat(blow.attacker, blow.check.roll.total, attribute, last)
    if endure(guard, threat, protecting=who is not target):
        for grant in blow.grants:
            bestow_grant(table, blow.attacker, who, grant, strike.rating or 0, blow)


def bestow_grant(
    table: Table, by: Combatant, who: Combatant, grant: Grant, rating: int, blow: Blow | None = None
) -> None:
    rule = conditions(table).get(grant.effect)
    if rule is None:  # a named attack's wound, whose homebrew is missing
        table.warn(f"This encounter has no rule for {grant.effect}, so it is not given.")
        return
    detail = grant.detail if grant.detail in rule.details else None
    if rule.details and not detail:
        hit = blow.beaten if blow and rule.names == "defense" else ()
        detail = choose_detail(table, by, grant.effect, hit or rule.details)
    level = grant.level or grant.per_rating * max(1, rating) or rule.level
    ends = effects.for_rounds(table, grant.rounds, by) if grant.rounds else None
    afflict(table, who, Effect(grant.effect, rule.kind, level, detail, by.id, ends))


def choose_detail(
    table: Table, by: Combatant, what: str, options: Sequence[str], name: str = "detail"
) -> str:
    """Ask which option is meant. With `dice=auto` the first is taken."""
    asks = len(options) > 1 and table.option("dice") != "auto"
    prompt = f"{what.capitalize()}: which?" if asks else None
    choices = [Choice(option) for option in options]
    return table.choose(name, choices, options[0], by, own=True, prompt=prompt)
