"""The search for three rosters that have a rating.

Each ladder of rosters is climbed by bisection on a few fights. Its best rung is then played on
fresh dice, so that the luck which picked it does not also vouch for it. Work is counted in turns
and never in seconds, so a seed gives the same answer on any machine.
"""

from collections.abc import Callable, Iterator, Sequence
from math import log
from typing import Generic, TypeAlias

from beacon_engine.history.history import History
from beacon_engine.history.one_step import last_step, one_step
from beacon_engine.history.running import play
from beacon_engine.model.state import Encounter, S

from ..results import Forecast
from . import rosters
from .bands import depth, off_middle, standard_error
from .kinds import Kind, is_kin, kinds_named, kinds_present, library_kinds
from .proposals import Answer, Foes, Proposal, out_of_reach, why_not
from .rosters import Ladder, Roster

Player: TypeAlias = Callable[[Encounter[S], range], Forecast]
"""Plays the sensible fights with these numbers."""

WANTED = 3
_TURNS = 105_000  # combatants times rounds: about 2,600 fights of four against six
_FOR_CLIMBING = 0.6  # of those; the rest is kept for the neighbours of what was found
_SCREENING = (8, 20, 44)  # fights so far, at each look
_CONFIRMING = (40, 100, 160, 240)
_FRESH = 1_000_000  # past the numbers that a forecast plays
_ANOTHER_FORECAST = 1_000
_MOST_DRAWN = 12  # kinds tried from the library


