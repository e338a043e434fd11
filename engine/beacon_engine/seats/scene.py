"""The fight as every seat knows it, worked out once for each change."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any, Generic

from beacon_engine.history.history import History
from beacon_engine.language.declare import VOLLEY
from beacon_engine.language.parser import parse
from beacon_engine.model.facts import FightEnded, FightStarted, RoundStarted, TurnEnded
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
    def living_party(self) -> list[Combatant[S]]:
        known = self.players.known
        return [who for who in known if who.side == "party" and not self.table.is_dead(who)]

    @cached_property
    def standing_foes(self) -> list[Combatant[S]]:
        state = self.table.state
        return [who for who in self.players.known if who.side != "party" and state(who) == "up"]

    @cached_property
    def hits(self) -> list[OpenHit]:
        """The end of a fight closes them."""
        since_the_end = takewhile(lambda step: not step.facts_of(FightEnded), self._public_steps())
        return open_among(self.table, since_the_end)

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

    def id(self, *parts: object) -> str:
        """The seed keeps the fights of one campaign apart."""
        return self.alias("option", str(self.table.seed), self.who.id, *map(str, parts))

    def id_this_turn(self, name: str, verbs: Collection[str]) -> str | None:
        """One that lasts until the turn ends, or the character next does one of these verbs.

        There is none while such a command waits on a question: it may be this very request.
        """

        def is_such(command: Command) -> bool:
            return command.verb in verbs and self.who.id in actors(command)

        if (pending := self.scene.history.pending) and is_such(pending.command):
            return None
        steps = self.scene.this_turn
        since = next((step for step in steps if is_such(step.command) or step is steps[-1]), None)
        return self.id(*verbs, name, since.number if since else 0)
