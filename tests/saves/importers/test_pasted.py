"""Lists of creatures and `encounter` blocks, and the one step that adds them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine.games import GAMES, load_game
from beacon_engine.history.building import Builder
from beacon_engine.history.history import History
from beacon_engine.history.stored_state import store_state
from beacon_saves.importers import gather
from beacon_saves.importers.pasted import read_paste
from beacon_saves.library.library import Library


def fight(game="wwn"):
    library = Library(load_game(game))
    empty = Builder(library.game, "Test", 1).table.freeze()
    history = History(library.game, store_state(library.game, empty))
    history.shelf = library
    return history, library


@pytest.fixture
def table():
    history, library = fight()
    own = "Name,HP,AC\nGoblin,4,13\nFen Wolf,9,12\nSeven Eyes,30,15\nWitch of Reeds,9,10\n"
    gather(library, [("own.csv", own)]).store()
    library.refresh()
    return history, library


def offered(table, text):
    offer = read_paste(*table, text)
    return offer and [(each.number, each.called or each.name) for each in offer.ready]


def names(history):
    return [who.name for who in history.encounter.combatants.values()]


@pytest.mark.parametrize(
    "text",
    [
        "3 Goblin", "3 goblins", "3x Goblin", "3 × Goblin", "Goblin x3", "Goblins (3)", "Goblin: 3",
        "- 3 [[Goblin]]s", "* **3** [[foes/Goblin|gobbos]]", "1. three Goblins.", "- [ ] 3: Goblin",
        "## Ambush\nFoes:\n• Goblin ×3", "They wait. `encounter: 3: Goblin`",
        "encounter: 3: Goblin",
        "```encounter\nname: Ford\ncreatures:\n - 3: Goblin\n```", "creatures:\n- 3: [[Goblin]]",
        "> ```encounter\n> creatures:\n>  - 3: Goblin\n> ```", "\ufeff3 Goblin\r\n",
    ],
)  # fmt: skip
def test_ways_to_write_three_goblins(table, text):
    assert offered(table, text) == [(3, "Goblin")]


def test_plurals_and_names_that_begin_with_a_number(table):
    assert offered(table, "2 fen wolves, a goblin\n2 Witches of Reeds\nSeven Eyes") == [
        (2, "Fen Wolf"), (1, "Goblin"), (2, "Witch of Reeds"), (1, "Seven Eyes"),
    ]  # fmt: skip


def test_a_count_in_dice_is_rolled_once_for_this_step(table):
    ((number, _),) = offered(table, "1d4+10 Goblin")
    assert 11 <= number <= 14
    assert offered(table, "1d4+10 Goblin") == [(number, "Goblin")]


def test_an_encounter_block_renames_and_overrides(table):
    offer = read_paste(
        *table,
        "```encounter\nplayers: false\ncreatures:\n  - Goblin, 7, 15, 2\n  - [[Goblin, Bob]]\n"
        "  -\n    - [Goblin, Jim]\n    - 12\n  - 2:\n      creature: Fen Wolf\n      name: Pup\n"
        "      hp: 3\n      ally: true\n  - Mud Man, 8, 11, hidden\n  - 2: Goblin\n```",
    )
    history = table[0]
    history.do(offer.command())
    everyone = history.table().everyone
    assert {who.name: (history.game.rules.health(who)[0], who.side) for who in everyone} == {
        "Goblin": (7, "foes"), "Bob": (4, "foes"), "Jim": (12, "foes"), "Pup 1": (3, "party"),
        "Pup 2": (3, "party"), "Mud Man": (8, "foes"), "Goblin 2": (4, "foes"),
        "Goblin 3": (4, "foes"),
    }  # fmt: skip
    assert [who.name for who in everyone if who.secret] == ["Mud Man"]
    assert offer.notes == ["Goblin's modifier, `2`, is left out.", "Left out: `players: false`."]


def test_a_name_that_the_library_lacks_has_near_ones(table):
    (goblin, wolf) = read_paste(*table, "2 Gobiln\n1 Wolf (starving)").arrivals
    assert (goblin.creature, goblin.near[0], wolf.creature) == (None, "Goblin", None)


def test_a_pasted_block_owes_nothing_to_its_namesake(table):
    table[0].do(read_paste(*table, "Goblin: HD 2, AC 16, Atk +2").command())
    assert "hp" not in table[0].steps[-1].command.args


@pytest.mark.parametrize(
    "text",
    ["hello there", "a fine day", "~/foes.csv", "Name,HP\nGoblin,4\n", "We met a goblin. It ran!"],
)
def test_other_text_is_no_offer(table, text):
    assert read_paste(*table, text) is None


@pytest.mark.parametrize("game", GAMES)
def test_several_kinds_are_one_step_in_every_game(game):
    history, library = fight(game)
    first, second = (each["name"] for each in list(history.game.rules.creatures())[:2])
    history.do(read_paste(history, library, f"2 {first}\n{second}\n{first} x1").command())
    assert names(history) == [f"{first} 1", f"{first} 2", second, f"{first} 3"]
    history.do("undo")
    assert names(history) == []


def test_the_step_is_played_again_whole_when_an_earlier_one_is_retracted(table):
    history = table[0]
    history.do("add Ox hp=9")
    history.do(read_paste(*table, "Goblin\nFen Wolf").command())
    history.do("retract 1")
    assert names(history) == ["Goblin", "Fen Wolf"]


PIECES = [
    "```encounter\n", "creatures:", "`encounter: ", "\n", "\n - ", "[[", "]]", ", ", ": ", " ", "0",
    "3", "9999", "1d4", "0d0", "d1-9", "x3", "Ash Imp", "all", "hp: ", "name: ", "ally", "Warrior",
]  # fmt: skip


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)), st.sampled_from(list(GAMES)))
def test_no_text_raises(pieces, game):
    history, library = fight(game)
    offer = read_paste(history, library, "".join(pieces))
    assert offer is None or offer.arrivals
    assert not history.steps
