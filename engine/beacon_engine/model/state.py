"""An encounter's state: frozen, keyed by stable ids, with nothing derived in it.

Files leave out values that equal their default, so a default is part of the file format.
"""

from typing import Generic, Literal, TypeAlias, TypeVar

from attrs import Factory

from .data import Data
from .frozen import frozen

S = TypeVar("S")
"""A game's own statistics for one combatant."""

Side: TypeAlias = Literal["party", "foes"]
Moment: TypeAlias = Literal["start", "end", "round", "roll"]

Refresh: TypeAlias = Literal["turn", "round", "fight", "rest"]
TriggerEvent: TypeAlias = Literal["round", "start", "end", "hurt", "half", "down", "full"]
LATER = 0
"""The round of a wave that waits to be called."""

Homebrew: TypeAlias = dict[str, Data]
"""A GM's own rules: table, then name, then entry."""


@frozen
class Ending:
    """The moment at which an effect ends: a turn's start or end, a round's end, or a roll."""

    moment: Moment
    anchor: str | None = None  # whose turn, or whose roll
    round: int | None = None  # None: the anchor's next turn, whenever it comes
    under_way: bool = False  # the turn whose end is meant has begun
    long: bool = False  # given for over an hour, though less may be left
    span: Literal["", "scene", "day"] = ""  # it outlasts rounds: until `finish`, or a rest


@frozen
class Dose:
    """One giving of an effect."""

    level: int | None = None
    source: str | None = None
    ends: Ending | None = None


@frozen
class Effect:
    """A condition, boon or tag on a combatant, or one of a game's own kinds."""

    name: str
    kind: str
    level: int | None = None
    detail: str | None = None
    source: str | None = None
    ends: Ending | None = None
    beneath: tuple[Dose, ...] = ()  # other givings that still run, none at a higher level
    secret: bool = False  # a tag that the players do not see

    @property
    def key(self) -> str:
        """`name` or `name:detail`, which identifies it among one combatant's effects."""
        return f"{self.name}:{self.detail}" if self.detail else self.name


@frozen
class Clock:
    name: str
    segments: int
    filled: int = 0
    secret: bool = False


@frozen
class Counter:
    """Limited uses of something, such as ammunition or a breath that recharges."""

    name: str
    left: int
    max: int
    refresh: Refresh | None = None  # when it fills again
    recharge: int | None = None  # once spent, a d6 of this or more fills it as a turn starts


@frozen
class Trigger:
    """Commands that wait for something to happen. Once it fires, a copy of it is an offer."""

    event: TriggerEvent
    value: str  # a round, `each`, a clock's name, or WHO as it was typed
    commands: tuple[str, ...]
    auto: bool = False
    repeat: bool = False
    owner: str | None = None  # the creature that brought it, whom `self` means
    aliases: dict[str, tuple[str, ...]] = Factory(dict)  # whom each name meant as it was set
    library: dict[str, Data] = Factory(dict)  # the creatures that it adds
    actors: tuple[str, ...] = ()  # once fired: of several that it waited on, whose turn it was
    reason: str = ""  # for an offer that a game's rules make: what has happened, in words


@frozen
class StoredCombatant(Generic[S]):
    name: str
    stats: S
    side: Side = "foes"
    pc: bool = False
    secret: bool = False
    effects: tuple[Effect, ...] = ()
    turns: int = 0  # how many of its turns have ended this round
    begun: bool = False  # a turn has started and not ended
    group: str | None = None  # those with the same word take one turn
    arrives: int | None = None  # the round that it waits for, or LATER
    counters: tuple[Counter, ...] = ()
    notes: str = ""


@frozen
class Fight:
    started: bool = False
    round: int = 0
    phase: str | None = None
    active: str | None = None
    marks: dict[str, int] = Factory(dict)  # a game's own counters, for one fight
    sharing: tuple[str, ...] = ()  # who began the turn together, if their group has changed since


@frozen
class Encounter(Generic[S]):
    game: str
    title: str
    seed: int
    fight: Fight = Factory(Fight)
    combatants: dict[str, StoredCombatant[S]] = Factory(dict)
    options: dict[str, str] = Factory(dict)
    clocks: tuple[Clock, ...] = ()
    numbers: dict[str, int] = Factory(dict)  # the highest suffix so far: 3 after `Imp 3`
    homebrew: Homebrew = Factory(dict)
    hushed: tuple[str, ...] = ()  # the former names of combatants who were never revealed
    brief: str = ""
    triggers: dict[str, Trigger] = Factory(dict)  # by an id like a combatant's
    offers: tuple[Trigger, ...] = ()


def order_added(combatant_id: str) -> tuple[int, ...]:
    """Sorts ids by when they were added. An id is `step.place`, so a replay gives the same one."""
    return tuple(map(int, combatant_id.split(".")))
