"""How a fight of Aspects of Nature plays itself for the forecast."""

from attrs import evolve

from beacon_engine.model.facts import Fell
from beacon_engine.rules.bases import BaseTactics

from .rules.actions import strike
from .stats import Combatant, Stats, Table, actions_left

_MOST_ROUNDS = 35  # rounds; saves fail so seldom that a few forecast fights would never end


class AspectsTactics(BaseTactics[Stats]):
    description = (
        "Everyone strikes once a turn, at a random foe whose damage is not yet critical, and "
        "fights until a failed save incapacitates them; after "
        f"{_MOST_ROUNDS} rounds, the critical collapse. "
        "Aspect arts, second actions, healing, surrender and the map are left out."
    )

    def take_turn(self, table: Table, who: Combatant) -> None:
        """In a fight, more damage calls for no more saves, so the critical are left alone."""
        fought = table.round - table.marks.setdefault("forecast_from", table.round)
        if fought >= _MOST_ROUNDS and who.stats.critical and not who.stats.felled_by:
            who.stats = evolve(who.stats, felled_by=who.stats.critical[0])
            table.report(Fell(who.id, "incapacitated"))
        targets = [
            other
            for other in table.everyone
            if other.side != who.side
            and not other.stats.felled_by
            and not other.stats.is_above("damage")
        ]
        if targets and actions_left(table, who):
            pick = table.roll("target", f"d{min(len(targets), 1000)}").total
            strike(table, who, [targets[pick - 1]])
