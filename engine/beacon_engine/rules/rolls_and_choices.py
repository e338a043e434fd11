"""Where a rule's named rolls and choices come from.

In order: the command line, an earlier answer, then the seeded dice or a default. Where the GM
must be asked, `Asked` is raised, and the answer runs the rule again from its start.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto

from beacon_engine.dice.notation import Dice
from beacon_engine.dice.roller import Faces, Roll, seeded, throw
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.patterns import regex
from beacon_engine.model.steps import Choice, Command, Question, Step
from beacon_engine.model.text import pick, quoted, squash

from .protocols import Style

TRACKER_ROLLS = "roll"
DECLINED = "none"
HIT_DICE = "hit-dice"
_CALLED = regex(r"([+-]?[0-9]{1,9})(?:n([0-9]{1,2}))?")
_ADDED_UP = regex(r"([0-9]+(?:[+-][0-9]+)+|-[0-9]+)(n[0-9]+)?")
_LONGEST_SUM = 80


class Mode(Enum):
    PLAY = auto()
    PREVIEW = auto()  # stops at the first die, so as not to give it away
    REPLAY = auto()  # never asks


class Asked(Exception):
    """Stops a rule that needs an answer from the GM."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question


def read_total(word: str) -> str:
    """Check a total as a player calls it: `14`, `11+3`, `14n1`, `botch`, or `roll`."""
    word = word.strip().lower() or TRACKER_ROLLS
    if (added := _ADDED_UP.fullmatch(squash(word))) and len(word) <= _LONGEST_SUM:
        word = f"{sum(map(int, re.findall('[+-]?[0-9]+', added[1])))}{added[2] or ''}"
    called = _CALLED.fullmatch(word)
    if called and called[2] and not 1 <= int(called[2]) <= 20:
        raise Refusal(f"A d20 cannot show {called[2]}. `14n1` is a total of 14 with a natural 1.")
    if not called and word not in (TRACKER_ROLLS, DECLINED, "botch"):
        raise Refusal(
            f"{quoted(word)} is not a total. Give a number up to {limits.NUMBER:,}, "
            "such as 14, or 14n1 if the d20 showed 1."
        )
    return word


def _called(word: str, dice: Dice) -> Roll:
    """The roll for a typed total. A d20's lowest or highest total implies its natural face."""
    called = _CALLED.fullmatch(word)
    if not called:
        return Roll(int(max(dice.lowest, 1)), 1)  # a botch
    total = int(called[1])
    if called[2]:
        return Roll(total, int(called[2]))
    natural_for = {dice.lowest: 1, dice.highest: 20} if dice.d20 else {}
    return Roll(total, natural_for.get(total))


