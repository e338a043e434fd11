"""What happens in a turn: its start, its actions, and Strike."""

from collections.abc import Sequence

from beacon_engine.model.facts import Hit, Missed
from beacon_engine.model.frozen import evolve
from beacon_engine.rules.answering import begin_attempt
from beacon_engine.rules.combatant import names
from beacon_engine.rules.flat_damage import bonus_working, with_bonuses

from ..stats import Combatant, Table, can_act, effects_on
from .facts import Dodged
from .rolls import Goal, end_one_roll_effects, roll_attribute
from .stress import critical_save, take_stress, take_stress_from_effect


def open_turn(table: Table, who: Combatant) -> None:
    if who.turns:  # the GM has granted another
        who.stats = evolve(who.stats, actions_taken=0, slowed=0)
    if who.stats.intent:
        table.say(f"Declared: {who.stats.intent}.")
    critical = who.stats.critical  # a tick that makes them critical brings its own save
    for name, rule in effects_on(table, who):
        if rule.tick:
            take_stress_from_effect(table, who, name, rule.tick)
    for kind in critical:
        critical_save(table, who, kind)
    if not table.plays_itself:  # a forecast has no map
        _slow(table, who)


def _slow(table: Table, who: Combatant) -> None:
    for name, rule in effects_on(table, who):
        if rule.slows:
            before, roll = who.stats.movement, table.roll(name, rule.slows, who)
            who.stats = evolve(who.stats, slowed=who.stats.slowed + max(0, roll.total))
            said = f"{who}, {name} {roll}: movement {before} → {who.stats.movement} m."
            table.tell(who, said)


def spend_action(table: Table, who: Combatant) -> None:
    """Outside a fight there are no turns, so actions are not counted."""
    taken = who.stats.actions_taken
    if not can_act(table, who):
        why = "is incapacitated" if who.stats.felled_by else "was not up as the round began"
        table.warn(f"{who} {why}, and has no action.")
    elif taken > 1:
        table.warn(f"{who} has already taken two actions, and there is no third.")
    elif table.started:
        who.stats = evolve(who.stats, actions_taken=taken + 1)
        if taken:
            take_stress(table, who, "fatigue", 1, cause="a second action")
    for name, rule in effects_on(table, who):
        if rule.per_action:
            take_stress_from_effect(table, who, name, rule.per_action)


def _dodges_unasked(table: Table, target: Combatant, effect: int) -> bool:
    """A dodge costs nothing, so in a forecast that is not plain, all who can will try."""
    return table.style != "plain" and effect > 0 and can_act(table, target)


def escapes(table: Table, target: Combatant, by: Combatant, effect: int) -> bool:
    """Report the hit or miss. Our ruling: a dodge is a contest, which the strike must win."""
    begin_attempt(table, target)
    dodged = False
    if table.supplied("dodge", target) or _dodges_unasked(table, target, effect):
        goal = Goal(effect, "to dodge")
        dodge, shown = roll_attribute(table, target, "mobility", goal=goal, name="dodge")
        dodged = dodge >= effect
        said = f"{target} {'dodges' if dodged else 'fails to dodge'}"
        table.say(f"{said}: Mobility {shown} vs {effect}.", target, public=f"{said}.")
        table.report(Dodged(target.id, by.id))
        end_one_roll_effects(table, target, "mobility")
    lands = effect > 0 and not dodged
    table.report(Hit(target.id, by.id) if lands else Missed(target.id, by.id))
    return dodged


def strike(
    table: Table,
    who: Combatant,
    targets: Sequence[Combatant],
    attribute: str = "strength",
    boosts: int = 0,
    snags: int = 0,
) -> None:
    """Our ruling: the effect is the damage. As the book has it, one roll serves all targets."""
    spend_action(table, who)
    first = targets[0].stats
    room = first.threshold("damage") - first.damage
    goal = Goal(room + 1, f"to make {targets[0]} critical") if room >= 0 else None
    only_damage = table.supplied("damage", who) and not table.supplied("roll", who)
    name = "damage" if only_damage else "roll"
    effect, shown = roll_attribute(table, who, attribute, boosts, snags, goal, name)
    hits = effect > 0
    table.record_check("hit" if hits else "miss", effect)
    if not table.unattended:
        said = f"{who} strikes {names(targets)}"
        working = f"{attribute.capitalize()} {shown}, as damage (our ruling)"
        table.say(f"{said}: {working}.", who, *targets, public=f"{said}.")
    if not table.unattended or table.style != "plain":
        targets = [each for each in targets if not escapes(table, each, who, effect)]
        if not targets:
            table.record_check("miss", effect)
    end_one_roll_effects(table, who, attribute)
    if table.supplied("damage", who):
        effect = table.roll("damage", str(effect), who).total
    bonuses = [(name, rule.damage) for name, rule in effects_on(table, who) if rule.damage]
    if bonuses and targets and effect > 0:
        table.say(f"Damage {effect}{bonus_working(effect, bonuses)}.")
        effect = with_bonuses(effect, bonuses)
    for target in targets:
        take_stress(table, target, "damage", max(0, effect), who)
