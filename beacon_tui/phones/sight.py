"""The fight at one moment, as the players may see it. Each part is built once, when first read."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from beacon_engine.model.data import Data
from beacon_engine.model.steps import Command
from beacon_engine.seats.aliases import Aliases
from beacon_engine.seats.options import options
from beacon_engine.seats.own_view import own_view
from beacon_engine.seats.requests import Meant, MovedOn, Request, meaning
from beacon_engine.seats.table_view import table_view
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.shares import member_of


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


class Character(NamedTuple):
    """A PC whom one may sit as."""

    alias: str
    id: str
    member: str
    name: str


class Sight:
    """`away`: the GM has left this fight, or has opened none."""

    def __init__(
        self, live: LiveEncounter | None, alias: Aliases, veiled: bool, away: bool
    ) -> None:
        self.live, self.veiled, self.away = live, veiled, away
        self._alias = alias
        self._own: dict[str, tuple[str, str]] = {}
        self._under_way: dict[str, Iterator[bool]] = {}

    @cached_property
    def _table(self) -> Data | None:
        if not self.live:
            return None
        return table_view(self.live.history, self._alias, self.veiled, titled=self.live.is_campaign)

    @cached_property
    def table_json(self) -> str:
        return compact(self._table)

    @cached_property
    def characters(self) -> dict[str, Character]:
        """By member. A PC whom the players' view leaves out is not among them."""
        if not (self.live and self._table):
            return {}
        names = {each["id"]: each["name"] for each in self._table["characters"]}
        found = (
            Character(alias, key, member_of(self.live, key), names[alias])
            for key, who in self.live.history.encounter.combatants.items()
            if who.pc and (alias := self._alias(key)) in names
        )
        return {each.member: each for each in found}

    def own_json(self, member: str) -> tuple[str, str]:
        """A seat's own numbers, and its options."""
        if member not in self._own:
            for _ in self._build(member):
                pass
        return self._own[member]

    def builds_a_piece(self, member: str) -> bool:
        """Do a little more of what `own_json` will need. False once nothing is left to do."""
        if member not in self._under_way:
            self._under_way[member] = self._build(member)
        return next(self._under_way[member], False)

    def _build(self, member: str) -> Iterator[bool]:
        """It pauses after each option, since one may need a whole volley played again."""
        if not (self.live and (who := self.characters.get(member))):
            self._own[member] = "null", "[]"
            return
        yield True
        history, shown = self.live.history, []
        for option in () if self.away or self.veiled else options(history, self._alias, who.id):
            shown.append(option.shown)
            yield True
        own = own_view(history, self._alias, who.id, self.veiled)
        self._own[member] = compact(own), compact(shown)

    def is_held_up(self, line: str | Command) -> bool:
        """Whether it must wait for an open question to be answered."""
        answers = isinstance(line, Command) and line.verb == "answer"
        return bool(self.live and self.live.history.pending) and not answers

    def meaning(self, member: str, request: Request) -> Meant:
        """Raises `NotAllowed`, whose words a phone may read."""
        if not self.live or self.away or self.veiled:
            raise MovedOn("The GM is not in a fight just now.")
        if not (who := self.characters.get(member)):
            raise MovedOn("Your character is not in this fight.")
        return meaning(self.live.history, self._alias, who.id, request)
