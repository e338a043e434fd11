"""Reading, copying and saving a recap in the app."""

from pathlib import Path

import pytest

from beacon_saves.opening import open_live
from beacon_tui.screens.recap import RecapScreen
from tests.campaign_support import do, fight, path_of
from tests.support import beacon
from tests.tui.driver import Gm, playing


@pytest.fixture
def gm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    beacon("new", "alley.beacon")
    do("alley.beacon", "add Vex pc hp=9", 'add "[b]*Orc*|" hp=5', "note whisper", "start")
    with playing(tmp_path / "alley.beacon") as gm:
        gm.press("=")
        yield gm


def printed(*flags):
    return beacon("log", "alley.beacon", *flags).stdout


def test_each_recap_is_shown_as_text_and_copied_as_markdown(gm):
    for key, flags in (("1", ["--short"]), ("2", ["--players"]), ("3", [])):
        text = gm.press(key + "c")
        assert gm.app.clipboard == printed(*flags)
        assert "[b]*Orc*|" in text
        assert ("whisper" in text) == (key == "3")
        assert "press s to save" in text


def test_one_key_saves_it_and_never_over_an_earlier_one(gm):
    assert "Saved" in gm.press("ss")
    assert [path.read_text("utf-8") for path in Path().glob("*.md")] == [printed("--short")] * 2


def test_saving_under_another_name(gm):
    before = Path("alley.beacon").read_bytes()
    assert "already there" in gm.press("3Salley.beacon⏎")
    assert Path("alley.beacon").read_bytes() == before
    gm.press(".md⏎")
    assert Path("alley.beacon.md").read_text("utf-8") == printed()


def test_a_campaign_shows_its_log():
    beacon("campaign", "camp")
    do("camp", "add Vex pc hp=9")
    fight("one")
    do("one", "start", "damage foes 99", "finish")
    with open_live(path_of("camp")) as live, Gm(lambda settings: RecapScreen(live)) as gm:
        assert "one · Victory in 1 round." in gm.press("3c")
        assert gm.app.clipboard == beacon("log", "camp").stdout


def test_the_aftermath_leads_to_it(gm):
    gm.call(gm.screen.action_close)
    assert "Ended after 1 round." in gm.press(":finish⏎L")
    assert isinstance(gm.screen, RecapScreen)
