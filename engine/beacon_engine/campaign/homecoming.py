"""What a finished fight has changed in the party, and the campaign's steps that take it in.

A homecoming has a key, and the campaign's step holds that key. So comparing the two files always
tells what is still to be carried or taken back, wherever an earlier try was cut off.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from beacon_engine.history.building import secrets_mentioned
from beacon_engine.history.changes import changes
from beacon_engine.history.closed_steps import CARRY, TAKE_BACK, command_of
from beacon_engine.history.describing import fields_of
from beacon_engine.history.history import History, Result
from beacon_engine.history.running import table_for
from beacon_engine.history.stored_state import diff, read_combatant, stored_type
from beacon_engine.model.data import Data, to_data
from beacon_engine.model.records import Played
from beacon_engine.model.state import Encounter, Homebrew, S
from beacon_engine.model.steps import Command, Event, Step
from beacon_engine.model.text import listing, squash
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rolls_and_choices import Mode
from beacon_engine.rules.rulebook import merged, named_in
from beacon_engine.rules.table import Table
from beacon_engine.verbs.carrying_out import carry_out
from beacon_engine.verbs.roster import seat

from .members import Seats, moved
from .merging import merged_changes


class Homecoming(NamedTuple):
    """The party before and after one `finish`: by member's id, or by name for a newcomer."""

    key: str  # the step's number, and a checksum of the result
    before: dict[str, Data]
    after: dict[str, Data]
    homebrew: Homebrew
    hushed: tuple[str, ...]


def places_of(history: History[S], verb: str) -> list[int]:
    steps = history.steps.stored
    return [place for place, step in enumerate(steps) if command_of(step).get("verb") == verb]


def step_of(key: str) -> int:
    return int(key.partition("-")[0])


def homecomings(fight: History[S], seats: Seats, since: int = 0) -> list[Homecoming]:
    """One for each `finish` in force after step `since`, each beginning where the last ended."""
    steps, found = fight.steps.stored, []
    begins = sum(step["number"] <= since for step in steps)
    for ends in (place + 1 for place in places_of(fight, "finish") if place >= begins):
        table = _table(fight, fight.before(ends))
        party = list(_counted(table, seats))
        before = _as_members(_table(fight, fight.before(begins)), seats)
        after = dict(_those_who_left(fight, begins, ends, seats)) | _as_members(table, seats)
        used = [(fields_of(fight.game, who), [e.name for e in who.effects]) for who in party]
        checksum = zlib.crc32(json.dumps(after, sort_keys=True).encode())
        key = f"{steps[ends - 1]['number']}-{checksum:08x}"
        homebrew, hushed = named_in(used, table.homebrew), secrets_mentioned(table, party)
        found.append(Homecoming(key, before, after, homebrew, hushed))
        begins = ends
    return found


def _table(history: History[S], state: Encounter[S], step: int = 0) -> Table[S]:
    return table_for(history.game, state, Command(""), step, Mode.REPLAY)


def _counted(table: Table[S], seats: Seats) -> Iterator[Combatant[S]]:
    """Members and new PCs. An ally whom the fight has added is for that fight alone."""
    return (
        w for w in table.combatants.values() if seats.member_in(w.id) or (w.pc and not w.arrives)
    )


def _as_members(table: Table[S], seats: Seats, only: str | None = None) -> dict[str, Data]:
    ids = {key: member for key in table.combatants if (member := seats.member_in(key))}
    return {
        ids.get(who.id) or squash(who.name): to_data(
            evolve(moved(table, who, ids), side="party"), stored_type(table.game)
        )
        for who in _counted(table, seats)
        if only in (None, who.id)
    }


def _those_who_left(
    fight: History[S], begins: int, ends: int, seats: Seats
) -> Iterator[tuple[str, Data]]:
    """Members who were removed in the middle of the fight, as they were then."""
    for place in range(begins, ends):
        for path, _, new in fight.steps.stored[place].get("diff", ()):
            if path[0] == "combatants" and len(path) == 2 and not new and seats.member_in(path[1]):
                table = _table(fight, fight.before(place))
                if table.started:
                    carry_out(fight.game, table, Command("finish"))
                    yield from _as_members(table, seats, only=path[1]).items()


