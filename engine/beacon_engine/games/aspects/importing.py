"""The other names that imported tables give to this game's fields."""

from beacon_engine.importing.importer import Importer

IMPORTER = Importer(
    headings={
        "strength": ("str",),
        "mobility": ("mob",),
        "intellect": ("int",),
    },
    figures=("strength", "sense", "mobility", "intellect", "wit"),
)
