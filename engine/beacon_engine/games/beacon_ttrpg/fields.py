"""The fields of `add` and `set`, and how they become statistics."""

import re

from attrs import evolve, fields_dict

from beacon_engine.language.declare import Field, Kind, Scope
from beacon_engine.language.fields import BadField
from beacon_engine.language.kinds import (
    AMOUNT_OR_DICE,
    YES_OR_NO,
    list_of,
    number,
    one_of,
    or_none,
    read_number,
)
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, pick, quoted
from beacon_engine.model.views import Suggestion

from .rules.harm import after_loss, set_hp
from .rules.phases import NUMBERS, PHASES, titled
from .stats import Combatant, Sheet, Stats, Table, book, state

DAMAGE_TYPES = {
    "physical": "or any other word",
    "discord": "passes Armor, and is counted",
    "stress": "Stress in place of damage",
}
_POOLS = ("hp", "mp", "recoveries")
_MARKS = ("stress", "overstress", "wounds", "discord", "focus", "surge_level")


def _damage_type(word: str, scope: Scope) -> str:
    word = word.strip().lower()
    if not re.fullmatch(r"[^\W\d_]+(?:['-][^\W\d_]+)*", word):
        raise Refusal(f"{quoted(word)} is not a damage type. Give one word, such as physical.")
    return next((known for known in DAMAGE_TYPES if known.startswith(word)), word)


def read_phase(word: str, scope: Scope) -> int:
    """By its name or its number."""
    if word[:1].isalpha():
        return NUMBERS[pick(word, PHASES, "phase")]
    return read_number(word, 1, len(PHASES))


def _initiative(word: str, scope: Scope) -> list[int]:
    if fold(word) == "none":
        return []
    parts = [part for part in re.split(r"[,;/&]|(?<=[0-9])\s+", word) if part.strip()]
    if not 1 <= len(parts) <= len(PHASES):
        raise Refusal("Give a phase from 1 to 8, or up to eight of them, such as 3,7.")
    return sorted(read_phase(part.strip(), scope) for part in parts)


DAMAGE_TYPE = Kind(_damage_type, lambda scope: [Suggestion(*pair) for pair in DAMAGE_TYPES.items()])
WEAPON = one_of("weapon", lambda s: {name: str(w) for name, w in book(s.table).weapon.items()})
_INITIATIVE = Kind(
    _initiative, lambda s: [Suggestion(str(n), titled(p)) for p, n in NUMBERS.items()]
)
_BONUS, _COUNT = number(-99, 99), number(0, 999)


def _figure(name: str, kind: Kind, label: str, help: str, section: str) -> Field:
    """One whose present value the form shows while it is left empty."""
    return Field(name, kind, label, help, section, derived=name)


def _most(name: str, kind: Kind, label: str, section: str) -> Field:
    return Field(name, kind, label, "", section, in_form=False, derived=name)


