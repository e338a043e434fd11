"""The protocol that every game fills in. The core knows no hit points and no initiative."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from . import effects, turns
from .language.declare import Field, Verb
from .rulebook import EffectRule, Rulebook, read_data
from .state import Effect, Plain, S
from .steps import Step
from .table import Combatant, Table
from .turns import Stop
from .verbs import shared_verbs
from .view import Column, Entry, Group, Line, Offer, Pane


class HouseRule(NamedTuple):
    name: str
    values: tuple[str, ...]  # the first is the default
    help: str


DICE = HouseRule(
    "dice",
    ("players", "auto", "table"),
    "players: ask for the PCs' own rolls; auto: roll everything; table: ask for everything",
)


class Game(ABC, Generic[S]):
    name: ClassVar[str]
    title: ClassVar[str]
    stats_type: type[S]
    rulebook: ClassVar[Rulebook[Any]]
    fields: ClassVar[Sequence[Field]]
    """What `add`, `set`, sheets and forms take, beside the shared ones."""
    hidden_by: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For a field, those that would win over it, beside its own `max_`."""
    own_verbs: ClassVar[Sequence[Verb]]
    """One with a shared verb's name replaces it."""
    own_house_rules: ClassVar[Sequence[HouseRule]] = ()
    opening_phase: ClassVar[str | None] = None
    """Where each round stops with nobody active; None goes straight to the first turn."""
    columns: ClassVar[Sequence[Column]]
    public_flags: ClassVar[Sequence[str]] = ()
    """The yes-or-no keys of `numbers` that the players know even of a foe."""
    policy: ClassVar[str]
    """How `take_turn` plays, and what it leaves out, in a sentence or two."""

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        return {verb.name: verb for verb in (*shared_verbs(self), *self.own_verbs)}

    @cached_property
    def house_rules(self) -> dict[str, HouseRule]:
        return {rule.name: rule for rule in (DICE, *self.own_house_rules)}

    # Combatants. The `given` fields have been read by their kinds.

    @abstractmethod
    def create(self, table: Table[S], name: str, pc: bool, given: Plain) -> S: ...

    @abstractmethod
    def edit(self, table: Table[S], who: Combatant[S], given: Plain) -> None: ...

    @abstractmethod
    def describe(self, who: Combatant[S]) -> Plain:
        """The fields from which `create` makes this combatant afresh, unhurt."""

    def override(self, library: Plain, typed: Plain) -> Plain:
        """A library creature's fields, with those typed beside its name laid over them."""
        hiding = {name for key in typed for name in (f"max_{key}", *self.hidden_by.get(key, ()))}
        return {name: value for name, value in library.items() if name not in hiding} | typed

    @abstractmethod
    def state(self, who: Combatant[S]) -> str:
        """`up`, `dead`, or a state of the game's own."""

    @abstractmethod
    def numbers(self, table: Table[S], who: Combatant[S]) -> Plain:
        """The effective statistics, as `stats` in the JSON."""

    def fights_on(self, who: Combatant[S]) -> bool:
        """Whether a side with only this combatant left has not yet lost."""
        return self.state(who) == "up"

    def dies_untended(self, who: Combatant[S]) -> bool:
        """Whether a beaten party's member is as good as dead."""
        return self.state(who) == "dead"

    def has_left(self, who: Combatant[S]) -> bool:
        """Whether no turn will come again in this fight."""
        return self.state(who) == "dead"

    def creatures(self) -> Sequence[Plain]:
        """The creatures that ship with the game, as a sheet would hold them."""
        creatures: list[Plain] = read_data(self.rulebook.package, "bestiary.toml")["combatant"]
        return creatures

    # Effects

    @abstractmethod
    def effects(self, table: Table[S]) -> Mapping[str, EffectRule]: ...

    def give(self, table: Table[S], who: Combatant[S], effect: Effect) -> None:
        effects.bestow(table, who, effect)

    def named_rolls(self, table: Table[S], verb: str) -> Iterable[str]:
        """Rolls that a verb can reach beyond those that it declares, such as ticks in `next`."""
        return ()

    def named_choices(self, table: Table[S], verb: str) -> Iterable[str]:
        return ()

    # The turn machine

    @abstractmethod
    def phases(self, table: Table[S]) -> Sequence[str]: ...

    @abstractmethod
    def phase_of(self, table: Table[S], who: Combatant[S]) -> str:
        """The phase in which this combatant goes."""

    def sits_out(self, table: Table[S], who: Combatant[S]) -> str | None:
        """Why this combatant gets no turn this round, in a word or two."""
        return self.state(who) if self.has_left(who) else None

    def turns_a_round(self, who: Combatant[S]) -> int:
        return 1

    def next_stop(self, table: Table[S]) -> Stop[S] | None:
        """Where a plain `next` goes; None ends the round."""
        return turns.first_due(table)

    def on_arrival(self, table: Table[S], who: Combatant[S]) -> None: ...
    def on_start(self, table: Table[S]) -> None: ...
    def on_round_start(self, table: Table[S]) -> None: ...
    def on_turn_start(self, table: Table[S], who: Combatant[S]) -> None: ...
    def on_turn_end(self, table: Table[S], who: Combatant[S]) -> None: ...
    def on_round_end(self, table: Table[S]) -> None: ...
    def on_finish(self, table: Table[S]) -> None: ...

    # The view

    @abstractmethod
    def cells(self, table: Table[S], who: Combatant[S]) -> Sequence[Line]:
        """One cell for each of `columns`."""

    @abstractmethod
    def panes(self, table: Table[S], who: Combatant[S]) -> Sequence[Pane]:
        """The combatant's sheet first."""

    @abstractmethod
    def vitals(self, table: Table[S], who: Combatant[S]) -> Line:
        """A party member's numbers in one line, for the players' screen."""

    @abstractmethod
    def condition(self, table: Table[S], who: Combatant[S]) -> str:
        """How a party member stands, in words, for the recap: `12/24 HP, 3 stress`."""

    @abstractmethod
    def entries(self, table: Table[S]) -> Iterable[Entry]:
        """What can be looked up, beside the effects."""

    def groups(self, table: Table[S]) -> Sequence[Group]:
        return turns.groups_by_phase(table)

    def focus(self, table: Table[S]) -> Combatant[S] | None:
        """Whom the GM most likely wants selected while nobody is active."""
        pcs = [who for who in table.everyone if who.pc]
        return next((who for who in pcs if turns.is_due(table, who)), next(iter(pcs), None))

    def may_step_up(self, table: Table[S], who: Combatant[S]) -> bool:
        """Whether, with nobody active, this one may take a turn simply by acting."""
        return False

    def prompt(self, table: Table[S]) -> str:
        """A hint for the GM at this moment of a fight."""
        return ""

    def prompt_verbs(self, table: Table[S]) -> Sequence[str]:
        """The verbs whose keys the footer should show first at this moment."""
        return ()

    def reworks(self, table: Table[S], step: Step) -> Iterable[Offer]:
        """Ways to rework a step, each the `NAME=VALUE` of an `amend`. Few may be read."""
        return ()

    # Playing unattended

    @abstractmethod
    def take_turn(self, table: Table[S], who: Combatant[S]) -> None: ...

    def play_on(self, table: Table[S]) -> None:
        """Play the active turn, if there is one, and move to the next stop."""
        if table.active:
            self.take_turn(table, table.active)
        turns.advance(table)
