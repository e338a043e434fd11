"""Worlds Without Number stat lines among prose: keyed, bare, or run together by a PDF."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import Factory, define

from beacon_engine.importing.headings import slip_for
from beacon_engine.importing.reading import Reading
from beacon_engine.importing.text import strip_markdown, tidy
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.text import quoted

_ORDER = "HD, AC, Atk, Dmg, Shock, Move, ML, Inst, Skill and Save"
_BONUS = r"(?: ?[+-] ?\d+(?!\d|d\d))?"
_DAMAGE = rf"(?:(?:by )?(?:wpn|weapon)\b|\d*d\d+(?:\+\d*d\d+)*){_BONUS}"
_SHOCK = rf"(?:{_DAMAGE}|\d+) ?/ ?(?:AC ?)?(?:\d+|-+|any)|{_DAMAGE}|none|-"
_SPEED = r"\d+ ?(?:'|ft\b\.?|feet|m\b)?"

# Each field's keys, and the look of its value.
_KEYED = {
    "hd": ("hd|hit dice", r"1/2|\d+ ?hp(?!\W{0,3}\d)|\d+(?:d\d+)?(?:[+-]\d+)?"),
    "hp": ("hp|hit points", r"\d+"),
    "ac": ("ac|armou?r class", r"\d+a?"),
    "atk": ("atk|attack bonus|attacks?|ab", r"[+-]? ?\d+(?: ?x ?\d+)?"),
    "dmg": ("dmg|damage", rf"{_DAMAGE}|\d+"),
    "shock": ("shock", _SHOCK),
    "speed": ("move|movement|mv|speed", rf"(?:fly |swim )?{_SPEED}"),
    "ml": ("ml|morale", r"\d+|-"),
    "inst": ("inst|instinct", r"\d+|-"),
    "skill": ("skills?", r"[+-]?\d+"),
    "save": ("saves?|sv", r"\d+\+?"),
    "effort": ("effort", r"\d+"),
}
_PAIR = re.compile(
    r"\b(?=[adehimnsf\d])(?:"
    + "|".join(
        rf"(?:{keys})[.:= ]{{0,4}}(?P<{field}>{value})" for field, (keys, value) in _KEYED.items()
    )
    + rf"|for (?P<dmg_>{_DAMAGE})|(?P<shock_>no) shock"
    + r"|(?P<hd_>\d+) ?hd(?![.:= ]{0,4}\d)|(?P<hp_>\d+) ?hp(?![.:= ]{0,4}\d)"
    + r")(?!\w|[./]\d)",
    re.IGNORECASE | re.ASCII,
)
_KEY_WORDS = {
    word: field for field, (keys, _) in _KEYED.items() for word in re.findall(r"\w{2,}", keys)
}
_STRAY = re.compile(r"\b([a-z]++)[.:= ]{0,4}+([^\s,;]*)", re.IGNORECASE)

_GAP = "[ ,;|]+"
_BARE = re.compile(
    rf"(?:^|{_GAP})(?P<hd>\d+(?:d\d+)?(?: hp)?|1/2){_GAP}(?P<ac>\d+a?){_GAP}"
    rf"(?P<atk>[+-]\d+(?: ?x ?\d+)?){_GAP}(?P<dmg>{_DAMAGE}|\d+|none|-){_GAP}(?P<shock>{_SHOCK})"
    rf"{_GAP}(?P<speed>(?:[a-z]+ )?{_SPEED}(?: ?[a-z]+)?|none|-){_GAP}(?P<ml>\d+|-)"
    rf"(?:{_GAP}(?P<inst>\d+|-|n/a))?{_GAP}(?P<skill>[+-]\d+){_GAP}(?P<save>\d+\+?)[ .|]*$",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_BARE = 120

# With no separators, only the range of each column tells where it ends.
_RUN_TOGETHER = [
    (field, re.compile(value, re.IGNORECASE | re.ASCII))
    for field, value in (
        ("hd", r"[1-9]|[12]\d|30"),
        ("ac", r"[12]\da?"),
        ("atk", r"[+-](?:[12]?\d|30)(?:x[2-9])?"),
        ("dmg", r"(?:wpn|[1-9]d(?:[23468]|1[02]|20))(?:[+-](?:[1-9]|1\d))?"),
        ("shock", r"none|wpn(?:\+[1-9])?(?:/-)?|(?:[1-9]|1\d)/(?:-|(?:ac)?[12]\d)"),
        ("speed", r"[1-9]\d{0,2}'(?:fly|swim)?"),
        ("ml", r"[2-9]|1[012]"),
        ("inst", r"\d|10"),
        ("skill", r"[+-]\d"),
        ("save", r"(?:[2-9]|1\d|20)\+"),
    )
]
_ROLLS = re.compile(r"\dd\d|wpn", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")


def _name(text: str) -> str:
    name = re.sub(r"^(?:[#>•+-]+ ?|\d+[.)] )+", "", text).strip(" :;,|-")
    return name.removesuffix("(").strip(' ."“”')


def _readings(rest: str, column: int = 0) -> Iterator[Data]:
    """Every way to cut run-together text into the columns from this one on."""
    if column == len(_RUN_TOGETHER):
        if not rest:
            yield {}
        return
    field, value = _RUN_TOGETHER[column]
    for end in range(1, min(len(rest), 9) + 1):
        if value.fullmatch(rest, 0, end):
            yield from ({field: rest[:end]} | more for more in _readings(rest[end:], column + 1))


def _unkeyed(line: str) -> tuple[str, Data, str] | None:
    """The name, values and problem of a line that gives the book's columns in order."""
    start = max(0, len(line) - _LONGEST_BARE)
    tail = line[start:]
    if tail.count("+") < 2 and not _ROLLS.search(tail):
        return None
    if found := _BARE.search(line, start):
        values = {k: v for k, v in found.groupdict().items() if v and v.lower() not in ("-", "n/a")}
        for field in ("dmg", "speed"):
            if values.get(field, "").lower() == "none":
                del values[field]
        return line[: found.start()], values, ""
    first = _DIGIT.search(line)
    if first is None:
        return None
    name, rest = line[: first.start()], line[first.start() :].replace(" ", "")
    if len(rest) > _LONGEST_BARE or 5 * sum(map(str.isalpha, rest)) > 2 * len(rest):
        return None
    if sum(map(str.isdigit, rest)) < 8:
        return None
    readings = list(islice(_readings(rest), 2))
    if len(readings) == 1:
        return name, readings[0], ""
    if readings:
        both = " or as ".join(f"`{' '.join(each.values())}`" for each in readings)
        return name, {}, f"It can be read as {both}. Put spaces between its numbers."
    return name, {}, f"It looks like a stat line, but does not give {_ORDER} in turn."


