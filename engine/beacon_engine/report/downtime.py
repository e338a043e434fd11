"""A game's remedies, gathered for some of the party and made into commands."""

from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.language.words import quote
from beacon_engine.model.state import S
from beacon_engine.model.views import Remedy
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table


class Treatment(NamedTuple):
    """A remedy, and those whom it is for."""

    remedy: Remedy
    names: Sequence[str]
    command: str  # if the remedy `asks`, the answer follows

    def given(self, answer: str) -> str:
        """The whole command, with the answer to what the remedy asks."""
        name = self.remedy.asks_for
        return f"{self.command} {name}={quote(answer)}" if name else f"{self.command} {answer}"


def treatments(table: Table[S], members: Sequence[Combatant[S]]) -> dict[str, list[Treatment]]:
    """By key. Each is for just those of the living members who have a use for it."""
    takers: dict[tuple[Remedy, str], dict[str, None]] = {}
    places: dict[str, int] = {}
    for who in members:
        if not table.is_dead(who):
            remedies = table.view.remedies(table, who)
            for remedy in remedies:
                own = who.id if remedy.alone or remedy.by else ""
                takers.setdefault((remedy, own), {})[who.name] = None
            for place, key in enumerate(dict.fromkeys(remedy.key for remedy in remedies)):
                places[key] = max(place, places.get(key, 0))
    found: dict[str, list[Treatment]] = {key: [] for key in sorted(places, key=places.__getitem__)}
    for (remedy, _), names in takers.items():
        found[remedy.key].append(Treatment(remedy, list(names), _line(table, remedy, list(names))))
    return found


def _line(table: Table[S], remedy: Remedy, names: Sequence[str]) -> str:
    who = [",".join(map(quote, names))] if remedy.aimed else []
    by = [f"by={quote(table.combatants[remedy.by].name)}"] if remedy.by else []
    return " ".join([remedy.verb, *who, *map(quote, remedy.words), *by])
