"""The protocols by which a game is played: its rules and its tactics. `view_protocol` shows it.

The shared code knows nothing of hit points or initiative: it calls these. A game inherits from the
classes in `bases`. `S` is the game's statistics. `T` is always `Table[S]`, and is a type variable
only because `table` imports this module.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from beacon_engine.model.data import Data
from beacon_engine.model.facts import Fact, Tally
from beacon_engine.model.state import Counter, Effect, S
from beacon_engine.model.steps import Choice

from .combatant import Combatant
from .rulebook import EffectRule, Rulebook, read_data
from .view_protocol import View

T = TypeVar("T")

Style: TypeAlias = Literal["plain", "sensible", "ruthless"]
"""How well a forecast is played: ordinary attacks; all that one has; or with foes that focus."""
STYLES: tuple[Style, ...] = ("plain", "sensible", "ruthless")


class HouseRule(NamedTuple):
    name: str
    values: tuple[str, ...]  # the first is the default
    help: str


DICE = HouseRule(
    "dice",
    ("players", "auto", "table"),
    "players: ask for the PCs' own rolls; auto: roll everything; table: ask for everything",
)


class Stop(NamedTuple, Generic[S]):
    """Where `next` stops: at someone's turn, or in a phase with nobody active."""

    phase: str
    who: Combatant[S] | None = None


class Rules(ABC, Generic[S, T]):
    """What a combatant is, what effects there are, and whose turn comes when."""

    stats_type: type[S]
    rulebook: ClassVar[Rulebook[object]]
    own_house_rules: ClassVar[Sequence[HouseRule]] = ()
    reserved_words: ClassVar[str] = ""
    """Its commands' words that no homebrew effect may be called. It never grows once released."""
    own_facts: ClassVar[Sequence[type[Fact]]] = ()
    has_criticals: ClassVar[bool] = False
    """Whether its rules report `CriticalHit`. If not, the summary has no column for them."""
    rounds_an_hour: ClassVar[int] = 0
    """If given, what lasts over an hour outlasts a fight, and is told in hours and days."""
    opening_phase: ClassVar[str | None] = None
    """The phase in which each round stops with nobody active. None goes straight to a turn."""
    overridden_by: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For each field typed on `add`, the library's fields to drop. Its `max_` field always is."""

    @cached_property
    def house_rules(self) -> dict[str, HouseRule]:
        return {rule.name: rule for rule in (DICE, *self.own_house_rules)}

    def facts_from(self, tally: Tally) -> Iterable[Fact]:
        """The facts that an older step's tally stands for, other than damage and criticals."""
        return ()

    # Combatants. The `given` fields have been checked by their kinds.

    @abstractmethod
    def create(self, table: T, name: str, pc: bool, given: Data) -> S: ...

    @abstractmethod
    def edit(self, table: T, who: Combatant[S], given: Data) -> None: ...

    @abstractmethod
    def describe(self, who: Combatant[S]) -> Data:
        """The fields from which `create` makes this combatant again, unhurt."""

    def sheet_counters(self, who: Combatant[S]) -> Sequence[Counter]:
        """The counters that follow from the sheet, full. `add` and `set` keep them in step."""
        return ()

    @abstractmethod
    def state(self, who: Combatant[S]) -> str:
        """`up`, `dead`, or a state of the game's own."""

    def fights_on(self, who: Combatant[S]) -> bool:
        """Whether this combatant is still a threat to the other side."""
        return self.state(who) == "up"

    def has_left(self, who: Combatant[S]) -> bool:
        """Whether this combatant gets no more turns in this fight."""
        return self.state(who) == "dead"

    def health(self, who: Combatant[S]) -> tuple[int, int] | None:
        """Hit points left and their maximum, or what stands for them. `half=` triggers need it."""
        return None

    def has_action(self, table: T, who: Combatant[S]) -> bool:
        """Whether a group's member can still pay for an attack this turn."""
        return self.fights_on(who)

    def creatures(self) -> Sequence[Data]:
        """The creatures that ship with the game, as a sheet would hold them."""
        creatures: list[Data] = read_data(self.rulebook.package, "bestiary.toml")["combatant"]
        return creatures

    # Effects

    @abstractmethod
    def effects(self, table: T) -> Mapping[str, EffectRule]: ...

    @abstractmethod
    def give(self, table: T, who: Combatant[S], effect: Effect) -> None: ...

    def is_by_nature(self, who: Combatant[S], effect: Effect) -> bool:
        """Whether an effect says what a creature is, so that `clear WHO all` leaves it."""
        return False

    def named_rolls(self, table: T, verb: str) -> Iterable[str]:
        """Rolls that a verb can reach beyond its declared ones, such as an effect's damage."""
        return ()

    def named_choices(self, table: T, verb: str) -> Iterable[str]:
        """Choices that a verb can reach beyond its declared ones."""
        return ()

    # Turns

    @abstractmethod
    def phases(self, table: T) -> Sequence[str]: ...

    @abstractmethod
    def phase_of(self, table: T, who: Combatant[S]) -> str:
        """The phase in which this combatant goes."""

    @abstractmethod
    def next_stop(self, table: T) -> Stop[S] | None:
        """Where `next` goes when it names nobody. None ends the round."""

    def sits_out(self, table: T, who: Combatant[S]) -> str | None:
        """Why this combatant gets no turn this round, in a word or two."""
        return self.state(who) if self.has_left(who) else None

    def turns_a_round(self, who: Combatant[S]) -> int:
        return 1

    def on_arrival(self, table: T, who: Combatant[S]) -> None: ...
    def on_start(self, table: T) -> None: ...
    def on_round_start(self, table: T) -> None: ...
    def on_turn_start(self, table: T, who: Combatant[S]) -> None: ...
    def on_turn_end(self, table: T, who: Combatant[S]) -> None: ...
    def on_round_end(self, table: T) -> None: ...
    def on_finish(self, table: T) -> None: ...
    def on_effect_end(self, table: T, who: Combatant[S], effect: Effect) -> None: ...

    def after_a_command(self, table: T) -> None:
        """It and its triggers have run. For withdrawing an offer that no longer holds."""
        return

    def on_homecoming(self, table: T, who: Combatant[S]) -> None:
        """Make one's numbers agree again, after both a fight and its campaign have changed them."""


