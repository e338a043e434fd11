"""Giving effects, their ticks as a turn starts, and easing as it ends."""

from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Dose, Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules import effects
from beacon_engine.rules.doses import doses_of, with_doses

from ..book import WORST_SEVERITY, Condition
from ..stats import Combatant, Table, conditions, is_core
from .consequences import suffer
from .damage import drop_stance, heal, hurt, reductions, split
from .facts import Slammed
from .modifiers import in_force


def afflict(table: Table, who: Combatant, effect: Effect) -> None:
    """Give an effect. Pushes and healing act at once, and are not kept."""
    rule = conditions(table).get(effect.name)
    if rule is None:  # a wound passed on from someone, whose homebrew is missing
        effects.bestow(table, who, effect)
        return
    if effect.name in ("pushed", "slammed"):
        _force_back(table, who, effect)
        return
    effect = _within_bounds(table, effect, rule)
    if effect.name == "healing":
        _healing(table, who, effect.level or 1)
        return
    if effect.name == "surprised" and effect.ends is None:
        effect = evolve(effect, ends=effects.with_the_round(table))
    elif effect.name == "goaded":
        who.drop(who.effect("goaded"))
        if effect.source is None:
            table.warn("Nobody is named as the goader (from=WHO), so attacks are not hindered.")
    elif effect.name == "terrified" and "inhuman-resolve" in who.stats.sheet.abilities:
        table.warn(f"{who} has Inhuman Resolve: clear this if the terror is supernatural.")
    if rule.kind == "stance" or effect.name == "incapacitated":
        drop_stance(table, who)
    effects.bestow(table, who, effect, untimed_lasts=False)


def _within_bounds(table: Table, effect: Effect, rule: Condition) -> Effect:
    level = effect.level or 1
    if level > WORST_SEVERITY and level != rule.level:
        table.warn(f"{effect.name.capitalize()} stops at {WORST_SEVERITY}.")
        return evolve(effect, level=WORST_SEVERITY)
    if not rule.scaled and level > (rule.level or 1):
        table.warn(f"By the book, {effect.name} is at most {rule.level}.")
    return effect


def _force_back(table: Table, who: Combatant, effect: Effect) -> None:
    feet = effect.level or 0
    if "stalwart" in who.stats.sheet.abilities or who.has("rooted"):
        table.announce(f"{who} cannot be {effect.name}.", who)
        return
    table.announce(f"{who} is {effect.name} {feet} feet.", who)
    if effect.name == "slammed" and feet >= 10:
        if table.supplied("slammed", who):
            roll = table.roll("slammed", f"{feet // 10}d10", who)
            table.say(f"{who} hits something: {roll}.")
            suffer(table, who, max(0, roll.total), ["kinetic"], table.find(effect.source))
        else:
            table.say(f"Hitting something would deal {feet // 10}d10: amend slammed=roll.")
            table.report(Slammed(who.id))


def _healing(table: Table, who: Combatant, level: int) -> None:
    number = 1 if is_core(table) else 1 + who.stats.sheet.tier
    roll = table.roll("healing", f"{number}d{2 + 2 * level}", who)
    table.say(f"Healing: {roll}.")
    heal(table, who, max(0, roll.total))


def tick(table: Table, who: Combatant) -> None:
    """Damage over time, oldest first, and then regeneration."""
    if not (active := in_force(table, who)):
        return
    for effect, rule in active:
        if rule.tick and (who.stats.sheet.living or not rule.living_only):
            dice = rule.tick_at(effect.level or 1)
            roll = table.roll(effect.name, dice, who)
            if not table.unattended:
                rolled = roll if roll.working else f"{dice}: {roll}"
                said = f"{effect.name.capitalize()} {rolled}."
                table.say(said, who, public=f"{who} is {effect.name}.")
            types = [rule.tick_type] if rule.tick_type else []
            parts = split(table, who, max(0, roll.total), types)
            less = reductions(table, who, parts) if types else ()  # bleeding is plain HP loss
            hurt(table, who, parts, table.find(effect.source), less=less)
            if table.is_dead(who):
                return
    for effect, rule in active:
        if rule.regenerates and who.stats.hp < who.stats.sheet.full_hp:
            heal(table, who, (effect.level or 1) + who.stats.sheet.tier, "regenerates")


def easable(who: Combatant) -> list[Effect]:
    """Each wound at its untimed severity. What has a set duration does not ease."""
    found = []
    for wound in who.effects:
        if wound.kind != "wound":
            continue
        if wound.ends is None:
            found.append(wound)
        elif untimed := with_doses(wound, (d for d in wound.beneath if d.ends is None)):
            found.append(untimed)
    return found


def _severity(wound: Effect) -> int:
    return wound.level or 0


def worst_wound(who: Combatant) -> Effect | None:
    """The most severe, and the oldest on a tie."""
    return max(easable(who), key=_severity, default=None)


def ease_wound(table: Table, who: Combatant, wound: Effect) -> None:
    """Lower a wound one step, whether or not it is timed."""
    if (severity := (wound.level or 1) - 1) > 0:
        who.put(effects.capped(wound, severity))
        if not table.unattended:
            table.announce(f"{who}: {wound.key.replace(':', ' ')} eases to {severity}.", who)
    else:
        effects.lift(table, who, wound)


def _ease_untimed(table: Table, who: Combatant, wound: Effect) -> None:
    held = who.effect(wound.name, wound.detail) or wound
    if not held.beneath:
        ease_wound(table, who, held)
        return
    doses = [dose for dose in doses_of(held) if dose.ends]
    if severity := (wound.level or 1) - 1:
        doses.append(Dose(severity, wound.source))
    who.put(with_doses(held, doses) or held)
    does = f"eases to {severity}" if severity else "ends"
    table.announce(f"{who}: the untimed {wound.key.replace(':', ' ')} {does}.", who)


def is_asked_to_ease(table: Table, who: Combatant) -> bool:
    rule = table.option("ease")
    return len(easable(who)) > 1 and (rule == "ask" or (rule == "players" and who.pc))


def ease_one(table: Table, who: Combatant) -> None:
    if not (who.effects and (found := easable(who))):
        return
    if table.plays_itself and len(found) == 1:
        _ease_untimed(table, who, found[0])
        return
    worst, wounds = max(found, key=_severity), {wound.key: wound for wound in found}
    choices = [
        Choice(key, f"severity {wound.level} → {(wound.level or 1) - 1 or 'gone'}")
        for key, wound in wounds.items()
    ]
    prompt = f"Which of {who}'s wounds eases?" if is_asked_to_ease(table, who) else None
    chosen = table.choose(
        "ease", [*choices, Choice("none", "keep them all")], worst.key, who, own=True, prompt=prompt
    )
    if chosen in wounds:
        _ease_untimed(table, who, wounds[chosen])
