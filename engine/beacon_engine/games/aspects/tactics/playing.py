"""A sensible turn, and the minutes after a fight."""

from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.rules.counters import has_uses

from ..rules.actions import strike
from ..rules.arts import use_art
from ..rules.stress import rest_once
from ..stats import Combatant, Table, can_act
from .options import STRIKE, Option, options_of
from .worth import cost, effect_of, good, harm

AREA = 3  # how many an art with an area reaches, as there is no map
_WORTH_FATIGUE = 0.5  # the least that a second action must do
_URGENT = 5  # healing that is worth a second action up to the threshold itself
_MOST_HEALING = 10  # uses of an art by each healer, between two fights


class Move(NamedTuple):
    worth: float
    option: Option
    targets: list[Combatant]


def take_turn(table: Table, who: Combatant, focused: bool) -> None:
    if not can_act(table, who):
        return
    options = options_of(table, who)
    if len(options) > 1:
        for option in options:
            if option.art.passive and (move := _best(table, who, [option], focused)):
                _play(table, who, move)
        options = tuple(each for each in options if not each.art.passive)
    if not who.stats.actions_taken:
        if not (move := _best(table, who, options, focused)):
            return
        _play(table, who, move)
    fatigue, threshold = who.stats.fatigue, who.stats.threshold("fatigue")
    fresh = 2 * (fatigue + 1) <= threshold
    if not fresh:
        options = tuple(each for each in options if each.art.healing and fatigue < threshold)
    if options and who.stats.actions_taken == 1:
        move = _best(table, who, options, focused, second=True)
        if move and move.worth >= (_WORTH_FATIGUE if fresh else _URGENT):
            _play(table, who, move)


def _best(
    table: Table, who: Combatant, options: Sequence[Option], focused: bool, second: bool = False
) -> Move | None:
    best = None
    for option in options:
        price = cost(table, who, option.art, second)
        if price is None or not has_uses(who, option.name):
            continue
        if found := _aims(table, who, option, focused):
            worth = sum(each for each, _ in found) - price
            if worth > (best.worth if best else 0):
                best = Move(worth, option, [target for _, target in found])
    return best


def _aims(
    table: Table, who: Combatant, option: Option, focused: bool
) -> list[tuple[float, Combatant]]:
    """Its targets, each with what it is worth on them. None is one on whom it would be wasted."""
    if option.art.target == "self":
        found = [(good(table, who, option, who), who)]
    elif option.friendly:
        found = [(good(table, who, option, w), w) for w in table.everyone if w.side == who.side]
    else:
        effect = effect_of(table, who, option.art)
        found = [
            (harm(table, effect, option, foe), foe)
            for foe in table.everyone
            if foe.side != who.side and not foe.stats.felled_by
        ]
    found = [pair for pair in found if pair[0] > 0]
    if len(found) > 1:
        if focused or option.friendly:
            found.sort(key=lambda pair: -pair[0])
        else:
            first = table.roll("target", f"d{min(len(found), 1000)}").total - 1
            found = found[first:] + found[:first]
    return found[: AREA if option.art.area else 1]


def _play(table: Table, who: Combatant, move: Move) -> None:
    table.using = move.option.name
    if move.option is STRIKE:
        strike(table, who, move.targets)
    else:
        use_art(table, who, move.option.name, move.targets)
    table.using = ""


def recover(table: Table) -> None:
    """Healers heal for as long as they can safely pay, and then all rest once."""
    party = [who for who in table.everyone if who.side == "party"]
    for _ in range(_MOST_HEALING):
        for who in party:
            arts = [each for each in options_of(table, who) if each.friendly and each.art.healing]
            # Outside a fight, more stress calls for a save from one who is critical.
            arts = [a for a in arts if not (a.art.cost and who.stats.is_above(a.art.stress))]
            if can_act(table, who) and (move := _best(table, who, arts, focused=True)):
                _play(table, who, move)
    for who in party:
        rest_once(table, who)
