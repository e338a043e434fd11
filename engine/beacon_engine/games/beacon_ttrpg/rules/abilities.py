"""Using a named ability: what it costs, whom it is for, and what it does to them."""

from collections.abc import Sequence
from functools import cached_property

from beacon_engine.model.facts import PowerUsed
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules.combatant import names
from beacon_engine.rules.counters import spend_use
from beacon_engine.rules.effects import for_rounds, lift

from ..book import Ability, Weapon
from ..stats import Combatant, Table, book, state
from . import budgets
from .attacks import Attack, make_attack, pay_for_attack, roll_damage, warn_if_disarmed
from .checks import passes
from .harm import heal, hurt
from .phases import titled


def pay_for(table: Table, who: Combatant, name: str) -> None:
    """Spend its action, its MP, and a use if they are counted."""
    ability = book(table).ability[name]
    if name not in who.stats.sheet.abilities:
        table.warn(f"{name} is not among {who}'s abilities.")
    _spend_action(table, who, name, ability)
    budgets.spend_mp(table, who, ability.mp)
    spend_use(table, who, name)


def _spend_action(table: Table, who: Combatant, name: str, ability: Ability) -> None:
    if ability.phase == "channel":
        budgets.take_standard(table, who, "channel")
        return
    is_plain_attack = ability.attack and ability.phase != "full-attack"
    in_full_attack = who.pc and table.phase == "full-attack"
    if ability.action == "standard" and is_plain_attack and (who.stats.paid or in_full_attack):
        pay_for_attack(table, who)
        return
    was_readied = who.stats.paid[:1] == ("readied",)
    if who.pc and not ability.suits(table.phase) and not was_readied:
        table.warn(f"{name} belongs in the {titled(ability.phase)} phase.")
    if ability.action == "standard":
        budgets.take_standard(table, who, "ability")
    elif ability.action == "minor":
        budgets.take_minor_or_move(table, who, "minor")
    elif ability.action == "reaction":
        if who.stats.paid[:1] != ("other",):
            budgets.react(table, who, "other")
        pay_for_attack(table, who)
    elif table.started and not who.begun:
        table.warn(f"It is not {who}'s turn.")


def _asked_targets(table: Table, who: Combatant, name: str, ability: Ability) -> list[Combatant]:
    """One question for each target, until the GM has named enough."""
    standing = [each for each in table.everyone if state(each) == "up"]
    likely = [each for each in standing if (each.side == who.side) == ability.is_friendly]
    left = {each.name: each for each in (*likely, *standing)}
    chosen: list[Combatant] = []
    while left and (ability.takes_several or not chosen):
        choices = [Choice(each.name, each.side) for each in left.values()]
        prompt = f"{who}'s {name}: on whom?"
        if chosen:
            choices.insert(0, Choice("done", f"only {names(chosen)}"))
            prompt = f"{who}'s {name}: who else?"
        elif ability.takes_several and likely[1:]:
            choices.insert(0, Choice(likely[0].side, names(likely)))
        answer = table.choose("target", choices, choices[0].value, who, own=True, prompt=prompt)
        if answer not in left:
            return chosen or likely
        chosen.append(left.pop(answer))
    return chosen


def take_effect(
    table: Table,
    who: Combatant,
    name: str,
    targets: Sequence[Combatant],
    accuracy: int = 0,
    verb: str = "uses",
) -> list[Combatant]:
    """Carry out an ability that has been paid for. With no targets, the GM is asked for them.

    Returns those whom its attack hit.
    """
    ability = book(table).ability[name]
    if not targets and ability.is_aimed:
        targets = _asked_targets(table, who, name, ability)
    if targets[1:] and not ability.takes_several:
        table.warn(f"{name} has one target.")
    elif ability.targets == "self" and any(each is not who for each in targets):
        table.warn(f"{name} is for its user alone.")
    table.report(PowerUsed(who.id, name))
    on = f" on {names(targets)}" if targets else ""
    table.announce(f"{who} {verb} {name}{on}.", who, *targets)
    if ability.text and not ability.is_applied:
        table.say(ability.text)
    use = _Use(table, who, ability)
    if ability.attack:
        if not ability.mp:
            warn_if_disarmed(table, use.attack)
        return make_attack(table, use.attack._replace(accuracy=accuracy), targets, use.land)
    for target in targets or [who]:
        use.land(target)
    return []


class _Use:
    """One use of an ability. Its targets share one roll of damage, and one of healing."""

    def __init__(self, table: Table, by: Combatant, ability: Ability) -> None:
        self.table, self.by, self.ability = table, by, ability
        weapon = Weapon(
            damage=ability.damage or "0",
            aetheric=ability.attack == "adef",
            accuracy=ability.accuracy,
        )
        self.attack = Attack(by, weapon, is_ability=True)

    def _rolled(self, name: str, dice: str) -> int:
        roll = self.table.roll(name, dice, self.by, own=True)
        if roll.working:
            self.table.say(f"{name.capitalize()} {roll}.")
        return max(0, roll.total)

    @cached_property
    def _damage(self) -> int:
        if self.ability.attack:
            return roll_damage(self.table, self.attack)
        return self._rolled("damage", self.ability.damage)

    @cached_property
    def _healing(self) -> int:
        return self._rolled("healing", self.ability.healing)

    def land(self, target: Combatant) -> None:
        table, by, ability = self.table, self.by, self.ability
        needed = by.stats.sheet.save_target
        saved = ability.save != "" and passes(table, target, ability.save, "save", needed, "saves")
        if ability.damage and not (saved and ability.saved == "nothing"):
            halved = saved and ability.saved == "half"
            amount = (self._damage + 1) // 2 if halved else self._damage
            hurt(table, target, amount, ability.type.lower().split("/"), by)
        if saved:
            return
        if ability.healing:
            heal(table, target, self._healing)
        for name in ability.clears:
            lift(table, target, target.effect(name))
        ends = for_rounds(table, ability.rounds, by) if ability.rounds else None
        for name in ability.gives if state(target) == "up" else ():
            rule = book(table).effects[name]
            level = rule.level and (ability.level or rule.level)
            table.rules.give(table, target, Effect(name, rule.kind, level, source=by.id, ends=ends))
