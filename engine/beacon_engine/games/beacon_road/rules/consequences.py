"""Facing damage, a wound or harm: a protector, boxes, resistance and Mastermind.

A consequence need not be an attack. `suffer` lands any damage with all of these on offer.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, cast

from beacon_engine.language.kinds import present
from beacon_engine.model.facts import Hit, Missed, PowerUsed
from beacon_engine.rules.answering import hit_taken_for

from ..stats import Combatant, Table
from .budgets import break_invisibility, mark_box, need_box, spend, spend_by_turn
from .damage import Guard, hurt, split
from .facts import CouldMarkBox, Defended, Protected, Spared, Threatened, Wounded
from .modifiers import Modifier
from .pushing import pay_for_push
from .rolls import resistance_roll, typed_edges
from .strikes import Swing

_AIMED = (Hit, Missed, Threatened, Spared)
RISKY = 11


class Threat(NamedTuple):
    """Where a consequence comes from, and what it takes to resist it."""

    by: Combatant | None = None
    target_number: int = RISKY
    attribute: str = "body"
    last: bool = True  # nobody after this target can use the answers that name nobody


class Endurer(Protocol):
    """Tactics that answer a consequence as it comes, where a GM would amend its step."""

    def soften(self, guard: Guard, threat: Threat, protecting: bool) -> tuple[bool, list[str]]:
        """Spend what is worth it. Returns whether the wounds stand, and what is resisted."""


def next_hit(table: Table, target: Combatant) -> int:
    """The number of the next attack or other consequence that this step aims at the target."""
    if not table.inputs.numbers_hits:  # a volley would count all its facts for each attack
        return 1
    aimed = [fact.who for fact in table.facts if isinstance(fact, _AIMED)]
    return 1 + aimed.count(target.id)


def threaten(table: Table, target: Combatant, by: Combatant | None) -> None:
    """Begin a consequence that is no attack."""
    table.inputs.hit = next_hit(table, target)
    table.report(Threatened(target.id, by.id if by else None, gm_only=target.side != "party"))


def helper(table: Table, role: str, target: Combatant) -> Combatant | None:
    """Whoever is named for a role, such as `blocker`."""
    named = table.supplied_choice(role, target)
    return present(named, table) if named else None


def bearer(table: Table, target: Combatant) -> Combatant:
    """Who faces the consequence: the target, or a teammate who steps in."""
    if table.plays_itself:
        return target
    who = helper(table, "protector", target) or target
    if who is not target:
        step_in(table, who, target)
    return who


def step_in(table: Table, who: Combatant, target: Combatant) -> None:
    if who.side != target.side:
        table.warn(f"{who} is no teammate of {target}.")
    if spend_by_turn(table, who) == "act":
        break_invisibility(table, who)
    table.announce(f"{who} takes the hit for {target}.", who, target)
    table.report(Protected(target.id, who.id))
    table.inputs.hit = hit_taken_for(target.id, table.inputs.hit)


def answer_edges(table: Table, who: Combatant, roll: str, behalf: Combatant) -> list[Modifier]:
    """What the GM adds to a resistance roll, a Block or a Parry. A push is paid for here."""
    own = table.supplied_choice(f"{roll}-edge", behalf)  # from `power block adv=1`
    given = int(own or table.supplied_choice("edge", behalf) or 0)
    edges = typed_edges(max(given, 0), max(-given, 0))
    pushes = table.inputs.left("pushing", behalf.id)
    if roll in pushes:
        pushes.remove(roll)
        special = "special" in pushes
        if special:
            pushes.remove("special")
        pay_for_push(table, who, Swing(push=["roll"], special=special))
        edges.append(("pushing", 1))
    return edges


def resist(table: Table, who: Combatant, threat: Threat, protecting: bool) -> None:
    if table.started:
        spend(table, who, "react")
    edges = answer_edges(table, who, "resist", who)
    if protecting and who.stats.sheet.has("bodyguard"):
        edges.insert(0, ("Bodyguard", 1))
    resistance_roll(table, who, "resist", threat.attribute, threat.target_number, edges)
    table.report(Defended(who.id, "resist"))


def _resisted(guard: Guard, threat: Threat, protecting: bool, wounded: bool) -> list[str]:
    """What is resisted: `half` or `all` of the damage, the `wound`, or both for a roll each."""
    table, who = guard.table, guard.who
    if not table.supplied("resist", who):
        return []
    resist(table, who, threat, protecting)
    first = table.supplied_choice("resisted", who) or "half"
    if not guard.parts:
        return ["wound"]
    rolls, ways = (
        table.inputs.left(name, who.id, addressed=not threat.last)
        for name in ("resist", "resisted")
    )
    others = ("half", "all") if first == "wound" else ("wound",)
    if wounded and rolls and ways and ways[0] in others and table.supplied("resist", who):
        resist(table, who, threat, protecting)
        return [first, ways.pop(0)]
    if first == "wound" and not guard.wounds:
        table.warn(f"There is no wound here for {who} to resist, so the damage stands.")
    return [first]


def _was_foreseen(table: Table, who: Combatant) -> bool:
    """Mastermind: a teammate's special box undoes the whole of it."""
    planner = helper(table, "mastermind", who)
    if planner is None:
        return False
    if not planner.stats.sheet.has("mastermind"):
        table.warn(f"{planner} lacks the Mastermind ability.")
    if planner is who or planner.side != who.side:
        table.warn("Mastermind protects a teammate.")
    foresee(table, planner, who)
    return True


