"""The wounds, conditions and boons on a combatant."""

from collections.abc import Iterator

from beacon_engine.model.state import Effect

from ..book import Condition
from ..stats import Combatant, Table, book


def in_force(table: Table, who: Combatant) -> Iterator[tuple[Effect, Condition]]:
    """Each effect with its rule. Tags, and effects that the book lacks, do nothing."""
    for effect in who.effects:
        if effect.kind != "tag" and (rule := book(table).effects.get(effect.name)):
            yield effect, rule


def helpless(table: Table, who: Combatant) -> str | None:
    """Why someone can do nothing, if so."""
    if who.stats.state != "up":
        return who.stats.state
    return next((effect.name for effect, rule in in_force(table, who) if rule.helpless), None)


def give_effect(table: Table, who: Combatant, name: str, source: Combatant | None = None) -> None:
    """Give one of the book's effects, for as long as it lasts."""
    rule = book(table).effects[name]
    effect = Effect(name, rule.kind, rule.level, source=source.id if source else None)
    table.rules.give(table, who, effect)
