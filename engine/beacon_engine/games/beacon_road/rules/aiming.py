"""What an attack roll is made with and against: its advantage, and its target numbers."""

from collections.abc import Iterator, Mapping, Sequence

from ..stats import Combatant, Table, is_core
from .modifiers import Defense, Modifier, counts_as, defense, show_modifiers, use_set_up
from .pushing import use_push
from .rolls import edges_of, typed_edges
from .standing import standing
from .strikes import PLAIN_SWING, Strike, Swing

POSITIONS = {"controlled": -5, "risky": 0, "desperate": 5}
"""What each does to a target number in a fight."""


def position_of(who: Combatant, swing: Swing) -> list[Modifier]:
    """What moves every target number of this attack."""
    change = POSITIONS.get(swing.position)
    given = [(swing.position, change)] if change else []
    return given + use_set_up(who, swing.position)


def attack_edges(
    table: Table, who: Combatant, targets: Sequence[Combatant], strike: Strike, swing: Swing
) -> list[Modifier]:
    edges = edges_of(table, who, strike.action, not strike.check)
    if swing.adv or swing.dis:
        edges += typed_edges(swing.adv, swing.dis)
    if swing.push and use_push(swing, "roll"):
        edges.append(("pushing", 1))
    if strike.check:
        return edges
    if who.effects or swing is not PLAIN_SWING or table.phase == "ambush":
        edges += _edges_of_the_moment(table, who, targets, strike, swing)
    if weapon := strike.weapon:
        if weapon.light and strike.action == "wreck":
            edges.append(("light weapon", -1))
        if weapon.heavy and strike.action == "finesse":
            edges.append(("heavy weapon", -1))
    return edges


def _edges_of_the_moment(
    table: Table, who: Combatant, targets: Sequence[Combatant], strike: Strike, swing: Swing
) -> Iterator[Modifier]:
    sheet, goad = who.stats.sheet, who.effect("goaded")
    goader = table.find(goad.source) if goad else None
    ambushes = (who.has("hidden") or table.phase == "ambush") and sheet.has("ambush")
    sharpshooter = swing.long and strike.wielded and sheet.has("sharpshooter")
    if sharpshooter:
        table.say("Sharpshooter: no disadvantage at long range.")
    if swing.charge:
        yield "charging", 1
    if strike.ranged and who.has("aiming"):
        yield "aiming", 1
    if swing.reaction and not strike.ranged and who.has("braced"):
        yield "braced", 1
    if ambushes:
        yield "Ambush", 1
    if goader and goader not in targets and not table.is_dead(goader):
        yield "goaded", -1
    if swing.from_melee:
        yield "in melee", -1
    if swing.long and not sharpshooter:
        yield "long range", -1


def flanks(table: Table, who: Combatant, target: Combatant, strike: Strike, swing: Swing) -> bool:
    if strike.ranged or not (who.effects or target.effects):
        return swing.flanking
    return swing.flanking or counts_as(table, who, "flanking") or target.has("flanked")


def defenses_against(
    table: Table, target: Combatant, strike: Strike, swing: Swing, position: Sequence[Modifier]
) -> list[Defense]:
    types = strike.types if strike.effect_die else ()
    melee = [("in melee", 4 if is_core(table) else 5)] if swing.into_melee else []
    defenses = [defense(table, target, name, types, swing.cover, melee) for name in strike.vs]
    return [_moved(each, position) for each in defenses] if position else defenses


def target_numbers(
    table: Table, target: Combatant, strike: Strike, swing: Swing, moved: int
) -> Mapping[str, int]:
    """The totals of `defenses_against`, once position has moved them."""
    if swing.into_melee or swing.cover or moved:
        defenses = defenses_against(table, target, strike, swing, ())
        return {each.name: each.total + moved for each in defenses}
    notes = standing(table, target).notes
    key = "numbers", strike.vs, strike.effect_die and strike.types, target.stats.state
    numbers: Mapping[str, int] | None = notes.get(key)
    if numbers is None:
        defenses = defenses_against(table, target, strike, swing, ())
        numbers = notes[key] = {each.name: each.total for each in defenses}
    return numbers


def _moved(number: Defense, position: Sequence[Modifier]) -> Defense:
    """Position moves the target number even where the defense itself is fixed."""
    fixed_by = number.fixed_by and f"{number.fixed_by} {number.base} {show_modifiers(position)}"
    return number._replace(modifiers=(*number.modifiers, *position), fixed_by=fixed_by)
