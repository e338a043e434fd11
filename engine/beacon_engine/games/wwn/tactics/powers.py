"""Which spells, arts and powers the tactics can weigh by their keys, and when one can be used."""

from collections.abc import Iterator
from typing import NamedTuple

from beacon_engine.model.steps import Command

from ..book import Condition
from ..book.amounts import number, worked_out
from ..book.modifiers import Modifiers
from ..rules.conditions import is_undead, reason_for
from ..rules.magic.catalog import KINDS, Known, find, spoken
from ..rules.magic.hooks import Cue, suits
from ..rules.magic.instants import hook_for
from ..rules.magic.using import can_pay, is_barred_by_armor
from ..stats import Combatant, Sheet, Table, book
from .averages import average
from .owning import AFTERWARDS, counted_powers

USING = Command("power")
ROUNDS_AHEAD = 3
"""How long an effect is counted on, at most."""
_EDGE = {"": 0, "best": 1, "worst": -1}


class Sway(NamedTuple):
    """What an effect is worth to its bearer each round. A bad one's figures are negative."""

    dealt: float = 0  # as a share of the damage that they deal
    spared: float = 0  # as a share of the damage that comes their way
    flat: float = 0  # in hit points
    base_ac: int = 0


class Option(NamedTuple):
    """A power, with its user's figures worked in."""

    known: Known
    hostile: bool
    damage: str
    healing: float
    sway: Sway  # of the effect that it gives
    rounds: float  # for which that counts
    attack: int | None
    save_mod: int
    slays_hd: int
    most_hd: int | None
    strain: int
    own_strain: int
    is_daily: bool  # what it costs does not come back with the scene

    @property
    def is_weighed(self) -> bool:
        """Whether its keys say what good it does."""
        power = self.known.power
        if self.hostile:
            does = self.damage or self.slays_hd or min(self.sway) < 0
            return bool(does) and power.targets in ("one", "several", "foes")
        helps = self.healing or power.clears or min(self.sway) >= 0 < max(self.sway)
        return bool(helps) and power.targets in ("self", "one", "several", "allies")

    def changes(self, occasion: str) -> bool:
        """Whether a function of the book's lets it change the moment that it answers."""
        hook = hook_for(occasion) if occasion in self.known.power.occasion else None
        return hook is not None and self.known.name in hook.functions


def sway_of(rule: Condition, sheet: Sheet, level: int | None) -> Sway:
    """By the keys that hold at all times. A point of hit or AC counts as a twelfth of the blows."""
    if "all" in rule.immune:  # its bearer is out of reach, and the fight would never end
        return Sway()
    dealt = spared = 0.0
    flat = -average(rule.tick_at(level)) if rule.tick else 0.0
    base_ac, times = 0, rule.times(level)

    def value(amount: int | str) -> float:
        if isinstance(amount, int):
            return amount * times
        text = worked_out(amount, sheet, level or 1) or "0"
        return average(text) if "d" in text else number(text, sheet)

    part: Modifiers | None = rule
    while part:
        if not part.when:
            if part.helpless or part.no_main:
                return Sway(dealt=-1)
            dealt += value(part.hit) / 12 + value(part.attacks) + part.always_hits * 0.8
            dealt += _EDGE[part.hit_twice] * 0.4 + _EDGE[part.damage_twice] * 0.2
            spared += (value(part.ac) - value(part.to_be_hit)) / 12 - part.defenseless
            spared += ("all" in part.resists) / 2 - _EDGE[part.attacked_twice] * 0.4
            flat += (value(part.damage) + value(part.extra_damage) + value(part.reduction)) / 2
            flat += value(part.regenerates) + value(part.retaliates) / 2
            base_ac = max(base_ac, int(value(part.base_ac)))
        part = part.also
    return Sway(max(-1, dealt), min(1, spared), flat, base_ac)


