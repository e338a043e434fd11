"""What the end of a fight and a night's sleep do to effects."""

from beacon_engine.model.text import listing
from beacon_engine.rules import effects
from beacon_engine.rules.doses import doses_of

from ..stats import Combatant, Table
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
