"""What the GM needs to call a phase: its actions, whose side is up, and who may still go."""

from collections.abc import Sequence

from beacon_engine.model.views import Section

from ..rules.channeling import channeled
from ..rules.phases import (
    PHASE_ACTIONS,
    npcs_due,
    pc_went_last,
    pcs_to_go,
    phase_number,
    releasers,
    titled,
)
from ..rules.surge import reasons_against_surge
from ..stats import Combatant, Table, abilities_of, state

_ROOM = 78  # one line of a narrow screen


def sides(table: Table) -> list[tuple[str, list[Combatant]]]:
    """The sides with someone who could go next in this phase, the one that is up first."""
    releasing = releasers(table)
    pcs = [who for who in releasing if who.pc] if table.phase == "release" else pcs_to_go(table)
    npcs = list(dict.fromkeys([*npcs_due(table), *(who for who in releasing if not who.pc)]))
    both = [("PCs", pcs), ("NPCs", npcs)]
    return [side for side in (both[::-1] if pc_went_last(table) else both) if side[1]]


def sections(table: Table) -> list[Section]:
    """Rows keep their places from phase to phase. The side that is up is the current one."""
    if table.active:
        up = "PCs" if table.active.pc else "NPCs"
    else:
        up = next((name for name, _ in sides(table)), "") if table.started else ""
    members: dict[str, list[str]] = {"PCs": [], "NPCs": [], "out": []}
    for who in sorted(table.everyone, key=lambda w: 0 if w.pc else w.stats.sheet.initiative[0]):
        gone = state(who) != "up" and not table.is_acting(who)
        members["out" if gone else "PCs" if who.pc else "NPCs"].append(who.id)
    return [
        Section(title, ids, title == up, folded=title == "out")
        for title, ids in members.items()
        if ids
    ]


def _first_names(people: Sequence[Combatant], most: int) -> str:
    shown = ", ".join(who.name for who in people[:most])
    return f"{shown} +{len(people) - most}".strip() if len(people) > most else shown


def prompt(table: Table) -> str:
    for who in releasers(table)[:1]:
        if who.stats.release == "called":
            what = channeled(who) or "now"
            return f"{who} may release {what}, or keep channeling"
    actions = ", ".join(map(titled, PHASE_ACTIONS[table.phase or "bolster"])) or "Any action"
    head, waiting = f"Phase {phase_number(table)}: {actions}", sides(table)
    if not waiting:
        return f"{head} · nobody else is due" if table.active else f"{head} · nobody is due"
    (side, people), *others = waiting
    # Name fewer and fewer of each side, until the line fits.
    for most, then in ((6, 3), (4, 1), (4, 0), (3, 0), (2, 0), (1, 0), (0, 0)):
        parts = [head, f"{side} {'next' if table.active else 'up'}: {_first_names(people, most)}"]
        parts += [f"then {_first_names(rest, then) if then else name}" for name, rest in others]
        if len(text := " · ".join(parts)) <= _ROOM:
            break
    return text


def _has_an_ability_to_use(table: Table, who: Combatant) -> bool:
    return any(
        (not who.pc or each.suits(table.phase))
        and each.action not in (*who.stats.spent, "reaction")
        and each.mp <= who.stats.mp
        for each in abilities_of(table, who).values()
    )


def prompt_verbs(table: Table) -> list[str]:
    active = table.active
    candidates = (
        (releasers(table), "release"),
        (active and active.pc and "standard" not in active.stats.spent, "act"),
        (active and _has_an_ability_to_use(table, active), "power"),
        (pcs_to_go(table) and not (active and active.pc) and table.phase != "release", "next"),
        (
            active
            and "standard" in active.stats.spent
            and not reasons_against_surge(table, active),
            "surge",
        ),
        (not npcs_due(table) and not pcs_to_go(table), "skip"),
    )
    return [verb for applies, verb in candidates if applies and table.started]
