"""One effect that was given more than once: each giving keeps its own level and its own ending."""

from collections.abc import Iterable

from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Dose, Effect, Ending


def doses_of(effect: Effect) -> list[Dose]:
    """The dose that shows, and then those beneath it."""
    return [Dose(effect.level, effect.source, effect.ends), *effect.beneath]


def _rank(dose: Dose) -> tuple[int, bool, int]:
    """The highest level shows, and among equals the one that is likely to last longest."""
    return dose.level or 0, dose.ends is None, (dose.ends and dose.ends.round) or 0


def with_doses(effect: Effect, doses: Iterable[Dose]) -> Effect | None:
    """The effect as these doses make it. With none, it is over."""
    ranked = sorted(dict.fromkeys(doses), key=_rank, reverse=True)
    if not ranked:
        return None
    top = ranked[0]
    return evolve(
        effect, level=top.level, source=top.source, ends=top.ends, beneath=tuple(ranked[1:])
    )


def _outlasts(first: Ending | None, second: Ending | None, untimed_lasts: bool) -> bool:
    """Whether the first is sure to come no sooner than the second."""
    if first == second:
        return True
    if first is None or second is None:
        return first is None and untimed_lasts
    return first.round is not None and second.round is not None and first.round > second.round


def combined(held: Effect, given: Effect, untimed_lasts: bool) -> Effect:
    """Both as one effect, less any dose that another matches in level and outlasts."""

    def covers(first: Dose, second: Dose) -> bool:
        as_strong = (first.level or 0) >= (second.level or 0)
        return as_strong and _outlasts(first.ends, second.ends, untimed_lasts)

    doses = doses_of(held)
    for new in doses_of(given):
        new = evolve(new, source=new.source or held.source)
        cover = next((dose for dose in doses if covers(dose, new)), None)
        if cover is None:
            doses = [new, *(dose for dose in doses if not covers(new, dose))]
        elif cover.ends in (None, new.ends):
            doses[doses.index(cover)] = evolve(cover, source=new.source)
    return with_doses(given, doses) or given
