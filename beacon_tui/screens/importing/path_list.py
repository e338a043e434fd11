"""The files and folders that a typed path could lead to."""

import os

from beacon_engine.model.text import clean
from beacon_engine.model.views import Line, Span, dim

from ...widgets.pick_list import PickList
from .sources import completions

_HERE, _UP, _HOME = os.curdir + os.sep, os.pardir + os.sep, "~" + os.sep
_MEANINGS = {_HERE: "all of this folder", _UP: "the folder above", _HOME: "your home folder"}


class PathList(PickList[str]):
    def __init__(self) -> None:
        super().__init__(classes="pane paths")
        self._typed: str | None = None

    def follow(self, typed: str) -> bool:
        """List what the text could become, with nothing picked. False if there is nothing."""
        if typed != self._typed:
            self._typed, (folder, start) = typed, os.path.split(typed)
            names = completions(typed)
            if not start and os.path.isdir(os.path.expanduser(folder) or os.curdir):
                names += [_HERE, _UP, _HOME]
            self.border_title = "Files and folders"
            self.show(names, self._line, None)
        return bool(self.items)

    @property
    def path(self) -> str | None:
        """The whole path of the row that is picked."""
        if self.picked is None or self.picked == _HOME:
            return self.picked
        folder = os.path.dirname(self._typed or "")
        if self.picked in (_HERE, _UP):
            whole = os.path.join(os.path.expanduser(folder), self.picked)
            return os.path.join(os.path.abspath(whole), "")
        return os.path.join(folder, self.picked)

    def _line(self, name: str) -> Line:
        if name in _MEANINGS:
            return [Span(name.ljust(5), "accent"), dim(_MEANINGS[name])]
        return [Span(clean(name), "accent" if name.endswith(os.sep) else "")]