def carried(campaign: History[S], fight_id: str | None = None) -> dict[tuple[str, str], int]:
    """For each fight and key that is in force, the place of its step. The oldest comes first."""
    places: dict[tuple[str, str], int] = {}
    for place, command in enumerate(map(command_of, campaign.steps.stored)):
        if command.get("verb") in (CARRY, TAKE_BACK):
            which = command["args"]["fight"], command["args"]["key"]
            places.pop(which, None)
            if command["verb"] == CARRY and fight_id in (None, which[0]):
                places[which] = place
    return places


def carry(campaign: History[S], fight_id: str, title: str, home: Homecoming) -> Result:
    """The step that takes a homecoming in. Where both changed a field, the fight wins."""
    table = _table(campaign, campaign.encounter, campaign.last_number + 1)
    table.homebrew = merged(home.homebrew, table.homebrew)
    table.hushed = tuple(dict.fromkeys((*table.hushed, *home.hushed)))
    by_name = {squash(who.name): who for who in table.combatants.values()}
    for key, after in home.after.items():
        before, who = home.before.get(key), table.find(key) or by_name.get(key)
        if who is None and key == squash(after["name"]):
            seat(table, [read_combatant(table.game, after)])
        elif who is None:
            if after != before:
                table.warn(f"{after['name']} has left the campaign, so nothing is carried home.")
        elif table.is_dead(who) and not _is_dead(table, before or after):
            if after != before:
                table.warn(f"{who} has died meanwhile, and stays dead.")
        elif clashes := _merge(table, who, before or _stored(table, who), after, wins=True):
            both = listing(clashes, "and")
            table.warn(f"{who}: {both} changed in the campaign too, and the fight's stands.")
    args = {"fight": fight_id, "key": home.key, "title": title}
    return _result(campaign, table, Command(CARRY, f"home from {title}", args), "Home from {}.")


def take_back(campaign: History[S], place: int) -> Result:
    """The step that undoes the homecoming at this place. What has changed since stays."""
    table = _table(campaign, campaign.encounter, campaign.last_number + 1)
    before, after = (_table(campaign, campaign.before(place + n)) for n in (0, 1))
    for was in after.combatants.values():
        who, earlier = table.find(was.id), before.find(was.id)
        if who and earlier:
            _merge(table, who, _stored(table, was), _stored(table, earlier), wins=False)
        elif who and who.stored == was.stored:
            del table.combatants[who.id]
    args = campaign.steps[place].command.args
    command = Command(TAKE_BACK, f"take back {args['title']}", args)
    return _result(campaign, table, command, "What came home from {} is taken back.")


def _stored(table: Table[S], who: Combatant[S]) -> Data:
    return to_data(who.stored, stored_type(table.game))


def _is_dead(table: Table[S], data: Data) -> bool:
    return table.is_dead(Combatant("", read_combatant(table.game, data)))


def _merge(table: Table[S], who: Combatant[S], base: Data, fight: Data, wins: bool) -> list[str]:
    """Lay a fight's changes over a member. Returns the fields that the campaign changed too."""
    now = _stored(table, who)
    data, clashes = merged_changes(base, fight, now, wins)
    others: Mapping[str, Combatant[S]] = {squash(each.name): each for each in table.everyone}
    if others.get(squash(data["name"]), who) is not who:
        table.warn(f"Another member is called {data['name']}, so {who} keeps that name.")
        data["name"] = who.name
    who = table.combatants[who.id] = Combatant(who.id, read_combatant(table.game, data))
    if now != base != fight:
        who.counters = tuple(evolve(each, left=min(each.left, each.max)) for each in who.counters)
        table.rules.on_homecoming(table, who)
    return clashes


def _result(campaign: History[S], table: Table[S], command: Command, words: str) -> Result:
    after, said = table.freeze(), words.format(command.args["title"])
    differs = [Event(f"{each}.") for each in changes(campaign.table(), table)]
    events = (Event(said), *differs, *table.events)
    change = diff(campaign.game, campaign.encounter, after)
    step = Step(table.step, command, events=events, diff=change)
    return Result(Played(campaign.steps.store(step)), [step])
