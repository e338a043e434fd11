"""The Healer's arts. Those that improve Healing Touch are in `improvements.py`."""

from beacon_engine.model.state import Counter
from beacon_engine.rules import counters

from ....book import amounts
from ....stats import Combatant, Table
from ... import effort, health
from ...attack_rolls import AttackOptions
from ...attacks import make_attack
from ...strikes import unarmed_strike
from ..catalog import find
from ..hooks import Blow, Cue, offered_if, on_damage, on_use
from ..use import Use
from .common import commit_the_rest, cure

_TOUCH = "healing-touch"


def _wake_the_touch(use: Use) -> None:
    """Healing Touch must be paid for in this scene, however it is then used."""
    table, user = use.table, use.user
    touch = find(table, _TOUCH, "art", user).power
    if touch.effort and not use.free and not effort.committed_to(user, _TOUCH):
        effort.commit(table, user, effort.pool_for(user, touch.classes), touch.effort, _TOUCH)


@on_use("swift-healer")
def swift_healer(use: Use) -> None:
    if not (use.free or counters.counter_of(use.user, use.name)):
        counters.put(use.table, use.user, Counter(use.name, use.level - 1, use.level, "rest"))
    _wake_the_touch(use)
    use.apply()


@on_use("healers-knife")
def healers_knife(use: Use) -> None:
    table, user = use.table, use.user
    _wake_the_touch(use)
    for target in use.targets:
        if use.option == "unwary":
            use.hurt(target, use.damage)
            continue
        fist = unarmed_strike(table, user)
        touch = amounts.worked_out(use.power.damage, user.stats.sheet)
        bonus = fist.bonus + use.number(use.power.attack)
        knife = fist._replace(bonus=bonus, damage=f"{fist.damage}+{touch}")
        make_attack(table, user, target, knife, AttackOptions(free=True))


@on_use("final-repose")
def final_repose(use: Use) -> None:
    use.apply()
    if skill := use.number("{heal}"):
        for target in use.targets:
            use.give(target, "failing-body", level=skill)


def _fill_strain(table: Table, who: Combatant) -> None:
    health.add_strain(table, who, max(0, who.stats.sheet.strain_limit - who.stats.strain))


@on_use("limb-restoration")
def limb_restoration(use: Use) -> None:
    if not use.free:
        commit_the_rest(use)
    for target in use.targets:
        _fill_strain(use.table, target)


@on_use("purge-ailment")
def purge_ailment(use: Use) -> None:
    for target in use.targets:
        cure(use.table, target)


@on_use("revive-the-fallen")
def revive_the_fallen(use: Use) -> None:
    table = use.table
    for target in use.targets:
        if target.stats.state != "dead":
            table.warn(f"{target} is not dead.")
        elif target.has("doomed"):
            table.warn(f"{target} is doomed, and cannot be revived.")
        else:
            health.come_round(table, target, magic=True)
            _fill_strain(table, target)
            use.give(target, "unconscious", lasts="day")


@on_use("tireless-vigor")
def tireless_vigor(use: Use) -> None:
    if use.user.has(use.name):
        use.heal(use.user, 1)
    else:
        use.apply()


@on_damage("vital-furnace")
def vital_furnace(table: Table, who: Combatant, blow: Blow) -> None:
    if blow.amount >= who.stats.hp:
        table.warn("Vital furnace is only for a wound that leaves its user standing.")
    blow.amount = 0


@offered_if("vital-furnace", "iron-resolution")
def is_still_up(cue: Cue) -> bool:
    return cue.user.stats.state == "up"
