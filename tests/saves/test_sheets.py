import pytest
from hypothesis import given
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_saves.encounters.starting import prepare, start_example
from beacon_saves.library.sheets import Sheet
from beacon_saves.settings import Settings
from tests.support import beacon, shown

SHEET = """game = "beacon-road"
title = "Café Fire"

[[combatant]]
name = "Ngar'tho"
pc = true
archetype = "warrior"
tier = 1
body = "d10"

[[combatant]]
name = "Imp"
count = 2
hp = 10
defense = 12

[[combatant.attack]]
name = "Claw"
roll = "1/d4!"
vs = "iron"
damage = "2d4"
type = "thermal"
"""


@pytest.fixture
def new(tmp_path):
    def make(data, *options):
        (tmp_path / "sheet.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.beacon"
        result = beacon("new", path, "--from", tmp_path / "sheet.toml", "--seed", 1, *options)
        assert path.exists() == (result.exit_code == 0)
        return path if path.exists() else result.stderr

    return make


def test_a_sheet_sets_the_table(new):
    path = new(SHEET)
    assert [(who["name"], who["stats"]["hp"]) for who in shown(path)["combatants"]] == [
        ("Ngar'tho", 32),
        ("Imp 1", 10),
        ("Imp 2", 10),
    ]
    assert "with Claw" in beacon("do", path, "start", "next", "attack ngar").stdout


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode("utf-8-sig"),
        SHEET.encode("utf-16"),
        SHEET.encode("utf-16-le"),
        SHEET.encode("cp1252"),
        SHEET.replace("\n", "\r\n"),
        SHEET.replace('"beacon-road"', '"Beacon Road"').replace("game", "Game"),
        SHEET.replace("hp = 10", 'HP = " 10 "')
        .replace('"iron"', '"IRON"')
        .replace("true", '"Yes"'),
        SHEET.replace('"d10"', "“d10”"),
        f"```toml\n{SHEET}```\n",
    ],
    ids=range(9),
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(new, saved):
    assert new(saved).read_bytes() == new(SHEET).read_bytes()


@pytest.mark.parametrize(
    ("old", "wrong", "says"),
    [
        ('"iron"', '"irn"', "line 20: attack: vs: There is no defense `irn`. Did you mean `iron`?"),
        (
            "defense",
            "defence",
            "line 15: defence: There is no field `defence`. Did you mean `defense`?",
        ),
        ("hp = 10", 'hp = "ten"', "line 14: hp: `ten` is not a whole number."),
        ("hp = 10\n", "", "line 11: hp: Imp 1 needs hit points."),
        ('"d10"', "d10", "line 9: not TOML"),
        (
            "beacon-road",
            "bacon-road",
            "line 1: There is no game `bacon-road`. Did you mean `beacon-road`?",
        ),
        ("title", "titel", "line 2: There is no key `titel`. Did you mean `title`?"),
        ("count = 2", "count = 2001", "line 13: count:"),
        ('name = "Imp"\n', "", "line 11: name:"),
    ],
)
def test_a_mistake_is_told_with_its_file_line_and_fix(new, old, wrong, says):
    assert f"sheet.toml, {says}" in new(SHEET.replace(old, wrong))


def test_a_sheet_past_the_limit_is_refused(new):
    assert "20 MB" in new(b"#" * (21 * 2**20))
    assert "limit of keys" in new("a" + ".a" * 10**6 + " = 1")


@pytest.mark.parametrize("game", GAMES)
def test_an_encounter_written_as_a_sheet_comes_back_the_same(new, game):
    text = beacon("sheet", start_example(game)).stdout
    assert beacon("sheet", new(text)).stdout == text


FROST = '\n[wound.frostbite]\nscaled = true\ntick = ["d4", "d6"]\ntick_type = "glacial"\n'


