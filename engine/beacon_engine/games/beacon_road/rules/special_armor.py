"""Which abilities let a special box stop a consequence."""

from collections.abc import Collection, Sequence

from ..stats import Combatant, Table, conditions

_FORTITUDE = ("chemical", "entropic", "thermal")


def allowing_ability(
    table: Table, who: Combatant, types: Collection[str], wounds: Sequence[str] = ()
) -> str:
    """The first that allows it against these damage types and wounds; empty if none does."""
    sheet, rules = who.stats.sheet, conditions(table)
    kinds = {*types, *(rules[wound].tick_type for wound in wounds if wound in rules)} - {""}
    affinity = sheet.ability("elemental-affinity")
    if sheet.has("battleborn"):
        return "Battleborn"
    if sheet.has("fortitude") and (kinds.intersection(_FORTITUDE) or "weakened" in wounds):
        return "Fortitude"
    if affinity in kinds or (affinity == "" and kinds):
        return "Elemental Affinity"
    return "Warded" if sheet.has("warded") else ""


def is_barred(
    table: Table, who: Combatant, types: Collection[str], wounds: Sequence[str] = ()
) -> bool:
    """Whether they hold a special box that they should not use here. Only a PC needs an ability."""
    return who.pc and who.stats.special > 0 and not allowing_ability(table, who, types, wounds)
