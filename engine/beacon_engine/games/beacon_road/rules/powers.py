"""Using a power: its cost, and the ordinary ones that the table describes in full."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import PowerUsed
from beacon_engine.model.frozen import evolve, frozen
from beacon_engine.model.state import Effect
from beacon_engine.rules.combatant import names
from beacon_engine.rules.counters import spend_use

from ..book import Grant, Power
from ..stats import Combatant, Table, book, conditions
from .attacks import make_attack
from .budgets import Action, break_invisibility, spend
from .consequences import Threat, suffer
from .defending import Blow, bestow_grant, unmet_needs
from .flat_powers import deal_without_a_roll, heal_as_written
from .own_powers import has_upgrade, own_action, own_attribute, own_version, rolled_with
from .pushing import act_by_deadly, pay_for_push
from .spells import pay_stress
from .standing import standing
from .strikes import Strike, Swing, attribute_die, basic_strike, half, rolled_action, written_damage
from .weapons import weapon_names
from .wounds import afflict

COSTS: dict[str, tuple[Action, ...]] = {
    "act": ("act",),
    "react": ("react",),
    "both": ("act", "react"),
    "two-acts": ("act", "act"),
    "downtime": (),
}


def _weapons(table: Table, who: Combatant) -> list[str]:
    return [name for name in weapon_names(who.stats.sheet) if name in book(table).weapon]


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
    deadly: bool = False  # its pushes were bought together, for a melee attack

    @property
    def action(self) -> str:
        return self.power.roll.partition("/")[0] or self.swing.action

    @property
    def attribute(self) -> str:
        return self.swing.attribute or self.power.roll.partition("/")[2]

    @property
    def rating(self) -> int:
        return self.who.stats.sheet.rating(self.action)

    def with_details(self, grants: Sequence[Grant]) -> Sequence[Grant]:
        """`type=` and `vs=` say which damage type or defense an effect names."""
        if not (self.swing.vs or self.swing.type):
            return grants
        only_defense = self.swing.vs if len(self.swing.defenses) == 1 else ""
        said = {"damage-type": "".join(self.swing.type[:1]), "defense": only_defense, "": ""}
        rules = conditions(self.table)
        return [
            evolve(grant, detail=said[what])
            if not grant.detail and said[what := rules[grant.effect].names]
            else grant
            for grant in grants
        ]

    def armed(self, swing: Swing) -> Swing:
        """A melee power takes the first thing to hand that is not for shooting."""
        table, who = self.table, self.who
        if not self.power.melee or not basic_strike(table, who, swing).ranged:
            return swing
        if not swing.with_ and not swing.at_range:
            sheet = who.stats.sheet
            for name in (*(attack.name for attack in sheet.attack), *_weapons(table, who)):
                if not basic_strike(table, who, swing._replace(with_=name)).ranged:
                    return swing._replace(with_=name)
        table.warn(f"{self.name} takes a melee attack, and this one is made at range.")
        return swing

    def _in_hand(self) -> Strike:
        """The attack whose effect die is POW: the one in with=, else a weapon before a claw."""
        table, who, swing = self.table, self.who, self.swing
        for name in () if swing.with_ else _weapons(table, who):
            strike = basic_strike(table, who, swing._replace(with_=name))
            if not (self.power.melee and strike.ranged):
                return strike
        return basic_strike(table, who, self.armed(swing))

    def strike(self) -> Strike:
        if not self.table.unattended:  # working it out may warn
            return self._strike()
        notes, key = standing(self.table, self.who).notes, ("power", self.name, self.swing.shape)
        known: tuple[Power, Strike] | None = notes.get(key)
        if known is None or known[0] is not self.power:
            known = notes[key] = self.power, self._strike()
        return known[1]

    def _strike(self) -> Strike:
        power, sheet = self.power, self.who.stats.sheet
        die = f"d{sheet.die(self.attribute) or 4}" if power.die == "attribute" else power.die
        melee = power.melee or "body" in power.needs
        if power.melee and self.swing.at_range:
            self.table.warn(f"{self.name} takes a melee attack, and this one is made at range.")
        strike = Strike(
            self.name,
            sheet.pool(self.action, self.attribute),
            self.swing.defenses or power.vs,
            tuple(self.swing.type) or power.types,
            {"": 0, "one": 1, "half": half(self.rating), "rating": max(1, self.rating)}[power.dice],
            die if power.dice else "",
            attribute_die(sheet, self.attribute) if power.attribute_die else "",
            self.action,
            self.rating,
            not melee or self.swing.at_range,
            hit=self.with_details(power.hit),
            always=self.with_details(power.always),
            check=power.check,
        )
        if power.damage:
            return self._with_written_damage(strike)
        if not power.dice or power.die != "weapon":
            return strike
        held = self._in_hand()
        return strike._replace(
            effect_die=held.effect_die,
            weapon=held.weapon,
            wielded=held.wielded,
            ranged=strike.ranged or held.ranged,
        )

    def _with_written_damage(self, strike: Strike) -> Strike:
        """Against a defense with no roll of its own, it rolls as its user's usual attack does."""
        count, die, rest = written_damage(self.power.damage)
        strike = strike._replace(effect_dice=count, effect_die=die, extra=rest + strike.extra)
        if self.power.roll or not self.power.vs:
            return strike
        usual = basic_strike(self.table, self.who, self.armed(self.swing))
        return strike._replace(pool=usual.pool, action=usual.action, rating=usual.rating)

    def attack(self, targets: Sequence[Combatant], swing: Swing | None = None) -> list[Blow]:
        return make_attack(self.table, self.who, targets, self.strike(), swing or self.swing)

    def basic_attack(self, target: Combatant, swing: Swing | None = None) -> Blow:
        swing = self.armed(swing or self.swing)
        if self.power.charge:
            swing = swing._replace(charge=True)
        strike = basic_strike(self.table, self.who, swing)
        return make_attack(self.table, self.who, [target], strike, swing)[0]

    def in_turn(self, times: int) -> Iterator[Combatant]:
        """Several attacks go round the targets that were named, and leave none of them out.

        A forecast names them before it rolls, and so forgoes an attack on the fallen.
        """
        for target in islice(cycle(self.targets), max(times, len(self.targets)) if times else 0):
            if self.table.style == "plain" or target.stats.state == "up":
                yield target

    def deal(self, target: Combatant, amount: int, damage_type: str) -> None:
        """Damage that needs no hit. Its target can still answer it."""
        threat = Threat(self.who, last=target is self.targets[-1])
        suffer(self.table, target, amount, [damage_type], threat=threat)


