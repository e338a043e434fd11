"""What a target does about a hit: Block, Parry, a protector, boxes and resistance."""

from collections.abc import Sequence

from attrs import Factory, define

from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules import effects

from ..book import ATTRIBUTES, Grant, Power
from ..stats import Combatant, Table, attribute_behind, book, conditions
from .budgets import spend, take_stress
from .damage import Guard, hurt, split
from .facts import Defended, Protected, Wounded
from .rolls import Check, edges_of, resistance_roll, roll_check
from .strikes import Strike, Swing
from .wounds import afflict


@define
class Blow:
    """One attack on one target."""

    attacker: Combatant
    target: Combatant
    strike: Strike
    swing: Swing
    check: Check
    defenses: dict[str, int]
    unseen: bool = False  # the attacker was hidden
    damage: int | None = None
    grants: list[Grant] = Factory(list)

    def __attrs_post_init__(self) -> None:
        self.settle_target_number()

    def settle_target_number(self) -> None:
        """Against several defenses, a critical goes by the first that the roll beats."""
        beaten = self.beaten
        target = self.defenses[beaten[0]] if beaten else min(self.defenses.values())
        if target != self.check.target:
            self.check = self.check._replace(target=target)

    @property
    def beaten(self) -> list[str]:
        """The defenses that the roll meets. With none, it is a miss."""
        total = self.check.roll.total
        return [name for name, number in self.defenses.items() if total >= number]

    @property
    def outcome(self) -> str:
        return {"success": "hit", "failure": "miss"}.get(self.check.outcome, self.check.outcome)

    @property
    def verdict(self) -> str:
        which = (
            f" ({', '.join(self.beaten).upper()})" if len(self.defenses) > 1 and self.beaten else ""
        )
        critical = self.check.critical_multiplier
        return f"hit{which}, critical ×{critical}" if critical else self.outcome + which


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


def _react(table: Table, who: Combatant, blow: Blow) -> None:
    if blow.unseen and who is blow.target:
        table.warn(f"{who} should get no reaction to an attack from hiding.")
    if table.started:
        spend(table, who, "react")


def _helper(table: Table, role: str, target: Combatant) -> Combatant | None:
    return table.find(table.supplied_choice(role, target))


def block_or_parry(table: Table, blow: Blow) -> None:
    """Block or Parry: the higher of the total and the defense is the target number."""
    target = blow.target
    for power in ("block", "parry"):
        if not blow.beaten or not table.supplied(power, target):
            continue
        who = _helper(table, "blocker", target) or target
        warn_if_unable(table, who, power)
        if power == "parry" and (blow.strike.ranged or who is not target):
            table.warn("A Parry answers only a melee attack on oneself.")
        _react(table, who, blow)
        pool, edges = who.stats.sheet.pool("skirmish", "body"), edges_of(table, who, "skirmish")
        to_beat = blow.check.roll.total + 1
        does = f"{who} blocks" if power == "block" else f"{who} parries"
        check = roll_check(table, who, power, pool, edges, to_beat, does, behalf=target)
        blow.defenses = {name: max(n, check.roll.total) for name, n in blow.defenses.items()}
        blow.settle_target_number()
        table.say(
            f"{does}: {check.shown}, so: {blow.verdict}.", who, public=f"{does}: {blow.outcome}."
        )
        table.report(Defended(target.id, power))
        take_stress(table, who, 1)
        if power == "parry" and not blow.beaten:
            table.announce(f"{who} may maneuver 5 feet.", who)


def land(table: Table, blow: Blow, last: bool) -> None:
    """Apply a blow's damage and effects, less what a protector, boxes and resistance take."""
    target, strike = blow.target, blow.strike
    who = _helper(table, "protector", target) or target
    if who is not target:
        _react(table, who, blow)
        table.announce(f"{who} takes the hit for {target}.", who, target)
        table.report(Protected(target.id, who.id))
    sheltered = blow.swing.cover == "sheltered"
    parts = [] if blow.damage is None else split(table, who, blow.damage, strike.types, sheltered)
    piercing = blow.swing.piercing or bool(strike.weapon and strike.weapon.piercing)
    guard = Guard(table, who, parts, piercing)
    if parts:
        guard.use_chosen_boxes(last)
    grants = blow.grants
    while grants and (box := table.supplied_choice("negate", who)):
        if guard.mark(box):
            grants = _avoided(table, who, grants)
    taken = sum([part.taken for part in parts])
    if table.supplied("resist", who):
        how = _resist(table, who, blow, "half" if parts else "wound")
        taken = {"half": taken // 2, "all": 0}.get(how, taken)
        grants = _avoided(table, who, grants) if how == "wound" or not parts else grants
    if parts:
        hurt(table, who, parts, blow.attacker, taken)
    if grants and not table.is_dead(who):
        table.report(Wounded(who.id))
        for grant in grants:
            bestow_grant(table, blow.attacker, who, grant, strike.rating or 0, blow)


def _avoided(table: Table, who: Combatant, grants: Sequence[Grant]) -> list[Grant]:
    if grants:
        table.announce(f"{who} avoids being {' and '.join(g.effect for g in grants)}.", who)
    return []


def _resist(table: Table, who: Combatant, blow: Blow, default: str) -> str:
    """Returns what is resisted: `half`, `all` or `wound`."""
    protecting = who is not blow.target
    if not protecting:  # stepping in was the reaction
        _react(table, who, blow)
    bodyguard = protecting and "bodyguard" in who.stats.sheet.abilities
    edges = [("Bodyguard", 1)] if bodyguard else []
    attribute = attribute_behind((blow.beaten or blow.strike.vs)[0])
    resistance_roll(table, who, "resist", attribute, blow.check.roll.total, edges)
    table.report(Defended(who.id, "resist"))
    return table.supplied_choice("resisted", who) or default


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
    return table.choose(name, [Choice(option) for option in options], options[0], by, prompt=prompt)
