"""A whole night: several fights in a row, all fought by the first one's party."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, NamedTuple

from attrs import Factory, define, evolve

from beacon_engine.campaign.members import moved, party_of
from beacon_engine.game import Game
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter, S, order_added
from beacon_engine.model.steps import Event
from beacon_engine.model.text import quoted, squash
from beacon_engine.rules import turns
from beacon_engine.rules.protocols import Style
from beacon_engine.rules.rolls_and_choices import Unattended
from beacon_engine.rules.rulebook import merged
from beacon_engine.rules.table import Table
from beacon_engine.verbs.triggers.setting import arm, as_record, from_record

from .costs import costs_between, reserves_of
from .fights import dice_for, last_step, living_party, play_fight
from .results import Forecast


@define
class Night:
    """Counts of nights, which add up. Every id in them is of the first encounter."""

    whole: Forecast = Factory(Forecast)  # each night as one fight, won if all of its fights are
    fights: list[Forecast] = Factory(list)  # each counts only the nights that got so far

    def add(self, other: "Night") -> None:
        self.whole.add(other.whole)
        self.fights += [Forecast() for _ in other.fights[len(self.fights) :]]
        for ours, theirs in zip(self.fights, other.fights, strict=False):
            ours.add(theirs)

    def reaches(self, place: int) -> float:
        """The chance that the party gets to this fight. The first has the place 0."""
        return self.whole.share(self.fights[place].fights)

    def gets_through(self, place: int) -> float:
        """The chance that the party wins this fight and all before it."""
        return self.whole.share(self.fights[place].party_wins)

    @property
    def runs_dry(self) -> dict[str, int]:
        """For each reserve that does, the place of the first fight that leaves it dry."""
        dry: dict[str, int] = {}
        for place, fight in enumerate(self.fights):
            for name, cost in fight.costs.items():
                if cost.runs_dry:
                    dry.setdefault(name, place)
        return dry

    @property
    def breaks_at(self) -> int | None:
        """The place of the first fight that most nights do not get through."""
        places = range(len(self.fights))
        return next((place for place in places if self.gets_through(place) < 0.5), None)

    def as_json(self, titles: Sequence[str]) -> Data:
        dry = self.runs_dry
        return self.whole.as_json() | {
            "night": [
                {"title": title, "reached": self.reaches(place)}
                | (fight.as_json() if fight.fights else {"fights": 0, "rating": None})
                | {"runs_dry": [name for name in dry if dry[name] == place]}
                for place, (title, fight) in enumerate(zip(titles, self.fights, strict=True))
            ]
        }


class OneNight(NamedTuple):
    counts: Night
    logs: list[list[Event]]  # of each fight that was reached
    breaks: list[list[Event]]  # of the minutes after each of them but the last


def check_night(encounters: Sequence[Encounter[S]]) -> None:
    """Only the first needs a party."""
    first = encounters[0]
    if not any(who.side == "party" for who in first.combatants.values()):
        raise Refusal(f"The first fight, {quoted(first.title)}, has no party. `add` a PC to it.")
    for each in encounters:
        if each.game != first.game:
            raise Refusal(
                f"A night is of one game: {quoted(first.title)} is {first.game}, "
                f"and {quoted(each.title)} is {each.game}."
            )
        if not any(who.side == "foes" for who in each.combatants.values()):
            raise Refusal(f"{quoted(each.title)} has no foes. `add` one to it.")


class _LaterFight(Generic[S]):
    """An encounter with seats for another's party. Its own allies stay, and its own PCs go."""

    def __init__(self, game: Game[S], encounter: Encounter[S], first: Table[S]) -> None:
        party = {squash(who.name): who.id for who in party_of(first)}
        theirs = {
            key: party.get(squash(who.name))
            for key, who in encounter.combatants.items()
            if who.side == "party" and (who.pc or squash(who.name) in party)
        }
        self.game, self.step = game, last_step(encounter) + 1
        # A namesake's seat keeps the triggers that name them working.
        self.seats = {who.id: f"{self.step}.{n}" for n, who in enumerate(party_of(first))}
        self.seats |= {member: seat for seat, member in theirs.items() if member}
        self.encounter = evolve(
            encounter,
            combatants={key: who for key, who in encounter.combatants.items() if key not in theirs},
            triggers={
                k: each for k, each in encounter.triggers.items() if each.owner not in theirs
            },
            homebrew=merged(first.homebrew, encounter.homebrew),
        )

    def table_for(self, last: Table[S], members: dict[str, str], dice: Unattended) -> Table[S]:
        """`members` gives each survivor's id on the `last` table, by their id on the first."""
        ids = {was: self.seats[member] for member, was in members.items()}
        everyone = self.encounter.combatants | {
            seat: moved(last, last.combatants[was], ids) for was, seat in ids.items()
        }
        in_order = {key: everyone[key] for key in sorted(everyone, key=order_added)}
        table = Table(self.game, evolve(self.encounter, combatants=in_order), dice, self.step + 1)
        for place, each in enumerate(last.triggers.values()):
            if each.owner and each.owner in ids:
                record = as_record(last, each, each.owner)
                arm(
                    table,
                    from_record(record, each.library, ids[each.owner]),
                    f"{table.step}.{place}",
                )
        return table


