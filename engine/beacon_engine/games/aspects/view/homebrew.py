"""The words of the homebrew forms."""

from beacon_engine.rules.entry_keys import DETAILS, KIND, LEVEL, RULE, SCALED, UNASKED, Layout
from beacon_engine.rules.entry_keys import EntryKey as Key

from ..book import ASPECTS, ATTRIBUTES, DIE_SEQUENCE, STRESSES, Art, Condition

_AMOUNT = "a number, dice, or effect for what was rolled"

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
    },
    Art: {
        "Basics": (
            RULE,
            Key("aspects", "Aspects", "those that it belongs to", ASPECTS),
            Key("target", "Used on", "whom it is aimed at"),
            Key("attribute", "Rolls", "the attribute whose roll is its effect", ATTRIBUTES),
            Key("damage", "Damage", _AMOUNT),
            Key("healing", "Healing", _AMOUNT),
            Key("gives", "Gives", "conditions and boons", names_effects=True),
            Key("cost", "Costs its user", _AMOUNT),
        ),
        "More": (
            Key("fatigue", "Fatigue", _AMOUNT),
            Key("heals", "Healing takes off", "the kind of stress"),
            Key("rounds", "For rounds", "how long what it gives lasts"),
            Key("stress", "Cost is in", "the kind of stress"),
            Key("cost_per_size", "Cost of size", "for each size past the first"),
            Key("moves", "Moves by", "dice, in meters"),
            Key("area", "Area by", "the attribute whose die is its width", ATTRIBUTES),
            Key("passive", "Passive", "it takes no action"),
            Key("basic", "Basic ability", "whoever has its aspect has it"),
        ),
    },
}
