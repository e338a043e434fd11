"""The course of the last fight as the players saw it: each step's facts, and whom it changed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple

from beacon_engine.history.history import History
from beacon_engine.history.stored_state import read_combatant
from beacon_engine.model.data import MALFORMED
from beacon_engine.model.diffs import undoing
from beacon_engine.model.facts import Fact, FightEnded
from beacon_engine.model.state import S, Side
from beacon_engine.model.steps import Step
from beacon_engine.rules.combatant import Combatant

from .players import Players
from .recap import last_fight
from .step_changes import Past


class Standing(NamedTuple):
    """One combatant at one moment."""

    side: Side
    state: str
    fights: bool  # one who is `up` may yet be fleeing
    conditions: tuple[str, ...]


class Shift(NamedTuple):
    who: str
    was: Standing | None  # None: the players had not seen them
    now: Standing


class Beat(NamedTuple):
    round: int
    facts: Sequence[Fact]
    shifts: Sequence[Shift]
    is_last: bool  # it is the `finish`


class Course(Generic[S]):
    """Falls and arrivals are read from the steps' diffs, which every release has stored."""

    def __init__(self, history: History[S]) -> None:
        self.table = history.shown
        self.seen = Players(self.table, history.steps)
        self.beats: list[Beat] = []
        self.standing: dict[str, Standing] = {}  # as the fight ended, or as it is now
        self._names: dict[str, str] = {}
        self._past = Past(history)
        steps = last_fight(history.steps)
        self.has_begun = self.table.started or any(step.facts_of(FightEnded) for step in steps)
        if self.has_begun:
            for step in reversed(steps):
                self._past.apply(undoing(step.diff))
        at_first = dict.fromkeys([*self.table.combatants, *_touched(steps)])
        list(self._shifts(at_first))
        self.down_already = {key for key, each in self.standing.items() if not each.fights}
        if self.has_begun:
            self._follow(steps)

    @property
    def rounds(self) -> int:
        return max([self.table.round, *(beat.round for beat in self.beats)])

    def name(self, key: str | None) -> str:
        """Empty for one whom the players do not know."""
        return self._names.get(key or "", "")

    def _follow(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._past.apply(step.diff)
            shifts = list(self._shifts(_touched([step])))
            is_last = bool(step.facts_of(FightEnded))
            self.beats.append(Beat(step.round, list(self.seen.facts(step)), shifts, is_last))
            if is_last:
                return

    def _shifts(self, keys: Iterable[str]) -> Iterator[Shift]:
        rules = self.table.rules
        for key in keys:
            if (who := self._as_known(key)) is None:
                continue
            state = rules.state(who)
            conditions = tuple(effect.name for effect in self.seen.effects(who))
            now = Standing(who.side, state, state == "up" and rules.fights_on(who), conditions)
            was, self.standing[key] = self.standing.get(key), now
            if was is None or (was.state, was.fights) != (now.state, now.fights):
                yield Shift(key, was, now)

    def _as_known(self, key: str) -> Combatant[S] | None:
        """As they stood then, if the players knew of them then and may be told of them now."""
        if (stored := self._past.stored(key)) is None:
            if key in self.standing and self.standing[key].fights:  # the fallen still count
                del self.standing[key]
            return None
        with suppress(*MALFORMED):  # the file was edited by hand
            who, today = (
                Combatant(key, read_combatant(self.table.game, stored)),
                self.table.find(key),
            )
            if who.is_unknown or self.seen.is_secret(key):
                return None
            if today or self.seen.may_read(who.name):
                self._names[key] = (today or who).name
                return who
        return None


def _touched(steps: Iterable[Step]) -> list[str]:
    """Whom these steps changed in more than whose turn it is."""
    paths = (path for step in steps for path, _, _ in step.diff if path[0] == "combatants")
    return list(dict.fromkeys(p[1] for p in paths if p[2:] not in (["begun"], ["turns"])))
