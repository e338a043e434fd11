"""Declaring, and spending Acts and Reacts."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Verbs
from beacon_engine.language.kinds import BY, TEXT, WHO, flag, optional
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.model.views import Suggestion
from beacon_engine.rules import effects
from beacon_engine.rules.combatant import names

from ..rules.budgets import add_bought, break_invisibility, spend
from ..rules.pushing import pay_for_push
from ..rules.strikes import Swing
from ..stats import Combatant, Table

VERBS = Verbs()
_ACTS = {
    "move": "advance or maneuver",
    "stand": "ends downed",
    "aim": "advantage on this turn's next ranged attack",
    "brace": "advantage on a React to strike a charging foe",
}
_WHAT = Kind(TEXT.read, lambda scope: [Suggestion(*pair) for pair in _ACTS.items()])


def player_characters(who: Sequence[Combatant], why: str) -> list[Combatant]:
    if not (pcs := [each for each in who if each.pc]):
        raise Refusal(f"{names(who)}: only PCs {why}. `set WHO pc=yes` makes one.")
    return pcs


def _declare(table: Table, who: Sequence[Combatant], rash: bool | None) -> None:
    """None flips each PC's choice."""
    monsters = (each for each in table.everyone if not each.pc and not each.stats.ambushing)
    late = table.phase in ("monsters", "cautious") or any(m.turns or m.begun for m in monsters)
    for each in player_characters(who, "choose between rash and cautious"):
        now = not each.stats.rash if rash is None else rash
        if late and now != each.stats.rash:
            table.warn("That is late: the monsters have begun.")
        each.stats = evolve(each.stats, rash=now)
        table.announce(f"{each} is {'rash' if now else 'cautious'}.", each)


@VERBS.declare("rash", "Go before the monsters, for one Act and one React", WHO)
def rash(table: Table, who: Sequence[Combatant]) -> None:
    _declare(table, who, rash=True)


@VERBS.declare("cautious", "Go after the monsters, with full budgets", WHO)
def cautious(table: Table, who: Sequence[Combatant]) -> None:
    _declare(table, who, rash=False)


@VERBS.declare(
    "flip",
    "Flip a PC between rash and cautious",
    WHO,
    key=Key("R", "selected", word="rash/cautious"),
)
def flip(table: Table, who: Sequence[Combatant]) -> None:
    _declare(table, who, rash=None)


@VERBS.declare("ambush", "Go first in round 1, with full budgets", WHO, flag("off", "call it off"))
def ambush(table: Table, who: Sequence[Combatant], off: bool = False) -> None:
    if table.round > 1 and not off:
        table.warn("An ambush belongs in round 1.")
    for each in who:
        each.stats = evolve(each.stats, ambushing=not off)
    table.announce_all("{}: no ambush." if off else "{}: ambushing.", who)


@VERBS.declare(
    "act",
    "Spend an Act",
    optional("what", _WHAT, "move, stand, aim, brace, or any words", many="text"),
    BY,
    key=Key("x", footer=True),
)
def act(table: Table, what: str = "", by: Combatant | None = None) -> None:
    who, word = table.actor(by), what.lower()
    spend(table, who, "act")
    table.say(f"{who} Acts{what and ': '}{what}.", who, public=f"{who} Acts.")
    if word == "stand":
        effects.lift(table, who, who.effect("downed"))
    elif word == "aim":
        ends = effects.with_this_turn(who) if who.begun else effects.with_the_round(table)
        effects.bestow(table, who, Effect("aiming", "boon", 1, ends=ends))
    elif word == "brace":
        effects.bestow(table, who, Effect("braced", "boon", 1, ends=effects.until_next_turn(who)))
    if word not in ("move", "advance", "maneuver"):
        break_invisibility(table, who)


@VERBS.declare(
    "react",
    "Spend a React",
    WHO,
    optional("what", TEXT, "any words", many="text"),
    key=Key("r", "selected"),
)
def react(table: Table, who: Sequence[Combatant], what: str = "") -> None:
    for each in who:
        spend(table, each, "react")
        table.say(f"{each} Reacts{what and ': '}{what}.", each, public=f"{each} Reacts.")


@VERBS.declare(
    "push",
    "Buy an Act for 1 stress, while slowed, dazed or stunned",
    WHO,
    flag("special", "pay with a special box (Battleborn)"),
)
def push(table: Table, who: Sequence[Combatant], special: bool = False) -> None:
    for each in who:
        if not any(map(each.has, ("slowed", "dazed", "stunned"))):
            table.warn(f"{each} is not slowed, dazed or stunned.")
        table.announce(f"{each} pushes for an Act.", each)
        pay_for_push(table, each, Swing(push=["act"], special=special))
        add_bought(each, "act", 1)
