"""How the fields of `add` and `set` become statistics, and statistics fields again."""

from collections.abc import Sequence
from types import MappingProxyType

from attrs import evolve, fields_dict

from beacon_engine.language.declare import Field
from beacon_engine.language.fields import BadField
from beacon_engine.model.data import Data, from_data, to_data

from ..book import ACTIONS, ATTRIBUTES, DEFENSES
from ..stats import BOXES, Combatant, Sheet, Stats, Table
from .damage import overrule_hp, settle_state
from .presets import BUILDS, bloodline_fields, build_fields, dice_from_dots, magnitude_fields

OVERRIDDEN_BY = MappingProxyType(
    {
        "defense": DEFENSES,
        "magnitude": (
            "hp",
            "max_hp",
            "tier",
            "defense",
            *DEFENSES,
            *ATTRIBUTES,
            *ACTIONS,
            "attack",
        ),
        "build": ("archetype", *ATTRIBUTES, *ACTIONS),
        "dice": ATTRIBUTES,
        "bloodline": ("size", "stride"),
    }
)
"""A library creature's fields that give way to one that is typed beside its name."""


def _spelled_out(sheet: Sheet, typed: Data) -> Data:
    """The typed fields, laid over those that a magnitude, build or bloodline stands for."""
    fields: Data = {}
    if "magnitude" in typed:
        fields |= magnitude_fields(typed["magnitude"], to_data(sheet).get("attack", []))
    if "build" in typed:
        fields |= build_fields(typed["build"])
    by_blood = bloodline_fields(typed.get("bloodline", sheet.bloodline))
    if "bloodline" in typed:
        fields |= by_blood
    fields |= typed | {name: by_blood[name] for name in by_blood if typed.get(name) == "none"}
    if "build" in typed and (ability := BUILDS[typed["build"]].ability):
        listed = list(typed.get("abilities", sheet.abilities))
        has_it = any(each.partition(":")[0] == ability for each in listed)
        fields["abilities"] = listed if has_it else [ability, *listed]
    if fields.get("dice") == "dots":
        dice = dice_from_dots({name: fields.get(name, sheet.rating(name)) for name in ACTIONS})
        fields |= {name: die for name, die in dice.items() if name not in typed}
    return fields


def _revised(sheet: Sheet, typed: Data) -> Sheet:
    """The sheet with the typed fields laid over it."""
    data, fields = to_data(sheet), _spelled_out(sheet, typed)
    if "defense" in fields:
        fields = dict.fromkeys(DEFENSES, fields["defense"]) | fields
    for name, value in fields.items():
        if name in ATTRIBUTES:
            data[name] = 0 if value == "none" else int(value[1:])
        elif name in ACTIONS:
            data["ratings"] = {
                k: v for k, v in {**data.get("ratings", {}), name: value}.items() if v
            }
        elif name in fields_dict(Sheet):
            data[name] = fields_dict(Sheet)[name].default if value == "none" else value
    if "spellcraft" in fields:
        others = [each for each in data.get("abilities", ()) if each != "spellcraft"]
        data["abilities"] = [*others, "spellcraft"] if fields["spellcraft"] else others
    if any("name" not in attack for attack in data.get("attack", ())):
        raise BadField("attack", "Every attack needs a name.")
    return from_data(data, Sheet)


def _with_current_values(stats: Stats, fields: Data) -> Stats:
    """Takes the typed stress, Beacon Points and boxes left."""
    return evolve(
        stats,
        stress=fields.get("stress", stats.stress),
        beacon_points=fields.get("beacon_points", stats.beacon_points),
        armor=fields.get("armor", stats.armor),
        shield=fields.get("shield", stats.shield),
        special=fields.get("special", stats.special),
    )


def create(name: str, fields: Data) -> Stats:
    maximums = {f"max_{key}": fields[key] for key in ("hp", *BOXES) if key in fields}
    sheet = _revised(Sheet(), maximums | fields)
    if sheet.max_hp is None and not sheet.archetype:
        raise BadField(
            "hp", f"{name} needs hit points. Give hp=10, say, a magnitude or an archetype."
        )
    if min(sheet.full_hp, fields.get("hp", 1)) < 1:
        raise BadField("hp", "A newcomer has at least 1.")
    stats = Stats(sheet, fields.get("hp", sheet.full_hp))
    for box in BOXES:
        stats = stats.with_boxes(box, sheet.max_boxes(box))
    return _with_current_values(stats, fields)


def edit(table: Table, who: Combatant, fields: Data) -> None:
    old = who.stats
    sheet = _revised(old.sheet, fields)
    if sheet.max_hp is None and not sheet.archetype:
        sheet = evolve(sheet, max_hp=old.sheet.full_hp)
    stats = old
    for box in BOXES:
        if fields.get(box, 0) > sheet.max_boxes(box):
            sheet = sheet.with_max_boxes(box, fields[box])
        left = _boxes_left(old.boxes(box), old.sheet.max_boxes(box), sheet.max_boxes(box))
        stats = stats.with_boxes(box, left)
    hp = old.hp if sheet.full_hp == old.sheet.full_hp else min(old.hp, sheet.full_hp)
    if old.hp == old.sheet.full_hp and "max_hp" not in fields:
        hp = sheet.full_hp
    who.stats = _with_current_values(evolve(stats, sheet=sheet, hp=hp), fields)
    if "hp" in fields:
        overrule_hp(table, who, fields["hp"])
    elif old.state == "dying":  # a lower maximum, or no longer being a PC, can kill them
        settle_state(who)


def keep_within_maximums(who: Combatant) -> None:
    stats, sheet = who.stats, who.stats.sheet
    for box in BOXES:
        stats = stats.with_boxes(box, min(stats.boxes(box), sheet.max_boxes(box)))
    who.stats = evolve(stats, hp=min(stats.hp, sheet.full_hp))
    settle_state(who)


def _boxes_left(left: int, old_max: int, new_max: int) -> int:
    """What was full stays full when its maximum moves."""
    return new_max if left == old_max else min(left, new_max)


def describe(who: Combatant, fields: Sequence[Field]) -> Data:
    sheet = who.stats.sheet
    data = to_data(sheet)
    for name, by_blood in bloodline_fields(sheet.bloodline).items():
        data.pop(name, None)
        if getattr(sheet, name) != by_blood:
            data[name] = getattr(sheet, name)
    data |= data.pop("ratings", {})
    data |= {name: f"d{data[name]}" for name in ATTRIBUTES if name in data}
    data |= {key: data.pop(f"max_{key}") for key in ("hp", *BOXES) if f"max_{key}" in data}
    if who.stats.beacon_points:
        data["beacon_points"] = who.stats.beacon_points
    return {field.name: data[field.name] for field in fields if field.name in data}
