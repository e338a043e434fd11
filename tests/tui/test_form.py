"""Forms, by their keys."""

from contextlib import contextmanager

import pytest

from beacon_engine import GAMES
from beacon_engine.games import load_game
from beacon_engine.history.building import blank_scope
from beacon_engine.history.describing import fields_of
from beacon_engine.language.declare import Field
from beacon_engine.language.kinds import TEXT, number
from beacon_engine.model.views import Pane, Span
from beacon_saves.library.library import Library
from beacon_tui.screens.combat.forms import create_form
from beacon_tui.screens.form.draft import Preview
from beacon_tui.screens.form.screen import Form
from beacon_tui.screens.home import HomeScreen
from tests.support import Fight, beacon
from tests.tui.driver import Gm, demo, keys_of


@contextmanager
def creating(name="Zed", **options):
    with demo(**options) as gm:
        gm.press(f"N{name}")
        yield gm


def go(field):
    return f"<ctrl+f>{field}⏎"


def sheet(gm, name="Zed"):
    history = gm.session.history
    (who,) = [each for each in history.table().everyone if each.name == name]
    return fields_of(history.game, who)


def row(gm, text):
    return next(each for each in gm.text.split("\n") if text in each)


def test_it_derives_as_one_types_and_shows_errors_beside_the_field_and_on_its_tab():
    with demo() as gm:
        assert "needs hit points" in gm.press("+Zed pc⏎")
        gm.press(f"<tab>1{go('arch')}war<tab>d7")
        assert "! `d7` is no" in row(gm, "› BODY")
        assert "! `d7` is no attribute die" in gm.text
        assert "Character !" in gm.press("<pageup>")
        assert "› BODY" in gm.press("⏎")
        assert "Character !" not in gm.press(f"d10{go('hp')}")
        assert row(gm, "› HP").split()[3] == "32"
        assert "32/32" in gm.text
        gm.press(f"{go('pow')}block,par{go('attack')}Bite<tab>2/d6!⏎")
        assert gm.who("Zed")["iron"] == 19
        assert sheet(gm)["attack"] == [{"name": "Bite", "roll": "2/d6!"}]
        assert sheet(gm)["powers"] == ["block", "parry"]


def test_a_whole_character_takes_at_most_80_keys():
    keys = (
        "+Kael pc⏎<tab>1<pagedown>longsw<tab>da<tab>sk<tab>b<pagedown>m<pagedown>"
        "wa<tab>8<tab>4<tab>4<tab>blo,par,bas<tab>bat<pagedown><ctrl+f>sk2 wr2 pr1 co1 su1⏎⏎"
    )
    assert len(keys_of(keys)) <= 80
    with demo() as gm:
        gm.press(keys)
        assert sheet(gm, "Kael") == {
            "name": "Kael", "pc": True, "archetype": "warrior", "tier": 1,
            "body": "d8", "mind": "d4", "will": "d4", "armor": 4,
            "weapon": "longsword", "weapons": ["dagger"], "action": "skirmish", "attribute": "body",
            "powers": ["block", "parry", "bash"], "abilities": ["battleborn"],
            "skirmish": 2, "wreck": 2, "prowl": 1, "command": 1, "survey": 1,
        }  # fmt: skip


def test_a_starting_build_fills_in_most_of_a_character():
    keys = f"+Ysolde pc⏎{go('bu')}hun<tab><tab>el<tab>⏎"
    with demo() as gm:
        gm.press(keys)
        assert sheet(gm, "Ysolde") == {
            "name": "Ysolde", "pc": True, "archetype": "rogue", "bloodline": "elf",
            "body": "d6", "mind": "d6", "will": "d4", "abilities": ["sharpshooter"],
            "finesse": 2, "prowl": 1, "hunt": 2, "study": 1, "consort": 1,
        }  # fmt: skip


def test_a_monster_is_made_by_magnitude_in_its_form_and_from_the_add_list():
    with demo() as gm:
        assert "66/66" in gm.press("NBrute<tab>4")
        assert "By Magnitude…" in gm.press("⏎+Grub x2")
        assert "HP 21, defenses 14" in gm.press("<down>⏎")
        gm.press("<down><down>⏎")
        assert [gm.who(name)["hp"] for name in ("Brute", "Grub 1", "Grub 2")] == [66, 21, 21]


