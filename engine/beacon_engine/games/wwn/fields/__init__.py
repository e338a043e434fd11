"""The fields of `add` and `set`, and how they become statistics."""

from attrs import evolve, fields_dict

from beacon_engine.language.declare import Field, Kind
from beacon_engine.language.fields import BadField, records
from beacon_engine.language.kinds import TEXT, YES_OR_NO, number, or_none, read_number
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.text import fold

from ..book import SCORES
from ..book.classes import objection
from ..book.hit_dice import hit_dice
from ..rules.advancement import hp_at_a_new_level, roll_hp
from ..rules.budgets import update_round
from ..rules.health import overrule_hp
from ..stats import Combatant, Sheet, Stats, Table
from . import character
from .kinds import (
    ARMOR,
    ATTACK_BONUS,
    ATTACKS,
    SHIELD,
    WEAPON,
    WEAPONS,
    read_damage,
    read_hit_dice,
    read_shock,
    stat_block_number,
    weapon_summary,
)
from .talents import warn_of_unknown

__all__ = ["FIELDS", "WEAPON", "create", "describe", "edit", "weapon_summary"]

_ROLL_HP = ("max_hp", "roll")
_ON_THE_SHEET = frozenset(fields_dict(Sheet))
_BLANK = Sheet()

FIELDS = (
    Field("hp", number(), "HP", "else rolled, by hit dice or class", "Basics", derived="hp"),
    Field(
        "max_hp",
        Kind(lambda word, scope: "roll" if fold(word) == "roll" else read_number(word, 1)),
        "Maximum HP",
        "`roll` rolls a class's for a new level",
        "Basics",
        in_form=False,
        derived="max_hp",
    ),
    Field(
        "hd",
        Kind(read_hit_dice),
        "Hit dice",
        "d8 each",
        "Basics",
    ),
    Field("level", or_none(number(1, 99)), "Level", "a PC's; for saves and the class", "Basics"),
    Field(
        "ac",
        stat_block_number(r"(?:ac)?#(?:a|\([^()]*\))?", "13 or 13a", -99, 99),
        "AC",
        "shield included; or name the armor",
        "Basics",
        derived="ac",
    ),
    character.CLASS,
    Field("armor", ARMOR, "Armor", "gives the AC, with Dex and shield", "Defense"),
    Field("shield", SHIELD, "Shield", "stops one Shock a round", "Defense"),
    Field(
        "save",
        stat_block_number(r"#\+?", "14 or 14+", 0, 99),
        "Save",
        "15 − half the hit dice if left out",
        "Defense",
        derived="save",
    ),
    Field(
        "atk",
        ATTACK_BONUS,
        "Attack bonus",
        "the whole bonus",
        "Offense",
        derived="atk",
    ),
    Field(
        "attacks",
        ATTACKS,
        "Attacks",
        "for one Main action",
        "Offense",
        derived="attacks",
    ),
    Field("weapon", WEAPONS, "Weapons", "the first is in hand: long-sword+1,dagger", "Offense"),
    Field(
        "dmg",
        Kind(read_damage),
        "Damage",
        "1d8+1, or Wpn+1",
        "Offense",
        derived="dmg",
    ),
    Field(
        "shock",
        Kind(read_shock),
        "Shock",
        "2/13, 3/-, Wpn+1 or none",
        "Offense",
        derived="shock",
    ),
    Field(
        "skill",
        stat_block_number("#", "+1", -9, 99),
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
        Field("atk", ATTACK_BONUS, "Attack bonus", "the creature's own if left out"),
        Field("dmg", Kind(read_damage), "Damage", "1d8+1"),
        Field("shock", Kind(read_shock), "Shock", "2/13, 3/- or none"),
        Field("attacks", ATTACKS, "Attacks", "for one Main action"),
        Field("ranged", YES_OR_NO, "Ranged"),
        section="Offense",
    ),
    Field("ml", or_none(number(0, 12)), "Morale", "flees when 2d6 passes it", "Behavior"),
    Field("inst", or_none(number(0, 10)), "Instinct", "rash on a d10 at or under it", "Behavior"),
    Field(
        "speed",
        stat_block_number(r"[a-z]*#(?:(?:['′\"]|f|swim|climb|burrow).*)?", "30 or 30'", 0, 99_999),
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
    *character.TALENTS,
    Field("effort", number(0, 99), "Effort", "points, for one with no class", "Talents"),
    Field("max_effort", number(0, 99), "Effort in all", "", "Talents", in_form=False),
    Field("strain", number(0, 999), "System Strain", "", "Defense", derived="strain"),
    Field(
        "max_strain",
        or_none(number(0, 999)),
        "Strain limit",
        "the Constitution score if left out",
        "Defense",
        derived="max_strain",
    ),
    Field("veteran", YES_OR_NO, "Veteran's Luck", "a full Warrior has it", "Talents"),
    Field(
        "initiative", number(-99, 999), "Initiative", "under individual initiative", in_form=False
    ),
    Field("main", number(0, 9), "Main actions", "left this round", in_form=False),
    Field("move", number(0, 9), "Move actions", "left this round (feet are speed=)", in_form=False),
)


def _revised(sheet: Sheet, fields: Data) -> Sheet:
    """The sheet with these fields written in. `none` empties one, but is a value of Shock."""
    written = {} if sheet is _BLANK else to_data(sheet)
    if fields.get("armor", "none") != "none":
        written.pop("ac", None)
    for name, value in character.stored(sheet, fields).items():
        key = SCORES.get(name, name)
        if key == "shield" and isinstance(value, bool):
            written[key] = "yes" if value else ""
        elif value == "none" and key != "shock":
            written.pop(key, None)
        elif key in _ON_THE_SHEET:
            written[key] = value
    return from_data(written, Sheet)


def _remark_on(table: Table, sheet: Sheet, fields: Data) -> None:
    warn_of_unknown(table, fields)
    if "class" in fields and (reason := objection(sheet.classes)):
        table.warn(reason)


def _with_whole_dice(fields: Data) -> tuple[Data, int | None]:
    """The fields with `hd=1+1` as 1, and the average hit points of such dice."""
    dice = hit_dice(fields["hd"]) if isinstance(fields.get("hd"), str) else None
    return (fields | {"hd": dice.dice}, dice.hp) if dice else (fields, None)


def create(table: Table, name: str, fields: Data) -> Stats:
    fields, average = _with_whole_dice(fields)
    if average and not fields.keys() & {"hp", "max_hp"}:
        fields["hp"] = average
    fields = {key: value for key, value in fields.items() if (key, value) != _ROLL_HP}
    most = {f"max_{key}": fields[key] for key in ("hp", "effort") if key in fields}
    sheet = _revised(_BLANK, most | fields)
    if "max_hp" not in most | fields:
        if sheet.hd is None and not sheet.classes:
            raise BadField(
                "hp", f"{name} needs hit points. Give hp=6, say, or hit dice as hd=1, or a class."
            )
        sheet = evolve(sheet, max_hp=roll_hp(table, name, sheet))
    _remark_on(table, sheet, fields)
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
    if fields.keys().isdisjoint(("main", "move", "strain", "initiative")):
        return stats
    main, move = fields.get("main", stats.round.main), fields.get("move", stats.round.move)
    return evolve(
        stats,
        round=evolve(stats.round, main=main, move=move),
        strain=fields.get("strain", stats.strain),
        initiative=fields.get("initiative", stats.initiative),
    )


def edit(table: Table, who: Combatant, fields: Data) -> None:
    fields, average = _with_whole_dice(fields)
    if average and not fields.keys() & {"hp", "max_hp"}:
        table.say(f"{who}'s maximum HP stays. Those dice average {average}: set it with max_hp=.")
    old, hp = who.stats.sheet, who.stats.hp
    sheet = _revised(old, dict(pair for pair in fields.items() if pair != _ROLL_HP))
    if _ROLL_HP in fields.items():
        if not sheet.classes:
            raise BadField("max_hp", f"{who} has no class, so give a number.")
        sheet = evolve(sheet, max_hp=hp_at_a_new_level(table, who, sheet))
        hp += sheet.max_hp - old.max_hp if hp > 0 else 0
        table.tell(who, f"{who}'s maximum HP: {old.max_hp} → {sheet.max_hp}.")
    elif "max_hp" in fields:
        hp = min(hp, sheet.max_hp)
    elif sheet.classes and old.classes and sheet.rank > old.rank:
        table.say(f"{who}'s maximum HP stays {old.max_hp}. Set it to a number, or to `roll`.")
    _remark_on(table, sheet, fields)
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
