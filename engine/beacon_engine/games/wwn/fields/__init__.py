"""The fields of `add` and `set`, and how they become statistics."""

import re
from collections.abc import Callable, Mapping

from attrs import evolve, fields_dict

from beacon_engine.dice.notation import plus
from beacon_engine.language.declare import Field, Kind, Scope
from beacon_engine.language.fields import BadField, records
from beacon_engine.language.kinds import TEXT, YES_OR_NO, number, or_none, read_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, fold, pick, quoted, squash
from beacon_engine.model.views import Suggestion

from ..book import ANY_AC, SCORES, WORDS_FOR_NONE, Weapon, parse_shock, read_dice, weapon_bonus
from ..rules.budgets import update_round
from ..rules.health import overrule_hp
from ..stats import Combatant, Sheet, Stats, Table, book
from . import character

HIT_DICE = "hit-dice"
"""The roll for hit points, which cannot share the field's name."""


def _stat_block_number(around: str, example: str, least: int, most: int) -> Kind:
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


def _read_damage(word: str, scope: Scope) -> str:
    if squash(word) in WORDS_FOR_NONE and squash(word) != "0":
        return "none"
    if (bonus := weapon_bonus(word)) is not None:
        return plus("Wpn", bonus)
    if not re.match(r"[0-9(]|d[0-9%]", squash(word)):
        raise Refusal(f"{quoted(word)} is not damage. Write dice such as 1d8+1, or Wpn+1.")
    return read_dice(word)


def _read_shock(word: str, scope: Scope) -> str:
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


_WEAPONS = Kind(_read_weapons, WEAPON.suggestions)
_ATTACK_BONUS = _stat_block_number("#", "+4 (x2 goes in attacks=)", -99, 999)
_ATTACKS = _stat_block_number("[x×]?#", "2 or x2", 1, 99)
_ARMOR = _gear(
    "armor",
    lambda s: {n: f"AC {a.ac}, {a.weight}" for n, a in book(s.table).armor.items()},
    "no",
    "no-armor",
)
_SHIELD = Kind(_shield, lambda scope: map(Suggestion, ("yes", "no", "small", "large")))

FIELDS = (
    Field("hp", number(), "HP", "rolled from the hit dice if left out", "Basics", derived="hp"),
    Field("max_hp", number(1), "Maximum HP", "", "Basics", in_form=False, derived="max_hp"),
    Field(
        "hd",
        _stat_block_number("#(?:d8|hd)?", "5 or 5d8", 0, limits.DICE),
        "Hit dice",
        "d8 each",
        "Basics",
    ),
    character.CLASS,
    Field("level", or_none(number(1, 99)), "Level", "a PC's; it sets the saves", "Basics"),
    Field(
        "ac",
        _stat_block_number(r"(?:ac)?#(?:a|\([^()]*\))?", "13 or 13a", -99, 99),
        "AC",
        "shield included; or name the armor",
        "Basics",
        derived="ac",
    ),
    Field("armor", _ARMOR, "Armor", "gives the AC, with Dex and shield", "Defense"),
    Field("shield", _SHIELD, "Shield", "stops one Shock a round", "Defense"),
    Field(
        "save",
        _stat_block_number(r"#\+?", "14 or 14+", 0, 99),
        "Save",
        "15 − half the hit dice if left out",
        "Defense",
        derived="save",
    ),
    Field(
        "atk",
        _ATTACK_BONUS,
        "Attack bonus",
        "the whole bonus",
        "Offense",
        derived="atk",
    ),
    Field(
        "attacks",
        _ATTACKS,
        "Attacks",
        "for one Main action",
        "Offense",
        derived="attacks",
    ),
    Field("weapon", _WEAPONS, "Weapons", "the first is in hand: long-sword+1,dagger", "Offense"),
    Field(
        "dmg",
        Kind(_read_damage),
        "Damage",
        "1d8+1, or Wpn+1",
        "Offense",
        derived="dmg",
    ),
    Field(
        "shock",
        Kind(_read_shock),
        "Shock",
        "2/13, 3/-, Wpn+1 or none",
        "Offense",
        derived="shock",
    ),
    Field(
        "skill",
        _stat_block_number("#", "+1", -9, 99),
        "Skill",
        "a creature's bonus; a PC's combat skill",
        "Offense",
        derived="skill",
    ),
    records(
        "attack",
        "Attack",
        'named attacks, such as "Bite, +5, 1d8, 2/15, x2"',
        Field("name", TEXT, "Name", "name an attack to add it, such as Bite"),
        Field("atk", _ATTACK_BONUS, "Attack bonus", "the creature's own if left out"),
        Field("dmg", Kind(_read_damage), "Damage", "1d8+1"),
        Field("shock", Kind(_read_shock), "Shock", "2/13, 3/- or none"),
        Field("attacks", _ATTACKS, "Attacks", "for one Main action"),
        Field("ranged", YES_OR_NO, "Ranged"),
        section="Offense",
    ),
    *character.TALENTS,
    Field("ml", or_none(number(0, 12)), "Morale", "flees when 2d6 passes it", "Behavior"),
    Field("inst", or_none(number(0, 10)), "Instinct", "rash on a d10 at or under it", "Behavior"),
    Field(
        "speed",
        _stat_block_number(r"[a-z]*#(?:(?:['′\"]|f|swim|climb|burrow).*)?", "30 or 30'", 0, 99_999),
        "Speed",
        "feet a Move",
        "Behavior",
        derived="speed",
    ),
    Field("alert", YES_OR_NO, "Alert", "goes first, and is never surprised", "Behavior"),
    Field("named", YES_OR_NO, "Named", "is mortally injured at 0 HP, as a PC is", "Behavior"),
    *(
        Field(name, or_none(number(1, 30)), score.capitalize(), "3 to 18", "Scores", derived=name)
        for name, score in SCORES.items()
    ),
    *character.SKILL_LEVELS,
    Field("effort", number(0, 99), "Effort", "points to commit", "Reserves"),
    Field("max_effort", number(0, 99), "Effort in all", "", "Reserves", in_form=False),
    Field("strain", number(0, 999), "System Strain", "", "Reserves", derived="strain"),
    Field(
        "max_strain",
        or_none(number(0, 999)),
        "Strain limit",
        "the Constitution score if left out",
        "Reserves",
        derived="max_strain",
    ),
    Field("veteran", YES_OR_NO, "Veteran's Luck", "a full Warrior has it", "Reserves"),
    Field(
        "initiative", number(-99, 999), "Initiative", "under individual initiative", in_form=False
    ),
    Field("main", number(0, 9), "Main actions", "left this round", in_form=False),
    Field("move", number(0, 9), "Move actions", "left this round (feet are speed=)", in_form=False),
)


