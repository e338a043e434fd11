"""Morale: when a check is due, and what it does. A group is one side's non-player characters."""

from collections.abc import Sequence

from beacon_engine.dice.notation import Dice
from beacon_engine.dice.odds import at_least, percent
from beacon_engine.model.state import Effect, Ending
from beacon_engine.rules.combatant import names
from beacon_engine.rules.effects import bestow

from ..stats import Combatant, Table
from .conditions import is_plain, reason_for
from .initiative import SIDES
from .modifiers import from_effects, modifiers_text, total_of

_UNSHAKABLE = 12
_REASONS = {1: "The first of the {} is down", 2: "Half the {} are down"}


def group(table: Table, side: str) -> list[Combatant]:
    return [who for who in table.everyone if who.side == side and not (who.pc or who.secret)]


def still_fighting(members: Sequence[Combatant]) -> list[Combatant]:
    return [who for who in members if who.stats.state == "up" and not who.has("fleeing")]


def discount_old_losses(table: Table) -> None:
    """Record how many were down before this fight, so that they do not count as losses."""
    for side in SIDES:
        for mark in ("shaken", "morale", "fallen"):
            table.marks.pop(f"{side}-{mark}", None)
        if fallen := sum(who.stats.state != "up" for who in group(table, side)):
            table.marks[f"{side}-fallen"] = fallen


def suggest_morale_check(table: Table) -> None:
    """Suggest a check at the first loss, and when half are down."""
    if not table.started:
        return
    for side in SIDES:
        members, earlier = group(table, side), table.marks.get(f"{side}-fallen", 0)
        down = sum([who.stats.state != "up" for who in members]) - earlier
        stage = 0 if down <= 0 else 2 if 2 * down >= len(members) - earlier else 1
        if stage > table.marks.get(f"{side}-shaken", 0) and still_fighting(members):
            table.marks |= {f"{side}-shaken": stage, f"{side}-morale": table.round}
            table.say(f"{reason(table, side)}: time to check morale.")


def reason(table: Table, side: str) -> str:
    return _REASONS[table.marks[f"{side}-shaken"]].format("allies" if side == "party" else side)


def is_due(table: Table, side: str) -> bool:
    """A suggestion that the GM passes over lapses after the next round."""
    since = table.marks.get(f"{side}-morale")
    return (
        since is not None and table.round <= since + 1 and bool(still_fighting(group(table, side)))
    )


def sides_due(table: Table) -> list[str]:
    return [side for side in SIDES if is_due(table, side)]


def morale_of(table: Table, who: Combatant) -> int | None:
    """Their ML, with what effects add. The fearless have one that 2d6 cannot pass."""
    ml = who.stats.sheet.ml
    if ml is None or is_plain(who):
        return ml
    if reason_for(table, who, "fearless"):
        return _UNSHAKABLE
    return ml + total_of(from_effects(table, who, "morale"))


def check_morale(table: Table, members: Sequence[Combatant], name: str = "roll") -> None:
    """Roll one 2d6 for all. Whoever's ML it passes flees."""
    scores = {who: ml for who in members if (ml := morale_of(table, who)) is not None}
    for who in members:
        table.marks.pop(f"{who.side}-morale", None)
    if unrated := [who for who in members if who not in scores]:
        table.warn(f"{names(unrated)}: no ML to fail. Give one with `set WHO ml=8`.")

    def odds(dice: Dice) -> str:
        return ", ".join(
            f"ML {ml} breaks {percent(at_least(dice, ml + 1))}" for ml in sorted({*scores.values()})
        )

    roll = table.roll(name, "2d6", prompt="Morale", odds=odds)
    broken = [who for who, ml in scores.items() if roll.total > ml]
    table.record_check("failure" if broken else "success", roll.total)
    against = ", ".join(map(str, sorted({*scores.values()}))) or "none"
    table.say(f"Morale: {roll} vs ML {against}.")
    for who, ml in () if table.unattended else scores.items():
        if reason := reason_for(table, who, "fearless"):
            table.say(f"{who} knows no fear ({reason}).")
        elif added := modifiers_text(from_effects(table, who, "morale")):
            table.say(f"{who}'s ML: {who.stats.sheet.ml}{added} = {ml}.")
    for who in broken:
        who.put(Effect("fleeing", "condition"))
    if broken:
        table.announce_all("Fleeing: {}.", broken)
    if holding := [who for who in members if who not in broken]:
        table.announce_all("Standing firm: {}.", holding)


def passes_instinct(table: Table, who: Combatant, name: str = "roll") -> bool:
    if who.stats.sheet.inst is None:
        table.warn(f"{who} has no Instinct to fail. Give one with `set WHO inst=5`.")
    score = who.stats.sheet.inst or 0

    def odds(dice: Dice) -> str:
        return f"{percent(1 - at_least(dice, score + 1))} to fail"

    roll = table.roll(name, "d10", who, prompt=f"{who}, Instinct {score}", odds=odds)
    outcome = "failure" if roll.total <= score else "success"
    table.report_check(who, "instinct", outcome, roll.total)
    table.say(f"{who}, instinct: {roll} vs {score}, {outcome}.")
    return outcome == "success"


def check_instinct(table: Table, who: Combatant, name: str = "roll") -> None:
    """Whoever fails acts on impulse."""
    if not passes_instinct(table, who, name):
        ends = Ending("end", who.id, under_way=who.begun)
        bestow(table, who, Effect("impulsive", "condition", ends=ends))
