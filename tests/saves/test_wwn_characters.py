"""Characters with a class, through sheets, the library and a campaign."""

from tests.campaign_support import do, fight, who
from tests.saves.test_beacon_road_characters import run, sheets
from tests.support import beacon

ISA = "add Isa pc class=high-mage,healer level=4 hp=9 heal=2 foci=alert:2 weapon=dagger+1,staff"


def left(name):
    return {each["name"]: (each["left"], each["max"]) for each in who(name, "Isa")["counters"]}


def test_a_campaign_carries_castings_and_effort_home_and_a_new_level_out():
    assert beacon("campaign", "camp", "--game", "wwn").exit_code == 0
    do("camp", "option dice=auto", ISA)
    fight("one")
    fight("two")
    spend = ("effort Isa day pool=healer", "effort Isa scene pool=healer", "counter Isa spells -1")
    do("one", "start", *spend, "finish")
    assert left("camp") == {"spells": (1, 2), "high-mage-effort": (1, 1), "healer-effort": (1, 2)}
    do("camp", "set Isa level=6")
    assert left("two")["spells"] == (2, 3)
    do("camp", "rest Isa")
    assert left("two") == {"spells": (3, 3), "high-mage-effort": (1, 1), "healer-effort": (2, 2)}


def test_a_sheet_the_library_and_a_carried_party_keep_everything(tmp_path):
    first, *copies = (tmp_path / f"{name}.beacon" for name in ("first", "sheet", "kept", "party"))
    run("new", first, "--game", "wwn")
    more = 'skill=0 named=yes arts=odd-art spells=zap order=know attack="Kick,+2,1d4,1/15,x2"'
    run("do", first, f"{ISA} {more}", "add Kell pc class=warrior veteran=no")
    (tmp_path / "again.toml").write_text(run("sheet", first).stdout)
    run("new", copies[0], "--from", tmp_path / "again.toml")
    run("new", copies[1], "--game", "wwn")
    for name in sheets(first):
        run("keep", first, name)
        run("do", copies[1], f"add {name}")
    run("new", copies[2], "--party-from", first)
    assert [sheets(path) for path in copies] == [sheets(first)] * 3
    assert [left(path) for path in copies] == [left(first)] * 3


def test_a_table_with_another_games_classes_still_imports(tmp_path):
    table = tmp_path / "orcs.csv"
    table.write_text("Name,HD,Attack,Class,Spells,Magic\nOrc,1,+4,Fighter,3,some\n")
    run("import", table, "--game", "wwn")
    run("new", "den", "--game", "wwn")
    do("den", "add Orc")
    assert who("den", "Orc")["stats"]["atk"] == 4
