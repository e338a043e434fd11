"""The fields of `add` and `set`, and how they become statistics."""

import re

from attrs import evolve, fields_dict

from beacon_engine.language.damage_types import damage_type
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

from .rules.harm import after_hp_change, set_hp
from .rules.phases import NUMBERS, PHASES, titled
from .stats import Combatant, Sheet, Stats, Table, book, state

DAMAGE_TYPES = {
    "physical": "or any other word",
    "discord": "passes Armor, and is counted",
    "stress": "Stress in place of damage",
}
_MAXIMUM_OF = {"hp": "max_hp", "mp": "max_mp", "recoveries": "max_recoveries"}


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


def _size(word: str, scope: Scope) -> int:
    return 0 if word.strip() in ("1/2", "½", "0.5", ".5") else read_number(word, 0, 20)


DAMAGE_TYPE = Kind(_damage_type, lambda scope: [Suggestion(*pair) for pair in DAMAGE_TYPES.items()])
TYPED_DAMAGE_TYPE = damage_type(DAMAGE_TYPE, ("discord", "stress"))
WEAPON = one_of("weapon", lambda s: {name: str(w) for name, w in book(s.table).weapon.items()})
_ABILITY = one_of("ability", lambda s: {name: str(a) for name, a in book(s.table).ability.items()})
_INITIATIVE = Kind(
    _initiative, lambda s: [Suggestion(str(n), titled(p)) for p, n in NUMBERS.items()]
)
_BONUS, _COUNT = number(-99, 99), number(0, 999)


def _statistic(name: str, kind: Kind, label: str, help: str, section: str) -> Field:
    """A field whose present value the form shows while it is left empty."""
    return Field(name, kind, label, help, section, derived=name)


def _maximum(name: str, kind: Kind, label: str, section: str) -> Field:
    return Field(name, kind, label, "", section, in_form=False, derived=name)


FIELDS = (
    _statistic("hp", number(), "HP", "hit points", "Basics"),
    _maximum("max_hp", number(1), "Maximum HP", "Basics"),
    _statistic(
        "initiative", _INITIATIVE, "Initiative", "an NPC's phase; 3,7 is an elite", "Basics"
    ),
    _statistic("dodge", or_none(_COUNT), "Dodge", "what an attack must reach", "Defense"),
    _statistic("adef", or_none(_COUNT), "A-Def", "what an aetheric attack must reach", "Defense"),
    _statistic("armor", _COUNT, "Armor", "comes off damage, and adds to Focus", "Defense"),
    _statistic("bulk", _BONUS, "Bulk", "for checks, saves and concentration", "Defense"),
    _statistic("agility", or_none(_BONUS), "Agility", "for checks, saves and hiding", "Defense"),
    _statistic("mind", or_none(_BONUS), "Mind", "for checks, saves and Search", "Defense"),
    _statistic("size", or_none(Kind(_size)), "Size", "for a Shove; 0 is Size 1/2", "Defense"),
    _statistic(
        "max_stress", or_none(number(1)), "Stress limit", "past it, an Overstress", "Defense"
    ),
    _statistic("grit", _BONUS, "Grit", "added to attacks", "Offense"),
    Field("dmg", or_none(AMOUNT_OR_DICE), "Damage", "dice or a number; else d3", "Offense"),
    Field("dmg_type", or_none(DAMAGE_TYPE), "Damage type", "any word; else physical", "Offense"),
    Field("ranged", YES_OR_NO, "Ranged", "its attack is a Volley", "Offense"),
    Field("aetheric", YES_OR_NO, "Aetheric", "its attack goes against A-Def", "Offense"),
    Field("weapon", list_of(WEAPON), "Weapons", "from homebrew, with commas between", "Offense"),
    Field(
        "abilities", list_of(_ABILITY), "Abilities", "from homebrew, with commas between", "Offense"
    ),
    _statistic(
        "save_target", or_none(_COUNT), "Save target", "for saves that it forces", "Offense"
    ),
    _statistic("mp", _COUNT, "MP", "pays for spells", "Reserves"),
    _maximum("max_mp", _COUNT, "Maximum MP", "Reserves"),
    _statistic("recoveries", _COUNT, "Recoveries", "each restores all HP in a Refresh", "Reserves"),
    _maximum("max_recoveries", _COUNT, "Recoveries in all", "Reserves"),
    _statistic(
        "surge_level", number(0, 3), "Surge level", "0 to 3: sets a Surge's cost", "Reserves"
    ),
    _statistic(
        "max_wounds", or_none(number(1, 99)), "Out at Wound", "not from the book", "Reserves"
    ),
    *(
        _statistic(name, number(), name.capitalize(), "", "At present")
        for name in ("stress", "overstress", "wounds", "discord", "focus")
    ),
)


