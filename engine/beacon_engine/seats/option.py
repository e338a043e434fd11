"""An option, the request that takes it up, and what that request means."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, frozen

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command

Kind: TypeAlias = Literal["declare", "answer", "attack", "power", "reaction"]


class NotAllowed(Refusal):
    """A request that no option allows. Its words are safe for a phone."""


class MovedOn(NotAllowed):
    """A request that the fight has moved past."""


@frozen
class Total:
    """What a player rolled."""

    total: int
    natural: int | None = None

    @property
    def word(self) -> str:
        """As the GM would type it."""
        return f"{self.total}n{self.natural}" if self.natural else str(self.total)

    def __str__(self) -> str:
        return f"{self.total} (natural {self.natural})" if self.natural else str(self.total)


@frozen
class Request:
    """What a phone sends. Nothing in it is trusted."""

    option: str
    targets: tuple[str, ...] = ()
    totals: Mapping[str, Total] = Factory(dict)
    choice: str | None = None


class Meant(NamedTuple):
    """It holds for the fight as it stands, so ask again just before carrying it out."""

    line: str | Command
    words: str  # for the GM's offer line, and for the seat
    own: bool  # the player's own declaration or answer
    kind: Kind


class Target(NamedTuple):
    id: str  # an alias
    name: str
    side: str
    who: str  # the real id, which is never shown


class Wanted(NamedTuple):
    """A total that a player may give."""

    name: str
    label: str
    dice: str
    natural: bool  # its dice have a d20


class Pick(NamedTuple):
    """One answer to a choice."""

    id: str  # an alias
    label: str
    about: str
    value: str


class Filled(NamedTuple):
    """A request's parts, once they are checked against its option."""

    targets: Sequence[Target]
    totals: Mapping[str, Total]  # in the option's order
    choice: Pick | None


class Option(NamedTuple):
    """Something that one seat may ask for."""

    id: str
    kind: Kind
    label: str
    about: str
    mean: Callable[[Filled], Meant]
    chosen: bool = False  # a declaration that is in force
    targets: Sequence[Target] = ()  # the likeliest first; if any, it needs one
    most_targets: int = 0
    totals: Sequence[Wanted] = ()  # any may be left out
    choices: Sequence[Pick] = ()

    @property
    def shown(self) -> Data:
        """All of it that goes to the phone."""
        among = [{"id": each.id, "name": each.name, "side": each.side} for each in self.targets]
        return {
            "id": self.id,
            "kind": self.kind,
            "label": self.label,
            "about": self.about,
            "chosen": self.chosen,
            "targets": {"least": 1, "most": self.most_targets, "among": among} if among else None,
            "totals": [each._asdict() | {"required": False} for each in self.totals],
            "choices": [{"id": c.id, "label": c.label, "about": c.about} for c in self.choices],
        }
