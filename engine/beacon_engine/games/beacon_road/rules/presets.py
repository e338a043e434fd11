"""Words that stand for many fields at once: a Magnitude, a starting build and a bloodline."""

from typing import NamedTuple

from beacon_engine.model.data import Data

from ..book import ACTIONS, ATTRIBUTES


class Magnitude(NamedTuple):
    """A row of the summary's table. The hit points are ours, and Tier stands for its advantage."""

    die: int
    tier: int
    rating: int
    damage: str
    hp: int

    @property
    def roll(self) -> str:
        return f"{self.rating}/d{self.die}!" if self.rating else "d20!"

    def __str__(self) -> str:
        defense = 8 + self.die + self.tier
        return f"HP {self.hp}, defenses {defense}, Tier {self.tier}, {self.roll} for {self.damage}"


MAGNITUDES = (
    Magnitude(0, 0, 0, "0", 1),
    Magnitude(4, 0, 1, "1d4", 9),
    Magnitude(6, 0, 2, "2d6", 21),
    Magnitude(6, 1, 2, "3d8", 42),
    Magnitude(8, 2, 3, "4d10", 66),
    Magnitude(10, 3, 4, "5d12", 96),
    Magnitude(12, 4, 5, "6d20", 189),
)
MAGNITUDE_ATTACK = "Strike"


class Build(NamedTuple):
    archetype: str
    more_dots: dict[str, int]
    ability: str = ""

    @property
    def dots(self) -> dict[str, int]:
        first, more = _FIRST_DOTS[self.archetype], self.more_dots
        return {action: first.get(action, 0) + more.get(action, 0) for action in first | more}

    def __str__(self) -> str:
        dots = ", ".join(f"{action.capitalize()} {n}" for action, n in self.dots.items())
        return "; ".join(filter(None, (f"{self.archetype}: {dots}", self.ability)))


_FIRST_DOTS = {
    "rogue": {"finesse": 2, "prowl": 1},
    "technician": {"craft": 2, "hunt": 1},
    "warrior": {"skirmish": 2, "command": 1},
    "wizard": {"utter": 2, "study": 1},
}
BUILDS = {
    "hunter": Build("rogue", {"hunt": 2, "study": 1, "consort": 1}, "sharpshooter"),
    "keeper": Build("rogue", {"hunt": 1, "survey": 1, "utter": 2}),
    "apothecary": Build("technician", {"wreck": 1, "hunt": 1, "survey": 1, "sway": 1}, "alchemist"),
    "engineer": Build("technician", {"finesse": 1, "study": 1, "survey": 2}, "artificer"),
    "felsmith": Build("technician", {"wreck": 1, "utter": 2, "command": 1}, "strange-methods"),
    "physician": Build("technician", {"finesse": 2, "study": 2}, "sawbones"),
    "berserker": Build("warrior", {"wreck": 2, "hunt": 2}, "deadly"),
    "pugilist": Build("warrior", {"prowl": 2, "consort": 2}, "arcane-potency"),
    "templar": Build("warrior", {"finesse": 1, "command": 1, "study": 2}, "bodyguard"),
    "warden": Build("warrior", {"prowl": 2, "utter": 2}, "battleborn"),
    "adept": Build("wizard", {"prowl": 1, "survey": 1, "command": 2}, "meditation"),
    "inquisitor": Build("wizard", {"skirmish": 2, "hunt": 1, "command": 1}, "warded"),
    "librarian": Build("wizard", {"study": 1, "survey": 2, "consort": 1}, "spellcraft"),
    "pactmage": Build("wizard", {"command": 1, "consort": 1, "sway": 2}, "bargain"),
    **{archetype: Build(archetype, {}) for archetype in _FIRST_DOTS},
}


class Bloodline(NamedTuple):
    stride: int = 25
    size: str = "medium"
    senses: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.size, f"stride {self.stride}", self.senses)))


BLOODLINES = {
    "draconic": Bloodline(),
    "dwarf": Bloodline(20, senses="dimsight"),
    "elf": Bloodline(30, senses="keen ears and starsight"),
    "forgeborn": Bloodline(senses="infravision"),
    "halfblood": Bloodline(),
    "halfling": Bloodline(20, "small"),
    "human": Bloodline(),
    "orc": Bloodline(senses="darksight"),
    "troll": Bloodline(30, "large", "darksight"),
}
_ACTIONS_UNDER = {
    "body": ("finesse", "prowl", "skirmish", "wreck"),
    "mind": ("craft", "hunt", "study", "survey"),
    "will": ("command", "consort", "sway", "utter"),
}


def _die_field(size: int) -> str:
    return f"d{size}" if size else "none"


def dice_from_dots(ratings: dict[str, int]) -> Data:
    """An attribute's die grows a size, from d4, for each of its actions that has a dot."""
    counts = {
        attribute: sum(1 for action in actions if ratings.get(action))
        for attribute, actions in _ACTIONS_UNDER.items()
    }
    return {name: _die_field(2 + 2 * count if count else 0) for name, count in counts.items()}


def magnitude_fields(magnitude: int, attacks: list[Data]) -> Data:
    """Its attack comes first, and the creature's other named attacks stay."""
    row = MAGNITUDES[magnitude]
    own = {"name": MAGNITUDE_ATTACK, "roll": row.roll, "damage": row.damage}
    return {
        "max_hp": row.hp,
        "tier": row.tier,
        "defense": "none",
        **dict.fromkeys(ATTRIBUTES, _die_field(row.die)),
        **dict.fromkeys(ACTIONS, row.rating),
        "attack": [own, *(each for each in attacks if each["name"] != MAGNITUDE_ATTACK)],
    }


def build_fields(name: str) -> Data:
    build = BUILDS[name]
    return {"archetype": build.archetype, **dict.fromkeys(ACTIONS, 0), **build.dots, "dice": "dots"}


def bloodline_fields(name: str) -> Data:
    bloodline = BLOODLINES.get(name, Bloodline())
    return {"stride": bloodline.stride, "size": bloodline.size}
