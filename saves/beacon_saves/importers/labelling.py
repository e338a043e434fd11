"""What an entry's labels mean to a game. One with no labels of its own goes by its headings."""

from functools import cache, lru_cache, partial

from beacon_engine.game import Game
from beacon_engine.games import every_game
from beacon_engine.importing.reading import Reading, Shape

from .columns import field_for, fields_among, wrong_game
from .entries import Entry, FieldOf

NO_STATISTICS = frozenset(("name", "notes", "other", "count"))


@cache
def labels_of(game: Game[object]) -> FieldOf:
    field_of = game.importer.field_of if game.importer.labels else partial(field_for, game=game)
    return lru_cache(maxsize=1024)(field_of)


def laid_flat(labels: dict[str, object], game: Game[object]) -> Entry:
    return Entry.of(labels, labels_of(game))


def stats_of(entry: Entry) -> set[str]:
    return entry.fields - NO_STATISTICS


def is_whole(entry: Entry, game: Game[object]) -> bool:
    """Whether an entry can stand as a creature: a stat block is an AC, and hit dice or points."""
    fields = stats_of(entry)
    if game.importer.labels:
        return "ac" in fields and not fields.isdisjoint(("hd", "hp"))
    return len(fields) > 1


def add_entry(
    entry: Entry, name: str, line: int, shape: Shape, game: Game[object], reading: Reading
) -> None:
    written = {"name": name} if name else {}
    if not stats_of(entry):
        reading.add(line, written, "It has a name and no statistics.", shape=shape)
    elif game.importer.labels:
        reading.add(line, written, shape=shape, labelled=entry.labelled, prose=entry.prose)
    else:
        check_game(entry, game, reading)
        for label, text in entry.labelled:
            if field := entry.field_of(label):
                written.setdefault(field, text)
            else:
                reading.ignored[label] = None
        reading.add(line, written | ({"notes": entry.prose} if entry.prose else {}), shape=shape)


def check_game(entry: Entry, game: Game[object], reading: Reading) -> None:
    """Refuse labels that fit another game better."""
    labels = [label for label, _ in entry.labelled]
    likeliest = max(every_game(), key=lambda other: len(fields_among(labels, other)))
    if len(fields_among(labels, likeliest)) > len(fields_among(labels, game)) + 1:
        raise wrong_game(f"{reading.source} is", likeliest.name, game)
