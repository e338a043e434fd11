"""A rule in words: as the look-up has it, and key by key. And a refusal, laid at its field."""

import re
from collections.abc import Callable, Iterator, Sequence

from beacon_engine.game import Game
from beacon_engine.history.building import blank_scope
from beacon_engine.language.fields import BadField, spell
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.views import Line, Span, dim, joined, line
from beacon_engine.report.lookup import entries

from .form_fields import Key

_ENTRY_NAMED = re.compile(r"^\[\w+\.[^\]]*\]: ")
_KEY_AS_TOML = re.compile(r'\b([a-z_]+) = (?:\[?"([^"]*)"\]?|(\w+))')


def looked_up(game: Game[object], homebrew: Homebrew, table: str, name: str) -> list[Line]:
    """Its kind and its text, in the look-up's words."""
    every = entries(game, blank_scope(game, homebrew).table)
    found = (each for each in every if each.name == name and each.kind.split()[0] == table)
    if entry := next(found, None):
        return [[dim(entry.kind)], *([[Span(entry.text)]] if entry.text else [])]
    return [[dim(table)]]


def key_by_key(keys: Sequence[Key], entry: Data) -> list[Line]:
    """What the tracker will do, which an effect's own text may not say."""
    said = [
        line(dim(f"{key.field.label} "), _value(key, entry[key.name]))
        for key in keys
        if key.name in entry and key.name != "text"
    ]
    return [(), joined(said, " · ")] if said else []


def _value(key: Key, value: object) -> str:
    if key.shape == "entry":
        return "differs"
    text = key.text_of(value)
    if key.shape != "records":
        return str(text).replace(",", ", ")
    first, *others = key.inner

    def record(texts: Data) -> str:
        more = [f"{k.field.label.lower()} {texts[k.name]}" for k in others if k.name in texts]
        return f"{texts.get(first.name, '?')}" + (f" ({', '.join(more)})" if more else "")

    return ", ".join(map(record, text))


def check_by_field(check: Callable[[Data], object], keys: Sequence[Key], entry: Data) -> None:
    """Run `check`. An entry's class refuses it whole, so the key at fault is found by trial."""

    def fault(tried: Data) -> str:
        try:
            check(tried)
        except Refusal as refusal:
            return str(refusal)
        return ""

    if not (whole := fault(entry)):
        return
    problem, names = _ENTRY_NAMED.sub("", whole), [key.name for key in keys]

    def suspects() -> Iterator[str]:
        yield from (found[1] for found in _KEY_AS_TOML.finditer(problem) if found[1] in names)
        given = [name for name in reversed(names) if name in entry]
        without = {name: fault({k: v for k, v in entry.items() if k != name}) for name in given}
        yield from (name for name in given if not without[name])
        yield from (name for name in given if f"`{spell(entry[name])}`" in problem)
        changes = [name for name in given if without[name] != whole]
        yield from sorted(changes, key=lambda name: "is missing" in without[name])

    plain = _KEY_AS_TOML.sub(lambda found: found[2] or found[3] or "", problem)
    raise BadField(next(suspects(), "name"), plain)
