"""What may be done to a campaign: anything that needs no fight, back to the last homecoming."""

from collections.abc import Sequence

from beacon_engine.history.closed_steps import check_still_open
from beacon_engine.history.history import History, Result
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Played, QuestionOpened, Reworked, StoredStep, Undone
from beacon_engine.model.state import S

_NO_FIGHT = "A campaign is the time between fights. Make a fight for it, and start that."


def check_downtime(campaign: History[S], result: Result) -> None:
    """Refuse a change that would start a fight, bring in a foe, or undo what a fight brought."""
    match result.record:
        case QuestionOpened(pending) if pending.command.verb == "start":
            raise Refusal(_NO_FIGHT)
        case Played(step):
            _check_steps([step])
        case Reworked(replaces, steps):
            check_still_open(campaign.steps.stored[-replaces:])
            _check_steps(steps)
        case Undone(count):
            check_still_open([step for _, new in campaign.done[-count:] for step in new])


def _check_steps(steps: Sequence[StoredStep]) -> None:
    for path, old, new in (change for step in steps for change in step.get("diff", ())):
        if path[0] == "fight" and path[-1] == "started":
            raise Refusal(_NO_FIGHT)
        is_added = len(path) == 2 and path[0] == "combatants" and new
        if (is_added and new.get("side") != "party") or (path[2:] == ["side"] and old == "party"):
            raise Refusal(
                "A campaign holds the party alone. Say `pc` or `ally`; foes go in a fight."
            )
