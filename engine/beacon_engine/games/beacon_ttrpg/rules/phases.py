"""The eight phases: who is due in each, and whose side is up."""

from attrs import evolve

from beacon_engine.rules.protocols import Stop
from beacon_engine.rules.turns import is_due, lets_another_lead

from ..stats import Combatant, Stats, Table, state

PHASE_ACTIONS = {
    "bolster": ("defend", "refresh"),
    "channel": ("channel",),
    "skirmish": ("mark", "search", "volley"),
    "reposition": ("rush", "hide"),
    "brawl": ("fight", "shove", "grapple"),
    "release": ("release",),
    "full-attack": ("full-attack",),
    "delay": (),  # any of the others
}
PHASES = tuple(PHASE_ACTIONS)
NUMBERS = {phase: number for number, phase in enumerate(PHASES, 1)}
PHASE_OF_ACTION = {action: phase for phase, actions in PHASE_ACTIONS.items() for action in actions}
_PC_WENT = "pc went"


def titled(name: str) -> str:
    """A phase or an action as the book spells it: `Full Attack`."""
    return name.replace("-", " ").title()


def phase_number(table: Table) -> int:
    """The phase's number, which is also the initiative that goes in it."""
    return NUMBERS[table.phase or PHASES[0]]


def allows(table: Table, action: str) -> bool:
    """Whether a PC may take an action now."""
    return table.phase in (None, "delay", PHASE_OF_ACTION.get(action, table.phase))


def turns_a_round(who: Combatant) -> int:
    stats = who.stats
    return stats.surges + (1 if who.pc else max(1, len(stats.sheet.initiative) - stats.missed))


def initiatives_left(who: Combatant) -> tuple[int, ...]:
    """Those at which an NPC has yet to finish a turn this round. A Surge uses none."""
    stats = who.stats
    return stats.sheet.initiative[stats.missed + who.turns - stats.surges + stats.surging :]


def arrive(table: Table, who: Combatant) -> None:
    """A newcomer has missed the turns whose phase is over."""
    if who.pc:
        return
    if missed := sum(each < phase_number(table) for each in who.stats.sheet.initiative):
        who.stats = evolve(who.stats, missed=missed)
        if not initiatives_left(who):
            table.say(f"{who}'s phase has passed, so it waits for the next round.")


def npcs_due(table: Table) -> list[Combatant]:
    """The NPCs with a turn in this phase, or passed over in an earlier one."""
    now = phase_number(table)
    due = [
        (left[0], place, who)
        for place, who in enumerate(table.everyone)
        if not who.pc
        and state(who) == "up"
        and (left := initiatives_left(who)[1 if table.is_acting(who) else 0 :])
        and left[0] <= now
        and not lets_another_lead(table, who)
    ]
    return [who for _, _, who in sorted(due)]


def pcs_to_go(table: Table) -> list[Combatant]:
    return [w for w in table.everyone if w.pc and not table.is_acting(w) and is_due(table, w)]


def releasers(table: Table) -> list[Combatant]:
    """Those who have yet to release or hold on: whoever is called on, then the side that is up."""
    if table.phase != "release":
        return []
    pcs_wait = pc_went_last(table)
    found = (who for who in channelers(table) if who.stats.release != "held")
    return sorted(found, key=lambda who: (not who.stats.release, who.pc == pcs_wait))


def channelers(table: Table) -> list[Combatant]:
    return [who for who in table.everyone if who.has("channeling") and state(who) == "up"]


def note_turn_start(table: Table, who: Combatant) -> None:
    """As a turn starts: note whose side went, and warn of an NPC who goes early."""
    note_who_went(table, who)
    left = () if who.pc or who.stats.surging else initiatives_left(who)
    if left and left[0] > phase_number(table):
        table.warn(f"{who} is not due until the {titled(PHASES[left[0] - 1])} phase.")


def note_who_went(table: Table, who: Combatant) -> None:
    table.marks[_PC_WENT] = phase_number(table) if who.pc else 0


def forget_who_went(table: Table) -> None:
    table.marks.pop(_PC_WENT, None)


def pc_went_last(table: Table) -> bool:
    """Whether a PC took this phase's latest turn.

    The sides alternate, and the players lead in each phase.
    """
    return table.marks.get(_PC_WENT) == phase_number(table)


def next_stop(table: Table) -> Stop[Stats] | None:
    phase = table.phase or PHASES[0]
    due = [who for who in table.everyone if who.begun and is_due(table, who)] or npcs_due(table)
    if phase == "delay":
        due = due or pcs_to_go(table)
    if due:
        return Stop(phase, due[0])
    return None if phase == "delay" else Stop(PHASES[phase_number(table)])
