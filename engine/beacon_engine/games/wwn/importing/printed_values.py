"""Reading one printed value: a number, an Armor Class, a THAC0, a speed or a Shock."""

import re
from typing import NamedTuple

from ..book.hit_dice import WHOLE

ARMOR_SUM = 19
"""What a descending AC and its ascending twin add up to, as do a THAC0 and its bonus."""
_FEET_A_METER = 3  # as the author's own games convert it
_NUMBER = re.compile(rf"([+-]? ?[0-9]{{1,9}}){WHOLE}")
_ARMOR = re.compile(
    rf"(?:ac ?)?([+-]?[0-9]{{1,9}})(?: ?a)?{WHOLE}"
    r"(?:(?: ?\([^()0-9]*+\))? ?(?:\[ ?([+-]?[0-9]{1,2}) ?\]|\( ?([+-]?[0-9]{1,2}) ?\)))?",
    re.I,
)
_BESIDE_THAC0 = re.compile(r"[0-9]{1,2} ?(?:\[ ?([+-]?[0-9]{1,2}) ?\]|\(([+-][0-9]{1,2}|0)\))")
_MODES = r"(?:fl|sw|climb|burrow|walk|hover|glid|land|ground|base|crawl|float|dig|run)[a-z]*+"
_SPEED_START = re.compile(rf"(?:[a-z]++[:.]? ?|(?:{_MODES}\W{{1,3}}){{2}})?[0-9]", re.I)
_SPEED = re.compile(
    r"(?<![0-9.])([0-9]{1,6})(?:\.[0-9]++)?+(?![0-9]|d[0-9]) ?"
    r"""(?:(?P<meters>m|meters?|metres?)\b|(?P<inches>''|["”″])|(?P<feet>'|ft\b\.?|feet\b))?"""
    r"(?: ?\((?P<bracketed>[0-9]{1,6})[^()]{0,8}\))?",
    re.I,
)


def with_bonus(amount: str, bonus: int) -> str:
    """`1d8+1` and 2 make `1d8+3`; `2` and 1 make `3`."""
    amount = amount.replace(" ", "")
    if not bonus:
        return amount
    if re.fullmatch("[0-9]{1,9}", amount):
        return str(max(0, int(amount) + bonus))
    if found := re.search("[+-][0-9]{1,9}$", amount):
        amount, bonus = amount[: found.start()], bonus + int(found[0])
    return f"{amount}{bonus:+}" if bonus else amount


def first_number(text: str) -> int | None:
    """The whole number that a value starts with."""
    found = _NUMBER.match(text)
    return int(found[1].replace(" ", "")) if found else None


class ArmorClass(NamedTuple):
    value: int
    is_pair: bool = False


def armor_class(text: str) -> ArmorClass | None:
    """The first AC, or the larger of a pair such as `7 [12]`."""
    if not (found := _ARMOR.match(text)):
        return None
    first = int(found[1])
    if found[2] or (found[3] and first + int(found[3]) == ARMOR_SUM):
        return ArmorClass(max(first, int(found[2] or found[3])), is_pair=True)
    return ArmorClass(first)


def thac0_bonus(text: str) -> int | None:
    """The attack bonus that is printed beside a THAC0, or else the one that it comes to."""
    if found := _BESIDE_THAC0.match(text):
        return int(found[1] or found[2])
    thac0 = first_number(text)
    if thac0 is None or text.startswith("+"):
        return thac0
    return ARMOR_SUM - thac0


class Speed(NamedTuple):
    feet: int
    how: str
    """The conversion that was made, if any."""
    has_others: bool


def speed(text: str, old_school: bool) -> Speed | None:
    """The first speed above 0, in feet a Move. Old-school books give three Moves' worth."""
    modes = list(_SPEED.finditer(text)) if _SPEED_START.match(text) else []
    if not modes:
        return None
    mode, others = next((each for each in modes if int(each[1])), modes[0]), len(modes) > 1
    feet = int(mode[1])
    has_third = feet // 3 == int(mode["bracketed"] or -1)
    if mode["meters"] and (old_school or has_third):
        return Speed(
            feet * _FEET_A_METER // 3, f"a third, at {_FEET_A_METER} feet to a meter", others
        )
    if mode["meters"]:
        return Speed(feet * _FEET_A_METER, f"at {_FEET_A_METER} feet to a meter", others)
    if not feet or not (old_school or (feet >= 60 and has_third)):
        return Speed(feet, "", others)
    # A rate with no unit is in tens of feet if it is too small or too odd to be in feet.
    looks_like_tens = not mode["feet"] and (feet < 30 or feet % 5 != 0)
    if feet < 60 and (mode["inches"] or looks_like_tens):
        return Speed(feet * 10 // 3, f"a third of {feet * 10} feet", others)
    return Speed(feet // 3, "a third", others)


def weapon_word(text: str) -> str:
    return re.sub(r"^(?:by |as )?(?:wpn|weapon)\b\.?", "Wpn", text, flags=re.I)


def shock(text: str) -> str:
    """A Shock as `add` takes it."""
    bare = re.split(r"[(,;]", weapon_word(text), maxsplit=1)[0].replace(" ", "").rstrip(".")
    amount, slash, limit = (bare or text).partition("/")
    if amount.lower() in ("none", "no", "0"):
        return "none"
    limit = limit.lower().removeprefix("ac")
    return amount + slash + ("-" if limit in ("any", "all", "--") else limit)
