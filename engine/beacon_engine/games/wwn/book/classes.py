"""The classes, and what one of them, or a pair, gives at a level."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from attrs import Factory

from beacon_engine.model.data import Data, from_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import listing
from beacon_engine.rules.rulebook import read_data

from .files import PACKAGE

TOP_LEVEL = 10
"""The tables end here, and a higher level reads their last row."""


@frozen(kw_only=True)
class CharacterClass:
    """A class as it is when partial. Its `full` table replaces some keys when it is taken alone."""

    text: str
    kind: Literal["warrior", "expert", "mage"]
    attack: str  # a table of attack bonuses
    hit_die: int = 0  # added to each d6
    best_hit_die: int = 2  # whatever it is paired with
    shuns: str = ""  # a kind that it is never paired with
    bonus_foci: int = 0
    abilities: tuple[str, ...] = ()
    effort_skill: str = ""  # `order` is the one that the character chose
    effort_scores: tuple[str, ...] = ()
    casting: str = ""  # a table of castings
    traditions: tuple[str, ...] = ()  # whose spells it learns
    arts: tuple[tuple[str, ...], ...] = ()  # those that each level brings
    art_picks: tuple[int, ...] = (0,) * TOP_LEVEL  # how many have been chosen by each level


class Casting(NamedTuple):
    spell_level: int  # the highest
    castings: int
    prepared: int
    by_points: bool  # a spell costs its level, and Int adds to the castings and the prepared


@frozen(kw_only=True)
class Training:
    """All that a character's classes give at their level. With no class it is empty."""

    classes: Mapping[str, CharacterClass] = Factory(dict)
    attack: int = 0  # the base attack bonus
    hit_die: int = 0  # added to each d6
    abilities: tuple[str, ...] = ()
    killing_blow: int = 0  # added to damage and Shock
    casting: Casting | None = None
    arts: tuple[str, ...] = ()  # those that come unchosen
    art_picks: int = 0
    focus_picks: int = 0
    own: Mapping[str, str] = Factory(dict)  # from a class's own tables, such as `punch-damage`

    @property
    def title(self) -> str:
        """`High Mage`, or `Expert/Healer`."""
        return "/".join(map(title_of, self.classes))

    @property
    def traditions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(t for each in self.classes.values() for t in each.traditions))


def title_of(name: str) -> str:
    return name.replace("-", " ").title()


def _tables() -> Data:
    return read_data(PACKAGE, "classes.toml")


@cache
def character_classes() -> dict[str, CharacterClass]:
    return {name: _read(name, full=False) for name in _tables()["class"]}


def class_abilities() -> dict[str, str]:
    return dict(_tables()["ability"])


def may_be_full(name: str) -> bool:
    return "full" in _tables()["class"][name]


def _read(name: str, full: bool) -> CharacterClass:
    written = _tables()["class"][name]
    keys = {key: value for key, value in written.items() if key not in ("full", "own")}
    return from_data(keys | (written.get("full", {}) if full else {}), CharacterClass)


def check_classes(names: Sequence[str]) -> None:
    if len(names) > 2 or len(set(names)) < len(names):
        raise Refusal("Give one class, or two different partial ones, such as expert,healer.")


def is_full(names: Sequence[str]) -> bool:
    """A class that is only ever partial stays so when it is taken alone."""
    return len(names) == 1 and names[0] in character_classes() and may_be_full(names[0])


def objection(names: Sequence[str]) -> str:
    """Why the book does not allow this class alone, or these two together, if it does not."""
    pair = [character_classes()[name] for name in names if name in character_classes()]
    if pair and len(names) == 1 and not is_full(names):
        usual = listing(f"`{names[0]},{other}`" for other in ("expert", "warrior"))
        return f"{title_of(names[0])} is only a partial class. It is usually paired, as {usual}."
    both = listing(map(title_of, names), "and")
    if any(one.shuns == other.kind for one in pair for other in pair):
        return f"The book does not pair {both}: a Mageslayer takes no Mage class."
    if "invoker" in names and sum(bool(each.casting) for each in pair) == 2:
        return f"The book does not pair {both}: an Invoker takes no other class that casts."
    return ""


@cache
def training(names: tuple[str, ...], level: int, schooling: str = "") -> Training:
    """`schooling` is an Invoker's Traditional Education, which adds that class's first level."""
    if not (known := [name for name in names if name in character_classes()]):
        return Training()
    classes = {name: _read(name, full=is_full(names)) for name in known}
    each, tables, row = classes.values(), _tables(), min(level, TOP_LEVEL) - 1
    studies = [(one, row) for one in each]
    if "invoker" in names and schooling in character_classes():
        studies.append((_read(schooling, full=is_full(names)), 0))
    abilities = tuple(ability for one in each for ability in one.abilities)
    return Training(
        classes=classes,
        attack=max(tables["attack"][one.attack][row] for one in each),
        hit_die=min(max(one.hit_die for one in each), *(one.best_hit_die for one in each)),
        abilities=abilities,
        killing_blow=(level + 1) // 2 if "killing-blow" in abilities else 0,
        casting=_casting([one.casting for one in each if one.casting], row),
        arts=tuple(art for one, at in studies for gained in one.arts[: at + 1] for art in gained),
        art_picks=sum(one.art_picks[at] for one, at in studies),
        focus_picks=tables["focus"]["picks"][row] + sum(one.bonus_foci for one in each),
        own={
            column: str(rows[row])
            for name in known
            for column, rows in tables["class"][name].get("own", {}).items()
        },
    )


def _casting(names: Sequence[str], row: int) -> Casting | None:
    if not names:
        return None
    table = _tables()["casting"]["dual" if len(names) > 1 else names[0]]
    spell_level, castings, prepared = (table[key][row] for key in Casting._fields[:3])
    return Casting(spell_level, castings, prepared, table.get("by_points", False))