def test_every_ability_is_on_the_pick_list_and_an_unknown_one_is_kept():
    with demo() as gm:
        gm.press(f"e{go('abil')}trifled,expertise:pr,Oath of Salt⏎")
        assert sheet(gm, "Brann")["abilities"] == [
            "not-to-be-trifled-with", "expertise:prowl", "oath-of-salt",
        ]  # fmt: skip
        assert "keeps it by name" in " ".join(gm.state["warnings"])


def test_editing_changes_only_what_was_changed():
    with demo() as gm:
        gm.press(f"d5⏎e{go('tier')}2⏎")
        assert gm.session.history.steps[-1].command.args == {"who": ["0.1"], "tier": 2}
        assert [gm.who("Brann")[key] for key in ("hp", "max_hp", "iron")] == [35, 46, 21]
        assert "Drop your changes?" in gm.press("eX<escape>")
        gm.press("n")
        assert gm.screen.draft.values["name"] == "X"
        gm.press("<escape>y")
        assert gm.who("Brann")
        assert not isinstance(gm.screen, Form)


@pytest.mark.parametrize("game", GAMES)
def test_everyone_in_a_demo_can_be_edited_kept_and_added_again(game):
    with demo(game) as gm:
        count = len(gm.state["combatants"])
        for letter in "abcdefghij"[:count]:
            gm.press(f"eZed{letter}⏎Kj")
        assert len(Library(load_game(game)).creatures) == count
        gm.press("+zeda x2⏎")
        assert len(gm.state["combatants"]) == count + 2
    assert beacon("library", "--game", game).exit_code == 0


@pytest.mark.parametrize("game", GAMES)
def test_tab_reaches_every_field_with_its_whole_section_and_hint_in_sight(game):
    with demo(game) as gm:
        gm.press("e")
        form = gm.screen
        for slot in form.draft.stops:
            assert form.slot is slot
            assert form.view.max_scroll_y == 0
            guide = " ".join(each[2:38] for each in gm.text.split("\n")).split()
            assert slot.field.help in " ".join(guide)
            gm.press("<tab>")
        assert not form.draft.is_changed


def test_a_blank_form_is_not_yet_wrong_and_space_flips_a_yes_or_no_field():
    with creating("") as gm:
        assert "!" not in gm.text
        assert "needs one" in gm.press("⏎")
        gm.press(f"Gob<tab><tab>9{go('player')} ⏎")
        assert sheet(gm, "Gob")["pc"]


def test_hp_in_the_edit_form_cannot_be_blank_and_may_raise_the_maximum():
    with Gm(lambda settings: HomeScreen()) as gm:
        gm.press("n⏎⏎+Boss hp=30⏎")
        assert "cannot be left empty" in gm.press("e<tab><ctrl+u>")
        gm.paste("4")
        gm.press("0⏎")
        assert [gm.who("Boss")[key] for key in ("hp", "max_hp")] == [40, 40]


@pytest.mark.parametrize(
    ("field", "keys", "text"),
    [
        ("weapon", "lo<down><down><tab>", "longsword"),
        ("weapon", "longsw<right>", "longsword"),
        ("weapon", "long⏎", "longbow"),
        ("weapon", "zzz<tab>", "zzz"),
        ("body", "0<tab>", "0"),
        ("body", "2<tab>", "2"),
        ("body", "   ", "d6"),
        ("resistant", " ⏎ <down>⏎", "chemical,electrical"),
        ("resistant", " ⏎ <down>⏎ ⏎", "electrical"),
        ("resistant", " ⏎ <escape>", "chemical"),
        ("resistant", "th<tab><shift+tab>,ps<tab>", "thermal,psychic"),
        ("powers", "ice d,block fog<tab>", "ice-dart,block,fog"),
        ("name", " Two", "Zed Two"),
        ("name", "<backspace>", "Ze"),
    ],
)
def test_typing_and_picking(field, keys, text):
    history = Fight("beacon-road").history
    with Gm(lambda settings: create_form(history, print, "Zed")) as gm:
        gm.press(go(field) + keys)
        assert gm.screen.draft.values[field] == text


def test_attacks_are_added_and_one_with_no_name_is_pointed_at():
    with creating() as gm:
        gm.press(f"<tab><tab>9{go('attack')}Bite{go('attack')}Claw<tab>1/d4!<shift+tab><ctrl+u>")
        assert "Every attack needs a name" in gm.press("<pageup>⏎")
        gm.press("Tail⏎")
        assert [each["name"] for each in sheet(gm)["attack"]] == ["Bite", "Tail"]


