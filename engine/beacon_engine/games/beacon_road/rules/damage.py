"""Typed damage, the boxes that turn it, healing, dying and death."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import Factory

from beacon_engine.model.facts import Damaged, Fell, Healed
from beacon_engine.model.frozen import define, evolve
from beacon_engine.rules.effects import lift
from beacon_engine.rules.flat_damage import after_reductions, reduction_working

from ..stats import Combatant, State, Table
from .budgets import mark_box, need_box
from .facts import CouldMarkBox
from .modifiers import Modifier, flat_amounts
from .special_armor import allowing_ability, is_barred
from .standing import Standing, standing

STOPPED, HALVED, WHOLE, DOUBLED = -2, -1, 0, 1


@define
class Part:
    """One damage type's share of a hit."""

    type: str
    amount: int
    level: int  # from DOUBLED down to STOPPED; a box takes it one lower

    @property
    def taken(self) -> int:
        if self.level == WHOLE:
            return self.amount
        return {STOPPED: 0, HALVED: self.amount // 2, DOUBLED: self.amount * 2}[self.level]

    def __str__(self) -> str:
        said = f"{self.amount} {self.type or 'damage'}"
        if self.level in (HALVED, DOUBLED):
            return f"{said}, {'halved' if self.level == HALVED else 'doubled'} to {self.taken}"
        return f"{said}, stopped" if self.level == STOPPED else said


def total_taken(parts: Sequence[Part]) -> int:
    return parts[0].taken if len(parts) == 1 else sum([part.taken for part in parts])


def split(
    table: Table, who: Combatant, amount: int, types: Sequence[str], sheltered: bool = False
) -> list[Part]:
    """Share damage evenly among its types, odd points to the first. Each is resisted apart."""
    if not types:
        return [Part("", amount, WHOLE)]
    now = standing(table, who)
    if len(types) == 1:
        return [Part(types[0], amount, damage_level(now, types[0], sheltered))]
    types = list(dict.fromkeys(types))
    share, odd = divmod(amount, len(types))
    return [
        Part(kind, share + (odd if place == 0 else 0), damage_level(now, kind, sheltered))
        for place, kind in enumerate(types)
    ]


@lru_cache(maxsize=8192)
def damage_level(now: Standing, kind: str, sheltered: bool = False) -> int:
    """Whether this type of damage is halved, whole or doubled for them."""
    sheet = now.sheet
    resists, vulnerable = sheltered or kind in sheet.resistant, kind in sheet.vulnerable
    for effect, rule in now.in_force:
        if effect.detail in (None, kind):
            resists, vulnerable = resists or rule.resists, vulnerable or rule.vulnerable
    return WHOLE if resists == vulnerable else HALVED if resists else DOUBLED


def reductions(table: Table, who: Combatant, parts: Sequence[Part]) -> list[Modifier]:
    """What comes off a hit once its types are resisted. One that names a type is for that part."""
    found = []
    for effect, rule in standing(table, who).reducing:
        amount = rule.reduction * rule.times(effect.level)
        if amount and rule.names == "damage-type" and effect.detail:
            amount = min(amount, sum(part.taken for part in parts if part.type == effect.detail))
        if amount:
            found.append((effect.name, amount))
    return found


@define(eq=False, repr=False)
class Guard:
    """A target's boxes against one hit."""

    table: Table
    who: Combatant
    parts: list[Part]
    piercing: bool = False
    wounds: Sequence[str] = ()  # that come with it
    _by_boxes: list[Modifier] = Factory(list)  # from boxes that stop a flat amount

    @property
    def reductions(self) -> list[Modifier]:
        return reductions(self.table, self.who, self.parts) + self._by_boxes

    @property
    def taken(self) -> int:
        if self._by_boxes or standing(self.table, self.who).reducing:
            return after_reductions(total_taken(self.parts), self.reductions)
        taken = total_taken(self.parts)
        return taken if taken > 0 else 0

    @property
    def _box_stops(self) -> int:
        """The best of their rules for it, or 0 if a box does what the house rule says."""
        amounts = flat_amounts(self.table, self.who, "box_stops", self._types)
        return max(amount for _, amount in amounts) if amounts else 0

    @property
    def _types(self) -> list[str]:
        return [part.type for part in self.parts]

    def _best_part(self) -> Part | None:
        """The part on which one more box would do the most good."""
        if not self.taken:
            return None
        floor = STOPPED if self._box_stops or self.table.option("armor") == "negate" else HALVED
        best = None
        for part in self.parts:
            if part.level > floor and part.taken > (best.taken if best else 0):
                best = part
        return best

    @property
    def can_soak(self) -> bool:
        """Whether one more armor or shield box would do any good."""
        return self._best_part() is not None

    def bars_special(self, for_wound: bool = False) -> bool:
        return is_barred(self.table, self.who, self._types, self.wounds if for_wound else ())

    def mark(self, box: str, for_wound: bool = False) -> bool:
        """Mark a box, and say whether it held. Piercing wastes the first that is not special."""
        table, who = self.table, self.who
        said = f"{who.name} marks {'an' if box == 'armor' else 'a'} {box} box"
        if box == "special" and not table.unattended:
            if self.bars_special(for_wound):
                table.warn(f"No ability of {who}'s lets a special box stop this.")
            ability = allowing_ability(table, who, self._types, self.wounds if for_wound else ())
            said += f" ({ability})" if ability else ""
        mark_box(who, box)
        wasted = self.piercing and box != "special"
        self.piercing = self.piercing and not wasted
        table.tell(who, said + (", which is pierced." if wasted else "."))
        return not wasted

    def stop_all(self) -> None:
        for part in self.parts:
            part.level = STOPPED

    def soak(self, box: str) -> None:
        part = self._best_part()
        if box == "special" and self.taken:
            self.mark(box)
            self.stop_all()
        elif part is None:
            need_box(self.who, box)
            self.table.warn(f"Another {box} box would not help {self.who}, so it is kept.")
        elif self.mark(box):
            if stops := self._box_stops:
                self._by_boxes.append((f"{box} box", stops))
            elif self.table.option("armor") == "negate":
                self._negate()
            else:
                part.level -= 1

    def _negate(self) -> None:
        """One box stops every type, unless it is needed to cancel a doubling."""
        doubled = [part for part in self.parts if part.level == DOUBLED]
        for part in doubled:
            part.level = WHOLE
        if not doubled:
            self.stop_all()

    def use_chosen_boxes(self, last_target: bool) -> None:
        """Boxes that this target cannot use pass on to the next one."""
        table, who = self.table, self.who
        while (last_target or self._best_part()) and (box := table.supplied_choice("box", who)):
            self.soak(box)

    def offer_another_box(self) -> None:
        table, who = self.table, self.who
        if self.taken:
            only_special, gm_only = self._best_part() is None, who.side != "party"
            table.report(CouldMarkBox(who.id, only_special, self.bars_special(), gm_only=gm_only))

    def use_box_if_heavy(self) -> None:
        """Unattended, a box goes on a hit that takes a quarter of the maximum, or the last HP."""
        stats = self.who.stats
        if stats.armor or stats.shield or stats.special:
            taken = self.taken
            if taken and (4 * taken >= stats.sheet.full_hp or taken >= stats.hp):
                box = "armor" if stats.armor else "shield" if stats.shield else "special"
                if box != "special" or not self.bars_special():
                    self.soak(box)


def hurt(
    table: Table,
    who: Combatant,
    parts: Sequence[Part],
    by: Combatant | None = None,
    taken: int | None = None,
    less: Sequence[Modifier] = (),
) -> None:
    """`less` comes off the parts' sum. `taken` overrides what is left, after a resistance roll."""
    if taken is None:
        taken = after_reductions(total_taken(parts), less)
    before = who.stats
    if before.state == "dead":
        table.warn(f"{who} is already dead.")
    hp = before.hp - taken
    who.stats = evolve(who.stats, hp=hp, state=_state_at(who, hp, before.state))
    if not table.unattended:
        now, unreduced = who.stats, total_taken(parts)
        whole = after_reductions(unreduced, less)
        fell = f", {now.state}" if now.state != before.state else ""
        fell = fell or (", staggered" if now.is_staggered and not before.is_staggered else "")
        how = " and ".join(map(str, parts)) + reduction_working(unreduced, less)
        how += f", resisted to {taken}" if taken != whole else ""
        text = f"{who} takes {how}: {before.hp} → {hp}{fell}."
        table.tell(who, text, f"{who} is {'hurt' if taken else 'unhurt'}{fell}.")
    table.credit_harm(who, by, taken)
    if table.keeps_facts:
        by_id = by.id if by else None
        table.report(Damaged(who.id, by_id, taken))
        left = before.hp - (before.sheet.dead_at if who.pc else 0)
        table.report_overkill(who, by_id, taken - (0 if before.state == "dead" else max(0, left)))
        if who.stats.state != before.state:
            table.report(Fell(who.id, who.stats.state, by_id))
    if who.stats.state != before.state:
        drop_stance(table, who)


def _state_at(who: Combatant, hp: int, state: State) -> State:
    if state == "dead" or (hp <= 0 and not who.pc) or hp <= who.stats.sheet.dead_at:
        return "dead"
    return "dying" if hp <= 0 else state


def settle_state(who: Combatant) -> None:
    """After an edit, make the state agree with the hit points."""
    who.stats = evolve(who.stats, state=_state_at(who, who.stats.hp, who.stats.state))


def drop_stance(table: Table, who: Combatant) -> None:
    for effect in who.effects:
        if effect.kind == "stance":
            lift(table, who, effect)


def overrule_hp(table: Table, who: Combatant, hp: int) -> None:
    """`set hp=` wakes the dying and raises the dead."""
    who.stats = evolve(who.stats, hp=hp, state=_state_at(who, hp, "up"))
    if hp > who.stats.sheet.full_hp:
        table.warn(f"{who} is above the maximum of {who.stats.sheet.full_hp} HP.")
    if who.stats.state != "up":
        drop_stance(table, who)


def heal(table: Table, who: Combatant, amount: int, verb: str = "heals") -> int:
    """Returns the HP gained. It does not wake the dying."""
    stats = who.stats
    if stats.state == "dead":
        table.warn(f"{who} is dead, and healing does nothing. `set WHO hp=N` overrules that.")
        return 0
    hp = max(stats.hp, min(stats.hp + amount, stats.sheet.full_hp))
    who.stats = evolve(who.stats, hp=hp)
    still = ", still dying until revived" if stats.state == "dying" else ""
    text = f"{who} {verb} {amount}: {stats.hp} → {hp}{still}."
    table.tell(who, text, f"{who} {verb}.")
    table.report(Healed(who.id, hp - stats.hp, gm_only=who.side != "party"))
    return hp - stats.hp


def roll_recovery(table: Table, who: Combatant, pushed: bool = False) -> int:
    number, _, die = who.stats.sheet.recovery_dice.partition("d")
    roll = table.roll("recovery", f"{int(number) + pushed}d{die}", who)
    table.tell(who, f"{who}'s recovery: {roll}{' (+1 pushing)' if pushed else ''}.")
    return heal(table, who, max(0, roll.total))
