"""The moments of a fight that are worth telling, and how much each one matters."""

from collections import Counter
from collections.abc import Iterator
from typing import Generic, NamedTuple

from beacon_engine.language.targets import stem_and_number
from beacon_engine.model.facts import ClockFilled, CriticalHit, Damaged, Fell, RanOut
from beacon_engine.model.state import S
from beacon_engine.model.text import listing

from .course import Beat, Course, Shift
from .crowds import crowd_in_words

_WEIGHTS = {
    "death": 200, "boss": 100, "down": 90, "last foe": 85, "saved": 80, "rout": 75, "clock": 70,
    "arrival": 65, "hardest": 45, "critical": 44, "emptied": 42, "named foe": 40, "foes": 25,
}  # fmt: skip
_FADING = 0.75  # each moment counts for this much of the last of its kind, so that the tale varies
_BY_THE_ROUND = ("arrival", "rout", "foes")


class Moment(NamedTuple):
    kind: str
    who: tuple[str, ...]  # names
    one: str  # the sentence, less its subject
    many: str = ""  # the same for several, who are then told of together
    size: int = 0  # which of its kind matter most


class Point(NamedTuple):
    round: int
    moment: Moment

    @property
    def text(self) -> str:
        _, who, one, many, _ = self.moment
        return f"{crowd_in_words(who, 4)} {many if who[1:] else one}."


def turning_points(course: Course[S], most: int) -> list[Point]:
    """The weightiest, in the order in which they happened."""
    points = _Teller(course).points()
    weights, earlier = {}, Counter[str]()
    sizes = [(point.moment.size, len(point.moment.who)) for point in points]
    for place in sorted(range(len(points)), key=sizes.__getitem__, reverse=True):
        kind = points[place].moment.kind
        weights[place] = _WEIGHTS[kind] * _FADING ** earlier[kind]
        earlier[kind] += 1
    chosen = sorted(weights, key=weights.__getitem__, reverse=True)[:most]
    return [points[place] for place in sorted(chosen)]


