"""Looking into JSON documents, in which anything may be missing or of the wrong type."""

from typing import Any

from beacon_engine.language.kinds import read_number
from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal

from .text import tidy_value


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


def number_at(document: Any, *paths: str) -> int:
    """The same as a whole number, or 0 if there is none."""
    try:
        return read_number(text_at(document, *paths) or "0")
    except Refusal as refusal:
        raise Refusal(f"{paths[-1]}: {refusal}") from refusal


def system_of(document: Any) -> Any:
    """The part of a Foundry VTT document that belongs to the game. Old ones call it `data`."""
    return value_at(document, "system") or value_at(document, "data")
