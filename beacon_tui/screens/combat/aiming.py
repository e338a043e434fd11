"""The list of whom to aim at, for keys that must never silently mean the active combatant."""

from contextlib import suppress

from beacon_engine.language.targets import find_all, handle
from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.turns import able_to_attack

from ..listing import Listing, beginning_with
from .session import Session

_WHOLE_SIDE = {"party": "The party", "foes": "The foes"}


class Aiming:
    """With `volley`, a group whose turn it is shares out the other side by default.

    What is `friendly` is aimed at the actor's own side, the most hurt first.
    """

    def __init__(self, session: Session, volley: bool = False, friendly: bool = False) -> None:
        self.volley = volley
        self.table = table = session.history.table()
        actor = table.combatants[session.selected or ""]

        def place(who: Combatant[object]) -> tuple[bool, bool, float]:
            left, most = (table.rules.health(who) if friendly else None) or (1, 1)
            return (who.side == actor.side) != friendly, who is actor, left / max(1, most)

        others = sorted(table.living, key=place)
        self._items = {who.id: Suggestion(handle(who), who.side, who.name) for who in others}
        self._ids = {item: [key] for key, item in self._items.items()}
        foes = table.opponents(actor)  # a friend is never the default for a blow
        ids = [who.id for who in (others[:1] if friendly else foes)]
        likeliest = next((key for key in (*session.last_targets(), *ids) if key in ids), None)
        self.chosen = self._items.get(likeliest or "")
        attackers = able_to_attack(table) if volley and table.is_acting(actor) else []
        if len(shared := foes[: len(attackers)]) > 1:
            side = shared[0].side
            whole = shared == [who for who in table.living if who.side == side]
            word = side if whole else ",".join(map(handle, shared))
            self.chosen = Suggestion(word, f"shared among {names(shared)}", _WHOLE_SIDE[side])
            self._ids = {self.chosen: [who.id for who in shared]} | self._ids

    def ids_of(self, item: Suggestion | None) -> list[str]:
        return self._ids.get(item, []) if item else []

    def everyone(self) -> Listing:
        items = list(self._ids)
        return Listing("aim", items, items.index(self.chosen) if self.chosen else None)

    def named(self, typed: str) -> Listing | None:
        """Those whom a half-typed name fits. None if it fits nobody, or means several at once."""
        found = beginning_with(typed, list(self._ids))
        with suppress(Refusal):
            meant = find_all(self.table, typed)
            if len(meant) > 1 or meant[0].id not in self._items:
                return None
            first = self._items[meant[0].id]
            return Listing("aim", [first, *(item for item in found if item != first)], 0)
        return Listing("aim", found, 0) if found else None
