"""Modules that our libraries import as they load, though a start has no use for them."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

_IMPORTED_IN_VAIN = (
    "attr.validators",
    "attrs.validators",
    "bz2",
    "ipaddress",
    "lzma",
    "msgspec.inspect",
    "uuid",
)


class _Postponed(ModuleType):
    """Stands in for a module. Asked for anything that it lacks, it loads the real one."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__") and name != "__all__":  # importing and inspecting ask for these
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def _postpone(name: str, **at_hand: object) -> None:
    stand_in = _Postponed(name)
    vars(stand_in).update(at_hand)
    sys.modules.setdefault(name, stand_in)


def postpone_unused_modules() -> None:
    """Call it before attrs or Textual is imported."""
    for name in _IMPORTED_IN_VAIN:
        _postpone(name)
    # Textual wants only this name, for its annotations. The rest would load four widgets.
    _postpone("textual.types", IgnoreReturnCallbackType=Callable[[], object])


def load_asyncio_without_tls() -> None:
    """It would load OpenSSL, which costs time and memory. Nothing here speaks TLS."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]  # as on a Python built without it
        try:
            import_module("asyncio")
        finally:
            del sys.modules["ssl"]
