"""From a phone's request to a command. Its ids and numbers are checked, and its text never used."""

from collections.abc import Mapping, Sequence

from beacon_engine.history.history import History
from beacon_engine.model.state import S
from beacon_engine.model.text import counted

from .aliases import Aliases
from .option import Filled, Meant, MovedOn, NotAllowed, Option, Pick, Request, Target, Total
from .options import options

__all__ = ["Meant", "MovedOn", "NotAllowed", "Request", "Total", "meaning"]

_HIGHEST = 9999


def meaning(history: History[S], alias: Aliases, who_id: str, request: Request) -> Meant:
    """What a seat's request comes to now. It changes nothing. Raises `NotAllowed`."""
    for option in options(history, alias, who_id):
        if option.id == request.option:
            targets = _targets(option, request.targets)
            totals = _totals(option, request.totals)
            return option.mean(Filled(targets, totals, _choice(option, request.choice)))
    raise MovedOn("The fight has moved past this.")


def _targets(option: Option, ids: Sequence[str]) -> list[Target]:
    if not option.targets:
        if ids:
            raise NotAllowed("This takes no target.")
        return []
    among = {each.id: each for each in option.targets}
    if not among.keys() >= set(ids):
        raise MovedOn("That target has fallen or gone.")
    if not ids:
        raise NotAllowed("Pick a target.")
    if len(set(ids)) < len(ids):
        raise NotAllowed("Pick each target once.")
    if len(ids) > option.most_targets:
        raise NotAllowed(f"This takes at most {counted(option.most_targets, 'target')}.")
    return [among[each] for each in ids]


def _totals(option: Option, given: Mapping[str, Total]) -> dict[str, Total]:
    if given.keys() - {each.name for each in option.totals}:
        raise NotAllowed("This takes no such total.")
    totals = {}
    for wanted in option.totals:
        if (rolled := given.get(wanted.name)) is None:
            continue
        if not _is_within(rolled.total, -_HIGHEST, _HIGHEST):
            raise NotAllowed(f"{wanted.label}: give a whole number up to {_HIGHEST:,}.")
        if rolled.natural is not None and not (
            wanted.natural and _is_within(rolled.natural, 1, 20)
        ):
            raise NotAllowed(f"{wanted.label}: its dice have no such natural face.")
        totals[wanted.name] = rolled
    return totals


def _is_within(number: object, least: int, most: int) -> bool:
    return type(number) is int and least <= number <= most


def _choice(option: Option, chosen: str | None) -> Pick | None:
    pick = next((each for each in option.choices if each.id == chosen), None)
    if pick is None and (option.choices or chosen is not None):
        raise NotAllowed("Pick one of the choices." if option.choices else "This takes no choice.")
    return pick
