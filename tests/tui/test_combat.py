"""The combat screen, by its keys."""

import asyncio
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from beacon_engine import GAMES
from beacon_engine.games.beacon_road.rules import damage
from beacon_engine.model.text import CONTROL
from beacon_engine.model.views import text_of
from beacon_saves import places
from beacon_saves.settings import load_settings
from beacon_tui.app import BeaconApp
from beacon_tui.keymap import ACTIONS
from beacon_tui.layout import cells
from tests.support import SIZES, demo_shell, keys_of, posix_only, press


@pytest.fixture
def shell():
    shell = demo_shell()
    yield shell
    shell.quit()


def state(shell):
    return shell.screens[0].file.state()


def who(shell, name):
    found = next(each for each in state(shell)["combatants"] if each["name"] == name)
    return found["stats"] | {effect["name"]: effect["level"] for effect in found["effects"]}


def pilot(shell, play):
    async def run():
        async with BeaconApp(shell).run_test(size=(120, 36)) as driver:
            await play(driver)

    asyncio.run(run())


def test_the_designs_key_counts_through_the_app(shell):
    async def play(driver):
        await driver.press(*keys_of("d7⏎di1-3 7⏎cbur 2⏎jR "))

    pilot(shell, play)
    assert [who(shell, name)["hp"] for name in ("Brann", "Imp 1", "Imp 3")] == [33, 3, 3]
    assert (who(shell, "Brann")["burning"], state(shell)["active"]) == (2, "Mira")


def test_the_mouse_selects_picks_and_scrolls(shell):
    async def play(driver):
        async def click(text):
            await driver.pause()
            lines = [text_of(line) for line in driver.app.canvas.lines]
            y = next(n for n, line in enumerate(lines) if text in line)
            await send(driver.app, "MouseDown", lines[y].index(text), y)

        await click("Imp 3")
        await click("c condition")
        await click("blinded")
        await send(driver.app, "MouseScrollUp", 5, 28)
        assert shell.top.log_back == 1

    pilot(shell, play)
    assert who(shell, "Imp 3")["blinded"] == 4


async def send(app, kind, x, y):
    app.post_message(getattr(events, kind)(None, x, y, 0, 0, 1, False, False, False))
    await asyncio.sleep(0.05)


def test_a_monsters_whole_attack_takes_three_keys(shell):
    press(shell, " ")
    press(shell, "av⏎")
    assert state(shell)["outcome"]
    assert "Fire Fiend attacks Vex" in shell.top.history.steps[-1].events[0].text


def test_damage_never_silently_aims_at_the_active_one(shell):
    assert "› Brann" in press(shell, " d")
    hp = who(shell, "Fire Fiend")["hp"]
    press(shell, "<down><down>3⏎")
    assert (who(shell, "Vex")["hp"], who(shell, "Fire Fiend")["hp"]) == (29, hp)
    assert "› Vex" in press(shell, "a")


def test_marked_rows_are_the_targets(shell):
    press(shell, "vjjvd4⏎")
    assert [who(shell, name)["hp"] for name in ("Brann", "Mira", "Vex")] == [36, 24, 28]


def test_the_one_key_verbs(shell):
    press(shell, "jnxkr")
    assert (state(shell)["active"], who(shell, "Mira")["acts"], who(shell, "Brann")["reacts"]) == (
        "Mira",
        1,
        1,
    )
    press(shell, "jjts+2⏎C⏎")
    assert "needs EFFECT" in press(shell, "⏎")
    press(shell, "<down>⏎")
    assert (
        state(shell)["active"],
        who(shell, "Vex")["stress"],
        "focused" in who(shell, "Vex"),
    ) == ("Vex", 2, False)
    assert "Undid" in press(shell, "u")
    assert "Redid" in press(shell, "U")


def test_a_refusal_keeps_the_line_and_changes_nothing(shell):
    before = state(shell)
    screen = press(shell, "cburnign⏎")
    assert "Did you mean `burning`?" in screen
    assert "› give burnign" in screen
    assert state(shell) == before


def test_the_preview_shows_the_result_or_the_odds_but_no_dice(shell):
    assert "Imp 2 takes 7 thermal, halved to 3: 10 → 7" in press(shell, "di2 7 th")
    screen = press(shell, "<escape>:attack Mira by=fiend")
    assert "to hit" in screen
    assert "d20[" not in screen


