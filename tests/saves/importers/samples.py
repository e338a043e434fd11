"""Small examples of each format, and ways to read them."""

import json

import pytest

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.model.text import CONTROL
from beacon_saves.importers import gather
from beacon_saves.library.library import Library

CSV = 'Name,HP,IRON,Body\nNgar\'tho,14,12,d4\n"Thief, Café",24,15,\n'
READ = [
    {"name": "Ngar'tho", "hp": 14, "iron": 12, "body": "d4"},
    {"name": "Thief, Café", "hp": 24, "iron": 15},
]
MARKDOWN = """\
# The fens

| Day | Weather |
| --- | --- |
| 1 | Fog |

| HD | AC | Atk. | Dmg. | Shock | Move | ML | Inst. | Skill | Save |
|----|----|------|------|-------|------|----|-------|-------|:----:|
| **Eel, Giant** | 4 | 13a | +5 x2 | 1d8+1 | 2/- | 40' | 9 | 6 | +1 | 13+ |
"""
EEL = {"name": "Eel, Giant", "hd": 4, "ac": 13, "atk": 5, "attacks": 2, "dmg": "1d8+1"}
EEL |= {"shock": "2/-", "speed": 40, "ml": 9, "inst": 6, "skill": 1, "save": 13}
EEL_LINES = [
    "Eel, Giant: HD 4, AC 13a, Atk +5 x2, Dmg 1d8+1, Shock 2/-, Move 40', ML 9, Inst 6, "
    "Skill +1, Save 13+. It bites at AC 10 or less.",
    "## Eel, Giant\n\n**HD:** 4\n**AC:** 13\nAttack +5×2 for 1d8 + 1; Shock 2/any; move 40 ft,\n"
    "Morale 9, instinct 6, skill +1, save 13+\nIt owes 20 silver to the ferry.",
    "Eel, Giant (4 HD, AC 13, Atk +5x2, Dmg 1d8+1, Shock 2/-, MV 40, ML 9, Inst 6, Skill 1, SV 13)",
    "Eel, Giant  4  13a  +5 x2  1d8+1  2/–  40’ swim  9  6  +1  13+",
    "Eel, Giant\n4\t13\t+5 x2\t1d8+1\t2/-\t40'\t9\t6\t+1\t13+",
    "Eel, Giant413a+5x21d8+12/-40'96+113+",
]
SHEET = """\
game = "Beacon Road"

[[combatant]]
name = "Leech"
count = 3
hp = "8"
attack = [{ name = "Bite", roll = "1/d4!", vs = "iron", damage = "d4", wound = "drained" }]

[wound.drained]
tick = ["d4"]
"""


def read(text, game="wwn"):
    return gather(Library(load_game(game)), [("in", text)])


def refusal(text, game="wwn"):
    with pytest.raises(Refusal) as refused:
        read(text, game)
    return str(refused.value)


def weapon(root="data", name="Bite", **more):
    numbers = {"damage": "1d8+1", "shock": {"damage": 2, "ac": None}, "counter": {"max": 2}}
    return {"name": name, "type": "weapon", root: numbers | more}


def old_actor(root="data", name="Eel, Giant", items=None, **more):
    system = {
        "hp": {"hd": "4d8", "value": 3, "max": 18},
        "ac": {"value": 0},
        "aac": {"value": "13"},
        "thac0": {"value": 19, "bba": 5},
        "saves": {"physical": {"value": 13}},
        "movement": {"base": "40'"},
        "details": {"morale": 9, "instinct": 6, "skill": 1},
    }
    items = [weapon(root)] if items is None else items
    return {"_id": name, "name": name, "type": "monster", root: system | more, "items": items}


def new_actor():
    system = {
        "hp": {"max": 18},
        "hd": "4d8",
        "skill": 1,
        "combat": {"ab": 5, "damageBonus": 0, "acManual": {"melee": 13}},
        "movement": {"base": {"value": 40}},
        "details": {"morale": 9, "instinct": 6},
    }
    return {"name": "Eel, Giant", "type": "monster", "system": system, "items": [weapon("system")]}


def pack(*actors):
    return "\n".join(actor if isinstance(actor, str) else json.dumps(actor) for actor in actors)


def check_clean(text, game):
    """A result that the library can take, or a refusal; and nothing unfit for a terminal."""
    try:
        result = read(text, game)
    except Refusal as refused:
        said = [str(refused)]
    else:
        said = [*result.remarks(), *result.notes, *(why for _, why in result.skipped)]
        said += [result.library.tried(c, result.homebrew)[1].name for c in result.creatures]
    assert not CONTROL.search("".join(said))
