"""Looking into JSON documents, in which anything may be missing or of the wrong type."""

import re
from typing import Any

from beacon_engine.model import limits

from .text import tidy, tidy_value

_BREAK = re.compile(r"</?(?:p|br|div|li|tr|h[1-6]|hr|blockquote)\b[^<>]*+>", re.I)
_CELL = re.compile(r"</t[dh]>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*+>|<!--[^<>]*+>", re.I)
# Foundry VTT's links and inline rolls: `@UUID[id]{Shown}` and `[[/r 1d6]]{Shown}`.
_LABELLED = re.compile(r"(?:@[A-Za-z]++\[[^\[\]]*+\]|\[\[[^\[\]]*+\]\])\{([^{}]*+)\}")
_ROLL = re.compile(r"\[\[/[a-z]++ ([^\[\]#]*+)[^\[\]]*+\]\]")


def value_at(document: Any, path: str) -> Any:
    """The value at a dotted path such as `hp.max`, or None."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def text_at(document: Any, *paths: str) -> str:
    """The text at the first of these paths that holds any."""
    found = (value_at(document, path) for path in paths)
    texts = (tidy_value(value[: limits.LINE + 1]) for value in found if isinstance(value, str))
    return next(filter(None, texts), "")


def list_at(document: Any, path: str) -> list[Any]:
    found = value_at(document, path)
    return found if isinstance(found, list) else []


def prose_at(document: Any, path: str) -> str:
    """The HTML at a path, or under its `value`, as text."""
    found = value_at(document, f"{path}.value") or value_at(document, path)
    return html_text(found) if isinstance(found, str) else ""


def system_of(document: Any) -> Any:
    """The part of a Foundry VTT document that belongs to the game. Old ones call it `data`."""
    return value_at(document, "system") or value_at(document, "data")


def html_text(markup: str) -> str:
    """HTML as text, a paragraph to a line."""
    from html import unescape

    text = _TAG.sub("", _CELL.sub(" ", _BREAK.sub("\n", markup)))
    text = unescape(re.sub(r"&#[0-9]{8,}+;?", "", _ROLL.sub(r"\1", _LABELLED.sub(r"\1", text))))
    return "\n".join(filter(None, map(tidy, text.splitlines())))