def as_its_user_has_it(use: PowerUse) -> PowerUse:
    """With the action, attribute and upgrade of the user's sheet, unless the line has others."""
    sheet, name, swing = use.who.stats.sheet, use.name, use.swing
    if not (sheet.power(name) or swing.action or swing.attribute or use.who.has("meditation")):
        return use
    notes, key = standing(use.table, use.who).notes, ("own", name, swing.action, swing.attribute)
    known: tuple[Power, Power, str, str] | None = notes.get(key)
    if known is None or known[0] is not use.power:
        known = notes[key] = use.power, *_own_power(use)
    _, power, action, attribute = known
    if (action, attribute) != (swing.action, swing.attribute):
        swing = swing._replace(action=action, attribute=attribute)
    return evolve(use, power=power, swing=swing, upgraded=use.upgraded or has_upgrade(sheet, name))


def _own_power(use: PowerUse) -> tuple[Power, str, str]:
    """The user's version, and the action and attribute that the line or the sheet names."""
    sheet, name = use.who.stats.sheet, use.name
    action = use.swing.action or own_action(sheet, name)
    attribute = use.swing.attribute or own_attribute(sheet, name)
    power = own_version(sheet, name, use.power)
    rolled = rolled_action(use.who, action or power.roll.partition("/")[0])
    return rolled_with(power, rolled, attribute), action, attribute


def settle_targets(use: PowerUse) -> PowerUse:
    """Only a stance can be left with no target."""
    power = use.power
    if power.target == "self" or (power.target == "ally" and not use.targets):
        return evolve(use, targets=[use.who])
    if not use.targets and not power.stance:
        raise Refusal(f"{use.name} needs a target. The form is: power {use.name} WHO")
    return use


def warn_of_targets(use: PowerUse, named: Sequence[Combatant], most: int) -> None:
    """`named` are those of the line, and `most` is how many it takes, or 0 for any number."""
    table, who, name = use.table, use.who, use.name
    if use.power.target == "self":
        if others := [each for each in named if each is not who]:
            table.warn(f"{name} is for its user alone, and does nothing to {names(others)}.")
    elif most and len(named) > most:
        table.warn(f"{name} takes {most} target{'s' if most > 1 else ''}, not {len(named)}.")
    if use.power.target == "foe" and who in named:
        table.warn(f"{who} is among their own targets.")


