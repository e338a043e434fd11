"""Reading this game's creatures from tables, stat lines and Foundry VTT."""

from beacon_engine.importing.importer import Importer

from ..stats import SKILLS
from .converting import convert_values
from .foundry import read_actor
from .labels import LABELS
from .stat_lines import read_stat_lines

IMPORTER = Importer(
    headings={
        "hp": ("hit points", "health"),
        "armor": ("armour",),
        "hd": ("hit dice", "hit die", "hp dice"),
        "ac": ("armor class", "armour class", "aac"),
        "atk": ("ab", "attack", "attack bonus", "att", "to hit", "hit bonus"),
        "attacks": ("dmg num attacks", "num attacks", "no attacks", "number of attacks"),
        "dmg": ("damage",),
        "ml": ("morale",),
        "inst": ("instinct",),
        "skill": ("skills", "skill bonus", "skl"),
        "save": ("saves", "sv", "saving throw"),
        "initiative": ("init",),
        # A table's Move is a speed, and not the field `move`, which counts actions.
        "speed": ("move", "movement", "mv"),
        # No fields, but parts that are folded into `dmg` and `shock`.
        "dmg_bonus": ("dmg bonus", "damage bonus"),
        "shock_dmg": ("shock dmg", "shock damage"),
        "shock_ac": ("shock ac",),
    },
    # A table from another game may use these headings for what this one cannot read.
    loose=("class", "foci", "arts", "spells", "powers", "order", "named", *SKILLS),
    read_stat_lines=read_stat_lines,
    read_actor=read_actor,
    convert_values=convert_values,
    labels=LABELS,
)
