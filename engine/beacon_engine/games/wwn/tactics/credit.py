"""Naming the attack or power in play, so that the forecast credits its harm to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..stats import Table


@contextmanager
def using(table: Table, name: str) -> Iterator[None]:
    before, table.using = table.using, name.replace("-", " ") or "attack"
    yield
    table.using = before
