"""A fight in a few lines, for the group's chat."""

from beacon_engine.history.history import History
from beacon_engine.model.state import S

from .players import audience
from .recap import escaped, last_fight, summary


def short_recap(history: History[S]) -> list[str]:
    """Only what the players know."""
    table = history.table()
    scores = summary(table, last_fight(history.steps), players=True)
    return [
        f"**{escaped(audience(table, players=True).title)}**",
        *(f"- {escaped(score.name)}: {escaped(score.ended)}" for score in scores),
    ]
