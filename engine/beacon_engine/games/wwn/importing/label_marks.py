"""Telling a stat block's label from the same word in a name, a value or a sentence."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from beacon_engine.importing.headings import heading_key, slip_for

from .labels import LABELS, SPELLINGS


def _any_of(spellings: Iterable[str]) -> str:
    """A pattern for the first of these that fits. Grouped by their initials, few are tried."""
    rests: dict[str, list[str]] = {}
    for each in spellings:
        rests.setdefault(each[0], []).append(_loosely(each[1:]))
    return "|".join(f"{_loosely(key)}(?:{'|'.join(rests[key])})" for key in rests)


def _loosely(spelling: str) -> str:
    return re.escape(spelling).replace(r"\ ", r"\.? ?").replace("/", " ?/ ?").replace(r"\#", "# ?")


_SPELT = sorted((each for all_ in SPELLINGS.values() for each in all_), key=len, reverse=True)
_LABEL = _any_of(_SPELT)
_INITIALS = re.escape("".join(sorted({each[0] for each in _SPELT})))
_DICE = r"(?:by )?(?:wpn|weapon)\b|\d{0,3}d\d"
_MARK = re.compile(
    rf"(?<![^\W\d_])(?=[\d½{_INITIALS}])(?:"
    r"(?<![\d/+.-])(?P<count>\d{1,4}(?:[+/-]\d{1,2})?|½) ?(?P<unit>h[dp])\b(?![.:= ]{0,4}\d| ?:)"
    rf"|(?P<no>no shock)\b|(?P<for>for )(?={_DICE})|(?<=[;,\d)] )(?P<d>d:? )(?=\w)"
    rf"|(?P<label>{_LABEL})(?![^\W\d_½¼]|'s)(?: ?\([a-z. ]{{1,12}}\)(?=:))?\.?(?P<colon> ?[:=])? ?"
    r"(?:- (?=\d))?)",
    re.IGNORECASE,
)
_FIGURE = re.compile(
    rf"[+<~-]? ?[\d½¼]|\[[+-]?\d|\(\d++'\)|-+(?![\w ])|- |n/a|{_DICE}", re.IGNORECASE
)
_LINKING = (
    "a|an|the|and|or|but|if|as|at|by|of|to|in|on|for|from|with|than|per|vs|versus|against|is|are|"
    "was|were|be|has|have|had|its|their|his|her|your|gains?|gets?|gives?|becomes?|uses?|when|"
    "while|may|can|will|must|under|over|only"
)
_LINK_BEFORE = re.compile(rf"\b(?:{_LINKING}) $", re.IGNORECASE)
_LINK_AFTER = re.compile(rf"(?!by |as )(?:{_LINKING})\b(?![,;]|$)", re.IGNORECASE)
_STRAY_WORD = re.compile(r"[,;] ?[^\W\d_]++ $")
_FIGURE_BEFORE = re.compile(r"[\d)\]'] $")
_SHOCK_BEFORE = re.compile(r"(?:^[\dd+ ]*|shock[^,;/]*)/ ?$", re.IGNORECASE)  # `Shock 2/AC 15`
# A lone `D` heads the damage if dice follow it, or if it follows the number of attacks.
_COUNT_BEFORE = re.compile(r"\bat[a-z]{0,5}[.:]? ?\d[^,;]*+(?:[,;] )?$", re.IGNORECASE)
_ROLL_OR_RANGE = re.compile(r"\d{1,2}[d-]\d|d\d", re.IGNORECASE)
_EDGES = ",;|.:(•·-"
_DANGLING = re.compile(rf"(?:^|[,;|:(] ?|[\d)\]'] (?!h[dp]$))(?:{_LABEL})[.:]?$", re.IGNORECASE)
_WORD_PAIRS = {
    pair for each in _SPELT for pair in zip(each.split(), each.split()[1:], strict=False)
}
_BOLD_LABEL = re.compile(rf"(\*\*|__)((?:{_LABEL})[.:]?)\1", re.IGNORECASE)

HEALTH = frozenset(("hd", "hp"))
VITAL = HEALTH | {"ac"}
ASIDES = frozenset(("name", "notes", "other"))


_SPELT_OUT = [key for key, field in LABELS.items() if field not in ASIDES]


class Mark(NamedTuple):
    """A label in a line. Its value begins at `end`, after any part of it that is `given`."""

    start: int
    end: int
    label: str
    field: str
    edge: bool  # it opens the line or follows a separator
    firm: bool  # it does not read as part of a sentence
    colon: bool = False
    figure: bool = True  # a number follows
    given: str = ""

    @property
    def is_code(self) -> bool:
        """Whether it is a short label in capitals, like `AL`, which no name begins with."""
        return self.label.isupper() and len(self.label) < 4


def marks_in(text: str) -> Iterator[Mark]:
    """Everything in a plain line that may be a label with a value."""
    for found in _MARK.finditer(text):
        start, end = found.span()
        before = text[max(0, start - 24) : start]
        edge = before.rstrip()[-1:] in _EDGES
        firm = edge or not (_LINK_BEFORE.search(before) or _STRAY_WORD.search(before))
        if found["count"]:
            unit = found["unit"]
            yield Mark(start, end, unit, unit.lower(), edge, firm, given=found["count"])
        elif found["no"]:
            yield Mark(start, end, "Shock", "shock", edge, firm, given="none")
        elif found["d"]:
            if _COUNT_BEFORE.search(before) or (edge and _ROLL_OR_RANGE.match(text, end)):
                yield Mark(start, end, "Dmg", "dmg", edge, firm=True)
        elif not found["label"]:
            yield Mark(start, end, "Dmg", "dmg", edge, firm=False)
        elif field := LABELS.get(heading_key(found["label"])):
            colon, figure = bool(found["colon"]), bool(_FIGURE.match(text, end))
            after_figure = found["label"][0].isupper() and _FIGURE_BEFORE.search(before)
            worded = (
                (edge or after_figure)
                and text[end : end + 1].isalnum()
                and not _LINK_AFTER.match(text, end)
            )
            if field == "ac" and _SHOCK_BEFORE.search(before):
                continue
            if field in ASIDES and not (edge or colon or found["label"].isupper()):
                continue
            if colon or (field != "name" and (figure or worded or text.startswith("[", end))):
                yield Mark(start, end, found["label"], field, edge, firm, colon, figure)


def ends_in_label(text: str) -> bool:
    """Whether a line ends with a label, whose value may be on the next."""
    return _DANGLING.search(text, max(0, len(text) - 32)) is not None


def splits_a_label(above: str, below: str) -> bool:
    """Whether a line break falls inside a label, as in `Hit` and `Dice`."""
    last, first = re.split(r"[ ,;(]", above[-16:])[-1], re.split(r"[ :\d]", below[:16])[0]
    return (last.lower().rstrip("."), first.lower()) in _WORD_PAIRS


@lru_cache(maxsize=256)
def misspelt(label: str) -> str | None:
    """The label that an unknown one is most likely a slip for."""
    return slip_for(label, _SPELT_OUT) if len(label) > 3 else None


def spaced(written: str) -> str:
    """A line in which a bold label stays apart from its value once the marks are gone."""
    return _BOLD_LABEL.sub(r"\1\2\1 ", written) if "**" in written or "__" in written else written