def _revised(stored: Data, given: Data) -> Sheet:
    """A stored sheet with the given fields laid over it. `none` gives a field back its default."""
    merged = stored | {name: given[name] for name in fields_dict(Sheet) if name in given}
    return from_data({k: v for k, v in merged.items() if v not in ("none", [])}, Sheet)


def _with_current_values(stats: Stats, given: Data) -> Stats:
    return evolve(
        stats,
        hp=given.get("hp", stats.hp),
        mp=given.get("mp", stats.mp),
        recoveries=given.get("recoveries", stats.recoveries),
        stress=given.get("stress", stats.stress),
        overstress=given.get("overstress", stats.overstress),
        wounds=given.get("wounds", stats.wounds),
        discord=given.get("discord", stats.discord),
        focus=given.get("focus", stats.focus),
        surge_level=given.get("surge_level", stats.surge_level),
    )


def create(name: str, given: Data) -> Stats:
    given = {most: given[pool] for pool, most in _MAXIMUM_OF.items() if pool in given} | given
    if "max_hp" not in given:
        raise BadField("hp", f"{name} needs hit points. Give hp=10, say.")
    if given.get("hp", 1) < 1:
        raise BadField("hp", "A newcomer has at least 1.")
    sheet = _revised({}, given)
    unhurt = Stats(sheet, hp=sheet.max_hp, mp=sheet.max_mp, recoveries=sheet.max_recoveries)
    return _with_current_values(unhurt, given)


def edit(table: Table, who: Combatant, given: Data) -> None:
    old = who.stats
    sheet = _revised(to_data(old.sheet), given)
    sheet = evolve(
        sheet,
        max_mp=max(sheet.max_mp, given.get("mp", 0)),
        max_recoveries=max(sheet.max_recoveries, given.get("recoveries", 0)),
    )
    capped = evolve(
        old,
        sheet=sheet,
        hp=min(old.hp, given.get("max_hp", old.hp)),
        mp=min(old.mp, given.get("max_mp", old.mp)),
        recoveries=min(old.recoveries, given.get("max_recoveries", old.recoveries)),
    )
    who.stats = _with_current_values(capped, given)
    hp, wounds = who.stats.hp, who.stats.wounds
    if who.pc and not old.hp:  # a PC who is out comes back by either `hp` or `wounds`
        if given.get("hp") and not given.keys() & {"wounds", "max_wounds"}:
            wounds = min(wounds, sheet.max_wounds - 1)
            who.stats = evolve(who.stats, wounds=wounds)
        hp = hp or sheet.max_hp
    set_hp(table, who, hp)
    after_hp_change(table, who, wounds)
    if "hp" in given and hp > sheet.max_hp and state(who) == "up":
        table.warn(f"{who} is above the maximum of {sheet.max_hp} HP.")
    if given.keys() & {"stress", "max_stress"} and who.stats.stress > sheet.max_stress:
        table.warn(f"{who} is past the limit of {sheet.max_stress} Stress.")


def describe(who: Combatant) -> Data:
    described = to_data(who.stats.sheet)
    described |= {
        pool: described.pop(most) for pool, most in _MAXIMUM_OF.items() if most in described
    }
    if not who.pc:
        described["initiative"] = list(who.stats.sheet.initiative)
    if who.stats.surge_level:
        described["surge_level"] = who.stats.surge_level
    return {field.name: described[field.name] for field in FIELDS if field.name in described}
