"""The labels of stat blocks, as this game and the related old-school ones spell them."""

from beacon_engine.importing.headings import heading_key

SPELLINGS = {
    "name": ("name",),
    "ac": (
        "ac", "armor class", "armour class", "aac", "ascending ac", "ascending armor class",
        "ascending armour class",
    ),
    "hd": ("hd", "hit dice", "hit die", "hp dice"),
    "hp": ("hp", "hit points", "hit point", "hps", "health"),
    "atk": ("atk", "ab", "attack bonus", "atk bonus", "to hit", "hit bonus", "bab", "bhb"),
    "thac0": ("thac0", "thaco", "thac", "to hit ac 0"),
    # Under these may stand a count, a bonus or a list of attacks.
    "attacks": (
        "attacks", "attack", "att", "atts", "atks", "#at", "no of attacks", "no attacks",
        "num attacks", "number of attacks", "attacks per round",
    ),
    "dmg": (
        "dmg", "damage", "dam", "damage/attack", "damage/attacks", "damage per attack",
    ),
    "shock": ("shock",),
    "speed": ("move", "movement", "mv", "mov", "speed", "spd", "movement rate"),
    "ml": ("ml", "morale", "mor", "mrl"),
    "inst": ("inst", "instinct"),
    "skill": ("skill", "skills", "skill bonus", "skl"),
    "save": ("save", "saves", "sv", "saving throw", "saving throws"),
    "save_as": ("save as", "saves as"),
    "effort": ("effort",),
    "notes": (
        "notes", "note", "description", "special", "specials", "special abilities",
        "special ability", "special attacks", "special attack", "special defenses",
        "special defences", "special qualities", "abilities", "traits", "sa", "sd",
        "magic resistance",
    ),
    # These give no field, but end the value before them.
    "other": (
        "al", "alignment", "xp", "xp value", "experience", "na", "no appearing", "no enc",
        "number appearing", "number encountered", "tt", "treasure", "treasure type", "hoard class",
        "cl/xp", "hde/xp", "challenge level/xp", "challenge level", "level/xp", "frequency", "size",
        "sz", "intelligence", "% in lair", "mr",
    ),
}  # fmt: skip

LABELS = {heading_key(label): field for field, labels in SPELLINGS.items() for label in labels}
