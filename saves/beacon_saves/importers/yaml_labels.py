"""Reading what was meant as YAML and is not valid, by its labels and its indents."""

import re
from typing import Any, NamedTuple

from beacon_engine.importing.text import numbered_lines

from .yaml_documents import DEEPEST, NULLS, InvalidYaml, Map, load_yaml, map_at, too_deep

_LABEL = re.compile(r"""(["']?)([^\s:"'\[{][^:"\[{]{0,79}?)\1:(?:\s++|$|(?=[0-9+"']))""")
_DASH = re.compile(r"-(?:\s++|$)")
_TEXT_FOLLOWS = re.compile(r"[|>][+-]?")
_COMMENT = re.compile(r"\s#\s.*")


class _Level(NamedTuple):
    indent: int
    holder: Any


def _value(text: str, line: int) -> Any:
    if text[:1] in ("[", "{", '"', "'"):
        try:
            return next(iter(load_yaml(text, line)), "")
        except InvalidYaml:
            return text[1:].removesuffix(text[0]) if text[0] in "\"'" else text
    return "" if text in NULLS else _COMMENT.sub("", text)


class _Outline:
    """A document that grows a line at a time. A line that fits nowhere joins the text above it."""

    def __init__(self) -> None:
        self.top: list[Any] = [""]
        self.levels: list[_Level] = []
        self.holder: Any = self.top  # the last value is `holder[key]`
        self.key: Any = 0
        self.indent = -1
        self.more: list[str] = []  # further lines of the last value
        self.in_text = False

    def add(self, number: int, line: str) -> None:
        text = line.strip()
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(2))
        if self.in_text and indent > self.indent:
            self.more.append(text)
            return
        if text.startswith("#") or text in ("---", "..."):
            return
        if dash := _DASH.match(text):
            # A list may stand level with its label, so a dash counts as further in.
            items = self._open(indent + 1, list, number)
            items.append("")
            self.holder, self.key, self.indent = items, len(items) - 1, indent + 1
            text, indent = text[dash.end() :], indent + max(2, dash.end())
        if label := _LABEL.match(text):
            labels, text = self._open(indent, Map, number), text[label.end() :]
            self.holder, self.key, self.indent = labels, labels.put(label[2].strip(), ""), indent
        elif not dash:
            self.more.append(text)
            return
        self.in_text = _TEXT_FOLLOWS.fullmatch(text) is not None
        self.holder[self.key] = "" if self.in_text else _value(text, number)

    def _open(self, indent: int, kind: type, number: int) -> Any:
        """The list or the map that a line with this indent belongs to."""
        self.close()
        made = map_at(number) if kind is Map else []
        if indent > self.indent and self.holder[self.key] == "":
            if len(self.levels) >= DEEPEST:
                raise too_deep()
            self.holder[self.key] = made
            self.levels.append(_Level(indent, made))
            return made
        while self.levels and not self._fits(indent, kind):
            if self.levels[-1].indent < indent and kind is list:
                break  # a list under a label that already has its value
            self.levels.pop()
        if self.levels and isinstance(self.levels[-1].holder, kind):
            return self.levels[-1].holder
        if self.levels:
            self.levels[-1].holder.put("", made)
        else:
            self.top.append(made)
        self.levels.append(_Level(indent, made))
        return made

    def _fits(self, indent: int, kind: type) -> bool:
        level = self.levels[-1]
        outermost = len(self.levels) == 1 or self.levels[-2].indent < indent
        return isinstance(level.holder, kind) and (level.indent <= indent or outermost)

    def close(self) -> None:
        if self.more and isinstance(self.holder[self.key], str):
            self.holder[self.key] = "\n".join([self.holder[self.key], *self.more]).strip()
        self.more = []


def read_labels(text: str, line: int = 1) -> list[Any]:
    """The maps and lists of a text that starts on `line`, as `load_yaml` would give them."""
    outline = _Outline()
    for number, each in numbered_lines(text):
        outline.add(line + number - 1, each)
    outline.close()
    return [document for document in outline.top if not isinstance(document, str)]