def play_nights(
    game: Game[S],
    encounters: Sequence[Encounter[S]],
    seed: int,
    numbers: Iterable[int],
    style: Style = "plain",
) -> Night:
    """Play the nights with these numbers. The first fight goes as in its own forecast."""
    later, night = _later_fights(game, encounters), Night(fights=[Forecast() for _ in encounters])
    for number in numbers:
        dice = partial(_dice_of, f"{seed}/{number}", style, False)
        night.add(_play_night(game, encounters[0], later, dice, number).counts)
    return night


def replay_night(
    game: Game[S], encounters: Sequence[Encounter[S]], seed: int, number: int, style: Style
) -> OneNight:
    """The night with this number, with words. It goes as it did when it was counted."""
    dice = partial(_dice_of, f"{seed}/{number}", style, True)
    return _play_night(game, encounters[0], _later_fights(game, encounters), dice, number)


def _later_fights(game: Game[S], encounters: Sequence[Encounter[S]]) -> list[_LaterFight[S]]:
    first = Table(game, encounters[0])
    return [_LaterFight(game, each, first) for each in encounters[1:]]


def _dice_of(key: str, style: Style, words: bool, place: int) -> Unattended:
    return dice_for(f"{key}/{place}" if place else key, style, words)


def _play_night(
    game: Game[S],
    first: Encounter[S],
    later: Sequence[_LaterFight[S]],
    dice: Callable[[int], Unattended],
    number: int,
) -> OneNight:
    """It ends with the first fight that the party does not win."""
    table = Table(game, first, dice(0), last_step(first))
    members = {member: member for member in living_party(table)}
    before = reserves_of(table, members)
    fights = [play_fight(table, number, before)]
    logs, breaks = [table.events], []
    for place, coming in enumerate(later, 1):
        if not fights[-1].party_wins:
            break
        table.events = []
        _catch_breath(table)
        breaks.append(table.events)
        alive = living_party(table)
        for member, was in members.items():
            if was not in alive and was in table.combatants and table.combatants[was].pc:
                fights[-1].deaths[member], fights[-1].pc_dead = 1, 1  # perhaps only just now
        members = {member: was for member, was in members.items() if was in alive}
        table = coming.table_for(table, members, dice(place))
        members = {member: coming.seats[member] for member in members}
        fight = play_fight(table, number)
        fight.downs, fight.deaths = (
            Counter(member for member, seat in members.items() if seat in counts)
            for counts in (fight.downs, fight.deaths)
        )
        fights.append(fight)
        logs.append(table.events)
    whole = _as_one(fights)
    whole.costs = costs_between(before, reserves_of(table, members.values()))
    whole.keep_as_example(number, fights_left=len(later) + 1 - len(fights))
    return OneNight(Night(whole, fights), logs, breaks)


def _catch_breath(table: Table[S]) -> None:
    turns.finish(table)
    table.combatants = {who.id: who for who in party_of(table)}
    if table.style != "plain":
        table.game.tactics.between_fights(table)


def _as_one(fights: Sequence[Forecast]) -> Forecast:
    total = Forecast()
    for fight in fights:
        total.add(fight)
    return Forecast(
        fights=1,
        party_wins=fights[-1].party_wins,
        pc_down=min(1, total.pc_down),
        pc_dead=min(1, total.pc_dead),
        unfinished=total.unfinished,
        lengths=Counter({sum(total.lengths.elements()): 1}),
        downs=Counter(total.downs.keys()),
        deaths=Counter(total.deaths.keys()),
        harm=total.harm,
    )
