"""A seat's part in the open question: answering its own, or assisting a teammate's roll."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from beacon_engine.history.free_text import strings_in
from beacon_engine.language.words import quote
from beacon_engine.model.state import S, Side
from beacon_engine.model.steps import Choice, Command, Question
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.rolls_and_choices import TRACKER_ROLLS

from .option import Filled, Meant, Option, Pick, Wanted
from .rehearsing import Asking, wanted
from .scene import Seat, actors

_LINES_BEFORE = 3


def answers(seat: Seat[S]) -> Iterator[Option]:
    """A roll's prompt and odds are never passed on, since they hold a foe's numbers."""
    pending, asking = seat.scene.history.pending, seat.scene.asking
    if not (pending and asking and seat.who.id in asking.call.owners):
        return
    key, about = _id(seat, "answer"), _lead_up(seat, asking)
    if asking.call.dice:
        total = wanted(asking.call, "roll")
        about = f"{about} Leave it empty, and the tracker rolls.".lstrip()
        mean = partial(_rolled, seat, total)
        yield Option(key, "answer", f"{total.label}: {total.dice}", about, mean, totals=[total])
    elif picks := _picks(seat, pending.question.choices):
        label = asking.call.what if seat.scene.players.may_read(asking.call.what) else "Choose"
        mean = partial(_picked, seat, pending.question, label)
        yield Option(key, "answer", label, about, mean, choices=picks)


def assists(seat: Seat[S]) -> Iterator[Option]:
    table, pending, asking = seat.table, seat.scene.history.pending, seat.scene.asking
    if not (pending and asking and asking.call.dice):
        return
    # A roll that no player makes is not theirs to know of.
    rollers = [who for who in map(table.find, asking.call.owners) if who and not who.is_unknown]
    who = table.find(asking.call.who)
    for each in table.view.assists(table, pending, who) if who and rollers else ():
        if each.by == seat.who.id:
            words = f"{each.label} {rollers[0]}"
            meant = Meant(_answer(each.text), words, own=False, kind="reaction")
            yield Option(_id(seat, "assist"), "reaction", words, each.help, partial(_just, meant))


def _id(seat: Seat[S], what: str) -> str:
    history = seat.scene.history
    return seat.id(what, history.last_number, history.questions)


def _answer(value: str) -> Command:
    return Command("answer", f"answer {value}", {"value": value})


def _just(meant: Meant, filled: Filled) -> Meant:
    return meant


def _lead_up(seat: Seat[S], asking: Asking) -> str:
    """What the players may know of the command so far."""
    lines = [event.text for event in seat.scene.players.events(asking.so_far) if not event.tone]
    said, command = lines[-_LINES_BEFORE:], asking.so_far.command
    aimed = _own_targets(seat, command)
    if aimed and command.verb == "attack" and not said:  # it says nothing until it is rolled
        said = [f"{seat.who} attacks {names(aimed)}."]
    elif aimed[1:] and asking.call.name == "roll":
        said = [*said[-1:], f"The targets, in order: {names(aimed)}."]
    return " ".join(said)


def _own_targets(seat: Seat[S], command: Command) -> list[Combatant[S]]:
    """Those of the character's own attack or power whom the players know of."""
    if "by" not in command.args or seat.who.id not in actors(command):
        return []
    known = {who.id: who for who in seat.scene.players.known}
    return [known[key] for key in strings_in(command.args.get("who")) if key in known]


def _rolled(seat: Seat[S], asked: Wanted, filled: Filled) -> Meant:
    total = filled.totals.get(asked.name)
    does = f"rolls {total}" if total else "lets the tracker roll"
    words = f"{seat.who} {does} ({asked.label}, {asked.dice})"
    return Meant(_answer(total.word if total else TRACKER_ROLLS), words, own=True, kind="answer")


def _picks(seat: Seat[S], choices: Sequence[Choice]) -> list[Pick]:
    """A choice among combatants is told by names alone: the rest may list or count secret ones."""
    by_name = {who.name: who for who in seat.table.combatants.values()}
    if not any(each.value in by_name for each in choices):
        shown = choices
    else:
        hidden = {*get_args(Side), *(name for name, who in by_name.items() if who.is_unknown)}
        shown = [Choice(each.value) for each in choices if each.value not in hidden]
    return [
        Pick(seat.alias("choice", each.value), each.value.replace(":", " "), each.help, each.value)
        for each in shown
    ]


def _picked(seat: Seat[S], question: Question, label: str, filled: Filled) -> Meant:
    """By its place, which no name can be mistaken for, unless that place is a choice too."""
    assert filled.choice
    value, values = filled.choice.value, [each.value for each in question.choices]
    place = str(values.index(value) + 1)
    words = f"{seat.who} chooses {filled.choice.label} ({label})"
    return Meant(_answer(quote(value) if place in values else place), words, True, "answer")
