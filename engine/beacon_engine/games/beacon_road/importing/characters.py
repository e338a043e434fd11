"""Finding the characters in a text, and telling where one sheet ends and the next begins."""

import re

from beacon_engine.importing.reading import Reading
from beacon_engine.model import limits
from beacon_engine.model.text import counted, exact

from ..book import ACTIONS, ATTRIBUTES
from ..rules.presets import BUILDS, Build
from .character import Character, is_printed
from .labels import LISTS, field_of, figures_in
from .sheet_lines import SheetLine, is_a_table, sheet_lines

_TITLE_ENDS = re.compile(r"[,:;(]|\. | - |$")
_NEXT_LABEL = re.compile(r"[,;.] (?=([A-Za-z ]{2,20}):)")
_DATA = re.compile(r"statblock|^ *+- name:", re.MULTILINE)  # these have readers of their own
_HAS_A_VALUE = re.compile(r": \w")
_SMALL_WORDS = ("the", "of", "de", "da", "del", "van", "von", "al", "la", "le")
_USUAL = ("action", "attribute", "ranged_action", "ranged_attribute")
_LONGEST_TITLE = 6  # words


class _Reader:
    """Cuts the lines into parts at all that may be a name. Most parts are joined again later."""

    def __init__(self) -> None:
        self.parts = [Character(1)]
        self.builds: list[Character] = []
        self._section = ""  # the label whose lines these are
        self._indent: int | None = None  # of the section's entries; deeper lines describe them
        self._is_an_archetype = False  # the book's page for one, which offers every ability

    @property
    def part(self) -> Character:
        return self.parts[-1]

    def _begin(self, line: SheetLine, title: str = "") -> None:
        self.parts.append(Character(line.number, title))
        self._section, self._is_an_archetype = "", False

    def read(self, line: SheetLine, below: str) -> None:
        label, _, value = line.text.partition(":")
        field, value = field_of(label), value.strip()
        if self._read_build(line) or (self._is_an_archetype and not line.is_heading):
            return
        if field == "builds":
            self.parts[-1], self._is_an_archetype = Character(line.number), True
        elif field == "name" and value:
            name, rest = _title_and_rest(value)
            self._begin(line)
            self.part.name = name.strip("\"'")
            self._read_figures(line, rest)
        elif (field == "tactics" and value) or _is_a_usual_roll(label, value):
            name = exact(label.lower().removeprefix("usual"), _USUAL) or field
            if not self.part.take_figures([(name, value)]):
                self.part.unread.append(line.text)
        elif field in (*LISTS, "story"):
            self._section, self._indent = "" if value else field, None
            if field == "story":
                self.part.unread.append(line.text)
            else:
                self.part.take_entries(field, value)
        elif field and not value:
            self._section = ""
        elif len(line.text) > limits.LINE or self._describes_an_entry(line):
            self.part.unread.append(line.text)
        else:
            self._read_unlabelled(line, below, bool(field))

    def _describes_an_entry(self, line: SheetLine) -> bool:
        return self._section in LISTS and self._indent is not None and line.indent > self._indent

    def _read_unlabelled(self, line: SheetLine, below: str, has_a_label: bool) -> None:
        title, rest = _title_and_rest(line.text)
        in_a_list = self._section in LISTS and not has_a_label
        if in_a_list and (line.is_item or is_printed(line.text)) and not _is_figures(line.text):
            self._read_entry(line)
        elif not has_a_label and _is_under_another_label(line):
            if in_a_list:
                self._read_entry(line)
            else:
                self.part.unread.append(line.text)
        elif not has_a_label and self._is_a_title(line, title, rest, below):
            self._begin(line, title.rstrip("."))
            self._read_figures(line, rest)
        elif in_a_list and not _is_figures(line.text) and not line.text.endswith("."):
            self._read_entry(line)
        elif self._section == "story" and not has_a_label and figures_in(line.text).rest:
            self.part.unread.append(line.text)
        elif self._section == "story" and line.is_item and not re.search(r"[\d:]", line.text):
            self.part.unread.append(line.text)  # a rival may be a wizard
        else:
            self._read_figures(line, line.text)

    def _read_entry(self, line: SheetLine) -> None:
        self._indent = line.indent
        self.part.take_entries(self._section, line.text)

    def _is_a_title(self, line: SheetLine, title: str, rest: str, below: str) -> bool:
        words = title.split()
        if not figures_in(title).rest or any(field_of(word) for word in words[:1] if words[1:2]):
            return bool(line.is_heading and figures_in(title).rest)
        if line.is_heading:
            return True
        if len(words) > _LONGEST_TITLE or (rest and not _is_figures(rest)):
            return False
        if self._section and not (rest or line.after_a_gap or _is_figures(below)):
            return False
        is_first = not (self.part.title or self.part.name or self.part.fields)
        if not rest and (line.is_item or title.endswith(".")) and not is_first:
            return line.indent == 0 and "archetype" in dict(figures_in(below).found)
        like_a_name = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
        return like_a_name or is_first or (line.after_a_gap and bool(self.part.fields))

    def _read_figures(self, line: SheetLine, text: str) -> None:
        found, rest = figures_in(text)
        if len(rest) > len(found) or (rest and not re.search(r"[\d:]", text)):
            self.part.unread.append(text)  # prose, which may well mention a wizard
            return
        if "archetype" in self.part.fields and "archetype" in dict(found):
            self._begin(line)
        if not self.part.take_figures(found) or rest or (not found and _HAS_A_VALUE.search(text)):
            self.part.unread.append(text)
        self.part.has_own_lines |= bool(found) and not line.of_a_roster

    def _read_build(self, line: SheetLine) -> bool:
        """A starting build as the book prints it: its name, four more dots, and an ability."""
        name, _, rest = line.text.partition(". ")
        build = exact(name, BUILDS) if "+" in rest else None
        dots, _, ability = rest.partition(". ")
        found, unknown = figures_in(dots)
        if not build or unknown or not found or any(field not in ACTIONS for field, _ in found):
            return False
        archetype = BUILDS[build].archetype
        is_named = (self.part.title or self.part.name) and not self._is_an_archetype
        if is_named and not self.part.fields.keys() & set(ACTIONS):
            who = self.part
        else:
            self.builds.append(who := Character(line.number, name))
        ratings = Build(archetype, {action: int(more) for action, more in found}).dots
        who.take_figures([("archetype", archetype), *((a, str(n)) for a, n in ratings.items())])
        who.take_entries("abilities", ability)
        who.has_own_lines = True
        return True


