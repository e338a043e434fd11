"""A game: its rules, view and tactics, with the fields and verbs that a GM types."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from attrs import define

from beacon_engine.verbs.carrying_out import with_volleys

from .language.declare import Field, Verb, Vocabulary
from .model.state import S
from .rules.protocols import Protocols, Rules, Tactics
from .rules.table import Table
from .rules.view_protocol import View
from .verbs import shared_verbs

if TYPE_CHECKING:  # so that only an import pays for loading it
    from .importing.importer import Importer


@define(eq=False, repr=False, kw_only=True, slots=False)
class Game(Protocols[S, Table[S]]):
    name: str
    title: str
    rules: Rules[S, Table[S]]
    view: View[S, Table[S]]
    load_tactics: Callable[[], Tactics[S, Table[S]]]
    """Only a forecast needs them, so a start does without."""
    fields: Sequence[Field]
    """What `add`, `set`, sheets and forms take, beside the shared fields."""
    own_verbs: Sequence[Verb]
    """One with a shared verb's name replaces it."""
    fight_verbs: Sequence[str] = ()
    """The names of its own verbs that mean nothing between fights. A campaign offers none."""
    importing: str = ""
    """The name of a module with an `IMPORTER`, if the game has headings or formats of its own."""
    every_game: Callable[[], Iterable[Vocabulary]] = tuple
    """Filled in by `load_game`."""

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        shared = shared_verbs(self.fields, self.rules.house_rules.values())
        verbs = {verb.name: verb for verb in (*shared, *self.own_verbs)}
        return verbs | {"attack": with_volleys(verbs["attack"])}

    @cached_property
    def tactics(self) -> Tactics[S, Table[S]]:
        return self.load_tactics()

    @cached_property
    def importer(self) -> "Importer":
        from .importing.importer import Importer

        return import_module(self.importing).IMPORTER if self.importing else Importer()

    @property
    def others(self) -> list[Vocabulary]:
        return [game for game in self.every_game() if game is not self]
