"""What the aftermath's page says, fitted to its room."""

from beacon_engine.model.text import counted
from beacon_engine.model.views import Line, Span, dim, line
from beacon_engine.report.downtime import Treatment, treatments
from beacon_engine.report.recap import last_fight
from beacon_engine.rules.combatant import Combatant

from ...lines import aftermath
from ...lines.fitting import fit
from ...lines.log import paragraphs
from ...lines.scores import score_lines, scores_by_side
from .answering import Answering
from .downtime import Downtime

_KEYS = {
    "↑ ↓": "Select one member, or everyone",
    "a letter": "Do what is listed beside it, for those who have a use for it",
    "enter": "List all that can be done, to pick from",
    "u U": "Undo and redo. With no downtime left to undo, the fight goes on.",
    ":": "Type any command, such as set tier=2",
    "M": "The fight's scores: damage dealt and taken",
    "L": "The recap, to copy or save",
    "Z": "Make or change homebrew in the library",
    "Q": "Close the fight, and go to its campaign",
    "esc": "Go back. M on a finished fight opens this page again.",
}
HELP: list[Line] = [
    [Span("Each row has a member's health, then what lingers, then what is spent.")],
    (),
    *(line(Span(f"{key:10}", "accent strong"), does) for key, does in _KEYS.items()),
    (),
    [Span("When a roll is asked for, type the total and enter, or space to have it rolled.")],
    (),
    [Span("After a campaign's fight, all of this is done to the campaign's party.")],
]
_LEAST_BELOW = 3  # lines for the remedies, or for a question
_MOST_TOLD = 8


class Sheet:
    def __init__(self, downtime: Downtime) -> None:
        self._downtime = downtime
        self.selected: str | None = None
        """None is everyone."""
        self.answering: Answering | None = None
        self._fight = None if downtime.session.live.is_campaign else downtime.session.live.history
        self.title = f"Downtime · {downtime.session.live.history.encounter.title}"
        self._scores = scores_by_side(self._fight) if self._fight else None
        if self._fight:
            rounds = max((step.round for step in last_fight(self._fight.steps)), default=0)
            self.title = f"Aftermath · {self._fight.encounter.title} · {counted(rounds, 'round')}"

    def order(self) -> list[str | None]:
        return [None, *(who.id for who in aftermath.roll_call(self._downtime.history.shown))]

    @property
    def meant(self) -> list[Combatant[object]]:
        table = self._downtime.history.shown
        who = table.find(self.selected)
        return [who] if who else [w for w in aftermath.roll_call(table) if not table.is_dead(w)]

    @property
    def whom(self) -> str:
        return self.meant[0].name if self.selected else "everyone"

    @property
    def for_whom(self) -> str:
        return f"For {self.whom}"

    def by_key(self) -> dict[str, list[Treatment]]:
        return treatments(self._downtime.history.shown, self.meant)

    def _head(self, width: int) -> list[Line]:
        where = self._downtime.whereabouts()
        foes = aftermath.foes_line(self._fight.shown) if self._fight else ()
        return [
            *aftermath.at_most([where] if where else (), width, 2),
            *([fit(foes, width)] if foes else []),
        ]

    def _told(self, width: int, room: int) -> list[Line]:
        """The latest step of downtime. Its warnings come first, so that they are never cut."""
        steps = self._downtime.history.steps
        if not steps or room < 1 or steps[-1].command.verb not in self._downtime.history.game.verbs:
            return []
        step = steps[-1]
        if step.command.verb == "finish":
            return []
        events = sorted(step.events, key=lambda event: event.tone != "warning")
        said = [line(each, " ") for each in paragraphs(events)]
        return aftermath.at_most(line(dim(f"{step.number} "), *said), width, min(room, _MOST_TOLD))

    def lines(self, width: int, height: int) -> list[Line]:
        """The party has first call on the room, then the remedies, then the latest step."""
        head = self._head(width)
        rows = aftermath.party_lines(self._downtime.history.shown, self.selected, width)
        least_told = 0 if self.answering else len(self._told(width, 1))
        room = height - len(head) - 1 - least_told
        party = aftermath.in_sight(rows, self.order().index(self.selected), room - _LEAST_BELOW)
        room -= len(party)
        if self.answering:
            title, below = self.answering.pending.command.text, self.answering.lines(width, room)
        else:
            title = self.for_whom
            below = aftermath.remedy_lines(self.by_key(), len(self.meant), width, room)
        room += least_told - len(below)
        told = [] if self.answering else self._told(width, room)
        parts = [head, party, [aftermath.divider(title, width), *below], told]
        parts = [part for part in parts if part]
        gap: list[Line] = [()] if room - len(told) >= len(parts) - 1 else []
        lines = [each for part in parts for each in (*gap, *part)][len(gap) :]
        return [*lines, *self._scores_in(width, height - len(lines))]

    def _scores_in(self, width: int, room: int) -> list[Line]:
        """At the foot of the page, if they fit whole."""
        if not self._scores:
            return []
        lines = [aftermath.divider("Scores", width), *score_lines(self._scores, width)]
        return [*[()] * (room - len(lines)), *lines] if len(lines) < room else []
