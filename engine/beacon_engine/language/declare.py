"""A verb is declared once. The parser, completion, keys, help and the docs all read this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypedDict, TypeVar, Unpack, cast

from attrs import Factory

from beacon_engine.model.data import Data
from beacon_engine.model.frozen import define
from beacon_engine.model.state import Homebrew, S
from beacon_engine.model.steps import Amendment, Command, Step
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

VOLLEY = "volley"
Rule = TypeVar("Rule", bound=Callable[..., None])


class Shelf(Protocol):
    """The GM's library, as the engine sees it."""

    @property
    def creatures(self) -> Mapping[str, Data]:
        """Each creature's fields as written, by its name."""

    @property
    def homebrew(self) -> Homebrew: ...

    def where(self, name: str, field: str = "") -> str:
        """The file and line that hold a creature's field."""


class Vocabulary(Protocol):
    """A game, as the language sees it."""

    @property
    def title(self) -> str: ...

    @property
    def fields(self) -> "Sequence[Field]": ...

    @property
    def verbs(self) -> "Mapping[str, Verb]": ...

    @property
    def others(self) -> "Iterable[Vocabulary]":
        """The other games, so that a refusal can say whose word was typed."""


@define(eq=False, repr=False)
class Scope:
    """All that parsing and completion may look at: the game, the table, the steps, the library."""

    game: Vocabulary
    table: Table[Any]
    steps: Sequence[Step] = ()
    shelf: Shelf | None = None
    implied: Sequence[str] = ()  # the ids meant where WHO is left out
    pending: Command | None = None  # the command whose question is open
    args: Data = Factory(dict)  # what the line has said so far
    creatures: Mapping[str, Data] = Factory(dict)  # a sheet's own, ahead of the library's
    names: "BoundNames | None" = None  # for a trigger's commands
    actors: Sequence[str] = ()  # likewise: the ids of those who attack where by= is left out

    @property
    def in_the_app(self) -> bool:
        """Only the app has selected rows."""
        return bool(self.implied)

    @property
    def selected(self) -> Combatant[Any] | None:
        """The one whose row is selected, unless several are marked."""
        return self.table.find(self.implied[0]) if len(self.implied) == 1 else None

    def implies(self, who: object) -> bool:
        """Whether the value of a WHO is just the marked or selected rows."""
        return self.in_the_app and who == list(self.implied)


class BoundNames(NamedTuple):
    """A trigger's names keep the meaning that they had as it was set, through any renaming."""

    ids: dict[str, tuple[str, ...]]  # by the word, squashed
    setting: bool = False  # names that are found are added, and a side may still be empty


def vocabulary_of(table: Table[S]) -> Vocabulary:
    """A table's game is always a whole `Game`, which the table's own layer cannot name."""
    return cast(Vocabulary, table.game)


class Kind(NamedTuple):
    """How one value is read, offered, and handed to a rule."""

    read: Callable[[str, Scope], Any]
    suggestions: Callable[[Scope], Iterable[Suggestion]] = lambda scope: ()
    load: Callable[[Any, Table[Any]], object] | None = None  # from stored ids to combatants
    keeps_quotes: bool = False  # `read` gets the word with its quotes still on
    several: bool = False  # it takes a list between commas, though it reads it as text
    sums: bool = False  # it takes a sum, which may be typed with spaces
    adjusts: bool = False  # it takes `NAME+=2` and `NAME-=2`, which it reads as `+=2` and `-=2`


class Form(Enum):
    """How a parameter is typed. The first two go by their place in the line."""

    NEEDED = auto()
    OPTIONAL = auto()
    NAMED = auto()  # NAME=VALUE
    FLAG = auto()


class Param(NamedTuple):
    """One parameter of a verb."""

    name: str
    kind: Kind
    form: Form = Form.NEEDED
    help: str = ""
    many: Literal["", "list", "text"] = ""  # how several words are gathered
    shorthand: bool = False  # stands for the named roll of the same name
    implied: bool = False  # if left out in the app, it is the marked or selected rows
    active: bool = False  # defaults to the active combatant
    fixed: bool = False  # cannot be amended
    several: bool = False  # if it names more than one, all of them go in the argument VOLLEY
    own_gear: bool = False  # the actor's own, such as a weapon: `again` drops it for another
    bands: bool = False  # as a bare flag, it hands the rule the whole VOLLEY at once


class Field(NamedTuple):
    """Something that `add`, `set`, sheets and forms take."""

    name: str
    kind: Kind
    label: str
    help: str = ""
    section: str = ""
    parts: "tuple[Field, ...]" = ()  # makes it a list of records, such as named attacks
    in_form: bool = True  # if not, a `max_` field still shows when editing
    derived: str = ""  # the key of `stats` that shows what is used when it is left empty
    makes_creature: bool = False  # alone it makes a whole monster, so the list for `add` offers it
    multiline: bool = False  # text that may run over several lines
    pc_swaps_with: str = ""  # the field whose place it takes in a player character's form


class Key(NamedTuple):
    """A default key. It means the same in every game that has it."""

    key: str
    does: Literal["open", "aim", "run", "selected", "another"] = "open"
    """`open` starts a command line with the verb, and `aim` also lists targets. `run` carries the
    verb out at once, and `selected` does so on the selected rows. So does `another`, but with the
    active combatant selected it asks who."""
    footer: bool = False
    word: str = ""  # for the footer, where the verb's name would not say enough
    among: Callable[[Table[Any]], Sequence[str]] | None = None
    """The ids of those whom it can mean. If there is just one, it means them, selected or not."""


Redirect: TypeAlias = Callable[[Scope, Command], Command | Amendment]
Tidy: TypeAlias = Callable[[list[str], Scope], list[str]]


class Verb(NamedTuple):
    """A command's declaration. `run` is called with the table, and the parameters by name."""

    name: str
    run: Callable[..., None] | None  # None for those that act on the history
    help: str
    params: tuple[Param, ...] = ()
    rolls: tuple[str, ...] = ()
    choices: Mapping[str, Kind | None] = {}
    key: Key | None = None
    verbatim: bool = False  # the rest of the line is its one parameter, as typed
    resolve: Redirect | None = None  # finishes the command, or turns it into another
    moves_the_turn: bool = False  # so no trigger may hold it
    synopsis: str = ""  # in place of a usage that would be too long
    tidy: Tidy | None = None  # rewrites the words as people type them into those that it takes

    @property
    def usage(self) -> str:
        return " ".join([self.name, *([self.synopsis] if self.synopsis else self._usage())])

    def _usage(self) -> Iterable[str]:
        for param in self.params:
            word = param.name.upper()
            if param.form is Form.FLAG:
                word = param.name
            elif param.form is Form.NAMED:
                word = f"{param.name}="
            if param.form is not Form.NEEDED:
                word = f"[{word}]"
            yield f"{word}..." if param.many == "list" else word


class VerbOptions(TypedDict, total=False):
    """What `declare` passes on to `Verb`."""

    rolls: tuple[str, ...]
    choices: Mapping[str, Kind | None]
    key: Key
    verbatim: bool
    resolve: Redirect
    moves_the_turn: bool
    synopsis: str
    tidy: Tidy


class Verbs(list[Verb]):
    """A module's verbs. Its `declare` decorates a rule `(table, **params)`."""

    def declare(
        self, name: str, help: str, *params: Param, **more: Unpack[VerbOptions]
    ) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            self.append(Verb(name, rule, help, params, **more))
            return rule

        return register
