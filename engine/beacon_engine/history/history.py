"""From a line to the record of what it does. Nothing changes until that record is applied."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from attrs import evolve

from ..chance import DECLINED, Asked, Mode, read_total
from ..errors import Refusal
from ..language.declare import Scope, Shelf
from ..language.kinds import read_number
from ..language.parser import amended, parse
from ..language.words import name_and_value, split, unquote
from ..plain import to_plain
from ..report.changes import changes
from ..rulebook import merged
from ..state import Encounter, Plain, S
from ..steps import Amendment, Command, Event, Pending, Question, Step
from ..table import Table
from ..text import counted, pick
from ..verbs.past import KEEP_TURNS
from .reworking import place_of, rework
from .running import carry_out, play, table_for
from .timeline import Move, Timeline


class Result(NamedTuple):
    """What a line does."""

    record: Plain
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

    def table(self, encounter: Encounter[S] | None = None) -> Table[S]:
        """A working copy to look at."""
        return Table(self.game, encounter or self.encounter)

    def scope(self, implied: Sequence[str] = (), encounter: Encounter[S] | None = None) -> Scope:
        table = self.table(encounter)
        if self.shelf and self.shelf.homebrew:
            table.homebrew = merged(self.shelf.homebrew, table.homebrew)
        present = [key for key in implied if table.find(key)]
        return Scope(
            table, self.steps, self.shelf, present, self.pending.command if self.pending else None
        )

    def do(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        result = self.propose(line, implied)
        self.apply(result.record)
        return result

    def propose(self, line: str | Command, implied: Sequence[str] = ()) -> Result:
        meant = self.resolve(line, implied)
        if isinstance(meant, Amendment):
            return self._rework(meant)
        count = meant.args.get("count", 1)
        if meant.verb == "undo" and not self.pending:
            return self._retrace("undo", "Undid", self.done, count)
        if meant.verb == "redo":
            return self._retrace("redo", "Redid", self.undone, count)
        if meant.verb == "rewind":
            return self._rewind(meant.args["step"])
        if meant.verb in ("cancel", "undo"):
            return Result({"cancel": True}, message=f"Dropped `{self._open().command.text}`.")
        try:
            step, _ = play(self.game, self.encounter, meant, self.last_number + 1)
        except Asked as asked:
            pending = Pending(meant, asked.question)
            return Result({"ask": to_plain(pending)}, question=asked.question)
        return Result({"step": to_plain(step)}, [step])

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
        carry_out(table, meant)
        return table

    def so_far(self) -> Sequence[Event]:
        """What the command with the open question has come to."""
        try:
            return self._run_to_first_die(self._open().command, Mode.PLAY).events
        except Refusal:
            return ()

    def _run_to_first_die(self, command: Command, mode: Mode) -> Preview:
        table = table_for(self.game, self.encounter, command, self.last_number + 1, mode)
        try:
            carry_out(table, command)
        except Asked as asked:
            return Preview(table.events, asked.question)
        return Preview(table.events)

    def resolve(self, line: str | Command, implied: Sequence[str] = ()) -> Command | Amendment:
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
        return Amendment(step.number, command, tuple(name.partition("@")[0] for name in typed))

    def _rework(self, amendment: Amendment) -> Result:
        steps, after = rework(self, amendment)
        replaces = len(self.steps) - place_of(self, amendment.step)
        did = "Amended" if amendment.command else "Retracted"
        return Result(
            {"rework": {"replaces": replaces, "steps": [to_plain(step) for step in steps]}},
            steps[:1] if amendment.command else (),
            f"{did} step {amendment.step}.",
            differs=changes(self.table(), self.table(after)),
        )

    def _rewind(self, number: int) -> Result:
        kept = place_of(self, number) + 1
        if kept == len(self.steps):
            raise Refusal(f"Step {number} is the latest, so there is nothing to go back from.")
        return Result(
            {"rework": {"replaces": len(self.steps) - kept, "steps": []}},
            message=f"Went back to step {number}.",
            differs=changes(self.table(), self.table(self.before(kept))),
        )

    def _retrace(self, kind: str, did: str, moves: list[Move], count: int) -> Result:
        if count > len(moves):
            only = f"only {counted(len(moves), 'step')}" if moves else "nothing"
            raise Refusal(f"There is {only} to {kind}.")
        old, new = moves[-1]
        step = self.steps.read((old or new)[0])
        what = f"the change to step {step.number}" if old else f"{step.number}: {step.command.text}"
        return Result(
            {kind: count}, message=f"{did} {counted(count, 'step') if count > 1 else what}."
        )
