"""The fields that make a character: class, skills, foci, arts and spells."""

from collections.abc import Sequence

from beacon_engine.language.declare import Field
from beacon_engine.language.fields import BadField
from beacon_engine.language.kinds import number, one_of, or_none
from beacon_engine.model.data import Data, to_data
from beacon_engine.model.text import fold

from ..book.classes import training
from ..stats import COMBAT_SKILLS, SKILLS, Sheet
from . import talents

CLASS = Field(
    "class", talents.CLASSES, "Class", "one, or two partial ones", "Basics", pc_swaps_with="hd"
)
TALENTS = (
    Field("foci", talents.FOCI, "Foci", "alert:2 is at level 2", "Talents"),
    Field("arts", talents.ARTS, "Arts", "the class adds its own", "Talents"),
    Field("spells", talents.SPELLS, "Spells", "those prepared", "Talents"),
    Field("powers", talents.POWERS, "Powers", "a creature's own, from homebrew", "Talents"),
    Field(
        "order",
        or_none(one_of("skill", SKILLS[len(COMBAT_SKILLS) :])),
        "Order's skill",
        "a Vowed's Effort goes by it",
        "Talents",
    ),
)
SKILL_LEVELS = tuple(
    Field(name, or_none(number(0, 9)), name.capitalize(), "a skill, 0 to 4", "Skills")
    for name in SKILLS
)


def stored(sheet: Sheet, fields: Data) -> Data:
    """The fields, with those that the sheet keeps in another shape put into it."""
    changed = {name: value for name, value in fields.items() if name not in SKILLS}
    skills = sheet.skills | {name: fields[name] for name in SKILLS if name in fields}
    changed["skills"] = {name: level for name, level in skills.items() if level != "none"}
    if "class" in fields:
        changed["classes"] = fields["class"]
        if (lucky := _has_luck(fields["class"])) != _has_luck(sheet.classes):
            changed.setdefault("veteran", lucky)
    for name, key in (("arts", "chosen_arts"), ("spells", "spells"), ("powers", "powers")):
        if name in fields:
            changed[key] = list(dict.fromkeys(fields[name]))
    if "skill" in fields:
        changed["skill_is_zero"] = fields["skill"] == 0
    if "weapon" in fields:
        changed["weapon"], *changed["more_weapons"] = fields["weapon"].split(",")
    if "foci" in fields:
        levels = (each.partition(":") for each in fields["foci"])
        changed["chosen_foci"] = {name: int(level or 1) for name, _, level in levels}
        if "alert" in changed["chosen_foci"]:
            changed.setdefault("alert", False)  # the focus's own level stands
    if "attack" in fields:
        changed["named_attacks"] = _named_attacks(fields["attack"])
    return changed


def _has_luck(classes: Sequence[str]) -> bool:
    return bool(classes) and "veterans-luck" in training(tuple(classes), 1).abilities


def _named_attacks(records: list[Data]) -> list[Data]:
    if not all("name" in each for each in records):
        raise BadField("attack", "Every attack needs a name.")
    if len({fold(each["name"]) for each in records}) < len(records):
        raise BadField("attack", "Two attacks have the same name.")
    return [
        {key: value for key, value in each.items() if value != "none" or key in ("name", "shock")}
        for each in records
    ]


def described(sheet: Sheet) -> Data:
    """The reverse of `stored`."""
    foci = [name if level == 1 else f"{name}:{level}" for name, level in sheet.chosen_foci.items()]
    lists = {
        "class": list(sheet.classes),
        "weapon": ",".join(sheet.weapons),
        "foci": foci,
        "arts": list(sheet.chosen_arts),
        "attack": [to_data(each) for each in sheet.named_attacks],
    }
    zero = {"skill": 0} if sheet.skill_is_zero and sheet.classes else {}
    luck = {"veteran": None if sheet.veteran == _has_luck(sheet.classes) else sheet.veteran}
    return sheet.skills | zero | luck | {name: value or None for name, value in lists.items()}
