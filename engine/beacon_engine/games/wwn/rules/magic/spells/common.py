"""What the spells of several traditions ask about their targets."""

from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.model.text import pick
from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ..catalog import spoken
from ..use import Use


def form_of(use: Use, **forms: str) -> str:
    """Which way a spell is cast: the GM's `option=`, else asked. The first is the default."""
    if use.option:
        return pick(use.option, forms, "option")
    choices = [Choice(name, text) for name, text in forms.items()]
    prompt = f"{spoken(use.name).capitalize()}: which form?"
    return use.table.choose("form", choices, choices[0].value, use.user, own=True, prompt=prompt)


def is_willing(use: Use, target: Combatant) -> bool:
    return target.side == use.user.side


def outranks(use: Use, target: Combatant) -> bool:
    """Whether its hit dice exceed the caster's level."""
    return target.stats.sheet.rank > use.level


def borne(table: Table, name: str, source: str | None) -> list[tuple[Combatant, Effect]]:
    """The living who have that effect from that caster, each with the effect."""
    found = ((who, who.effect(name)) for who in table.living)
    return [(who, effect) for who, effect in found if effect and effect.source == source]


def lift_from_all(table: Table, name: str, source: str | None) -> None:
    for who, effect in borne(table, name, source):
        lift(table, who, effect)


def strength_of(who: Combatant, name: str) -> int:
    effect = who.effect(name)
    return (effect.level or 0) if effect else 0


def caster_of(table: Table, who: Combatant, name: str) -> Combatant | None:
    effect = who.effect(name)
    return table.find(effect.source) if effect else None


def warn_of_too_many(use: Use, most: int) -> None:
    if len(use.targets) > most:
        use.table.warn(f"{spoken(use.name).capitalize()} reaches {most} at this level.")
