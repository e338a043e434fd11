"""Carrying a turn out through the rules, with the reactions that it sets off."""

from collections.abc import Sequence
from functools import partial

from beacon_engine.rules.effects import lift

from ..rules import abilities, channeling
from ..rules.attacks import Attack, make_attack, pay_for_attack
from ..rules.budgets import budget_left, react, reasons_against, take_standard
from ..rules.defending import defend
from ..rules.facts import Countered, Interposed
from ..rules.refresh import clear_discord, inflicted, regain
from ..stats import Combatant, Table, book, life, state
from .choosing import Move, best_move, in_reach
from .options import Option, can_carry_out, can_use, kit_of, of_ability, usable_weapons
from .worth import aim, allies, ranked_foes, worth_of_clearing


class Turn:
    """One combatant's turn, or their release of a channel."""

    def __init__(self, table: Table, who: Combatant, focused: bool) -> None:
        self.table, self.who = table, who
        self._ranked = partial(ranked_foes, table, who, focused)
        self._foes = self._ranked()

    @property
    def foes(self) -> list[Combatant]:
        """Who is left to aim at, the target first. There are none for one who has fallen."""
        if any(state(foe) != "up" for foe in self._foes):
            self._foes = self._ranked()
        return self._foes if state(self.who) == "up" else []

    def play(self) -> None:
        table, who = self.table, self.who
        self._make_paid_attacks()
        able = budget_left(who, "standard") and self.foes
        if able and (move := best_move(table, who, self.foes, now=True)):
            self._take(move)
        if extras := kit_of(table, who).extras:
            self._use_extras(extras)

    def release(self) -> bool:
        """Returns whether they could."""
        table, who, name = self.table, self.who, channeling.channeled(self.who)
        if who.has("silenced") or not self.foes:
            return False
        if name not in book(table).ability:
            channeling.release(table, who)
            self._make_paid_attacks()
            return True
        option = of_ability(book(table), name)
        if not can_carry_out(who, option.does):
            return False
        targets, table.using = self._targets(option), name
        self._answer(option, channeling.release(table, who, targets))
        return True

    def _make_paid_attacks(self) -> None:
        table, who = self.table, self.who
        while who.stats.paid and self.foes and (armed := usable_weapons(who, kit_of(table, who))):
            pay_for_attack(table, who)
            self._attack(max(armed, key=lambda each: aim(table, who, each, self.foes)[0]))

    def _take(self, move: Move) -> None:
        table, who = self.table, self.who
        if move.action == "use":
            self._use(move.options[0])
            return
        take_standard(table, who, move.action)
        if move.action == "defend":
            table.announce(f"{who} is defending until their next turn.", who)
            defend(table, who)
        elif move.action == "refresh":
            refresh(table, who, move.regains)
        else:
            said, held = f"{who} makes a Full Attack", " and ".join(o.name for o in move.options)
            table.say(f"{said}: {held}.", who, public=f"{said}.")
            for option in move.options:
                if self.foes and can_use(who, option):
                    pay_for_attack(table, who)
                    self._attack(option)

    def _use_extras(self, extras: Sequence[Option]) -> None:
        """The best minor action, and each free one, once."""
        table, who = self.table, self.who
        for option in sorted(extras, key=lambda each: -aim(table, who, each, self.foes)[0]):
            does = option.does
            allowed = (does.action == "free" or budget_left(who, "minor")) and can_use(who, option)
            timely = not who.pc or does.suits(table.phase)
            if allowed and timely and self.foes and aim(table, who, option, self.foes)[0] > 0:
                self._use(option)

    def _use(self, option: Option) -> None:
        table, who = self.table, self.who
        if option.weapon:
            take_standard(table, who, "volley" if option.weapon.ranged else "fight")
            pay_for_attack(table, who)
            self._attack(option)
        elif option.does.phase == "channel":
            channeling.channel(table, who, option.name)
        else:
            abilities.pay_for(table, who, option.name)
            targets, table.using = self._targets(option), option.name
            self._answer(option, abilities.take_effect(table, who, option.name, targets))

    def _targets(self, option: Option) -> Sequence[Combatant]:
        targets = aim(self.table, self.who, option, self.foes)[1]
        if len(targets) == 1 and option.does.attack and not option.friendly:
            return [_shielded(self.table, targets[0])]
        return targets

    def _attack(self, option: Option) -> None:
        target = _shielded(self.table, self.foes[0])
        self._answer(option, _strike(self.table, self.who, option, target))

    def _answer(self, attack: Option, struck: Sequence[Combatant]) -> None:
        for each in struck:
            if each.side != self.who.side and state(each) == state(self.who) == "up":
                _react_to_hit(self.table, each, self.who, attack)
        self.table.using = ""


def refresh(table: Table, who: Combatant, regains: str) -> None:
    """The second choice clears their worst condition, or else their Discord."""
    table.announce(f"{who} refreshes.", who)
    regain(table, who, regains)
    worst = max(inflicted(who), key=partial(worth_of_clearing, table), default=None)
    if worth_of_clearing(table, worst) > 0:
        lift(table, who, worst)
    elif who.stats.discord:
        clear_discord(table, who)


def _strike(
    table: Table, who: Combatant, option: Option, target: Combatant, counters: bool = False
) -> list[Combatant]:
    assert option.weapon
    table.using = option.name
    attack = Attack(who, option.weapon, is_counterattack=counters, name=option.name)
    return make_attack(table, attack, [target])


def _shielded(table: Table, target: Combatant) -> Combatant:
    """Who takes an attack: a much sturdier ally interposes for one who is near their end."""
    if life(target) > target.stats.sheet.max_hp:
        return target
    for ally in allies(table, target):
        sturdier = ally.stats.focus and life(ally) > 2 * life(target)
        if sturdier and not reasons_against(ally, "interpose"):
            react(table, ally, "interpose")
            table.report(Interposed(ally.id, target.id))
            return ally
    return target


def _react_to_hit(table: Table, who: Combatant, attacker: Combatant, attack: Option) -> None:
    """A Counterattack, or an ability that is a reaction, whichever is worth more."""
    kit, mark = kit_of(table, who), f"reacted {who.id}"
    options = []
    if who.stats.focus and not reasons_against(who, "counterattack"):
        armed = usable_weapons(who, kit)
        options += [each for each in armed if in_reach(each, attack)]
    if kit.reactions and table.marks.get(mark) != table.round and not reasons_against(who, "other"):
        timely = (each for each in kit.reactions if not who.pc or each.does.suits(table.phase))
        options += [each for each in timely if can_use(who, each)]
    if not options:
        return
    aims = ((*aim(table, who, each, [attacker]), each) for each in options)
    worth, targets, best = max(aims, key=lambda each: each[0])
    if worth <= 0:
        return
    if best.weapon:
        table.report(Countered(who.id))
        react(table, who, "counterattack")
        pay_for_attack(table, who)
        _strike(table, who, best, attacker, counters=True)
    else:
        table.marks[mark], table.using = table.round, best.name
        abilities.pay_for(table, who, best.name)
        abilities.take_effect(table, who, best.name, targets)
