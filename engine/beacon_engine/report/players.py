"""The one gate through which anything reaches the players."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Generic

from attrs import evolve

from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.data import Data
from beacon_engine.model.state import Clock, Effect, S
from beacon_engine.model.steps import Event, Step
from beacon_engine.model.views import Line
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table


def _with_stems(names: Iterable[str]) -> set[str]:
    """With and without their numbers."""
    return {each for name in names for each in (name, stem_and_number(name)[0])}


class Players(Generic[S]):
    """A table as the players may know it: no secret combatant, foe's number or note."""

    def __init__(self, table: Table[S]) -> None:
        self.table = table
        self.known = [who for who in table.everyone if not who.secret]
        self._secret_ids = {who.id for who in table.everyone if who.secret}
        self._known_names = {
            name.casefold() for name in _with_stems(who.name for who in self.known)
        }
        hidden = _with_stems([*table.hushed, *(who.name for who in table.everyone if who.secret)])
        # Longest first, so that a secret `Imp 1` does not hide the `Imp 12` whom all can see.
        every_name = sorted(hidden | self._known_names, key=len, reverse=True)
        pattern = "|".join(map(re.escape, every_name)) if hidden else "(?!)"
        self._names = re.compile(f"(?<![a-z0-9])({pattern})s?(?![a-z0-9])", re.IGNORECASE)

    def may_read(self, text: str) -> bool:
        """The GM's free text (a tag, a clock, the title) may name someone secret too."""
        return all(name.casefold() in self._known_names for name in self._names.findall(text))

    @property
    def title(self) -> str:
        return self.table.title if self.may_read(self.table.title) else "Encounter"

    @property
    def active(self) -> Combatant[S] | None:
        active = self.table.active
        return active if active and not active.secret else None

    @property
    def clocks(self) -> list[Clock]:
        return [clock for clock in self.table.clocks if self.may_read(clock.name)]

    def effects(self, who: Combatant[S]) -> list[Effect]:
        return [
            evolve(
                effect,
                source=None if effect.source in self._secret_ids else effect.source,
                ends=None
                if effect.ends and effect.ends.anchor in self._secret_ids
                else effect.ends,
            )
            for effect in who.effects
            if effect.kind != "tag" or self.may_read(effect.name)
        ]

    def numbers(self, who: Combatant[S]) -> Data:
        """A value with a secret name in it, such as a harm or an intent, is emptied."""
        view = self.table.view
        return {
            name: value if self.may_read(json.dumps(value, ensure_ascii=False)) else type(value)()
            for name, value in view.numbers(self.table, who).items()
            if who.side == "party" or name in view.public_flags
        }

    def flags(self, who: Combatant[S]) -> list[str]:
        numbers = self.numbers(who)
        return [name for name in self.table.view.public_flags if numbers[name]]

    def vitals(self, who: Combatant[S]) -> Line:
        shown = self.table.view.vitals(self.table, who) if who.side == "party" else ()
        return [span for span in shown if self.may_read(span.text)]

    def condition(self, who: Combatant[S]) -> str:
        parts = self.table.view.condition(self.table, who).split(", ")
        return ", ".join(filter(self.may_read, parts))

    def events(self, step: Step) -> Iterator[Event]:
        for event in step.events:
            if (
                event.public
                and self._secret_ids.isdisjoint(event.about)
                and self.may_read(event.public)
            ):
                yield Event(event.public, tone=event.tone)


def audience(table: Table[S], players: bool) -> "Players[S] | GameMaster[S]":
    return Players(table) if players else GameMaster(table)


class GameMaster(Generic[S]):
    """The same questions, with nothing held back."""

    def __init__(self, table: Table[S]) -> None:
        self.table = table
        self.known = list(table.everyone)
        self.title, self.active, self.clocks = table.title, table.active, table.clocks

    def effects(self, who: Combatant[S]) -> Iterable[Effect]:
        return who.effects

    def numbers(self, who: Combatant[S]) -> Data:
        return self.table.view.numbers(self.table, who)

    def condition(self, who: Combatant[S]) -> str:
        return self.table.view.condition(self.table, who)

    def events(self, step: Step) -> Iterable[Event]:
        return step.events
