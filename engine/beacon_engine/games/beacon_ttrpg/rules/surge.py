"""What a Surge costs, and who may take one."""

from ..stats import Combatant, Table, state

SURGE_COSTS = ("2", "d3+1", "d6+2", "d6+4")  # by Surge level


def surge_cost(table: Table, who: Combatant) -> str:
    return "d6+1" if table.option("surge") == "restricted" else SURGE_COSTS[who.stats.surge_level]


def reasons_against_surge(table: Table, who: Combatant) -> list[str]:
    stats, restricted = who.stats, table.option("surge") == "restricted"
    reasons = (
        (not who.pc, "is no PC, and only they Surge"),
        (state(who) == "out", "is out, and should get no turn"),
        (not who.turns and not who.begun, "has not yet had a turn this round"),
        (stats.surges, "has already surged this round"),
        (restricted and stats.has_surged and not stats.surges, "has already surged this scene"),
    )
    return [why for applies, why in reasons if applies]
