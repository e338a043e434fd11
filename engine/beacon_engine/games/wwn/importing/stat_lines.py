"""Stat blocks among prose: packed on a line, wrapped, one label a line, or in bare columns."""

import re
from collections.abc import Iterable

from attrs import Factory, define

from beacon_engine.importing.reading import Reading
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.text import quoted

from .block_names import following, is_sentence, name_before, name_in, name_line, paragraphs
from .label_marks import ASIDES, HEALTH, VITAL, misspelt
from .labelled_values import Cut, Value, cut, is_whole, unknown_value
from .labels import LABELS
from .note_lines import Line, whole_lines

_TELLING = VITAL | {"atk", "shock", "inst", "skill"}
_ENOUGH = 4  # so many values are a stat line even in a sentence, or without an AC
_MOST_BETWEEN = 12  # lines under unknown labels, between two under known ones
_MOST_IN_A_LINE = 10  # blocks
_SENTENCE = re.compile(r"[^(\[,]*?(?:\b[^\W\d_]{2,}+[^\w(\[,]++){2}[^\W\d_]{2}")


@define
class _Block:
    """Values that stand together, and may prove to be a creature's."""

    lines: list[Line]
    lead: str
    values: list[Value] = Factory(list)
    fields: set[str] = Factory(set)
    remarks: list[str] = Factory(list)
    columns: Data = Factory(dict)
    problem: str = ""

    def take(self, values: Iterable[Value]) -> None:
        for value in values:
            self.values.append(value)
            self.fields.add(value.field)

    def is_creature(self) -> bool:
        figures = self.fields - ASIDES - {""}
        firm = {value.field for value in self.values if value.firm} - ASIDES
        if len(figures) >= _ENOUGH:
            return len(firm) >= _ENOUGH - 1 and not figures.isdisjoint(_TELLING)
        if not is_whole(firm):
            return False
        if len(self.lines) > 1 or self.lead.rstrip().endswith(":"):
            return True
        runs_on = any(_SENTENCE.match(value.text) for value in self.values if value.field in VITAL)
        mid_sentence = self.lead.endswith("(") and any(r[:1].islower() for r in self.remarks)
        described = self.lead.rstrip().endswith(".") and not self.lines[0].is_labelled
        in_sentence = mid_sentence or (is_sentence(self.lead) and not described)
        return not runs_on and not (in_sentence and len(firm) < 3)


@define
class _Creature:
    """A block with its name, which waits for the paragraphs below it."""

    block: _Block
    name: str
    opening: Line
    prose: list[str]