def _warn_if_not_theirs(use: PowerUse) -> None:
    table, who, sheet = use.table, use.who, use.who.stats.sheet
    lacking = unmet_needs(who, use.power)
    if use.power.needs_ability and not sheet.has(use.power.needs_ability):
        lacking.append(f"the {use.power.needs_ability} ability")
    if lacking:
        table.warn(f"{use.name} needs {' and '.join(lacking)}, which {who} lacks.")
    if sheet.powers and sheet.power(use.name) is None:
        table.warn(f"{use.name} is not among {who}'s powers.")


def _is_melee(use: PowerUse) -> bool:
    """Whether its attack is a melee one, as Deadly asks."""
    if use.power.strikes or (use.power.melee and not (use.power.dice or use.power.damage)):
        return not basic_strike(use.table, use.who, use.armed(use.swing)).ranged
    return bool(use.power.vs) and not use.strike().ranged


def pay_for_power(use: PowerUse) -> PowerUse:
    """Announce it, and spend its Acts, Reacts and stress."""
    table, who, power = use.table, use.who, use.power
    if table.keeps_facts:
        table.announce(f"{who} uses {use.name}.", who)
        table.report(PowerUsed(who.id, use.name))
        _warn_if_not_theirs(use)
    spend_use(table, who, use.name)
    either = "react" if table.started and not table.is_acting(who) else "act"
    actions = COSTS[either if power.cost == "either" else power.cost]
    if "act" in actions:
        act_by_deadly(table, who, use.swing)
    for action in actions if table.started else ():
        spend(table, who, action)
    if table.started and not actions:
        table.warn(f"{use.name} takes far longer than a round.")
    attacks = use.targets and ((power.vs and not power.check) or power.strikes or power.melee)
    if power.damage and not power.vs:  # it makes no attack roll, which would end it
        attacks = False
    if "act" in actions and not attacks:  # an attack is made from hiding, and then ends it
        break_invisibility(table, who)
    pay_stress(table, who, power, reacting=actions == ("react",))
    swing, reaction = use.swing, actions == ("react",)
    if not (swing.push or swing.special or use.deadly) and swing.reaction == reaction:
        return use
    melee = bool(swing.push) and _is_melee(use)
    paid = pay_for_push(table, who, swing._replace(reaction=reaction), melee)
    return evolve(use, swing=paid, deadly="deadly" in swing.push)


def use_unknown_power(
    table: Table, who: Combatant, name: str, targets: Sequence[Combatant], swing: Swing
) -> None:
    """A power that a sheet lists and the book lacks takes an Act. The rest is the GM's."""
    if who.stats.sheet.power(name) is None:
        raise Refusal(f"{name} has no rule here, and is not among {who}'s powers.")
    on = f" on {names(targets)}" if targets else ""
    table.announce(f"{who} uses {name}{on}.", who, *targets)
    table.report(PowerUsed(who.id, name))
    spend_use(table, who, name)
    table.warn(f"{name} has no rule here: it takes an Act, and its stress and effect are yours.")
    if table.started:
        spend(table, who, "act")
    break_invisibility(table, who)
    pay_for_push(table, who, swing)


def play_as_written(use: PowerUse) -> None:
    """Do just what the power's entry in the book says."""
    table, who, power = use.table, use.who, use.power
    if power.stance:
        afflict(table, who, Effect(use.name, "stance", 1))
    blows = []
    if power.vs:
        blows = use.attack(use.targets)
    else:
        if power.damage and use.targets:
            deal_without_a_roll(table, who, use.targets, use.strike(), use.swing)
        for target in use.targets:
            for grant in use.with_details(power.always):
                bestow_grant(table, who, target, grant, use.rating)
    blows += [use.basic_attack(target) for target in use.in_turn(power.strikes)]
    if power.healing and (not blows or any(blow.beaten for blow in blows)):
        reached = [blow.target for blow in blows if blow.beaten] or use.targets
        healed = [who] if power.harms or not reached else reached
        heal_as_written(table, who, healed, power.healing, use.swing)
    if power.map:
        table.announce(power.map, who)
    if power.upgrade and use.upgraded:
        table.announce(power.upgrade, who)
