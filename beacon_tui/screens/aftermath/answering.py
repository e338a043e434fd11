"""A question that downtime asks, answered where the remedies are listed."""

from beacon_engine.history.history import History
from beacon_engine.model.steps import Pending
from beacon_engine.model.views import Line, Span, dim, line

from ...lines.fitting import fit, scroll_to, toned
from ...lines.preview import last_that_fit
from ..open_question import OpenQuestion, assists_for


class Answering:
    def __init__(self, history: History[object], pending: Pending) -> None:
        self.pending = pending
        self.asked = OpenQuestion(
            pending.question, history.so_far(), bool(pending.command.answers), assists_for(history)
        )

    def press(self, key: str, character: str) -> str | None:
        """The command that this key comes to, if any."""
        asked = self.asked
        if key == "enter" or (key == "space" and (asked.choices or not asked.text)):
            return asked.answer()
        if choice := asked.by_digit(key):
            return asked.answer(choice)
        if key == "backspace" and not asked.text:
            return "answer back" if asked.follows_an_answer else None
        if key in ("up", "down"):
            if not asked.list_assists() and (count := len(asked.listing.items)):
                asked.pick(((asked.listing.at or 0) + (1 if key == "down" else -1)) % count)
        elif key == "u" and not asked.text and not asked.begins_a_choice(key):
            return "cancel"
        else:
            asked.set(asked.text[:-1] if key == "backspace" else asked.text + character)
        return None

    def lines(self, width: int, room: int) -> list[Line]:
        asked = self.asked
        items, at = asked.listing.items, asked.listing.at or 0
        listed: list[Line] = []
        for place, item in enumerate(items):
            digit = asked.digit_of(item)
            sign = Span(f"{'›' if place == at else ' '} {digit:1} ", "accent strong")
            name = Span(item.label or item.text, "strong" if place == at else "")
            listed.append(toned(fit(line(sign, name, dim(f"  {item.help}")), width), click=digit))
        shown = max(1, room - 2)
        top = scroll_to(0, at, len(listed), shown)
        listed = listed[top : top + shown]
        title = [[Span(asked.title, "strong")]] if asked.choices else []
        above = last_that_fit([*asked.preview(), *title], width, max(1, room - 1 - len(listed)))
        typed = line(Span("> ", "accent strong"), asked.text, Span("▏", "accent"))
        return [*above, *listed, fit(typed, width)]
