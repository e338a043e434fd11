"""What a key means, whichever terminal sent it."""

from textual.events import Key

_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")
_SHIFT_MEANS_NOTHING = {"shift+space": " ", "shift+backspace": None, "shift+enter": None}
_BY_WORD = {
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+w",
    "ctrl+backspace": "ctrl+w",
}


def plain_keys(event: Key, typing: bool) -> list[Key]:
    """The presses that an event stands for: none for a bare Shift, and two for Alt with a key."""
    name = event.key
    if "+" not in name:
        is_modifier = "_" in name and name.split("_")[-1] in _MODIFIERS
        return [] if is_modifier else [event]
    if name in _SHIFT_MEANS_NOTHING:
        return [Key(name.removeprefix("shift+"), _SHIFT_MEANS_NOTHING[name])]
    if typing and name in _BY_WORD:
        return [Key(_BY_WORD[name], None)]
    if name in ("alt+left", "alt+right"):
        return []
    if name.startswith("alt+"):  # the app binds no Alt key, so it is Esc and then that key
        return [Key("escape", None), *plain_keys(Key(name.removeprefix("alt+"), None), typing)]
    if name.startswith("shift+") and len(name) == len("shift+a"):
        return [Key(name[-1].upper(), None)]
    return [event]
