"""What a strike or an art is likely to do for its user's side, counted in points of stress.

A fight is won by making foes critical, since only then do they save. Stress past that is wasted.
"""

from functools import lru_cache

from beacon_engine.dice.estimates import average, reaches, spread, towards

from ..book import EFFECT, Art
from ..rules.rolls import exploding, pool
from ..stats import Combatant, Table, effects_on
from .options import Option

_CRITICAL = 8  # making someone critical, or ending that, on top of the stress itself
_SECOND_KIND = 0.6  # one who is critical already only gains a second save


def _rolled(table: Table, who: Combatant, attribute: str) -> str:
    return pool(table, who, attribute).notation if who.effects else f"{who.stats.die(attribute)}!"


def _dice(table: Table, who: Combatant, art: Art, written: str) -> str:
    return _rolled(table, who, art.attribute) if written == EFFECT else _exploding(written)


_exploding = lru_cache(maxsize=256)(exploding)


@lru_cache(maxsize=1024)
def _beats(effect: str, dodge: str) -> tuple[tuple[int, float], ...]:
    """Each effect, with the chance that it is rolled and not dodged."""
    return tuple(
        (total, chance * (1 - reaches(dodge, total)))
        for total, chance in spread(effect)
        if total > 0
    )


@lru_cache(maxsize=8192)
def _lands(effect: str, dodge: str, amount: str, less: int, needed: int) -> tuple[float, float]:
    """As `towards`, for an amount that must first get past a dodge."""
    undodged = _beats(effect, dodge)
    if amount == EFFECT:
        covered = sum(min(max(total - less, 0), needed) * chance for total, chance in undodged)
        return covered, sum(chance for total, chance in undodged if total - less >= needed)
    hits = sum(chance for _, chance in undodged)
    covered, whole = towards(_exploding(amount), -less, needed)
    return covered * hits, whole * hits


def effect_of(table: Table, who: Combatant, art: Art) -> str:
    """The dice that decide it, which are the same against every foe."""
    return _rolled(table, who, art.attribute) if art.attribute else "1"


def harm(table: Table, effect: str, option: Option, foe: Combatant) -> float:
    art, stats, worth, dodge = option.art, foe.stats, 0.0, ""
    for kind, amount in option.harms:
        needed = stats.threshold(kind) + 1 - stats.stress(kind)
        if needed <= 0:
            continue
        if not dodge:
            dodges = art.attribute and art.target == "foe"
            dodge = _rolled(table, foe, "mobility") if dodges else "0"
        less = 0
        if foe.effects:
            less = sum(rule.reduction for _, rule in effects_on(table, foe) if rule.stress == kind)
        covered, whole = _lands(effect, dodge, amount, less, needed)
        other = "fatigue" if kind == "damage" else "damage"
        worth += (covered + _CRITICAL * whole) * (_SECOND_KIND if stats.is_above(other) else 1)
    if option.gift and not stats.critical and not all(map(foe.has, art.gives)):
        worth -= option.gift / (2 if art.attribute else 1)
    return worth


def good(table: Table, who: Combatant, option: Option, ally: Combatant) -> float:
    art, stats, worth = option.art, ally.stats, 0.0
    if art.healing and (taken := stats.stress(art.heals)):
        dice, over = _dice(table, who, art, art.healing), taken - stats.threshold(art.heals)
        is_down = stats.felled_by == art.heals
        if over > 0 or is_down:
            covered, whole = towards(dice, 0, over + is_down)
            # One who is far past the threshold may well fall before the healing is done.
            worth = whole * _CRITICAL + covered * max(whole, covered / (over + 1))
        elif not stats.felled_by:
            worth = towards(dice, 0, taken)[0] * taken / stats.threshold(art.heals)
    if option.gift and not stats.felled_by and not all(map(ally.has, art.gives)):
        worth += option.gift
    return worth - sum(average(_dice(table, who, art, amount)) for _, amount in option.harms)


def cost(table: Table, who: Combatant, art: Art, second: bool) -> float | None:
    """What paying for it takes from its worth. None if it may well make its user critical."""
    if not art.cost:
        return 0
    stats, dice = who.stats, _dice(table, who, art, art.cost)
    if stats.is_above(art.stress):
        return 0.1 * average(dice)
    taken = stats.stress(art.stress) + (second and art.stress == "fatigue")
    if reaches(dice, stats.threshold(art.stress) + 1 - taken) > 0.05:
        return None
    return average(dice) * (0.75 if art.stress == "damage" else 0.25)
