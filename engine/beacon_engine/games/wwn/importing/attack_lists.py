"""Lists of attacks as they are printed: `2 x claw (1d4), bite +3 (1d8 + poison)`."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from attrs import define, evolve

from beacon_engine.model.text import fold

MOST_ATTACKS = 20
_LONGEST_NAME = 40
_DICE = (
    r"(?<![a-z0-9])(?:[1-9][0-9]{0,2})?d[1-9][0-9]{0,2}(?![0-9])"
    r"(?: ?[+-] ?[0-9]{1,3}(?![0-9]|d[0-9]| ?x ?[a-z]))?"
)
_ROLL = re.compile(rf"(?>{_DICE})(?! ?(?:turn|round|rd|hour|day|minute))(?: ?x ?100?\b)?", re.I)
_WEAPON = re.compile(r"\b(?:wpn|weapons?)\b( ?[+-] ?[0-9]{1,2}\b)?", re.I)
_RANGE = re.compile(r"([1-9][0-9]?) ?- ?([0-9]{1,3})\b")
_BRACKETED_RANGE = re.compile(rf"\({_RANGE.pattern}\)")
_POINTS = re.compile(r"([0-9]{1,3})(?: ?(?:hp|hit points?|points?|pts?|damage|dmg)\b| ?\+|$)", re.I)
_MARKS = re.compile(
    rf"(?P<dice>{_DICE})|(?P<open>\()|(?P<close>\))|[,;&/]|\b(?:or|and|plus)\b"
    r"|\+(?= ?[a-z]| [0-9]{1,2} ?[a-z])|(?<=\))\+(?=[0-9])",
    re.I,
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = re.compile(
    r"([1-9][0-9]?)(?: ?(?:-|to) ?[0-9]{1,2})?(?![0-9]|d[0-9]) ?(?:x(?![a-z])|(?<! )x|\*)?"
    rf"|({'|'.join(_NUMBER_WORDS)}) ",
    re.I | re.ASCII,
)
_TIMES = re.compile(r"(?<![a-z])[x*] ?([1-9][0-9]?)\b", re.I)
_BONUS = re.compile(r"(?:(?<![0-9a-z])-|\+) ?[0-9]{1,3}(?![0-9]|d[0-9])", re.I)
_ROLLED_COUNT = re.compile(r"([1-9])d[0-9]{1,2} ?x ", re.I)
_WORDS = re.compile(r"[^\W\d_]++(?:['-][^\W\d_]++)*+")
_FILLERS = frozenset(
    ("x", "for", "each", "by", "attack", "attacks", "to", "hit", "damage", "dmg", "hp", "at", "a")
)


@define
class Attack:
    name: str = ""
    times: int | None = None
    bonus: int | None = None
    dmg: str = ""


def first_damage(text: str) -> str:
    """The first dice without their rider; else a range as dice, a flat number or `Wpn`."""
    if found := _ROLL.search(text):
        return found[0].replace(" ", "").lower().replace("x", "*")
    if found := _RANGE.match(text) or _BRACKETED_RANGE.search(text):
        return _range_as_dice(int(found[1]), int(found[2]))
    if found := _WEAPON.search(text):
        return "Wpn" + (found[1] or "").replace(" ", "")
    return found[1] if (found := _POINTS.match(text)) else ""


def _range_as_dice(least: int, most: int) -> str:
    """`2-8` is 2d4, and `2-7` is 1d6+1."""
    for count in range(least, 0, -1):
        sides, left_over = divmod(most - least + count, count)
        if sides > 1 and not left_over and (count == 1 or sides in (3, 4, 6, 8, 10, 12, 20)):
            return f"{count}d{sides}" + (f"+{least - count}" if least > count else "")
    return ""


def _pieces(text: str) -> list[str]:
    def cut() -> Iterator[str]:
        depth = start = 0
        for mark in _MARKS.finditer(text):
            if mark["open"] or mark["close"]:
                depth = max(0, depth + (1 if mark["open"] else -1))
            elif not depth and not mark["dice"] and mark.start() > start:
                yield text[start : mark.start()]
                start = mark.end()
        yield text[start:]

    return list(islice(filter(None, (piece.strip(" .[]") for piece in cut())), MOST_ATTACKS))


def _name(text: str) -> str:
    words = ["weapon" if word.lower() == "wpn" else word for word in _WORDS.findall(text)]
    name = " ".join(word for word in words if word.lower() not in _FILLERS)
    return name[:_LONGEST_NAME].strip().capitalize()


def _attack(piece: str) -> Attack:
    attack = Attack()
    if found := _ROLLED_COUNT.match(piece) or _COUNT.match(piece):
        attack.times = int(found[1]) if found[1] else _NUMBER_WORDS.index(found[2].lower()) + 1
        piece = piece[found.end() :]
    head, _, bracketed = piece.partition("(")
    attack.dmg = first_damage(piece) if _ROLL.search(piece) else ""
    head = _ROLL.sub(" ", head)
    if found := _BONUS.search(head) or _BONUS.match(bracketed):
        attack.bonus = int(found[0].replace(" ", ""))
    if found := _TIMES.search(head):
        attack.times = int(found[1])
    attack.name = _name(head)
    attack.dmg = attack.dmg or first_damage(bracketed.rstrip(")"))
    if not attack.dmg and _WEAPON.search(head):
        attack.dmg = "Wpn"
    return attack


def _damage(piece: str) -> Attack:
    return Attack(_name(_ROLL.sub(" ", piece)), dmg=first_damage(piece))


def _listed(text: str) -> list[Attack]:
    total, bracket, inner = text.partition("(")
    if bracket and total.strip().isdigit() and not first_damage(inner.rstrip(")")):
        within = [_attack(piece) for piece in _pieces(inner.removesuffix(")"))]
        if len(within) > 1:  # `3 (2 claws, bite)`
            return within
    attacks: list[Attack] = []
    for piece in _pieces(text):
        attack = _attack(piece)
        if attacks and not attack.name and attack.dmg:
            if not attacks[-1].dmg:  # `bite, 1d8`
                attacks[-1].dmg = attack.dmg
                continue
            if attack == Attack(dmg=attacks[-1].dmg):  # `tongs d6 & d6`
                attacks[-1].times = (attacks[-1].times or 1) + 1
                continue
        attacks.append(attack)
    return attacks


def _stem(name: str) -> str:
    return fold(name).removesuffix("s")


def _deal_out(damages: list[Attack], attacks: list[Attack]) -> None:
    """Give each attack its damage: the one of its name, or else the one in its place."""
    named = {_stem(each.name): each.dmg for each in reversed(damages) if each.name}
    one_a_blow = len(damages) == sum(attack.times or 1 for attack in attacks)
    place = 0
    for attack in attacks:
        in_place = damages[place].dmg if place < len(damages) else ""
        if place and attack.dmg and attack.dmg != "Wpn":
            in_place = ""
        attack.dmg = named.get(_stem(attack.name)) or in_place or attack.dmg
        place += (attack.times or 1) if one_a_blow else 1


def read_attacks(listed: str, damage: str) -> list[Attack]:
    """The attacks under one label, with the damage under another. Either text may be empty."""
    attacks, damages = _listed(listed), [_damage(piece) for piece in _pieces(damage)]
    if attacks[1:] or not damages[1:]:
        attacks = attacks or [Attack()]
        _deal_out(damages, attacks)
        return attacks
    # `3` attacks for `1d4/1d4/1d8`: only the damage tells them apart.
    only = attacks[0] if attacks else Attack()
    if only.times == len(damages) or (not only.times and re.search("/ ?[0-9]*[d-][0-9]", damage)):
        runs = [list(run) for _, run in groupby(damages, lambda each: each.dmg)]
        return [evolve(only, name=run[0].name, times=len(run), dmg=run[0].dmg) for run in runs]
    return [evolve(only, dmg=damages[0].dmg or only.dmg)]
