"""Reading TOML that a person wrote or pasted."""

import re
import tomllib

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean

_CURLY_VALUE = r"(?m)(?<=[=\[,])(\s*)[“„‘]([^\n]*?)[”“’](?=\s*(?:[,\]}#]|$))"
# A TOML reader's time and memory go by these marks, and by their square within a line.
_MARKS = ".,=[{\\"
_MOST_MARKS = 400_000
_CROWDED_LINE = r"(?m)^(?![ \t]*+#)(?:[^.“„‘\n]*+[.“„‘]){100}"
_MOST_IN_TEXTS = 2_000_000  # quotes, escapes and comments
_TEXTS = (
    r"#.*+"
    r'|"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"
)


def _is_crowded(text: str) -> bool:
    return sum(map(text.count, _MARKS)) > _MOST_MARKS or bool(re.search(_CROWDED_LINE, text))


def is_past_the_limit(text: str) -> bool:
    """Whether it has too many keys and values. The full stops in a creature's notes are neither."""
    if not _is_crowded(text):
        return False
    if sum(map(text.count, "\\\"'#")) > _MOST_IN_TEXTS:
        return True
    return _is_crowded(re.sub(_TEXTS, "", text))


def parse_toml(text: str, name: str) -> Data:
    if is_past_the_limit(text):
        raise Refusal(f"{name} is past the limit of keys and values in one file. Split it up.")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:  # pasted from a word processor or a chat
            if _is_crowded(text):
                raise
            text = re.sub(r"(?m)^```.*", "", text)
            return tomllib.loads(re.sub(_CURLY_VALUE, r'\1"\2"', text.replace("\xa0", " ")))
    except (ValueError, RecursionError) as error:
        problem, _, place = str(error).partition(" (at ")
        line = re.search(r"line \d+", place)
        hint = ' Text needs quotes, as in name = "Imp".' if problem == "Invalid value" else ""
        raise Refusal(
            f"{name}, {line[0] if line else 'at the end'}: not TOML. {clean(problem)}.{hint}"
        ) from error