class Tactics(ABC, Generic[S, T]):
    """How a fight plays itself for the forecast, through the game's own rules."""

    description: ClassVar[str]
    """How `take_turn` plays when plain, and what it leaves out, in a sentence or two."""

    def described(self, style: Style) -> str:
        """How this style plays, and what it leaves out."""
        return self.description

    def unused(self, table: T) -> Iterable[tuple[Combatant[S], str]]:
        """Who has something that sensible play cannot use, and its name."""
        return ()

    @abstractmethod
    def reserves(self, table: T, who: Combatant[S]) -> Mapping[str, tuple[int, int]]:
        """What a fight can use up, by name: how much is left, and the most. Health comes first.

        For what counts upward, as stress does, give the room that is left.
        """

    def described_between_fights(self) -> str:
        """What `between_fights` assumes, in a sentence or two."""
        return ""

    def between_fights(self, table: T) -> None:
        """What a sensible party does in the minutes after a fight. The foes have gone."""
        return

    def choose(
        self, table: T, name: str, who: Combatant[S] | None, choices: Sequence[Choice], default: str
    ) -> str:
        """The answer to a rule's choice, in any style but plain."""
        return default

    @abstractmethod
    def take_turn(self, table: T, who: Combatant[S]) -> None: ...

    @abstractmethod
    def play_on(self, table: T) -> None:
        """Play the active turn, if there is one, and move to the next stop."""

    @abstractmethod
    def dies_untended(self, table: T, who: Combatant[S]) -> bool:
        """Whether this PC counts as dead when the party has lost and nobody can help."""


class Protocols(Generic[S, T]):
    """The part of a game that a table needs. `Game` adds its fields and verbs."""

    name: str
    title: str
    rules: Rules[S, T]
    view: View[S, T]

    @property
    def tactics(self) -> Tactics[S, T]:
        raise NotImplementedError
