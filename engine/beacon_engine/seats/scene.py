"""The fight as every seat knows it, worked out once for each change."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, Generic

from beacon_engine.history.history import History
from beacon_engine.language.declare import VOLLEY
from beacon_engine.language.parser import parse
from beacon_engine.model.facts import FightStarted, RoundStarted, TurnEnded
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command, Step
from beacon_engine.report.players import players_of
from beacon_engine.report.reactions import OpenHit, open_among
from beacon_engine.rules.combatant import Combatant

from .aliases import Aliases
from .rehearsing import Asking, asking

_ENDS_A_MOMENT = (TurnEnded, RoundStarted, FightStarted)


class Scene(Generic[S]):
    """It rests on public steps alone, so that a hidden one moves no option and no id."""

    def __init__(self, history: History[S]) -> None:
        self.history, self.table = history, history.shown
        self.players = players_of(history)
        self.secret_ids = {who.id for who in self.table.combatants.values() if who.is_unknown}

    def _public_steps(self) -> Iterator[Step]:
        """The latest first."""
        return (step for step in reversed(self.history.steps) if any(self.players.events(step)))

    @cached_property
    def this_turn(self) -> list[Step]:
        """The latest first, back to the one in which a turn last ended or a round began."""
        steps = []
        for step in self._public_steps():
            steps.append(step)
            if any(isinstance(fact, _ENDS_A_MOMENT) for fact in self.players.facts(step)):
                break
        return steps

    @cached_property
    def hits(self) -> list[OpenHit]:
        return open_among(self.table, self._public_steps())

    @cached_property
    def asking(self) -> Asking | None:
        return asking(self.history)

    def parse(self, line: str) -> Command:
        """Into a command, which no row that the GM has selected can add to."""
        return parse(line, self.history.scope())


def scene_of(history: History[S]) -> Scene[S]:
    return _scene(history, (history.shown, history.questions, history.pending is None))


@lru_cache(maxsize=1)
def _scene(history: History[Any], until_this_changes: object) -> Scene[Any]:
    return Scene(history)


def actors(command: Command) -> list[str]:
    """The ids of those who act in it: its by=, or for a verb that has none, its WHO."""
    args = command.args
    named = args.get(VOLLEY) or args.get("by") or args.get("who") or []
    return [named] if isinstance(named, str) else list(named)


class Seat(Generic[S]):
    """One PC in a scene."""

    def __init__(self, scene: Scene[S], alias: Aliases, who: Combatant[S]) -> None:
        self.scene, self.table, self.alias, self.who = scene, scene.table, alias, who

    @property
    def is_in_the_fight(self) -> bool:
        return self.table.started and self.table.rules.fights_on(self.who)

    @property
    def is_mid_command(self) -> bool:
        """Whether an attack or the like of theirs is waiting for anyone's answer."""
        pending = self.scene.history.pending
        if pending is None or pending.command.verb not in self.verbs_of_its_own:
            return False
        return self.who.id in actors(pending.command)

    @cached_property
    def verbs_of_its_own(self) -> set[str]:
        view, table, who = self.table.view, self.table, self.who
        declared = (each.line.partition(" ")[0] for each in view.declarations(table, who))
        return {*declared, *(move.verb for move in view.open_moves(table, who))}

    def id(self, *parts: object) -> str:
        """The seed keeps the fights of one campaign apart."""
        return self.alias("option", str(self.table.seed), self.who.id, *map(str, parts))

    def id_this_turn(self, verb: str, *parts: object) -> str:
        """One that lasts until the turn ends, or the character next does this verb."""
        steps = self.scene.this_turn
        done = (s for s in steps if s.command.verb == verb and self.who.id in actors(s.command))
        since = next(done, steps[-1] if steps else None)
        return self.id(verb, since.number if since else 0, *parts)
