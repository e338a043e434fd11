"""What a search comes back with: proposals, or why there are none."""

from collections.abc import Sequence

from beacon_engine.history.history import History
from beacon_engine.model.data import Data
from beacon_engine.model.frozen import frozen
from beacon_engine.model.state import S
from beacon_engine.model.text import listing

from ..results import Forecast
from .bands import off_middle
from .kinds import Kind, kinds_present


@frozen
class Foes:
    """How many of one kind there are, and would be."""

    name: str
    before: int
    after: int
    wave: int | None = None


@frozen
class Proposal:
    commands: list[str]
    foes: list[Foes]
    forecast: Forecast  # of fights that had no part in choosing it
    is_sure: bool  # if not, it lies near an edge of its band

    def as_json(self) -> Data:
        forecast = self.forecast.as_json()
        figures = ("rating", "party_wins", "pc_down", "pc_dead", "rounds", "fights")
        foes = [{"name": each.name, "count": each.after} for each in self.foes if each.after]
        told = {name: forecast[name] for name in figures}
        return {"commands": self.commands, **told, "sure": self.is_sure, "foes": foes}


@frozen
class Answer:
    proposals: list[Proposal]
    why: str = ""
    fights: int = 0  # played in all

    def as_json(self) -> Data:
        why = {} if self.proposals else {"why": self.why}
        return {"proposals": [each.as_json() for each in self.proposals], **why}


def why_not(history: History[S], has_names: bool) -> str:
    """Why there is nothing to search for. Empty if there is."""
    table = history.shown
    if table.started:
        return "The fight is under way, and a roster is built only before it starts."
    if history.pending:
        return "A question is open. Give an `answer`, or `cancel` it."
    if not any(who.side == "party" and table.rules.fights_on(who) for who in table.everyone):
        return "There is no party to build for. Bring in a PC with `add`."
    if not (has_names or kinds_present(history)):
        return "There are no foes to build on. Bring one in with `add`, or name one to draw on."
    return ""


def out_of_reach(
    rating: str, tried: Sequence[Forecast], is_spent: bool, present: Sequence[Kind]
) -> str:
    """Why no roster that was tried has the rating."""
    offs = {off_middle(each, rating): each.rating for each in tried}
    none = f"No roster was found that is {rating}."
    if is_spent:
        return f"{none} The search used up its fights. Bring the foes nearer to it, and try again."
    if offs and max(offs) < 0 and offs[max(offs)] != rating:
        return f"{none} The hardest one tried is {offs[max(offs)]}. Draw on a stronger creature."
    if offs and min(offs) > 0 and offs[min(offs)] != rating:
        pinned = listing((kind.name for kind in present if kind.pinned), "and")
        fix = f"Triggers need {pinned} to stay." if pinned else "Draw on a weaker creature."
        return f"{none} The easiest one tried is {offs[min(offs)]}. {fix}"
    return (
        f"{none} One foe more or fewer leaps past it. Draw on a weaker creature, for finer steps."
    )
