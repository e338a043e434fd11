"""Which powers shield against an attack."""

from ..book import Power
from ..stats import Table, conditions


def is_shielding(table: Table, power: Power) -> bool:
    """Whether it is a React that only raises a defense or gives resistance, as Protect is."""
    if power.cost not in ("react", "either") or power.target == "foe" or power.vs or power.harms:
        return False
    rules = (conditions(table)[grant.effect] for grant in power.always)
    return any(
        rule.resists or rule.reduction or max(rule.defense, rule.iron, rule.ward, rule.grit) > 0
        for rule in rules
    )
