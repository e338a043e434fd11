"""Tidying text that came from a spreadsheet, a PDF, a terminal or Markdown."""

import re
from collections.abc import Iterator

from beacon_engine.model.text import clean

COLOURS = re.compile(r"\x1b\[[0-9;]*+m")  # what a terminal's output brings along
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}[.,](?:00?|[0-9]{1,15}[eE]\+?0?[0-8])")
_TYPOGRAPHY = str.maketrans("’‘ʼ′´–—−×", "'''''---x", "\u200b\u2060\ufeff\xad")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"\\([^\w\s])|\*+|`+|\b_+|_\b|__\b|\[\[|\]\]")
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    number, at = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", at, found.start())
        at = found.start()
        yield number, found[0]


def tidy(text: str) -> str:
    """The text with straight apostrophes, plain hyphens and single spaces."""
    return " ".join(clean(COLOURS.sub("", text)).translate(_TYPOGRAPHY).split())


def tidy_value(text: str) -> str:
    """A tidied value, in which `14.0`, `14,0` and `1.4E+01` all become `14`."""
    value = tidy(text)
    if _DECIMAL.fullmatch(value) and (number := float(value.replace(",", "."))).is_integer():
        return str(int(number))
    return value


def strip_markdown(text: str) -> str:
    """The text without Markdown's emphasis, links and escapes."""
    return _MARKUP.sub(lambda found: found[1] or "", _LINK.sub(r"\1", text))
