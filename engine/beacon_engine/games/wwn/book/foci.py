"""The shape of a focus, which homebrew shares."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from beacon_engine.model.frozen import frozen

from .modifiers import Modifiers

Once: TypeAlias = Literal["", "scene", "day", "week"]


@frozen(kw_only=True)
class Focus:
    """One with `choices` is taken as NAME-CHOICE, such as `specialist-sneak`.

    Its modifiers then have two more words: `as-CHOICE`, and `chosen` for a check of that skill.
    """

    text: str = ""
    second_text: str = ""  # empty if it has one level alone
    first: Modifiers | None = None
    second: Modifiers | None = None  # on top of the first level's
    once: Once = ""  # how often the first level's limited use comes back
    second_once: Once = ""
    powers: tuple[str, ...] = ()  # what a focus of the book's lets them do
    second_powers: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()

    def modifiers(self, level: int) -> list[Modifiers]:
        return [each for each in (self.first, self.second)[:level] if each]

    def powers_at(self, level: int) -> tuple[str, ...]:
        return self.powers + (self.second_powers if level > 1 else ())

    def text_at(self, level: int) -> str:
        return f"{self.text} {self.second_text}".strip() if level > 1 else self.text


def focus_names(foci: Mapping[str, Focus]) -> dict[str, tuple[str, str]]:
    """Each name that a sheet may give, with its focus and its choice."""
    chosen = {
        f"{name}-{choice}": (name, choice) for name, each in foci.items() for choice in each.choices
    }
    return chosen | {name: (name, "") for name in foci}
