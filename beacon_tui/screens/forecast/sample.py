"""One of a forecast's fights or nights, as a log to read."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from beacon_engine.forecast.samples import Kind
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Event
from beacon_engine.model.views import Line, Pane, Span, dim

from ...forecasting import Forecaster
from ...lines.fitting import wrap_all
from ..pages import Reader

_FRAME = 6  # cells: the border, the padding and the scrollbar
_KINDS = {
    "typical": "Half of the {}s go better than this one, and half go worse.",
    "bad": "Only 1 {} in 20 goes worse than this one.",
}


def reading_keys(noun: str) -> list[BindingType]:
    return [
        Binding("l", "read('typical')", f"typical {noun}"),
        Binding("b", "read('bad')", f"bad {noun}"),
    ]


def _log(told: Sequence[Event]) -> Iterator[Line]:
    """A line for each sentence, beneath its round and its turn."""
    for event in told:
        if event.tone == "round":
            yield from ((), [Span(f"━━ {event.text}", "accent strong")])
        elif event.tone == "turn":
            yield [Span(event.text, "accent")]
        else:
            yield [Span(f"  {event.text}", "dim" if event.tone == "note" else "")]


class SampleScreen(Reader):
    NOUN: ClassVar[str] = "fight"
    BINDINGS: ClassVar[list[BindingType]] = reading_keys(NOUN)

    def __init__(self, run: Forecaster, kind: Kind) -> None:
        if not run.forecast.fights:
            raise Refusal(f"No {self.NOUN} has been played yet. Try again in a moment.")
        super().__init__("")
        self.run, self.kind, self.sample = run, kind, run.sample(kind)

    def on_mount(self) -> None:
        self._draw()

    async def on_resize(self, event: events.Resize) -> None:
        self._draw()

    def _story(self) -> Iterator[Line]:
        return _log(self.sample.chapters[0].events)

    def _draw(self) -> None:
        outcome, rank = [Span(self.sample.outcome, "strong")], _KINDS[self.kind].format(self.NOUN)
        told = [outcome, [dim(rank)], *self._story(), (), outcome]
        lines = wrap_all(told, self.app.size.width - _FRAME, 4)
        self.text.show(Pane(f"A {self.kind} {self.NOUN} · {self.run.style} tactics", lines))

    def action_read(self, kind: Kind) -> None:
        self.kind, self.sample = kind, self.run.sample(kind)
        self._draw()
        self.text.scroll_home(animate=False, immediate=True)


class NightSampleScreen(SampleScreen):
    NOUN: ClassVar[str] = "night"
    BINDINGS: ClassVar[list[BindingType]] = reading_keys(NOUN)

    def _story(self) -> Iterator[Line]:
        """How each fight ends comes first, since the whole is long."""
        chapters = list(enumerate(self.sample.chapters, 1))
        yield ()
        for place, chapter in chapters:
            yield [Span(f"{place} {chapter.title}  ", "accent"), Span(chapter.outcome)]
        for place, chapter in chapters:
            yield from ((), [Span(f"Fight {place}: {chapter.title}", "strong")])
            yield from _log(chapter.events)
            yield from ((), [Span(chapter.outcome, "strong")])
            yield from _log(chapter.afterwards)
