"""The damage that needs no roll to hit, and the healing, that a power's entry spells out."""

from collections.abc import Sequence

from ..stats import Combatant, Table
from .attacks import more_effect_dice, roll_damage
from .consequences import Threat, bearer, endure, threaten
from .damage import Guard, heal, split
from .pushing import use_push
from .strikes import Strike, Swing, written_damage


def deal_without_a_roll(
    table: Table, who: Combatant, targets: Sequence[Combatant], strike: Strike, swing: Swing
) -> None:
    """The targets share one roll of damage, and each can answer it."""
    amount = roll_damage(table, who, strike, more_effect_dice(table, who, strike, swing))
    for target in targets:
        threaten(table, target, who)
        hit = bearer(table, target)
        sheltered = swing.cover == "sheltered" and hit is target
        guard = Guard(
            table, hit, split(table, hit, amount, strike.types, sheltered), swing.piercing
        )
        endure(guard, Threat(who, last=target is targets[-1]), protecting=hit is not target)


def heal_as_written(
    table: Table, who: Combatant, targets: Sequence[Combatant], healing: str, swing: Swing
) -> None:
    """The targets share one roll. A push adds a die like its first."""
    pushed = use_push(swing, "damage")
    dice = Strike("", "", (), (), *written_damage(healing)).damage(int(pushed))
    roll = table.roll("healing", dice, who, own=True)
    if roll.working or pushed:
        table.say(f"Healing: {roll}{' (+1 pushing)' if pushed else ''}.")
    for target in targets:
        heal(table, target, max(0, roll.total))
