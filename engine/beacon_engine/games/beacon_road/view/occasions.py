"""Which hit or roll an offer answers, in words."""

from beacon_engine.model.views import Occasion
from beacon_engine.rules.answering import occasion

from ..rules.played_hits import PlayedHit
from ..stats import Combatant, Table


def of_hit(table: Table, hit: PlayedHit) -> Occasion:
    who, by = table.find(hit.who), table.find(hit.by)
    if hit.protecting:
        words = f"{by} hits {who}" if by else f"{who} is hurt"
        words += f" for {table.find(hit.aimed_at)}"
    elif by:
        does = "hits" if hit.hit else "misses" if hit.missed else "hurts"
        does = "crits" if hit.critical else does
        words = f"{by} {does} {who}"
    else:
        words = f"{who} is hurt"
    return occasion(words, (who, by, table.find(hit.aimed_at)), hit.place, hit.damage, hit.fell)


def of_roll(who: Combatant) -> Occasion:
    return occasion(f"{who}'s roll", [who], -1)