class Search(Generic[S]):
    def __init__(
        self,
        history: History[S],
        rating: str,
        draw_on: Sequence[str],
        player: Player[S],
        tell: Callable[[float], object] = lambda done: None,
    ) -> None:
        """`tell` hears how far it has come, from 0 to 1. A bad name raises `Refusal`."""
        self.history, self.rating, self._player, self._tell = history, rating, player, tell
        self.present = kinds_present(history)
        self.named = kinds_named(history, draw_on, self.present)
        self.standing = rosters.as_it_stands(self.present)
        self.turns = self.fights = 0
        self._encounters: dict[Roster, Encounter[S]] = {}
        self._screened: dict[Roster, Forecast] = {}
        self._confirmed: dict[Roster, Forecast] = {}

    def run(self) -> Answer:
        if why := why_not(self.history, bool(self.named)):
            return Answer([], why)
        if self.standing and self._screen(self.standing).rating == "stalemate":
            never = "Most of these fights never end, so there is no rating to build on."
            return Answer([], f"{never} See that each side can hurt the other.", self.fights)
        for _ in self._climb_ladders():
            if self._has_enough or (self._confirmed and self.turns > _TURNS * _FOR_CLIMBING):
                break
        self._try_neighbours()
        held = [foes for foes in self._confirmed if self._holds(foes, 1)]
        proposals = [self._proposal(foes) for foes in sorted(held, key=self._rank)[:WANTED]]
        tried = list(self._screened.values())
        why = "" if proposals else out_of_reach(self.rating, tried, self._is_spent, self.present)
        return Answer(proposals, why, self.fights)

    # Which ladders, in what order. Each `yield` is a place to stop.

    def _climb_ladders(self) -> Iterator[None]:
        whole = rosters.in_proportion(self.present)
        intact = [foes for foes in whole if not rosters.upheaval(foes, self.present)]
        self._climb(intact, self.standing)
        if not self.named:
            yield from self._change_counts(intact)
        if not any(map(self._is_too_easy, intact)):
            self._climb(whole, intact[0])
        yield from self._draw(whole)
        yield from self._change_counts(intact)
        if not self._sure and (lesser := rosters.in_proportion(self.present, False)) != whole:
            self._climb(lesser, lesser[0])
            yield from self._draw(lesser)

    def _change_counts(self, intact: Ladder) -> Iterator[None]:
        yield
        kinds = [kind for kind in self.present if not kind.is_boss]
        for start in dict.fromkeys([self.standing, *self._below(intact)[-1:], intact[0]]):
            for kind in kinds or rosters.growing(self.present):
                self._climb(rosters.of_one_kind(start, kind, self.present), start)
                yield

    def _draw(self, ladder: Ladder) -> Iterator[None]:
        """Make up with another kind what the rungs that are too easy lack."""
        yield
        below = self._below(ladder)
        if not below:
            return
        fillers = self.named or list(library_kinds(self.history, self.present))
        for lower in range(WANTED if self.named else 1):  # few names are each tried in more ways
            rungs = below[: len(below) - lower]
            if rungs and not lower and self.standing in rungs:
                rungs = rungs[: rungs.index(self.standing) + 1]
            yield from self._fill(rungs, fillers) if rungs else ()

    def _fill(self, rungs: Ladder, fillers: Sequence[Kind]) -> Iterator[None]:
        left = list(fillers)
        party = [who for who in self.history.shown.everyone if who.side == "party"]
        sizes = [kind.size for kind in self.present if not kind.is_boss] or [
            (self.history.game.rules.health(who) or (1, 1))[1] for who in party
        ]
        size = max(1.0, min(sizes))
        for _ in range(min(len(left), _MOST_DRAWN)):
            kind = min(
                left, key=lambda k: abs(log(k.size / size)) - is_kin(k.name, self.present) / 2
            )
            left.remove(kind)
            had, found = rosters.count_of(rungs[-1], kind), len(self._sure)
            ladder = [rosters.with_count(foes, kind, had + 1) for foes in rungs[:-1] if not had]
            upward = rosters.of_one_kind(rungs[-1], kind, self.present)
            if not upward:
                continue
            ladder += upward
            self._climb(ladder, upward[min(had, len(upward) - 1)])
            yield
            short = self._below(ladder)
            taken = rosters.count_of(short[-1], kind) - had if short else 0
            if taken > 6:
                size = kind.size * taken / 3
            elif len(self._sure) == found:  # one more of these leaps the band
                size = kind.size / 2
                small = [k for k in (*self.present, *fillers) if k != kind and not k.is_boss]
                if short and small:
                    least = min(small, key=lambda k: abs(log(k.size / size)))
                    self._climb(rosters.of_one_kind(short[-1], least, self.present), short[-1])
                    yield

    # One ladder

    def _climb(self, ladder: Ladder, start: Roster) -> None:
        """Stride out from a first guess until the middle of the band is passed, then bisect."""
        low, high, stride = -1, len(ladder), 1
        at = ladder.index(start) if start in ladder else 0
        if ladder and (best := self._nearest) and not self._is_out(best):
            weights = [abs(rosters.weight(foes) - rosters.weight(best)) for foes in ladder]
            at = weights.index(min(weights))
        while high - low > 1 and not self._has_enough:
            foes = ladder[at]
            is_below = self._is_below_middle(foes)
            if self._is_promising(foes) and self._is_central(foes):
                self._confirm(foes)
                if self._holds(foes, 2):
                    return
                is_below = self._off(foes) < 0
            low, high, at = (at, high, at + stride) if is_below else (low, at, at - stride)
            stride *= 2
            is_bracketed = low >= 0 and high < len(ladder)
            at = (low + high) // 2 if is_bracketed else max(low + 1, min(at, high - 1))
        near = filter(self._is_promising, ladder[max(0, low) : high + 1])
        for foes in sorted(near, key=lambda foes: abs(self._off(foes))):
            if not self._has_enough:
                self._confirm(foes)

    def _try_neighbours(self) -> None:
        """Those a foe or a swap away from the best so far, the likeliest first."""
        if (best := self._nearest) is None or self._is_out(best):
            return
        aim = rosters.weight(best) * (1 - self._off(best))
        near = rosters.neighbours(best, self.present)
        near.sort(key=lambda f: (rosters.upheaval(f, self.present), abs(rosters.weight(f) - aim)))
        for foes in near:
            if self._has_enough:
                return
            if not self._is_too_easy(foes) and not self._is_too_hard(foes):
                self._screen(foes)
                if self._is_promising(foes):
                    self._confirm(foes)

    def _is_below_middle(self, foes: Roster) -> bool:
        """More foes are taken to be no easier, which spares playing many a roster."""
        if self._is_too_easy(foes) or self._is_too_hard(foes):
            return self._is_too_easy(foes)
        self._screen(foes)
        return self._off(foes) < 0

    def _is_too_hard(self, foes: Roster) -> bool:
        harder = (each for each in self._screened if self._is_out(each) and self._off(each) > 0)
        return any(rosters.is_within(each, foes) for each in harder)

    def _is_too_easy(self, foes: Roster) -> bool:
        """As far as is known without playing more."""
        easier = (each for each in self._screened if self._is_out(each) and self._off(each) < 0)
        return not foes or any(rosters.is_within(foes, each) for each in easier)

    def _below(self, ladder: Ladder) -> Ladder:
        """The rungs that are known to be easier than the middle of the band."""
        easier = [foes for foes in self._screened if self._off(foes) < 0]
        return [f for f in ladder if not f or any(rosters.is_within(f, each) for each in easier)]

    # One roster

    def _best_known(self, foes: Roster) -> Forecast:
        return self._confirmed.get(foes) or self._screened[foes]

    def _off(self, foes: Roster) -> float:
        return off_middle(self._best_known(foes), self.rating)

    def _is_out(self, foes: Roster) -> bool:
        forecast = self._best_known(foes)
        return depth(forecast, self.rating) < -standard_error(forecast.fights)

    def _is_central(self, foes: Roster) -> bool:
        return abs(self._off(foes)) < depth(self._best_known(foes), self.rating)

    def _is_promising(self, foes: Roster) -> bool:
        is_new = foes in self._screened and foes not in self._confirmed and foes != self.standing
        return is_new and depth(self._screened[foes], self.rating) > 0

    def _screen(self, foes: Roster) -> Forecast:
        if foes not in self._screened:
            forecast = self._screened[foes] = Forecast()
            for fights in _SCREENING:
                self._play(foes, forecast, 0, fights)
                if abs(depth(forecast, self.rating)) > 1.5 * standard_error(fights):
                    break
        return self._screened[foes]

    def _confirm(self, foes: Roster) -> None:
        forecast = self._confirmed[foes] = Forecast()
        for fights in _CONFIRMING:
            self._play(foes, forecast, _FRESH, fights)
            is_settled = fights > _CONFIRMING[0] and self._holds(foes, 2.3)
            is_lost = depth(forecast, self.rating) < (0.03 if fights >= 100 else -0.02)
            if is_settled or is_lost or self.turns > _TURNS * 1.1:
                break

    def _holds(self, foes: Roster, errors: float) -> bool:
        """Whether another forecast would have to be so many standard errors off to disagree."""
        forecast = self._confirmed[foes]
        gap = errors * standard_error(forecast.fights, _ANOTHER_FORECAST)
        return forecast.rating == self.rating and depth(forecast, self.rating) >= gap

    def _play(self, foes: Roster, forecast: Forecast, first: int, until: int) -> None:
        if foes not in self._encounters:
            history, lines = self.history, rosters.commands_for(foes, self.present)
            encounter = history.encounter
            if lines:
                command = one_step(history, lines)
                _, encounter = play(history.game, encounter, command, last_step(history) + 1)
            self._encounters[foes] = encounter
        encounter = self._encounters[foes]
        more = self._player(encounter, range(first + forecast.fights, first + until))
        forecast.add(more)
        self.fights += more.fights
        self.turns += round(more.rounds * more.fights) * len(encounter.combatants)
        spent = min(1, self.turns / _TURNS)
        self._tell(1 - (1 - spent) * (1 - min(WANTED, len(self._sure)) / (WANTED + 1)))

    # The answer

    @property
    def _is_spent(self) -> bool:
        return self.turns >= _TURNS

    @property
    def _has_enough(self) -> bool:
        return self._is_spent or len(self._sure) >= WANTED

    @property
    def _nearest(self) -> Roster | None:
        """To the middle of the band, of those that are sure if any is."""
        return min(self._sure or self._screened, key=lambda f: abs(self._off(f)), default=None)

    @property
    def _sure(self) -> list[Roster]:
        return [foes for foes in self._confirmed if self._holds(foes, 2)]

    def _rank(self, foes: Roster) -> tuple[bool, bool, int, float]:
        is_named = any(rosters.count_of(foes, kind) > len(kind.members) for kind in self.named)
        upheaval = rosters.upheaval(foes, self.present)
        return not self._holds(foes, 2), not is_named, upheaval, abs(self._off(foes))

    def _proposal(self, foes: Roster) -> Proposal:
        return Proposal(
            rosters.commands_for(foes, self.present),
            [
                Foes(kind.name, len(kind.members), count, kind.wave)
                for kind, count in rosters.in_order(foes, self.present)
            ],
            self._confirmed[foes],
            is_sure=self._holds(foes, 2),
        )