class _Teller(Generic[S]):
    """It weighs only what the players saw, so that even the choice gives no foe's number away."""

    def __init__(self, course: Course[S]) -> None:
        self.course, self.name = course, course.name
        self.blows = [f for beat in course.beats for f in beat.facts if isinstance(f, Damaged)]
        self.renown = Counter[str | None]()
        for blow in self.blows:
            self.renown[blow.by] += blow.amount
            self.renown[blow.who] += blow.amount
        foes = {key: each for key, each in course.standing.items() if each.side == "foes"}
        self.named = [key for key in foes if stem_and_number(self.name(key))[1] is None]
        self.boss = max(self.named, key=self.renown.__getitem__, default=None)
        falls = [
            shift
            for beat in course.beats
            for shift in beat.shifts
            if shift.who in foes and shift.was and shift.was.fights
        ]
        is_won = not any(each.fights for each in foes.values())
        self.last_fall = falls[-1] if is_won and falls[1:] else None
        self.hardest = [self._hardest(on_party) for on_party in (True, False)]

    def _is_party(self, key: str) -> bool:
        return key in self.course.standing and self.course.standing[key].side == "party"

    def _hardest(self, on_party: bool) -> Damaged | None:
        blows = (
            blow
            for blow in self.blows
            if blow.amount and self.name(blow.who) and self._is_party(blow.who) == on_party
        )
        return max(blows, key=lambda blow: blow.amount, default=None)

    def points(self) -> list[Point]:
        points: dict[object, Point] = {}
        for place, beat in enumerate(self.course.beats):
            for moment in self._moments(beat):
                when = beat.round if moment.kind in _BY_THE_ROUND else place
                key = (when, moment.kind, moment.many or (moment.who, moment.one))
                if known := points.get(key):
                    who = tuple(dict.fromkeys(known.moment.who + moment.who))
                    moment = moment._replace(who=who)
                points[key] = Point(beat.round, moment)
        return list(points.values())

    def _moments(self, beat: Beat) -> Iterator[Moment]:
        fallen = {shift.who for shift in beat.shifts if shift.was and shift.now.state != "up"}
        for fact in beat.facts:
            if isinstance(fact, ClockFilled):
                yield Moment("clock", ("The clock",), f"“{fact.name}” fills")
        struck = (f.who for f in beat.facts if isinstance(f, Damaged | CriticalHit))
        for key in dict.fromkeys(struck):
            if self.name(key) and key not in fallen:
                yield from self._blow(beat, key)
        for shift in beat.shifts:
            name = (self.name(shift.who),)
            if shift.was is None:
                if shift.now.fights:
                    yield Moment("arrival", name, "joins the fight", "join the fight")
            elif shift.was.fights and shift.now.state == "up":
                gained = [c for c in shift.now.conditions if c not in shift.was.conditions]
                how = listing(gained, "and", 3) or "out of the fight"
                yield Moment("rout", name, f"is {how}", f"are {how}")
            elif shift.now.side == "party":
                yield from self._of_the_party(beat, shift, shift.was.state)
            elif shift.was.state == "up":
                if shift.now.state != "up":
                    yield self._foe_falls(beat, shift)
            elif shift.now.fights:
                yield Moment("arrival", name, "rises again", "rise again")

    def _blow(self, beat: Beat, key: str) -> Iterator[Moment]:
        """One that felled nobody. Only the party's own hurts are given in numbers."""
        blows = [f for f in beat.facts if isinstance(f, Damaged) and f.who == key]
        critical, target = _critical(beat, key), self.name(key)
        hardest = next((f for f in blows if any(f is each for each in self.hardest)), None)
        struck = hardest or critical or blows[-1]
        by = self.name(struck.by) if struck.by != key else ""
        amount = hardest.amount if hardest else sum(f.amount for f in blows if f.by == struck.by)
        source = f" from {by}" if by else ""
        if not self._is_party(key):
            if by and (critical or hardest):
                what = "a critical blow" if critical else "a heavy blow"
                kind = "critical" if critical else "hardest"
                yield Moment(kind, (by,), f"lands {what} on {target}", size=amount)
        elif critical:
            cost = f", for {amount:,} damage" if amount else ""
            yield Moment("critical", (target,), f"takes a critical blow{source}{cost}", size=amount)
        elif any(isinstance(f, RanOut) and f.who == key for f in beat.facts):
            words = f"is beaten to 0 HP{f' by {by}' if by else ''}, and fights on"
            yield Moment("emptied", (target,), words, size=amount)
        elif hardest:
            yield Moment("hardest", (target,), f"takes {amount:,} damage{source}", size=amount)

    def _cause(self, beat: Beat, key: str) -> str:
        """` to Vex`, or ` to a critical blow from Vex`."""
        causes = [f.by for f in beat.facts if isinstance(f, Damaged | Fell) and f.who == key]
        by = self.name(causes[-1]) if causes and causes[-1] != key else ""
        words = ["a critical blow" if _critical(beat, key) else "", by]
        return f" to {' from '.join(filter(None, words))}" if any(words) else ""

    def _of_the_party(self, beat: Beat, shift: Shift, was: str) -> Iterator[Moment]:
        name, state = (self.name(shift.who),), shift.now.state
        cause = self._cause(beat, shift.who)
        if state == was:
            return
        if state == "up":
            if not beat.is_last:
                yield Moment("saved", name, "is back on their feet", "are back on their feet")
        elif was == "up":
            kind = "death" if state == "dead" else "down"
            yield Moment(
                kind, name, f"falls{cause}, and is {state}", f"fall{cause}, and are {state}"
            )
        elif state == "dead":
            yield Moment("death", name, "dies", "die")
        else:
            yield Moment("saved", name, f"is {state}", f"are {state}")

    def _foe_falls(self, beat: Beat, shift: Shift) -> Moment:
        key = shift.who
        name, falls = self.name(key), f"falls{self._cause(beat, key)}"
        is_alone = sum(other.now.side == "foes" for other in beat.shifts) == 1
        if shift is self.last_fall and is_alone:
            kind = "boss" if key == self.boss else "last foe"
            return Moment(kind, (f"{name}, the last foe,",), falls)
        if key in self.named:
            kind = "boss" if key == self.boss else "named foe"
            return Moment(kind, (name,), falls, size=self.renown[key])
        return Moment("foes", (name,), falls, "fall")


def _critical(beat: Beat, key: str) -> CriticalHit | None:
    return next((f for f in beat.facts if isinstance(f, CriticalHit) and f.who == key), None)
