"""What follows from a class and a level: hit points, castings and Effort."""

from collections.abc import Iterator
from typing import NamedTuple

from beacon_engine.dice.notation import plus
from beacon_engine.model.state import Counter
from beacon_engine.rules.rolls_and_choices import HIT_DICE

from ..book.amounts import number
from ..book.classes import is_full
from ..stats import COMBAT_SKILLS, Combatant, Sheet, Table, book
from .effort import CASTINGS, EDUCATED
from .modifiers import Modifier, modifiers_text, total_of

"""The roll for hit points, which cannot share the field's name."""


class Reserve(NamedTuple):
    """A counter that a class gives, and how its size comes about."""

    name: str
    parts: list[Modifier]

    @property
    def size(self) -> int:
        return max(1, total_of(self.parts))

    @property
    def working(self) -> str:
        """`1 full class + 1 Magic + 1 Int`."""
        added = modifiers_text(self.parts).removeprefix(" + ").strip()
        return added if total_of(self.parts) > 0 else "the least"


def _best_score(sheet: Sheet, scores: tuple[str, ...]) -> Modifier:
    best = max(scores, key=sheet.mod)
    return best.capitalize(), sheet.mod(best)


def order_skill(sheet: Sheet) -> str:
    """The skill of a Vowed's order: the one given, or else their best outside combat."""
    peaceful = [name for name in sheet.skills if name not in COMBAT_SKILLS]
    return sheet.order or max(peaceful, key=sheet.skill_in, default="exert")


def reserves(sheet: Sheet) -> Iterator[Reserve]:
    training = sheet.training
    if casting := training.casting:
        wits = [("Int", sheet.mod("int"))] if casting.by_points else []
        yield Reserve(CASTINGS, [("by level", casting.castings), *wits])
    for name, each in training.classes.items():
        if each.effort_skill:
            skill = order_skill(sheet) if each.effort_skill == "order" else each.effort_skill
            parts = [
                ("full class", int(is_full(sheet.classes))),
                (skill.capitalize(), sheet.skill_in(skill)),
                _best_score(sheet, each.effort_scores),
            ]
            yield Reserve(f"{name}-effort", parts)
    if "invoker" in sheet.classes and sheet.choices_of("traditional-education"):
        yield Reserve(EDUCATED, [("Magic", sheet.skill_in("magic"))])


def class_counters(sheet: Sheet) -> list[Counter]:
    """Effort has no refresh, since each point returns in its own time."""
    return [
        Counter(each.name, each.size, each.size, "rest" if each.name == CASTINGS else None)
        for each in reserves(sheet)
    ]


def spells_prepared(sheet: Sheet) -> int:
    casting = sheet.training.casting
    if casting is None:
        return 0
    return max(1, casting.prepared + (sheet.mod("int") if casting.by_points else 0))


def extra_hp(table: Table, sheet: Sheet) -> list[Modifier]:
    """What foci and arts add to the hit points that are rolled."""
    rules = book(table)
    given = [
        (name, each)
        for name, level in sheet.foci.items()
        if name in rules.focus
        for each in rules.focus[name].modifiers(level)
    ]
    given += [
        (name, art.always) for name in sheet.arts if (art := rules.art.get(name)) and art.always
    ]
    return [(name, number(each.max_hp, sheet)) for name, each in given if each.max_hp]


def roll_hp(table: Table, name: str, sheet: Sheet) -> int:
    """The GM is never asked for this roll, or adding a horde would take twenty answers."""

    def roll(dice: str) -> tuple[int, str]:
        rolled = table.roll(HIT_DICE, dice, prompt=f"{name}, hit points", unasked=True)
        return max(1, rolled.total), str(rolled)

    if not sheet.classes:
        rolls, rest = [roll(f"{sheet.hd}d8" if sheet.hd else "1")], 0
    else:
        level = sheet.rank
        each, rest = divmod(total_of(extra_hp(table, sheet)), level)
        each += sheet.training.hit_die + sheet.mod("con")
        if each < 0:  # no die gives less than 1, so each is rolled apart
            rolls = [roll(plus("1d6", each)) for _ in range(level)]
        else:
            rolls, rest = [roll(plus(f"{level}d6", each * level + rest))], 0
    total = sum(points for points, _ in rolls) + rest
    working = ", ".join(text for _, text in rolls)
    table.say(f"{name}'s HP: {working}{f'; {total} in all' if len(rolls) > 1 else ''}.")
    return total


def hp_at_a_new_level(table: Table, who: Combatant, sheet: Sheet) -> int:
    """All the hit dice are rolled again. A roll that is no better still adds 1."""
    return max(roll_hp(table, who.name, sheet), who.stats.sheet.max_hp + 1)
