"""What a character has to choose from: a strike, and each art that does something countable."""

from typing import NamedTuple

from beacon_engine.dice.estimates import average

from ..book import STRESSES, Art, Condition
from ..stats import Combatant, Table, arts_of, book

_LASTS = 3  # the most rounds for which an effect is counted
_D4 = 2.5


class Option(NamedTuple):
    name: str
    art: Art
    friendly: bool
    harms: tuple[tuple[str, str], ...]  # each kind of stress that it deals, and the amount
    gift: float  # the good that its effects do their bearer, in stress; below 0 is harm


STRIKE = Option(
    "strike", Art(attribute="strength", damage="effect"), False, (("damage", "effect"),), 0
)

# By aspects, arts and the homebrew's identity. Holding the homebrew keeps that from being reused.
_KNOWN: dict[tuple[object, ...], tuple[tuple[Option, ...], object]] = {}
_MOST_KNOWN = 1000


def _good_of(rule: Condition, rounds: int) -> float:
    """Only Strength and Mobility are sure to be rolled, and about half of all blows land."""
    rounds = min(rounds or _LASTS, _LASTS)
    on_a_roll = _D4 * (rule.boosts - rule.snags) - average(rule.subtracts or "0")
    if rule.die or rule.effect_is:
        on_a_roll += (rule.effect_is or average(rule.die)) - average("d8")
    rolled = sum(each in rule.attributes for each in ("strength", "mobility")) or 0.2
    good = on_a_roll / 2 * (min(rolled, 1) if rule.one_roll else rolled * rounds)
    good += rounds * (rule.reduction + rule.damage - average(rule.worsens or "0")) / 2
    good -= rounds * (average(rule.tick or "0") + average(rule.per_action or "0"))
    return good - average(rule.at_once or "0")


def _of_art(table: Table, name: str, art: Art) -> Option | None:
    gift = sum(_good_of(book(table).effects[each], art.rounds) for each in art.gives)
    harms = tuple(pair for pair in zip(STRESSES, (art.damage, art.fatigue), strict=True) if pair[1])
    if art.target not in ("ally", "self") and (harms or gift < 0):
        return Option(name, art, False, harms, gift)
    if art.target != "foe" and (art.healing or gift > 0):
        return Option(name, art, True, harms, gift)
    if art.healing and not harms:  # `foe` is only the default
        return Option(name, art, True, harms, gift)
    return None


def options_of(table: Table, who: Combatant) -> tuple[Option, ...]:
    key = who.stats.aspects, who.stats.arts, id(table.homebrew)
    if key not in _KNOWN:
        if len(_KNOWN) > _MOST_KNOWN:
            _KNOWN.clear()
        known = book(table).art
        arts = (_of_art(table, name, known[name]) for name in arts_of(table, who) if name in known)
        _KNOWN[key] = (STRIKE, *filter(None, arts)), table.homebrew
    return _KNOWN[key][0]
