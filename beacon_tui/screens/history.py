"""The history: every step, the table as it stood then, and ways to mend it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from beacon_engine.language.completion import complete
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Line, Span, dim
from beacon_engine.verbs.history import KEEP_TURNS

from ..layout import frame, wrap_all
from ..panes.log import story
from ..panes.roster import Roster
from .dialogs import Item, Menu, Prompt
from .pages import Browser

if TYPE_CHECKING:
    from .combat.screen import Combat


class HistoryScreen(Browser[int]):
    """Its items are places in the list of steps, the latest first."""

    title = "History"
    hints = (("enter", "amend, retract or go back"), ("down", "earlier"), ("escape", "back"))

    def __init__(self, combat: "Combat") -> None:
        self.combat, self.history = combat, combat.history
        if not self.history.steps:
            raise Refusal("Nothing has happened yet.")
        super().__init__(combat.shell)

    def find(self, query: str) -> Sequence[int]:
        steps, words = self.history.steps, query.casefold().split()
        places = range(len(steps) - 1, -1, -1)
        return [n for n in places if _mentions(steps[n], words)] if words else places

    def sizes(self, width: int, height: int) -> tuple[int, int]:
        return (width - 78, height) if width >= 116 else (width, max(5, height // 3))

    def row(self, item: int) -> Line:
        step = self.history.steps[item]
        said = [event for event in step.events if event.tone != "warning"]
        gist = next((e for e in reversed(said) if e.tone in ("turn", "round")), None) or next(
            iter(said), None
        )
        when = f"R{step.round}" if step.round else "prep"
        return [
            dim(f"{when:4} {step.number:>3} "),
            Span(
                gist.text if gist else step.command.text,
                "accent" if gist and gist.tone in ("turn", "round") else "",
            ),
        ]

    def detail(self, item: int, width: int, height: int) -> list[Line]:
        step, table = self.history.steps[item], self.history.table(self.history.before(item + 1))
        roster = Roster(table, table.view.sections(table), width, roomy=False)
        told = wrap_all(story(step.events), width - 4)
        tall = min(roster.height, height - min(len(told) + 2, 5))
        active = table.active.id if table.active else None
        title = f"Step {step.number}" + (f", round {step.round}" if step.round else "")
        return [
            *roster.draw(tall, roster.top_row(0, active, tall), None, (), ()),
            *frame(title, told, width, height - tall),
        ]

    def choose(self, item: int) -> None:
        step = self.history.steps[item]
        number = step.number
        items = [
            Item(
                "Amend",
                partial(self._ask_changes, step),
                "change a roll, a target or any value",
                "a",
            ),
            Item(
                "Retract",
                partial(self._confirm, f"retract {number}"),
                "drop it, and keep the later steps",
                "r",
            ),
            Item(
                "Go back", partial(self._confirm, f"rewind {number}"), "drop every later step", "g"
            ),
        ]
        self.shell.push(Menu(self.shell, f"Step {number}: {step.command.text}", items))

    def _ask_changes(self, step: Step) -> None:
        rolled = [f"{key.partition('@')[0]}={total}" for key, (_, total) in step.dice.items()]
        others = complete(f"amend {step.number} ", self.history.scope()).suggestions
        about: list[Line] = [
            [dim("Its dice came to: "), Span(" ".join(rolled) or "nothing")],
            [dim("It takes: "), Span(" ".join(suggestion.text for suggestion in others))],
        ]

        def confirm(typed: str) -> None:
            self._confirm(f"amend {step.number} {typed}")

        title = f"Amend `{step.command.text}`: type NAME=VALUE"
        self.shell.push(Prompt(self.shell, title, confirm, about=about))

    def _confirm(self, line: str, keep_turns: bool = True) -> None:
        """If the change would move the turn, the turns are kept unless the GM says otherwise."""
        result = self.history.propose(line)
        other_way = []
        with suppress(Refusal):  # a rewind has no later turns
            kept = self.history.propose(f"{line} {KEEP_TURNS}")
            if kept.differs != result.differs:
                label = "Let later turns move" if keep_turns else "Keep later turns as they were"
                other_way = [
                    Item(
                        label,
                        partial(self._confirm, line, not keep_turns),
                        "see what that does",
                        "t",
                    )
                ]
                result = kept if keep_turns else result

        def carry_out() -> None:
            self.combat.commit(result)
            self.shell.pop()

        items = [
            Item("Do it", carry_out, "one undo takes it back", "y"),
            *other_way,
            Item("Leave it", lambda: None, key="n"),
        ]
        about = [[Span(change)] for change in result.differs]
        self.shell.push(Menu(self.shell, f"{line}: what will differ now", items, about=about))


def _mentions(step: Step, words: list[str]) -> bool:
    text = " ".join(
        [
            f"{step.number} r{step.round} round {step.round}",
            step.command.text,
            *(e.text for e in step.events),
        ]
    )
    return all(word in text.casefold() for word in words)
