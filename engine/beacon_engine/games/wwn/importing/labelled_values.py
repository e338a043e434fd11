"""Cutting one line of a stat block into its name, its labelled values and a remark."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .label_marks import ASIDES, HEALTH, VITAL, Mark

_ATTACK_FIELDS = frozenset(("atk", "attacks", "dmg", "shock"))
_LISTS = frozenset(("atk", "attacks", "dmg", "notes", "name"))  # their values may hold commas
_PUNCTUATION = re.compile(r"[(\[)\];|•·]|,(?!\d{3}\b)|(?<!\bft)(?<!\bvs)(?<!\bno)\. ", re.I)
_AN_ATTACK = re.compile(r"[^\W\d_] ?\(|\dd\d|\bd\d")
_MORE_OF_IT = re.compile(r"[\d½]|(?:fly|swim|climb|burrow|or\b)", re.IGNORECASE)
_RUNS_ON = re.compile(r"[^,;(]*?\b[^\W\d_]{3}")
_LOWER_END = re.compile(r"\b[a-z]++$")  # of a value: a name ends in a capitalized word
_COLUMN = re.compile(r"\d+ \d+(?: |$)")
# Lines with no commas print the damage after the AC, and then a save: `AC 6 1d8 F2`.
_DICE_AFTER_AC = re.compile(r"(-?\d++(?: ?\[\d++\])?) (\d{0,2}d\d.*)", re.IGNORECASE)
_SAVE_CODE = re.compile(r" [a-ce-z][a-z]?\d{1,2}$|(?-i: D\d{1,2}$)", re.IGNORECASE)
_LEVEL = re.compile(r"(level|lvl?)[.:]? ?(\d{1,2})[ ,;|]*+", re.IGNORECASE)
_REMARK = re.compile(r"[a-z]{3,}+(?! ?[+-]?\d\S*+$)|(?:[^\W\d_]++ ){2}[^\W\d_]")
_UNKNOWN = re.compile(r"([^\W\d_][^\d:]{0,30}+):? ?(.*)")


class Value(NamedTuple):
    label: str
    text: str
    field: str = ""
    firm: bool = False


class Cut(NamedTuple):
    lead: str
    """The words before the first label."""
    values: list[Value]
    rest: str = ""
    """What follows the values: a remark, a sentence or another block."""


def is_whole(fields: Collection[str]) -> bool:
    """Whether these fields hold the least that makes a stat block."""
    return "ac" in fields and not HEALTH.isdisjoint(fields)


def unknown_value(text: str) -> Value:
    """A value under a label that is not ours, or a bare code under none."""
    found = _UNKNOWN.fullmatch(text)
    if found and found[2] and (":" in text or found[1].endswith(" ")):
        return Value(found[1].strip(), found[2])
    return Value("", text)


def _is_remark(text: str) -> bool:
    """Whether words under no label tell of an ability, and are no code or value."""
    return ":" not in text and _REMARK.match(text) is not None


def _first_label(text: str, marks: Sequence[Mark], in_block: bool) -> int:
    """Which mark is the first label. Those before it are in a name, like `Shock Trooper`."""
    for place, mark in enumerate(marks[:4]):
        later = [each for each in marks[place + 1 :] if each.firm]
        own = text[mark.end : later[0].start if later else len(text)]
        if mark.given and mark.field in HEALTH:
            named = any(each.field == mark.field and not each.given for each in later[:4])
        elif mark.field == "name":
            named = False
        elif mark.field in VITAL and mark.start:
            named = bool(later) and not own.strip() and text[: mark.start].strip()[-1:].isdigit()
        elif is_whole({each.field for each in later}) and mark.field not in VITAL:
            named = not mark.figure and (not mark.colon or not own.strip() or mark.start > 0)
        else:
            sure = mark.colon or mark.figure or mark.is_code
            is_attack = mark.field in ("atk", "attacks", "dmg") and _LOWER_END.search(own)
            named = not (sure or later or re.search(r"\d", own) or (is_attack and in_block))
        if not named:
            return place
    return min(4, len(marks))


class _Cutter:
    """Walks along a line once, keeping count of its brackets."""

    def __init__(self, text: str, marks: Sequence[Mark], known: Collection[str]) -> None:
        self.text, self.marks = text, marks
        self.fields = {*known, marks[0].field}
        self.values: list[Value] = []
        self.inner: list[Value] = []  # labels inside brackets, which give way to any outside
        self.open = marks[0]
        self.breaks: list[int] = []  # the separators since the open label
        self.separator = ""  # the first that stood between two labels

    def cut(self) -> tuple[list[Value], str]:
        text, depth = self.text, 0
        starts = {mark.start: mark for mark in self.marks[1:]}
        stops = {found.start(): found[0] for found in _PUNCTUATION.finditer(text, self.open.end)}
        for at in sorted(starts.keys() | stops.keys()):
            sign = stops.get(at, "")
            if at < self.open.end:
                continue
            if not sign:
                self._meet(starts[at], depth)
            elif sign in "([":
                depth += 1
            elif sign in ")]" and depth:
                depth -= 1
            elif not depth:
                following = starts.get(at + 1) or starts.get(at + 2)
                if self._ends_at(sign, following):
                    return self._finish(at), text[at + 1 :].lstrip(" .,;:")
                self.breaks.append(at)
        return self._finish(len(text)), ""

    def _ends_at(self, sign: str, following: Mark | None) -> bool:
        fresh = following and (following.field in ASIDES or following.field not in self.fields)
        if sign in ")]":
            return is_whole(self.fields) and not fresh
        if self.open.field in ("notes", "name"):
            return False
        if sign == ". ":
            return not (following and fresh and (following.colon or following.figure))
        if sign != ";" or self.separator != "," or not is_whole(self.fields):
            return False
        if not following or not fresh:
            return True
        more = any(each.edge and each.start > following.start for each in self.marks[-3:])
        return not (following.colon or more) and bool(_RUNS_ON.match(self.text, following.end))

    def _meet(self, mark: Mark, depth: int) -> None:
        field, within = mark.field, self.open.field
        if depth:
            akin = any({field, within} <= kind for kind in (HEALTH, _ATTACK_FIELDS))
            if akin and mark.figure and not mark.given and field in ("hp", "hd", "dmg", "shock"):
                value = re.split(r"[,;)\]]", self.text[mark.end : mark.end + 40])[0]
                self.inner.append(Value(mark.label, value.strip(), field))
            return
        if not self._is_label(mark):
            return
        if self.breaks and not self.separator:
            self.separator = self.text[self.breaks[-1]]
        self._close(mark.start)
        self.open = mark
        self.fields.add(field)

    def _is_label(self, mark: Mark) -> bool:
        value = self.text[self.open.end : mark.start]
        if self.open.field == "notes":
            return mark.edge and (mark.colon or (self.separator == ";" and value.endswith("; ")))
        if mark.colon:
            return True
        if not (value.strip() or self.open.given):
            return not mark.given and mark.figure and mark.label != "Dmg"
        if mark.given and mark.field in HEALTH:
            apart = bool(self.breaks) and mark.edge
            return mark.field not in self.fields and (apart or self.open.field in VITAL - {"hd"})
        if self.text.startswith(("for ", "For ", "FOR "), mark.start):
            return self.open.field in ("atk", "attacks") and not re.search("[a-wyz]{2}", value)
        if mark.label.lower() == "to hit" and not mark.edge:
            return False
        if not (mark.figure or mark.edge):
            return mark.field not in self.fields and self.open.field not in _LISTS
        if not mark.figure:
            return bool(self.breaks) and (not self.open.colon or mark.label[0].isupper())
        return mark.edge or mark.field not in self.fields

    def _close(self, end: int) -> None:
        mark = self.open
        starts = [mark.end, *(at + 1 for at in self.breaks)]
        parts = [self.text[a:b] for a, b in zip(starts, [*self.breaks, end], strict=True)]
        own, alone = 1, mark is self.marks[0] and end == len(self.text)
        while own < len(parts) and (alone or self._goes_on(self.breaks[own - 1], parts[own])):
            own += 1
        text = mark.given or self.text[mark.end : [*self.breaks, end][own - 1]]
        text = text.strip(" ,;|•·").removesuffix(" -").removesuffix(" /")
        if mark.field != "notes":
            text = text.rstrip(". ")
        if mark.field == "ac" and (found := _DICE_AFTER_AC.fullmatch(text)):
            text, damage = found[1], _SAVE_CODE.sub("", found[2])
            self.inner.append(Value("Dmg", damage, "dmg"))
            parts.insert(own, found[2].removeprefix(damage))
        if text:
            worded = not (mark.colon or mark.figure) and mark.field in VITAL
            worded = worded and not text.lower().startswith("as ")  # as an armor
            in_columns = not mark.colon and _COLUMN.match(text)
            firm = (mark.firm or mark.field not in VITAL) and not worded and not in_columns
            self.values.append(Value(mark.label, text, mark.field, firm))
        self.values += self._unlabelled(parts[own:])
        self.breaks = []

    def _goes_on(self, at: int, part: str) -> bool:
        """Whether what follows a separator is more of the open value."""
        field, part = self.open.field, part.strip()
        if field in ("notes", "name"):
            return True
        if self.text[at] != "," or ":" in part or self.open.given:
            return False
        if field in _LISTS:
            coded = re.fullmatch(r"[A-Z]{1,2}\d{0,2}|[^\W\d_]+ [+-]?\d+\+?", part)
            return not coded
        return field != "other" and bool(_MORE_OF_IT.match(part)) and not self._is_attack(part)

    def _is_attack(self, part: str) -> bool:
        return self.open.field in VITAL and bool(_AN_ATTACK.search(part)) and part[:1] != "("

    def _unlabelled(self, parts: list[str]) -> Iterator[Value]:
        parts = [part for each in parts if (part := each.strip(" ."))]
        attacks = [part for part in parts if self._is_attack(part)]
        if attacks:  # packed lines print them after the hit dice, with no label
            self.inner.append(Value("Attacks", ", ".join(attacks), "attacks"))
        others = (part for part in parts if not self._is_attack(part))
        for are_remarks, run in groupby(others, _is_remark):
            if are_remarks:
                yield Value("Notes", ", ".join(run), "notes")
            else:
                yield from map(unknown_value, run)

    def _finish(self, end: int) -> list[Value]:
        self._close(end)
        outer = {value.field for value in self.values}
        return self.values + [value for value in self.inner if value.field not in outer]


def cut(text: str, marks: Sequence[Mark], known: Collection[str] = ()) -> Cut:
    """Cut a plain line at its marks. `known` has the fields that the lines above it gave."""
    marks = marks[_first_label(text, marks, bool(known)) :]
    if not marks:
        return Cut(text, [])
    lead, (values, rest) = text[: marks[0].start], _Cutter(text, marks, known).cut()
    if level := _LEVEL.fullmatch(lead):  # `Level 3 AC 14` names nobody
        return Cut("", [*values, Value(level[1], level[2])], rest)
    return Cut(lead, values, rest)
