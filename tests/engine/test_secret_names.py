"""Which words give a secret name away."""

import pytest

from beacon_engine.language.secret_names import SecretNames


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Witch 2", "Witches, WITCH’S curse, witchcraft, bewitched, witch-hunt, wítch, sandwitch"),
        ("Fire Fiend", "fiend, fiends, fiendish, archfiend, on fire, firefiend, hellfire"),
        ("Harpy", "harpies"),
        ("Harpies", "harpy, harpy's nest"),
        ("Wolves of the Moor", "wolf, werewolves, wolfpack, moors"),
        ("Thief", "thieves"),
        ("Swordsman", "swordsmen"),
        ("Lizardmen", "lizardman, lizard men"),
        ("Imp", "imps, impish, imp2"),
        ("Succubus", "succubi, succubuses"),
        ("Mouse", "mice"),
        ("Bête Noire", "bete, NOIRE"),
        ("Ngar'tho", "Ngartho, ngar’tho"),
        ("The One", "the one comes"),
        ("火鬼", "火鬼が来る"),
    ],
)
def test_any_word_of_a_name_gives_it_away(name, texts):
    names = SecretNames([name, "Other"], ["Vex"])
    assert [text for text in texts.split(", ") if names.hinted_at_in(text) != {name}] == []


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Imp", "impact, imply, limp, important"),
        ("Witch", "switch, twitching, with"),
        ("Wolves of the Moor", "top of the stairs"),
        ("Rat", "rates, pirate, ration"),
        ("Ogre", "progress"),
        ("Mage", "damage, image"),
        ("King", "sinking"),
        ("Guard A 2", "a door, 2 left"),
    ],
)
def test_a_chance_likeness_does_not(name, texts):
    names = SecretNames([name], ["Vex"])
    assert [text for text in texts.split(", ") if names.hinted_at_in(text)] == []


def test_a_word_that_a_known_name_has_is_no_secret():
    names = SecretNames(["Fire Fiend", "Witch", "Imp 1"], ["Fire Imps", "Witchfinder", "Imp 12"])
    for text in ("on fire", "the Witchfinder's mark", "imps", "Imp 12"):
        assert not names.hinted_at_in(text)
    assert names.hinted_at_in("fiends, witches and Imp 1") == {"Fire Fiend", "Witch", "Imp 1"}
