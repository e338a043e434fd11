"""What the phones are shown, and that nothing hidden moves a byte of it."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.report.players import for_a_player
from beacon_engine.seats.aliases import Aliases
from beacon_engine.seats.own_view import own_view
from beacon_engine.seats.table_view import table_view
from tests.secret_fight import add_a_lurker
from tests.support import Fight, random_line

ALIAS = Aliases(b"secret")
SECRET = re.compile(r'Lurker|whisper|\b7777\b|"\d+\.\d+"', re.IGNORECASE)


def table(fight, **how):
    return table_view(fight.history, ALIAS, **how)


def own(fight, name, **how):
    (who,) = (each for each in fight.history.shown.combatants.values() if each.name == name)
    return own_view(fight.history, ALIAS, who.id, **how)


def every_view(fight, veiled=False):
    history = fight.history
    seats = (own_view(history, ALIAS, key, veiled) for key in history.encounter.combatants)
    return json.dumps([table(fight, veiled=veiled), *filter(None, seats)], ensure_ascii=False)


def text(spans):
    return "".join(words for words, _ in spans)


def panes(view):
    return "\n".join(text(line) for pane in view["panes"] for line in pane["lines"])


def order(fight):
    return {part["title"]: [row["name"] for row in part["rows"]] for part in table(fight)["order"]}


def with_a_lurker(game):
    fight = Fight.example(game)
    add_a_lurker(fight.history, fight.history.do)
    return fight.do("option dice=auto")


def hidden_lines(game):
    hp = "" if game == "aspects" else "hp=7777"
    return [
        ["note whisper"],
        ["set party notes=whisper"],
        ["tag party whisper secret=yes"],
        ["tag Brute whisper secret=yes", "clear Brute whisper"],
        ["tag party seen by Lurker"],
        ["clock Whisper 2 secret=yes", "clock Whisper +2"],
        ["counter Brute whisper 3"],
        ["damage Lurker 1", "heal Lurker 1"],
        ["tag Lurker angry"],
        [f"add Lurkerling x2 secret {hp}", "remove lurkerling*"],
        [f"add Whisperer arrives=99 {hp}"],
        ["when round=99 note whisper"],
        ["note whisper", "undo"],
    ]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6))
def test_no_secret_is_in_a_view_and_no_hidden_step_changes_one(game, seed):
    random, fight = Random(seed), with_a_lurker(game)
    history = fight.history
    aimed = ["next Lurker", "attack party by=Lurker", "attack Lurker", "attack Brute"]
    aimed += ["tag party wary from=Lurker until=end:Lurker", "damage Brute,Lurker 3"]
    aimed += ["harm party 1 bitten by Lurker", "give party grappled from=Lurker"]
    left_out = ("set", "reveal", "arrive", "amend", "add", "remove", "undo", "retract", "rewind")
    for _ in range(40):
        line = random_line(history, random, leave_out=left_out)
        if random.random() < 0.3 or "whisper" in line.lower():  # that might make it public
            line = random.choice(aimed)
        with suppress(Refusal):
            history.do(line)
        before = every_view(fight)
        assert not SECRET.findall(before)
        for line in random.choice(hidden_lines(game)):
            with suppress(Refusal):
                history.do("cancel" if history.pending else line)
            assert every_view(fight) == before, line


@pytest.mark.parametrize("game", GAMES)
def test_however_many_hidden_steps_there_are(game):
    fight = with_a_lurker(game).do("clock Tide 2", "clock Tide +2")
    before = every_view(fight), every_view(fight, veiled=True)
    assert table(fight)["moments"] == [["Tide is FULL", "alarm"]]
    fight.do(*(line for lines in hidden_lines(game) for line in lines), *["note whisper"] * 50)
    assert (every_view(fight), every_view(fight, veiled=True)) == before


def test_the_table_has_the_order_the_turn_and_only_the_partys_numbers():
    fight = Fight("beacon-road", "add Vex pc hp=20", "add Imp x3 hp=8 group=imps", "add Ox hp=9")
    assert order(fight) == {"Party": ["Vex"], "Foes": ["Imp ×3", "Ox"]}
    fight.do("set imp3 secret=yes", "start", "damage Vex,imp1 5", "give Vex burning 2", "next")
    view = table(fight)
    rows = {row["name"]: row for part in view["order"] for row in part["rows"]}
    assert (view["round"], view["phase"]) == (1, "monsters")
    assert view["turn"] == "Imp ×2 take their turn"
    assert view["acting"] == [rows["Imp 1"]["id"], rows["Imp 2"]["id"]]
    assert [each["name"] for each in view["next"]] == ["Ox", "Vex"]
    imp, vex = rows["Imp 1"], rows["Vex"]
    assert (imp["vitals"], imp["health"], text(imp["badges"])) == ([], None, "staggered")
    assert (vex["health"], vex["badges"]) == ([15, 20], [["burning 2", "bad"]])
    assert text(vex["vitals"]).startswith("15/20 HP")
    assert view["log"][-1] == {"text": "The turn of Imp 1 and Imp 2.", "tone": "turn"}
    assert view["characters"] == [{"id": vex["id"], "name": "Vex"}]
    assert table(fight.do("finish"))["over"]


def test_the_log_is_the_last_forty_public_lines():
    fight = Fight("wwn", "clock Tide 99", *["clock Tide +1", "note -"] * 45)
    log = [each["text"] for each in table(fight)["log"]]
    assert log == [f"Clock Tide: {n} of 99." for n in range(6, 46)]


def test_secret_turns_show_no_phase_or_section_of_their_own():
    fight = Fight("beacon-road", "add Vex pc hp=9", "add Lurker x2 secret hp=9", "start", "next")
    before = every_view(fight)
    assert (fight.state["phase"], table(fight)["phase"]) == ("monsters", "cautious")
    assert order(fight) == {"Cautious": ["Vex"]}
    assert own(fight, "Vex")["up_next"]
    assert every_view(fight.do("next")) == before
    assert (own(fight.do("next"), "Vex")["my_turn"], own(fight, "Vex")["up_next"]) == (True, False)


def test_a_secret_turn_within_a_phase_does_not_show_at_all():
    fight = with_a_lurker("beacon-ttrpg")
    before = every_view(fight)
    assert every_view(fight.do("next Lurker")) == before
    assert fight.state["active"] == "Lurker"


def test_a_longer_fight_reads_no_more_steps(monkeypatch):
    def steps_read(turns):
        fight = Fight(
            "wwn", "add Vex pc hp=9", "add Lurker secret hp=9", "start", *["next"] * turns
        )
        steps, read = fight.history.steps, []
        monkeypatch.setattr(steps, "read", lambda s, real=steps.read: read.append(s) or real(s))
        every_view(fight)
        return len(read)

    assert 0 < steps_read(100) == steps_read(300)


def test_a_secret_pc_or_a_foe_has_no_view_and_no_seat():
    fight = Fight("wwn", "add Vex pc hp=9", "add Lurker pc secret hp=9", "add Imp hp=9")
    assert (own(fight, "Lurker"), own(fight, "Imp")) == (None, None)
    assert own_view(fight.history, ALIAS, "9.9") is None
    assert [each["name"] for each in table(fight)["characters"]] == ["Vex"]


@pytest.mark.parametrize("game", GAMES)
def test_veiled_it_has_the_party_and_nothing_of_the_fight(game):
    fight = with_a_lurker(game).do("title Whispers", "clock Whisper 4", "tag party dreads Brute")
    fight.do("tag party wary until=end:Brute")
    assert not re.findall("Brute|whisper", every_view(fight, veiled=True), re.IGNORECASE)
    assert list(own(fight, table(fight)["characters"][0]["name"], veiled=True)["panes"])
    view = table(fight, veiled=True, titled=True)
    assert (view["title"], [part["title"] for part in view["order"]]) == ("Whispers", ["Party"])


@pytest.mark.parametrize(
    ("game", "name", "shown", "power"),
    [
        ("beacon-road", "Tock", ["IRON 15  WARD 17", "2 of 2", "clarity: Act"], "clarity"),
        ("wwn", "Wenna", ["AC 14", "Phys 12", "Main ●", "Armsmaster: Adds"], "Healing touch"),
        ("beacon-ttrpg", "Maro", ["Dodge 9  A-Def 12", "MP 4/6", "Minor ●"], "Ember Tide"),
        ("aspects", "Oriel", ["Intellect d20", "11/14", "one action"], "dawn-touch"),
    ],
)
def test_ones_own_numbers_budgets_powers_and_counters(game, name, shown, power):
    view = own(Fight.example(game).do(f"counter {name} arrows 5"), name)
    assert [each for each in shown if each not in panes(view)] == []
    assert power in [each["name"] for each in view["powers"]]
    assert {"name": "arrows", "left": 5, "max": 5} in view["counters"]


def test_an_effect_has_its_rule_and_an_ending_unless_that_is_secret():
    fight = Fight("beacon-road", "add Vex pc hp=9 tactics=whisper", "add Imp hp=9", "start")
    fight.do("add Lurker secret hp=9", "give Vex burning 2 until=end:Imp")
    fight.do("give Vex goaded from=Lurker until=end:Lurker")
    rules = fight.history.game.rules.effects(fight.history.table())
    assert {each["name"]: each["rule"] for each in own(fight, "Vex")["effects"]} == {
        "burning 2": f"{rules['burning'].text} It lasts until Imp's next turn ends.",
        "goaded 1": rules["goaded"].text.replace(" (from=)", ""),
    }
    before = every_view(fight)
    assert not SECRET.findall(before)
    assert every_view(fight.do("damage Lurker 99")) == before
    assert every_view(fight.do("remove Lurker")) == before


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("beacon-road", ["harm Vex 1 clawed by witches"]),
        ("beacon-road", ["damage Vex 9", 'revive Vex "afraid, of witches"']),
        ("beacon-road", ["set Vex powers=bane-of-witches"]),
        ("aspects", ["start", "declare Vex find the witches"]),
        ("wwn", ["set Vex spells=bane-of-witches"]),
        ("wwn", ["counter Vex witches 3"]),
        ("beacon-ttrpg", ["start", "next Vex", "act ready when witches come"]),
    ],
)
def test_the_gms_own_words_on_a_sheet_are_held_back(game, lines):
    hp = "" if game == "aspects" else "hp=9"
    fight = Fight(game, f"add Vex pc {hp}", f"add Witch secret {hp}", *lines)
    assert "witches" not in every_view(fight).lower()
    assert "witches" in json.dumps(own(fight.do("reveal"), "Vex")).lower()


def test_homebrew_that_names_a_secret_is_held_back_but_still_counts():
    conditions = {"hexed": {"text": "The witches see you."}, "witch-mark": {"ac": -2}}
    fight = Fight(
        "wwn", "add Vex pc hp=9", "add Witch secret hp=9", homebrew={"condition": conditions}
    )
    view = own(fight.do("give Vex hexed", "give Vex witch-mark"), "Vex")
    assert view["effects"] == [{"name": "hexed", "tone": "warn", "rule": ""}]
    assert "AC 8" in panes(view)
    assert "witch" not in every_view(fight).lower()
    assert "The witches see you." in every_view(fight.do("reveal"))


@pytest.mark.parametrize("name", ["Burning Skeleton", "Stress Eater", "Iron Mace", "Clarity"])
def test_the_books_own_words_are_not_held_back(name):
    def seen(secret):
        fight = Fight("beacon-road", "add Vex pc hp=30 weapon=mace powers=clarity")
        return own(fight.do(f"add {secret} secret hp=9", "give Vex burning 2"), "Vex")

    assert seen(name) == seen("Lurker")


def test_a_groups_members_share_a_row_until_the_players_can_tell_them_apart():
    fight = Fight("beacon-road", "add Vex pc hp=30", "add Imp x4 hp=10 group", "add Rat x2 hp=4")
    fight.do("start", "damage imp1 1")
    assert order(fight)["Monsters"] == ["Imp ×4", "Rat 1", "Rat 2"]
    fight.do("give imp2 burning", "set imp3 secret=yes")
    assert order(fight)["Monsters"] == ["Imp ×2", "Imp 2", "Rat 1", "Rat 2"]


def test_a_sheet_gives_what_a_power_costs_its_owner():
    mira = "add Mira pc hp=30 will=d8 utter=3 powers=lightning-bolt abilities=spellcraft"
    view = own(Fight("beacon-road", mira), "Mira")
    assert "lightning-bolt: Act, 2 stress." in panes(view)
    assert "Its upgrade chains to a second line. Roll" in panes(view)
    assert {"name": "lightning-bolt", "about": "Act, 2 stress"} in view["powers"]


@pytest.mark.parametrize("game", GAMES)
def test_no_rule_that_a_sheet_can_hold_tells_a_player_what_to_type(game):
    shown = Fight(game).history.shown
    rules = [each.text for each in shown.view.entries(shown) if not each.kind.startswith("rul")]
    rules += [each.text for each in shown.rules.effects(shown).values()]
    assert rules
    assert [each for each in map(for_a_player, rules) if re.search(r"`|\w=", each)] == []
