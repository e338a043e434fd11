"""What a Surge costs, who may take one, and taking it."""

from attrs import evolve

from beacon_engine.rules import turns

from ..stats import Combatant, Table, state
from .harm import take_stress
from .phases import PHASES, phase_number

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


def take_surge(table: Table, who: Combatant) -> None:
    """End the active turn, pay the Stress, and begin a second turn."""
    turns.end_turn(table)
    if who.begun:  # a turn that was handed over ends too
        table.active = who
        turns.end_turn(table)
    stats, roll = who.stats, table.roll("surge", surge_cost(table, who), who)
    level = stats.surge_level
    if table.option("surge") != "restricted":
        level = min(level + 1, len(SURGE_COSTS) - 1)
    risen = f", to Surge level {level}" if level != stats.surge_level else ""
    table.say(f"{who} surges{risen}.", who, public=f"{who} surges.")
    take_stress(table, who, max(0, roll.total), f"{roll} Stress")
    who.stats = evolve(
        who.stats, surge_level=level, surges=stats.surges + 1, surging=True, has_surged=True
    )
    turns.begin_turn(table, who, PHASES[phase_number(table) - 1], alone=True)
