"""What a key or a paste means, whichever terminal sent it."""

import re

from textual.events import Key

from beacon_engine.model.patterns import regex
from beacon_engine.model.text import clean

# Left and right Shift, Control and the like, and the locks: the kitty protocol reports them all.
_BARE_MODIFIER = regex(r"(?:left|right|iso_level\d)_\w+|(?:caps|num|scroll)_lock")
_SHIFT_MEANS_NOTHING = ("space", "backspace", "enter", "escape")
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}
# Option or Alt with these, and the key to which Textual's inputs give that meaning.
_BY_WORD = {
    "b": "ctrl+left",
    "left": "ctrl+left",
    "f": "ctrl+right",
    "right": "ctrl+right",
    "backspace": "ctrl+w",
}
_TERMINAL_CODE = regex(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")


def plain_keys(event: Key, typing: bool) -> list[Key]:
    """The presses that an event stands for: none for a bare Shift, two for Esc with a key."""
    held, _, name = event.key.rpartition("+")
    if not event.is_printable and _BARE_MODIFIER.fullmatch(name):
        return []
    if typing and held in ("alt", "escape") and name in _BY_WORD:
        return [Key(_BY_WORD[name], None)]
    if typing and event.key == "ctrl+backspace":  # `Input` would delete the word to the right
        return [Key(_BY_WORD[name], None)]
    if held == "escape":
        return [Key("escape", None), Key(name, None)]
    if held == "shift" and len(name) == 1 and name.isalpha():
        return [Key(name.upper(), None)]
    if held in ("", "shift") and name in _KEYPAD:
        name, character = _KEYPAD[name]
        return [Key(name, event.character or character)]
    if held in ("", "shift") and name in _SHIFT_MEANS_NOTHING:
        return [Key(name, " " if name == "space" else None)]
    return [event]


def plain_paste(text: str) -> str:
    """Lines of text, with their tabs, and without terminal codes or other control characters."""
    lines = re.split(r"\r\n?|\n", _TERMINAL_CODE.sub("", text))
    return "\n".join("\t".join(map(clean, line.split("\t"))) for line in lines)
