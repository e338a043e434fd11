"""The offer that removes the fleeing once they have had their turn."""

from collections.abc import Collection

from beacon_engine.model.state import Trigger

from ..stats import Combatant, Table

_FLED = "fleeing"
_REASON = "The fleeing have had their turn"


def _flees(who: Combatant) -> bool:
    return who.has("fleeing") and not who.pc and who.stats.state == "up"


def offer_removal(table: Table, who: Combatant) -> None:
    """As a turn ends. One offer holds them all, and a dismissed one is not made again."""
    mark = f"fled-{who.id}"
    if not _flees(who):
        table.marks.pop(mark, None)
    elif mark not in table.marks:
        table.marks[mark] = 1
        table.say(f"{who} has had a turn to flee, and can be removed.")
        _offer(table, [*_offered(table), who.id])


def keep_the_offer_true(table: Table) -> None:
    """Whoever has since fallen, rallied or been removed drops out of it."""
    offered = _offered(table)
    still = [who.id for who in map(table.find, offered) if who and _flees(who)]
    if still != offered:
        _offer(table, still)


def _offered(table: Table) -> list[str]:
    return [key for offer in table.offers if offer.reason for key in offer.aliases.get(_FLED, ())]


def _offer(table: Table, ids: Collection[str]) -> None:
    others = tuple(offer for offer in table.offers if offer.reason != _REASON)
    aliases = {_FLED: tuple(ids)}
    removal = Trigger("end", _FLED, (f"remove {_FLED}",), aliases=aliases, reason=_REASON)
    table.offers = (*others, removal) if ids else others
