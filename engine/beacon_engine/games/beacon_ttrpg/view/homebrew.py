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

from ..book import Condition, Weapon
from ..fields import DAMAGE_TYPES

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
