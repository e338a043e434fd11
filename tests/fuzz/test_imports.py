"""What is read from spoilt notes, tables, documents and characters can be kept, and read back."""

import json
import tomllib

import pytest

from beacon_engine.games import load_game
from beacon_engine.model.text import CONTROL
from beacon_saves.importers import gather
from beacon_saves.library.library import Library
from beacon_saves.library.sheet_writing import entry_text
from tests.saves.importers import test_characters, test_documents, test_markdown
from tests.saves.importers.samples import CSV, EEL_LINES, MARKDOWN, new_actor, old_actor

from .soundness import check_shown, or_refused
from .spoiling import fenced_in_docs, for_seeds, spoilt_data, spoilt_text

IN_DOCS = [text for kind in ("csv", "txt", "yaml") for text in fenced_in_docs(kind, "importing")]
SAMPLES = {
    "notes": ("wwn", [MARKDOWN, *test_markdown.LAYOUTS.values(), test_markdown.FRONT]),
    "stat lines": ("wwn", [*EEL_LINES, *IN_DOCS]),
    "documents": ("wwn", [test_documents.HERON, json.dumps(test_documents.LISTED, indent=1)]),
    "characters": ("beacon-road", test_characters.LAYOUTS),
    "tables": ("beacon-road", [CSV, "| Name | HP | Notes |\n|---|---|---|\n| Ox | 9 | Slow. |\n"]),
}


def check_import(game, text):
    library, result = Library(load_game(game)), None
    with or_refused():
        result = gather(library, [("in.md", text)])
    if not result:
        return
    said = [*result.remarks(), *result.notes, *(why for _, why in result.skipped)]
    assert not CONTROL.search("".join(said))
    for creature in result.creatures:
        table, who = library.tried(creature, result.homebrew)
        check_shown(table)
        (kept,) = tomllib.loads(entry_text(creature))["combatant"]
        assert library.tried(kept, result.homebrew)[1].freeze() == who.freeze()


@pytest.mark.parametrize("kind", SAMPLES)
@for_seeds(40)
def test_spoilt_text(kind, random):
    game, samples = SAMPLES[kind]
    text = "\n".join(random.choices(samples, k=random.randint(1, 2)))
    check_import(game, spoilt_text(random, text, samples))


@for_seeds(40)
def test_a_spoilt_actor(random):
    actors = [old_actor(), new_actor()]
    check_import("wwn", json.dumps(spoilt_data(random, random.choice(actors), actors)))
