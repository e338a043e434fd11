"""What the end of a fight and a night's sleep do to effects, and waking the dying."""

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import Healed
from beacon_engine.model.text import listing
from beacon_engine.rules import effects
from beacon_engine.rules.doses import doses_of

from ..stats import TRAUMAS, Combatant, Table
from .modifiers import in_force


def _end_untimed(table: Table, who: Combatant, *kinds: str) -> None:
    for effect in who.effects:
        if effect.kind in kinds:
            effects.keep_doses(table, who, effect, (d for d in doses_of(effect) if d.ends))


def leave_fight(table: Table, who: Combatant) -> None:
    """Untimed boons and stances end. Wounds stay, with a warning of those that do damage."""
    _end_untimed(table, who, "boon", "stance")
    ticking = [
        effect.name
        for effect, rule in in_force(table, who)
        if rule.tick and (who.stats.sheet.living or not rule.living_only)
    ]
    if ticking and not table.is_dead(who):
        table.warn(
            f"{who} is still {listing(dict.fromkeys(ticking), 'and')}. "
            "Nothing ticks outside a fight: settle it with `resist`, `clear` or `rest`."
        )


def sleep_off(table: Table, who: Combatant) -> None:
    """Untimed wounds end with no more ticks, and a day comes off all that is timed."""
    _end_untimed(table, who, "wound")
    effects.day_passes(table, who)


def revive(table: Table, who: Combatant, trauma: str) -> None:
    stats = who.stats
    if stats.state == "up":
        raise Refusal(f"{who} is not dying, so there is nothing to revive.")
    if stats.state == "dead":
        table.warn(f"{who} was dead, not dying.")
    if table.started:
        table.warn(f"The fight is still on, and {who} should not be revived until it is calm.")
    if trauma in stats.traumas:
        table.warn(f"{who} is already {trauma}, and each trauma should be a new one.")
    elif trauma not in TRAUMAS:
        table.warn(f"{trauma} is not one of the book's traumas.")
    who.stats = evolve(
        who.stats, state="up", hp=max(1, stats.hp), stress=0, traumas=(*stats.traumas, trauma)
    )
    table.say(
        f"{who} is revived with {who.stats.hp} HP, {trauma}.", who, public=f"{who} is revived."
    )
    if regained := who.stats.hp - stats.hp:
        table.report(Healed(who.id, regained, gm_only=who.side != "party"))
    if len(who.stats.traumas) >= 4:
        table.warn(f"{who} has {len(who.stats.traumas)} traumas, and must retire.")
