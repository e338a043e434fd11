"""An open question: a choice to pick, or a total to call."""

from typing import TYPE_CHECKING

from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Question
from beacon_engine.model.views import Line, Span, Suggestion, line

from ...controls import Editor, Picker
from ...panes.bars import Hint
from ...panes.log import story

if TYPE_CHECKING:
    from .screen import Combat


class Asking:
    def __init__(self, combat: "Combat", question: Question) -> None:
        self.combat, self.question = combat, question
        self.title = question.prompt
        self.so_far = story(combat.history.so_far())
        pending = combat.history.pending
        self.answered = bool(pending and pending.command.answers)
        self.editor = Editor()
        values = [choice.value for choice in question.choices]
        suggestions = [
            Suggestion(c.value, c.help, f"{n} {c.value}") for n, c in enumerate(question.choices, 1)
        ]
        self.picker = Picker(
            suggestions, values.index(question.default) if question.default in values else 0
        )

    def press(self, key: str) -> None:
        combat, picked = self.combat, self.picker.picked
        action = combat.keymap.name(key)
        if key in ("enter", "space") or action == "advance":
            combat.do(f"answer {quote(picked.text) if picked else self.editor.text}")
        elif key == "escape" or action == "undo":
            combat.do("cancel")
        elif key == "backspace" and not self.editor.text and self.answered:
            combat.do("answer back")
        elif picked and len(key) == 1 and key in "123456789"[: len(self.picker.items)]:
            combat.do(f"answer {quote(self.picker.items[int(key) - 1].text)}")
        elif picked and self.picker.press(action if action in ("up", "down") else key):
            pass
        elif action in ("help", "lookup", "quit", "details") and action:
            combat.act(action)
        elif action == "command":
            combat.open_line("answer ")
        elif picked:
            raise Refusal("Answer the question first, or press Esc to drop it.")
        elif len(key) == 1 and key.isalpha() and not self.editor.text:
            combat.open_line(f"answer {key}")
        else:
            self.editor.press(key)

    def click(self, target: str) -> None:
        if self.picker.click(target):
            self.press("enter")

    def preview(self) -> list[Line]:
        if self.picker.items:
            return self.so_far
        return [
            *self.so_far,
            line(Span(self.question.prompt, "strong"), Span(f"  {self.question.odds}", "accent")),
        ]

    @property
    def hints(self) -> list[Hint]:
        if self.picker.items:
            hints = [
                ("space", "take the highlighted one"),
                (f"1-{min(9, len(self.picker.items))}", "pick"),
            ]
        else:
            hints = [
                ("enter", "take the total"),
                *[("space", "tracker rolls")] * (not self.editor.text),
            ]
        back = [("backspace", "ask again")] * (self.answered and not self.editor.text)
        return [*hints, *back, ("escape", "drop")]
