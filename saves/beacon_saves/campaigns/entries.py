"""What a campaign remembers of each fight, so that it can be listed without being opened."""

from pathlib import Path
from typing import NamedTuple

from beacon_engine.campaign.homecoming import places_of
from beacon_engine.history.history import History
from beacon_engine.model.data import Data
from beacon_engine.report.crowds import crowd

PREPARED, UNDER_WAY, DONE = "prepared", "under way", "done"


class Fight(NamedTuple):
    id: str
    path: Path
    title: str
    status: str
    round: int  # the one under way, or in which it ended
    foes: str
    used: float
    is_missing: bool
    is_owed: bool  # the campaign has yet to take in its `finish`, or the undoing of it


def status_of(history: History[object]) -> str:
    if history.encounter.fight.started:
        return UNDER_WAY
    return DONE if places_of(history, "start") else PREPARED


def entry_for(history: History[object], way: str, size: int) -> Data:
    """A file only ever grows, so while it has this size the entry is true."""
    state, finishes = history.encounter, places_of(history, "finish")
    return {
        "path": way,
        "size": size,
        "title": state.title,
        "status": status_of(history),
        "round": state.fight.round or (history.steps[finishes[-1]].round if finishes else 0),
        "foes": crowd([who.name for who in state.combatants.values() if who.side == "foes"]),
    }


def is_entry(value: object) -> bool:
    kinds = {"path": str, "size": int, "title": str, "status": str, "round": int, "foes": str}
    return isinstance(value, dict) and all(type(value.get(k)) is kind for k, kind in kinds.items())
