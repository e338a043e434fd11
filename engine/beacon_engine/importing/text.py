"""Tidying text that came from a spreadsheet, a PDF, a terminal or Markdown."""

import re
from collections.abc import Iterator
from html import unescape

from beacon_engine.model import limits
from beacon_engine.model.text import clean

COLOURS = re.compile(r"\x1b\[[0-9;]*+m")  # what a terminal's output brings along
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}[.,](?:00?|[0-9]{1,15}[eE]\+?0?[0-8])")
_TYPOGRAPHY = str.maketrans("’‘ʼ′´–—−×", "'''''---x", "\u200b\u2060\ufeff\xad")
# `4[15](9 asleep)` is an armor class, and no link.
_LINK = re.compile(r"\[(?![\d+−–-]++\]\((?!http|#))([^\[\]]*)\]\([^()]*\)")
# Each branch opens with a plain character, which lets a search skip the prose between them.
_MARKUP = re.compile(r"\\([^\w\s])|\*\**|``*|_(?<!\w_)_*|_\b|__\b|\[\[|\]\]")
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_WIKILINK = re.compile(r"(!\[|\[)\[([^\[\]|]*+)(?:\|([^\[\]]*+))?\]\]")
_PICTURE = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)")
_TAG = re.compile(
    r"</?(?:(br|p|li|[ou]l|div|h[1-6r])|[abiu]|em|strong|span|small|su[bp])(?: [^<>]*+|/)?>", re.I
)
_ENTITY = re.compile(r"&#?\w{1,31};")
_MARKED = re.compile(r"[\[<&\\*`_\]]")
_BRACES = re.compile(r"\{[^{}]*+\}")
_LIST_MARKS = re.compile(r"(?:[#>•◦▪▶►+-] ?|[0-9]{1,3}[.)] |\[[ xX]\] )*+")
_COUNT = re.compile(
    r"(?:[0-9]{0,3}d[0-9]{1,3}|[0-9]{1,4})(?:[+-][0-9]{1,3})?(?: ?x)? "
    r"(?!(?:h[dp]|foot|feet|ft|inch|yard|met(?:er|re)|ton|pound|year|(?:head|legg|arm|ey|tail)ed)\b"
    r"[. -]++\w|h[dp]\b)(?=[^\W\d_])",
    re.I,
)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    number, at = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", at, found.start())
        at = found.start()
        yield number, found[0]


def tidy(text: str) -> str:
    """The text with straight apostrophes, plain hyphens and single spaces."""
    if not (text.isascii() and text.isprintable()):
        text = clean(COLOURS.sub("", text)).translate(_TYPOGRAPHY)
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def tidy_value(text: str) -> str:
    """A tidied value, in which `14.0`, `14,0` and `1.4E+01` all become `14`."""
    value = tidy(text)
    if _DECIMAL.fullmatch(value) and (number := float(value.replace(",", "."))).is_integer():
        return str(int(number))
    return value


def strip_markdown(text: str) -> str:
    """The text without Markdown's emphasis, links and escapes."""
    text = _LINK.sub(r"\1", text) if "](" in text else text
    return _MARKUP.sub(lambda found: found[1] or "", text)


def _shown(link: re.Match[str]) -> str:
    note, _, heading = link[2].rpartition("/")[2].partition("#")
    return "" if link[1] == "![" else link[3] or note or heading


def _character(entity: re.Match[str]) -> str:
    """Entities are known by their letter case, which a note in capitals has lost."""
    exact = unescape(entity[0])
    return exact if exact != entity[0] or not exact.isupper() else unescape(exact.lower()).upper()


def plain(text: str) -> str:
    """One tidied line as a reader of the note sees it: no marks, tags, links or entities."""
    if _MARKED.search(text):
        text = _WIKILINK.sub(_shown, _PICTURE.sub("", text))
        text = strip_markdown(_TAG.sub(lambda tag: " " if tag[1] else "", text))
        text = _ENTITY.sub(_character, text)
    return tidy(text)


def without_list_marks(text: str) -> str:
    """A plain line without the marks that open a heading, a quote or an item of a list."""
    return text[marks.end() :] if (marks := _LIST_MARKS.match(text)) else text


def count_and_name(text: str) -> tuple[str, str]:
    """A leading count, if any, and the name without its marks and anything in braces."""
    name = _BRACES.sub("", _BRACES.sub("", plain(text[: limits.LINE]))).replace("*", "")
    name = without_list_marks(" ".join(name.split())).replace("#", "").strip()
    count = found[0] if (found := _COUNT.match(name)) else ""
    return count.strip(), " ".join(name[len(count) :].split())


def clean_name(text: str) -> str:
    """A creature's name without its marks, a leading count and anything in braces."""
    return count_and_name(text)[1]
