"""A trigger being made: what there is to pick, and whether it has a meaning. It draws nothing."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import BoundNames, Scope
from beacon_engine.language.kinds import SOME
from beacon_engine.language.targets import stem_and_number
from beacon_engine.language.words import quote
from beacon_engine.model.data import Data
from beacon_engine.model.errors import NotHere, Refusal
from beacon_engine.model.state import Trigger
from beacon_engine.model.text import LINE_BREAK
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.table import Table
from beacon_engine.verbs.adding import creatures_added_by
from beacon_engine.verbs.triggers.setting import arm, checked_event, from_record, spare_table
from beacon_engine.verbs.triggers.wording import EACH, SELF

EVENTS = (
    Suggestion("round", "one round, or every round", "A round starts"),
    Suggestion("half", "or less", "Someone falls to half HP"),
    Suggestion("down", "of several, the last of them", "Someone goes down"),
    Suggestion("hurt", "by any damage", "Someone is hurt"),
    Suggestion("start", "", "Someone's turn starts"),
    Suggestion("end", "", "Someone's turn ends"),
    Suggestion("full", "", "A clock fills"),
)
_ROUNDS_LISTED = 9
_OFFERED, _UNASKED = "it waits above the command line for one key", "the tracker rolls its dice"


class TriggerDraft:
    """`owner` is the creature whom `self` means. Those in `likely` are listed first."""

    def __init__(
        self, scope: Scope, record: Data, owner: str | None = None, likely: Sequence[str] = ()
    ) -> None:
        self.scope, self.owner, self._likely = scope, owner, likely
        self.event, _, self.subject = str(record.get("event", "")).partition("=")
        self.commands: list[str] = list(filter(None, record.get("commands", "").split(LINE_BREAK)))
        self.auto, self.repeat = bool(record.get("auto")), bool(record.get("repeat"))

    @property
    def record(self) -> Data:
        """As a sheet holds it."""
        return {
            "event": f"{self.event}={self.subject}",
            "commands": LINE_BREAK.join(filter(None, map(str.strip, self.commands))),
            "auto": self.auto,
            "repeat": self.repeat,
        }

    def names(self) -> BoundNames:
        return BoundNames({SELF: (self.owner,)} if self.owner else {}, setting=True)

    def trigger(self, commands: Sequence[str] = ()) -> Trigger:
        if not self.event or not self.subject:
            raise Refusal("Pick what the trigger waits for first.")
        written = self.record | {"commands": LINE_BREAK.join(commands)}
        return from_record(written, creatures_added_by(self.scope, commands), self.owner)

    def spare(self) -> Table[object]:
        table = spare_table(self.scope.table)
        table.triggers = {}  # so that one which is being changed is not counted twice
        return table

    def check_subject(self) -> None:
        try:
            self.subject = checked_event(self.spare(), self.trigger(), self.names())
        except NotHere:
            if not self.owner:  # a creature's own may wait for what is not here yet
                raise
        else:
            if self.event == "full":
                self.subject = quote(self.subject)

    def check(self, commands: Sequence[str]) -> list[str]:
        """Refuses as setting the trigger would, and else gives its warnings."""
        table = self.spare()
        arm(table, self.trigger([each for each in commands if each.strip()]))
        return [event.text for event in table.events]

    # What there is to pick

    def subjects(self) -> list[Suggestion]:
        table = self.scope.table
        if self.event == "round":
            first = table.round + 1 if table.started else 1
            rounds = range(first, first + _ROUNDS_LISTED)
            every = Suggestion(EACH, label="Every round")
            return [every, *(Suggestion(str(n), label=f"Round {n}") for n in rounds)]
        if self.event == "full":
            return [
                Suggestion(quote(each.name), f"{each.filled} of {each.segments}", each.name)
                for each in table.clocks
            ]
        likely = {table.combatants[key].name for key in self._likely}
        people = sorted(SOME.suggestions(self.scope), key=lambda each: each.label not in likely)
        return [*self.itself(), *people[: len(likely)], *self.kinds(), *people[len(likely) :]]

    def itself(self) -> list[Suggestion]:
        return [Suggestion(SELF, "this creature, or each copy of it")] if self.owner else []

    def kinds(self) -> list[Suggestion]:
        """Such as `Imp*`, for those of whom there are several."""
        everyone = self.scope.table.combatants.values()
        stems = Counter(stem_and_number(who.name)[0] for who in everyone)
        return [
            Suggestion(quote(stem.replace(" ", "")) + "*", f"all {count}", f"{stem} ×{count}")
            for stem, count in stems.items()
            if count > 1
        ]

    def ways(self) -> list[tuple[Suggestion, bool, bool]]:
        """Each way to fire, with its `auto` and `repeat`. A round says by itself how often."""
        if self.event == "round":
            return [
                (Suggestion("Offer it", _OFFERED), False, self.repeat),
                (Suggestion("Run it unasked", _UNASKED), True, self.repeat),
            ]
        return [
            (Suggestion("Offer it, once", _OFFERED), False, False),
            (Suggestion("Run it unasked, once", _UNASKED), True, False),
            (Suggestion("Offer it every time"), False, True),
            (Suggestion("Run it unasked every time"), True, True),
        ]

    @property
    def way(self) -> Suggestion:
        return next(way for way, *flags in self.ways() if flags == [self.auto, self.repeat])

    def scope_on(self, table: Table[object]) -> Scope:
        return evolve(self.scope, table=table, implied=(), pending=None, names=self.names())