class RollsAndChoices:
    """The rolls and choices of one run of one command."""

    unattended = False
    style: Style = "plain"

    def __init__(
        self,
        command: Command,
        key: str = "",
        mode: Mode = Mode.PLAY,
        earlier: Step | None = None,
    ) -> None:
        self.rolled: dict[str, tuple[str, int]] = {}  # becomes `Step.dice`
        self.set_aside: dict[str, int] = {}
        self._given = {name: list(values) for name, values in command.given.items()}
        self._answers = command.answers
        self._key, self._mode = key, mode
        self._earlier = earlier  # the step as it was before an amendment
        self._args = command.args
        self._uses: dict[str, int] = {}
        self.reacting = False
        """A reaction is being played within the command, and takes no value that names nobody."""
        self.reaction = ""
        """Which reaction that is. `NAME#r1=` is for the one with the index 1 alone."""
        self.hit: int | str = 1
        """Which of this step's hits on its target is in play. `NAME#2=` is for the second alone."""
        self.stops_at: Callable[[str, bool], bool] | None = None
        """For a replay that looks for questions. It gets each tracker's roll's key, and whether
        that roll would be asked for in play."""

    @contextmanager
    def for_a_trigger(self, command: Command, auto: bool) -> Iterator[None]:
        """Also take the values written in one of a trigger's commands. With `auto`, never ask."""
        given, mode = self._given, self._mode
        self._given = given | {name: list(values) for name, values in command.given.items()}
        if auto and mode is Mode.PLAY:
            self._mode = Mode.REPLAY
        try:
            yield
        finally:
            self._given, self._mode = given, mode

    @property
    def has_values(self) -> bool:
        """Whether the command supplies any roll or choice."""
        return bool(self._given)

    @property
    def numbers_hits(self) -> bool:
        """Whether any value is for one hit alone. If none is, a rule need not count them."""
        return any("#" in name for name in self._given)

    def left(self, name: str, who: str, addressed: bool = False) -> list[str]:
        """The values still to be used. With `addressed`, only those given for this combatant."""
        if not self._given:
            return []
        if self.reacting and (own := self._given.get(f"{name}#{self.reaction}@{who}")):
            return own
        numbered = f"{name}#{self.hit}"
        keys = [f"{numbered}@{who}", numbered, f"{name}@{who}", name]
        for key in keys[::2] if addressed or self.reacting else keys:
            if queue := self._given.get(key):
                return queue
        return []

    def supplied(self, name: str, who: str) -> bool:
        """Whether the command has a value for the next use. A typed `none` skips one use."""
        if not self._given:
            return False
        queue = self.left(name, who)
        if queue and queue[0] == DECLINED:
            del queue[0]
            return False
        return bool(queue)

    def take(self, name: str, who: str) -> str | None:
        queue = self.left(name, who)
        return queue.pop(0) if queue else None

    def rolled_before(self, name: str, who: str) -> list[str]:
        """The dice of these rolls in the step's earlier run, if its arguments are unchanged."""
        if self._earlier is None or self._earlier.command.args != self._args:
            return []
        rolls = self._earlier.dice.items()
        return [dice for key, (dice, _) in rolls if key.startswith(f"{name}@{who}#")]

    def _next_key(self, name: str, who: str) -> str:
        """A roll given for one hit is counted apart, so that answering another cannot shift it."""
        use = f"{name}@{who}#"
        if self.reacting and self._given.get(f"{name}#{self.reaction}@{who}"):
            use += f"{self.reaction}."
        elif self._given.get(f"{name}#{self.hit}@{who}") or self._given.get(f"{name}#{self.hit}"):
            use += f"{self.hit}."
        count = self._uses[use] = self._uses.get(use, 0) + 1
        return f"{use}{count}"

    def roll(
        self, name: str, dice: Dice, who: str, ask: bool, question: Callable[[str], Question]
    ) -> Roll:
        key = self._next_key(name, who)
        word = self.take(name, who) if self.supplied(name, who) else self._answers.get(key)
        roll = _called(word, dice) if word and word != TRACKER_ROLLS else None
        if roll and not dice.can_show(roll.total) and self._was_for_other_dice(key, dice, roll):
            self.set_aside[key], roll = roll.total, None
        if roll is None:
            asking = ask and word is None and self._mode is Mode.PLAY
            if self.stops_at:
                asking = self.stops_at(key, ask)
            if dice.dice and (asking or self._mode is Mode.PREVIEW):
                raise Asked(question(key))
            roll = throw(dice, seeded(f"{self._key}/{key}"))
        if dice.dice:
            self.rolled[key] = (dice.text, roll.total)
        return roll

    def _was_for_other_dice(self, key: str, dice: Dice, called: Roll) -> bool:
        """Whether a total was called for dice that an amendment has since changed."""
        if self._earlier is None or key not in self._earlier.dice:
            return False
        old_dice, total = self._earlier.dice[key]
        changed = old_dice != dice.text and total == called.total
        return changed or self._earlier.set_aside.get(key) == called.total

    def choose(
        self, name: str, who: str, choices: Sequence[Choice], default: str, prompt: str | None
    ) -> str:
        key = self._next_key(name, who)
        word = self.take(name, who) or self._answers.get(key)
        if word:
            return pick(word, [choice.value for choice in choices], f"choice for {name} called")
        if word is None and prompt and self._mode is not Mode.REPLAY:
            raise Asked(Question(name, prompt, key, tuple(choices), default))
        return default


class Averages(RollsAndChoices):
    """For showing a typical creature: each roll is its average, rounded down."""

    def __init__(self) -> None:
        super().__init__(Command(""), mode=Mode.REPLAY)

    def roll(
        self, name: str, dice: Dice, who: str, ask: bool, question: Callable[[str], Question]
    ) -> Roll:
        from beacon_engine.dice.odds import mean

        total = int(mean(dice) + 1e-9)  # a whole mean may come out a hair short
        if dice.dice:
            self.rolled[self._next_key(name, who)] = (dice.text, total)
        return Roll(total)


class Unattended(RollsAndChoices):
    """For forecasts: quick dice, and no questions. Only with `words` is there a log."""

    def __init__(self, faces: Faces, style: Style = "plain", words: bool = False) -> None:
        super().__init__(Command(""))
        self.faces, self.style, self.unattended = faces, style, not words

    def supplied(self, name: str, who: str) -> bool:
        return False

    def choose(
        self, name: str, who: str, choices: Sequence[Choice], default: str, prompt: str | None
    ) -> str:
        return default