@pytest.mark.parametrize(
    "frost", [FROST, '[wound.Frostbite]\nscaled = "Yes"\nlevel = "1"\ntick = "d6"\n']
)
def test_a_sheets_homebrew_travels_in_the_encounter(new, frost):
    path = new(SHEET + frost)
    beacon("do", path, "give imp1 frostbite 2", "start", "next frostbite=5")
    assert shown(path)["combatants"][1]["stats"]["hp"] == 5
    assert "[wound.frostbite]" in beacon("sheet", path).stdout


@pytest.mark.parametrize(
    ("old", "wrong", "says"),
    [
        ("frostbite", "ease", "cannot be called `ease`"),
        ("frostbite", "roll", "cannot be called `roll`"),
        ("glacial", "glacail", "Did you mean `glacial`"),
        ("scaled", "scalde", "Did you mean `scaled`"),
        ("scaled = true", 'names = "defence"', "Did you mean `defense`"),
        ("true", '"very"', "true or false"),
        ('"d6"', '"d"', "Bad dice"),
    ],
)
def test_bad_homebrew_is_refused_with_its_line(new, old, wrong, says):
    message = new(SHEET + FROST.replace(old, wrong))
    assert "line 24" in message
    assert says in message


def test_the_party_carries_over_as_it_was_left_and_the_old_fight_is_untouched(new):
    last = new(SHEET + FROST)
    beacon(
        "do",
        last,
        "add Gone pc hp=5",
        "add Dog ally hp=5",
        "set ngar armor=2",
        "start",
        "damage gone 50",
    )
    beacon(
        "do",
        last,
        "damage ngar 10 box=armor",
        "stress ngar +3",
        "give ngar frostbite 2",
        "give ngar focused",
    )
    before = last.read_bytes()
    following = new(SHEET, "--party-from", last)
    hero, *others = shown(following)["combatants"]
    assert [hero["stats"][key] for key in ("hp", "stress", "armor", "max_armor")] == [27, 3, 1, 2]
    assert [effect["name"] for effect in hero["effects"]] == ["frostbite"]
    assert [who["name"] for who in others] == ["Dog", "Imp 1", "Imp 2"]
    assert "Frostbite d6: 4" in beacon("do", following, "start", "next ngar frostbite=4").stdout
    assert last.read_bytes() == before


def test_a_sheets_foes_come_even_if_the_party_has_their_name_and_its_dead_do_not(new):
    last = new(SHEET)
    beacon("do", last, "remove foes", "add Dog ally hp=3", "set Dog name=Imp", "damage ngar 99")
    names = [who["name"] for who in shown(new(SHEET, "--party-from", last))["combatants"]]
    assert names == ["Imp", "Imp 2", "Imp 3"]
    assert "Left behind, dead: Ngar'tho." in beacon("new", "next", "--party-from", last).stdout


_VALUES = [
    "1",
    "-1",
    "1e400",
    "nan",
    '""',
    '"x"',
    "true",
    "[]",
    "[[1]]",
    "{}",
    "[{}]",
    "{name=1}",
    "1979-05-27",
]


@given(
    st.lists(st.tuples(st.integers(0, 26), st.sampled_from(_VALUES)), max_size=3),
    st.text(max_size=5),
)
def test_any_sheet_gives_an_encounter_or_a_refusal(edits, tail):
    lines = (SHEET + FROST).splitlines()
    for number, value in edits:
        lines[number] = f"{lines[number].partition('=')[0].strip('[]') or 'options'} = {value}"
    try:
        encounter = prepare("Fuzzed", Settings(), sheet=Sheet("\n".join([*lines, tail]), "sheet"))
    except Refusal as refusal:
        message = str(refusal)
    else:
        message = "sheet, line" if encounter.game == "beacon-road" else ""
    assert message.startswith("sheet, ")


def test_a_written_sheet_takes_nothing_back_from_the_library(new):
    path = new(SHEET)
    beacon("do", path, "add Ash Imp", "set ash attack=none resistant=none")
    text = beacon("sheet", path).stdout
    assert beacon("sheet", new(text)).stdout == text
