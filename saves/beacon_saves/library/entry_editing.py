"""Changing one homebrew entry in a sheet's text, and leaving every other line as it is."""

import tomllib
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact

from .sheet_writing import homebrew_text, table_text
from .sheets import Sheet


def with_entry(sheet: Sheet, table: str, old: str, name: str, entry: Data | None) -> str:
    """The text with entry `old` changed and called `name`, or with None taken out.

    Each way is checked by reading its result, since TOML can say one thing in many shapes.
    """
    with suppress(ValueError, LookupError):
        before = tomllib.loads(sheet.text)
        table = next(key for key in before if exact(key, [table]))
        old = {key.strip().lower(): key for key in before[table]}[old]
        wanted = deepcopy(before)
        del wanted[table][old]
        if entry is not None:
            wanted[table][name] = entry
        for way in (_by_its_lines, _by_the_whole):
            with suppress(ValueError, LookupError):
                text = way(sheet.text, table, old, name, entry)
                if repr(_sorted({table: {}} | tomllib.loads(text))) == repr(_sorted(wanted)):
                    return text
    raise Refusal(f"{old} is laid out too unusually in {sheet.name}. Edit it there by hand.")


def _sorted(value: object) -> object:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return list(map(_sorted, value)) if isinstance(value, list) else value


def _headings(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The place of each heading, and its keys."""
    for place, text in enumerate(lines):
        if text.lstrip().startswith("["):
            with suppress(ValueError):
                inner, keys = tomllib.loads(text), []
                while inner and isinstance(inner, dict):
                    ((key, inner),) = inner.items()
                    keys.append(key)
                yield place, keys


def _by_its_lines(text: str, table: str, old: str, name: str, entry: Data | None) -> str:
    """Comments at the end of its lines are about what follows, so they are not touched."""
    lines = [f"{each}\n" for each in text.removesuffix("\n").split("\n")]
    headings = list(_headings(lines))
    own = [place for place, keys in headings if keys[:2] == [table, old]]
    start = own[0]
    end = next((p for p, _ in headings if p > start and p not in own), len(lines))
    while lines[end - 1].lstrip()[:1] in ("", "#"):
        end -= 1
    if entry is None:
        if start and not lines[start - 1].strip():
            start -= 1
        return "".join([*lines[:start], *lines[end:]])
    if name != old:
        new_key = homebrew_text({table: {name: {}}}).strip()[len(table) + 2 : -1]
        for place in own:
            before, dot, rest = lines[place].partition(".")
            written = next(
                key for key in (f'"{old}"', f"'{old}'", old) if key in rest or key == old
            )
            lines[place] = before + dot + rest.replace(written, new_key, 1)
    changed = _by_the_whole("".join(lines[start:end]), table, name, name, entry)
    return "".join([*lines[:start], changed, *lines[end:]])


def _by_the_whole(text: str, table: str, old: str, name: str, entry: Data | None) -> str:
    import tomlkit  # slow to import and to run, so only edits use it

    document: Any = tomlkit.parse(text)
    held = document[table][old]
    if entry is None or name != old:
        del document[table][old]
        added = "" if entry is None else homebrew_text({table: {name: entry}})
        return tomlkit.dumps(document) + added
    _revise(held, entry, tomlkit.parse(table_text("", entry)))
    return tomlkit.dumps(document)


def _revise(held: MutableMapping[str, Any], entry: Data, fresh: MutableMapping[str, Any]) -> None:
    for key in [key for key in held if key not in entry]:
        del held[key]
    for key, value in entry.items():
        if key not in held or held[key] != value:
            held[key] = fresh[key]
