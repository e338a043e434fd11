"""The protocol by which a game is shown. `protocols` has the other two, and says what `T` is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from beacon_engine.model.data import Data
from beacon_engine.model.state import Effect, S
from beacon_engine.model.steps import Pending, Step
from beacon_engine.model.views import (
    Column,
    Declaration,
    Entry,
    Gauge,
    Line,
    Move,
    Pane,
    Reaction,
    Remedy,
    Section,
    Span,
    Suggestion,
)

from .combatant import Combatant
from .entry_keys import Layout

T = TypeVar("T")


class View(ABC, Generic[S, T]):
    """How a game is shown, as data that any screen can draw. It changes nothing."""

    columns: ClassVar[Sequence[Column]]
    public_flags: ClassVar[Sequence[str]] = ()
    """The yes-or-no keys of `numbers` that the players know even of a foe."""
    gauges: ClassVar[Sequence[Gauge]] = ()
    """The numbers whose changes the log shows as a step's result, the weightiest first."""

    @abstractmethod
    def numbers(self, table: T, who: Combatant[S]) -> Data:
        """The effective statistics, as `stats` in the JSON."""

    @abstractmethod
    def cells(self, table: T, who: Combatant[S]) -> Sequence[Line]:
        """The combatant's row of the roster: one cell for each of `columns`."""

    @abstractmethod
    def panes(self, table: T, who: Combatant[S]) -> Sequence[Pane]:
        """The panes beside the roster, the combatant's sheet first."""

    @abstractmethod
    def moves(self, table: T, who: Combatant[S]) -> Sequence[Move]:
        """Its attacks and powers, in the order in which its sheet numbers them from 1."""

    def explained(self, table: T, who: Combatant[S]) -> Sequence[Pane]:
        """More panes for the details screen, on what the things on its sheet do."""
        return ()

    def own_panes(self, table: T, who: Combatant[S]) -> Sequence[Pane]:
        """A PC's numbers and budgets for their player's phone, with none of the GM's notes.

        The phone lists `vitals`, effects, moves and counters by itself.
        """
        return ()

    @abstractmethod
    def vitals(self, table: T, who: Combatant[S]) -> Line:
        """A party member's numbers in one line, for the players' screen."""

    @abstractmethod
    def condition(self, table: T, who: Combatant[S]) -> str:
        """How a party member stands, for the recap: short phrases with commas between."""

    @abstractmethod
    def sections(self, table: T) -> Sequence[Section]:
        """The roster in order, under its headings."""

    @abstractmethod
    def focus(self, table: T) -> Combatant[S] | None:
        """Whom to select while nobody is active."""

    def peril(self, table: T, who: Combatant[S]) -> str:
        """How near death a living combatant is, if at all. It replaces the name of their state."""
        return ""

    def notes(self, table: T, who: Combatant[S]) -> Sequence[Span]:
        """What the roster says after the effects, such as lasting harm."""
        return ()

    def innate(self, table: T, who: Combatant[S]) -> Sequence[Span]:
        """What never changes, such as resistances. The roster says it if there is room."""
        return ()

    def health(self, table: T, who: Combatant[S]) -> Line:
        """How hurt a party member is, for the aftermath."""
        return [Span(self.condition(table, who))]

    def spent(self, table: T, who: Combatant[S]) -> Sequence[Line]:
        """What else a member has marked or used up, for the aftermath. Counters are added to it."""
        return ()

    def working(self, table: T, who: Combatant[S]) -> Sequence[Line]:
        """How its derived figures come about, for the card in a form or the library."""
        return ()

    def remedies(self, table: T, who: Combatant[S]) -> Sequence[Remedy]:
        """What can be done for a living member between fights, the likeliest first."""
        return ()

    def tone(self, effect: Effect) -> str:
        """The tone of an effect's name. A kind of the game's own is taken to be harm."""
        return {"tag": "", "condition": "warn", "boon": "good"}.get(effect.kind, "bad")

    def entries(self, table: T) -> Iterable[Entry]:
        """What can be looked up, beside effects, house rules and commands."""
        return ()

    def homebrew_layouts(self) -> Mapping[type, Layout]:
        """Labels, hints and choices for the homebrew forms, by the class of a table's entries."""
        return {}

    def may_step_up(self, table: T, who: Combatant[S]) -> bool:
        """Whether, with nobody active, acting with this combatant begins its turn."""
        return False

    def prompt(self, table: T) -> str:
        """A hint for the GM at this moment of a fight."""
        return ""

    def prompt_verbs(self, table: T) -> Sequence[str]:
        """The verbs whose keys the footer shows first at this moment."""
        return ()

    def reactions(self, table: T, step: Step) -> Iterable[Reaction]:
        """What can still be done about a step, as the `NAME=VALUE` of an `amend` or a whole line.

        Only the first few may be read, so yield them one by one.
        """
        return ()

    def assists(self, table: T, pending: Pending, who: Combatant[S]) -> Iterable[Suggestion]:
        """Who can help with `who`'s open roll, the likeliest first, as an `answer`'s NAME=VALUE."""
        return ()

    def declarations(self, table: T, who: Combatant[S]) -> Iterable[Declaration]:
        """What a PC's player may declare at this moment of a fight."""
        return ()

    @abstractmethod
    def open_moves(self, table: T, who: Combatant[S]) -> Iterable[Move]:
        """The moves that a PC's player may ask for now, other than those in `reactions`."""
