"""Matching a table's headings to a game's fields."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache

from beacon_engine.game import Game
from beacon_engine.games import GAMES, every_game
from beacon_engine.language.fields import sheet_fields
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, quoted

from . import wwn

MOST_COLUMNS = 200
# An alias counts only in a game that has the field, and never over a field's own name or label.
_ALIASES = {
    "name": "creature, creature name, monster, monster name, npc, character, combatant, enemy, foe",
    "count": "quantity, qty, number",
    "hp": "hit points, health",
    "armor": "armour",
    "defense": "defence, def, defenses",
    "resistant": "resistance, resistances",
    "vulnerable": "vulnerability, vulnerabilities",
    "attack": "attacks",
    "hd": "hit dice, hit die",
    "ac": "armor class, armour class, aac",
    "atk": "ab, attack, attack bonus, att, to hit, hit bonus",
    "attacks": "dmg num attacks, num attacks, no attacks, number of attacks",
    "dmg": "damage",
    "speed": "movement, mv",
    "ml": "morale",
    "inst": "instinct",
    "skill": "skills, skill bonus",
    "save": "saves, sv, saving throw",
    "adef": "arcane defense",
    "initiative": "init",
    "strength": "str",
    "mobility": "mob",
    "intellect": "int",
}
# Close enough to a field to pass for a slip, but plainly something else.
_NOT_OURS = frozenset(
    ("id", "xp", "cr", "type", "kind", "size", "note", "notes", "reward", "species", "source",
     "page", "role", "race", "tags", "game", "side", "status", "spells", "slug")
)  # fmt: skip


@lru_cache(maxsize=256)
def _key(heading: str) -> str:
    return re.sub(r"\W", "", fold(heading[: limits.NAME]))


@cache
def _known(game: Game[object]) -> dict[str, str]:
    fields = sheet_fields(game)
    known = {
        _key(alias): field.name
        for field in fields
        for alias in _ALIASES.get(field.name, field.name).split(",")
    }
    known |= {_key(field.label): field.name for field in fields}
    known |= {_key(field.name): field.name for field in fields}
    if game.name == wwn.GAME:
        known |= {_key(alias): part for alias, part in wwn.HEADINGS.items()}
    return known


def field_for(heading: str, game: Game[object]) -> str | None:
    """`Atk.`, `Hit Points` and `Move (ft)` are all understood."""
    known = _known(game)
    return known.get(_key(heading)) or known.get(_key(heading.partition("(")[0]))


def fields_among(cells: Sequence[str], game: Game[object]) -> set[str]:
    return {field for cell in cells[:MOST_COLUMNS] if cell and (field := field_for(cell, game))}


def is_not_ours(heading: str) -> bool:
    return _key(heading) in _NOT_OURS


def slip_for(word: str, names: Iterable[str]) -> str | None:
    """The name that a word most likely misspells. Stricter than a suggestion need be."""
    key, known = _key(word), list(names)
    if is_not_ours(word):
        return None
    swapped = (name for name in known if sorted(name) == sorted(key))
    return next(swapped, None) or next(iter(get_close_matches(key, known, 1, 0.75)), None)


def some_headings(game: Game[object]) -> str:
    return ",".join(["name", *[field.name for field in game.fields if field.in_form][:3]])


def match(headings: Sequence[str], game: Game[object]) -> list[str | None]:
    """Each column's field; None for one that is not ours."""
    if len(headings) > MOST_COLUMNS:
        raise Refusal(f"That header is past the limit of {MOST_COLUMNS} columns.")
    fields = [field_for(heading, game) for heading in headings]
    strangers = [h for h, field in zip(headings, fields, strict=True) if h and not field]
    if strangers:
        _check_game(headings, game)
    lacking = {key: field for key, field in _known(game).items() if field not in fields}
    for heading in strangers:
        if meant := slip_for(heading, lacking):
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
