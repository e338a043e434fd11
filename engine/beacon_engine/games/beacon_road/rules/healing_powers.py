"""The powers that heal, or move ills from one creature to another."""

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import pick
from beacon_engine.rules import effects

from ..stats import Combatant, Table
from .budgets import take_stress
from .damage import heal, hurt, split
from .defending import choose_detail
from .healing_dice import roll_healing, roll_recovery_dice
from .powers import PowerUse, play_as_written
from .wounds import afflict

MOST_STRESS_MOVED = 3


def inner_flame(use: PowerUse) -> None:
    amount = roll_healing(use.table, use.who, "healing", "d4", "damage" in use.swing.push)
    for target in use.targets:
        heal(use.table, target, amount)
    play_as_written(use)


def cleanse(use: PowerUse) -> None:
    table = use.table
    for target in use.targets:
        ills = {e.key: e for e in target.effects if e.kind in ("wound", "condition")}
        if not ills:
            raise Refusal(f"{target} has no wound or ill condition to cleanse.")
        worst_first = [e.key for e in sorted(ills.values(), key=lambda e: -(e.level or 0))]
        chosen = choose_detail(table, use.who, use.name, worst_first, "take")
        effects.lift(table, target, ills[chosen])


def _what_moves(use: PowerUse, giver: Combatant) -> str:
    """A wound's key, `recovery`, `stress` or `stress:N`."""
    options = [*(e.key for e in giver.effects if e.kind == "wound"), "recovery", "stress"]
    amounts = [f"stress:{n + 1}" for n in range(MOST_STRESS_MOVED)]
    if typed := use.table.supplied_choice("take", use.who):
        known = [*options, *amounts] if ":" in typed else options
        return pick(typed, known, "choice for take called")
    less = amounts[: max(0, min(giver.stats.stress, MOST_STRESS_MOVED) - 1)]
    return choose_detail(use.table, use.who, use.name, [*options, *less], "take")


def _move_stress(table: Table, giver: Combatant, taker: Combatant, wanted: int) -> None:
    amount = min(wanted or MOST_STRESS_MOVED, giver.stats.stress)
    if amount < (wanted or 1):
        table.warn(f"{giver} has {f'only {amount}' if amount else 'no'} stress to move.")
    take_stress(table, giver, -amount)
    take_stress(table, taker, amount)
    if amount and not taker.pc:
        table.say(f"{taker} is no PC, so that stress is simply gone.")


def _pass_on(use: PowerUse, giver: Combatant, taker: Combatant) -> None:
    """Move a wound or stress to the taker, or heal the giver at the taker's cost."""
    table, chosen = use.table, _what_moves(use, giver)
    kind, _, amount = chosen.partition(":")
    if chosen == "recovery":
        take_stress(table, giver, 1)
        rolled = roll_recovery_dice(table, giver, "damage" in use.swing.push)
        recovered = heal(table, giver, rolled)
        if taker is use.who:
            hurt(table, taker, split(table, taker, rolled, ()), use.who)
        else:
            use.deal(taker, recovered, "entropic")
    elif kind == "stress":
        _move_stress(table, giver, taker, int(amount or 0))
    else:
        wound = next(e for e in giver.effects if e.kind == "wound" and e.key == chosen)
        effects.lift(table, giver, wound)
        afflict(table, taker, wound)


def inhale(use: PowerUse) -> None:
    for target in use.targets:
        _pass_on(use, target, use.who)


def exhale(use: PowerUse) -> None:
    for blow in use.attack(use.targets):
        if blow.beaten:
            _pass_on(use, use.who, blow.target)
