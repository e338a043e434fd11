"""The AMOUNT of `damage` and `heal`: halved, doubled or in full."""

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.text import fold, quoted
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

from .declare import Scope
from .joining import is_numeric
from .kinds import AMOUNT_OR_DICE, flag, needed

FULL = "full"
_SAME_AS = {"halved": "half", "doubled": "double"}
_SAYS_NOTHING = ("damage", "dmg", "hp", "points")


def _healing(word: str, scope: Scope) -> object:
    if fold(word) in ("max", "all"):
        raise Refusal(f"{quoted(word)} is not an amount. To heal to the maximum, write `full`.")
    return FULL if fold(word) == FULL else AMOUNT_OR_DICE.read(word, scope)


HEALING = needed(
    "amount",
    AMOUNT_OR_DICE._replace(
        read=_healing, suggestions=lambda scope: [Suggestion(FULL, "to the maximum")]
    ),
    "a number, dice rolled once for all, or full",
)
HALF_OR_DOUBLE = (
    flag("half", "half of it, rounded down, before resistance"),
    flag("double", "twice as much, before resistance"),
)


def amount_words(words: list[str], scope: Scope) -> list[str]:
    """After the amount, `halved` is `half`, and the last word of `5 fire damage` is left out."""
    after = next((at + 1 for at, word in enumerate(words) if is_numeric(word)), len(words))
    rest = (word for word in words[after:] if word.lower() not in _SAYS_NOTHING)
    return [*words[:after], *(_SAME_AS.get(word.lower(), word) for word in rest)]


def roll_amount(table: Table[S], amount: str, half: bool = False, double: bool = False) -> int:
    """Roll the AMOUNT of a verb such as `damage` or `heal`. It is never below 0."""
    if half and double:
        raise Refusal("Give either half or double, not both.")
    roll = table.roll("amount", amount)
    if roll.working:
        table.say(f"Rolled {roll}.")
    total = max(0, roll.total)
    changed = total // 2 if half else total * 2 if double else total
    if half or double:
        table.say(f"{total} {'halved' if half else 'doubled'} is {changed}.")
    return changed


def roll_healing(table: Table[S], amount: str) -> int | None:
    """None for `full`, which differs for each target."""
    return None if amount == FULL else roll_amount(table, amount)


def healing_for(table: Table[S], who: Combatant[S], rolled: int | None) -> int:
    """What `roll_healing` gave, or else all the hit points that WHO lacks."""
    left, most = table.rules.health(who) or (0, 0)
    return max(0, most - left) if rolled is None else rolled
