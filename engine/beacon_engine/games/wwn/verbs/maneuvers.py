"""Shoving, grappling and shattering shields: a hit that deals no damage, then an opposed check."""

from beacon_engine.language.declare import Verbs
from beacon_engine.language.kinds import BY, ONE, ONE_WHO, ROLL, flag, named, one_of, optional
from beacon_engine.model.errors import Refusal
from beacon_engine.rules.effects import lift

from ..rules.attack_rolls import AttackOptions, roll_to_hit
from ..rules.attacks import begin_attack, report_hit_or_miss
from ..rules.budgets import spend
from ..rules.conditions import give_effect
from ..rules.contests import contest, grapplers, target_after_screens, victim_of
from ..rules.health import let_go
from ..rules.modifiers import Modifier, has_shield, signed
from ..rules.strikes import Strike, strike_of, unarmed_strike
from ..stats import Combatant, Table
from .fighting import MOD

VERBS = Verbs()
_SIZES = {"large": -2, "huge": -4, "quadruped": -4}
_SIZE = named(
    "size",
    one_of("size", {name: f"{signed(n)} on the check" for name, n in _SIZES.items()}),
    "the target's: large −2, huge or quadruped −4",
)
_CONTEST = ("check", "oppose")


def _size(size: str) -> list[Modifier]:
    return [(size, _SIZES[size])] if size else []


def _roll_to_reach(
    table: Table, who: Combatant, target: Combatant, does: str, strike: Strike, mod: int
) -> Combatant | None:
    """Pay for the maneuver and roll to hit. Returns whom it hits: the target, a screen or None."""
    if target is who:
        raise Refusal(f"{who} needs someone else to do that to. Name the target.")
    options = begin_attack(table, who, strike, AttackOptions(mod=mod))._replace(ranged=False)
    target = target_after_screens(table, who, target)
    hit, _ = roll_to_hit(table, who, target, strike._replace(traits=()), options, does)
    report_hit_or_miss(table, who, target, hit)
    return target if hit else None


@VERBS.declare(
    "shove",
    "Push someone back 10 feet, or knock them prone",
    ONE_WHO,
    ROLL,
    BY,
    flag("prone", "knock them down instead"),
    _SIZE,
    MOD,
    rolls=("roll", *_CONTEST),
)
def shove(
    table: Table,
    who: Combatant,
    by: Combatant | None = None,
    prone: bool = False,
    size: str = "",
    mod: int = 0,
) -> None:
    actor = table.actor(by)
    if not (target := _roll_to_reach(table, actor, who, "shoves", strike_of(table, actor), mod)):
        return
    if not contest(table, actor, [target], _size(size), skills=("punch", "exert")):
        table.announce(f"{target} stands firm.", target)
    elif prone:
        give_effect(table, target, "prone", actor)
    else:
        table.announce(f"{target} is pushed back, up to 10 feet.", target)


@VERBS.declare(
    "grapple",
    "Seize someone, to hurt them as each round ends",
    ONE_WHO,
    ROLL,
    BY,
    _SIZE,
    MOD,
    rolls=("roll", *_CONTEST),
)
def grapple(
    table: Table, who: Combatant, by: Combatant | None = None, size: str = "", mod: int = 0
) -> None:
    actor = table.actor(by)
    if not (
        target := _roll_to_reach(table, actor, who, "grabs at", unarmed_strike(table, actor), mod)
    ):
        return
    if contest(table, actor, [target], _size(size)):
        give_effect(table, target, "grappled", actor)
    else:
        table.announce(f"{target} twists away.", target)


@VERBS.declare(
    "escape",
    "Spend the Main to break a grapple, against every grappler",
    optional("who", ONE, "who struggles, if not the active combatant"),
    BY,
    _SIZE._replace(help="their own, against the grapplers: large −2, huge or quadruped −4"),
    rolls=_CONTEST,
)
def escape(
    table: Table, who: Combatant | None = None, by: Combatant | None = None, size: str = ""
) -> None:
    actor = table.actor(who or by)
    if not actor.has("grappled"):
        raise Refusal(f"{actor} is not grappled, so there is nothing to escape.")
    spend(table, actor, "main")
    if contest(table, actor, grapplers(table, actor), against=_size(size)):
        lift(table, actor, actor.effect("grappled"))
    else:
        table.announce(f"{actor} is held fast.", actor)


@VERBS.declare(
    "drag",
    "Spend the Main to move a grappled foe 10 feet, or throw them",
    BY,
    flag("throw", "they land prone, 5 feet away"),
    _SIZE,
    rolls=_CONTEST,
)
def drag(table: Table, by: Combatant | None = None, throw: bool = False, size: str = "") -> None:
    actor = table.actor(by)
    if not (victim := victim_of(table, actor)):
        raise Refusal(f"{actor} holds nobody. Seize someone with `grapple`.")
    spend(table, actor, "main")
    if not contest(table, actor, [victim], _size(size), ties_lose=True):
        table.announce(f"{victim} slips out of {actor}'s hold.", victim, actor)
        let_go(table, actor)
    elif throw:
        table.announce(f"{actor} throws {victim} 5 feet.", actor, victim)
        lift(table, victim, victim.effect("grappled"))
        give_effect(table, victim, "prone", actor)
    else:
        table.announce(f"{actor} drags {victim} up to 10 feet.", actor, victim)


@VERBS.declare(
    "shatter",
    "Break a shield with a hewing or crushing blow",
    ONE_WHO,
    ROLL,
    BY,
    MOD,
    rolls=("roll", *_CONTEST),
)
def shatter(table: Table, who: Combatant, by: Combatant | None = None, mod: int = 0) -> None:
    actor = table.actor(by)
    if not has_shield(who):
        raise Refusal(f"{who} has no shield to shatter. `set WHO shield=yes` gives one.")
    if not (target := _roll_to_reach(table, actor, who, "hews at", strike_of(table, actor), mod)):
        return
    braced = [("shield", 1)]
    if has_shield(target) and contest(table, actor, [target], against=braced, skills=("stab",)):
        give_effect(table, target, "shieldless", actor)
    else:
        table.announce(f"{target} comes to no harm.", target)
