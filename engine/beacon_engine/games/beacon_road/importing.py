"""The other names that imported tables give to this game's fields."""

from beacon_engine.importing.importer import Importer

IMPORTER = Importer(
    headings={
        "hp": ("hit points", "health"),
        "armor": ("armour",),
        "defense": ("defence", "def", "defenses"),
        "resistant": ("resistance", "resistances"),
        "vulnerable": ("vulnerability", "vulnerabilities"),
        "attack": ("attacks",),
    },
    figures=("hp", "tier", "iron", "ward", "grit"),
    loose=(
        "magnitude", "size", "stride", "weapons", "action", "attribute", "ranged_action",
        "ranged_attribute", "tactics", "build", "dice", "bloodline", "damage_bonus", "box_stops",
        "reduction", "extra_acts", "extra_reacts",
    ),
)  # fmt: skip