def test_completion_and_earlier_lines(shell):
    assert '› damage "Fire Fiend" 2 thermal' in press(shell, ":dam<tab>fi<tab>2 th<tab>")
    assert '› damage "Fire Fiend" 2 thermal' in press(shell, "⏎:<up>")


def test_a_choice_takes_space_or_a_digit_and_survives_closing(shell):
    assert "Which of Brann's wounds eases?" in press(shell, "crooted⏎n ")
    path = shell.top.file.path
    reopened = type(shell.top)
    shell.quit()
    shell.push(reopened(shell, path))
    press(shell, "1")
    assert [who(shell, "Brann")[wound] for wound in ("burning", "rooted")] == [1, 3]
    press(shell, "u  ")
    assert [who(shell, "Brann")[wound] for wound in ("burning", "rooted")] == [2, 2]


def test_b_reworks_the_hit(shell):
    press(shell, " ab 21 12⏎")
    assert "Brann: armor box" in press(shell, "b")
    press(shell, "1")
    assert (who(shell, "Brann")["hp"], who(shell, "Brann")["armor"]) == (34, 3)
    assert "armor box" not in press(shell, "b")
    press(shell, "1⏎")
    assert who(shell, "Brann")["hp"] == 37


def test_the_row_menu_and_the_palette_show_keys_and_work(shell):
    assert "h heal" in press(shell, "⏎")
    press(shell, "d3⏎<ctrl+p>und⏎")
    assert who(shell, "Brann")["hp"] == 40
    press(shell, "<ctrl+p>")
    assert {item.label for item in shell.top.items} == {
        *ACTIONS,
        *shell.screens[0].history.game.verbs,
    } - {"palette"}


def test_look_up_help_and_details(shell):
    assert "finesse/body" in press(shell, "/deep")
    assert "Begin the fight" in press(shell, "<escape>?")
    assert "thermal damage" in press(shell, "<escape>i<space>")


def test_history_shows_what_will_differ_before_it_is_confirmed(shell):
    press(shell, ":damage mira 26⏎:damage vex 1⏎")
    assert "Mira: dying → up, −2 → 24 HP" in press(shell, "H26⏎r")
    assert who(shell, "Mira")["hp"] == -2
    press(shell, "<escape>⏎aamount=6⏎y")
    assert (who(shell, "Mira")["hp"], who(shell, "Vex")["hp"]) == (18, 31)
    assert "24/24" in press(shell, "H<down><down>")
    press(shell, "⏎gy")
    assert state(shell)["step"] == 8


def test_finish_shows_the_summary(shell):
    assert "Criticals" in press(shell, " ab 21 12⏎:finish⏎")


def test_house_rules_change_on_a_screen_and_can_be_the_default(shell):
    assert "dice = auto" in press(shell, "O⏎")
    press(shell, "5")
    assert load_settings().rules["beacon-road"]["dice"] == "auto"


def test_the_theme_is_remembered(shell):
    press(shell, "T")
    assert load_settings().theme == "light"


def test_keys_can_be_changed_and_a_mistake_is_named():
    shell = demo_shell(keys={"damage": "h", "advance": "f5", "atack": "z", "undo": "ctrl+m"})
    screen = press(shell, "", (200, 40))
    assert "Did you mean `attack`" in screen
    assert "`ctrl+m` cannot be used" in screen
    assert "h damage" in press(shell, "h5⏎<f5>")
    assert (who(shell, "Brann")["hp"], state(shell)["active"]) == (35, "Fire Fiend")
    shell.quit()


@pytest.mark.parametrize("size", SIZES)
def test_odd_names_show_as_typed_and_keep_the_columns_straight(shell, size):
    names = ["[/]Orc [boss]", "Ngar'tho", "火鬼"]
    screen = press(shell, ":remove all⏎" + "".join(f"+{name} hp=77⏎" for name in names), size)
    rows = [
        next(row for row in screen.splitlines() if name in row and "77/77" in row) for name in names
    ]
    assert len({cells(row[: row.index("77/77")]) for row in rows}) == 1


def test_what_does_not_fit_is_counted(shell):
    screen = press(
        shell,
        "+Rat x30 hp=1⏎"
        + "".join(f"c{w}⏎" for w in ("blin", "cha", "daz", "dea", "roo", "sic", "stu")),
    )
    assert "↓ +" in screen
    assert "blinded 4 +6" in screen


