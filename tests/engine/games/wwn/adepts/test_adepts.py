"""Every art of seven classes, with a worked example of each that the tracker applies."""

from collections import Counter

import pytest

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.rules.magic.catalog import Known
from beacon_engine.games.wwn.rules.magic.using import is_applied
from tests.engine.games.wwn.adepts import of_mages, of_the_body  # noqa: F401
from tests.engine.games.wwn.adepts.trial import EXAMPLES, Trial

COUNTS = {
    "healer": 14,
    "high-mage": 15,
    "mageslayer": 12,
    "necromancer": 12,
    "skinshifter": 15,
    "thought-noble": 16,
    "vowed": 16,
}
ARTS = {name: art for name, art in RULEBOOK.printed.art.items() if art.classes[0] in COUNTS}
READ_BY_OTHER_RULES = {
    "empowered-healer", "facile-healer", "refined-restoration", "antimage", "know-your-prey",
    "pliant-flesh", "unarmed-might", "style-weaponry", "uncanny-ichor",
}  # fmt: skip
APPLIED = READ_BY_OTHER_RULES | {n for n, art in ARTS.items() if is_applied(Known(n, "art", art))}


def test_each_class_has_all_its_arts_and_what_they_give():
    assert Counter(art.classes[0] for art in ARTS.values()) == COUNTS
    assert all(art.text for art in ARTS.values())
    assert {
        name for art in ARTS.values() for name in art.effects
    } <= RULEBOOK.printed.effects.keys()


def test_every_applied_art_has_an_example():
    assert EXAMPLES.keys() == APPLIED


@pytest.mark.parametrize("name", sorted(ARTS))
def test_an_art_does_what_the_book_says(name):
    if name in APPLIED:
        function, fields = EXAMPLES[name]
        function(Trial(name, fields))
    else:
        art, trial = ARTS[name], Trial(name).use()
        assert art.text in trial.log
        trial.check("Isa", main=int(art.action != "main")).spent(int(bool(art.effort)))
        trial.do("finish").spent(int(art.effort in ("day", "held")))


def test_an_art_with_several_uses_asks_which():
    trial = Trial("change-form").use()
    assert trial.history.pending
    trial.do("answer other").has("Isa", "shifted:other")


def test_a_full_expert_rolls_one_failed_check_again_in_a_scene():
    trial, label = Trial("far-healer"), "Kell: Masterful Expertise"
    assert label not in trial.do("set Kell class=expert,wise", "check Kell 8 roll=4").offers
    trial.do("undo", "set Kell class=expert", "check Kell 8 using=stab roll=4")
    assert label not in trial.offers
    trial.do("check Kell 8 roll=4,9").do(trial.offers[label]).outcome("success")
    assert label not in trial.do("check Kell 8 roll=4").offers
    assert label in trial.do("finish", "check Kell 8 roll=4").offers


@pytest.mark.parametrize(
    ("art", "barred"),
    [("sense-magic", True), ("gravesight", True), ("inward-eye", True), ("healers-eye", False)],
)
def test_armor_bars_the_arts_of_some_classes(art, barred):
    assert not Trial(art).use().warnings
    assert ("Armor" in Trial(art, "armor=mail-shirt").use().warnings) == barred
    assert ("Armor" in Trial(art, "shield=small").use().warnings) == barred
    assert not Trial(art, "armor=mail-shirt foci=armored-magic:2").use().warnings
