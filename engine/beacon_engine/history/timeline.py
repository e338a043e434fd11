"""The steps in force, the state that they lead to, and the ways back and forth.

It is moved only by records, the plain data that a file holds. It applies their diffs and
never runs a rule, so a later fix to the rules cannot rewrite an old fight.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Generic, TypeAlias, overload

from attrs import evolve

from ..game import Game
from ..plain import MALFORMED, copied, from_plain, patch
from ..state import Encounter, Plain, S, arrival
from ..steps import Command, Event, Pending, Step
from .running import stored_type

Move: TypeAlias = tuple[Sequence[Plain], Sequence[Plain]]
"""What one `undo` takes back: what the last steps were, and what they became."""


class Steps(Sequence[Step]):
    """Read only when looked at, so that a long fight opens as fast as a short one."""

    def __init__(self) -> None:
        self.plain: list[Plain] = []
        self._read: dict[int, tuple[Plain, Step]] = {}

    def __len__(self) -> int:
        return len(self.plain)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self.read(each) for each in self.plain[index]]
        return self.read(self.plain[index])

    def __iter__(self) -> Iterator[Step]:
        return map(self.read, self.plain)

    def read(self, plain: Plain) -> Step:
        known = self._read.get(plain["number"])
        if known is None or known[0] is not plain:
            try:
                step = from_plain(plain, Step)
            except MALFORMED:  # its diff was checked on opening; only its story is lost
                lost = Event("This step's details cannot be read.", tone="warning")
                step = Step(plain["number"], Command(""), events=(lost,))
            known = self._read[plain["number"]] = (plain, step)
        return known[1]


class Timeline(Generic[S]):
    def __init__(self, game: Game[S], state: Plain) -> None:
        self.game = game
        self.steps = Steps()
        self.pending: Pending | None = None
        self.done: list[Move] = []
        self.undone: list[Move] = []
        self.last_number = 0  # never used again, even when its step is undone
        self._plain: Plain = copied(state)
        self._encounter: Encounter[S] | None = None
        self._touched: set[str] | None = None  # combatants to read again; None if up to date

    @property
    def encounter(self) -> Encounter[S]:
        if self._encounter is None or self._touched is not None:
            self._encounter = self._structure(self._plain, self._touched or set())
            self._touched = None
        return self._encounter

    def _structure(self, plain: Plain, touched: set[str]) -> Encounter[S]:
        known = self._encounter.combatants if self._encounter else {}
        kind, written = stored_type(self.game), plain["combatants"]
        order = known if known.keys() == written.keys() else sorted(written, key=arrival)
        combatants = {
            key: from_plain(written[key], kind)
            if key in touched or key not in known
            else known[key]
            for key in order
        }
        rest: Encounter[Any] = from_plain(plain | {"combatants": {}}, Encounter[Any])
        return evolve(rest, combatants=combatants)

    def before(self, index: int) -> Encounter[S]:
        """The encounter as it stood before the step at this place in `steps`."""
        self.encounter  # noqa: B018 - brings the combatants that are shared up to date
        plain, touched = copied(self._plain), set[str]()
        for step in reversed(self.steps.plain[index:]):
            patch(plain, step.get("diff", ()), backward=True)
            touched.update(_combatants_in(step))
        return self._structure(plain, touched)

    def fits(self, record: Plain) -> bool:
        """Whether `apply` would take it. A file edited by hand may hold what no diff expects."""
        ((kind, body),) = record.items()
        moves: list[Move] = []
        if kind == "step":
            moves = [((), (body,))]
        elif kind == "rework":
            moves = [(self.steps.plain[-body["replaces"] :], body["steps"])]
        elif kind == "undo":
            moves = [(new, old) for old, new in reversed(self.done[-body:])]
        elif kind == "redo":
            moves = self.undone[-body:][::-1]
        touched = {key for move in moves for step in chain(*move) for key in _combatants_in(step)}
        everyone = self._plain["combatants"]
        trial = copied(
            self._plain | {"combatants": {k: everyone[k] for k in touched & everyone.keys()}}
        )
        try:
            for move in moves:
                _patch_with(trial, *move)
        except MALFORMED:
            return False
        return True

    def apply(self, record: Plain) -> None:
        ((kind, body),) = record.items()
        if kind == "step":
            if body["number"] != self.last_number + 1:
                raise ValueError("a step is missing, or is there twice")
            self._make((), (body,))
        elif kind == "rework":
            kept = len(self.steps) - body["replaces"]
            if not 0 <= kept < len(self.steps):
                raise ValueError("it reworks steps that are not there")
            self._make(self.steps.plain[kept:], body["steps"])
        elif kind == "undo":
            for _ in range(body):
                self.undone.append(self.done.pop())
                self._swap(*reversed(self.undone[-1]))
        elif kind == "redo":
            for _ in range(body):
                self.done.append(self.undone.pop())
                self._swap(*self.done[-1])
        elif kind not in ("ask", "cancel"):
            raise ValueError(f"{kind} is no kind of record")
        self.pending = from_plain(body, Pending) if kind == "ask" else None

    def _make(self, old: Sequence[Plain], new: Sequence[Plain]) -> None:
        for step in new:
            if type(step["number"]) is not int:
                raise ValueError("a step has no number")
            self.last_number = max(self.last_number, step["number"])
        self._swap(old, new)
        self.done.append((old, new))
        self.undone.clear()

    def _swap(self, old: Sequence[Plain], new: Sequence[Plain]) -> None:
        _patch_with(self._plain, old, new)
        self.steps.plain[len(self.steps.plain) - len(old) :] = new
        if self._encounter is not None:
            self._touched = self._touched or set()
            self._touched.update(key for step in (*old, *new) for key in _combatants_in(step))


def _patch_with(plain: Plain, old: Sequence[Plain], new: Sequence[Plain]) -> None:
    for step in reversed(old):
        patch(plain, step.get("diff", ()), backward=True)
    for step in new:
        patch(plain, step.get("diff", ()))


def _combatants_in(step: Plain) -> Iterator[str]:
    return (path[1] for path, _, _ in step.get("diff", ()) if path[0] == "combatants")
