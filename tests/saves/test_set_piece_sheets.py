"""A set piece in sheets, in the library, and with a party that goes on."""

import pytest

from tests.support import beacon, shown

SHEET = '''
title = "The Vault"
brief = """
The door is trapped.
  Say "nothing" of it \\\\ yet."""

[[clock]]
name = "Roof falls"
segments = 4
filled = 1
secret = true

[[combatant]]
name = "Drake"
hp = 40
notes = ["Wants the ledger.", "Flees at 10 HP."]

[[combatant.counter]]
name = "Breath"
max = 1
recharge = 5

[[combatant.when]]
half = "self"
command = "give self hastened"
auto = true

[[combatant.tag]]
text = "cursed"
secret = true

[[combatant]]
name = "Imp"
count = 3
hp = 5
group = true
arrives = 2

[[combatant]]
name = "Vex"
pc = true
hp = 30

[[when]]
event = "full=Roof falls"
commands = ["damage party 7", "add Bone Rat x2"]

[[when]]
round = "each"
do = "clock Roof +1"
auto = true

[[creature]]
name = "Bone Rat"
hp = 3
'''


def made(tmp_path, name, text):
    (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    return beacon("new", name, "--seed", 1, "--from", tmp_path / f"{name}.toml")


def who(name, file):
    return next(each for each in shown(file)["combatants"] if each["name"] == name)


@pytest.fixture
def vault(tmp_path):
    assert made(tmp_path, "vault", SHEET).stderr == ""
    return "vault"


def test_a_sheet_holds_all_of_it_and_is_written_out_again(vault, tmp_path):
    state = shown(vault)
    assert state["brief"] == 'The door is trapped.\n  Say "nothing" of it \\ yet.'
    assert who("Drake", vault)["notes"] == "Wants the ledger.\nFlees at 10 HP."
    events = [each["event"] for each in state["triggers"]]
    assert events == ["half=Drake", 'full="Roof falls"', "round=each"]
    assert made(tmp_path, "again", beacon("sheet", vault).stdout).stderr == ""
    assert (shown("again"), shown("again", "--players")) == (state, shown(vault, "--players"))
    beacon("do", "again", "start", "clock Roof +2", "accept")
    assert (who("Vex", "again")["stats"]["hp"], who("Bone Rat 2", "again")["state"]) == (23, "up")


def test_each_copy_of_a_library_creature_brings_its_own(vault):
    beacon("do", vault, 'when down=Drake "note Drake falls" "tag Drake smoking"')
    assert beacon("keep", vault, "Drake").exit_code == 0
    beacon("new", "next")
    assert beacon("do", "next", "add Drake x2", "damage drake2 20").stderr == ""
    assert [e["name"] for e in who("Drake 2", "next")["effects"]] == ["hastened"]
    first = who("Drake 1", "next")
    assert (first["effects"], first["counters"][0]["left"], first["notes"][:5]) == ([], 1, "Wants")
    assert len(shown("next")["triggers"]) == 3
    beacon("do", "next", "remove drake1")
    assert shown("next")["triggers"] == [
        {"event": "down=Drake2", "commands": ["note Drake falls", "tag Drake2 smoking"]}
    ]


def test_the_party_takes_its_counters_and_notes_to_the_next_fight(vault):
    beacon("do", vault, "counter Vex Bolts 6", "counter Vex Bolts -2", "set Vex notes=Afraid")
    beacon("new", "next", "--party-from", vault)
    assert (who("Vex", "next")["counters"][0]["left"], who("Vex", "next")["notes"]) == (4, "Afraid")
    assert shown("next")["triggers"] == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("damage party 7", "damage Nobody 7", "line 44: `damage Nobody 7`"),
        ("segments = 4", "", "line 7: Every clock needs"),
        ("max = 1", "", "needs a name and its uses"),
        ("give self hastened", "next", "may not move the turn"),
        ('round = "each"', "", "needs an event"),
        ('round = "each"', '[[when]]\nround = "each"', "needs an event"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, said):
    result = made(tmp_path, "bad", SHEET.replace(old, new))
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_a_sheet_loads_though_its_triggers_named_what_is_gone(tmp_path):
    lines = [
        *(f"add {name} hp=9" for name in ("Ogre", "Rat", "Bat")),
        "clock Roof 2",
        'when hurt=rat,ogre "damage rat 1" "heal bat 1" "add Wolf hp=3" "damage wolf 1"',
        'when down=rat "note Squeak"',
        'when full=Roof "note Crash"',
        'when round=2 "clock Roof +1"',
        "remove rat",
        "damage bat 30",
        "clock Roof 0",
    ]
    beacon("new", "played")
    assert beacon("do", "played", *lines).exit_code == 0
    text = beacon("sheet", "played").stdout
    assert text.count("# Left out") == 4
    assert made(tmp_path, "again", text).exit_code == 0
    commands = ["heal bat 1", "add Wolf hp=3", "damage wolf 1"]
    assert shown("again")["triggers"] == [{"event": "hurt=ogre", "commands": commands}]
