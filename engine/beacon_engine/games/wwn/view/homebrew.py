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

from ..book import SCORES, TRAITS, Armor, Condition, Weapon
from ..book.foci import Focus
from ..book.modifiers import ENDINGS, Modifiers
from ..book.powers import Power
from .modifier_form import (
    ALSO,
    COMMONEST,
    FOCUS_FORM,
    HELPLESS,
    MAX_HP,
    MODIFIERS_FORM,
    RARER,
    STOPS_SHOCK,
)
from .power_form import POWER_FORM

_LASTS = {"round": "until the round ends", "turn": "until the bearer's next turn"}

LAYOUTS: dict[type, Layout] = {
    Condition: {
        "Basics": (
            RULE,
            *COMMONEST,
            TICK,
            Key("lasts", "Lasts", "unless it is given a duration", _LASTS),
        ),
        "More": (
            SCALED._replace(hint="its numbers count once a level"),
            LEVEL,
            HELPLESS,
            STOPS_SHOCK,
            DETAILS,
            Key("ends_on", "Ends when", "", ENDINGS),
            Key("tick_type", "Its damage's type", "such as poison"),
            ALSO,
        ),
        **RARER,
        UNASKED: (KIND, MAX_HP),
    },
    Modifiers: MODIFIERS_FORM,
    Focus: FOCUS_FORM,
    Power: POWER_FORM,
    Weapon: {
        "Basics": (
            Key("dmg", "Damage", "such as d8 or 2d4+1"),
            Key("shock", "Shock", "2/13 is 2 up to AC 13; 3/- is any AC"),
            Key("attributes", "Attributes", "the better one counts", SCORES),
            Key("traits", "Traits", "with commas between", TRAITS),
            Key("range", "Range", "normal/long in feet, such as 30/60"),
            Key("ranged", "Ranged only", "of no use in melee"),
            Key("skill", "Skill", "to hit, if not stab or shoot"),
            Key("adds_skill", "Adds the skill", "to its damage"),
        )
    },
    Armor: {
        "Basics": (
            Key("ac", "AC", "before Dex and a shield"),
            Key("weight", "Weight"),
            Key("sealed", "Sealed", "turns weapons as grand plate does"),
            Key("bulky", "Bulky", "over 2 Encumbrance"),
        )
    },
}
