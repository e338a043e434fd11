"""Matching a table's headings to a game's fields."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

from beacon_engine.game import Game
from beacon_engine.games import GAMES, every_game
from beacon_engine.importing.headings import heading_key, slip_for
from beacon_engine.language.fields import sheet_fields
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import quoted

MOST_COLUMNS = 200
_SHARED_HEADINGS = {
    "name": (
        "creature", "creature name", "monster", "monster name", "npc", "character", "combatant",
        "enemy", "foe",
    ),
    "count": ("quantity", "qty", "number"),
}  # fmt: skip


@cache
def _known(game: Game[object]) -> dict[str, str]:
    """The field that each heading gives. A game's own headings win over names and labels."""
    fields = sheet_fields(game)
    return {
        **_by_heading(_SHARED_HEADINGS),
        **{heading_key(field.label): field.name for field in fields},
        **{heading_key(field.name): field.name for field in fields},
        **_by_heading(game.importer.headings),
    }


def _by_heading(headings: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {heading_key(heading): field for field, each in headings.items() for heading in each}


@lru_cache(maxsize=4096)
def field_for(heading: str, game: Game[object]) -> str | None:
    """The field that a heading gives. Case, punctuation and a unit in brackets do not matter."""
    known = _known(game)
    return known.get(heading_key(heading)) or known.get(heading_key(heading.partition("(")[0]))


def fields_among(cells: Sequence[str], game: Game[object]) -> set[str]:
    return {field for cell in cells[:MOST_COLUMNS] if cell and (field := field_for(cell, game))}


def has_armor_class(game: Game[object]) -> bool:
    return "ac" in _known(game)


def make_a_creature(fields: Collection[str | None], game: Game[object]) -> bool:
    """Whether values for these fields are a creature's, where no name column says so."""
    has_health = "hd" in fields or "hp" in fields
    if has_armor_class(game):
        return has_health and "ac" in fields
    return len(set(fields) - {None, "name", "notes", "count"}) >= (2 if has_health else 3)


def example_header(game: Game[object]) -> str:
    """An example of a header, for messages."""
    plain = [field.name for field in game.fields if field.in_form and not field.makes_creature]
    return ",".join(["name", *plain[:3]])


def match(headings: Sequence[str], game: Game[object]) -> list[str | None]:
    """Each column's field; None for a column that gives none."""
    if len(headings) > MOST_COLUMNS:
        raise Refusal(f"That header is past the limit of {MOST_COLUMNS} columns.")
    fields = [field_for(heading, game) for heading in headings]
    unmatched = [h for h, field in zip(headings, fields, strict=True) if h and not field]
    if unmatched:
        _check_game(headings, game)
    not_meant = {*fields, *game.importer.loose}
    lacking = {key: field for key, field in _known(game).items() if field not in not_meant}
    for heading in unmatched:
        if game.importer.field_of(heading):  # `Save As` is known, though it gives no field
            continue
        if (meant := slip_for(heading, lacking)) and not _says_more(heading, meant):
            raise Refusal(
                f"There is no column {quoted(heading)}. Did you mean `{lacking[meant]}`? "
                "If it is something else, rename it `notes`."
            )
    for place, field in enumerate(fields):
        if field and (first := fields.index(field)) < place:
            raise Refusal(
                f"The columns {quoted(headings[first])} and {quoted(headings[place])} "
                f"both give `{field}`. Keep one."
            )
    return fields


def _says_more(heading: str, known: str) -> bool:
    """`initiativeBonus` is no slip for `initiative`: it is a column of its own."""
    key = heading_key(heading)
    return known in key and len(key) > len(known) + 2


def _check_game(headings: Sequence[str], game: Game[object]) -> None:
    """Refuse headings that fit another game much better."""
    likeliest = max(every_game(), key=lambda other: len(fields_among(headings, other)))
    ours, theirs = (len(fields_among(headings, each)) for each in (game, likeliest))
    if theirs > ours + 1:
        raise wrong_game("These columns are", likeliest.name, game)


def wrong_game(subject: str, other: str, game: Game[object]) -> Refusal:
    return Refusal(
        f"{subject} for another game ({GAMES.get(other, other)}), and this is {game.title}. "
        f"Import into `{other}` instead."
    )
