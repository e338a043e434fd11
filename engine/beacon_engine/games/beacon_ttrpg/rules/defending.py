"""What the Defend action gives."""

from attrs import evolve

from beacon_engine.model.state import Effect
from beacon_engine.rules.effects import until_next_turn

from ..stats import Combatant, Table, defense


def defend(table: Table, who: Combatant) -> None:
    armor, had = defense(table, who, "armor"), who.stats.focus
    roll = table.roll("focus", f"d3+{armor}" if armor else "d3", who)
    who.stats = evolve(who.stats, focus=had + max(0, roll.total))
    text = f"Gains {roll} Focus: {had} → {who.stats.focus}."
    table.tell(who, text)
    who.put(Effect("defending", "boon", ends=until_next_turn(who)))