class _Finder:
    """Takes the lines of one text in turn."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.last: _Creature | None = None
        self.loose: list[Line] = []  # since the last creature
        self.block: _Block | None = None
        self.between: list[Line] = []  # since the open block's last value
        self.heading = ""

    def take(self, line: Line) -> None:
        for _ in range(_MOST_IN_A_LINE):
            rest = self._take(line)
            if not rest or not self.block:
                return
            line = Line(line.number, rest).marked()
            if not is_whole({mark.field for mark in line.marks if mark.firm and mark.edge}):
                break
            if not self.block.is_creature():
                self.block.lines[-1] = Line(line.number, self.block.lines[-1].text[: -len(rest)])
            self._close()
        if self.block:
            self.block.remarks.append(rest)

    def _take(self, line: Line) -> str:
        """Returns what follows the line's values."""
        text = line.text[: limits.LINE]
        if (columns := line.columns) and not (columns.problem and self.block and line.marks):
            self._close()
            self._keep(
                _Block([line], columns.lead, columns=columns.values, problem=columns.problem)
            )
            return ""
        known = self.block.fields if self.block and not line.apart else set()
        found = cut(
            text,
            line.marks,
            known
            if line.marks
            and line.marks[0].start == 0
            and not is_whole({mark.field for mark in line.marks})
            else (),
        )
        if line.level and not is_whole({value.field for value in found.values}):
            found = Cut(text, [])
        if self.block and found.values and self._goes_on(self.block, line, found):
            self.block.take(unknown_value(each.text) for each in self.between if each.is_labelled)
            self.block.remarks += [each.text for each in self.between if each.text.endswith(".")]
            self.block.lines += [*self.between, line]
            self.block.take(found.values)
            self.between = []
        elif found.values and not _is_name(line, found):
            self._close()
            self.block = _Block([line], found.lead)
            self.block.take(found.values)
        else:
            self._pass(line)
            return ""
        return found.rest + line.text[limits.LINE :]

    def _goes_on(self, block: _Block, line: Line, found: Cut) -> bool:
        """Whether a line's values are more of the open block."""
        fields = {value.field for value in found.values}
        first = found.values[0]
        if found.lead.strip() or line.level or (is_whole(fields) and block.fields & VITAL):
            return False
        if block.lead and not block.values[0].firm and len(block.fields) < _ENOUGH - 1:
            return False  # it was a sentence
        if first.field == "name":
            return not (line.apart or block.lead or "name" in block.fields or self.between)
        if first.field in block.fields - {"notes", "other"}:
            starts_again = first.field == block.values[0].field and is_whole(block.fields)
            return not (line.apart or self.between or (starts_again and len(block.lines) == 1))
        return True

    def _pass(self, line: Line) -> None:
        """A line with no values ends the open block, unless a label of some other game heads it."""
        headed = line.is_labelled or (
            line.marks and line.marks[0].start == 0 and line.marks[0].colon
        )
        if self.block and not is_whole(self.block.fields) and self.block.lines[0].is_labelled:
            headed = headed or (line.text.endswith(".") and not self.block.lead)
        if self.block and headed and not line.level and len(self.between) < _MOST_BETWEEN:
            self.between.append(line)
        else:
            self._close()
            self.loose.append(line)

    def _close(self) -> None:
        self._take_health_from_name()
        if self.block and self.block.is_creature():
            self._keep(self.block)
        elif self.block:
            self.loose += self.block.lines
        self.loose += self.between
        self.block, self.between = None, []

    def _take_health_from_name(self) -> None:
        """Take the hit dice from a line above like `Wolf, 2 HD`, if the block has none."""
        block, above = self.block, self.loose[-1] if self.loose else None
        if not block or not above or block.lead or block.fields & HEALTH:
            return
        found = cut(above.text[: limits.LINE], above.marks)
        if not found.values or not _is_name(above, found):
            return
        block.lead = found.lead
        block.take(found.values)
        block.lines.insert(0, self.loose.pop())

    def _keep(self, block: _Block) -> None:
        loose, opening = self.loose, block.lines[0]
        name, described = name_before(block.lead, opening.bold)
        name = next((name_in(v.text) for v in block.values if v.field == "name"), name)
        headings = [at for at, line in enumerate(loose) if line.level and name_in(line.text)]
        if headings:
            self.heading = name_in(loose[headings[-1]].text)
        start = None if name else name_line(loose)
        if start is not None:
            opening, name = loose[start], name_in(loose[start].text)
        elif not name:
            name, opening = self.heading, Line(0, "")
        if headings and name.casefold() == self.heading.casefold():
            start, opening = headings[-1], loose[headings[-1]]
        elif start is None and not opening.text and not self.last:
            start = -1
        named = next((v.text for v in block.values if v.field == "name"), block.lead)
        self.reading.note_count(block.lines[0].number, named or opening.text, name)
        ends = [*headings[-1:], len(loose) if start is None else max(0, start)]
        self._add(loose[: min(ends)])
        before = [] if start is None else loose[start + 1 :]
        prose = paragraphs([line for line in before if name_in(line.text[:200]) not in ("", name)])
        self.last, self.loose = _Creature(block, name, opening, [*prose, described]), []

    def _add(self, below: list[Line]) -> None:
        if not (last := self.last):
            return
        block = last.block
        self._note_slips(last)
        after = paragraphs(following(below, last.opening, last.opening.level))
        self.reading.add(
            block.lines[0].number,
            {"name": last.name} | block.columns,
            block.problem,
            shape="block",
            labelled=[(v.label or v.text, v.text) for v in block.values if v.field != "name"],
            prose="\n".join(filter(None, [*last.prose, *block.remarks, *after])),
        )

    def _note_slips(self, creature: _Creature) -> None:
        block = creature.block
        unknown = [v.label for v in block.values if not v.field and v.text[:1] in "+-0123456789"]
        for label in unknown[:_ENOUGH]:
            if (meant := misspelt(label)) and LABELS[meant] not in block.fields:
                slip = f"There is no {quoted(label)} in a stat block. Did you mean `{meant}`?"
                self.reading.note(block.lines[0].number, f"{creature.name}: {slip}".lstrip(": "))

    def finish(self) -> None:
        self._close()
        self._add(self.loose)


def _is_name(line: Line, found: Cut) -> bool:
    """Whether a line is a name that ends in its hit dice, like `Hydra, 7 HD`."""
    return (
        bool(found.lead)
        and len(line.marks) == 1
        and line.marks[0].field in HEALTH
        and bool(line.marks[0].given)
    )


def read_stat_lines(lines: Iterable[tuple[int, str]], reading: Reading) -> None:
    """Add a record for every stat block among the lines, which may hold Markdown's marks.

    A block that nothing in the text names is left nameless, to be named after its file."""
    finder = _Finder(reading)
    for line in whole_lines(lines):
        finder.take(line)
    finder.finish()
