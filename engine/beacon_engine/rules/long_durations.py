"""Durations of over an hour, in a game that says how many rounds an hour has."""

from beacon_engine.model.state import Ending, S

from .table import Table


def this_round(table: Table[S]) -> int:
    """Before the fight, durations count from round 1."""
    return table.round if table.started else 1


def rounds_left(table: Table[S], ends: Ending) -> int:
    return 0 if ends.round is None else ends.round - this_round(table)


def is_long(table: Table[S], ends: Ending | None) -> bool:
    """Whether it was given for over an hour, and so outlasts a fight."""
    hour = table.rules.rounds_an_hour
    return bool(ends and hour and (ends.long or rounds_left(table, ends) > hour))


def _count(number: int, unit: str) -> str:
    if number == 1:
        return "an hour" if unit == "hour" else f"a {unit}"
    return f"{number} {unit}s"


def time_left(table: Table[S], ends: Ending) -> str:
    """A long duration to the nearest hour, such as `a day and 2 hours`; its last in minutes."""
    hours = rounds_left(table, ends) / table.rules.rounds_an_hour
    if (minutes := round(60 * hours)) < 60:
        return _count(max(1, minutes), "minute")
    days, odd_hours = divmod(round(hours), 24)
    if (days, odd_hours) == (7, 0):
        return "a week"
    parts = ((days, "day"), (odd_hours, "hour"))
    return " and ".join(_count(number, unit) for number, unit in parts if number)
