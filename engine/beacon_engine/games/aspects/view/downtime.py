"""How worn a member is, and what can be done for them between fights."""

from collections.abc import Iterator

from beacon_engine.model.views import Line, Remedy, Span, dim, line, marked, meter

from ..stats import Combatant

_REST = Remedy("r", "Rest", "Take d6 off fatigue", "rest")
_HEAL = Remedy(
    "h",
    "Heal",
    "Take any amount off damage",
    "heal",
    asks="How much damage? Give a number, or dice.",
)


def health(who: Combatant) -> Line:
    """The bar is what is left below the threshold."""
    damage, threshold = who.stats.damage, who.stats.threshold("damage")
    numbers = Span(f"{damage}/{threshold}", "strong" if damage else "")
    return line(meter(threshold - damage, threshold, 6), " ", numbers, dim(" damage"))


def spent(who: Combatant) -> list[Line]:
    return marked("fatigue", who.stats.fatigue, who.stats.threshold("fatigue"))


def remedies(who: Combatant) -> Iterator[Remedy]:
    if who.stats.fatigue or any(each.refresh and each.left < each.max for each in who.counters):
        yield _REST
    if who.stats.damage:
        yield _HEAL
