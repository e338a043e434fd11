"""The plain data that a game hands to any screen."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias


class Span(NamedTuple):
    """Text that is never read as markup.

    Tones, which may be joined by spaces: strong, dim, accent, good, warn, bad.
    """

    text: str
    tone: str = ""
    click: str = ""  # what a mouse click on it does; set by the app


Line: TypeAlias = Sequence[Span]
METER = "▆▁"
"""The full and the empty cell of a bar."""


class Column(NamedTuple):
    """It grows to hold its widest cell, and is left out while all its cells are empty."""

    title: str
    width: int
    right: bool = False
    wide_only: bool = False  # left out on a narrow screen
    short_title: str = ""  # for a narrow screen
    health: bool = False  # it shows the first gauge; a group's row has each member's there
    fight_only: bool = False  # left out of a campaign's party, as a turn's actions are


class Gauge(NamedTuple):
    """A whole-number field of a game's statistics. Its default, if it has one, is 0."""

    field: str
    word: str = ""  # said before the numbers; hit points need none


class Pane(NamedTuple):
    """One with no lines is not shown."""

    title: str
    lines: Sequence[Line]
    brief: Sequence[Line] | None = None  # where room is short: what the roster does not say


class Move(NamedTuple):
    """An attack or a power on a combatant's sheet."""

    name: str  # a counter of this name counts its uses
    verb: str
    words: str  # what follows the verb to choose it, such as `with=Claw`; none for the usual attack
    label: Span
    about: Line = ()  # what follows the label
    brief: Line | None = None  # the same, where room is short
    aimed: bool = True  # it needs a target
    friendly: bool = False  # that target is an ally
    ways: Sequence[tuple[str, str]] = ()  # it needs one of these: a label, and the words to add

    @property
    def command(self) -> str:
        """The line that uses it. Its targets may follow."""
        return f"{self.verb} {self.words}".rstrip()


class Section(NamedTuple):
    """The rows of the roster under one heading, such as a phase."""

    title: str
    ids: Sequence[str]
    current: bool = False
    folded: bool = False  # its members share one line, as the dead do


class Entry(NamedTuple):
    """One thing to look up."""

    name: str
    kind: str
    text: str


class Suggestion(NamedTuple):
    """Something that can be typed or picked next."""

    text: str
    help: str = ""
    label: str = ""  # shown in place of the text
    unfinished: bool = False  # the GM has more to type after it
    by: str = ""  # for an assist: the id of the one who gives it


class Occasion(NamedTuple):
    """The hit or roll that a reaction answers."""

    text: str  # such as `Imp 3 hits Mira: 7 damage`
    place: int  # tells it from the step's others, and orders them
    damage: int = 0
    fell: bool = False
    words: str = ""  # the text without what came of it
    about: tuple[str, ...] = ()  # the ids of all whom it names, first the one whom it befalls


class Reaction(NamedTuple):
    """Something that can still be done about a step."""

    text: str  # the `NAME=VALUE` of an `amend`
    help: str
    label: str
    to: Occasion
    unfinished: bool = False  # the GM has a total or a word to add
    whole_line: bool = False  # the text is a command of its own
    by: str | None = None  # the id of the one whose choice it is; none if it is the GM's


class Declaration(NamedTuple):
    """Something that a player may say of their character, with no target and no roll."""

    label: str
    about: str
    line: str  # the command
    says: str  # what follows their name, as `declares rash`
    chosen: bool = False  # it is in force


class Remedy(NamedTuple):
    """Something that can be done for one member between fights, with one of the game's verbs.

    Members who have the same remedy share one command, unless it is for one `alone`.
    """

    key: str  # a small letter but j, k, q or u; remedies that share it are picked from a list
    label: str
    help: str  # what it will do
    verb: str
    words: tuple[str, ...] = ()  # what follows WHO, unquoted
    which: str = ""  # tells it from the others of its key
    alone: bool = False
    by: str | None = None  # the id of the one who does it
    aimed: bool = True  # the verb takes a WHO
    asks: str = ""  # the prompt for a last word that the GM types, such as an amount
    asks_for: str = ""  # the parameter that this word is given to, if it must be named
    suggests: str = ""  # the word, if the GM types none


def line(*parts: str | Span | Line) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            spans.append(Span(part))
        elif isinstance(part, Span):
            spans.append(part)
        else:
            spans.extend(part)
    return spans


def joined(parts: Iterable[Line], between: str = "  ") -> list[Span]:
    return [span for part in parts for span in (Span(between, "dim"), *part)][1:]


def dim(text: str) -> Span:
    return Span(text, "dim")


def text_of(spans: Line) -> str:
    return "".join(span.text for span in spans)


def meter(value: int, most: int, width: int = 8, tone: str | None = None) -> list[Span]:
    """A bar that is empty only at 0 and full only at the top. By default, low is bad."""
    filled = 0 if value <= 0 else width if value >= most else value * width // most or 1
    tone = tone or ("good" if 2 * value > most else "warn" if 4 * value > most else "bad")
    return [Span(METER[0] * filled, tone), dim(METER[1] * (width - filled))]


def pips(left: int, most: int, tone: str = "accent", glyphs: str = "●○") -> list[Span]:
    """`●●○` for 2 left of 3, or `9/20` where pips would be too many."""
    if max(left, most) > 12:
        return [Span(f"{left}/{most}", tone)]
    if not left and not most:
        return [dim("–")]
    return [Span(glyphs[0] * left, tone), dim(glyphs[1] * (most - left))]


def boxes(left: int, most: int, tone: str = "accent") -> list[Span]:
    return pips(left, most, tone, "■□")


def hit_points(left: int, most: int) -> list[Span]:
    """A bar and its numbers."""
    numbers = Span(f"{left}/{most}".replace("-", "−"), "strong" if left < most else "")
    return line(meter(left, most, 6), " ", numbers, dim(" HP"))


def used_up(*pools: tuple[str, int, int]) -> list[Line]:
    """Of these names, each with what is left and the most, those that are not full."""
    return [line(dim(f"{name} "), pips(left, most)) for name, left, most in pools if left < most]


def marked(name: str, count: int, limit: int) -> list[Line]:
    """What counts up to a limit, as stress does. Nothing at 0."""
    numbers = Span(f"{count}/{limit}", "bad" if count >= limit else "warn")
    return [line(dim(f"{name} "), numbers)] if count else []