def _revised(sheet: Sheet, fields: Data) -> Sheet:
    """The sheet with these fields written in. `none` empties one, but is a value of Shock."""
    written = to_data(sheet)
    if fields.get("armor", "none") != "none":
        written.pop("ac", None)
    for name, value in character.stored(sheet, fields).items():
        key = SCORES.get(name, name)
        if key == "shield" and isinstance(value, bool):
            written[key] = "yes" if value else ""
        elif value == "none" and key != "shock":
            written.pop(key, None)
        elif key in fields_dict(Sheet):
            written[key] = value
    return from_data(written, Sheet)


def _roll_hp(table: Table, name: str, hd: int) -> int:
    """The GM is never asked for this roll, or adding a horde would take twenty answers."""
    roll = table.roll(
        HIT_DICE, f"{hd}d8" if hd else "1", prompt=f"{name}, hit points", unasked=True
    )
    table.say(f"{name}'s HP: {roll}.")
    return max(1, roll.total)


def create(table: Table, name: str, fields: Data) -> Stats:
    most = {f"max_{key}": fields[key] for key in ("hp", "effort") if key in fields}
    sheet = _revised(Sheet(), most | fields)
    if "max_hp" not in most | fields:
        if sheet.hd is None:
            raise BadField("hp", f"{name} needs hit points. Give hp=6, say, or hit dice as hd=1.")
        sheet = evolve(sheet, max_hp=_roll_hp(table, name, sheet.hd))
    if fields.get("hp") == 0:
        raise BadField("hp", "A newcomer has at least 1.")
    return _with_current_values(Stats(sheet, fields.get("hp", sheet.max_hp)), fields)


def _with_current_values(stats: Stats, fields: Data) -> Stats:
    """Apply the fields that are not on the sheet: Effort and actions left, strain, initiative."""
    if "effort" in fields:
        most = max(stats.sheet.max_effort, fields["effort"])
        spent = most - fields["effort"]
        committed = (*stats.committed, *["day"] * spent)[:spent]
        stats = evolve(stats, sheet=evolve(stats.sheet, max_effort=most), committed=committed)
    main, move = fields.get("main", stats.round.main), fields.get("move", stats.round.move)
    return evolve(
        stats,
        round=evolve(stats.round, main=main, move=move),
        strain=fields.get("strain", stats.strain),
        initiative=fields.get("initiative", stats.initiative),
    )


def edit(table: Table, who: Combatant, fields: Data) -> None:
    sheet = _revised(who.stats.sheet, fields)
    hp = min(who.stats.hp, sheet.max_hp) if "max_hp" in fields else who.stats.hp
    who.stats = _with_current_values(evolve(who.stats, sheet=sheet, hp=hp), fields)
    if "attacks" in fields:
        update_round(who, attacks=min(who.stats.round.attacks, sheet.attacks))
    if "hp" in fields:
        overrule_hp(table, who, fields["hp"])


def describe(who: Combatant) -> Data:
    written = to_data(who.stats.sheet)
    written |= {name: written[score] for name, score in SCORES.items() if score in written}
    written |= {"hp": who.stats.sheet.max_hp, "effort": written.pop("max_effort", None)}
    written |= character.described(who.stats.sheet)
    written |= {"max_hp": None, "shield": written.get("shield") == "yes" or written.get("shield")}
    return {
        field.name: written[field.name] for field in FIELDS if written.get(field.name) is not None
    }
