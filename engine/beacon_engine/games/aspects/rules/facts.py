"""The game's own facts."""

from beacon_engine.model.facts import CombatantFact
from beacon_engine.model.frozen import frozen


@frozen
class Dodged(CombatantFact):
    """They rolled Mobility against a strike of `by`'s, whatever came of it."""

    tag = "dodged"
    by: str

    @property
    def remark(self) -> str:
        return "dodge roll"


OWN_FACTS = (Dodged,)
