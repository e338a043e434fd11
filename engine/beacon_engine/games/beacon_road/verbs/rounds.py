"""Declaring, and spending Acts and Reacts."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import BY, TEXT, WHO, flag, optional
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import RoundStarted
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Command
from beacon_engine.model.views import Suggestion
from beacon_engine.rules import effects
from beacon_engine.rules.combatant import names

from ..rules.budgets import break_invisibility, buy, spend
from ..rules.modifiers import counts_as
from ..rules.pushing import pay_for_push
from ..rules.strikes import Swing
from ..stats import Combatant, Table, is_core

VERBS = Verbs()
_ACTS = {
    "move": "advance or maneuver",
    "stand": "ends downed",
    "aim": "advantage on this turn's next ranged attack",
    "brace": "advantage on a React to strike a charging foe",
}
_MOVES = ("move", "advance", "maneuver")
SPECIAL = flag("special", "a special box pays for one push, where an ability allows it")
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
    if word.partition(" ")[0] not in _MOVES:
        break_invisibility(table, who)
    elif counts_as(table, who, "rooted"):
        table.warn(f"{who} is rooted, and cannot move.")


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


def _has_reason_to_push(table: Table, who: Combatant) -> bool:
    if who.has("dazed") or who.has("stunned") or (who.has("slowed") and not is_core(table)):
        return True
    return any(harm.level == 3 for harm in who.stats.harm)


def _note_earlier_pushes(scope: Scope, command: Command) -> Command:
    """Add those who have pushed this round. The history knows them, so the state need not."""
    pushed: set[str] = set()
    for step in reversed(scope.steps if scope.table.started else ()):
        if step.facts_of(RoundStarted):
            break
        if step.command.verb == "push":
            pushed.update(step.command.args["who"])
    again = [each for each in command.args["who"] if each in pushed]
    return evolve(command, args=command.args | {"again": again}) if again else command


@VERBS.declare(
    "push",
    "Buy an Act for 1 stress, once a round, while dazed, stunned, slowed or severely harmed",
    WHO,
    SPECIAL,
    resolve=_note_earlier_pushes,
)
def push(
    table: Table, who: Sequence[Combatant], special: bool = False, again: Sequence[str] = ()
) -> None:
    for each in who:
        if not _has_reason_to_push(table, each):
            slowed = "" if is_core(table) else "slowed, "
            table.warn(f"{each} is not {slowed}dazed or stunned, and has no level 3 harm.")
        if each.id in again:
            table.warn(f"{each} has already pushed for an Act this round.")
        table.announce(f"{each} pushes for an Act.", each)
        pay_for_push(table, each, Swing(push=["act"], special=special))
        buy(table, each, "act")