FIELDS = (
    _figure("hp", number(), "HP", "hit points", "Basics"),
    _most("max_hp", number(1), "Maximum HP", "Basics"),
    _figure("initiative", _INITIATIVE, "Initiative", "an NPC's phase; 3,7 is an elite", "Basics"),
    _figure("dodge", or_none(_COUNT), "Dodge", "what an attack must reach", "Defense"),
    _figure("adef", or_none(_COUNT), "A-Def", "what an aetheric attack must reach", "Defense"),
    _figure("armor", _COUNT, "Armor", "comes off damage, and adds to Focus", "Defense"),
    _figure("bulk", _BONUS, "Bulk", "added to concentration saves", "Defense"),
    _figure("max_stress", or_none(number(1)), "Stress limit", "past it, an Overstress", "Defense"),
    _figure("grit", _BONUS, "Grit", "added to attacks", "Offense"),
    Field("dmg", or_none(AMOUNT_OR_DICE), "Damage", "dice or a number; else d3", "Offense"),
    Field("dmg_type", or_none(DAMAGE_TYPE), "Damage type", "any word; else physical", "Offense"),
    Field("ranged", YES_OR_NO, "Ranged", "its attack is a Volley", "Offense"),
    Field("aetheric", YES_OR_NO, "Aetheric", "its attack goes against A-Def", "Offense"),
    Field("weapon", list_of(WEAPON), "Weapons", "from homebrew, with commas between", "Offense"),
    _figure("save_target", or_none(_COUNT), "Save target", "for saves that it forces", "Offense"),
    _figure("mp", _COUNT, "MP", "pays for spells", "Reserves"),
    _most("max_mp", _COUNT, "Maximum MP", "Reserves"),
    _figure("recoveries", _COUNT, "Recoveries", "each restores all HP in a Refresh", "Reserves"),
    _most("max_recoveries", _COUNT, "Recoveries in all", "Reserves"),
    _figure("surge_level", number(0, 3), "Surge level", "0 to 3: sets a Surge's cost", "Reserves"),
    _figure("max_wounds", or_none(number(1, 99)), "Out at Wound", "not from the book", "Reserves"),
    *(
        _figure(name, number(), name.capitalize(), "", "At present")
        for name in _MARKS
        if name != "surge_level"
    ),
)


def _revised(plain: Data, fields: Data) -> Sheet:
    """`none` gives a field back its default."""
    merged = plain | {name: fields[name] for name in fields_dict(Sheet) if name in fields}
    return from_data({k: v for k, v in merged.items() if v not in ("none", [])}, Sheet)


def _present(fields: Data) -> Data:
    return {name: fields[name] for name in (*_POOLS, *_MARKS) if name in fields}


def create(name: str, fields: Data) -> Stats:
    fields = {f"max_{pool}": fields[pool] for pool in _POOLS if pool in fields} | fields
    if "max_hp" not in fields:
        raise BadField("hp", f"{name} needs hit points. Give hp=10, say.")
    if fields.get("hp", 1) < 1:
        raise BadField("hp", "A newcomer has at least 1.")
    sheet = _revised({}, fields)
    full = {pool: getattr(sheet, f"max_{pool}") for pool in _POOLS}
    return Stats(sheet, **full | _present(fields))


def edit(table: Table, who: Combatant, fields: Data) -> None:
    old = who.stats
    sheet = _revised(to_data(old.sheet), fields)
    for pool in ("mp", "recoveries"):
        if fields.get(pool, 0) > getattr(sheet, f"max_{pool}"):
            sheet = evolve(sheet, **{f"max_{pool}": fields[pool]})
    capped = {
        pool: min(getattr(old, pool), fields[f"max_{pool}"])
        for pool in _POOLS
        if f"max_{pool}" in fields
    }
    who.stats = evolve(who.stats, sheet=sheet, **capped | _present(fields))
    hp, wounds = who.stats.hp, who.stats.wounds
    if who.pc and not old.hp:  # either way of bringing a PC back mends the other number
        if fields.get("hp") and not fields.keys() & {"wounds", "max_wounds"}:
            wounds = min(wounds, sheet.max_wounds - 1)
            who.stats = evolve(who.stats, wounds=wounds)
        hp = hp or sheet.max_hp
    set_hp(table, who, hp)
    after_loss(table, who, wounds)
    if "hp" in fields and hp > sheet.max_hp and state(who) == "up":
        table.warn(f"{who} is above the maximum of {sheet.max_hp} HP.")
    if fields.keys() & {"stress", "max_stress"} and who.stats.stress > sheet.max_stress:
        table.warn(f"{who} is past the limit of {sheet.max_stress} Stress.")


def describe(who: Combatant) -> Data:
    plain = to_data(who.stats.sheet)
    plain |= {pool: plain.pop(f"max_{pool}") for pool in _POOLS if f"max_{pool}" in plain}
    if not who.pc:
        plain["initiative"] = list(who.stats.sheet.initiative)
    if who.stats.surge_level:
        plain["surge_level"] = who.stats.surge_level
    return {field.name: plain[field.name] for field in FIELDS if field.name in plain}
