"""One creature of a JSON or YAML document, laid flat as labels and prose."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from attrs import Factory, define

from beacon_engine.importing.documents import html_text
from beacon_engine.importing.headings import heading_key
from beacon_engine.importing.text import strip_markdown, tidy, tidy_value
from beacon_engine.model import limits

from .entry_attacks import attack_labels

FieldOf: TypeAlias = Callable[[str], str | None]

NAMES = ("name", "monstername", "creaturename", "title")
_DESCRIPTIONS = ("desc", "description", "text", "entries", "effect", "flavor", "flavour", "lore")
# What tells a program how to show or file an entry, and says nothing of the creature.
_SETTINGS = frozenset(
    ("statblock", "layout", "columns", "forcecolumns", "columnwidth", "columnheight", "dice",
     "render", "bestiary", "image", "img", "cssclass", "cssclasses", "obsidianuimode", "id", "slug",
     "index", "url")
)  # fmt: skip
_WORTH_NOTING = re.compile(
    "sense|immun|resist|vulnerab|weakness|spell|abilit|trait|special|tactic|feature|power|action"
)
_NOT_IN_TURN = re.compile("legendary|lair|mythic|reaction|trait|abilit|spell|special|feature")
_FIGURES = ("ascending", "aac", "asc", "max", "maximum", "average", "value", "ac", "base", "total")
_DICE = ("formula", "dice", "roll", "hd", "hitdice")
_LISTED = re.compile(r"([^\W\d][^:]{0,30}?)(?:: ?| (?=[+-]?[0-9]))(.+)")
_STARTS_WITH_FIGURE = re.compile(r"[+-]?[0-9]|d[0-9]")
_BARE = re.compile(r" *+[+-]?[0-9][0-9.]*+ *+")
_TAG = re.compile(r"\{@([a-z]++) ?([^{}|]*+)[^{}]*+\}")  # as in `{@damage 1d6}`
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|]*+\||(?:[^\[\]|/]*+/)++)?([^\[\]]*+)\]\]")


def printed(value: Any) -> str:
    """A value on one line, as a stat block would print it."""
    if isinstance(value, str):
        return tidy_value(value[: limits.NOTES + 1])
    if isinstance(value, list):
        return ", ".join(filter(None, map(printed, value)))
    if isinstance(value, dict):
        parts = ((key, printed(each)) for key, each in value.items())
        return ", ".join(f"{tidy(key)} {text}" for key, text in parts if text)
    return ""


def _untagged(tag: re.Match[str]) -> str:
    if tag[1] == "hit" and tag[2].isdecimal():
        return f"+{tag[2]}"
    return {"atk": "", "dc": f"DC {tag[2]}"}.get(tag[1], tag[2])


def _plain(value: Any) -> str:
    """A value without its HTML, links and emphasis."""
    if isinstance(value, list):
        parts = list(filter(None, map(_plain, value)))
        return (" " if parts and parts[0].endswith(".") else ", ").join(parts)
    text = _TAG.sub(_untagged, printed(value))
    if "<" in text or "&" in text:
        text = " ".join(html_text(text).split())
    return strip_markdown(_WIKILINK.sub(r"\1", text)).strip()


def under(entry: dict[str, Any], keys: tuple[str, ...]) -> Any:
    """The value of the first of these keys that has one, whatever its case and punctuation."""
    values = {heading_key(key): value for key, value in reversed(entry.items()) if value}
    return next((values[key] for key in keys if key in values), None)


def name_in(entry: dict[str, Any], keys: tuple[str, ...] = NAMES) -> str:
    name = under(entry, keys)
    if isinstance(name, list) and isinstance(name[0], list):  # YAML's reading of `[[Note]]`
        name = f"[[{printed(name)}]]"
    return _plain(next(iter(name.values())) if isinstance(name, dict) else name)


@define
class Entry:
    """Labels nearer the top come first, since the first value of a label wins."""

    field_of: FieldOf
    labelled: list[tuple[str, str]] = Factory(list)
    paragraphs: list[str] = Factory(list)
    _compound: list[tuple[str, str]] = Factory(list)
    _actions: list[dict[str, str]] = Factory(list)

    @classmethod
    def of(cls, entry: dict[str, Any], field_of: FieldOf) -> "Entry":
        flat, level = cls(field_of), [entry]
        while level:
            level = [inner for each in level for pair in each.items() for inner in flat._add(*pair)]
        flat.labelled += flat._compound
        if flat._actions:
            flat.labelled = attack_labels(flat._actions, flat.labelled, field_of)
        return flat

    @property
    def fields(self) -> set[str]:
        return {field for label, _ in self.labelled if (field := self.field_of(label))}

    @property
    def prose(self) -> str:
        return "\n".join(self.paragraphs)

    def _add(self, label: str, value: Any) -> Iterator[dict[str, Any]]:
        """Takes in one value, and yields the maps in it that hold more labels."""
        key, field = heading_key(label), self.field_of(label)
        if not value or field == "name" or key in NAMES:
            return
        if key in _SETTINGS and isinstance(value, str):
            return
        if (
            isinstance(value, list)
            and any(map(_is_ability, value))
            and field not in ("ac", "speed")
        ):
            for each in value:
                self._add_ability(key, each)
        elif field == "attacks" and isinstance(value, dict):
            for each in _attacks_in(value):
                self._add_ability(key, each)
        elif key in _DESCRIPTIONS or key in ("notes", "note"):
            self._say("", value)
        elif field == "notes" or (not field and _WORTH_NOTING.search(key)):
            self._say(tidy(label).replace("_", " ").capitalize(), value)
        elif isinstance(value, str):
            if text := printed(value):
                self.labelled.append((tidy(label), _plain(text) if "[[" in text else text))
        elif field:
            self._add_compound(tidy(label), field, value)
        elif isinstance(value, dict):
            yield value
        elif isinstance(value, list):
            if bare := [text for text in value if isinstance(text, str) and _BARE.fullmatch(text)]:
                self.labelled.append((f"{tidy(label)} (bare numbers)", printed(bare)))
            for each in value:
                if isinstance(each, dict):
                    yield each
                elif isinstance(each, str) and (found := _LISTED.fullmatch(printed(each))):
                    yield {found[1]: found[2]}

    def _add_compound(self, label: str, field: str, value: Any) -> None:
        """A value in parts, such as `hp: {average: 9, formula: 2d8}` or `speed: {walk: 30}`."""
        if isinstance(value, list) and field == "ac":
            value = value[0]
        text = printed(value)
        if isinstance(value, dict):
            figure, dice = printed(under(value, _FIGURES)), printed(under(value, _DICE))
            if field == "speed":
                modes = sorted(value.items(), key=lambda mode: heading_key(mode[0]) != "walk")
                text = ", ".join(f"{printed(v)} {tidy(k)}" for k, v in modes if printed(v))
            if field == "ac" and (low := printed(under(value, ("descending", "dac", "desc")))):
                figure = f"{low} [{figure}]" if figure else low
            if field == "hp" and dice:
                self._compound.append(("hd", dice))
            text = figure or dice or text
        if text:
            self._compound.append((label, text))

    def _add_ability(self, section: str, ability: Any) -> None:
        if not isinstance(ability, dict):
            self._say("", ability)
            return
        name, text = name_in(ability), _plain(under(ability, _DESCRIPTIONS))
        text = text or printed(ability.get("value"))
        if self.field_of(name) not in (None, "notes") and _STARTS_WITH_FIGURE.match(text):
            self._compound.append((name, text))
            if " " not in text:
                return
        parts = {heading_key(key): printed(value) for key, value in ability.items()}
        if not _NOT_IN_TURN.search(section):
            self._actions.append(parts | {"name": name, "text": text})
        rest = {key: value for key, value in ability.items() if heading_key(key) not in NAMES}
        self._say(name, text or rest, alone=True)

    def _say(self, heading: str, value: Any, alone: bool = False) -> None:
        if (text := _plain(value)) or (alone and heading):
            self.paragraphs.append(": ".join(filter(None, (heading.rstrip(".:"), text))))


def _attacks_in(attacks: dict[str, Any]) -> list[dict[str, Any]]:
    """A map holds the parts of one attack, or several attacks by name."""
    if any(heading_key(key) in (*NAMES, "damage", "dmg", "bonus") for key in attacks):
        return [attacks]
    return [
        {"name": name} | (each if isinstance(each, dict) else {"desc": each})
        for name, each in attacks.items()
    ]


def _is_ability(value: Any) -> bool:
    keys = (*NAMES, *_DESCRIPTIONS, "damage", "dmg")
    return (
        isinstance(value, dict)
        and any(heading_key(key) in keys for key in value)
        and (len(value) > 1 or under(value, NAMES) is not None)
    )
