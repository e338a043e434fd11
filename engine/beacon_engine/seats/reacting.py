"""What a seat may do about the open hits, with its own character's boxes, rolls and powers."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Any, Generic

from beacon_engine.history.amending import place_of
from beacon_engine.history.free_text import strings_in
from beacon_engine.history.history import History
from beacon_engine.language.parser import amended, parse
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Occasion, Reaction
from beacon_engine.rules.rolls_and_choices import TRACKER_ROLLS
from beacon_engine.rules.table import Call, Table

from .option import Filled, Meant, Option, Wanted
from .rehearsing import rehearse, resolved, wanted
from .scene import Seat

_MOST = 12  # a volley has more answers than anyone reads on a phone
_MARKED = "9973"  # a total by which a replay knows the reaction's roll from the step's others


def reactions(seat: Seat[S]) -> Iterator[Option]:
    """The answers to hits on the character come first."""
    history, who_id = seat.scene.history, seat.who.id
    hits = sorted(seat.scene.hits, key=lambda hit: hit.occasion.about[:1] != (who_id,))
    under_way = history.pending.command.text if history.pending else ""
    own = (
        (hit.step, to, each)
        for hit in hits
        for each in hit.answers
        if each.by == who_id and each.text != under_way
        if (to := _told(seat, hit.occasion)) and not _is_secret(seat, each)
    )
    for number, to, reaction in islice(own, _MOST):
        step = history.steps[place_of(history, number)]
        try:
            totals = _replays(history, step).totals(reaction) if reaction.unfinished else []
        except Refusal:
            continue
        # A teammate's answer to the same step moves no id, unless it changes this hit.
        made = sum(each.args.get("by") == who_id for each in step.command.reactions)
        key = seat.id("reaction", number, to, reaction.text, made)
        label, about = _label(seat, reaction), f"{to} · {reaction.help}"
        yield Option(
            key, "reaction", label, about, partial(_meant, seat, reaction, to), totals=totals
        )


def _label(seat: Seat[S], reaction: Reaction) -> str:
    """The GM's list heads it with a name, which a player has no need of."""
    label = reaction.label
    for who in filter(None, map(seat.table.find, (seat.who.id, *reaction.to.about[:1]))):
        label = label.removeprefix(f"{who}: ")
    return label[0].upper() + label[1:]


def _told(seat: Seat[S], to: Occasion) -> str:
    """A hit in public words, or none if the players do not know of it."""
    who = seat.table.find(next(iter(to.about), None))
    is_ours = bool(who and who.side == "party" and not who.is_unknown)
    if seat.scene.secret_ids.isdisjoint(to.about):
        return to.text if is_ours else to.words
    return f"{who} is hurt{to.text.removeprefix(to.words)}" if is_ours and to.damage else ""


def _is_secret(seat: Seat[S], reaction: Reaction) -> bool:
    """Whether it is aimed at someone secret, as a riposte at an unseen attacker is."""
    if reaction.text.startswith("amend ") or not seat.scene.secret_ids:
        return False
    command = seat.scene.parse(_line(reaction, TRACKER_ROLLS))
    return not seat.scene.secret_ids.isdisjoint(strings_in(command.args))


def _line(reaction: Reaction, total: str) -> str:
    return reaction.text + total if reaction.unfinished else reaction.text


def _meant(seat: Seat[S], reaction: Reaction, to: str, filled: Filled) -> Meant:
    """An amendment asks nothing, so the tracker makes a roll that is left out."""
    total = filled.totals.get("roll")
    command = seat.scene.parse(_line(reaction, total.word if total else TRACKER_ROLLS))
    label = _label(seat, reaction)
    words = label if label.startswith(seat.who.name) else f"{seat.who}: {label}"
    words += f", rolling {total}" if total else ""
    return Meant(command, f"{words} ({to})", own=False, kind="reaction")


class _Replays(Generic[S]):
    """One step, played again with each reaction that rolls, to learn its dice."""

    def __init__(self, history: History[S], step: Step) -> None:
        self._history, self._step = history, step
        self._before = history.before(place_of(history, step.number))
        self._known: dict[str, list[Wanted]] = {}

    def totals(self, reaction: Reaction) -> list[Wanted]:
        if reaction.text not in self._known:
            self._known[reaction.text] = self._replay(reaction)
        return self._known[reaction.text]

    def _replay(self, reaction: Reaction) -> list[Wanted]:
        history, step, line = self._history, self._step, reaction.text + _MARKED
        found: list[Call] = []

        def is_marked(table: Table[S], call: Call) -> bool:
            if table.inputs.left(call.name, call.who)[:1] == [_MARKED]:
                found.append(call)
            return bool(found)

        if (changes := line.removeprefix(f"amend {step.number} ")) != line:
            command = amended(step.command, changes, history.scope(encounter=self._before))
        else:
            command = resolved(parse(line, scope := history.scope()), scope)
        rehearse(history, self._before, command, is_marked, step)
        return [wanted(call, "roll") for call in found if call.dice and reaction.by in call.owners]


class _Same:
    """A key that equals only one for the very same step. A step is read once until it changes."""

    def __init__(self, step: Step) -> None:
        self.step = step

    def __hash__(self) -> int:
        return id(self.step)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.step is self.step


def _replays(history: History[S], step: Step) -> _Replays[S]:
    return _kept_replays(history, _Same(step))


@lru_cache(maxsize=16)
def _kept_replays(history: History[Any], same: _Same) -> _Replays[Any]:
    return _Replays(history, same.step)
