"""Front matter and `statblock` fences, as Obsidian's Fantasy Statblocks keeps creatures."""

import re
from typing import Any

from beacon_engine.game import Game
from beacon_engine.importing.reading import Reading, Shape
from beacon_engine.model.text import quoted

from .bestiaries import read_nested
from .entries import name_in
from .labelling import add_entry, is_whole, laid_flat, stats_of
from .note_parts import unmarked_front_matter
from .yaml_documents import InvalidYaml, PastLimit, load_yaml
from .yaml_labels import read_labels

_MARKED = re.compile(r"""^[ \t]*+["']?statblock["']?:(?![ \t"']*+(?:false|no)\b)""", re.I | re.M)
_POINTERS = ("monster", "creature", "extends", "note")


def _labels_of(text: str, line: int) -> dict[str, Any]:
    try:
        documents = load_yaml(text, line)
    except InvalidYaml:
        documents = []
    if not documents or isinstance(documents[0], str):
        documents = read_labels(text, line)
    return (
        documents[0] if len(documents) == 1 and isinstance(documents[0], dict) else {"": documents}
    )


def lacks_only_its_key(note: str, game: Game[object]) -> bool:
    """Whether a note's front matter would be a creature, given a `statblock` key."""
    text = unmarked_front_matter(note)
    try:
        return bool(text) and is_whole(laid_flat(_labels_of(text, 1), game), game)
    except PastLimit:
        return False


def read_yaml_block(
    text: str, line: int, shape: Shape, game: Game[object], reading: Reading, name: str = ""
) -> bool:
    """Add the creature of front matter or of a fence, and return whether there was one.

    `text` is without its `---` or backticks. `name` is used if it has no `name:`.
    """
    if shape == "front matter" and not _MARKED.search(text):
        return False
    try:
        labels = _labels_of(text, line)
        if shape == "fence" and read_nested(labels, line, game, reading):
            return True
    except PastLimit as refusal:
        reading.add(line, {"name": name} if name else {}, str(refusal), shape=shape)
        return True
    entry, own = laid_flat(labels, game), name_in(labels)
    other = name_in(labels, _POINTERS) if shape == "fence" else ""
    if other and not is_whole(entry, game):
        problem = f"It only points to {quoted(other)}. Give it statistics of its own."
        reading.add(line, {"name": own or other}, problem, shape=shape)
    elif stats_of(entry) or (own and shape == "fence"):
        add_entry(entry, own or name, line, shape, game, reading)
    else:
        return False  # a template, or front matter that announces a fence below
    return True
