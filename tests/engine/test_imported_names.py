"""A creature's name, freed from the marks of the note that it stands in."""

import pytest

from beacon_engine.importing.text import clean_name


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("***Fen Hag***", "Fen Hag"),
        (r"_Hag_, Fen\*\*", "Hag, Fen"),
        ("### Fen Hag###", "Fen Hag"),
        ("> - 2. Fen Hag", "Fen Hag"),
        (r"* 12 **Will\-o\-Wisps** \(young\)", "Will-o-Wisps (young)"),
        ("1d4+1 Wolves", "Wolves"),
        ("3 × Wolf", "Wolf"),
        ("{2d6} {@temper} drovers", "drovers"),
        ("Hook &amp; Crook&#39;s&nbsp;Dog", "Hook & Crook's Dog"),
        ("FEN&NBSP;HAG", "FEN HAG"),
        ("Salt&pepper &notes", "Salt&pepper &notes"),
        (r"[[Foes/hag\|Fen Hag]]", "Fen Hag"),
        ("[[Foes/Fen Hag#Lair]]", "Fen Hag"),
        ("![[hag.png]] [Fen Hag](hag.md)", "Fen Hag"),
        ("<b>Fen Hag</b>", "Fen Hag"),
        ("7 HD Hydra", "7 HD Hydra"),
        ("3-Eyed Toad 2", "3-Eyed Toad 2"),
    ],
)
def test_a_name_is_as_written_less_its_marks(written, name):
    assert clean_name(written) == name