def test_an_unexpected_error_leaves_the_app_running(shell, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(damage, "split", lambda *arguments: 1 / 0)
        for key in keys_of("d3⏎"):
            shell.press(key)
    assert "Something went wrong" in text_of(shell.message)
    assert "ZeroDivisionError" in places.error_log().read_text()
    press(shell, "⏎")
    assert who(shell, "Brann")["hp"] == 37


@posix_only
def test_when_the_file_is_gone_the_screen_says_so_and_a_copy_saves_the_fight(shell):
    press(shell, "d3⏎")
    shell.top.file.path.unlink()
    assert "NOT SAVED" in press(shell, " ")
    assert "NOT SAVED" not in press(shell, "S ")
    assert (who(shell, "Brann")["hp"], state(shell)["active"]) == (37, "Fire Fiend")


_KEYS = [
    *"  ⏎⏎⏎jkvdhcCapsxrRb.uUHe:+ntiKMO?/NV1235if,=",
    "<tab>",
    "<down>",
    "<up>",
    *["<escape>"] * 5,
    "<ctrl+p>",
]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=6)
@given(seed=st.integers(0, 10**6))
def test_no_keys_break_the_screen(game, seed):
    random, shell = Random(seed), demo_shell(game)
    size = random.choice([*SIZES, (64, 20), (112, 28)])
    for _ in range(150):
        if shell.screens:
            assert not CONTROL.search(press(shell, random.choice(_KEYS), size).replace("\n", ""))
            assert not shell.screens or len(shell.top.draw(*size)) == size[1]
    shell.quit()


def test_a_friend_is_never_the_default_target_and_the_end_is_offered(shell):
    assert "attacks Brann" in press(shell, " +ash imp⏎a")
    screen = press(shell, "<escape>:damage foes 999⏎ ")
    assert ("No foe still fights" in screen, "E finish" in screen) == (True, True)
    step = state(shell)["step"]
    press(shell, "a⏎")
    assert (state(shell)["step"], state(shell)["question"]) == (step, None)


def test_the_list_says_whom_a_command_is_for(shell):
    assert "On Brann: give" in press(shell, "c")


def test_a_loose_library_match_is_listed_but_not_taken(shell):
    screen = press(shell, "+Rat")
    assert ("› New…" in screen, "Ready Technician" in screen) == (True, True)
    assert "› Gutter Hound" in press(shell, "<escape>+gttr")


def test_a_critical_becomes_a_wound_from_a_list(shell):
    assert "› bleeding" in press(shell, " am 19 3⏎b2")
    press(shell, "⏎")
    assert who(shell, "Mira")["bleeding"] == 1


def test_backspace_asks_the_last_question_again(shell):
    press(shell, "na⏎19⏎<backspace>")
    assert state(shell)["question"]["name"] == "roll"


def test_one_key_reveals_all_who_lurk_whoever_is_selected(shell):
    assert "V reveal" in press(shell, " +Rat x2 secret hp=3⏎")
    press(shell, "V")
    assert not any(each["secret"] for each in state(shell)["combatants"])


def test_where_pcs_choose_their_moment_attacking_begins_the_turn():
    shell = demo_shell("beacon-ttrpg")
    press(shell, "a")
    assert (state(shell)["active"], shell.top.typing.lists) == ("Isolde", "aim")
    shell.quit()


def test_a_power_that_only_the_selected_one_has_is_theirs(shell):
    press(shell, " <end>kpdod⏎")
    assert (who(shell, "Vex")["reacts"], who(shell, "Fire Fiend")["reacts"]) == (1, 2)


def test_enter_on_a_power_that_needs_a_target_lists_them(shell):
    screen = press(shell, "jnpli⏎", (120, 36))
    assert "› power lightning-bolt " in screen
    assert "Fire Fiend" in [suggestion.label for suggestion in shell.top.typing.picker.items[:8]]


def test_after_a_miss_there_is_nothing_to_answer(shell):
    assert "nothing to answer" in press(shell, " ab 21 12⏎ab 3⏎b")


def test_the_history_screen_keeps_later_turns_where_they_were(shell):
    press(shell, "di1 99⏎   ")
    assert "Let later turns move" in press(shell, "H99⏎r")
    press(shell, "y")
    assert (state(shell)["active"], who(shell, "Imp 1")["hp"]) == ("Imp 3", 10)
