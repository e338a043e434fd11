"""The singulars that an English plural may stand for."""

# A plural's ending, and its singular's.
_PLURALS = (
    ("s", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("ae", "a"), ("i", "us"),
    ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("oes", "o"),
    ("children", "child"), ("oxen", "ox"), ("mice", "mouse"), ("geese", "goose"),
    ("teeth", "tooth"), ("feet", "foot"), ("people", "person"), ("clopes", "clops"),
)  # fmt: skip


def singulars(word: str) -> list[str]:
    """Each singular that a word in lower case could be the plural of."""
    return [word.removesuffix(many) + one for many, one in _PLURALS if word.endswith(many)]