def _option(table: Table, who: Combatant, known: Known) -> Option:
    power, sheet = known.power, who.stats.sheet

    def figure(amount: str) -> int:
        text = worked_out(amount, sheet) or "0"
        return round(average(text)) if "d" in text else number(text, sheet)

    rule = book(table).effects.get(power.gives) if power.gives else None
    level = max(1, figure(power.strength)) if power.strength else rule.level if rule else None
    rounds = 1 if power.lasts in ("round", "turn", "their-turn") else ROUNDS_AHEAD
    if power.lasts not in ("", "round", "turn", "their-turn", "scene", "day", "held"):
        rounds = min(ROUNDS_AHEAD, max(1, figure(power.lasts)))
    harms = power.damage or power.slays_hd or power.hostile or (rule and rule.kind != "boon")
    return Option(
        known,
        bool(harms),
        worked_out(power.damage, sheet),
        average(worked_out(power.healing, sheet)) if power.healing else 0,
        sway_of(rule, sheet, level) if rule else Sway(),
        rounds,
        figure(power.attack) if power.attack else None,
        figure(power.save_mod),
        figure(power.slays_hd),
        figure(power.most_hd) if power.most_hd else None,
        figure(power.strain),
        figure(power.own_strain),
        known.kind == "spell" or "day" in (power.effort, power.once),
    )


def _owned(table: Table, who: Combatant) -> list[Known]:
    sheet = who.stats.sheet
    listed = zip(KINDS, (sheet.all_powers, sheet.spells, sheet.arts), strict=True)
    found = {name: find(table, name, kind, who) for kind, names in listed for name in names}
    for name in counted_powers(table, who):
        found.setdefault(name, find(table, name, who=who))
    return [each for each in found.values() if each.power.action != "none"]


def _is_usable(table: Table, who: Combatant, option: Option) -> bool:
    if option.known.power.needs_lull:
        return False
    if who.stats.sheet.classes and is_barred_by_armor(table, who, option.known):
        return False
    occasions = set(option.known.power.occasion)
    if not occasions:
        return option.is_weighed
    answers = any(map(option.changes, occasions - {"failed-check"}))
    return answers or (option.is_weighed and bool(occasions & AFTERWARDS))


def options_of(table: Table, who: Combatant) -> list[Option]:
    options = (_option(table, who, known) for known in _owned(table, who))
    return [each for each in options if _is_usable(table, who, each)]


def unused_by(table: Table, who: Combatant) -> Iterator[str]:
    """What the keys do not explain, what armor spoils, and what suits nobody in this fight."""
    for known in _owned(table, who):
        option = _option(table, who, known)
        if known.power.occasion == ("failed-check",):
            continue
        if not _is_usable(table, who, option):
            yield spoken(known.name)
        elif not known.power.occasion:
            others = (
                e for e in table.combatants.values() if (e.side != who.side) == option.hostile
            )
            if not any(is_fit_for(table, who, option, each) for each in others):
                yield spoken(known.name)


def is_fit_for(table: Table, who: Combatant, option: Option, target: Combatant) -> bool:
    return is_its_kind(option, target) and suits(
        option.known.name, Cue(table, USING, who, target, who)
    )


def is_its_kind(option: Option, target: Combatant) -> bool:
    """Whether they have a tag that it suits. The living are all but the undead."""
    if not (kinds := option.known.power.suits):
        return True
    tags = {effect.name.lower() for effect in target.effects}
    if not is_undead(target):
        tags.add("living")
    return any(kind.lower() in tags for kind in kinds)


def is_ready(table: Table, who: Combatant, option: Option) -> bool:
    """Whether they can pay for it, and nothing spoils it."""
    known, stats = option.known, who.stats
    if not can_pay(who, known) or stats.strain + option.own_strain > stats.sheet.strain_limit:
        return False
    if known.kind != "spell":
        return known.kind == "power" or not who.has("disrupted")
    return not (stats.round.hurt or who.has("grappled") or reason_for(table, who, "no_casting"))
