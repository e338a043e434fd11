"""How a combatant's numbered attacks and powers, and its counters, are shown."""

from collections.abc import Callable, Sequence

from beacon_engine.model.state import Counter, S
from beacon_engine.model.views import Line, Move, Span, dim, line

from .combatant import Combatant
from .counters import counter_of

DIGITS = 9
"""How many moves have a number."""

_COMES_BACK = {
    "turn": "next turn",
    "round": "next round",
    "fight": "after the fight",
    "rest": "after a rest",
}


def uses_left(counter: Counter) -> Span:
    """`2/3`, or `spent` and how it comes back."""
    if counter.left:
        return Span(f"{counter.left}/{counter.max}", "good")
    if counter.recharge:
        return Span(f"spent, {counter.recharge}+ on d6", "warn")
    back = f", back {_COMES_BACK[counter.refresh]}" if counter.refresh else ""
    return Span(f"spent{back}", "warn")


def move_lines(
    who: Combatant[S],
    moves: Sequence[Move],
    brief: bool = False,
    shown_elsewhere: Callable[[Counter], bool] = lambda counter: False,
) -> list[Line]:
    """Each move with its number and its counter, and then the counters that no move spends."""
    lines: list[Line] = []
    others = [each for each in who.counters if not shown_elsewhere(each)]
    for number, move in enumerate(moves, 1):
        counter = counter_of(who, move.name) if others else None
        others = [each for each in others if each is not counter]
        digit = dim(f"{number} " if number <= DIGITS else "")
        uses = line(" ", uses_left(counter)) if counter else []
        about = move.brief if brief and move.brief is not None else move.about
        lines.append(line(digit, move.label, uses, about))
    return [*lines, *(line(f"{each.name} ", uses_left(each)) for each in others)]
