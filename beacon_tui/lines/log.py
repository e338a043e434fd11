"""The Log pane."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from beacon_engine.model.steps import Event, Step
from beacon_engine.model.views import Line, Span, dim

from .fitting import frame, wrap

_TONES = {"turn": "accent", "round": "accent strong", "warning": "warn", "note": "dim", "": ""}


def paragraphs(events: Iterable[Event]) -> list[Line]:
    """Each warning stands alone; the rest runs on."""
    found: list[Line] = []
    for warns, run in groupby(events, key=lambda event: event.tone == "warning"):
        if warns:
            found += [[Span(f"! {event.text}", "warn")] for event in run]
        else:
            spans = [Span(f"{event.text} ", _TONES[event.tone]) for event in run]
            found.append([*spans[:-1], spans[-1]._replace(text=spans[-1].text[:-1])])
    return found


def story(events: Iterable[Event]) -> list[Line]:
    """Warnings last, where they are seen even when little of the log is."""
    return paragraphs(sorted(events, key=lambda event: event.tone == "warning"))


@lru_cache(maxsize=128)
def _step_lines(number: str, events: tuple[Event, ...], width: int) -> list[Line]:
    lines: list[Line] = []
    for paragraph in story(events):
        lines += wrap([dim(" " * len(number) if lines else number), *paragraph], width, len(number))
    return lines


def log_pane(
    steps: Sequence[Step], width: int, height: int, back: int = 0, aside: Line = ()
) -> list[Line]:
    """The latest lines, leaving out the last `back` steps."""
    room, end = height - 2, len(steps) - back
    digits = max(2, len(str(steps[-1].number))) if steps else 2
    lines: list[Line] = []
    cut = 0
    for index in reversed(range(end)):
        if len(lines) >= room:
            break
        step = steps[index]
        events = step.events or (Event(step.command.text, tone="note"),)
        lines[:0] = _step_lines(f"{step.number:>{digits}} ", events, width - 4)
        cut = cut if index < end - 1 else len(lines) - room
    more = f"↓ +{back}" if back else f"↑ +{cut}" if cut > 0 else ""
    return frame("Log", lines[-room:], width, height, more=more, aside=aside)
