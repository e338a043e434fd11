"""Listeners, and what happens when a rule or a view fails."""

from pathlib import Path

import pytest

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.history.showable import CannotShow
from beacon_saves import EncounterFile, catalog, places
from beacon_saves.live_encounter import LiveEncounter, NotSaved
from tests.support import beacon, shown
from tests.tui.driver import playing

# Written by the first release, which took its fourth step for damage: `core` names `slowd`.
MISSPELT = Path(__file__).parent / "files" / "misspelt-homebrew.beacon"


@pytest.fixture
def live(path):
    with LiveEncounter(path, write=True) as live:
        yield live


def text(update):
    return update.result.steps[0].command.text


def test_a_listener_hears_of_each_kind_of_change_until_it_stops(live):
    heard = []
    stop = live.listen(heard.append)
    for line in ("title Docks", "undo", "attack imp2 by=火鬼", "cancel"):
        live.do(line)
    with pytest.raises(Refusal):
        live.do("damage Nobody 1")
    stop()
    stop()
    live.do("next")
    assert [(each.revision, type(each.result.record).__name__) for each in heard] == [
        (1, "Played"),
        (2, "Undone"),
        (3, "QuestionOpened"),
        (4, "QuestionCancelled"),
    ]
    assert (heard[0].before.title, heard[0].after.title) == ("fight", "Docks")


def test_a_listener_that_raises_is_logged_and_stops_nothing(live):
    heard = []
    live.listen(lambda update: 1 / 0)
    live.listen(heard.append)
    live.do("note one")
    live.do("note two")
    assert (list(map(text, heard)), shown(live.path)["step"]) == (["note one", "note two"], 8)
    assert "ZeroDivisionError" in places.error_log().read_text()


def test_commands_that_a_listener_gives_are_heard_by_all_in_order(live):
    first, last = [], []

    def answer(update):
        if text(update) == "title One":
            live.do("title Two")
            live.do("title Three")

    live.listen(first.append)
    live.listen(answer)
    live.listen(last.append)
    live.do("title One")
    assert [each.after.title for each in last] == ["One", "Two", "Three"]
    assert (first, shown(live.path)["title"]) == (last, "Three")


def test_a_listener_that_another_stops_hears_no_more(live):
    heard = []
    live.listen(lambda update: stop())
    stop = live.listen(heard.append)
    live.do("next")
    assert heard == []


def test_a_result_that_the_fight_has_moved_past_is_refused(live):
    result, revision = live.history.propose("undo"), live.revision
    live.commit(result, as_of=revision)
    with pytest.raises(Refusal, match="moved on"):
        live.commit(result, as_of=revision)
    assert shown(live.path)["step"] == 4


def test_listeners_hear_nothing_that_is_not_saved_and_follow_the_fight_into_a_copy(live):
    heard = []
    live.listen(heard.append)
    live.path.chmod(0o444)
    with pytest.raises(NotSaved):
        live.do("note one")
    copy = live.play_on_in_a_copy()
    live.do("note two")
    assert (list(map(text, heard)), live.path, shown(copy)["step"]) == (["note two"], copy, 7)
    assert "open in another" in beacon("do", copy, "next").stderr


def test_encounter_file_keeps_the_members_of_the_first_release(path, tmp_path):
    EncounterFile.create(tmp_path / "new.beacon", EncounterFile(path).history.encounter)
    with EncounterFile(str(tmp_path / "new.beacon"), write=True) as file:
        file.commit(file.history.propose("damage 1", ["1.1"]))
        file.save_copy(tmp_path / "copy.beacon")
        assert (file.notice, file.path.name, file.library.creatures) == ("", "new.beacon", {})
        assert file.state(players=True) == shown(tmp_path / "copy.beacon", "--players")
    file.close()
    with pytest.raises(Refusal, match="reading only"):
        EncounterFile(path).do("next")


def test_a_file_with_misspelt_homebrew_opens_whole_shows_and_plays_on(path):
    path.write_bytes(original := MISSPELT.read_bytes())
    result = beacon("show", path)
    assert (result.exit_code, "Ghoul" in result.stdout) == (0, True)
    assert "[condition.numb]" in result.stderr
    assert ("slowd" in result.stderr, "damaged" in result.stderr) == (True, False)
    assert beacon("do", path, "start", "next", "damage Imp 3").exit_code == 0
    imp, mira, _ = shown(path)["combatants"]
    assert (imp["stats"]["hp"], imp["effects"][0]["name"], mira["stats"]["hp"]) == (17, "numb", 19)
    with playing(path) as gm:
        assert "numb" in gm.press("j")
    assert beacon("do", path, "undo 10").exit_code == 0
    assert path.read_bytes().startswith(original)
    assert list(path.parent.iterdir()) == [path]


def break_at(monkeypatch, hp, part, method):
    """Make one method of the game's rules or view fail for anyone with these hit points."""
    owner = type(getattr(load_game("beacon-road"), part))
    sound = getattr(owner, method)

    def broken(self, *arguments):
        if arguments[-1].stats.hp == hp:
            raise KeyError("our own mistake")
        return sound(self, *arguments)

    monkeypatch.setattr(owner, method, broken)


@pytest.mark.parametrize(
    ("part", "method"), [("view", "panes"), ("view", "numbers"), ("rules", "state")]
)
def test_an_error_in_a_rule_or_a_view_is_not_damage(path, monkeypatch, part, method):
    beacon("do", path, "note one", "note two")
    original = path.read_bytes()
    break_at(monkeypatch, 6, part, method)
    catalog.note_use(path)
    assert "cannot be shown" in catalog.listings()[0].problem
    with EncounterFile(path, write=True) as file:
        assert file.history.steps[-1].number == 8
        assert ("cannot be shown" in file.notice, "damaged" in file.notice) == (True, False)
        assert str(places.error_log()) in file.notice
        file.do("undo 3")
    assert "our own mistake" in places.error_log().read_text()
    assert (shown(path)["step"], beacon("show", path).stderr) == (4, "")
    assert path.read_bytes().startswith(original)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("method", "line"),
    [("panes", "damage imp2 7"), ("numbers", "damage imp2 7"), ("cells", "amend amount=7")],
)
def test_a_state_that_cannot_be_shown_is_refused_unwritten(live, monkeypatch, method, line):
    heard = []
    live.listen(heard.append)
    before = (live.state(), live.history.encounter, live.path.read_bytes(), [])
    break_at(monkeypatch, 3, "view", method)
    with pytest.raises(CannotShow, match="nothing changed") as refusal:
        live.do(line)
    assert (live.state(), live.history.encounter, live.path.read_bytes(), heard) == before
    assert str(places.error_log()) in str(refusal.value)
    assert "our own mistake" in places.error_log().read_text()
    assert live.do("damage imp2 1").steps[0].number == shown(live.path)["step"] == 7
