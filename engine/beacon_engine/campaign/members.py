"""Who in a fight is who in its campaign."""

from collections.abc import Mapping

from attrs import evolve

from beacon_engine.history.building import carried_effect
from beacon_engine.model.state import S, StoredCombatant, order_added
from beacon_engine.model.text import squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

_ROOM = 10_000  # more places than one step can seat


class Seats:
    """Ids both ways. Those who were there when the fight joined are listed; others' are derived."""

    def __init__(self, members: Mapping[str, str]) -> None:
        self._members = members
        self._seats = {member: seat for seat, member in members.items()}

    def seat_of(self, member: str) -> str:
        step, place = order_added(member)
        return self._seats.get(member) or f"0.{(step + 1) * _ROOM + place}"

    def member_in(self, seat: str) -> str | None:
        """None for someone whom the fight itself has added."""
        step, place = order_added(seat)
        if step == 0 and place >= _ROOM:
            return f"{place // _ROOM - 1}.{place % _ROOM}"
        return self._members.get(seat)


def party_of(table: Table[S]) -> list[Combatant[S]]:
    return [who for who in table.combatants.values() if who.side == "party"]


def matched_by_name(fight: Table[S], campaign: Table[S]) -> dict[str, str]:
    """For each of the fight's party who has a namesake in the campaign, that one's id."""
    members = {squash(who.name): who.id for who in campaign.combatants.values()}
    return {w.id: members[squash(w.name)] for w in party_of(fight) if squash(w.name) in members}


def moved(table: Table[S], who: Combatant[S], ids: Mapping[str, str]) -> StoredCombatant[S]:
    """Someone as another file is to hold them, where those whom their effects name have `ids`."""
    effects = tuple(filter(None, (carried_effect(table, each, ids) for each in who.effects)))
    return evolve(who.freeze(), effects=effects, turns=0, begun=False, group=None, arrives=None)
