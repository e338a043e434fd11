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

from ..book import Ability, Condition, Weapon
from ..fields import DAMAGE_TYPES

_PHASES = {"channel": "paid for now, and carried out on release", "full-attack": "a Slow ability"}
_TARGETS = {"foe": "one", "foes": "any number", "ally": "one, or the user", "allies": "any number"}
_ATTACKS = {"dodge": "d20 + Grit against Dodge", "adef": "aetheric: against A-Def"}

LAYOUTS: dict[type, Layout] = {
    Condition: {
        "Basics": (
            RULE,
            Key("dodge", "Dodge", "added to the bearer's, such as -2"),
            Key("adef", "A-Def", "added to the bearer's"),
            Key("armor", "Armor", "added to the bearer's"),
            Key("accuracy", "Accuracy", "on its attacks; -1 is difficulty"),
            Key("damage", "Damage dealt", "added to the bearer's attacks"),
            TICK,
            Key("tick_type", "Its damage type", "of the damage each turn", DAMAGE_TYPES, True),
        ),
        "More": (
            Key("attacked", "Attacked with", "accuracy against the bearer"),
            SCALED._replace(hint="its numbers count once a level"),
            LEVEL,
            Key("until_next_turn", "Until next turn", "unless it is given a duration"),
            DETAILS,
        ),
        UNASKED: (KIND,),
    },
    Ability: {
        "Basics": (
            RULE._replace(hint="what it is, in a line"),
            Key("phase", "Phase", "if left out, any", _PHASES),
            Key("mp", "MP", "what it costs"),
            Key("targets", "Targets", "if left out, one", _TARGETS),
            Key("attack", "Attacks", "dodge or adef, if it must hit", _ATTACKS),
            Key("save", "Save", "bulk, agility or mind"),
            Key("damage", "Damage", "dice or a number, such as 2d6"),
            Key("type", "Damage type", "one of these, or your own", DAMAGE_TYPES, is_open=True),
            Key("healing", "Healing", "dice or a number"),
        ),
        "Effects": (
            Key("gives", "Gives", "unless it misses or they save", names_effects=True),
            Key("rounds", "For rounds", "if left out, until cleared"),
            Key("level", "At level", "if not the effect's own"),
            Key("clears", "Clears", "conditions or boons", names_effects=True),
        ),
        "More": (
            Key("action", "Takes", "which action, or a reaction"),
            Key("saved", "On a save", "how much of the damage"),
            Key("accuracy", "Accuracy", "-1 is difficulty"),
        ),
    },
    Weapon: {
        "Basics": (
            Key("damage", "Damage", "such as d6+2"),
            Key("type", "Damage type", "one of these, or your own", DAMAGE_TYPES, is_open=True),
            Key("ranged", "Ranged"),
            Key("aetheric", "Aetheric", "it attacks A-Def"),
            Key("accuracy", "Accuracy", "-1 is difficulty"),
            Key("mp", "MP", "what each attack costs"),
        )
    },
}
