"""The limit on all that an encounter holds, which copies of one large creature would pass."""

from collections.abc import Mapping

from attrs import fields, has

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S

from .table import Table

_LETTERS_A_VALUE = limits.FILE_BYTES // limits.VALUES
_SMALL = limits.VALUES // limits.COMBATANTS  # everyone could be this large, so it always fits


def size(value: object) -> int:
    """How many values a file would hold for it. A long text counts as several."""
    if isinstance(value, str):
        return 1 + len(value) // _LETTERS_A_VALUE
    if isinstance(value, Mapping):
        value = tuple(value.values())
    elif has(kind := type(value)):
        held = ((getattr(value, each.name), each.default) for each in fields(kind))
        value = [inner for inner, default in held if inner != default]
    return 1 + sum(map(size, value)) if isinstance(value, list | tuple) else 1


def make_room(table: Table[S], each: object, copies: int = 1) -> None:
    """Refuse so many copies of something, before any is made, if the encounter has no room."""
    if (one := size(each)) <= _SMALL:
        return
    if table.size is None:
        table.size = size(table.freeze())
    if table.size + one * copies > limits.VALUES:
        raise Refusal(
            f"That is past the limit of {limits.VALUES:,} values in one encounter. "
            "Use fewer copies, or give each fewer attacks, counters or notes."
        )
    table.size += one * copies
