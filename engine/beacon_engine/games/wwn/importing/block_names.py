"""Finding a stat block's name, and the paragraphs that belong to it, in the lines around it."""

import re
from collections.abc import Sequence

from beacon_engine.importing.text import clean_name
from beacon_engine.model import limits

from .note_lines import Line

_MOST_WORDS = 8
_NO_NAME = re.compile(
    r"(?:(?:game|combat) )?(?:stats?|statistics|stat ?(?:block|line))|combat", re.I
)
_KIND = re.compile(
    r"(?:tiny|small|medium|large|huge|size)[ /].*\b(?:lawful|neutral|chaotic|unaligned|alignment)",
    re.I,
)
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|it|they|he|she|there|if|you)\b", re.I)
_LAST_VERB = re.compile(r" (?:has|have|is|are|with)$")
_COUNTED = re.compile(r"\b(?:\d*d)?\d+ ([^\W\d_][^\d,.:;]*)$")
_LETTER = re.compile(r"[^\W\d_]")


def name_in(text: str) -> str:
    """The name that some words give, less the punctuation that joins them to their block."""
    name = clean_name(text).strip(" :;,|-").removesuffix("(").removesuffix("[").strip(' :."“”')
    return name if _LETTER.search(name) and not _NO_NAME.fullmatch(name) else ""


def is_sentence(text: str) -> bool:
    return len(text.split()) > _MOST_WORDS or _VERB.search(text) is not None


def name_before(lead: str, bold: str) -> tuple[str, str]:
    """The name in the words before a block's first label, and any description among them."""
    name = name_in(lead)
    runs_on = ": " in name or (bold and name.startswith(f"{name_in(bold)}. "))
    if not (runs_on or is_sentence(name)) and len(name) <= limits.NAME:
        return name, ""
    described = lead.rstrip(" (:,-")
    if bold and bold in lead and name_in(bold):
        return name_in(bold), described.removeprefix(bold).lstrip(" :.,-")
    opening = re.split(r": |\. | - ", name)[0]
    if opening != name and not is_sentence(opening):
        return opening, described.partition(opening)[2].lstrip(" :.,-")
    last = _LAST_VERB.sub("", name.rpartition(". ")[2])
    if counted := _COUNTED.search(last[-limits.NAME :]):
        last = counted[1]
    if lead.rstrip().endswith(".") or len(last) > limits.NAME:
        return "", described
    return last, "" if last == _LAST_VERB.sub("", name) else described


def _is_short(line: Line) -> bool:
    """Whether a line could be a name, and not a sentence or a labelled value."""
    name = name_in(line.text[: 2 * limits.NAME])
    if not name or len(name) > limits.NAME or len(name.split()) > _MOST_WORDS:
        return False
    if _KIND.match(name):
        return False
    if line.bold == line.text:
        return True
    if line.bullet and not line.bold and line.text[0].islower() and len(name.split()) > 4:
        return False  # one of a list of remarks
    if line.text.endswith((".", "!", "?", ":", ",")):
        return " " not in name or name.istitle() or name.isupper()
    return not line.is_labelled or line.text.istitle()


def name_line(above: Sequence[Line]) -> int | None:
    """Which of the lines since the last block names the next, if any does."""
    place = len(above) - 1
    while place >= 0 and not above[place].level:
        line = above[place]
        if not (line.is_labelled and len(line.text) <= limits.NAME) and name_in(line.text[:200]):
            if _is_short(line):
                return place
            break
        place -= 1
    places = range(len(above) - 1, -1, -1)
    for place in places:
        if above[place].level and name_in(above[place].text):
            return place
    # Books put a description between the name and the figures.
    for back, place in enumerate(places[:12]):
        line = above[place]
        same_paragraph = not any(each.apart for each in above[place + 1 :][:back])
        if (line.bold == line.text or same_paragraph) and _is_short(line):
            return place
    return None


def following(lines: Sequence[Line], opening: Line, level: int) -> Sequence[Line]:
    """Of the lines after a block, those that are about it.

    `opening` is the line that named it, and `level` that of the heading, if it was one."""
    for place, line in enumerate(lines):
        next_section = line.level and (not level or line.level <= level)
        next_item = opening.indent is not None and line.indent == opening.indent
        next_entry = (
            opening.bold
            and line.bold
            and line.indent is None
            and any(mark.field == "hd" and not mark.given for mark in line.marks)
        )
        if next_section or next_item or next_entry:
            lines = lines[:place]
            break
    end = len(lines)
    while end and (lines[end - 1].level or lines[end - 1].text.endswith(":")):
        end -= 1  # it leads into something else
    return lines[:end]


def paragraphs(lines: Sequence[Line]) -> list[str]:
    """The lines' text, with each sentence that was wrapped on one line again."""
    found: list[list[str]] = []
    open_sentence = False
    for line in lines:
        fresh = line.apart or line.level or line.indent is not None or line.is_labelled
        if open_sentence and not fresh:
            found[-1].append(line.text)
        else:
            found.append([line.text])
        open_sentence = not line.level and not line.text.endswith((".", "!", "?"))
    return [" ".join(parts).lstrip(". ").rstrip(" #") for parts in found]
