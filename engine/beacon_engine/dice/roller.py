"""Rolling dice whose faces come from the caller."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .notation import Dice, Die, Node, Sum

try:  # the very function that hashlib offers, without the 4 MiB of OpenSSL that it loads
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b

Faces: TypeAlias = Callable[[int], int]
"""Given a die's sides, the face that it shows."""


class Roll(NamedTuple):
    total: int
    natural: int | None = None  # the kept d20's own face, where it is known
    working: str = ""  # `d20[9 14] + d8[7 3 2]`; empty when a person called the total

    def __str__(self) -> str:
        return f"{self.working} = {self.total}" if self.working else str(self.total)


def seeded(key: str) -> Faces:
    """Faces that depend on the key alone, on every machine and Python.

    Each size of die is drawn separately, so adding a d20 does not change the other dice.
    """
    thrown: dict[int, int] = {}

    def face(sides: int) -> int:
        count = thrown[sides] = thrown.get(sides, 0) + 1
        digest = blake2b(f"{key}/d{sides}/{count}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    return face


def _kept(die: Die, faces: Faces) -> tuple[list[int], list[int]]:
    """Every face that the dice first show, and those of them that count."""
    number, sides, keep, low, _ = die
    shown = list(map(faces, [sides] * number))
    return shown, shown if keep == number else sorted(shown, reverse=not low)[:keep]


def _burst(sides: int, faces: Faces) -> list[int]:
    """The faces of one die that explodes, its first included."""
    burst = [sides]
    while burst[-1] == sides:
        burst.append(faces(sides))
    return burst


class _Throw:
    __slots__ = ("d20", "faces", "natural")

    def __init__(self, d20: Die | None, faces: Faces) -> None:
        self.d20, self.faces = d20, faces
        self.natural: int | None = None

    def node(self, node: Node) -> tuple[int, str]:
        if isinstance(node, Die):
            return self.die(node)
        if isinstance(node, int):
            return node, str(node)
        total, working = 0, ""
        for inner, times, over in node.terms:
            value, shown = self.node(inner)
            total += value * times // over
            if times == over == 1:
                working += f" + {shown}"
            else:
                if isinstance(inner, Sum):
                    shown = f"({shown})"
                shown += f" × {abs(times)}" if abs(times) != 1 else ""
                shown += f" / {over}" if over != 1 else ""
                working += f" {'−' if times < 0 else '+'} {shown}"
        return total, working.removeprefix(" + ").strip()

    def die(self, die: Die) -> tuple[int, str]:
        shown, kept = _kept(die, self.faces)
        if die is self.d20:
            self.natural = kept[0]
        exploding = kept.count(die.sides) if die.explodes else 0
        bursts = [_burst(die.sides, self.faces) for _ in range(exploding)]
        total = sum(kept) + sum([sum(burst[1:]) for burst in bursts])
        return total, _show(die, shown, bursts)


def _show(die: Die, faces: list[int], bursts: list[list[int]]) -> str:
    if die.number == 1 and not bursts:
        return f"d{die.sides}[{faces[0]}]"
    shown = " ".join(
        "+".join(map(str, bursts.pop(0))) if face == die.sides and bursts else str(face)
        for face in faces
    )
    if die.number == 1 or (die.keep == 1 and not die.low):
        return f"d{die.sides}[{shown}]"
    kept = f"k{'l' if die.low else 'h'}{die.keep}" if die.keep < die.number else ""
    return f"{die.number}d{die.sides}{kept}[{shown}]"


def throw(dice: Dice, faces: Faces) -> Roll:
    rolling = _Throw(dice.d20, faces)
    total, working = rolling.node(dice.root)
    return Roll(total, rolling.natural, working if dice.dice else "")


_bare_roll = lru_cache(maxsize=4096)(Roll)  # finding one is quicker than making one


def throw_quickly(dice: Dice, faces: Faces) -> Roll:
    """What `throw` gives for the same faces, with no working."""
    if dice.added is None:
        return throw(dice, faces)._replace(working="")
    total, natural = dice.added, None
    for die in dice.dice:
        number, sides, keep, low, explodes = die
        if keep == 1:
            face = faces(sides)
            while number := number - 1:
                other = faces(sides)
                if other < face if low else other > face:
                    face = other
            if die is dice.d20:
                natural = face
            total += sum(_burst(sides, faces)) if explodes and face == sides else face
        elif keep == number and not explodes and die is not dice.d20:
            for _ in range(number):
                total += faces(sides)
        else:
            kept = _kept(die, faces)[1]
            if die is dice.d20:
                natural = kept[0]
            for face in kept:
                total += sum(_burst(sides, faces)) if explodes and face == sides else face
    return _bare_roll(total, natural)
