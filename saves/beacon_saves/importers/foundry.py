"""Actors of Foundry VTT's Worlds Without Number system, 1.x and 2.0."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from beacon_engine.language.kinds import read_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing, quoted

from .records import Reading, check_count, numbered_lines, value_of
from .wwn import with_bonus

_MOST_BRACKETS = 2_000_000  # each one costs memory; a real pack of 20 MB has a quarter of this
# Packs write numbers as text as often as not, so all are taken as text: NaN and 1e999 too.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_START = re.compile(r"\s*+(?:\[\s*+)*+\{|\s*+\[[\s\[]*+(?:\]|$)")
_DICE = re.compile(r"(?:[0-9]*d[0-9]+|[0-9]+)(?: ?[+-] ?(?:[0-9]*d[0-9]+|[0-9]+))*", re.IGNORECASE)
_SPEED = re.compile(r"[0-9]+(?: ?m\b)?")
_HIT_DICE = re.compile(r"^(?:1/2|[0-9]+(?:d[0-9]+)?)", re.IGNORECASE)
# Where each field is kept: in 2.0, then in 1.x.
_PLACES = {
    "hd": ("hd", "hp.hd"),
    "hp": ("hp.max", "hp.value"),
    "ac": ("combat.acManual.melee", "aac.value"),
    "atk": ("combat.ab", "thac0.bba"),
    "speed": ("movement.base.value", "movement.base"),
    "ml": ("details.morale",),
    "inst": ("details.instinct",),
    "skill": ("skill", "details.skill"),
    "save": ("saves.physical.value", "saves.evasion.value"),
}


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def _documents(text: str, reading: Reading) -> Iterator[tuple[int, Any]]:
    """Each with its line: one a line, one after another, or in an array."""
    first = [line.strip() for _, line in islice(numbered_lines(text), 3)]
    if len(first) > 1 and all(line.startswith("{") and len(line) > 1 for line in first[:2]):
        for number, line in numbered_lines(text):
            try:
                yield number, _DECODER.decode(line.strip().removesuffix(","))
            except (ValueError, RecursionError):
                reading.add(number, {}, "This line is not whole JSON. Export the pack again.")
        return
    in_array = text.lstrip().startswith("[")
    at, number, counted = text.index("[") + 1 if in_array else 0, 1, 0
    while (at := _skip(text, at)) < len(text):
        number, counted = number + text.count("\n", counted, at), at
        if in_array and text[at] == "]":
            at, in_array = at + 1, False
            continue
        try:
            document, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            problem = f"not JSON. {error.msg.removesuffix(' at')}. Export it again."
            raise reading.fault(error.lineno, problem) from error
        except RecursionError as error:
            raise reading.fault(number, "Its brackets are past the limit of depth.") from error
        yield number, document
    if in_array:
        raise reading.fault(number, "The file ends before its `]`. Export it again.")


def _skip(text: str, at: int) -> int:
    found = _BETWEEN.match(text, at)
    return found.end() if found else at


def _at(document: Any, path: str) -> Any:
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _text(document: Any, *paths: str) -> str:
    """The first of these that holds anything."""
    found = (_at(document, path) for path in paths)
    texts = (value_of(value[: limits.LINE + 1]) for value in found if isinstance(value, str))
    return next(filter(None, texts), "")


def _number(document: Any, *paths: str) -> int:
    try:
        return read_number(_text(document, *paths) or "0")
    except Refusal as refusal:
        raise Refusal(f"{paths[-1]}: {refusal}") from refusal


def _system(document: Any) -> Any:
    return _at(document, "system") or _at(document, "data")


def _weapons(actor: Any) -> list[Any]:
    items = _at(actor, "items")
    return [
        item
        for item in (items if isinstance(items, list) else ())
        if _at(item, "type") == "weapon" and _DICE.match(_text(_system(item), "damage"))
    ]


def _armed(system: Any, weapon: Any, bonus: int) -> Data:
    """The actor's damage bonus counts for Shock as well."""
    dice = _DICE.match(_text(weapon, "damage"))
    shock = _text(weapon, "shock.damage")
    has_shock = shock.lower() not in ("", "0", "-", "none")
    limit = _text(weapon, "shock.ac") or "-"
    return {
        "atk": str(_number(system, *_PLACES["atk"]) + _number(weapon, "bonus")),
        "attacks": str(max(1, _number(weapon, "counter.max"))),
        "dmg": with_bonus(dice[0] if dice else "", bonus),
        "shock": f"{with_bonus(shock, bonus)}/{limit}" if has_shock else "none",
    }


def _creature(actor: Any, line: int, reading: Reading) -> Data:
    system, kind = _system(actor), _text(actor, "type")
    if not isinstance(system, dict) or not kind:
        raise Refusal("It is not a Foundry actor.")
    if kind.lower() not in ("monster", "npc"):
        raise Refusal(f"Its type is {quoted(kind)}, and only monsters are read.")
    found = {field: text for field, paths in _PLACES.items() if (text := _text(system, *paths))}
    if not found.keys() & {"ac", "atk"}:
        raise Refusal("It is not an actor of the Worlds Without Number system.")
    if "ac" not in found:
        raise Refusal("It has no Armor Class.")
    for unset in ("hp", "save", "ml"):  # Foundry's blank is 0
        if found.get(unset) == "0":
            del found[unset]
    # Free text here would cost a creature that can do without it.
    for field, usable in (("speed", _SPEED), ("hd", _HIT_DICE)):
        if (text := found.pop(field, "")) and (part := usable.search(text)):
            found[field] = part[0]
        elif text:
            reading.note(line, f"{_text(actor, 'name')}: {field} {quoted(text)} is left out.")
    bonus = _number(system, "combat.damageBonus", "damageBonus")
    weapons = _weapons(actor)
    if not weapons:
        return found | dict.fromkeys(("dmg", "shock") if bonus else (), with_bonus("Wpn", bonus))
    name, (used, *others) = _text(actor, "name"), (_text(each, "name") for each in weapons)
    if others:
        reading.note(line, f"{name} attacks with {used}; left out: {listing(others, 'and', 4)}.")
    weapon = _system(weapons[0])
    if not _DICE.fullmatch(damage := _text(weapon, "damage")):
        reading.note(line, f"{name}: only the first dice of {quoted(damage)} are kept.")
    return found | _armed(system, weapon, bonus)


def read_actors(text: str, reading: Reading) -> None:
    reading.format = "Foundry VTT actors"
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise Refusal(f"{reading.source} is past the limit of {_MOST_BRACKETS:,} brackets.")
    # A pack is a journal: a later line with the same id is an edit, or a deletion.
    latest: dict[object, tuple[int, Any]] = {}
    seen = 0
    for line, document in _documents(text, reading):
        bundled = _at(document, "actors")
        for actor in bundled if isinstance(bundled, list) else [document]:
            check_count(seen := seen + 1, reading.source)
            key = _text(actor, "_id") or seen
            if _at(actor, "$$deleted"):
                latest.pop(key, None)
            else:
                renamed = key in latest and _at(latest[key][1], "name") != _at(actor, "name")
                latest[seen if renamed else key] = (line, actor)
    for line, actor in latest.values():
        named = {"name": _text(actor, "name")}
        try:
            written = _creature(actor, line, reading)
        except Refusal as refusal:
            reading.add(line, named, str(refusal))
        else:
            reading.add(line, named | written)
    reading.records.sort(key=lambda record: record.line)