def foresee(table: Table, planner: Combatant, who: Combatant) -> None:
    mark_box(planner, "special")
    table.announce(f"{planner} planned for this, and spares {who} (Mastermind).", planner, who)
    table.report(PowerUsed(planner.id, "mastermind"))


def _answered(guard: Guard, threat: Threat, protecting: bool) -> tuple[bool, list[str]]:
    """Play the boxes and resistance rolls. Returns whether a wound stands, and what is resisted."""
    table = guard.table
    if table.style != "plain":
        return cast("Endurer", table.game.tactics).soften(guard, threat, protecting)
    if table.plays_itself:
        if guard.parts:
            guard.use_box_if_heavy()
        return bool(guard.wounds), []
    if guard.parts:
        guard.use_chosen_boxes(threat.last)
    wounded = bool(guard.wounds)
    while wounded and (box := table.supplied_choice("negate", guard.who)):
        wounded = not guard.mark(box, for_wound=True)
    return wounded, _resisted(guard, threat, protecting, wounded)


def endure(guard: Guard, threat: Threat, protecting: bool) -> bool:
    """Deal the damage, less what boxes and resistance take. Returns whether the wounds stand."""
    table, who, parts = guard.table, guard.who, guard.parts
    wounded, resisted = _answered(guard, threat, protecting)
    wounded = wounded and "wound" not in resisted
    if not table.unattended and _was_foreseen(table, who):
        guard.stop_all()
        wounded = False
    elif not table.unattended:
        guard.offer_another_box()
    if guard.wounds and not wounded:
        table.announce(f"{who} avoids being {' and '.join(guard.wounds)}.", who)
    if parts:
        taken = guard.taken
        if resisted:
            taken = 0 if "all" in resisted else taken // 2 if "half" in resisted else taken
        hurt(table, who, parts, threat.by, taken, () if table.unattended else guard.reductions)
    if not wounded or table.is_dead(who):
        return False
    if not table.unattended:
        table.report(Wounded(who.id, guard.bars_special(for_wound=True)))
    return True


def suffer(
    table: Table,
    target: Combatant,
    amount: int,
    types: Sequence[str] = (),
    by: Combatant | None = None,
    *,
    threat: Threat | None = None,
) -> None:
    """Land damage that is no attack, such as a fall or a splash, with every answer on offer."""
    threat = threat or Threat(by)
    threaten(table, target, threat.by)
    who = bearer(table, target)
    endure(Guard(table, who, split(table, who, amount, types)), threat, who is not target)


def lessen_harm(
    table: Table, target: Combatant, level: int, threat: Threat
) -> tuple[Combatant, int]:
    """Who suffers the harm, and at what level. A box or a resistance roll takes off one."""
    threaten(table, target, threat.by)
    who = bearer(table, target)
    guard = Guard(table, who, [], wounds=["weakened"])  # Fortitude covers fatigue and weakness
    while (level or threat.last) and (box := table.supplied_choice("box", who)):
        if level:
            guard.mark(box, for_wound=True)
            level = 0 if box == "special" else level - 1
        else:
            need_box(who, box)
            table.warn(f"Another {box} box would not help {who}, so it is kept.")
    if table.supplied("resist", who):
        resist(table, who, threat, who is not target)
        level = 0 if table.supplied_choice("resisted", who) == "all" else max(0, level - 1)
    if _was_foreseen(table, who):
        level = 0
    if level:
        barred = guard.bars_special(for_wound=True)
        table.report(CouldMarkBox(who.id, no_special=barred, gm_only=who.side != "party"))
    return who, level
