"""The one gate through which anything reaches the players."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic

from attrs import asdict, evolve

from beacon_engine.history.free_text import free_text_in, free_text_of, strings_in
from beacon_engine.history.history import History
from beacon_engine.language.declare import vocabulary_of
from beacon_engine.language.secret_names import SecretNames
from beacon_engine.language.targets import stem_and_number
from beacon_engine.language.telling_words import TellingWords
from beacon_engine.model.data import Data, to_data
from beacon_engine.model.facts import ClockFilled, CombatantFact, Fact
from beacon_engine.model.state import Clock, Counter, Effect, S
from beacon_engine.model.steps import Event, Step
from beacon_engine.model.text import fold
from beacon_engine.model.views import Line, Move, Pane, Section, text_of
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .public_table import public_table, up_next

_NOBODY: Data = {"by": None}
_WHAT_TO_TYPE = re.compile(r" \([^()]*(?:`|\w=)[^()]*\)")


def for_a_player(rule: str) -> str:
    """A rule's text says in brackets what the GM types, which is nothing to a player."""
    return _WHAT_TO_TYPE.sub("", rule)


def _players_pane(pane: Pane) -> Pane:
    lines = [[s._replace(text=for_a_player(s.text)) for s in line] for line in pane.lines]
    return Pane(pane.title, lines)


class Players(Generic[S]):
    """A table as the players may know it: no secret combatant, foe's number or note."""

    def __init__(self, table: Table[S], steps: Sequence[Step] = (), veiled: bool = False) -> None:
        """Without `steps`, `facts` cannot tell who was removed in secret, and holds back more.

        If `veiled`, every foe is secret too.
        """
        self.table, self.steps, self.veiled = table, steps, veiled
        everyone = table.combatants.values()
        unknown = [who for who in everyone if who.is_unknown or (veiled and who.side != "party")]
        self._secret_ids = {who.id for who in unknown}
        self.known = [who for who in everyone if who.id not in self._secret_ids]
        self._removed_openly: dict[str, bool] = {}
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
        return [who for who in self.table.acting if who.id not in self._secret_ids]

    @property
    def characters(self) -> list[Combatant[S]]:
        """Those whom a player may play."""
        return [who for who in self.known if who.pc and who.side == "party"]

    @cached_property
    def public(self) -> Table[S]:
        """The same fight with no secret combatant, tag or source. It still has foes' numbers."""
        return public_table(self.table, self.known, self.effects)

    @cached_property
    def sections(self) -> Sequence[Section]:
        """The order. Only a known turn makes a section current, or a secret one would show."""
        acting = {who.id for who in self.acting}
        sections = self.table.view.sections(self.public)
        return [each._replace(current=not acting.isdisjoint(each.ids)) for each in sections]

    @cached_property
    def up_next(self) -> str | None:
        return up_next(self.public)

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
                ends=None if self._ends_by_a_secret(effect) else effect.ends,
                beneath=(),
            )
            for effect in who.effects
            if effect.kind != "tag" or (not effect.secret and self.may_read(effect.name))
        ]

    def _ends_by_a_secret(self, effect: Effect) -> bool:
        return bool(effect.ends and effect.ends.anchor and self.is_secret(effect.ends.anchor))

    def named_effects(self, who: Combatant[S]) -> list[Effect]:
        """Their `effects`, but for homebrew whose very name gives a secret away."""
        return [each for each in self.effects(who) if not self._brewed.found_in(each.key)]

    def rule_text(self, effect: Effect) -> str:
        rule = self.table.rules.effects(self.table).get(effect.name)
        text = rule.text if rule and effect.kind != "tag" else ""
        return "" if self._brewed.found_in(text) else for_a_player(text)

    def own_panes(self, who: Combatant[S]) -> list[Pane]:
        """A character's numbers, budgets and rules, for their own player."""
        view, public, telling = self.table.view, self.public, self._telling_words(who)
        own = public.combatants[who.id]
        numbers, rules = (
            [Pane(pane.title, telling.left_out_of(pane.lines)) for pane in panes]
            for panes in (view.own_panes(public, own), view.explained(public, own))
        )
        return [pane for pane in (*numbers, *map(_players_pane, rules)) if pane.lines]

    def moves(self, who: Combatant[S]) -> list[Move]:
        """A character's attacks and powers, for their own player."""
        telling = self._telling_words(who)
        return [
            move._replace(about=(), brief=()) if telling.found_in(text_of(move.about)) else move
            for move in self.table.view.moves(self.public, self.public.combatants[who.id])
            if not telling.found_in(move.label.text)
        ]

    @cached_property
    def _brewed(self) -> TellingWords:
        entries = self.table.homebrew.values() if self._has_secrets else ()
        texts = (text for each in entries for text in (*each, *strings_in(each)))
        return TellingWords.of(texts, self.may_read)

    def _telling_words(self, who: Combatant[S]) -> TellingWords:
        """Those of the homebrew, and of what was written on this sheet that no book has."""
        if not self._has_secrets:
            return self._brewed
        written = {*strings_in(to_data(who.stats)), *(each.name for each in who.counters)}
        telling = [text for text in written if not self.may_read(text)]
        own = (text for text in telling if text not in self._book_names)
        return self._brewed.joined(TellingWords.of(own, self.may_read))

    @cached_property
    def _book_names(self) -> set[str]:
        return {entry.name for entry in self.table.view.entries(self.table)}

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
        view = self.table.view
        numbers = view.numbers(self.table, who) if view.public_flags else {}
        return [name for name in view.public_flags if numbers[name]]

    def health(self, who: Combatant[S]) -> tuple[int, int] | None:
        return self.table.rules.health(who) if who.side == "party" else None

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
        if self.table.find(combatant_id):
            return combatant_id in self._secret_ids
        if self.table.hushed and combatant_id not in self._removed_openly:
            self._removed_openly[combatant_id] = self._was_removed_openly(combatant_id)
        return not self._removed_openly.get(combatant_id, True)

    def _was_removed_openly(self, combatant_id: str) -> bool:
        for step in reversed(self.steps):
            for path, old, new in step.diff:
                if path == ["combatants", combatant_id] and new is None:
                    return not old.get("secret") and "arrives" not in old
        return False


def players_of(history: History[S], veiled: bool = False) -> Players[S]:
    """One for all who look at this moment of a fight, so that its work is done once."""
    return _players_of(history.shown, history.steps, veiled)


_players_of = lru_cache(maxsize=2)(Players[Any])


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
