"""Every spell of the book, and a worked example of each that the tracker applies."""

from collections import Counter

import pytest

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.rules.magic.catalog import Known
from beacon_engine.games.wwn.rules.magic.using import is_applied, is_friendly
from beacon_engine.rules.rulebook import read_data
from tests.engine.games.wwn.spells import elementalist, high_magic, necromancer  # noqa: F401
from tests.engine.games.wwn.spells.scene import EXAMPLES, Scene

SPELLS = RULEBOOK.printed.spell
APPLIED = {name for name, spell in SPELLS.items() if is_applied(Known(name, "spell", spell))}


def test_the_book_has_83_spells_in_three_traditions():
    traditions = Counter(spell.classes for spell in SPELLS.values())
    assert traditions == {("high-mage",): 52, ("elementalist",): 15, ("necromancer",): 16}
    assert Counter(spell.level for spell in SPELLS.values()) == {1: 21, 2: 20, 3: 18, 4: 13, 5: 11}
    assert all(spell.text and not name.startswith("the-") for name, spell in SPELLS.items())


def test_every_applied_spell_has_an_example():
    assert EXAMPLES.keys() == APPLIED


def test_what_a_spell_gives_exists_and_so_does_the_effect_that_lends_a_power():
    book = RULEBOOK.printed
    assert {name for spell in SPELLS.values() for name in spell.effects} <= book.effects.keys()
    lent = read_data(RULEBOOK.package, "spells-effects.toml")["power"].keys()
    shared = {name for name, power in book.power.items() if power.gives != name}
    assert lent == shared & book.effects.keys()


@pytest.mark.parametrize("name", sorted(SPELLS))
def test_a_spell_does_what_the_book_says(name):
    scene = Scene(name)
    before = scene.castings
    if name in APPLIED:
        EXAMPLES[name](scene)
    else:
        assert SPELLS[name].text in scene.cast().check("Isa", main=0).log
        assert scene.castings == before - 1


@pytest.mark.parametrize("name", sorted(APPLIED))
def test_any_spell_can_be_cast_on_anyone_with_the_trackers_dice(name):
    scene = Scene(name)
    before = scene.castings
    scene.do("damage Thug 8", "damage Kell 30").cast("Kell,Ogre" if "merge" in name else "all")
    for line in (*["next"] * 8, "finish"):
        while scene.history.pending:
            scene.do("answer")
        assert scene.castings == before - 1
        scene.do(line)
    assert scene.state["round"] == 0


def test_a_spell_aimed_at_a_thing_is_paid_for_and_hurts_nobody():
    scene = Scene("decree-of-lithic-dissolution")
    before = scene.castings
    assert "option=object" in scene.refused(f"cast {scene.spell}")
    assert SPELLS[scene.spell].text in scene.cast("Ogre option=object").hp(Ogre=60).log
    assert scene.castings == before - 1


@pytest.mark.parametrize("name", ["compel-flesh", "final-death", "torment-of-tumefaction"])
def test_a_curse_with_no_save_is_still_for_foes(name):
    assert not is_friendly(Known(name, "spell", SPELLS[name]))
