"""The form, for a character with a class."""

from tests.tui.driver import demo
from tests.tui.test_form import go, sheet


def offered(gm):
    return [each.text for each in gm.screen._guide.list.items]


def test_a_class_and_a_level_take_a_few_keys_and_the_card_shows_the_working():
    with demo("wwn", (120, 36)) as gm:
        gm.press(f"+Zed pc⏎<tab>exp,hea<tab>3{go('heal')}1{go('int')}14")
        assert "Expert/Healer 3" in gm.text
        assert "Healer Effort 2 = 1 Heal + 1 Int" in gm.text
        gm.press("⏎")
        assert (sheet(gm)["class"], sheet(gm)["level"]) == (["expert", "healer"], 3)
        *_, zed = gm.session.history.table().everyone
        assert [(each.name, each.left) for each in zed.counters] == [("healer-effort", 2)]


def test_the_classs_own_spells_come_first_and_an_unknown_one_is_warned_of():
    with demo("wwn", (120, 36)) as gm:
        spells = gm.session.history.game.rules.rulebook.printed.spell
        gm.press(f"+Zed pc⏎<tab>necro{go('spells')}")
        own = [name for name in spells if "necromancer" in spells[name].classes]
        assert own
        assert set(offered(gm)[: len(own)]) == set(own)
        assert "no spell `zzap`" in gm.press("corus,zzap")
        gm.press(f"{go('weapon')}dag,staff⏎")
        assert sheet(gm)["spells"] == ["coruscating-coffin", "zzap"]
        assert sheet(gm)["weapon"] == "dagger,staff"
