from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal
from beacon_engine.language.completion import complete
from beacon_engine.language.targets import find_all, handle
from beacon_engine.model.text import CONTROL
from tests.support import Fight

NAMES = [
    "Brann pc",
    "Bran pc",
    "Fire Fiend",
    "Imp x11",
    "Ngar'tho",
    "火鬼",
    "[/]Orc [boss]",
    '"Smith, Jr*="',
]


@pytest.fixture
def fight():
    return Fight(
        "beacon-road", *(f"add {name} hp=10" for name in NAMES), "damage imp3 99", "remove imp1"
    )


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("bran", ["Bran"]),
        ("BRANN", ["Brann"]),
        ('"fire fiend"', ["Fire Fiend"]),
        ("firef", ["Fire Fiend"]),
        ("fiend", ["Fire Fiend"]),
        ("i2", ["Imp 2"]),
        ("imp1-4", ["Imp 2", "Imp 3", "Imp 4"]),
        ("imp10,brann,i10", ["Imp 10", "Brann"]),
        ("imp1*", ["Imp 10", "Imp 11"]),
        ("fie*", ["Fire Fiend"]),
        ("party", ["Brann", "Bran"]),
        ("ngar’tho", ["Ngar'tho"]),
        ("火", ["火鬼"]),
        ("[/]*", ["[/]Orc [boss]"]),
        ('"Smith, Jr*="', ["Smith, Jr*="]),
    ],
)
def test_targets(fight, word, meant):
    assert [who.name for who in find_all(fight.history.table(), word)] == meant


@pytest.mark.parametrize("word", ["all", "foes", "imp*"])
def test_groups_leave_out_the_dead(fight, word):
    names = [who.name for who in find_all(fight.history.table(), word)]
    assert ("Imp 2" in names, "Imp 3" in names) == (True, False)


def test_everyone_has_a_word_of_their_own(fight):
    table = fight.history.table()
    assert all(find_all(table, handle(who)) == [who] for who in table.everyone)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("damage imp 3", "could be Imp 2"),
        ("damage imp1 3", "no combatant `imp1`"),
        ("damage imp2-12 3", "no Imp 12"),
        ("damage imp1-999999999999 3", "limit of 2,000"),
        ("damage Brnn 3", "Did you mean `Brann`"),
        ("damage Brann", "needs AMOUNT"),
        ("damage 3", "not a name"),
        ("damage Brann -3", "below 0"),
        ("damage Brann lots", "not an amount"),
        ("damage Brann 3 thermol", "Did you mean `thermal`"),
        ("damage Brann,Nobody 3", "Nobody"),
        ('damage "Brann 3', "closing"),
        ("give Brann burnign", "Did you mean `burning`"),
        ("give Brann b", "could be bleeding"),
        ("give Brann exposed", "iron, ward or grit"),
        ("give Brann exposed irn", "Did you mean `iron`"),
        ("give Brann focused rounds=1 until=end:Brann", "not both"),
        ("clear Brann burning", "no burning"),
        ("re Brann", "could be"),
        ("atack Brann", "Did you mean `attack`"),
        ("attack Brann", "by=WHO"),
        ("next", "`start`"),
        ("next eese=burning", "Did you mean `ease`"),
        ("next burning=lots", "not a total"),
        ("add Ogre", "needs hit points"),
        ("add Fire Feind", "`Fire Fiend`"),
        ("add Ogre hpp=3", "Did you mean `hp`"),
        ("add Ogre hp=3 hp=4", "twice"),
        ("add Ogre x1990 hp=3", "2,000"),
        ("add party hp=3", "cannot be a name"),
        ("add 2d6 hp=3", "cannot be a name"),
        (f"add {'n' * 81} hp=3", "80 characters"),
        ("note " + "n" * 2000, "2,000 characters"),
        ("set Brann name=Bran", "Another combatant"),
        ("option dice=loaded", "players, auto or table"),
        ("clock Nothing +1", "no clock"),
        ("answer 3", "No question"),
        ("redo", "nothing to redo"),
        ("undo 99", "only 10 steps"),
    ],
)
def test_what_has_no_meaning_is_refused_with_the_fix(fight, line, says):
    assert says in fight.refused(line)


def test_case_and_prefixes_and_names_with_spaces(fight):
    fight.do("DAM Fire Fiend 4 KIN", "gi fire vul gl").check(
        "Fire Fiend", hp=6, effects={"vulnerable:glacial": 4}
    )


def test_dice_for_an_amount_are_rolled_once_for_all_or_called(fight):
    fight.do("damage party 2d4")
    assert 2 <= fight["Brann"]["hp"] == fight["Bran"]["hp"] <= 8
    fight.do("undo", "damage party 2d4 amount=9").check("Brann", hp=1)
    assert fight.warnings == "2d4 cannot show 9."


