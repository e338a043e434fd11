"""The other names that imported tables give to this game's fields."""

from beacon_engine.importing.importer import Importer

IMPORTER = Importer(
    headings={
        "hp": ("hit points", "health"),
        "armor": ("armour",),
        "dmg": ("damage",),
        "adef": ("arcane defense",),
        "initiative": ("init",),
    },
    figures=("hp", "initiative", "dodge", "adef", "armor", "save_target", "mp", "recoveries"),
)
