"""The one gate through which anything reaches the players."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic

from attrs import asdict, evolve

from beacon_engine.history.free_text import free_text_in, free_text_of, strings_in
from beacon_engine.language.declare import vocabulary_of
from beacon_engine.language.secret_names import SecretNames
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.data import Data
from beacon_engine.model.facts import ClockFilled, CombatantFact, Fact
from beacon_engine.model.state import Clock, Counter, Effect, S
from beacon_engine.model.steps import Event, Step
from beacon_engine.model.text import fold
from beacon_engine.model.views import Line
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

_NOBODY: Data = {"by": None}


class Players(Generic[S]):
    """A table as the players may know it: no secret combatant, foe's number or note."""

    def __init__(self, table: Table[S], steps: Sequence[Step] = ()) -> None:
        """Without `steps`, `facts` cannot tell who was removed in secret, and holds back more."""
        self.table, self._steps = table, steps
        self.known = [who for who in table.everyone if not who.secret]
        unknown = [who for who in table.combatants.values() if who.is_unknown]
        self._secret_ids = {who.id for who in unknown}
        secret = [*table.hushed, *(who.name for who in unknown)]
        self._verbs = vocabulary_of(table).verbs
        self._has_secrets = bool(secret)
        self._names = SecretNames(secret, (who.name for who in self.known))

    def may_read(self, text: str) -> bool:
        """Whether the GM's free text (a tag, a clock, the title) gives nobody secret away."""
        return not self._names.hinted_at_in(text)

    @property
    def title(self) -> str:
        return self.table.title if self.may_read(self.table.title) else "Encounter"

    @property
    def active(self) -> Combatant[S] | None:
        return next(iter(self.acting), None)

    @property
    def acting(self) -> list[Combatant[S]]:
        return [who for who in self.table.acting if not who.secret]

    def counters(self, who: Combatant[S]) -> list[Counter]:
        return [each for each in who.counters if who.side == "party" and self.may_read(each.name)]

    @property
    def clocks(self) -> list[Clock]:
        return [
            clock for clock in self.table.clocks if not clock.secret and self.may_read(clock.name)
        ]

    def effects(self, who: Combatant[S]) -> list[Effect]:
        return [
            evolve(
                effect,
                source=None if effect.source in self._secret_ids else effect.source,
                ends=None
                if effect.ends and effect.ends.anchor in self._secret_ids
                else effect.ends,
                beneath=(),
            )
            for effect in who.effects
            if effect.kind != "tag" or (not effect.secret and self.may_read(effect.name))
        ]

    def _held_back(self, who: Combatant[S]) -> list[str]:
        """The free text of a combatant that the players may not read."""
        texts = free_text_of(self.table, who) if self._has_secrets else ()
        return [text for text in texts if not self.may_read(text)]

    def numbers(self, who: Combatant[S]) -> Data:
        """A value that gives a secret away, such as a harm or an intent, is emptied."""
        view, held_back = self.table.view, self._held_back(who)

        def is_public(value: object) -> bool:
            return not any(s in held_back or self._names.named_in(s) for s in strings_in(value))

        return {
            name: value if is_public(value) else type(value)()
            for name, value in view.numbers(self.table, who).items()
            if who.side == "party" or name in view.public_flags
        }

    def flags(self, who: Combatant[S]) -> list[str]:
        numbers = self.numbers(who)
        return [name for name in self.table.view.public_flags if numbers[name]]

    def vitals(self, who: Combatant[S]) -> Line:
        if who.side != "party":
            return []
        held_back = self._held_back(who)
        return [
            span for span in self.table.view.vitals(self.table, who) if span.text not in held_back
        ]

    def condition(self, who: Combatant[S]) -> str:
        held_back = {part for text in self._held_back(who) for part in text.split(", ")}
        parts = self.table.view.condition(self.table, who).split(", ")
        return ", ".join(part for part in parts if part not in held_back)

    def events(self, step: Step) -> Iterator[Event]:
        """A step's public lines, but for those that name or quote something secret."""
        quoted = free_text_in(self._verbs, step) if self._has_secrets else ()
        held_back = [text for text in quoted if not self.may_read(text)]
        for event in step.events:
            if (
                event.public
                and not self._names_a_secret(event)
                and not any(text in event.public for text in held_back)
            ):
                yield Event(event.public, tone=event.tone)

    def _names_a_secret(self, event: Event) -> bool:
        """The rules write a name whole, so one word of it in their lines is a coincidence."""
        if not self._secret_ids.isdisjoint(event.about):
            return True
        named = self._names.named_in(event.public)
        if not all(map(self.table.find, event.about)):  # someone since removed
            return bool(named)
        return any(fold(stem_and_number(name)[0]) not in self._rule_words for name in named)

    @cached_property
    def _rule_words(self) -> set[str]:
        """Words that the log uses whoever is there, though someone may be called by one."""
        rules = self.table.rules
        return set(map(fold, ("round", *rules.phases(self.table), *rules.effects(self.table))))

    def facts(self, step: Step) -> Iterator[Fact]:
        """A step's facts, but for those about something secret. A secret `by` is blanked."""
        for fact in step.facts:
            if fact.gm_only or (isinstance(fact, CombatantFact) and self.is_secret(fact.who)):
                continue
            if isinstance(fact, ClockFilled) and not self.may_read(fact.name):
                continue
            if (by := getattr(fact, "by", None)) and self.is_secret(by):
                fact = evolve(fact, **_NOBODY)
            # A game's own fact may name others in fields of its own.
            if self._secret_ids.isdisjoint(strings_in(asdict(fact))):
                yield fact

    def is_secret(self, combatant_id: str) -> bool:
        """Whether they are secret now, or were when they were removed."""
        if who := self.table.find(combatant_id):
            return who.is_unknown
        return bool(self.table.hushed) and combatant_id not in self._removed_openly

    @cached_property
    def _removed_openly(self) -> set[str]:
        return {
            path[-1]
            for step in self._steps
            for path, old, new in step.diff
            if path[:-1] == ["combatants"]
            and new is None
            and not old.get("secret")
            and "arrives" not in old
        }


def audience(
    table: Table[S], players: bool, steps: Sequence[Step] = ()
) -> "Players[S] | GameMaster[S]":
    return Players(table, steps) if players else GameMaster(table)


class GameMaster(Generic[S]):
    """The same questions, with nothing held back."""

    def __init__(self, table: Table[S]) -> None:
        self.table = table
        self.known, self.acting = list(table.combatants.values()), table.acting
        self.title, self.active, self.clocks = table.title, table.active, table.clocks

    def counters(self, who: Combatant[S]) -> Iterable[Counter]:
        return who.counters

    def effects(self, who: Combatant[S]) -> Iterable[Effect]:
        return who.effects

    def numbers(self, who: Combatant[S]) -> Data:
        return self.table.view.numbers(self.table, who)

    def condition(self, who: Combatant[S]) -> str:
        return self.table.view.condition(self.table, who)

    def events(self, step: Step) -> Iterable[Event]:
        return step.events

    def facts(self, step: Step) -> Iterable[Fact]:
        return step.facts
