"""From a line to the record of what it does. Nothing changes until that record is applied."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple

from attrs import evolve

from beacon_engine.language.declare import Scope, Shelf
from beacon_engine.language.kinds import read_number
from beacon_engine.language.parser import amended, parse
from beacon_engine.language.words import name_and_value, split, unquote
from beacon_engine.model.data import MALFORMED
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import (
    Played,
    QuestionCancelled,
    QuestionOpened,
    Record,
    Redone,
    Reworked,
    Undone,
)
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.steps import Amendment, Command, Event, Pending, Question, Step
from beacon_engine.model.text import counted, pick
from beacon_engine.rules.rolls_and_choices import DECLINED, Asked, Mode, read_total
from beacon_engine.rules.rulebook import merged
from beacon_engine.rules.table import Table
from beacon_engine.verbs.history import KEEP_TURNS

from .amending import place_of, rework
from .changes import changes
from .running import play, run, table_for
from .showable import CannotShow, changed_since, showing_error
from .stored_state import store_state
from .stored_steps import store_step
from .timeline import Move, Timeline


class Result(NamedTuple):
    """What a line does."""

    record: Record
    steps: Sequence[Step] = ()  # played, or played again
    message: str = ""
    question: Question | None = None
    differs: Sequence[str] = ()  # what a change to the past changes now

    @property
    def summary(self) -> str:
        return f"{self.message} {'; '.join(self.differs)}".strip()


class Preview(NamedTuple):
    events: Sequence[Event]
    question: Question | None = None  # the first roll or choice that it would come to


class History(Timeline[S], Generic[S]):
    shelf: Shelf | None = None
    _shown: tuple[Encounter[S], Table[S]] | None = None

    @property
    def shown(self) -> Table[S]:
        """One table for all who only read it. It is the same object until the fight changes."""
        if self._shown is None or self._shown[0] is not self.encounter:
            self._shown = (self.encounter, self.table())
        return self._shown[1]

    def table(self, encounter: Encounter[S] | None = None) -> Table[S]:
        """A working copy to look at."""
        return Table(self.game, encounter or self.encounter)

    def rewound(self) -> "History[S]":
        """Another history, which stands where this one began."""
        return History(self.game, store_state(self.game, self.before(0)))

    def scope(self, implied: Sequence[str] = (), encounter: Encounter[S] | None = None) -> Scope:
        table = self.table(encounter)
        if self.shelf and self.shelf.homebrew:
            table.homebrew = merged(self.shelf.homebrew, table.homebrew)
        present = [key for key in implied if table.find(key)]
        return Scope(
            self.game,
            table,
            self.steps,
            self.shelf,
            present,
            self.pending.command if self.pending else None,
        )

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        """Carry out a line in memory alone."""
        result = self.propose(line, implied)
        with self.applying(result.record):
            return result

    @contextmanager
    def applying(self, record: Record) -> Iterator[None]:
        """Also refuses a new step or an amendment whose result cannot be shown."""
        before = self.encounter
        with super().applying(record):
            if isinstance(record, Played | Reworked):
                self._check_showable(before)
            yield

    def _check_showable(self, before: Encounter[S]) -> None:
        error: Exception | None
        try:
            table = self.shown
        except MALFORMED as malformed:  # a rule stored a value of the wrong type
            error = malformed
        else:
            error = showing_error(table, changed_since(before, table))
            was = self.table(before) if error else None
            if was and showing_error(was, was.everyone):
                return  # it was no better before, and the GM may be mending it
        if error:
            raise CannotShow("The result could not be shown, so nothing changed.") from error

    def propose(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        """What a line would do. It changes nothing."""
        meant = self.resolve(line, implied)
        if isinstance(meant, Amendment):
            return self._rework(meant)
        count = meant.args.get("count", 1)
        if meant.verb == "undo" and not self.pending:
            return Result(Undone(count), message=self._retraced("undo", "Undid", self.done, count))
        if meant.verb == "redo":
            return Result(
                Redone(count), message=self._retraced("redo", "Redid", self.undone, count)
            )
        if meant.verb == "rewind":
            return self._rewind(meant.args["step"])
        if meant.verb in ("cancel", "undo"):
            return Result(QuestionCancelled(), message=f"Dropped `{self._open().command.text}`.")
        try:
            step, _ = play(self.game, self.encounter, meant, self.last_number + 1)
        except Asked as asked:
            pending = Pending(meant, asked.question)
            return Result(QuestionOpened(pending), question=asked.question)
        return Result(Played(self.steps.store(step)), [step])

    def preview(self, line: str, implied: Sequence[str] = ()) -> Preview:
        """The same run, thrown away. It stops short of any die that the tracker would roll."""
        meant = self.resolve(line, implied)
        if isinstance(meant, Amendment):
            step = self.steps[place_of(self, meant.step)]
            does = "Reworks" if meant.command else "Drops"
            return Preview([Event(f"{does} step {step.number}: {step.command.text}")])
        if self.game.verbs[meant.verb].run is None:
            return Preview([Event(self.propose(meant).summary)])
        return self._run_to_first_die(meant, Mode.PREVIEW)

    def tried(self, command: Command) -> Table[S]:
        """The table as a command would leave it, for a form. Nothing is asked, or kept."""
        meant = self.resolve(command)
        assert isinstance(meant, Command)
        table = table_for(self.game, self.encounter, meant, self.last_number + 1, Mode.REPLAY)
        run(self.game, table, meant)
        return table

    def so_far(self) -> Sequence[Event]:
        """The log of the command whose question is open, up to that question."""
        try:
            return self._run_to_first_die(self._open().command, Mode.PLAY).events
        except Refusal:
            return ()

    def _run_to_first_die(self, command: Command, mode: Mode) -> Preview:
        table = table_for(self.game, self.encounter, command, self.last_number + 1, mode)
        try:
            run(self.game, table, command)
        except Asked as asked:
            return Preview(table.events, asked.question)
        return Preview(table.events)

    def resolve(self, line: str | Command, implied: Sequence[str] = ()) -> Command | Amendment:
        """What a line means, with names, answers and library fields filled in."""
        scope = self.scope(implied)
        command = parse(line, scope) if isinstance(line, str) else line
        if self.pending and command.verb not in ("answer", "cancel", "undo"):
            prompt = self.pending.question.prompt
            raise Refusal(f"A question is open ({prompt}). Give an `answer`, or `cancel` it.")
        if command.verb == "answer":
            return self._answered(command.args.get("value", ""), scope)
        if command.verb == "retract":
            keep_turns = command.args.get(KEEP_TURNS, False)
            return Amendment(command.args["step"], None, keep_turns=keep_turns)
        if command.verb == "amend":
            typed, flagged = command.args["changes"], f" {KEEP_TURNS}"
            amendment = self._amendment(typed.removesuffix(flagged))
            return evolve(amendment, keep_turns=typed.endswith(flagged))
        resolve = self.game.verbs[command.verb].resolve
        return resolve(scope, command) if resolve else command

    def _open(self) -> Pending:
        if self.pending is None:
            raise Refusal("No question is open.")
        return self.pending

    def _answered(self, value: str, scope: Scope) -> Command:
        command, question = self._open().command, self._open().question
        if name_and_value(value):
            return amended(command, value, scope)
        value = unquote(value)
        if value.lower() == "back":
            if not command.answers:
                raise Refusal("This is the first question. `cancel` drops the command.")
            return evolve(command, answers=dict(list(command.answers.items())[:-1]))
        if not question.choices:
            value = read_total(value).replace(DECLINED, "")
        elif value:
            values = [choice.value for choice in question.choices]
            by_place = {str(place): each for place, each in enumerate(values, 1)}
            value = by_place.get(value, value) if value not in values else value
            value = pick(value, values, "choice")
        return evolve(command, answers=command.answers | {question.key: value})

    def _amendment(self, text: str) -> Amendment:
        if not self.steps:
            raise Refusal("There is no step to amend yet.")
        first, _, rest = text.partition(" ")
        numbered = first.isdigit()
        index = place_of(self, read_number(first)) if numbered else len(self.steps) - 1
        step, text = self.steps[index], rest if numbered else text
        if not text.strip():
            raise Refusal(f"Say what to change in `{step.command.text}`, as NAME=VALUE.")
        if step.command.verb not in self.game.verbs:
            raise Refusal(f"Step {step.number} cannot be played again by this version.")
        scope = self.scope(encounter=self.before(index))
        command = amended(step.command, text, scope)
        typed = (pair[0].lower() for pair in map(name_and_value, split(text)) if pair)
        names = (name.partition("@")[0].partition("#")[0] for name in typed)
        return Amendment(step.number, command, tuple(names))

    def _rework(self, amendment: Amendment) -> Result:
        steps, after = rework(self, amendment)
        replaces = len(self.steps) - place_of(self, amendment.step)
        did = "Amended" if amendment.command else "Retracted"
        return Result(
            Reworked(replaces, [store_step(step) for step in steps]),
            steps[:1] if amendment.command else (),
            f"{did} step {amendment.step}.",
            differs=changes(self.table(), self.table(after)),
        )

    def _rewind(self, number: int) -> Result:
        kept = place_of(self, number) + 1
        if kept == len(self.steps):
            raise Refusal(f"Step {number} is the latest, so there is nothing to go back from.")
        return Result(
            Reworked(len(self.steps) - kept, []),
            message=f"Went back to step {number}.",
            differs=changes(self.table(), self.table(self.before(kept))),
        )

    def _retraced(self, kind: str, did: str, moves: list[Move], count: int) -> str:
        """What to say of an undo or a redo."""
        if count > len(moves):
            only = f"only {counted(len(moves), 'step')}" if moves else "nothing"
            raise Refusal(f"There is {only} to {kind}.")
        old, new = moves[-1]
        step = self.steps.read((old or new)[0])
        what = f"the change to step {step.number}" if old else f"{step.number}: {step.command.text}"
        return f"{did} {counted(count, 'step') if count > 1 else what}."
