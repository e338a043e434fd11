"""A step in which several attack at once, told target by target."""

from collections.abc import Sequence
from typing import NamedTuple

from beacon_engine.language.declare import VOLLEY
from beacon_engine.model.facts import CriticalHit, Damaged, Hit, Missed
from beacon_engine.model.state import S
from beacon_engine.model.steps import Step

from .crowds import crowd
from .gists import own_facts, short
from .step_changes import Past


class Share(NamedTuple):
    """What fell on one target."""

    target: str
    tally: str  # `1 of 2 hit for 7`
    dice: str  # each attack's total, and its damage roll: `9 miss, 18 hit 7`
    critical: bool


class Volley(NamedTuple):
    gist: str  # `Imp ×8: 5 hit for 21`
    shares: tuple[Share, ...]


def volley(past: Past[S], step: Step) -> Volley | None:
    facts = own_facts(step)
    rolls = [fact for fact in facts if isinstance(fact, Hit | Missed) and fact.by]
    attackers = set(step.command.args.get(VOLLEY, ()))
    if step.command.verb == "accept":
        attackers = {roll.by for roll in rolls}
    if len(attackers) < 2 or not (rolls := [roll for roll in rolls if roll.by in attackers]):
        return None
    dealt: dict[str, int] = {}
    for fact in facts:
        if isinstance(fact, Damaged) and fact.by in attackers:
            dealt[fact.who] = dealt.get(fact.who, 0) + fact.amount
    struck = {fact.who for fact in facts if isinstance(fact, CriticalHit) and fact.by in attackers}
    at: dict[str, list[Hit | Missed]] = {}
    for roll in rolls:
        at.setdefault(roll.who, []).append(roll)
    shares = tuple(
        Share(past.name(key), _count(own, dealt.get(key, 0)), _dice(step, own), key in struck)
        for key, own in at.items()
    )
    if len(shares) == 1:
        whom, amount = short(shares[0].target), dealt.get(rolls[0].who, 0)
        return Volley(_said(past, rolls, whom, amount), shares)
    return Volley(_said(past, rolls, "", sum(dealt.values())), shares)


def _count(rolls: Sequence[Hit | Missed], dealt: int) -> str:
    hits = sum(isinstance(roll, Hit) for roll in rolls)
    count = f"{hits} of {len(rolls)} hit" if rolls[1:] else "Hit" if hits else "Missed"
    if not dealt:
        return count
    return f"{count} for {dealt}" if hits else f"{count}, but {dealt} dealt"


def _dice(step: Step, rolls: Sequence[Hit | Missed]) -> str:
    def total(name: str, by: str | None) -> str:
        rolled = step.dice.get(f"{name}@{by}#1")
        return str(rolled[1]).replace("-", "−") if rolled else ""

    return ", ".join(
        f"{total('roll', roll.by)} hit {total('damage', roll.by)}".strip()
        if isinstance(roll, Hit)
        else f"{total('roll', roll.by)} miss".strip()
        for roll in rolls
    )


def _said(past: Past[S], rolls: Sequence[Hit | Missed], whom: str, dealt: int) -> str:
    names = [past.name(key) for key in dict.fromkeys(roll.by or "" for roll in rolls)]
    who, several = crowd([short(name) for name in names]), len(names) > 1
    hits, whom = sum(isinstance(roll, Hit) for roll in rolls), f" {whom}".rstrip()
    if not hits:
        said, deal = (f"{who} miss{whom}", "deal") if several else (f"{who} misses{whom}", "deals")
        return f"{said}, but {deal} {dealt}" if dealt else said
    count = f": {hits}" if len(rolls) > 1 else ""
    return f"{who}{count} hit{'s' if hits == 1 else ''}{whom}" + (f" for {dealt}" if dealt else "")
