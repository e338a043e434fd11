"""One of a forecast's fights, as a log to read."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from beacon_engine.forecast.samples import Kind, Sample
from beacon_engine.model.views import Line, Pane, Span, dim

from ...forecasting import Forecaster
from ...lines.fitting import wrap_all
from ..pages import Reader

_FRAME = 6  # cells: the border, the padding and the scrollbar
_KINDS = {
    "typical": "Half of the fights go better than this one, and half go worse.",
    "bad": "Only 1 fight in 20 goes worse than this one.",
}


def _told(sample: Sample, kind: Kind) -> Sequence[Line]:
    """A line for each sentence, beneath its round and its turn."""
    outcome = [Span(sample.outcome, "strong")]
    lines: list[Line] = [outcome, [dim(_KINDS[kind])]]
    for event in sample.events:
        if event.tone == "round":
            lines += [(), [Span(f"━━ {event.text}", "accent strong")]]
        elif event.tone == "turn":
            lines.append([Span(event.text, "accent")])
        else:
            lines.append([Span(f"  {event.text}", "dim" if event.tone == "note" else "")])
    return [*lines, (), outcome]


class SampleScreen(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "read('typical')", "typical fight"),
        Binding("b", "read('bad')", "bad fight"),
    ]

    def __init__(self, run: Forecaster, kind: Kind) -> None:
        super().__init__("")
        self.run, self.kind, self.sample = run, kind, run.sample(kind)

    def on_mount(self) -> None:
        self._draw()

    async def on_resize(self, event: events.Resize) -> None:
        self._draw()

    def _draw(self) -> None:
        lines = wrap_all(_told(self.sample, self.kind), self.app.size.width - _FRAME, 4)
        self.text.show(Pane(f"A {self.kind} fight · {self.run.style} tactics", lines))

    def action_read(self, kind: Kind) -> None:
        self.kind, self.sample = kind, self.run.sample(kind)
        self._draw()
        self.text.scroll_home(animate=False, immediate=True)
