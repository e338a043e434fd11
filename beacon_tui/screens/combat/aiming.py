"""The list of whom to aim at, for keys that must never silently mean the active combatant."""

from contextlib import suppress

from beacon_engine.language.targets import find_all, handle
from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Suggestion

from .listing import Listing, beginning_with
from .session import Session


class Aiming:
    def __init__(self, session: Session) -> None:
        self.table = table = session.history.table()
        actor = table.combatants[session.selected or ""]
        others = sorted(table.living, key=lambda who: (who is actor, who.side == actor.side))
        self._items = {who.id: Suggestion(handle(who), who.side, who.name) for who in others}
        self._ids = {item: key for key, item in self._items.items()}
        foes = [who.id for who in table.opponents(actor)]  # a friend is never the default
        self.chosen = next((key for key in (*session.last_targets(), *foes) if key in foes), None)

    def id_of(self, item: Suggestion | None) -> str | None:
        return self._ids.get(item) if item else None

    def everyone(self) -> Listing:
        index = list(self._items).index(self.chosen) if self.chosen in self._items else None
        return Listing("aim", list(self._items.values()), index)

    def named(self, typed: str) -> Listing | None:
        """Those whom a half-typed name fits. None if it fits nobody, or means several at once."""
        found = beginning_with(typed, list(self._items.values()))
        with suppress(Refusal):
            meant = find_all(self.table, typed)
            if len(meant) > 1 or meant[0].id not in self._items:
                return None
            first = self._items[meant[0].id]
            return Listing("aim", [first, *(item for item in found if item != first)], 0)
        return Listing("aim", found, 0) if found else None
