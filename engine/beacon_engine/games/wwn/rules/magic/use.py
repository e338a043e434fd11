"""One use of a spell, an art or a power, and what its keys do to each target."""

from collections.abc import Sequence
from functools import cached_property

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.facts import Hit, Missed
from beacon_engine.model.state import Effect, Ending
from beacon_engine.rules import effects
from beacon_engine.rules.answering import begin_attempt

from ...book import amounts
from ...stats import Combatant, Table, book
from .. import health
from ..attack_rolls import AttackOptions, roll_to_hit
from ..checks import saving_throw
from ..conditions import is_undead, reason_for
from ..focus_uses import is_spared
from ..modifiers import from_effects, modifiers_text, total_of
from ..strikes import Strike
from .catalog import Known, spoken


class Use:
    """What an `on_use` function is handed. Each method is one part of `apply`."""

    def __init__(
        self,
        table: Table,
        user: Combatant,
        known: Known,
        targets: Sequence[Combatant],
        option: str = "",
    ) -> None:
        self.table, self.user, self.targets = table, user, targets
        self.name, self.kind, self.power = known
        self.option = option  # the GM's `option=`, for one that can be used in several ways
        self._rounds: dict[str, int] = {}  # a duration is rolled once for all the targets
        self.free = False  # nothing is paid for it
        self.rolls_twice = False
        self.save_modifiers: list[tuple[str, int]] = []  # for its targets' saves
        self.strain_if_saved = 0  # the user's, for each save that is made

    @property
    def level(self) -> int:
        return self.user.stats.sheet.rank

    def number(self, amount: str) -> int:
        """An amount's value for this user. Dice in it are rolled."""
        text = amounts.worked_out(amount, self.user.stats.sheet) if amount else "0"
        if not (dice := parse_dice(text)).dice:
            return int(dice.lowest)  # so that it takes no typed roll
        return self.table.roll("amount", text, self.user).total

    def roll(self, name: str, amount: str) -> int:
        """A roll of the user's own, which a player is asked for."""
        dice = amounts.worked_out(amount, self.user.stats.sheet)
        prompt = f"{self.user}'s {spoken(self.name)}, {name}"
        roll = self.table.roll(name, dice, self.user, own=True, prompt=prompt)
        if self.rolls_twice:
            again = self.table.roll(name, dice, self.user, own=True, prompt=f"{prompt} again")
            self.table.say(f"The better of {roll.total} and {again.total} is kept.")
            roll = max(roll, again, key=lambda each: each.total)
        if roll.working:
            self.table.say(f"{name.capitalize()}: {roll}.")
        return max(0, roll.total)

    @cached_property
    def damage(self) -> int:
        """Rolled once for all the targets."""
        return self.roll("damage", self.power.damage) if self.power.damage else 0

    @cached_property
    def bonus(self) -> int:
        """What Killing Blow and the like add to its damage, before a save halves it."""
        added = from_effects(self.table, self.user, "power_damage", self.about)
        added.append(("Killing Blow", self.user.stats.sheet.training.killing_blow))
        if text := modifiers_text(added):
            self.table.say(f"To the damage:{text}.")
        return total_of(added)

    @property
    def about(self) -> tuple[str, ...]:
        """The words for `when` and `resists`."""
        return (
            "nonmagical" if self.power.mundane else "magic",
            self.kind,
            self.name,
            self.power.type,
        )

    @cached_property
    def healing(self) -> int:
        """Rolled once for all the targets."""
        return self.roll("healing", self.power.healing) if self.power.healing else 0

    def apply(self) -> None:
        for target in self.targets:
            self.affect(target)

    def affect(self, target: Combatant) -> None:
        power = self.power
        if is_spared(self.table, target):
            return
        if self.is_too_great(target) or (power.attack and not self.hits(target)):
            return
        if power.slays_hd and self.is_within(target, power.slays_hd):
            self.slay(target)
            return
        strain = self.number(power.strain)
        if not health.can_take_strain(self.table, target, strain):
            return
        damage = self.damage
        saved = bool(power.save) and self.saves(target)
        if power.damage and (not saved or power.saved == "half"):
            self.hurt(target, damage, halved=saved)
        if power.healing:
            self.heal(target, self.healing)
        if target.stats.state == "dead":
            return
        if strain:
            health.add_strain(self.table, target, strain)
        for name in () if saved else power.clears:
            effects.lift(self.table, target, target.effect(name))
        if name := power.saved_gives if saved else power.gives:
            self.give(target, name)

    def is_within(self, target: Combatant, hit_dice: str) -> bool:
        """Whether it is no PC, and is known to have at most that many hit dice."""
        sheet = target.stats.sheet
        return not target.pc and 0 < (sheet.hd or sheet.level or 0) <= self.number(hit_dice)

    def is_too_great(self, target: Combatant) -> bool:
        if not self.power.most_hd or target.stats.sheet.rank <= self.number(self.power.most_hd):
            return False
        said = f"{target} has too many hit dice to be affected."
        self.table.say(said, target, public=f"{target} is unaffected.")
        return True

    def hits(self, target: Combatant) -> bool:
        table, user = self.table, self.user
        strike = Strike(self.name, self.number(self.power.attack), "0", None)
        begin_attempt(table, target)
        hit, _ = roll_to_hit(table, user, target, strike, AttackOptions(ranged=True))
        table.report(Hit(target.id, user.id) if hit else Missed(target.id, user.id))
        return hit

    def saves(self, target: Combatant, kind: str = "", mod: int = 0) -> bool:
        situation = [(self.name, mod + self.number(self.power.save_mod)), *self.save_modifiers]
        cowed = is_undead(target) and "master-of-bones" in self.user.stats.sheet.arts
        kind = kind or self.power.save
        made = all(
            saving_throw(self.table, target, kind, situation, "saves", self.about)
            for _ in range(1 + cowed)
        )
        if made and self.strain_if_saved:
            health.add_strain(self.table, self.user, self.strain_if_saved)
        return made

    def hurt(self, target: Combatant, amount: int, halved: bool = False) -> None:
        by = None if target is self.user else self.user
        if amount and self.power.damage and reason_for(self.table, target, "defenseless"):
            dice = parse_dice(amounts.worked_out(self.power.damage, self.user.stats.sheet))
            amount = int(dice.highest) if amount == self.damage else amount
        if by and amount:
            amount = max(0, amount + self.bonus)
        what = f"{self.power.type} damage".strip()
        harm: health.Harm = "nonlethal" if self.power.nonlethal else "lethal"
        health.hurt(self.table, target, amount // (1 + halved), by, what, harm, about=self.about)

    def heal(self, target: Combatant, amount: int) -> None:
        health.heal(self.table, target, amount, magic=True)

    def slay(self, target: Combatant) -> None:
        self.table.announce(f"{target} is slain outright.", target)
        hp = target.stats.hp or 1
        health.hurt(
            self.table, target, hp, self.user, harm="catastrophic", reducible=False, outright=True
        )

    def give(
        self, target: Combatant, name: str = "", lasts: str = "", level: int | None = None
    ) -> None:
        """By default the power's own effect, strength and duration."""
        name = name or self.power.gives
        rule = book(self.table).effects.get(name)
        if rule is None:
            self.table.warn(f"There is no effect `{name}` to give.")
            return
        if level is None:
            level = max(1, self.number(self.power.strength)) if self.power.strength else rule.level
        lasts = lasts or self.power.lasts
        ends = Ending("end", target.id) if lasts == "their-turn" else self.ending(lasts)
        outlasts_scene = ends is None or ends.span == "day"
        if outlasts_scene and rule.kind == "condition" and self._is_shed_by(target):
            ends = self.ending("scene")
        effect = Effect(name, rule.kind, level, source=self.user.id, ends=ends)
        self.table.rules.give(self.table, target, effect)

    def _is_shed_by(self, target: Combatant) -> bool:
        is_a_curse = target is not self.user and not self.power.mundane
        return is_a_curse and "immaculate-body" in target.stats.sheet.arts

    def ending(self, lasts: str) -> Ending | None:
        if lasts in ("", "held"):
            return None
        if lasts == "round":
            return effects.with_the_round(self.table)
        if lasts == "turn":
            return effects.until_next_turn(self.user)
        if lasts in ("scene", "day"):
            return Ending("round", span="scene" if lasts == "scene" else "day")
        if lasts not in self._rounds:
            self._rounds[lasts] = max(1, self.number(lasts))
        return effects.for_rounds(self.table, self._rounds[lasts], self.user)
