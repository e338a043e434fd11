"""What a game says of its tables' keys, so that a form can ask for them in plain words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias


class EntryKey(NamedTuple):
    """One key of a homebrew entry. Its type and its default come from the entry's class."""

    name: str
    label: str
    hint: str = ""
    choices: Sequence[str] | Mapping[str, str] = ()  # a mapping gives each its help
    is_open: bool = False  # words beside the choices are taken too
    names_effects: bool = False  # the choices are the book's effects


Layout: TypeAlias = Mapping[str, Sequence[EntryKey]]
"""A class's keys by section, the commonest first. A key that is left out goes under `More`."""

UNASKED = ""
"""The section for keys that a form keeps as they are written."""

RULE = EntryKey("text", "Rule", "what it does, in a line")
SCALED = EntryKey("scaled", "Has levels", "its level says how strong it is")
LEVEL = EntryKey("level", "Starts at level")
TICK = EntryKey("tick", "Damage each turn", "dice by level, such as d4,d6,d8")
DETAILS = EntryKey("details", "Details", "words; it is given with one of them")
KIND = EntryKey("kind", "Kind")  # its table says that
