"""How the attacks and powers on a sheet are listed."""

from beacon_engine.language.words import quote
from beacon_engine.model.views import (
    Move,
    Span,
    dim,
)

from ..book import Power
from ..rules.catalog import BASIC_MOVES
from ..rules.spells import stress_cost
from ..rules.standing import standing
from ..rules.strikes import Strike, every_strike
from ..stats import Combatant, Table, book

_COSTS = {
    "act": "Act",
    "react": "React",
    "either": "Act or React",
    "both": "Act + React",
    "two-acts": "2 Acts",
    "downtime": "Downtime",
}


def power_cost(power: Power, who: Combatant | None = None) -> str:
    stress = stress_cost(who, power) if who else power.stress
    return _COSTS[power.cost] + (f", {stress} stress" if stress and (who is None or who.pc) else "")


def _attack(strike: Strike) -> Move:
    name = strike.name or "unarmed"
    hits = "".join(f", {grant.effect}" for grant in strike.hit)
    deals = f"{strike.damage()} {'/'.join(strike.types)}{hits}"
    about = [Span(f" {strike.pool} vs {strike.vs[0].upper()}, {deals}")]
    return Move(name, "attack", f"with={quote(name)}", Span(name.capitalize(), "strong"), about)


def _power(table: Table, who: Combatant, name: str) -> Move:
    detail = who.stats.sheet.power(name)
    shown = f"{name}:{detail}" if detail else name
    if power := book(table).power.get(name):
        deals = f", {power.damage} {'/'.join(power.types)}".rstrip() if power.damage else ""
        heals = f", heals {power.healing}" if power.healing else ""
        cost = [dim(f" {power_cost(power, who)}{deals}{heals}")]
        aimed = power.target != "self"
        return Move(
            name,
            "power",
            quote(name),
            Span(shown, "accent"),
            cost,
            (),
            aimed,
            power.target == "ally",
        )
    if name in BASIC_MOVES:
        verb, _, words = BASIC_MOVES[name].partition(" ")
        return Move(name, verb, words, Span(shown), [dim(" basic move")], (), verb != "act")
    return Move(name, "power", quote(name), Span(shown), [dim(" by name only")], (), aimed=False)


def moves(table: Table, who: Combatant) -> list[Move]:
    known, key = standing(table, who).notes, ("listed moves", who.pc)
    if key not in known:
        powers = (_power(table, who, name) for name in who.stats.sheet.power_names)
        known[key] = (*map(_attack, every_strike(table, who)), *powers)
    return list(known[key])
