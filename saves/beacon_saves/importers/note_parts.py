"""Splitting a Markdown note into front matter, headings, fences, tables and other lines."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(
    # A title may have been put on top, and then only a `statblock` key tells it from a rule.
    r"\s*+(?P<title>(?:(?!---|```|~~~)[^\n]++\n\s*+){1,5}+)?---[ \t]*+\n"
    r"(?P<yaml>(?:(?!(?:---|\.\.\.)[ \t]*+$)[^\n]*+\n)*+)(?:---|\.\.\.)[ \t]*+$",
    re.MULTILINE,
)
_STATBLOCK_KEY = re.compile(r"^[\"']?statblock[\"']?[ \t]*+:", re.IGNORECASE | re.MULTILINE)
_KEY = re.compile(r"(?:\s*+#[^\n]*+\n)*+\s*+[\w\"'][\w \"'-]*+:")
_RULE = re.compile(r"^[ \t>]*+(?=[^\n]*\|)(?=[^\n]*-)[ \t|:-]++$", re.MULTILINE)
_PLUGIN = re.compile(r"(?:```|~~~) ?(?:statblock|encounter|dataview|ad-)", re.IGNORECASE)
_CALLOUT = re.compile(r"\[![\w |-]++\][+-]?[ \t]*+")
_QUOTE = re.compile(r"^(?:[ \t]*+> ?)++", re.MULTILINE)
_STRUCTURE = re.compile(r"```|~~~|^[ \t]*+(?:#|===|---[ \t-]*+$)", re.MULTILINE)
_HEADS = re.compile(r"^[ \t]*+(?:#.*+|[=-]++[ \t]*+$)", re.MULTILINE)  # or underlines a heading
_DEEPEST = 3  # fences within fences
# What these fences hold is run by a program. Any other may hold a stat block or a table.
_PROGRAMS = (
    "encounter", "dataview", "datacore", "base", "query", "tasks", "leaflet", "mermaid", "button",
    "meta-bind", "js", "javascript", "css", "python",
)  # fmt: skip
_DATA = ("statblock", "yaml", "yml", "csv", "tsv")


class Line(NamedTuple):
    line: int
    text: str


class Heading(NamedTuple):
    line: int
    text: str
    level: int


class Fence(NamedTuple):
    """Front matter, or a fence of data. `line` is that of the opening mark."""

    line: int
    language: str
    text: str


class Table(NamedTuple):
    """The header and the rows, without the rule between them."""

    line: int
    rows: list[Line]


Part: TypeAlias = Line | Heading | Fence | Table
FRONT_MATTER = "front matter"


def is_note(text: str) -> bool:
    """Whether a text has what only Markdown has: a table, front matter or a fence of Obsidian's."""
    return bool(("|" in text and _RULE.search(text)) or _front_matter(text) or _PLUGIN.search(text))


def is_statblock(front_matter: str) -> bool:
    return _STATBLOCK_KEY.search(front_matter) is not None


def unmarked_front_matter(text: str) -> str:
    """The front matter of a note, if it has no `statblock` key."""
    found = _front_matter(text)
    return found["yaml"] if found and not is_statblock(found["yaml"]) else ""


def split_note(text: str) -> Iterator[Part]:
    """The parts of a note, in order. Blank lines are left out."""
    first = 1
    if found := _front_matter(text):
        if found["title"]:
            yield from _parts(text[: found.end("title")], 1)
        yield Fence(text.count("\n", 0, found.start("yaml")), FRONT_MATTER, found["yaml"])
        first, text = text.count("\n", 0, found.end()) + 1, text[found.end() :]
    yield from _parts(text, first)


def _front_matter(text: str) -> re.Match[str] | None:
    found = _FRONT_MATTER.match(text)
    if found and (
        is_statblock(found["yaml"]) or (not found["title"] and _KEY.match(found["yaml"]))
    ):
        return found
    return None


@cache
def _parser() -> "MarkdownIt":
    """Block rules alone. Without the rules for lists and code, a fence is found at any indent.

    The rule for quotes takes quadratic time on some texts, so their marks are cut beforehand.
    """
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["fence", "heading", "lheading", "hr"])
    return parser.disable(["inline", "text_join", "normalize"])


def _parts(text: str, first: int, depth: int = 0) -> Iterator[Part]:
    text = _QUOTE.sub("", text) if ">" in text else text
    lines, done = text.split("\n"), 0
    for start, end, parts in _blocks(text, first, depth):
        yield from _tables_and_lines(lines[done:start], first + done)
        yield from parts
        done = end
    yield from _tables_and_lines(lines[done:], first + done)


def _blocks(text: str, first: int, depth: int) -> Iterator[tuple[int, int, list[Part]]]:
    """Each heading and fence, with the span of lines that it takes."""
    if not _STRUCTURE.search(text):
        return
    if "```" not in text and "~~~" not in text:  # the parser is slow, and the rest has no heading
        text = text[: max((found.end() for found in _HEADS.finditer(text)), default=0)]
    tokens = _parser().parse(text)
    for token, after in pairwise([*tokens, *tokens[:1]]):
        start, end = token.map or (0, 0)
        if token.type == "fence":
            yield start, end, _fenced(token.info, token.content, first + start, depth)
        elif token.type == "heading_open" and _is_heading(token.markup, after.content):
            yield (
                start,
                end,
                [Heading(first + start, after.content.strip("# \t"), int(token.tag[1]))],
            )


def _is_heading(markup: str, text: str) -> bool:
    """A rule right under a paragraph, a stat line or a table is seldom meant to underline it."""
    if markup == "-":
        return not re.search(r"[\n|:\d]", text)
    return "\n" not in text and not (text.startswith("|") and text.count("|") > 1)


def _fenced(info: str, text: str, line: int, depth: int) -> list[Part]:
    language = next(iter(info.lower().split()), "")
    if language in _DATA:
        return [Fence(line, language, text)]
    if language in _PROGRAMS or language.startswith(("encounter", "dataview", "meta-bind")):
        return []
    if depth >= _DEEPEST:
        return list(_tables_and_lines(text.split("\n"), line + 1))
    return list(_parts(text, line + 1, depth + 1))


def _tables_and_lines(lines: list[str], first: int) -> Iterator[Part]:
    """Tables are found more leniently than Markdown does: a rule may be of any width, a row of
    dashes ends none, and a cell too many is kept so that it can be named."""
    rows: list[Line] = []
    kept = [Line(number, line) for number, line in enumerate(lines, first) if line.strip()]
    for line, below in pairwise([*kept, Line(0, "")]):
        has_cells = "|" in line.text
        heads = has_cells and _RULE.match(below.text) and not _RULE.match(line.text)
        # After a blank line, a header begins another table, but a mere row goes on with this one.
        if rows and not (has_cells and (line.line == rows[-1].line + 1 or _goes_on(line, heads))):
            yield _table(rows)
            rows = []
        if rows or heads:
            rows.append(line)
        elif line.text:
            yield _line(line)
    if rows:
        yield _table(rows)


def _goes_on(line: Line, heads: object) -> bool:
    return not heads and "[[" not in line.text.partition("|")[0]


def _table(rows: list[Line]) -> Table:
    return Table(rows[0].line, [row for row in rows if not _RULE.match(row.text)])


def _line(line: Line) -> Part:
    """A callout's title is as good as a short line above its stat block."""
    if found := _CALLOUT.match(line.text):
        return Line(line.line, line.text[found.end() :])
    return line
