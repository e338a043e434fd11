"""The fields of `add` and `set`, and how they become statistics."""

from attrs import evolve, fields_dict

from beacon_engine.dice.notation import parse_dice
from beacon_engine.language.declare import Field, Kind, Scope
from beacon_engine.language.fields import BadField, records
from beacon_engine.language.kinds import (
    AMOUNT_OR_DICE,
    TEXT,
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

from .book import ACTIONS, ATTRIBUTES, DAMAGE_TYPES, DEFENSES
from .catalog import ABILITY, POWER
from .rules.damage import overrule_hp, settle_state
from .stats import ARCHETYPES, BOXES, SIZES, Combatant, Sheet, Stats, Table, book, conditions

_DICE = ("none", "d4", "d6", "d8", "d10", "d12", "d20")


def _attribute_die(word: str, scope: Scope) -> str:
    size = fold(word).replace("1d", "d").removeprefix("d")
    if size in ("none", "0", "no", ""):
        return "none"
    if f"d{size}" not in _DICE:
        raise Refusal(f"{quoted(word)} is no attribute die. Give d4, d6, d8, d10, d12 or none.")
    return f"d{size}"


def _boxes(**gear: int) -> Kind:
    """A count, or the name of a piece of gear."""

    def read(word: str, scope: Scope) -> int:
        if not word[:1].isalpha():
            return read_number(word, 0, 99)
        name = fold(word).removesuffix("armor").removesuffix("shield")
        return {"none": 0, **gear}[pick(name, ("none", *gear), "gear called")]

    return Kind(read, lambda scope: [Suggestion(name, f"{n} boxes") for name, n in gear.items()])


def _wounds(scope: Scope) -> dict[str, str]:
    return {n: r.text for n, r in conditions(scope.table).items() if r.kind == "wound"}


def _wound(word: str, scope: Scope) -> str:
    name, *rest = word.replace(":", " ").split() or [""]
    name = pick(name, _wounds(scope), "wound")
    details = conditions(scope.table)[name].details
    detail = "".join(
        f":{pick(w, details, f'detail of {name} called')}" for w in rest if w.isalpha()
    )
    levels = [f" {read_number(w, 1, 5)}" for w in rest if not w.isalpha()]
    if len(levels) > 1 or detail.count(":") > 1:
        raise Refusal("Write a wound as burning, burning 2 or exposed:iron.")
    return name + detail + "".join(levels)


def _attack_roll(word: str, scope: Scope) -> str:
    roll = parse_dice(word)
    try:
        parse_dice(f"{word} adv1")  # Tier and effects must have a d20 to add to
    except Refusal:
        raise Refusal(
            f"{quoted(word)} is no attack roll: it needs a single d20. Try d20! or 2/d6!."
        ) from None
    return roll.text


def _weapon(word: str, scope: Scope) -> str:
    """A weapon, perhaps with an effect die of its own, as in `longspear:d10`."""
    name, colon, die = word.partition(":")
    name = str(_WEAPON_NAME.read(name, scope))
    if not colon or name == "none":
        return name
    return f"{name}:{pick(die, ('d4', 'd6', 'd8', 'd10', 'd12'), 'effect die')}"


DAMAGE_TYPE = one_of("damage type", DAMAGE_TYPES)
DEFENSE = one_of("defense", DEFENSES)
ACTION = one_of("action", ACTIONS)
ATTRIBUTE = one_of("attribute", ATTRIBUTES)
_WEAPON_NAME = one_of(
    "weapon", lambda s: {n: w.die for n, w in book(s.table).weapon.items()} | {"none": ""}
)
WEAPON = Kind(_weapon, _WEAPON_NAME.suggestions)
WOUND = Kind(_wound, lambda scope: [Suggestion(*pair) for pair in _wounds(scope).items()])
_DIE = Kind(_attribute_die, lambda scope: map(Suggestion, _DICE))

FIELDS = (
    Field("hp", number(-999_999), "HP", "needed without an archetype", "Basics", derived="hp"),
    Field("max_hp", number(1), "Maximum HP", "", "Basics", in_form=False, derived="max_hp"),
    Field("tier", number(0, 20), "Tier", "advantage on every roll", "Basics"),
    Field("defense", number(), "All defenses", "IRON, WARD and GRIT at once", in_form=False),
    *(
        Field(
            d,
            or_none(number()),
            d.upper(),
            "8 + its die + Tier if none is given",
            "Basics",
            derived=d,
        )
        for d in DEFENSES
    ),
    Field("weapon", WEAPON, "Weapon", "beside any named attacks", "Attacks"),
    Field("weapons", list_of(WEAPON), "More weapons", "with commas between", "Attacks"),
    Field("action", or_none(ACTION), "Attacks with", "the usual attack's action", "Attacks"),
    Field("attribute", or_none(ATTRIBUTE), "and", "the usual attack's attribute", "Attacks"),
    Field("ranged_action", or_none(ACTION), "Shoots with", "if that differs", "Attacks"),
    Field("ranged_attribute", or_none(ATTRIBUTE), "and", "if that differs", "Attacks"),
    records(
        "attack",
        "Attack",
        'named attacks, such as "Claw, 1/d4!, iron, 2d4, thermal"',
        Field("name", TEXT, "Name", "name an attack to add it, such as Claw"),
        Field("roll", Kind(_attack_roll), "Roll", "such as 2/d6!; Tier is added as advantage"),
        Field("vs", DEFENSE, "Against"),
        Field("damage", AMOUNT_OR_DICE, "Damage", "the first dice are its effect dice"),
        Field("type", list_of(DAMAGE_TYPE), "Damage type"),
        Field("wound", WOUND, "Wound on a hit", "such as burning 2"),
        Field("ranged", YES_OR_NO, "Ranged"),
        section="Attacks",
    ),
    Field(
        "armor",
        _boxes(light=2, medium=4, heavy=6, exosuit=8),
        "Armor boxes",
        "a count, or light, medium, heavy, exosuit",
        "Defense",
    ),
    Field(
        "shield", _boxes(light=2, heavy=4), "Shield boxes", "a count, or light, heavy", "Defense"
    ),
    Field("special", _boxes(), "Special boxes", "", "Defense", derived="special"),
    *(
        Field(
            f"max_{box}",
            number(0, 99),
            f"{box.capitalize()}, when full",
            "",
            "Defense",
            in_form=False,
            derived=f"max_{box}",
        )
        for box in BOXES
    ),
    Field("resistant", list_of(DAMAGE_TYPE), "Resists", "damage types, by nature", "Defense"),
    Field(
        "vulnerable", list_of(DAMAGE_TYPE), "Vulnerable to", "damage types, by nature", "Defense"
    ),
    Field("living", YES_OR_NO, "Living", "the unliving do not bleed", "Defense"),
    Field(
        "archetype",
        one_of("archetype", [*ARCHETYPES, "none"]),
        "Archetype",
        "gives HP and recovery dice",
        "Character",
    ),
    *(Field(name, _DIE, name.upper(), "an attribute die", "Character") for name in ATTRIBUTES),
    Field("powers", list_of(POWER), "Powers", "with commas between", "Character"),
    Field("abilities", list_of(ABILITY), "Special abilities", "with commas between", "Character"),
    Field("stride", or_none(number()), "Stride", "in feet", "Character", derived="stride"),
    Field("size", or_none(one_of("size", SIZES)), "Size", "", "Character", derived="size"),
    Field("spellcraft", YES_OR_NO, "Spellcraft", "Utter powers cost less stress", in_form=False),
    *(
        Field(name, number(0, 20), name.capitalize(), "an action rating", "Actions")
        for name in ACTIONS
    ),
    Field("stress", number(), "Stress", "", "Reserves", derived="stress"),
    Field("max_stress", number(), "Stress limit", "", "Reserves", derived="max_stress"),
    Field("beacon_points", number(), "Beacon Points", "", "Reserves"),
)


def _revised(sheet: Sheet, fields: Data) -> Sheet:
    """The sheet with the typed fields laid over it."""
    data = to_data(sheet)
    if "defense" in fields:
        data |= dict.fromkeys(DEFENSES, fields["defense"])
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
        raise BadField("hp", f"{name} needs hit points. Give hp=10, say, or an archetype.")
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


def _boxes_left(left: int, old_max: int, new_max: int) -> int:
    """What was full stays full when its maximum moves."""
    return new_max if left == old_max else min(left, new_max)


def describe(who: Combatant) -> Data:
    data = to_data(who.stats.sheet)
    data |= data.pop("ratings", {})
    data |= {name: f"d{data[name]}" for name in ATTRIBUTES if name in data}
    data |= {key: data.pop(f"max_{key}") for key in ("hp", *BOXES) if f"max_{key}" in data}
    if who.stats.beacon_points:
        data["beacon_points"] = who.stats.beacon_points
    return {field.name: data[field.name] for field in FIELDS if field.name in data}
