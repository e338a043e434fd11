"""Commands, the questions that they ask, and the steps that they become."""

from typing import Literal, TypeAlias

from attrs import Factory, resolve_types

from .data import Data
from .diffs import Change
from .facts import F, Fact
from .frozen import frozen
from .state import Homebrew

Tone: TypeAlias = Literal["", "turn", "round", "warning", "note"]


@frozen
class Command:
    """A parsed line: the full verb, ids for names, the actor, and any library fields."""

    verb: str
    text: str = ""
    args: Data = Factory(dict)
    given: dict[str, list[str]] = Factory(dict)  # rolls and choices, by `name` or `name@id`
    answers: dict[str, str] = Factory(dict)  # by the key of the question
    homebrew: Homebrew = Factory(dict)  # the GM's own rules that it names
    repeats: bool = False  # made by `again`, so the GM has not looked at its targets
    reactions: "tuple[Command, ...]" = ()  # played within this one, where a choice gives its index


resolve_types(Command)


@frozen
class Amendment:
    """The command that an earlier step should have had; None drops the step."""

    step: int
    command: Command | None
    retyped: tuple[str, ...] = ()  # rolls whose values are new, whatever their dice were
    keep_turns: bool = False  # later `next` steps stop where they did before
    then: Command | None = None  # a new step to play after the amendment


@frozen
class Event:
    """One sentence of the log."""

    text: str
    public: str = ""  # what the players may read; empty for the GM alone
    about: tuple[str, ...] = ()  # the ids of those whom `public` names
    tone: Tone = ""


@frozen
class Choice:
    value: str
    help: str = ""


@frozen
class Question:
    """A roll or a choice that the GM is asked for."""

    name: str
    prompt: str
    key: str
    choices: tuple[Choice, ...] = ()  # none for a roll
    default: str = ""
    odds: str = ""


@frozen
class Pending:
    """A command that waits for an answer, and has changed nothing yet."""

    command: Command
    question: Question


@frozen
class Step:
    """One command as it was played: its dice, its log, its facts and what it changed."""

    number: int
    command: Command
    round: int = 0
    dice: dict[str, tuple[str, int]] = Factory(dict)  # by key: what was rolled, and its total
    set_aside: dict[str, int] = Factory(dict)  # typed totals that amended dice cannot show
    events: tuple[Event, ...] = ()
    facts: tuple[Fact, ...] = ()
    outcome: str | None = None
    total: int | None = None
    diff: list[Change] = Factory(list)

    def facts_of(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @property
    def warnings(self) -> list[str]:
        return [event.text for event in self.events if event.tone == "warning"]
