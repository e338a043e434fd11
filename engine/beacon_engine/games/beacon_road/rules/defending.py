"""What a target does about a hit: Block, Parry, a protector, boxes and resistance."""

from collections.abc import Sequence

from attrs import Factory, define

from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules import effects

from ..book import Grant, Power
from ..stats import Combatant, Table, attribute_behind, book, conditions
from .budgets import spend, take_stress
from .damage import Guard, hurt, split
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
    unseen: bool = False
    damage: int | None = None
    grants: list[Grant] = Factory(list)

    def __attrs_post_init__(self) -> None:
        self.aim()

    def aim(self) -> None:
        """Against several defenses, a critical goes by the first that the roll beats."""
        beaten = self.beaten
        target = self.defenses[beaten[0]] if beaten else min(self.defenses.values())
        if target != self.check.target:
            self.check = self.check._replace(target=target)

    @property
    def beaten(self) -> list[str]:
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


def unmet(who: Combatant, power: Power) -> list[str]:
    sheet = who.stats.sheet
    lacking = []
    for need, least in power.needs.items():
        if need == "shield":
            lacking += ["a shield"] * (not sheet.max_shield)
        elif need in ("body", "mind", "will"):
            lacking += [f"{need.upper()} d{least}"] * (sheet.die(need) < least)
        else:
            lacking += [f"{need.capitalize()} {least}"] * (sheet.rating(need) < least)
    return lacking


def warn_if_unable(table: Table, who: Combatant, name: str) -> None:
    if lacking := unmet(who, book(table).power[name]):
        table.warn(f"{name} needs {' and '.join(lacking)}, which {who} lacks.")


def _react(table: Table, who: Combatant, blow: Blow) -> None:
    if blow.unseen and who is blow.target:
        table.warn(f"{who} should get no reaction to an attack from hiding.")
    if table.started:
        spend(table, who, "react")


def _helper(table: Table, role: str, target: Combatant) -> Combatant | None:
    return table.find(table.supplied_choice(role, target))


def deflect(table: Table, blow: Blow) -> None:
    """Block or Parry: the higher of the total and the defense is the target number."""
    target = blow.target
    for answer in ("block", "parry"):
        if not blow.beaten or not table.supplied(answer, target):
            continue
        who = _helper(table, "blocker", target) or target
        warn_if_unable(table, who, answer)
        if answer == "parry" and (blow.strike.ranged or who is not target):
            table.warn("A Parry answers only a melee attack on oneself.")
        _react(table, who, blow)
        pool, edges = who.stats.sheet.pool("skirmish", "body"), edges_of(table, who, "skirmish")
        to_beat, does = (
            blow.check.roll.total + 1,
            f"{who} {'blocks' if answer == 'block' else 'parries'}",
        )
        check = roll_check(table, who, answer, pool, edges, to_beat, does, behalf=target)
        blow.defenses = {name: max(n, check.roll.total) for name, n in blow.defenses.items()}
        blow.aim()
        table.say(
            f"{does}: {check.shown}, so: {blow.verdict}.", who, public=f"{does}: {blow.outcome}."
        )
        table.tally("answered", target, detail=answer)
        take_stress(table, who, 1)
        if answer == "parry" and not blow.beaten:
            table.announce(f"{who} may maneuver 5 feet.", who)


def land(table: Table, blow: Blow, last: bool) -> None:
    target, strike = blow.target, blow.strike
    who = _helper(table, "protector", target) or target
    if who is not target:
        _react(table, who, blow)
        table.announce(f"{who} takes the hit for {target}.", who, target)
        table.tally("protected", target, who)
    sheltered = blow.swing.cover == "sheltered"
    parts = [] if blow.damage is None else split(table, who, blow.damage, strike.types, sheltered)
    piercing = blow.swing.piercing or bool(strike.weapon and strike.weapon.piercing)
    guard = Guard(table, who, parts, piercing)
    if parts:
        guard.take_offered_boxes(last)
    grants = blow.grants
    while grants and (box := table.supplied_choice("negate", who)):
        if guard.holds(box):
            grants = _avoided(table, who, grants)
    taken = sum([part.taken for part in parts])
    if table.supplied("resist", who):
        how = _resist(table, who, blow, "half" if parts else "wound")
        taken = {"half": taken // 2, "all": 0}.get(how, taken)
        grants = _avoided(table, who, grants) if how == "wound" or not parts else grants
    if parts:
        hurt(table, who, parts, blow.attacker, taken)
    if grants and not table.is_dead(who):
        table.tally("wounded", who)
        for grant in grants:
            bestow_grant(table, blow.attacker, who, grant, strike.rating or 0, blow)


def _avoided(table: Table, who: Combatant, grants: Sequence[Grant]) -> list[Grant]:
    if grants:
        table.announce(f"{who} avoids being {' and '.join(g.effect for g in grants)}.", who)
    return []


def _resist(table: Table, who: Combatant, blow: Blow, default: str) -> str:
    protecting = who is not blow.target
    if not protecting:  # stepping in was the reaction
        _react(table, who, blow)
    edges = [("Bodyguard", 1)] * (protecting and "bodyguard" in who.stats.sheet.abilities)
    attribute = attribute_behind((blow.beaten or blow.strike.vs)[0])
    resistance_roll(table, who, "resist", attribute, blow.check.roll.total, edges)
    table.tally("answered", who, detail="resist")
    return table.supplied_choice("resisted", who) or default


def bestow_grant(
    table: Table, by: Combatant, who: Combatant, grant: Grant, rating: int, blow: Blow | None = None
) -> None:
    rule = conditions(table)[grant.effect]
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
    """A real decision, so it is asked unless the tracker is to do everything."""
    asks = len(options) > 1 and table.option("dice") != "auto"
    prompt = f"{what.capitalize()}: which?" if asks else None
    return table.choose(name, [Choice(option) for option in options], options[0], by, prompt=prompt)
