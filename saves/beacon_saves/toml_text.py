"""Reading TOML that a person wrote or pasted."""

import re
import tomllib

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean

_CURLY_VALUE = r"(?m)(?<=[=\[,])(\s*)[“„‘]([^\n]*?)[”“’](?=\s*(?:[,\]}#]|$))"
# A TOML reader's time and memory go by these marks, and by their square within a line.
_MOST_MARKS = 400_000
_CROWDED_LINE = r"(?m)^(?![ \t]*+#)(?:[^.“„‘\n]*+[.“„‘]){100}"


def parse_toml(text: str, name: str) -> Data:
    if sum(map(text.count, ".,=[{\\")) > _MOST_MARKS or re.search(_CROWDED_LINE, text):
        raise Refusal(f"{name} is past the limit of keys and values in one file. Split it up.")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:  # pasted from a word processor or a chat
            text = re.sub(r"(?m)^```.*", "", text)
            return tomllib.loads(re.sub(_CURLY_VALUE, r'\1"\2"', text.replace("\xa0", " ")))
    except (ValueError, RecursionError) as error:
        problem, _, place = str(error).partition(" (at ")
        line = re.search(r"line \d+", place)
        hint = ' Text needs quotes, as in name = "Imp".' if problem == "Invalid value" else ""
        raise Refusal(
            f"{name}, {line[0] if line else 'at the end'}: not TOML. {clean(problem)}.{hint}"
        ) from error
