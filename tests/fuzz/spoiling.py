"""Our own samples, spoilt in ways that keep most of their structure."""

import re
from copy import deepcopy
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

DOCS = Path(__file__).parents[2] / "docs"
MARKS = [*"\"',;:|=.#*_-+/\\()[]{}<>@&!%`~ \t\n", "\n\n", "\n## ", "\n- ", "\n> ", "\n---\n", "```"]
WORDS = ["", "0", "-1", "1", "3", "99", "1000", "9" * 12, "9" * 5000, "1.5", "1e999", "²", "٣", "½"]
WORDS += ["d", "d0", "0d6", "2d6", "d6-9", "999d999", "1/2", "x3", "none", "self", "all", "each"]
WORDS += ["[/]", "火鬼", "İß", "e\u0301", "\x1b[31m", "\x00", "\u2028", "\u200b", "␤", "a" * 300]
VALUES = [True, False, 0, -1, 1, 2, 99, 10**12, 1.5, float("inf"), [], {}, [[]], [{}], {"a": 1}]


def for_seeds(examples):
    """Runs a test with `random`, a seeded `Random`, so many times."""
    randoms = given(random=st.randoms(use_true_random=True))
    return lambda test: settings(max_examples=examples)(randoms(test))


def fenced_in_docs(language, *pages):
    texts = ((DOCS / f"{page}.md").read_text("utf-8") for page in pages)
    fence = re.compile(rf"^```{language}\n(.*?)^```$", re.MULTILINE | re.DOTALL)
    return [block for text in texts for block in fence.findall(text)]


def spoilt_text(random, text, others=()):
    """Lines, words or marks are dropped, repeated, moved, or replaced by odd ones and others'."""
    for _ in range(random.randint(1, 4)):
        unit = random.choice([r"[^\n]*\n?", r"\w+|\W", r"\w+|\W"])
        parts = re.findall(unit, text) or [""]
        donors = re.findall(unit, random.choice([text, *others])) or [""]
        figures = [at for at, part in enumerate(parts) if part[-1:].isdigit()]
        at = random.choice(random.choice([figures or [0], range(len(parts))]))
        new = random.choice(random.choice([MARKS, WORDS, donors]))
        parts[at] = random.choice(["", parts[at] * 2, new, new, new + parts[at], parts[at] + new])
        text = "".join(parts)
    return text


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)


def spoilt_data(random, data, others=()):
    """A copy of nested tables and lists, with a value or two dropped, moved or replaced."""
    data = deepcopy(data)
    for _ in range(random.randint(1, 2)):
        if not (places := list(_places(data))):
            break
        holder, key = random.choice(places)
        donor, its_key = random.choice(list(_places(random.choice([data, *others]))))
        value, given_value = holder[key], deepcopy(donor[its_key])
        match random.randrange(6):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[str(its_key)] = given_value
            case 2:
                holder[key] = random.choice([[value], given_value])
            case 3 if isinstance(value, str):
                holder[key] = spoilt_text(random, value)
            case _:
                holder[key] = deepcopy(random.choice([*VALUES, *WORDS]))
    return data
