"""The fields of `add` and `set`."""

from collections.abc import Mapping

from beacon_engine.dice.notation import parse_dice
from beacon_engine.language.declare import Field, Kind, Scope
from beacon_engine.language.fields import records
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
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, pick, quoted
from beacon_engine.model.views import Suggestion

from .book import ACTIONS, ATTRIBUTES, DAMAGE_TYPES, DEFENSES
from .rules.catalog import ABILITY, POWER
from .rules.presets import BLOODLINES, BUILDS, MAGNITUDES
from .stats import ARCHETYPES, BOXES, SIZES, book, conditions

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
    if "," in word:
        raise Refusal("Give one weapon here, and the others in `weapons`.")
    name, colon, die = word.partition(":")
    name = str(_WEAPON_NAME.read(name, scope))
    if not colon or name == "none":
        return name
    return f"{name}:{pick(die, ('d4', 'd6', 'd8', 'd10', 'd12'), 'effect die')}"


def _described(named: Mapping[str, object]) -> dict[str, str]:
    return {name: str(each) for name, each in named.items()}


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
_MAGNITUDE = number(0, len(MAGNITUDES) - 1)._replace(
    suggestions=lambda scope: [Suggestion(str(n), str(row)) for n, row in enumerate(MAGNITUDES)]
)

FIELDS = (
    Field(
        "magnitude",
        _MAGNITUDE,
        "Magnitude",
        "one number makes a whole creature",
        "Basics",
        makes_creature=True,
    ),
    Field(
        "hp",
        number(-999_999),
        "HP",
        "unless a magnitude or archetype gives it",
        "Basics",
        derived="hp",
    ),
    Field("max_hp", number(1), "Maximum HP", "", "Basics", in_form=False, derived="max_hp"),
    Field("tier", number(0, 20), "Tier", "advantage on every roll", "Basics", derived="tier"),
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
    Field(
        "size",
        or_none(one_of("size", SIZES)),
        "Size",
        "moves a weapon's die",
        "Basics",
        derived="size",
    ),
    Field(
        "stride",
        or_none(number()),
        "Stride",
        "feet; 5 more with a light load, 5 less if heavy",
        "Basics",
        derived="stride",
    ),
    Field("weapon", WEAPON, "Weapon", "spear:d10 gives it its own die", "Attacks"),
    Field("weapons", list_of(WEAPON), "More weapons", "with commas between", "Attacks"),
    Field("action", or_none(ACTION), "Usual action", "what a weapon's attack rolls", "Attacks"),
    Field("attribute", or_none(ATTRIBUTE), "Usual attribute", "BODY if none is given", "Attacks"),
    Field("ranged_action", or_none(ACTION), "Ranged action", "if a shot rolls another", "Attacks"),
    Field(
        "ranged_attribute",
        or_none(ATTRIBUTE),
        "Ranged attribute",
        "if a shot rolls another",
        "Attacks",
    ),
    Field("damage_bonus", number(-999, 999), "Damage bonus", "added to all it deals", "Attacks"),
    Field("tactics", TEXT, "Tactics", "a line on how it fights", "Attacks"),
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
    Field("box_stops", number(), "Each box stops", "so much damage, in place of half", "Defense"),
    Field("reduction", number(), "Damage reduction", "taken off every hit", "Defense"),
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
    Field(
        "powers",
        list_of(POWER),
        "Powers",
        "such as block,interrupt:hunt,bash:upgraded",
        "Character",
    ),
    Field("abilities", list_of(ABILITY), "Special abilities", "with commas between", "Character"),
    Field(
        "build",
        one_of("build", lambda scope: _described(BUILDS)),
        "Starting build",
        "fills in most of a character",
        "Character",
    ),
    Field(
        "dice",
        one_of("source of dice", {"dots": "a size for each action with a dot"}),
        "Dice from",
        "dots: by the action ratings",
        "Character",
    ),
    Field(
        "bloodline",
        or_none(one_of("bloodline", lambda scope: _described(BLOODLINES))),
        "Bloodline",
        "gives size and stride",
        "Character",
    ),
    Field("spellcraft", YES_OR_NO, "Spellcraft", "Utter powers cost less stress", in_form=False),
    *(
        Field(name, number(0, 20), name.capitalize(), "an action rating", "Actions")
        for name in ACTIONS
    ),
    Field("stress", number(), "Stress", "", "Reserves", derived="stress"),
    Field("max_stress", number(), "Stress limit", "", "Reserves", derived="max_stress"),
    Field("beacon_points", number(), "Beacon Points", "", "Reserves"),
    Field("extra_acts", number(-2, 4), "Extra Acts", "each round, beyond 2", "Reserves"),
    Field("extra_reacts", number(-2, 4), "Extra Reacts", "each round, beyond 2", "Reserves"),
)
