"""The words of a character's sheet, and finding its figures in a line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from beacon_engine.model.text import fold

from ..book import ACTIONS, ATTRIBUTES, DEFENSES
from ..rules.presets import BLOODLINES, BUILDS
from ..stats import ARCHETYPES, SIZES

_NUMBERS = {
    **{name: name for name in (*DEFENSES, "tier", "magnitude", "hp", "stress", "stride")},
    **{name: name for name in ("armor", "shield")},
    "hit points": "hp", "health": "hp", "max hp": "max_hp", "maximum hp": "max_hp",
    "stress limit": "max_stress", "max stress": "max_stress", "speed": "stride",
    "beacon points": "beacon_points", "bp": "beacon_points", "armour": "armor",
    "armor boxes": "armor", "shield boxes": "shield", "special": "special",
    "special armor": "special", "special boxes": "special", "defense": "defense",
}  # fmt: skip
_LISTS = {
    "abilities": ("ability", "special ability", "special abilities"),
    "powers": ("power", "spells"),
    "gear": ("items", "item", "equipment", "loadout", "inventory", "weapon", "weapons"),
}
_STORY = (
    "alias", "look", "traits", "background", "backstory", "history", "virtue", "vice", "friend",
    "friends", "rival", "rivals", "friends and rivals", "notes", "description", "player", "xp",
    "xp triggers", "coin", "stash", "harm", "trauma", "load", "crew",
)  # fmt: skip
_HEADINGS = (
    "attributes", "attribute", "attribute dice", "actions", "action", "action ratings", "ratings",
    "rating", "starting actions", "defenses", "defences", "stats", "derived stats", "statistics",
    "dots", "die", "dice", "value", "field", "stat", "basics", "combat",
)  # fmt: skip
_LABELS = {
    fold(label): field
    for label, field in {
        **_NUMBERS,
        **{name: name for name in (*ACTIONS, *ATTRIBUTES, "name", "size", "tactics")},
        **{label: name for name, more in _LISTS.items() for label in (name, *more)},
        **dict.fromkeys(("archetype", "playbook", "class"), "archetype"),
        **dict.fromkeys(("bloodline", "ancestry"), "bloodline"),
        **dict.fromkeys(("build", "starting build"), "build"),
        **dict.fromkeys(("character", "character name"), "name"),
        **dict.fromkeys(_STORY, "story"),
        **dict.fromkeys(_HEADINGS, "heading"),
        "starting builds": "builds",
    }.items()
}
LISTS = tuple(_LISTS)
_WORDS = {
    **dict.fromkeys(ARCHETYPES, "archetype"),
    **dict.fromkeys(BLOODLINES, "bloodline"),
    **dict.fromkeys(SIZES, "size"),
}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_TICKED = "☑☒✓"
_FULL, _EMPTY = f"●•◉⬤■◆{_TICKED}", "○◯◦□◇☐"


def _any(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_IS = r" ?[:=(]? ?(?:- )?"
_DOTS = rf"[{_FULL}{_EMPTY}](?: ?[{_FULL}{_EMPTY}]){{0,19}}"
_WHOLE = r"(?![0-9]|d[0-9]|[.,][0-9])"
_FIGURE = re.compile(
    "|".join(
        (
            rf"\b(?P<attribute>{_any(ATTRIBUTES)}){_IS}(?P<die>1?d[0-9]{{1,2}}\b|none\b|0\b)",
            rf"\b(?P<die_first>1?d[0-9]{{1,2}}) (?P<attribute_last>{_any(ATTRIBUTES)})\b",
            rf"\b(?P<action>{_any(ACTIONS)}){_IS}(?P<rating>\+?[0-9]{{1,2}}{_WHOLE}|{_DOTS})",
            rf"(?<![\w+-])(?P<rating_first>\+?[0-9])(?: dots?(?: in|:)?)? "
            rf"(?P<action_last>{_any(ACTIONS)})\b(?P<more>(?:(?:,| and) (?:{_any(ACTIONS)})\b"
            rf"(?!{_IS}[+0-9])){{0,11}})",
            rf"\btier{_IS}(?P<roman>{_any(_ROMAN)})\b",
            rf"\b(?P<box>armou?r|shield){_IS}(?P<weight>light|medium|heavy|exosuit|none)\b"
            r"(?: (?P=box)\b)?",
            r"\b(?P<weight_first>light|medium|heavy) (?P<box_last>armou?r|shield)\b",
            rf"\b(?P<label>{_any(_NUMBERS)}){_IS}(?:(?P<number>[0-9]{{1,6}}){_WHOLE}"
            rf"(?: ?(?:/|of) ?(?P<most>[0-9]{{1,6}}))?|(?P<boxes>{_DOTS}))",
            r"(?<![\w+-])(?P<hp_first>[0-9]{1,6}) ?(?:hp|hit points)\b",
            rf"\bbuild{_IS}(?P<build>{_any(BUILDS)})\b",
            rf"\b(?P<word>{_any(_WORDS)})\b",
        )
    ),
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile(r"\w+")
_UNITS = ("ft", "feet", "boxes", "box", "dot", "and", "a", "an")


class Figures(NamedTuple):
    found: list[tuple[str, str]]
    """Fields with their values, as `add` takes them."""
    rest: list[str]
    """The words that meant nothing."""


def field_of(label: str) -> str:
    """The field, list or part of the sheet that a label heads, if any."""
    return _LABELS.get(fold(label.strip(" :.")[:40]), "")


def _counted(dots: str) -> str:
    return str(sum(dot in _FULL for dot in dots)) if dots[0] in _FULL + _EMPTY else dots


def _pairs(found: re.Match[str]) -> list[tuple[str, str]]:
    part = {name: text.lower() for name, text in found.groupdict().items() if text}
    if die := part.get("die") or part.get("die_first"):
        return [(part.get("attribute") or part["attribute_last"], die.removeprefix("1"))]
    if rating := part.get("rating") or part.get("rating_first"):
        actions = [part.get("action") or part["action_last"], *_WORD.findall(part.get("more", ""))]
        return [(action, _counted(rating).lstrip("+")) for action in actions if action != "and"]
    if weight := part.get("weight") or part.get("weight_first"):
        return [(_NUMBERS[part.get("box") or part["box_last"]], weight)]
    if "roman" in part:
        return [("tier", str(_ROMAN.index(part["roman"]) + 1))]
    if "label" in part:
        return _amount(_NUMBERS[part["label"]], part)
    if "word" in part:
        return [(_WORDS[part["word"]], part["word"])]
    return [("hp", part["hp_first"]) if "hp_first" in part else ("build", part["build"])]


def _amount(field: str, part: dict[str, str]) -> list[tuple[str, str]]:
    """`3/9` is what there is now, and the most that there can be."""
    now, most = part.get("number"), part.get("most")
    if boxes := part.get("boxes", "").replace(" ", ""):
        now = _counted(boxes)
        if field in ("armor", "shield", "special") and not set(boxes) - set(_EMPTY + _TICKED):
            now = str(len(boxes) - int(now))  # a ticked box is spent, where a solid one is left
        most = str(len(boxes))
    has_most = most and field in ("hp", "stress", "armor", "shield", "special")
    return [(field, now or "0"), *([(f"max_{field}", most or "")] if has_most else [])]


def figures_in(text: str) -> Figures:
    found = [pair for each in _FIGURE.finditer(text) for pair in _pairs(each)]
    words = _WORD.findall(_FIGURE.sub(" ", text))
    rest = [w for w in words if w.lower() not in _UNITS and field_of(w) in ("", "story", *LISTS)]
    return Figures(found, rest)
