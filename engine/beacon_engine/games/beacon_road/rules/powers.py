"""Using a power: its cost, and the ordinary ones that the table describes in full."""

from collections.abc import Sequence
from itertools import cycle, islice

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import PowerUsed
from beacon_engine.model.frozen import frozen
from beacon_engine.model.state import Effect

from ..book import Grant, Power
from ..stats import Combatant, Table, conditions
from .attacks import make_attack
from .budgets import Action, break_invisibility, spend, take_stress
from .defending import Blow, bestow_grant, warn_if_unable
from .pushing import act_by_deadly, pay_for_push
from .strikes import Strike, Swing, attribute_die, basic_strike, half, rolled_action, weapon_of
from .weapons import UNARMED
from .wounds import afflict

COSTS: dict[str, tuple[Action, ...]] = {
    "act": ("act",),
    "react": ("react",),
    "both": ("act", "react"),
    "two-acts": ("act", "act"),
    "downtime": (),
}


@frozen
class PowerUse:
    """One use of a power."""

    table: Table
    who: Combatant
    name: str
    power: Power
    targets: Sequence[Combatant]
    swing: Swing
    upgraded: bool  # for Bash
    against: int  # for Interrupt
    coin: int  # for Carouse
    off_hand: str  # for Off-Hand Strike

    @property
    def action(self) -> str:
        return rolled_action(self.who, self.swing.action or self.power.roll.partition("/")[0])

    @property
    def attribute(self) -> str:
        return self.swing.attribute or self.power.roll.partition("/")[2]

    @property
    def rating(self) -> int:
        return self.who.stats.sheet.rating(self.action)

    def with_details(self, grants: Sequence[Grant]) -> list[Grant]:
        """`type=` and `vs=` say which damage type or defense an effect names."""
        said = {"damage-type": "".join(self.swing.type[:1]), "defense": self.swing.vs, "": ""}
        rules = conditions(self.table)
        return [evolve(g, detail=g.detail or said[rules[g.effect].names]) for g in grants]

    def strike(self) -> Strike:
        power, sheet = self.power, self.who.stats.sheet
        wielded, weapon, weapon_die = weapon_of(self.table, self.who, self.swing)
        dice = {"weapon": weapon_die, "attribute": f"d{sheet.die(self.attribute) or 4}"}
        armed = bool(power.dice) and power.die == "weapon"
        return Strike(
            self.name,
            sheet.pool(self.action, self.attribute),
            self.swing.defenses or power.vs,
            self.swing.type or power.types,
            {"": 0, "one": 1, "half": half(self.rating), "rating": max(1, self.rating)}[power.dice],
            dice.get(power.die, power.die) if power.dice else "",
            attribute_die(sheet, self.attribute) if power.attribute_die else "",
            self.action,
            self.rating,
            "body" not in power.needs or self.swing.at_range or (armed and not weapon.reach),
            weapon if armed else None,
            self.with_details(power.hit),
            self.with_details(power.always),
            wielded=(wielded or UNARMED) if armed else "",
        )

    def attack(self, targets: Sequence[Combatant], strike: Strike | None = None) -> list[Blow]:
        return make_attack(self.table, self.who, targets, strike or self.strike(), self.swing)

    def basic_attack(self, target: Combatant, swing: Swing | None = None) -> Blow:
        swing = swing or self.swing._replace(charge=self.swing.charge or self.power.charge)
        strike = basic_strike(self.table, self.who, swing)
        return make_attack(self.table, self.who, [target], strike, swing)[0]

    def in_turn(self, times: int) -> list[Combatant]:
        """Several attacks go round the targets that were named."""
        return list(islice(cycle(self.targets), times))


def stress_cost(who: Combatant, power: Power, reacting: bool = False) -> int:
    sheet = who.stats.sheet
    cost = power.react_stress if reacting and power.react_stress else power.stress
    if "spellcraft" in sheet.abilities and (power.utter or power.roll.startswith("utter/")):
        cost -= sheet.rating("utter")
    return max(0, cost)


def settle_targets(use: PowerUse) -> PowerUse:
    """Only a stance can be left with no target."""
    power = use.power
    if power.target == "self" or (power.target == "ally" and not use.targets):
        return evolve(use, targets=[use.who])
    if not use.targets and not power.stance:
        raise Refusal(f"{use.name} needs a target. The form is: power {use.name} WHO")
    return use


def pay_for_power(use: PowerUse) -> PowerUse:
    """Announce it, and spend its Acts, Reacts and stress."""
    table, who, power = use.table, use.who, use.power
    table.announce(f"{who} uses {use.name}.", who)
    table.report(PowerUsed(who.id, use.name))
    warn_if_unable(table, who, use.name)
    if who.stats.sheet.powers and use.name not in who.stats.sheet.powers:
        table.warn(f"{use.name} is not among {who}'s powers.")
    either = "react" if table.started and table.active is not who else "act"
    actions = COSTS[either if power.cost == "either" else power.cost]
    if "act" in actions:
        act_by_deadly(table, who, use.swing)
    for action in actions if table.started else ():
        spend(table, who, action)
    if table.started and not actions:
        table.warn(f"{use.name} takes far longer than a round.")
    if "act" in actions and not (power.vs or power.strikes):
        break_invisibility(table, who)
    take_stress(table, who, stress_cost(who, power, reacting=actions == ("react",)))
    swing = use.swing._replace(reaction=actions == ("react",))
    return evolve(use, swing=pay_for_push(table, who, swing, "body" in power.needs))


def play_as_written(use: PowerUse) -> None:
    """Do just what the power's entry in the book says."""
    table, who, power = use.table, use.who, use.power
    if power.stance:
        afflict(table, who, Effect(use.name, "stance", 1))
    if power.vs:
        use.attack(use.targets)
    else:
        for target in use.targets:
            for grant in use.with_details(power.always):
                bestow_grant(table, who, target, grant, use.rating)
    for target in use.in_turn(power.strikes):
        use.basic_attack(target)
    if power.map:
        table.announce(power.map, who)
