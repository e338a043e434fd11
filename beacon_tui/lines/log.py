"""The Log pane."""

from collections.abc import Iterable
from itertools import groupby

from beacon_engine.model.steps import Event
from beacon_engine.model.views import Line, Span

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