@define
class _Block:
    """Keyed values, which may run over several lines."""

    line: int
    name: str
    values: Data = Factory(dict)
    strays: list[str] = Factory(list)  # the text between them

    @property
    def is_creature(self) -> bool:
        has_health = "hd" in self.values or "hp" in self.values
        return len(self.values) >= 4 or (has_health and "ac" in self.values)

    def take(self, line: str, pairs: list[re.Match[str]]) -> None:
        ends = [*(pair.start() for pair in pairs[1:]), len(line)]
        for pair, end in zip(pairs, ends, strict=True):
            field = _field(pair)
            if field in self.values:
                self.strays.append(pair[0])
            else:
                self.values[field] = pair[pair.lastindex or 0]
            between = line[pair.end() : end]
            self.strays.append(between.partition(". ")[0])
            if ". " in between and self.is_creature and between.partition(". ")[2].strip():
                break  # the rest is prose

    def problem(self) -> str:
        lacking = {word: field for word, field in _KEY_WORDS.items() if field not in self.values}
        for found in islice(_STRAY.finditer(" , ".join(self.strays)), 20):
            word = found[1].lower()
            if word in lacking and found[2]:
                return f"{lacking[word]}: {quoted(found[2])} cannot be read."
            if _DIGIT.search(found[2]) and (meant := slip_for(word, lacking)):
                return f"There is no {quoted(found[1])} in a stat line. Did you mean `{meant}`?"
        return ""

    def close(self, reading: Reading) -> None:
        if self.is_creature:
            values = {k: v for k, v in self.values.items() if v != "-"}
            reading.add(self.line, {"name": self.name} | values, problem := self.problem())
            unread = [text.strip(" ,;.") for text in self.strays if _DIGIT.search(text)]
            if unread and not problem:
                reading.note(self.line, f"{quoted(', '.join(unread))} is left out.")


def _field(pair: re.Match[str]) -> str:
    return (pair.lastgroup or "").rstrip("_")


def read_stat_lines(lines: Iterable[tuple[int, str]], reading: Reading) -> None:
    """Read every stat line. One that has no name takes the line above as its name."""
    block: _Block | None = None
    above = ""
    for number, written in lines:
        line = written[: limits.LINE]
        pairs, found = [], None
        if _DIGIT.search(line) or (block and len(line) <= limits.NAME):
            line = tidy(strip_markdown(line))
            pairs = list(islice(_PAIR.finditer(line), 2 * len(_KEYED)))
            found = _unkeyed(line) if len(pairs) < 2 else None
        name = _name(line[: pairs[0].start()]) if pairs and not found else ""
        if block and pairs and not found and not name and _field(pairs[0]) not in block.values:
            block.take(line, pairs)
            continue
        if block:
            block.close(reading)
            block = None
        if found:
            name = _name(found[0]) or _name(tidy(strip_markdown(above)))
            reading.add(number, {"name": name} | found[1], found[2])
        elif pairs:
            block = _Block(number, name or _name(tidy(strip_markdown(above))))
            block.take(line, pairs)
        above = "" if found or pairs else line
    if block:
        block.close(reading)
