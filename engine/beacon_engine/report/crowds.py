"""Several combatants in a few words."""

from collections import Counter
from collections.abc import Sequence

from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.text import listing


def crowd(names: Sequence[str]) -> str:
    """`Imp ×8 and Fire Fiend`."""
    stems = [stem_and_number(name)[0] for name in names]
    alone = dict(zip(stems, names, strict=True))
    kinds = (f"{stem} ×{n}" if n > 1 else alone[stem] for stem, n in Counter(stems).items())
    return listing(kinds, "and", 3)
