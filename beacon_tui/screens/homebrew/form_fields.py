"""A form's fields, derived from the class of a table's entries. It draws nothing."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from attrs import NOTHING, Factory, fields_dict, has, resolve_types

from beacon_engine.language.declare import Field, Kind, Scope
from beacon_engine.language.fields import BadField, spell
from beacon_engine.language.kinds import TEXT, YES_OR_NO, list_of, number, one_of, read_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, quoted
from beacon_engine.rules.entry_keys import UNASKED, EntryKey, Layout
from beacon_saves.library.sheet_writing import toml_value

_OTHERS = "More"
Shape = Literal["value", "counts", "records", "entry", "toml"]


class Key(NamedTuple):
    """One key of an entry, and how it is typed."""

    field: Field
    shape: Shape
    default: object  # NOTHING if it must be given
    inner: "Sequence[Key]" = ()  # those of each record, or of the entry within

    @property
    def name(self) -> str:
        return self.field.name

    def text_of(self, value: Any) -> Any:
        """A written value as the form holds it. One of the wrong shape is shown, to be mended."""
        if self.shape == "records" and isinstance(value, list):
            return [texts_of(self.inner, each) for each in value if isinstance(each, dict)]
        if self.shape == "records":
            return [texts_of(self.inner, value)] if isinstance(value, dict) else []
        if self.shape == "counts" and isinstance(value, dict):
            return ",".join(f"{name}={count}" for name, count in value.items())
        if self.shape in ("entry", "toml"):
            return toml_value(value)
        return "none" if value == [] and self.default else spell(value)

    def value_of(self, typed: Any, scope: Scope) -> object:
        if self.shape == "records":
            return [entry_of(self.inner, each, scope) for each in typed]
        if self.shape in ("entry", "toml"):
            return read_toml(typed)
        read = self.field.kind.read(typed, scope)
        if self.shape == "counts":
            return {name: int(count) for name, _, count in (each.rpartition("=") for each in read)}
        return read


def texts_of(keys: Sequence[Key], entry: Data) -> Data:
    return {key.name: key.text_of(entry[key.name]) for key in keys if key.name in entry}


def entry_of(keys: Sequence[Key], typed: Data, scope: Scope, was: Data | None = None) -> Data:
    """The entry that the texts stand for. What is left empty is left out.

    A value of `was` whose text is unchanged stays as it was written.
    """
    entry: Data = {}
    for key in keys:
        try:
            text = typed.get(key.name)
            if was and key.name in was and _is_unchanged(key, text, was[key.name]):
                entry[key.name] = was[key.name]
            elif text:
                entry[key.name] = key.value_of(text, scope)
            elif key.default is NOTHING:
                raise Refusal(f"{key.field.label} cannot be left empty.")
        except BadField as inner:
            raise BadField(key.name, inner.problem) from inner
        except Refusal as refusal:
            raise BadField(key.name, refusal) from refusal
    return entry


def _is_unchanged(key: Key, typed: Any, written: object) -> bool:
    if key.shape == "records":
        typed = [{name: text for name, text in row.items() if text} for row in typed or ()]
    return bool(typed == key.text_of(written))


def defaults_of(keys: Sequence[Key]) -> dict[str, object]:
    """What an empty field stands for, where that is more than nothing."""
    return {key.name: key.default for key in keys if key.default and key.default is not NOTHING}


def unasked(kind: type, layouts: Mapping[type, Layout]) -> list[str]:
    return [key.name for key in layouts.get(kind, {}).get(UNASKED, ())]


def keys_of(kind: type, layouts: Mapping[type, Layout], within: Sequence[type] = ()) -> list[Key]:
    """Every key of the class: those that the game describes, and then the rest by their names."""
    declared = {n: each for n, each in fields_dict(resolve_types(kind)).items() if each.init}
    layout = layouts.get(kind, {})
    said = {key.name: (section, key) for section, keys in layout.items() for key in keys}
    for name in declared:
        said.setdefault(name, (_OTHERS, EntryKey(name, name.replace("_", " ").capitalize())))
    keys = []
    for name, (section, words) in said.items():
        if section == UNASKED or name not in declared:
            continue
        wanted, default = _unless_none(declared[name].type), declared[name].default
        if wanted in within:  # an entry within an entry holds no third
            continue
        if isinstance(default, Factory):  # type: ignore[arg-type]
            default = None
        field = Field(name, TEXT, words.label, words.hint, section, derived=name)
        keys.append(_key(field, words, wanted, default, layouts, (*within, kind)))
    return keys


def _key(
    field: Field,
    words: EntryKey,
    wanted: Any,
    default: object,
    layouts: Mapping[type, Layout],
    within: Sequence[type],
) -> Key:
    origin, inner = get_origin(wanted), get_args(wanted)
    if has(wanted):
        return Key(field._replace(kind=_TOML), "entry", default, keys_of(wanted, layouts, within))
    if origin is tuple and has(inner[0]):
        parts = keys_of(inner[0], layouts, within)
        columns = tuple(part.field._replace(derived="") for part in parts)
        return Key(field._replace(parts=columns), "records", default, parts)
    if origin is dict and inner == (str, int):
        return Key(field._replace(kind=_counts(_word(words))), "counts", default)
    if origin is tuple and inner[1:] == (...,) and (each := _kind(inner[0], words)):
        return Key(field._replace(kind=list_of(each)), "value", default)
    if kind := _kind(wanted, words):
        return Key(field._replace(kind=kind), "value", default)
    return Key(field._replace(kind=_TOML, help=field.help or "as TOML"), "toml", default)


def _unless_none(wanted: Any) -> Any:
    others = [each for each in get_args(wanted) if each is not NoneType]
    is_optional = get_origin(wanted) in (Union, UnionType) and len(others) == 1
    return others[0] if is_optional else wanted


def _kind(wanted: Any, words: EntryKey) -> Kind | None:
    if get_origin(wanted) is Literal:
        values = {str(each): each for each in get_args(wanted) if each != ""}
        helps = words.choices if isinstance(words.choices, Mapping) else {}
        kind = one_of("such choice as", {word: helps.get(word, "") for word in values})
        return kind._replace(read=lambda word, scope: values[kind.read(word, scope)])
    if wanted == int | str:
        return Kind(_number_or_text)
    if wanted is str:
        return _word(words)
    return {bool: YES_OR_NO, int: number(-limits.NUMBER), float: Kind(_fraction)}.get(wanted)


def _word(words: EntryKey) -> Kind:
    if words.names_effects:
        return one_of("effect", _effects)
    kind = one_of("such choice as", words.choices)
    if words.choices and not words.is_open:
        return kind
    return kind._replace(
        read=lambda word, scope: exact(word, words.choices) or TEXT.read(word, scope)
    )


def _effects(scope: Scope) -> dict[str, str]:
    return {name: rule.text for name, rule in scope.table.rules.effects(scope.table).items()}


def _counts(names: Kind) -> Kind:
    """`will=8,shield`: a name alone counts 1, and may have a detail after a colon."""

    def read(word: str, scope: Scope) -> str:
        found = re.fullmatch(r"(.*?)(:.*?)?(?:[ =]+d?([+-]?[0-9]+))?", word.strip(), re.DOTALL)
        assert found
        count = read_number(found[3] or "1")
        return f"{names.read(found[1], scope)}{(found[2] or '').lower()}={count}"

    return list_of(names._replace(read=read))


def _number_or_text(word: str, scope: Scope) -> object:
    """The entry's class checks the text, which may be dice or name a figure."""
    is_number = re.fullmatch(r"[+−-]?[0-9]+", word)
    return (number(-limits.NUMBER) if is_number else TEXT).read(word, scope)


def _fraction(word: str, scope: Scope) -> float:
    if not re.fullmatch(r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})", word):
        raise Refusal(f"{quoted(word)} should be a number, such as 0.5.")
    return int(value) if (value := float(word)).is_integer() else value


def read_toml(text: str) -> Any:
    try:
        value = tomllib.loads(f"value = {text}")["value"]
        json.dumps(value, allow_nan=False)
    except (ValueError, TypeError, RecursionError) as error:
        raise Refusal(f"{quoted(text)} is not a TOML value.") from error
    return value


_TOML = Kind(lambda word, scope: toml_value(read_toml(word)))
