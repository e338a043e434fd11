"""The words of the homebrew forms."""

from beacon_engine.rules.entry_keys import DETAILS, KIND, LEVEL, RULE, SCALED, UNASKED, Layout
from beacon_engine.rules.entry_keys import EntryKey as Key

from ..book import ATTRIBUTES, DIE_SEQUENCE, STRESSES, Condition

LAYOUTS: dict[type, Layout] = {
    Condition: {
        "Basics": (
            RULE,
            Key("boosts", "Boosts", "more of them on the bearer's rolls"),
            Key("snags", "Snags", "more of them on the bearer's rolls"),
            Key("attributes", "On rolls of", "the attributes that it changes", ATTRIBUTES),
            Key("one_roll", "For one roll", "ends with the first that it changes"),
            Key("tick", "Stress each turn", "dice, such as d6"),
            Key("stress", "Kind of stress", "what it deals, and an injury's table", STRESSES),
        ),
        "Stress": (
            Key("at_once", "Stress at once", "dice, taken in place of bearing it"),
            Key("per_action", "Stress each action", "dice, taken before the action"),
            Key("worsens", "Worsens by", "dice added to stress of its kind"),
            Key("reduction", "Reduction", "taken off stress of its kind"),
            Key("damage", "Damage dealt", "added to the bearer's strikes"),
            Key("slows", "Slows by", "dice taken off each turn's movement"),
            Key("number", "Injury number", "the row, 1 to 6, that it takes over"),
        ),
        "More": (
            Key("doubles_snags", "Doubles snags", "each counts twice"),
            Key("die", "Rolls instead", "in place of the attribute's die", DIE_SEQUENCE),
            Key("subtracts", "Subtracts", "dice taken off the roll"),
            Key("effect_is", "Effect becomes", "a fixed effect for the roll"),
            SCALED,
            LEVEL,
            DETAILS,
        ),
        UNASKED: (KIND,),
    }
}
