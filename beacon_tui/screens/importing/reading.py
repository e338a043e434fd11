"""Reading a large import in a thread, so that the screen shows progress and Esc stops it."""

from collections.abc import Callable
from threading import Thread

from beacon_engine.model.views import Line, Span, dim
from beacon_saves.importers.review import Review

from .sources import Source

_BAR = 30  # cells


class _Stopped(Exception):
    pass


class Reader(Thread):
    """`ended` is called, in the thread, unless it was stopped."""

    def __init__(self, source: Source, ended: Callable[["Reader"], object]) -> None:
        super().__init__(daemon=True)
        self.source, self._ended = source, ended
        self.files_done = 0.0
        self._outcome: Review | Exception = _Stopped()
        self._is_stopped = False

    def run(self) -> None:
        try:
            self._outcome = self.source.read(self._progress)
        except Exception as error:  # raised again by `review`, where the app can tell of it
            self._outcome = error
        if not self._is_stopped:
            self._ended(self)

    def stop(self) -> None:
        self._is_stopped = True

    def progress(self) -> list[Line]:
        files = len(self.source.files or ())
        part = self.files_done / (files or 1)
        filled = round(part * _BAR)
        what = f"{int(self.files_done):,} of {files:,} files" if files > 1 else f"{part:.0%}"
        return [[Span("━" * filled, "accent"), dim("─" * (_BAR - filled)), Span(f"  Read {what}")]]

    def review(self) -> Review:
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def _progress(self, files_done: float) -> None:
        self.files_done = files_done
        if self._is_stopped:
            raise _Stopped
