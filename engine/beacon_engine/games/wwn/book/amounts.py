"""Dice and numbers that name their user's figures in braces: `{level}d8`, `2d6+{heal}`."""

import re
from functools import lru_cache
from typing import Protocol, TypeAlias

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import quoted, unknown

Amount: TypeAlias = int | str
SKILLS = (
    "administer", "connect", "convince", "craft", "exert", "heal", "know", "lead", "magic",
    "notice", "perform", "pray", "punch", "ride", "sail", "shoot", "sneak", "stab", "survive",
    "trade", "work",
)  # fmt: skip
_ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
_BY_LEVEL = ("level", "half-level", "half-level-down", "third-level", "third-level-down", "step")
_NAMES = (*_BY_LEVEL, "strength", *_ATTRIBUTES, *SKILLS)
_BRACES = re.compile(r"\{([^{}]*)\}")
_TERM = re.compile(r"(?:([0-9]{1,4})\*)?(.*)", re.DOTALL)


class Figures(Protocol):
    """What an amount reads from a sheet."""

    @property
    def rank(self) -> int: ...

    def mod(self, *scores: str) -> int: ...

    def skill_in(self, name: str) -> int: ...


@lru_cache(maxsize=512)
def _terms(inside: str) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """`2*level+int/cha` is a sum: each term is a factor, and the names whose best counts."""
    terms = []
    for term in inside.replace(" ", "").lower().split("+"):
        found = _TERM.fullmatch(term)
        assert found
        names = tuple(found[2].split("/"))
        for name in names:
            if name not in _NAMES and not re.fullmatch("[0-9]{1,4}", name):
                raise unknown(name, _NAMES, "such figure as")
        terms.append((int(found[1] or 1), names))
    return tuple(terms)


def _figure(name: str, sheet: Figures, strength: int) -> int:
    if name in _ATTRIBUTES:
        return sheet.mod(name)
    if name in SKILLS:
        return max(0, sheet.skill_in(name))
    level = sheet.rank
    return (
        int(name)
        if name.isdigit()
        else {
            "level": level,
            "half-level": (level + 1) // 2,
            "half-level-down": level // 2,
            "third-level": (level + 2) // 3,
            "third-level-down": level // 3,
            "step": 1 + (level >= 4) + (level >= 9),
            "strength": strength,
        }[name]
    )


def _tidied(text: str) -> str:
    """What a figure of 0 or less leaves is made fit to roll: `2d6+-1`, `0d8`, `d6+0`, `d6+1+3`."""
    text = re.sub(r"(?<![0-9])0d[0-9]+", "0", text).replace("+-", "-").replace("--", "+")
    if added := re.search(r"(?:[+-][0-9]+){2,}$", text):
        text = f"{text[: added.start()]}{sum(map(int, re.findall('[+-][0-9]+', added[0]))):+}"
    return re.sub(r"[+-]0(?=$|[+-])", "", text) or "0"


def worked_out(amount: Amount, sheet: Figures, strength: int = 1) -> str:
    """The amount with this sheet's figures in it. `strength` is an effect's level."""
    text = str(amount)
    if "{" not in text:
        return text

    def value(found: re.Match[str]) -> str:
        total = sum(
            times * max(_figure(name, sheet, strength) for name in names)
            for times, names in _terms(found[1])
        )
        counts_dice = text[found.end() :].startswith("d")
        return str(max(0, total) if counts_dice else total)

    return _tidied(_BRACES.sub(value, text))


def number(amount: Amount, sheet: Figures, strength: int = 1) -> int:
    """An amount that has no dice. An empty one is 0."""
    if isinstance(amount, int):
        return amount
    return int(parse_dice(worked_out(amount, sheet, strength)).lowest) if amount else 0


def check_amount(amount: Amount, dice: bool = True) -> None:
    """Refuses what cannot be worked out. An empty one passes."""
    if isinstance(amount, int) or not amount:
        return
    for inside in _BRACES.findall(amount):
        _terms(inside)
    no_number = f"{quoted(amount)} should be a whole number, such as 2 or {{level}}"
    try:
        parsed = parse_dice(_BRACES.sub("2", amount))
    except Refusal as refusal:
        if not dice:
            raise Refusal(f"{no_number}.") from refusal
        if "{" not in amount:
            raise
        raise Refusal(f"{quoted(amount)} is no amount. Write it like {{level}}d8+2.") from refusal
    if parsed.dice and not dice:
        raise Refusal(f"{no_number}, not dice.")