def _is_a_usual_roll(label: str, value: str) -> bool:
    field = exact(label.lower().removeprefix("usual"), _USUAL)
    return bool(field and exact(value, ACTIONS if "action" in field else ATTRIBUTES))


def _is_figures(text: str) -> bool:
    found, rest = figures_in(text[: limits.LINE])
    return bool(found) and not rest


def _is_under_another_label(line: SheetLine) -> bool:
    """`Requires: BODY d6` gives no die, but `Vex: Rogue, BODY d6` does."""
    label, colon, rest = line.text.partition(":")
    head = figures_in(label)
    if not colon or line.is_heading or head.found or not head.rest or label[:1].isdigit():
        return False
    return not dict(figures_in(rest).found).keys() & {"archetype", "hp", "magnitude"}


def _title_and_rest(text: str) -> tuple[str, str]:
    """`Vex, Tier 1 Rogue` is a name and figures, and `Vex, the Quiet` all a name."""
    end = _TITLE_ENDS.search(text)
    at = end.start() if end else len(text)
    title, rest = text[:at].strip(), text[at:].strip(" ,:;.-()")
    return (title, rest) if not rest or figures_in(rest).found else (text, "")


def _one_label_each(line: SheetLine) -> list[SheetLine]:
    """`Tier 1. Powers: Bash; Gear: mace` is three lines."""
    cuts = [each for each in _NEXT_LABEL.finditer(line.text) if field_of(each[1]) in LISTS]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), None]
    return [line._replace(text=line.text[a:b]) for a, b in zip(starts, ends, strict=True)]


def _joined(parts: list[Character]) -> list[Character]:
    whole: list[Character] = []
    for part in parts:
        if whole and whole[-1].goes_on_in(part) and (whole[-1].fields or whole[-1].name):
            whole[-1].join(part)
        else:
            whole.append(part)
    return whole


def read_characters(text: str, reading: Reading) -> str:
    """Add a record for each sheet. Returns what is left for other readers, on its own lines."""
    if _DATA.search(text) or is_a_table(text):
        return text
    whole_lines, left = sheet_lines(text)
    lines, reader = [each for line in whole_lines for each in _one_label_each(line)], _Reader()
    for line, below in zip(lines, [*(each.text for each in lines[1:]), ""], strict=False):
        reader.read(line, below)
    found = sorted([*_joined(reader.parts), *reader.builds], key=lambda each: each.line)
    if not any(each.is_one for each in found):
        return text
    reading.format = "character sheets"
    for each in found:
        if each.is_one:
            each.record(reading)
        elif lost := len(each.unread) + len(each.fields) + len(each.lists):
            reading.note(each.line, f"Left out, as part of no character: {counted(lost, 'line')}.")
    kept = (line if number in left else "" for number, line in enumerate(text.split("\n"), 1))
    return "\n".join(kept)
