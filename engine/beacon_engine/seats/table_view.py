"""What every phone shows: the order, the clocks and the public log."""

from collections.abc import Sequence

from beacon_engine.history.history import History
from beacon_engine.model.data import Data
from beacon_engine.model.state import S
from beacon_engine.report.at_a_glance import (
    badges,
    latest_steps,
    moments,
    still_to_go,
    turn_mark,
    what_is_on,
)
from beacon_engine.report.crowds import gathered, group_name
from beacon_engine.report.players import Players, players_of
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.turns import is_over

from .aliases import Aliases
from .spans import spans

_LOG_LINES = 40


def table_view(
    history: History[S], alias: Aliases, veiled: bool = False, titled: bool = False
) -> Data:
    """If `veiled`, it has the party and nothing else, not even the title unless `titled`."""
    seen = players_of(history, veiled)
    table = seen.public
    party: Data = {
        "title": seen.title if titled or not veiled else "",
        "game": table.game.title,
        "started": False,
        "over": False,
        "round": 0,
        "phase": "",
        "turn": "",
        "acting": [],
        "next": [],
        "order": _order(seen, alias),
        "clocks": [],
        "moments": [],
        "log": [],
        "characters": [{"id": alias(who.id), "name": who.name} for who in seen.characters],
    }
    return party if veiled else party | _fight(seen, alias)


def _fight(seen: Players[S], alias: Aliases) -> Data:
    table = seen.public
    return {
        "started": table.started,
        "over": is_over(table, seen.steps),
        "round": table.round,
        "phase": (table.phase or "").replace("-", " "),
        "turn": what_is_on(seen),
        "acting": [alias(who.id) for who in seen.acting],
        "next": [{"id": alias(row[0].id), "name": group_name(row)} for row in still_to_go(seen)],
        "clocks": [
            {"name": clock.name, "filled": clock.filled, "segments": clock.segments}
            for clock in seen.clocks
        ],
        "moments": [[each.text.strip(), each.tone] for each in moments(seen) if each.text.strip()],
        "log": _log(seen),
    }


def _order(seen: Players[S], alias: Aliases) -> list[Data]:
    """Outside a fight there is no order yet, only the two sides."""
    if seen.table.started and not seen.veiled:
        everyone = seen.table.combatants
        parts = [(s.title, s.current, [everyone[key] for key in s.ids]) for s in seen.sections]
    else:
        sides = ("party", "foes")
        parts = [(side, False, [who for who in seen.known if who.side == side]) for side in sides]
    return [
        {
            "title": title[:1].upper() + title[1:],
            "current": current,
            "rows": _rows(seen, alias, members),
        }
        for title, current, members in parts
        if members
    ]


def standing(seen: Players[S], alias: Aliases, who: Combatant[S]) -> Data:
    """Who someone is and how they fare. Only the party's numbers are given."""
    health = seen.health(who)
    return {
        "id": alias(who.id),
        "name": who.name,
        "state": seen.table.rules.state(who),
        "vitals": spans(seen.vitals(who)),
        "health": list(health) if health else None,
    }


def _rows(seen: Players[S], alias: Aliases, members: Sequence[Combatant[S]]) -> list[Data]:
    """Those of a group whom the players cannot tell apart share the row of the first."""
    rows = []
    for group in gathered(members):
        alike: dict[str, tuple[Data, list[Combatant[S]]]] = {}
        for who in group:
            row = _row(seen, alias, who)
            alike.setdefault(repr(row | {"id": "", "name": ""}), (row, []))[1].append(who)
        rows += [row | {"name": group_name(same)} for row, same in alike.values()]
    return rows


def _row(seen: Players[S], alias: Aliases, who: Combatant[S]) -> Data:
    return standing(seen, alias, who) | {
        "side": who.side,
        "pc": who.pc,
        "mark": turn_mark(seen, who),
        "badges": [[each.text, each.tone] for each in badges(seen, who)],
    }


def _log(seen: Players[S]) -> list[Data]:
    lines: list[Data] = []
    for events in latest_steps(seen):
        lines[:0] = [
            {"text": event.text, "tone": event.tone if event.tone in ("turn", "round") else ""}
            for event in events
        ]
        if len(lines) >= _LOG_LINES:
            break
    return lines[-_LOG_LINES:]
