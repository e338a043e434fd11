"""A fight in a few lines of Markdown, for the group's chat."""

from collections.abc import Sequence

from beacon_engine.history.history import History
from beacon_engine.model.state import S
from beacon_engine.model.text import counted, listing
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label

from .course import Course
from .crowds import crowd_in_words
from .recap import escaped
from .turning_points import turning_points

MOST_LINES = 25
_MOST_POINTS = 9
_MOST_MEMBERS = 8


def short_recap(history: History[S]) -> list[str]:
    """The last fight in at most `MOST_LINES` lines. It holds only what the players know."""
    course = Course(history)
    head = [f"**{escaped(course.seen.title)}** · {_outcome(course)}"]
    foot = [*_part("The foes", _foes(course)), *_part("The party", _party(course))]
    room = MOST_LINES - len(head) - len(foot) - 2  # a blank line and a heading
    points = turning_points(course, min(room, _MOST_POINTS))
    told = [f"Round {point.round}: {point.text}" for point in points]
    return [*head, *_part("Turning points", told), *foot]


def _part(heading: str, items: Sequence[str]) -> list[str]:
    return ["", f"**{heading}**", *(f"- {escaped(item)}" for item in items)] if items else []


def _outcome(course: Course[S]) -> str:
    if not course.has_begun:
        return "The fight has not begun."
    if course.table.started:
        return f"Under way, in round {course.rounds}."
    standing = dict(course.standing)
    for shift in course.beats[-1].shifts:  # those who come round afterwards did not win it
        if shift.was and not shift.was.fights:
            standing[shift.who] = shift.was
    party, foes = (
        [each.fights for each in standing.values() if each.side == side]
        for side in ("party", "foes")
    )
    rounds = counted(course.rounds, "round")
    if party and not any(party):
        return f"Defeat in {rounds}." if any(foes) or not foes else f"Both sides fell in {rounds}."
    if party and foes and not any(foes):
        return f"Victory in {rounds}."
    return f"Ended after {rounds}."


def _foes(course: Course[S]) -> list[str]:
    fates: dict[str, list[str]] = {"Fell": [], "Out of the fight": [], "Still standing": []}
    for key, each in course.standing.items():
        if each.side == "foes" and (each.fights or key not in course.down_already):
            down = "Out of the fight" if each.state == "up" else "Fell"
            fates["Still standing" if each.fights else down].append(course.name(key))
    if not course.has_begun:
        fates = {"Facing the party": fates["Still standing"]}
    return [f"{fate}: {crowd_in_words(names, 6)}" for fate, names in fates.items() if names]


def _party(course: Course[S]) -> list[str]:
    """As it stands now. Of a large party, the dead, the fallen and the PCs keep their own lines."""
    state = course.table.state
    party = [who for who in course.seen.known if who.side == "party"]
    if len(party) <= _MOST_MEMBERS:
        return [_member(course, who) for who in party]
    party.sort(key=lambda who: (not who.pc, state(who) != "dead", state(who) == "up"))
    own, rest = party[: _MOST_MEMBERS - 1], party[_MOST_MEMBERS - 1 :]
    by_state: dict[str, list[str]] = {}
    for who in rest:
        by_state.setdefault(state(who), []).append(who.name)
    others = "; ".join(f"{crowd_in_words(names, 4)}: {how}" for how, names in by_state.items())
    return [*(_member(course, who) for who in own), others]


def _member(course: Course[S], who: Combatant[S]) -> str:
    state = course.table.state(who)
    if state == "dead":
        return f"{who.name}: dead"
    numbers = [state if state != "up" else "", course.seen.condition(who)]
    effects = listing([label(course.table, each) for each in course.seen.effects(who)], "and", 4)
    return f"{who.name}: " + "; ".join(filter(None, [", ".join(filter(None, numbers)), effects]))
