"""Cutting a line into words. Double quotes hold spaces, `,`, `*` and `=`; `""` is a quote."""

import re

from beacon_engine.model.errors import Refusal

_WORD = re.compile(r'(?:"[^"]*(?:"|$)|[^\s"])+')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"?')
_SPECIAL = re.compile(r'[\s",*=@]')


def split(line: str, unfinished: bool = False) -> list[str]:
    """The words of a line, still in their quotes."""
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
