"""The words of the homebrew forms for modifiers and for a focus."""

from beacon_engine.rules.entry_keys import RULE, UNASKED, Layout
from beacon_engine.rules.entry_keys import EntryKey as Key

_HARM = ("all", "fire", "frost", "poison", "magic", "nonmagical", "weapon", "melee", "ranged")
_WHEN = ("melee", "ranged", "thrown", "armed", "unarmed", "unarmored", "magic", "poison")

COMMONEST = (
    Key("ac", "AC", "added, such as -2"),
    Key("hit", "To hit", "added to the bearer's attacks"),
    Key("damage", "Damage", "added to the bearer's"),
    Key("saves", "Saves", "added to the bearer's"),
    Key("reduction", "Damage reduction", "off each hit and each Shock"),
)
HELPLESS = Key("helpless", "Helpless", "the bearer has no turn")
STOPS_SHOCK = Key("stops_shock", "Stops Shock", "all but a swarm's")
RARER: Layout = {
    "Attack": (
        Key("shock", "Shock", "added, such as 2 or {stab}"),
        Key("shock_as_ac", "Shocks as if AC", "10 reaches anyone"),
        Key("attacks", "More attacks", "for each Main"),
        Key("least_hit", "Least hit bonus", "such as {level}"),
        Key("hit_twice", "Two hit rolls", "which is kept"),
        Key("damage_twice", "Two damage rolls", "which is kept"),
        Key("extra_damage", "Extra dice", "on a hit, such as d6"),
        Key("miss_damage", "Dice on a miss", "beside any Shock"),
        Key("power_damage", "Spell damage", "added to spells and arts"),
        Key("unarmed", "Unarmed dice", "such as d8"),
        Key("unarmed_shock", "Unarmed Shock", "such as 2/15"),
        Key("grants", "Grants weapon", "its name"),
        Key("magic_weapon", "Magic attacks"),
        Key("always_hits", "Cannot miss"),
    ),
    "Defense": (
        Key("base_ac", "Innate AC", "in place of worse armor"),
        Key("ac_cap", "Highest AC"),
        Key("attacked_twice", "Foes roll twice", "which hit roll they keep"),
        Key("saves_twice", "Two save rolls", "which is kept"),
        Key("resists", "Takes half from", "", _HARM, is_open=True),
        Key("immune", "Takes none from", "", _HARM, is_open=True),
        Key("vulnerable", "Takes double from", "", _HARM, is_open=True),
        Key("retaliates", "Strikes back", "dice, at a melee hit"),
        Key("regenerates", "Heals each turn", "dice or a number"),
        Key("stabilizes", "Stabilizes", "when mortally injured"),
        Key("no_healing", "Cannot heal"),
        Key("morale", "Morale", "added to the bearer's"),
        Key("fearless", "Fearless", "passes every morale check"),
    ),
    "Actions": (
        Key("initiative", "Initiative", "added to the roll"),
        Key("speed", "Speed", "feet added"),
        Key("half_speed", "Half speed"),
        Key("no_main", "No Main action"),
        Key("no_move", "No Move action"),
        Key("no_casting", "Cannot cast"),
        Key("checks", "Skill checks", "added to the bearer's"),
        Key("check_dice", "Check dice", "such as 3d6kh2"),
        Key("least_skill", "Least skill", "in place of a lower level"),
        Key("when", "Only when", "all of these hold", _WHEN, is_open=True),
        Key("unless", "Unless", "any of these holds", _WHEN, is_open=True),
    ),
}
ALSO = Key("also", "More modifiers", "with a When of their own")
MAX_HP = Key("max_hp", "Hit points", "added when they are rolled")

MODIFIERS_FORM: Layout = {
    "Basics": (*COMMONEST, MAX_HP),
    **RARER,
    "More": (HELPLESS, STOPS_SHOCK, ALSO),
}
FOCUS_FORM: Layout = {
    "Basics": (
        RULE,
        Key("first", "Level 1 gives"),
        Key("second_text", "Level 2 rule", "if it has a second level"),
        Key("second", "Level 2 adds"),
    ),
    UNASKED: tuple(
        Key(name, name) for name in ("once", "second_once", "powers", "second_powers", "choices")
    ),
}