def test_quick_entry_says_what_it_will_do_and_keeps_a_line_with_a_mistake():
    with creating() as gm:
        assert "HP 12 · IRON 15" in gm.press("<ctrl+f>hp12 ir 15")
        assert "No field is called `zz`" in gm.press(" zz1⏎")
        gm.press("<ctrl+w>armor=light⏎⏎")
        assert sheet(gm) == {"name": "Zed", "hp": 12, "iron": 15, "armor": 2}


def test_a_text_longer_than_its_field_still_shows():
    with demo() as gm:
        gm.press(f"e{go('pow')},disarming-flourish")
        assert "flourish" in row(gm, "› Powers")


def test_the_mouse_reaches_tabs_fields_and_choices():
    with creating() as gm:
        x, y = gm.where("HP")
        gm.click((x + 8, y))
        gm.press("7")
        for target in ("Defense", "Resists", "electrical", "chemical"):
            gm.click(target)
        gm.press("⏎")
        assert sheet(gm) == {"name": "Zed", "hp": 7, "resistant": ["electrical", "chemical"]}


@pytest.mark.parametrize("size", [(64, 20), (200, 50)])
def test_the_card_is_live_at_every_size_and_a_name_stays_text(size):
    with creating("[/]Zed", size=size) as gm:
        screen = gm.press("<tab><tab>17")
        assert "17/17" in screen
        assert "─ [/]Zed" in screen


def test_a_form_need_not_be_about_a_combatant():
    saved = []
    fields = [Field("title", TEXT, "Title"), Field("segments", number(2, 12), "Segments")]

    def attempt(typed):
        return Preview(Pane("Clock", [[Span("o" * int(typed["segments"] or 4))]]))

    scope = blank_scope(load_game("wwn"))
    with Gm(lambda settings: Form("New clock", scope, fields, {}, attempt, saved.append)) as gm:
        assert "oooooo" in gm.press("Roof<tab>6")
        gm.press("⏎")
    assert saved == [{"title": "Roof", "segments": "6"}]


def test_a_field_not_yet_reached_is_not_wrong_and_advice_is_for_the_form():
    with creating() as gm:
        assert "!" not in gm.text
        assert "Needed: HP" in gm.text
        assert "Give 10," in gm.press("<tab><tab>")


def test_a_mistake_in_an_attack_names_the_attack_and_the_cause():
    with creating(size=(120, 36)) as gm:
        screen = gm.press(f"<tab><tab>9{go('attack')}Bite<tab>2d8<shift+tab>")
        assert "! Bite, Roll: `2d8` is no attack roll: it needs a single d20" in screen


def test_a_hint_beside_a_field_is_whole_or_absent():
    with creating() as gm:
        gm.press(go("shield"))
        assert "the unliving do not bleed" in row(gm, "Living")
        assert "a count" not in row(gm, "Armor boxes")


def test_a_long_text_scrolls_both_ways_in_its_field():
    with creating("Start" + "x" * 50 + "End") as gm:
        assert "End" in row(gm, "› Name")
        gm.press("<home>")
        assert "Start" in row(gm, "› Name")
        gm.press("<end><ctrl+u>Bob")
        assert row(gm, "› Name").split()[3] == "Bob"


def test_a_click_on_a_label_goes_to_its_field():
    with creating() as gm:
        assert "› WARD" in gm.click("WARD")


def test_a_form_of_one_section_offers_no_next():
    with demo() as gm:
        assert "New clock" in gm.press("Ynew cl⏎")
        assert "next section" not in gm.text
        assert "Fields" not in gm.text


def test_a_long_text_shows_its_end_while_it_is_typed_and_its_beginning_afterwards():
    with creating("Mother Ysolde-of-the-Nine-Tides") as gm:
        assert "Nine-Tides" in row(gm, "› Name")
        gm.press("<tab>")
        assert "Mother Ysolde" in row(gm, "  Name")
        gm.press("<shift+tab>")
        assert "Nine-Tides" in row(gm, "› Name")


def test_a_flat_rule_for_boxes_is_a_field_of_the_form():
    with creating() as gm:
        gm.press(f"{go('hp')}30{go('each')}10⏎")
        assert sheet(gm)["box_stops"] == 10
