"""The other names that imported tables give to this game's fields, and its character sheets."""

from beacon_engine.importing.importer import Importer
from beacon_engine.importing.reading import Reading


def _read_characters(text: str, reading: Reading) -> str:
    from .characters import read_characters  # its patterns would slow the start

    return read_characters(text, reading)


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
    read_characters=_read_characters,
    loose=(
        "magnitude", "size", "stride", "weapons", "action", "attribute", "ranged_action",
        "ranged_attribute", "tactics", "build", "dice", "bloodline", "damage_bonus", "box_stops",
        "reduction", "extra_acts", "extra_reacts",
    ),
)  # fmt: skip
