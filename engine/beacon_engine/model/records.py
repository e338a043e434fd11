"""Records: the changes to an encounter's history. Each is one line of its file."""

from collections.abc import Sequence
from typing import NotRequired, TypeAlias, TypedDict, assert_never

from .data import Data, from_data, to_data
from .diffs import Change
from .frozen import frozen
from .steps import Pending


class StoredStep(TypedDict):
    """The keys that opening a file needs. The rest of a step is read when it is looked at.

    It is only ever read, since a long file's steps are mappings that stand for these.
    """

    number: int
    diff: NotRequired[list[Change]]


@frozen
class Played:
    step: StoredStep


@frozen
class Reworked:
    """An amendment, retraction or rewind: the last `replaces` steps give way to these."""

    replaces: int
    steps: Sequence[StoredStep]


@frozen
class Undone:
    count: int


@frozen
class Redone:
    count: int


@frozen
class QuestionOpened:
    pending: Pending


@frozen
class QuestionCancelled:
    pass


@frozen
class Noted:
    """Something in the file's margin, which no `undo` reaches. A value of None rubs it out."""

    key: str
    value: object


@frozen
class Rebased:
    """A change to the state before the first step, as when a campaign's party has moved on."""

    diff: list[Change]
    steps: Sequence[StoredStep] = ()  # played again, in place of those with their numbers
    dropped: Sequence[int] = ()


Record: TypeAlias = (
    Played | Reworked | Undone | Redone | QuestionOpened | QuestionCancelled | Noted | Rebased
)


def record_to_data(record: Record) -> Data:
    match record:
        case Played(step):
            return {"step": step}
        case Reworked(replaces, steps):
            return {"rework": {"replaces": replaces, "steps": steps}}
        case Undone(count):
            return {"undo": count}
        case Redone(count):
            return {"redo": count}
        case QuestionOpened(pending):
            return {"ask": to_data(pending)}
        case QuestionCancelled():
            return {"cancel": True}
        case Noted(key, value):
            return {"margin": [key, value]}
        case Rebased(diff, steps, dropped):
            return {"rebase": {"diff": diff, "steps": steps, "dropped": dropped}}
    assert_never(record)


def record_from_data(data: Data) -> Record:
    """Data of another shape raises one of `MALFORMED`."""
    ((kind, body),) = data.items()
    match kind:
        case "step":
            return Played(body)
        case "rework":
            return Reworked(body["replaces"], body["steps"])
        case "undo":
            return Undone(body)
        case "redo":
            return Redone(body)
        case "ask":
            return QuestionOpened(from_data(body, Pending))
        case "cancel":
            return QuestionCancelled()
        case "margin":
            return Noted(*body)
        case "rebase":
            return Rebased(body["diff"], body["steps"], body["dropped"])
    raise ValueError(f"{kind} is no kind of record")
