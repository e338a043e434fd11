"""Rolling dice whose faces come from the caller."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from .notation import Dice, Die, Node, Sum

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
    import hashlib  # it loads OpenSSL, which a start can do without

    thrown: dict[int, int] = {}

    def face(sides: int) -> int:
        count = thrown[sides] = thrown.get(sides, 0) + 1
        digest = hashlib.blake2b(f"{key}/d{sides}/{count}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    return face


class _Throw:
    __slots__ = ("d20", "explain", "faces", "natural")

    def __init__(self, d20: Die | None, faces: Faces, explain: bool) -> None:
        self.d20, self.faces, self.explain = d20, faces, explain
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
            if self.explain and times == over == 1:
                working += f" + {shown}"
            elif self.explain:
                if isinstance(inner, Sum):
                    shown = f"({shown})"
                shown += f" × {abs(times)}" if abs(times) != 1 else ""
                shown += f" / {over}" if over != 1 else ""
                working += f" {'−' if times < 0 else '+'} {shown}"
        return total, working.removeprefix(" + ").strip()

    def die(self, die: Die) -> tuple[int, str]:
        number, sides, keep, low, explodes = die
        faces = [self.faces(sides) for _ in range(number)]
        kept = faces if keep == number else sorted(faces, reverse=not low)[:keep]
        if die is self.d20:
            self.natural = kept[0]
        total = sum(kept)
        bursts: list[list[int]] = []
        for _ in range(kept.count(sides) if explodes else 0):
            bursts.append([sides])
            while bursts[-1][-1] == sides:
                bursts[-1].append(self.faces(sides))
            total += sum(bursts[-1]) - sides
        return total, _show(die, faces, bursts) if self.explain else ""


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


def throw(dice: Dice, faces: Faces, explain: bool = True) -> Roll:
    rolling = _Throw(dice.d20, faces, explain)
    total, working = rolling.node(dice.root)
    return Roll(total, rolling.natural, working if dice.dice else "")
