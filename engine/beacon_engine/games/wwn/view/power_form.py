"""The words of the homebrew form for a spell, an art or a creature's power."""

from beacon_engine.rules.entry_keys import RULE, Layout
from beacon_engine.rules.entry_keys import EntryKey as Key

from ..book import COSTS
from ..book.classes import character_classes
from ..book.powers import OCCASIONS

_TARGETS = {
    "one": "one that you name",
    "several": "all that you name",
    "self": "its user",
    "allies": "the user's side, unless you name some",
    "foes": "the other side, unless you name some",
    "none": "nobody",
}
_SAVED = {"half": "half the damage", "nothing": "no damage"}
_EFFORT = {"scene": "until the fight ends", "day": "until a rest", "held": "until it is released"}
_LASTS = {
    "round": "until the round ends",
    "turn": "until the user's next turn",
    "scene": "until the fight ends",
    "day": "until a rest",
    "held": "until it is released",
}
_KINDS = ("living", "undead", "plant", "stone")
_TYPES = ("fire", "frost", "acid", "lightning", "poison")

POWER_FORM: Layout = {
    "Basics": (
        RULE,
        Key("damage", "Damage", "such as 3d6 or {level}d8"),
        Key("type", "Damage type", "such as fire", _TYPES, is_open=True),
        Key("save", "Save", "each target makes it"),
        Key("saved", "If saved", "the damage; a save always stops the effect", _SAVED),
        Key("targets", "Targets", "whom it is for", _TARGETS),
        Key("healing", "Healing", "such as 2d6+{heal}"),
        Key("gives", "Gives", "an effect", names_effects=True),
        Key("lasts", "Lasts", "rounds, or scene, day, held", _LASTS, is_open=True),
    ),
    "Cost": (
        Key("action", "Action", "what it takes", COSTS | {"none": "it is always on"}),
        Key("once", "Once a", "round, scene or day"),
        Key("effort", "Effort", "how long one point is committed", _EFFORT),
        Key("effort_covers", "Effort covers", "more uses are free while it is committed"),
        Key("strain", "Target's Strain", "System Strain for each target"),
        Key("own_strain", "User's Strain", "System Strain for its user"),
        Key("classes", "Classes", "whose it is", list(character_classes()), is_open=True),
        Key("level", "Level", "a spell's, or the one that an art needs"),
    ),
    "More": (
        Key("attack", "Hit bonus", "if it must hit, such as 4 or {level}"),
        Key("save_mod", "Save modifier", "added to the targets' saves"),
        Key("mundane", "Not magic", "no guard against magic helps"),
        Key("hostile", "For a foe", "if it has no damage or save to say so"),
        Key("nonlethal", "Nonlethal", "0 HP only knocks them out"),
        Key("strength", "Effect's level", "for an effect that has levels"),
        Key("saved_gives", "A save gives", "a lesser effect", names_effects=True),
        Key("clears", "Ends", "effects, with commas between", names_effects=True),
        Key("slays_hd", "Slays up to HD", "kills these outright"),
        Key("most_hd", "Affects up to HD", "does nothing to anything greater"),
        Key("suits", "Suits only", "tags, for the forecast to keep to", _KINDS, is_open=True),
        Key("needs_lull", "Needs a lull", "so the forecast never uses it"),
        Key("occasion", "Offered when", "as a reaction", OCCASIONS),
        Key("always", "Always", "what holds for whoever has it"),
    ),
}
