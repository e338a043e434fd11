"""Reading numbers, gear, damage and Shock as stat blocks print them."""

import re
from collections.abc import Callable, Mapping

from beacon_engine.dice.notation import plus
from beacon_engine.language.declare import Kind, Scope
from beacon_engine.language.kinds import YES_OR_NO, or_none, read_number
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, fold, pick, quoted, squash
from beacon_engine.model.views import Suggestion

from ..book import ANY_AC, WORDS_FOR_NONE, Weapon, parse_shock, read_dice, weapon_bonus
from ..book.hit_dice import hit_dice
from ..stats import book


def stat_block_number(around: str, example: str, least: int, most: int) -> Kind:
    """A number as stat blocks print it, such as `14+`. In `around`, `#` stands for the number."""
    pattern = re.compile(around.replace("#", "([+-]?[0-9]{1,9})"))

    def read(word: str, scope: Scope) -> int:
        if found := pattern.fullmatch(squash(word)):
            return read_number(found[1], least, most)
        try:
            read_number(word)
        except Refusal:
            raise Refusal(f"{quoted(word)} should be a whole number, such as {example}.") from None
        return read_number(word, least, most)

    return or_none(Kind(read))


_WHOLE_DICE = stat_block_number("#", "5, 5d8, 1+1 or 1/2", 0, limits.DICE)


def read_hit_dice(word: str, scope: Scope) -> object:
    """A count of d8s. Other dice stay as written, since they also give the hit points."""
    dice = hit_dice(word.strip())
    if dice is None or dice.rest.strip("* "):
        return _WHOLE_DICE.read(word, scope)
    count = _WHOLE_DICE.read(str(dice.dice), scope)
    return count if dice.hp is None else word.strip("* ")


def _gear(what: str, table_of: Callable[[Scope], Mapping[str, str]], *nothing: str) -> Kind:
    """A weapon or armor, by any prefix or as the book's tables list it: `Sword, Long`."""

    def read(word: str, scope: Scope) -> str:
        known = [*table_of(scope), "none"]
        if exact(word, nothing):
            return "none"
        noun, comma, adjective = word.partition(",")
        name = adjective + noun if comma else word
        return pick("unarmed" if fold(name) == "unarmedattack" else name, known, what)

    return Kind(read, lambda scope: [Suggestion(*pair) for pair in table_of(scope).items()])


def _shield(word: str, scope: Scope) -> bool | str:
    if size := exact(fold(word).removesuffix("shield"), ("small", "large")):
        return size
    try:
        return fold(word) != "none" and bool(YES_OR_NO.read(word, scope))
    except Refusal:
        raise Refusal(f"{quoted(word)} should be yes, no, small or large.") from None


def read_damage(word: str, scope: Scope) -> str:
    if squash(word) in WORDS_FOR_NONE and squash(word) != "0":
        return "none"
    if (bonus := weapon_bonus(word)) is not None:
        return plus("Wpn", bonus)
    if not re.match(r"[0-9(]|d[0-9%]", squash(word)):
        raise Refusal(f"{quoted(word)} is not damage. Write dice such as 1d8+1, or Wpn+1.")
    return read_dice(word)


def read_shock(word: str, scope: Scope) -> str:
    written = parse_shock(word)
    if written is None:
        return "none"
    points = plus("Wpn", written.points) if written.by_weapon else str(written.points)
    if written.limit is None:
        return points
    return f"{points}/{'-' if written.limit == ANY_AC else written.limit}"


def weapon_summary(weapon: Weapon) -> str:
    return f"{weapon.dmg}, {'no Shock' if weapon.shock == 'none' else f'Shock {weapon.shock}'}"


WEAPON = _gear("weapon", lambda s: {n: weapon_summary(w) for n, w in book(s.table).weapon.items()})


def _read_weapons(word: str, scope: Scope) -> str:
    """`long-sword+1,large-bow`. A comma may also be the book's own, as in `Sword, Long`."""

    def one(written: str) -> str:
        magical = re.fullmatch(r"(.+?)\s*\+\s*([0-9]+)\s*", written)
        name = str(WEAPON.read(magical[1] if magical else written, scope))
        bonus = read_number(magical[2], 0, 9) if magical else 0
        return f"{name}+{bonus}" if bonus and name != "none" else name

    parts, found = [part.strip() for part in re.split("[,;]", word) if part.strip()], []
    while parts:
        try:
            found.append(one(",".join(parts[:2])))
            del parts[:2]
        except Refusal:
            found.append(one(parts.pop(0)))
    return ",".join(name for name in dict.fromkeys(found) if name != "none") or "none"


WEAPONS = Kind(_read_weapons, WEAPON.suggestions, several=True)
ATTACK_BONUS = stat_block_number("#", "+4 (x2 goes in attacks=)", -99, 999)
ATTACKS = stat_block_number("[x×]?#", "2 or x2", 1, 99)
ARMOR = _gear(
    "armor",
    lambda s: {n: f"AC {a.ac}, {a.weight}" for n, a in book(s.table).armor.items()},
    "no",
    "no-armor",
)
SHIELD = Kind(_shield, lambda scope: map(Suggestion, ("yes", "no", "small", "large")))
