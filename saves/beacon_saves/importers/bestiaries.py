"""JSON and YAML of any layout. Creatures are found by their labels, wherever they are nested."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from beacon_engine.game import Game
from beacon_engine.importing.headings import heading_key
from beacon_engine.importing.reading import Reading, check_count
from beacon_engine.model.errors import Refusal

from .entries import Entry, name_in, printed
from .foundry import is_foundry, read_actors
from .json_documents import load_json
from .labelling import (
    NO_STATISTICS,
    add_entry,
    check_game,
    is_whole,
    labels_of,
    laid_flat,
    stats_of,
)
from .yaml_documents import DEEPEST, InvalidYaml, PastLimit, load_yaml, too_deep
from .yaml_labels import read_labels

# Keys that group a creature's statistics, and keys that list creatures. Neither is a name.
_GROUPS = frozenset(
    ("stats", "statblock", "statistics", "attributes", "combat", "combatstats", "defense",
     "defence", "defenses", "defences", "offense", "offence", "system", "data", "fields",
     "properties")
)  # fmt: skip
_LISTS = frozenset(("monsters", "creatures", "bestiary", "npcs", "results", "actors"))
_VITAL = frozenset(("ac", "hd", "hp"))
_NESTED_LABEL = re.compile(
    r"^(?:[ \t]++|- ++)[^\s:][^\n:]{0,80}+:|^[^\n:]++: *+[\[{&]|\n---\n", re.M
)
_NOT_YAML = re.compile(r"^(?![\s#%]|-(?:\s|--|$)|\.\.\.|$|[^\n:|*>][^\n:]{0,80}+:(?:\s|$))", re.M)
_OF_A_NOTE = re.compile(r"""^["']?statblock["']?:[ \t]*+\S""", re.I | re.M)
_ONE_FENCE = re.compile(r"(\s*+)```(?:ya?ml)?(\n[^`]*+)```", re.I)
_TITLE = re.compile(r"\A(\s*+)[^\s#`~-][^\n:]*+(?=\n)")
_STAT_LINE = re.compile(r"\b(?:AC|HD)\b\W{0,4}[0-9]")


class _Found(NamedTuple):
    line: int
    name: str
    entry: Entry


class _Search:
    def __init__(self, game: Game[object], reading: Reading) -> None:
        self.game, self.reading, self.field_of = game, reading, labels_of(game)
        self.creatures: list[_Found] = []
        self.actors: list[tuple[int, Any]] = []
        self.has_stat_lines = False  # in text that is no part of a creature

    def among(self, siblings: list[tuple[int, str, Any]], depth: int = 0) -> None:
        """Look into each line, key and value. One that is named as its creature siblings are, and
        lacks their statistics, is reported too."""
        if depth > DEEPEST:
            raise too_deep()
        any_creature, lacking = False, []
        for outer_line, key, value in siblings:
            if isinstance(value, str):
                self.has_stat_lines |= _STAT_LINE.search(value) is not None
            if not value or not isinstance(value, dict | list):
                continue
            line, before = _line_of(value) or outer_line, self._count()
            if isinstance(value, dict) and is_foundry(value):
                self.actors.append((line, value))
                any_creature = True
            elif found := self._creature(line, key, value):
                self.creatures.append(found)
                any_creature = True
            else:
                inner = value.items() if isinstance(value, dict) else (("", v) for v in value)
                self.among([(line, k, each) for k, each in inner], depth + 1)
                if isinstance(value, dict) and before == self._count():
                    lacking.append((line, key, value))
            check_count(self._count(), self.reading.source)
        for line, key, value in lacking if any_creature else ():
            entry = self._flat(value)
            if name := ("" if key else name_in(value)) or (stats_of(entry) and _as_name(key)):
                self.creatures.append(_Found(line, name_in(value) or name, entry))

    def _count(self) -> int:
        return len(self.creatures) + len(self.actors)

    def _flat(self, labels: dict[str, Any]) -> Entry:
        level: list[Any] = [labels]
        for _ in range(DEEPEST):
            if not (level := [inner for each in level for inner in _inside(each)]):
                return laid_flat(labels, self.game)
        raise too_deep()

    def vitals(self, value: Any) -> set[str]:
        """The AC, HD and HP that a map has, or a list of single labels. In a game with
        no stat blocks of its own, any statistic will do."""
        if isinstance(value, list):
            singles = (each for each in value if isinstance(each, dict) and len(each) == 1)
            value = {k: v for each in singles for k, v in each.items() if isinstance(v, str)}
        if not isinstance(value, dict):
            return set()
        fields = {field for key in value if value[key] and (field := self.field_of(key))}
        return fields & _VITAL if self.game.importer.labels else fields - NO_STATISTICS

    def _creature(self, line: int, key: str, value: Any) -> _Found | None:
        labels = value if isinstance(value, dict) else {"stats": value}
        if any(heading_key(k) in _LISTS and isinstance(v, dict | list) for k, v in labels.items()):
            return None
        if not self.vitals(value):
            if not isinstance(value, dict):
                return None
            parts = {k: each for k, each in value.items() if self.vitals(each)}
            if not parts or any(
                isinstance(each, dict) and name_in(each) for each in parts.values()
            ):
                return None
            grouped = all(heading_key(k) in _GROUPS for k in parts)
            if not grouped and (len(parts) > 1 or not name_in(value)):
                return None
        entry, name = self._flat(labels), name_in(labels) or _as_name(key)
        if not self.game.importer.labels:
            check_game(entry, self.game, self.reading)
        if is_whole(entry, self.game) or (name and len(stats_of(entry)) > 2):
            return _Found(line, name, entry)
        return None

    def add_all(self, language: str) -> None:
        reading = self.reading
        reading.format = "Foundry VTT actors" if self.actors else language
        if self.actors:
            read_actors(self.actors, self.game, reading)
        for line, name, entry in self.creatures:
            add_entry(entry, name, line, "document", self.game, reading)
        reading.records.sort(key=lambda record: record.line)


def _line_of(value: Any) -> int:
    """YAML's maps know their line, and a list starts where its first map does."""
    return getattr(value[0] if isinstance(value, list) else value, "line", 0)


def _inside(value: Any) -> Iterator[Any]:
    inner = value.values() if isinstance(value, dict) else value
    return (each for each in inner if isinstance(each, dict | list))


def _as_name(key: str) -> str:
    known = heading_key(key)
    return "" if known in _GROUPS or known in _LISTS or known.isdecimal() else printed(key)


def _searched(documents: list[tuple[int, Any]], game: Game[object], reading: Reading) -> _Search:
    search = _Search(game, reading)
    search.among([(line, "", document) for line, document in documents])
    return search


def read_json(text: str, game: Game[object], reading: Reading) -> None:
    documents = load_json(text, reading)
    try:
        search = _searched(documents, game, reading)
    except PastLimit as refusal:
        raise Refusal(f"{reading.source}: {refusal}") from refusal
    search.add_all("JSON")


def read_yaml(text: str, game: Game[object], reading: Reading) -> bool:
    """Read a YAML bestiary. Returns False for any other text, though it may be valid YAML too."""
    if fenced := _ONE_FENCE.fullmatch(text):
        text = fenced[1] + fenced[2]
    text = _TITLE.sub(r"\1", text)
    if _NOT_YAML.search(text) or _OF_A_NOTE.search(text) or not _NESTED_LABEL.search(text):
        return False
    invalid_at = 0
    try:
        try:
            documents = load_yaml(text)
        except InvalidYaml as invalid:
            documents, invalid_at = read_labels(text), invalid.line
        search = _searched([(1, document) for document in documents], game, reading)
    except PastLimit as refusal:
        raise Refusal(f"{reading.source}: {refusal}") from refusal
    if not search.actors and not _is_bestiary(search, documents):
        return False
    if invalid_at:
        reading.note(invalid_at, "This is not valid YAML, so the file is read by its labels.")
    search.add_all("YAML")
    return True


def read_nested(labels: dict[str, Any], line: int, game: Game[object], reading: Reading) -> bool:
    """Read a fence that lists its creatures by name. Returns False for any other."""
    search = _Search(game, reading)
    if search.vitals(labels) or name_in(labels):
        return False
    search.among([(line, "", labels)])
    if not search.creatures or not all(found.name for found in search.creatures):
        return False
    for found in search.creatures:
        add_entry(found.entry, found.name, found.line, "fence", game, reading)
    return True


def _is_bestiary(search: _Search, documents: list[Any]) -> bool:
    """Notes with a label to a line, and front matter, have readers of their own."""
    if search.has_stat_lines or not search.creatures:
        return False
    if not all(found.name for found in search.creatures):
        return False
    maps = [document for document in documents if isinstance(document, dict)]
    if any(len(set(map(heading_key, each))) < len(each) and search.vitals(each) for each in maps):
        return False  # several creatures, one under the other
    return len(documents) == 1 or len(search.creatures) > 1
