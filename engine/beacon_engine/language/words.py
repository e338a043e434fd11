"""Cutting a line into words. Double quotes hold spaces, `,`, `*` and `=`; `""` is a quote."""

import re

from beacon_engine.model.errors import Refusal
from beacon_engine.model.patterns import regex

_WORD = regex(r'(?:"[^"]*(?:"|$)|[^\s"])+')
_QUOTED = regex(r'"((?:[^"]|"")*)"?')
_SPECIAL = regex(r'[\s"“”„,*=@]')
_ANY_QUOTE = regex('["“”„]')


def straighten(line: str) -> str:
    """The line with its curly quotes as straight ones. Those inside quotes stay as they are."""
    depth, is_straight = 0, False

    def straight(found: re.Match[str]) -> str:
        nonlocal depth, is_straight
        mark, before, after = found[0], line[: found.start()], line[found.end() :]
        opens = not before or (before[-1] in " =,:@" and not after[:1].isspace() and bool(after))
        if is_straight:
            is_straight = mark != '"' and (mark != "”" or '"' in after)
            return mark if is_straight else '"'
        if not depth:
            if mark == "”" and not opens:
                return mark  # inches
            depth, is_straight = int(mark != '"'), mark == '"'
            return '"'
        if mark == '"' and "”" in after:
            return '""'
        depth += 1 if opens and mark in "“„" else -1
        return mark if depth else '"'

    return line if line.isascii() else _ANY_QUOTE.sub(straight, line)


def split(line: str, unfinished: bool = False) -> list[str]:
    """The words of a line, still in their quotes."""
    line = straighten(line)
    if line.count('"') % 2 and not unfinished:
        raise Refusal('A closing " is missing.')
    return _WORD.findall(line)


def cut(word: str, at: str) -> list[str]:
    """Split a word wherever `at` stands outside quotes."""
    parts, start, inside = [], 0, False
    for place, character in enumerate(word):
        if character == '"':
            inside = not inside
        elif character == at and not inside:
            parts.append(word[start:place])
            start = place + 1
    return [*parts, word[start:]]


def name_and_value(word: str) -> tuple[str, str] | None:
    name, *value = cut(word, "=")
    return (unquote(name), "=".join(value)) if value else None


def unquote(word: str) -> str:
    return _QUOTED.sub(lambda found: found[1].replace('""', '"'), word)


def quote(text: str) -> str:
    """The word that reads back as this text."""
    return '"' + text.replace('"', '""') + '"' if _SPECIAL.search(text) else text
