"""Checks and saves, and the contest of a Search."""

from beacon_engine.dice.notation import plus
from beacon_engine.rules.effects import lift

from ..book import Score
from ..stats import Combatant, Table
from .attacks import attack_dice
from .harm import chance_of


def passes(
    table: Table,
    who: Combatant,
    score: Score,
    kind: str,
    target: int,
    roll_name: str = "roll",
    accuracy: int = 0,
) -> bool:
    """Roll d20 + a score, which must reach the target. `kind` is `check` or `save`."""
    what = f"{score.capitalize()} {kind}"
    roll = table.roll(
        roll_name,
        attack_dice(table, who.stats.sheet.score(score), accuracy),
        who,
        own=True,
        what=what,
        prompt=f"{who}'s {what} vs {target}",
        odds=lambda dice: f"{chance_of(dice, target)} to pass",
    )
    outcome = "success" if roll.total >= target else "failure"
    table.report_check(who, what, outcome, roll.total)
    said = f"{who}, {what}"
    table.say(f"{said}: {roll} vs {target}, {outcome}.", who, public=f"{said}: {outcome}.")
    return outcome == "success"


def search(table: Table, who: Combatant, sought: Combatant) -> None:
    """Mind against the Agility of one who hides. The searcher wins a tie."""
    if not sought.has("hidden"):
        table.announce(f"{who} learns {sought}'s scores and abilities.", who, sought)
        return
    unscored = who.stats.sheet.mind is None and sought.stats.sheet.agility is None
    called = table.supplied("mind", who) or table.supplied("agility", sought)
    if unscored and not called:
        table.say(
            f"Roll {who}'s Mind against {sought}'s Agility, and clear hidden on a success. "
            "With those scores on their sheets, the tracker does it."
        )
        return
    dice = plus("d20", sought.stats.sheet.score("agility"))
    hiding = table.roll("agility", dice, sought, own=True, prompt=f"{sought}'s Agility, to hide")
    table.say(f"{sought} hides with Agility: {hiding}.")
    if passes(table, who, "mind", "check", hiding.total, "mind"):
        lift(table, sought, sought.effect("hidden"))
