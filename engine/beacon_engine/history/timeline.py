"""The steps in force, the state that they lead to, and the ways back and forth.

Only records move it. It applies their diffs and never runs a rule, so a later fix to the rules
cannot rewrite an old fight.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Generic, TypeAlias, assert_never

from attrs import evolve

from beacon_engine.game import Game
from beacon_engine.model.data import MALFORMED, Data, from_data
from beacon_engine.model.diffs import copied, patch, undoing
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import (
    Noted,
    Played,
    QuestionCancelled,
    QuestionOpened,
    Rebased,
    Record,
    Redone,
    Reworked,
    StoredStep,
    Undone,
)
from beacon_engine.model.state import Encounter, S, Trigger, order_added
from beacon_engine.model.steps import Pending

from .stored_state import read_combatant
from .stored_steps import Steps

Move: TypeAlias = tuple[Sequence[StoredStep], Sequence[StoredStep]]
"""What one `undo` takes back: what the last steps were, and what they became."""
_TRIGGERS = "triggers"
_NO_TABLES: Data = {"combatants": {}, _TRIGGERS: {}}  # what is read and copied only if touched


class DoesNotFit(Refusal):
    """A record's diff expects values other than the state's, as after a file is edited by hand."""


class Timeline(Generic[S]):
    def __init__(self, game: Game[S], state: Data) -> None:
        self.game = game
        self.steps = Steps(game)
        self.pending: Pending | None = None
        self.done: list[Move] = []
        self.undone: list[Move] = []
        self.last_number = 0  # never used again, even when its step is undone
        self.questions = 0  # how many have been opened, so that no two are alike
        self.margin: Data = {}  # what `Noted` records have left, by key
        self._state: Data = copied(state)
        self._encounter: Encounter[S] | None = None
        self._touched: set[str] | None = None  # combatants to read again; None if up to date

    @property
    def encounter(self) -> Encounter[S]:
        if self._encounter is None or self._touched is not None:
            self._encounter = self._structure(self._state, self._touched or set())
            self._touched = None
        return self._encounter

    def written_combatants(self) -> dict[str, Data]:
        """Everyone as a file holds them, to read only. Later records leave these as they are."""
        self.encounter  # noqa: B018 - from here on, a combatant is copied before it is patched
        return dict(self._state["combatants"])

    def _structure(self, state: Data, touched: set[str]) -> Encounter[S]:
        """Combatants that were not touched stay the same objects."""
        known = self._encounter.combatants if self._encounter else {}
        game, written = self.game, state["combatants"]
        order = known if known.keys() == written.keys() else sorted(written, key=order_added)
        combatants = {
            key: read_combatant(game, written[key])
            if key in touched or key not in known
            else known[key]
            for key in order
        }
        scene = {key: value for key, value in state.items() if key not in _NO_TABLES}
        rest: Encounter[S] = from_data(scene, Encounter)
        if self._encounter and _TRIGGERS not in touched:
            triggers = self._encounter.triggers
        else:
            stored = state.get(_TRIGGERS, {})
            triggers = {
                key: from_data(stored[key], Trigger) for key in sorted(stored, key=order_added)
            }
        return evolve(rest, combatants=combatants, triggers=triggers)

    def before(self, index: int) -> Encounter[S]:
        """The encounter as it stood before the step at this place in `steps`."""
        self.encounter  # noqa: B018 - brings the combatants that are shared up to date
        state, later = copied(self._state), self.steps.stored[index:]
        _patch_with(state, later, ())
        return self._structure(state, touched_by(later))

    def apply(self, record: Record) -> None:
        """A record that does not follow from the earlier ones raises one of `MALFORMED`."""
        pending = None
        match record:
            case Played():
                self.add_step(record.step)
            case Reworked(replaces, steps):
                kept = len(self.steps) - replaces
                if not 0 <= kept < len(self.steps):
                    raise ValueError("it reworks steps that are not there")
                self._make(self.steps.stored[kept:], steps)
            case Undone(count):
                for _ in range(count):
                    self.undone.append(self.done.pop())
                    self._swap(*reversed(self.undone[-1]))
            case Redone(count):
                for _ in range(count):
                    self.done.append(self.undone.pop())
                    self._swap(*self.done[-1])
            case QuestionOpened():
                pending = record.pending
                self.questions += 1
            case QuestionCancelled():
                pass
            case Noted(key, value):
                if value is None:
                    self.margin.pop(key, None)
                else:
                    self.margin[key] = value
                return
            case Rebased():
                self._rebase(record)
                return
            case _:
                assert_never(record)
        self.pending = pending

    def add_step(self, step: StoredStep) -> None:
        """Apply `Played(step)`. Opening a long fight spends its time here, so it is kept flat."""
        number, steps = step["number"], (step,)
        if type(number) is not int or number != self.last_number + 1:
            raise ValueError("a step is missing, or is there twice")
        if self._encounter is not None:
            self._unshare(steps)
        patch(self._state, step.get("diff", ()))
        self.steps.stored.append(step)
        self.done.append(((), steps))
        self.undone.clear()
        self.last_number, self.pending = number, None

    def _checkpoint(self) -> Callable[[], None]:
        """Returns a function that puts all but the margin back as it is now."""
        self.encounter  # noqa: B018 - from here on, a combatant is copied before it is patched
        kept = dict(vars(self))
        self.steps = copy(self.steps)
        self.steps.stored = list(self.steps.stored)
        self.done, self.undone = list(self.done), list(self.undone)
        everyone = self._state["combatants"]
        self._state = {
            key: value if key in _NO_TABLES else copied(value) for key, value in self._state.items()
        } | {"combatants": dict(everyone)}
        return lambda: vars(self).update(kept)

    def suppose(self, record: Rebased) -> Callable[[], None]:
        """Apply it for now, and return the way back. Go back before any undo or redo."""
        done, undone, go_back = self.done, self.undone, self._checkpoint()
        with self.applying(record):
            self.done, self.undone = done, undone
        return go_back

    @contextmanager
    def applying(self, record: Record) -> Iterator[None]:
        """Apply a record, and put everything back as it was if that fails or the block raises."""
        go_back = self._checkpoint()
        try:
            try:
                self.apply(record)
            except MALFORMED as error:
                raise DoesNotFit(
                    "The file has been edited in a way that this change does not fit, so "
                    "nothing changed. Put the edited value back, and use `set` for it."
                ) from error
            yield
        except BaseException:
            go_back()
            raise

    def apply_all(self, records: Iterable[Record]) -> None:
        """Apply records that were read, or if one is unsound, raise and leave the steps be."""
        go_back = self._checkpoint()
        try:
            for record in records:
                self.apply(record)
            self.encounter  # noqa: B018 - reads the state into its types
        except BaseException:
            go_back()
            raise

    def _rebase(self, record: Rebased) -> None:
        old, again = list(self.steps.stored), {step["number"]: step for step in record.steps}
        dropped = set(record.dropped)
        new = [again.get(step["number"], step) for step in old if step["number"] not in dropped]
        change = StoredStep(number=0, diff=record.diff)
        self._swap(old, [change, *new])
        del self.steps.stored[0]
        remembered = (step for move in (*self.done, *self.undone) for half in move for step in half)
        if again or dropped or touched_by([change]) & touched_by(remembered):  # no longer fit
            self.done, self.undone = [((), (step,)) for step in new], []

    def _make(self, old: Sequence[StoredStep], new: Sequence[StoredStep]) -> None:
        for step in new:
            if type(step["number"]) is not int:
                raise ValueError("a step has no number")
            self.last_number = max(self.last_number, step["number"])
        self._swap(old, new)
        self.done.append((old, new))
        self.undone.clear()

    def _swap(self, old: Sequence[StoredStep], new: Sequence[StoredStep]) -> None:
        """Put the steps `new` in the place of the last ones, `old`."""
        if self._encounter is not None:
            self._unshare((*old, *new))
        _patch_with(self._state, old, new)
        stored = self.steps.stored
        stored[len(stored) - len(old) :] = new

    def _unshare(self, steps: Sequence[StoredStep]) -> None:
        """Copy the combatants that these steps will patch, and mark them to be read again."""
        touched, everyone = touched_by(steps), self._state["combatants"]
        everyone |= {key: copied(everyone[key]) for key in touched if key in everyone}
        if _TRIGGERS in touched and _TRIGGERS in self._state:
            self._state[_TRIGGERS] = copied(self._state[_TRIGGERS])
        self._touched = touched.union(self._touched or ())


def _patch_with(state: Data, old: Sequence[StoredStep], new: Sequence[StoredStep]) -> None:
    for step in reversed(old):
        patch(state, undoing(step.get("diff", ())))
    for step in new:
        patch(state, step.get("diff", ()))


def touched_by(steps: Iterable[StoredStep]) -> set[str]:
    """The ids of the combatants that these steps change, and the other keys of the state."""
    paths = (path for step in steps for path, _, _ in step.get("diff", ()))
    return {path[1] if path[0] == "combatants" else path[0] for path in paths}
