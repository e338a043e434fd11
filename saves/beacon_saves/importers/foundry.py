"""Finding the actors in Foundry VTT's exports and packs. A game reads each one's statistics."""

from collections.abc import Iterable, Iterator
from typing import Any

from beacon_engine.game import Game
from beacon_engine.games import every_game
from beacon_engine.importing.documents import system_of, text_at, value_at
from beacon_engine.importing.reading import Reading, check_count
from beacon_engine.model.errors import Refusal

from .columns import wrong_game

_MARKS = frozenset(("_id", "_stats", "items", "prototypeToken", "flags", "effects"))


def is_foundry(document: dict[str, Any]) -> bool:
    """Whether a map is one of Foundry's documents, or the deletion of one."""
    system = system_of(document)
    return "$$deleted" in document or (
        isinstance(system, dict)
        and "type" in document
        and (not _MARKS.isdisjoint(document) or text_at(document, "type") in ("monster", "npc"))
        and (not _MARKS.isdisjoint(document) or not isinstance(system.get("hp"), str))
    )


def _latest(documents: Iterable[tuple[int, Any]], source: str) -> Iterator[tuple[int, Any]]:
    """A pack is a journal: a later line with the same id is an edit, or a deletion."""
    latest: dict[object, tuple[int, Any]] = {}
    for seen, (line, actor) in enumerate(documents, 1):
        check_count(seen, source)
        key = text_at(actor, "_id") or seen
        if value_at(actor, "$$deleted"):
            latest.pop(key, None)
        else:
            renamed = key in latest and text_at(latest[key][1], "name") != text_at(actor, "name")
            latest[seen if renamed else key] = (line, actor)
    return iter(latest.values())


def read_actors(documents: Iterable[tuple[int, Any]], game: Game[object], reading: Reading) -> None:
    """A game that lacks a reader borrows another's, so that a refusal can say whose file it is."""
    readers = ((each, each.importer.read_actor) for each in (game, *every_game()))
    reader, read_actor = next((each, read) for each, read in readers if read)
    for line, actor in _latest(documents, reading.source):
        named = {"name": text_at(actor, "name")}
        try:
            written = read_actor(actor, line, reading)
        except Refusal as refusal:
            reading.add(line, named, str(refusal), shape="actor")
            continue
        if reader is not game:
            raise wrong_game(f"{reading.source} is", reader.name, game)
        prose = written.pop("notes", "")
        reading.add(line, named | written, shape="actor", prose=prose)
