"""The Duelist's arts, where their keys are not enough."""

from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ... import morale
from ...conditions import is_burdened, is_favored
from ...contests import grapplers
from ...health import let_go
from ...moments import Attack, Blow, on_aim, on_attack, on_attacked, on_damage, on_power
from ..hooks import Cue, offered_if, on_use
from ..use import Use
from .marks import (
    has_from,
    has_just_saved,
    lift_all,
    note_target,
    put_on,
    throw_off,
    with_the_next_round,
)


@on_power("favored-weapon")
def _warn_of_armor(table: Table, who: Combatant, use: Use) -> None:
    """Every Duelist has this art, so it speaks for the rest."""
    if "duelist" in use.power.classes and is_burdened(table, who):
        table.warn(f"{who}'s arts fail in medium or heavy armor, or with a large shield.")


def _with_favored_weapon(table: Table, attack: Attack) -> bool:
    return not attack.ranged and is_favored(table, attack.by, attack.weapon)


@on_damage("blood-for-blood")
def _mark_the_debt(table: Table, who: Combatant, blow: Blow) -> None:
    if blow.by:
        put_on(table, blow.by, "blood-debt", who, with_the_next_round(table), max(1, blow.amount))


@on_use("blood-for-blood")
def _mark_a_debt_by_hand(use: Use) -> None:
    """`option` is the damage to repay."""
    owed = int(use.option) if use.option.isdecimal() and len(use.option) < 5 else 1
    for target in use.targets:
        _mark_the_debt(use.table, use.user, Blow(use.user, owed, target))


@on_attacked("blood-debt")
def _collect_the_debt(table: Table, who: Combatant, attack: Attack) -> None:
    debt = who.effect("blood-debt")
    if debt and debt.source == attack.by.id and _with_favored_weapon(table, attack):
        attack.least = debt.level or 0
        lift(table, who, debt)


@on_use("code-duello")
def _challenge(use: Use) -> None:
    lift_all(use.table, "challenged", use.user)
    use.give(use.targets[0])
    use.give(use.user, "dueling")


@on_aim("dueling", "challenged")
def _keep_to_the_code(table: Table, who: Combatant, attack: Attack) -> None:
    challenge = who.effect("challenged")
    duelist = table.find(challenge.source) if challenge else who
    if duelist is None or (attack.by is who and duelist is not who):
        return
    other = attack.target if attack.by is duelist else attack.by
    if duelist not in (attack.by, attack.target) or not has_from(other, "challenged", duelist):
        lift(table, duelist, duelist.effect("dueling"))
        lift_all(table, "challenged", duelist)


def _overawe(table: Table, who: Combatant, target: Combatant) -> None:
    note_target(table, who, "crushing-superiority", target)
    if target.pc:
        table.warn("PCs never check instinct.")
    else:
        morale.check_instinct(table, target, "check")


@on_attack("crushing-superiority")
def _overawe_on_a_hit(table: Table, who: Combatant, attack: Attack) -> None:
    _overawe(table, who, attack.target)


@on_use("crushing-superiority")
def _overawe_by_hand(use: Use) -> None:
    for target in use.targets:
        _overawe(use.table, use.user, target)


@on_damage("dodge-doom")
def _dive_clear(table: Table, who: Combatant, blow: Blow) -> None:
    blow.amount = 0 if has_just_saved(table, who) else blow.amount // 2


@on_use("unbindable")
def _wriggle_free(use: Use) -> None:
    table, user = use.table, use.user
    if user.has("grappled") and not use.option:
        for each in grapplers(table, user):
            let_go(table, each)
        lift(table, user, user.effect("grappled"))
    else:
        throw_off(use, user, "evasion")


@on_attack("scornful")
def _reroll_against_rabble(table: Table, who: Combatant, attack: Attack) -> None:
    most = 2 if who.stats.sheet.rank >= 8 else 1
    is_rabble = not attack.target.pc and 0 < (attack.target.stats.sheet.hd or 0) <= most
    if not attack.hit and is_rabble and _with_favored_weapon(table, attack):
        attack.hit = attack.reroll()


@offered_if("blood-for-blood")
def _was_hit(cue: Cue) -> bool:
    return "hit" in cue.words


@offered_if("crushing-superiority")
def _has_instinct(cue: Cue) -> bool:
    return cue.who.stats.state == "up" and cue.who.stats.sheet.inst is not None


@offered_if("dodge-doom")
def _may_be_a_blast(cue: Cue) -> bool:
    return "attack" not in cue.words
