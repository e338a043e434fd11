"""What holds for all the arts of six classes. Each applied art has a test of its own name."""

import pytest

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.rules.magic.catalog import Known
from beacon_engine.games.wwn.rules.magic.using import is_applied, needs_target

from . import (
    test_accursed_and_bard,
    test_beastmaster_and_blood_priest,
    test_duelist_and_elementalist,
)
from .scene import ARTS, COUNTS, Scene

EXAMPLES = {
    *dir(test_accursed_and_bard),
    *dir(test_beastmaster_and_blood_priest),
    *dir(test_duelist_and_elementalist),
}
READ_BY_OTHER_RULES = {"keen-senses"}


def test_each_class_has_all_its_arts():
    found = {name: sum(name in art.classes for art in ARTS.values()) for name in COUNTS}
    assert found == COUNTS


def test_every_effect_that_these_arts_name_exists():
    assert {
        name for art in ARTS.values() for name in art.effects
    } <= RULEBOOK.printed.effects.keys()


@pytest.mark.parametrize("name", ARTS)
def test_an_art_has_its_line_its_price_and_if_applied_its_example(name):
    art = ARTS[name]
    known = Known(name, "art", art)
    assert art.text.endswith(".")
    applied = is_applied(known) or name in READ_BY_OTHER_RULES
    assert applied == (f"test_{name.replace('-', '_')}" in EXAMPLES)
    if art.action != "none":
        scene = Scene(name).do(f"art {name} {'Thug' * needs_target(known)}")
        if scene.history.pending:
            scene.do("answer")
        assert scene.spans == [art.effort] * bool(art.effort)
        assert scene["Isa"]["move"] == (art.action != "move")
        assert name == "rob-vitality" or scene["Isa"]["main"] == (art.action != "main")
        assert is_applied(known) or art.text in scene.log
