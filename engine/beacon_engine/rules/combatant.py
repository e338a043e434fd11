"""The working copy of one combatant."""

from collections.abc import Iterable
from typing import Any, Generic

from beacon_engine.model.state import Effect, S, StoredCombatant
from beacon_engine.model.text import listing


class Combatant(Generic[S]):
    """One combatant on a table. Its `stats` are frozen, so a rule replaces them with `evolve`."""

    __slots__ = (
        "arrives", "begun", "counters", "derived", "effects", "group", "id", "name", "notes", "pc",
        "secret", "side", "stats", "stored", "turns",
    )  # fmt: skip

    def __init__(self, combatant_id: str, stored: StoredCombatant[S]) -> None:
        self.id, self.stored = combatant_id, stored
        self.name, self.stats, self.effects = stored.name, stored.stats, stored.effects
        self.side, self.pc, self.secret = stored.side, stored.pc, stored.secret
        self.turns, self.begun = stored.turns, stored.begun
        self.group, self.arrives = stored.group, stored.arrives
        self.counters, self.notes = stored.counters, stored.notes
        self.derived: tuple[Any, ...] = ()  # what a game has worked out of it; never stored

    @property
    def is_waiting(self) -> bool:
        """Whether it is of a wave that has yet to arrive."""
        return self.arrives is not None

    @property
    def is_unknown(self) -> bool:
        """Whether the players must not learn of it."""
        return self.secret or self.arrives is not None

    def __str__(self) -> str:
        return self.name

    def effect(self, name: str, detail: str | None = None) -> Effect | None:
        """The effect with this name and detail; with no detail, the first with this name."""
        for effect in self.effects:
            if effect.name == name and effect.kind != "tag" and detail in (None, effect.detail):
                return effect
        return None

    def has(self, name: str, detail: str | None = None) -> bool:
        for effect in self.effects:
            if effect.name == name:
                return self.effect(name, detail) is not None
        return False

    def put(self, effect: Effect) -> None:
        """Add an effect, or replace the same one in place so that it keeps its age."""
        for each in self.effects:
            if each.kind == effect.kind and each.key == effect.key:
                self.effects = tuple([effect if old is each else old for old in self.effects])
                return
        self.effects += (effect,)

    def drop(self, *effects: Effect | None) -> None:
        if any(effects):
            self.effects = tuple([effect for effect in self.effects if effect not in effects])

    def freeze(self) -> StoredCombatant[S]:
        """The frozen form. It is the same object if nothing changed, which keeps diffs cheap."""
        old = self.stored
        now = (
            self.name, self.stats, self.side, self.pc, self.secret, self.effects,
            self.turns, self.begun, self.group, self.arrives, self.counters, self.notes,
        )  # fmt: skip
        was = (
            old.name, old.stats, old.side, old.pc, old.secret, old.effects,
            old.turns, old.begun, old.group, old.arrives, old.counters, old.notes,
        )  # fmt: skip
        return old if now == was else StoredCombatant(*now)


def names(combatants: Iterable[Combatant[S]]) -> str:
    """`Brann, Mira and Vex`."""
    return listing((who.name for who in combatants), "and")
