"""Flat amounts that are added to damage or taken off it, and their working for the log."""

from collections.abc import Sequence
from typing import TypeAlias

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

Amounts: TypeAlias = Sequence[tuple[str, int]]
"""Each is a reason, and how much."""


def check_flat_keys(damage: int, **taken_off: int) -> None:
    """A bonus may be a penalty, but what is taken off may not add."""
    for key, amount in {"damage": damage, **taken_off}.items():
        if abs(amount) > limits.NUMBER:
            raise Refusal(f"The limit for {key} is {limits.NUMBER:,}.")
        if amount < 0 and key in taken_off:
            raise Refusal(f"{key} is taken off damage, so it cannot be below 0.")


def with_bonuses(amount: int, bonuses: Amounts) -> int:
    for _, more in bonuses:
        amount += more
    return max(0, amount)


def after_reductions(amount: int, reductions: Amounts) -> int:
    for _, less in reductions:
        amount -= less
    return max(0, amount)


def bonus_working(amount: int, bonuses: Amounts) -> str:
    """`, plus 2 rage is 9`, or nothing."""
    said = " and ".join(f"{'plus' if n > 0 else 'less'} {abs(n)} {why}" for why, n in bonuses)
    return f", {said} is {with_bonuses(amount, bonuses)}" if said else ""


def reduction_working(amount: int, reductions: Amounts) -> str:
    """`, less 3 stoneskin is 4`, or nothing."""
    return bonus_working(amount, [(why, -less) for why, less in reductions]) if amount else ""


def flat_words(damage: int = 0, reduction: int = 0) -> list[str]:
    """What they do, in a few words for a pane."""
    dealt = [f"deals {damage:+}".replace("-", "−")] if damage else []
    return dealt + ([f"takes {reduction} less"] if reduction else [])
