"""The words of the homebrew forms."""

from beacon_engine.rules.entry_keys import (
    DETAILS,
    KIND,
    LEVEL,
    RULE,
    SCALED,
    TICK,
    UNASKED,
    Layout,
)
from beacon_engine.rules.entry_keys import EntryKey as Key

from ..book import (
    ACTIONS,
    ATTRIBUTES,
    DAMAGE_TYPES,
    DEFENSES,
    Ability,
    Condition,
    Grant,
    Power,
    Weapon,
)

_DICE = ("d4", "d6", "d8", "d10", "d12")
_ROLLS = [f"{action}/{attribute}" for action in ACTIONS for attribute in ATTRIBUTES]
_TYPES = Key("types", "Damage types", "with commas between", DAMAGE_TYPES)
_NUMBERS_OF_DICE = {"one": "", "half": "half the rating", "rating": "the action's rating"}
_DIE_SIZES = {"weapon": "the weapon's", "attribute": "the attribute's"} | dict.fromkeys(_DICE, "")
_DEFENSE = Key("defense", "Defenses", "added to all three, such as -2")
_CHECKS = Key("checks", "Advantage", "on all rolls; -1 is disadvantage")
_ATTACKS = Key("attacks", "On attacks", "advantage; -1 is disadvantage")
_ACTS = Key("acts", "Acts", "added to each turn's, such as -1")
_REACTS = Key("reacts", "Reacts", "added to each round's")
_STRIDE = Key("stride", "Stride times", "0.5 halves it, and 0 stops it")
_EFFECT_DICE = Key("effect_dice", "More effect dice", "added to its damage rolls")
_REGENERATES = Key("regenerates", "Regenerates", "level + Tier as a turn starts")
_FLAT = (
    Key("damage", "Damage dealt", "added to the bearer's, such as 2"),
    Key("reduction", "Damage reduction", "taken off each hit on the bearer"),
    Key("box_stops", "Each box stops", "so much damage, in place of half"),
)
_ONE_DEFENSE = [Key(name, name.upper(), "added to that defense alone") for name in DEFENSES]

LAYOUTS: dict[type, Layout] = {
    Condition: {
        "Basics": (
            RULE,
            SCALED,
            TICK,
            Key("tick_type", "Its damage type", "of the damage each turn", DAMAGE_TYPES),
            _DEFENSE,
            _CHECKS,
            _ATTACKS,
        ),
        "Acting": (
            _ACTS,
            _REACTS,
            Key("helpless", "Helpless", "no Acts and no Reacts"),
            _STRIDE,
            Key("sightless", "Sightless", "hinders what needs sight"),
            Key("one_roll", "For one roll", "ends with the first that it changes"),
            Key("needs_source", "Needs its source", "hinders only while that one lives"),
            _EFFECT_DICE,
            Key("adds_types", "Adds damage types", "to weapon attacks", DAMAGE_TYPES),
        ),
        "Harm": (
            Key("names", "Given with a", "then it applies only to that one"),
            Key("resists", "Resists", "takes half damage"),
            Key("vulnerable", "Vulnerable", "takes double damage"),
            *_FLAT,
            _REGENERATES,
            Key("living_only", "Living only", "the unliving take no damage from it"),
        ),
        "Defenses": (
            *_ONE_DEFENSE,
            Key("cover", "Is cover", "only the best cover counts"),
            Key("defense_is", "Defenses become", "one value for all three"),
        ),
        "More": (
            LEVEL,
            Key("acts_as", "Counts as", "other effects, such as weakened=1", names_effects=True),
            Key("core", "Core edition", "the whole rule, if it differs there"),
        ),
        UNASKED: (KIND, DETAILS),
    },
    Ability: {
        "Basics": (RULE, *_FLAT, _DEFENSE, _CHECKS, _ATTACKS),
        "More": (*_ONE_DEFENSE, _ACTS, _REACTS, _STRIDE, _EFFECT_DICE, _REGENERATES),
    },
    Weapon: {
        "Basics": (
            Key("die", "Effect die", "one die, such as d8", _DICE, is_open=True),
            _TYPES,
            Key("reach", "Reach", "in feet; 0 for a ranged weapon"),
            Key("range", "Range", "in feet, if it is shot or thrown"),
        ),
        "Handling": (
            Key("hands", "Hands", "2 leaves none for a shield"),
            Key("two_handed", "Die in two hands", "if that is larger", _DICE, is_open=True),
            Key("light", "Light", "disadvantage to Wreck"),
            Key("heavy", "Heavy", "disadvantage to Finesse"),
            Key("piercing", "Piercing", "the first box is wasted"),
        ),
    },
    Grant: {
        "Basics": (
            Key("effect", "Effect", "a wound, condition or boon", names_effects=True),
            Key("level", "Level", "if not the effect's own"),
            Key("rounds", "Rounds", "how long it lasts"),
            Key("per_rating", "+ per rating", "more levels for each point of the rating"),
            Key("detail", "Detail", "what the effect names", (*DEFENSES, *DAMAGE_TYPES)),
            Key("vs", "If it beats", "only if the roll beat this defense", DEFENSES),
        )
    },
    Power: {
        "Basics": (
            RULE._replace(hint="what it is, in a line"),
            Key("damage", "Damage", "dice or a number, such as 3d6"),
            _TYPES,
            Key("stress", "Stress", "what it costs its user"),
            Key("roll", "Roll", "such as utter/will", _ROLLS),
            Key("vs", "Against", "damage goes by the first defense", DEFENSES),
            Key("healing", "Healing", "dice or a number, such as 2d8"),
            Key("cost", "Takes", "an Act, a React or more"),
        ),
        "Effects": (Key("hit", "On a hit"), Key("always", "Hit or miss")),
        "Dice": (
            Key("dice", "Effect dice", "how many, in place of Damage", _NUMBERS_OF_DICE),
            Key("die", "Their size", "of the effect dice", _DIE_SIZES, is_open=True),
            Key("attribute_die", "Attribute die", "adds one to the damage"),
            Key("strikes", "Basic attacks", "how many it makes"),
            Key("charge", "As a charge", "its basic attacks are a charge"),
            Key("melee", "Melee", "it takes a melee weapon"),
            Key("check", "Is no attack", "its roll is a check"),
        ),
        "Limits": (
            Key("target", "Used on", "a foe must be named"),
            Key("targets", "Most targets", "0 is any number"),
            Key("react_stress", "Stress as a React", "if that differs"),
            Key("needs", "Needs", "such as will=8,utter=1", (*ATTRIBUTES, *ACTIONS, "shield")),
            Key("needs_ability", "Needs the ability", "such as ritual"),
            Key("spell", "Is a spell", "if left out, when it rolls Utter"),
        ),
        "More": (
            Key("stance", "Takes a stance", "the one of the same name"),
            Key("map", "On the map", "what the log tells you to do"),
            Key("upgrade", "If upgraded", "the same, for one who has its upgrade"),
            Key("plays_as", "Plays as", "a book power that does more than its keys say"),
        ),
        UNASKED: (Key("utter", "Is a spell"),),
    },
}
