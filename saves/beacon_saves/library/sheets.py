"""Sheets: an encounter, a party or a bestiary written by hand in TOML."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from beacon_engine.game import Game
from beacon_engine.games import game_name
from beacon_engine.history.building import Builder, check_homebrew
from beacon_engine.language.fields import BadField, spell
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Homebrew
from beacon_engine.model.text import clean, exact, fold, unknown

from .. import disk
from ..toml_text import parse_toml

_OWN_KEYS = {"game": "game", "title": "title", "combatant": "combatant", "combatants": "combatant"}
_OWN_KEYS |= {"library": "library", "option": "options", "options": "options"}
_OWN_KEYS |= {"brief": "brief", "when": "when", "clock": "clock", "clocks": "clock"}
_OWN_KEYS |= {"creature": "creature", "creatures": "creature"}
_ENTRY = re.compile(r"\s*\[\[\s*combatants?\s*\]\]", re.IGNORECASE)


def text_only(value: Any) -> Any:
    """Homebrew goes into an encounter's file, which holds clean text and no dates."""
    if isinstance(value, dict):
        return {clean(key).strip().lower(): text_only(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [text_only(inner) for inner in value]
    return value if isinstance(value, int) else clean(str(value))


class Sheet:
    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self._own: Data = {}
        self._tables: Data = {}
        for key, value in parse_toml(text, name).items():
            if own := _OWN_KEYS.get(fold(key)):
                both = isinstance(value, list) and isinstance(self._own.get(own), list)
                self._own[own] = self._own[own] + value if both else value
            else:
                self._tables[key] = value
        entries = self._own.get("combatant", [])
        self.entries: list[Data] = [entries] if isinstance(entries, dict) else entries
        if not isinstance(self.entries, list) or not all(isinstance(e, dict) for e in self.entries):
            raise self.fault("Begin each combatant with a line [[combatant]].", key="combatant")

    @classmethod
    def read(cls, path: Path) -> "Sheet":
        return cls(disk.read_text(path), str(path))

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def where(self, entry: int | None = None, key: str = "") -> str:
        """TOML readers keep no places, so the line is found again by its look."""
        starts = [n for n, line in enumerate(self._lines) if _ENTRY.match(line)]
        span = range(len(self._lines))
        if entry is not None and entry < len(starts):
            span = range(starts[entry], [*starts, span.stop][entry + 1])
        found = span.start
        for word in filter(None, key.split(".")):
            found = self._line_of(word, range(found, span.stop))
        return f"{self.name}, line {found + 1}"

    def _line_of(self, word: str, span: range) -> int:
        """A key of the table that the span begins in, or any heading within it."""
        in_table = True
        for number in span:
            line = self._lines[number].partition("=")[0].strip()
            heading = line.startswith("[")
            in_table = in_table and (number == span.start or not heading)
            if (in_table or heading) and fold(word) in map(fold, re.split(r'[.\[\]"]', line)):
                return number
        return span.start

    def fault(self, problem: object, entry: int | None = None, key: str = "") -> Refusal:
        if isinstance(problem, BadField):
            inner = re.match(r"(\w+): ", problem.problem)
            key = problem.field + (f".{inner[1]}" if inner else "")
        return Refusal(f"{self.where(entry, key)}: {problem}")

    @property
    def game(self) -> str | None:
        try:
            return game_name(spell(self._own["game"])) if "game" in self._own else None
        except Refusal as refusal:
            raise self.fault(refusal, key="game") from refusal

    @property
    def title(self) -> str:
        return spell(self._own.get("title", ""))

    @property
    def uses_library(self) -> bool:
        return spell(self._own.get("library", True)).lower() not in ("no", "false")

    def homebrew(self, game: Game[object]) -> Homebrew:
        """As written; `check_homebrew` says whether it has meaning."""
        homebrew: Homebrew = {}
        for key, entries in self._tables.items():
            table = exact(key, game.rules.rulebook.tables)
            if table is None:
                raise self.fault(
                    unknown(clean(key), [*_OWN_KEYS, *game.rules.rulebook.tables], "key"), key=key
                )
            if not isinstance(entries, dict) or not all(
                isinstance(e, dict) for e in entries.values()
            ):
                raise self.fault(f"Begin each entry with a line [{table}.its-name].", key=key)
            homebrew[table] = text_only(entries)
        return homebrew

    def check_homebrew(self, game: Game[object], homebrew: Homebrew) -> None:
        try:
            check_homebrew(game, homebrew)
        except Refusal as refusal:
            entry = re.match(r"\[\w+\.(.+?)\]|.*?`(.+?)`", str(refusal))
            raise self.fault(refusal, key=entry[1] or entry[2] if entry else "") from refusal

    def build(self, builder: Builder[object]) -> None:
        options = self._own.get("options", {})
        if not isinstance(options, dict):
            raise self.fault("House rules go under a line [options].", key="options")
        for name, value in options.items():
            try:
                builder.set_option(name.lower(), spell(value))
            except Refusal as refusal:
                raise self.fault(refusal, key=f"options.{name}") from refusal
        builder.know_creatures({name_of(entry): entry for entry in self._listed("creature")})
        self._each("clock", builder.add_clock)
        for number, entry in enumerate(self.entries):
            try:
                builder.add(entry)
            except Refusal as refusal:
                raise self.fault(refusal, number) from refusal
        self._each("when", builder.add_trigger)
        try:
            builder.set_brief(self._own.get("brief", ""))
        except Refusal as refusal:
            raise self.fault(str(refusal), key="brief") from refusal

    def _listed(self, table: str) -> list[Data]:
        listed = self._own.get(table, [])
        listed = [listed] if isinstance(listed, dict) else listed
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            raise self.fault(f"Begin each with a line [[{table}]].", key=table)
        return listed

    def _each(self, table: str, take: Callable[[Data], None]) -> None:
        for place, written in enumerate(self._listed(table)):
            try:
                take(written)
            except Refusal as refusal:
                heading = re.compile(rf"\s*\[+\s*{table}s?\s*\]", re.IGNORECASE)
                lines = [n for n, line in enumerate(self._lines, 1) if heading.match(line)]
                where = (
                    f"{self.name}, line {lines[place]}"
                    if place < len(lines)
                    else self.where(key=table)
                )
                raise Refusal(f"{where}: {refusal}") from refusal


def name_of(entry: Mapping[str, object]) -> str:
    return " ".join(spell(entry.get("name") or entry.get(exact("name", entry) or "", "")).split())