def test_notes_tags_and_clocks_keep_their_text(fight):
    assert fight.do('note x=1, "so" she said *').log == 'x=1, "so" she said *'
    fight.do(
        "tag Brann on the [b]roof",
        "clock Alarm bells 4",
        "clock al +3",
        "clock al +3",
        "clock al -1",
    )
    fight.check("Brann", effects={"on the [b]roof": None})
    assert fight.state["clocks"] == [{"name": "Alarm bells", "filled": 3, "segments": 4}]
    fight.do("tag Brann on fire", "clear Brann on fire", "clear Brann on").check(
        "Brann", effects={}
    )


def test_control_characters_are_stripped_on_entry(fight):
    fight.do("add Ev\x1b[2Jil\x9b\u202e hp=1").check("Ev[2Jil", hp=1)


@pytest.mark.parametrize(
    ("line", "hurt"), [("damage 3", "Brann"), ("damage i2 3", "Imp 2"), ("damage d1+2 th", "Brann")]
)
def test_in_the_app_who_may_be_left_out(fight, line, hurt):
    fight.history.do(line, implied=[fight["Brann"]["id"]])
    fight.check(hurt, hp=7)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("tag fi on fire", '`tag "Fire Fiend" on fire` or `tag Brann fi on fire`'),
        ("give burnign", "Did you mean `burning`"),
        ("give Ogre burning", "no combatant `Ogre`"),
        ("damage Ogre 3", "no combatant `Ogre`"),
        ("damage", "needs AMOUNT"),
    ],
)
def test_a_line_without_who_gets_the_likelier_complaint(fight, line, says):
    with pytest.raises(Refusal) as refusal:
        fight.history.do(line, implied=[fight["Brann"]["id"]])
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "suggestions"),
    [
        ("dam", ["damage"]),
        ("damage fi", ['"Fire Fiend"']),
        ("damage Brann,n", ["Ngar'tho"]),
        ("damage Brann 3 t", ["temporal", "thermal"]),
        (
            "give Brann exposed ",
            [
                "iron",
                "ward",
                "grit",
                "from=",
                "rounds=",
                "until=",
                "resist=",
                "healing=",
                "slammed=",
                "box=",
                "resisted=",
                "protector=",
                "mastermind=",
                "pushing=",
                "edge=",
            ],
        ),
        ("attack Brann box=s", ["shield", "special"]),
        ("amend 9 bo", ["box="]),
    ],
)
def test_completion(fight, line, suggestions):
    assert [
        suggestion.text for suggestion in complete(line, fight.history.scope()).suggestions
    ] == suggestions


@pytest.mark.parametrize(
    ("rule", "asks"),
    [("players", [True, False]), ("auto", [False, False]), ("table", [True, True])],
)
def test_the_dice_rule_says_who_is_asked(fight, rule, asks):
    fight.do(f"option dice={rule}")
    assert [
        bool(fight.history.propose(f"attack Bran by={who}").question) for who in ("Brann", "i2")
    ] == asks


def test_changing_one_roll_shifts_no_other(fight):
    def dice(line):
        return fight.history.propose(line).steps[0].dice

    fight.do("give i2 burning 5", "give i2 bleeding", "set i2 max_hp=99 hp=99", "start")
    rolled, called = dice("next i2"), dice("next i2 burning=1")
    assert [roll for key, roll in rolled.items() if "bleeding" in key] == [
        roll for key, roll in called.items() if "bleeding" in key
    ]


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_line_gives_a_result_or_a_refusal(game, data):
    history = Fight(game, "add Imp x2" + (" hp=9" if game != "aspects" else "")).history
    words = st.sampled_from(
        ["imp1", "all", "3", "d6", "=", ",", '"', "@", "*", "-", ":", " ", " ", "by="]
    )
    rest = data.draw(st.lists(words | st.text(max_size=4), max_size=6))
    line = " ".join([data.draw(st.sampled_from(sorted(history.game.verbs))), "".join(rest)])
    complete(line, history.scope())
    with suppress(Refusal):
        steps = history.do(line).steps
        assert not any(CONTROL.search(event.text) for step in steps for event in step.events)


def test_a_flag_inside_a_name_is_part_of_it(fight):
    fight.do("add The Secret Agent pc secret hp=3").check("The Secret Agent", pc=True, secret=True)


@pytest.mark.parametrize(
    ("words", "name", "meant"),
    [
        ("Imp x2 hp=5 group", "Imp 1", {"group"}),
        ("Imp x2 group veteran hp=5", "Imp 1", {"group", "veteran"}),
        ("Imp hp=5 Veteran", "Imp", {"veteran"}),
        ("Old Veteran hp=5", "Old Veteran", set()),
        ("hp=5 Old Veteran", "Old Veteran", set()),
        ("Skilled Veteran x2 group", "Skilled Veteran 1", {"group"}),
    ],
)
def test_a_bare_yes_or_no_field_after_the_name_means_yes(words, name, meant):
    args = Fight("wwn", f"add {words}").history.steps[-1].command.args
    assert args["called"][0] == name
    assert {field for field in ("group", "veteran") if args.get(field)} == meant
