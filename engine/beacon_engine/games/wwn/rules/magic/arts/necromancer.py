"""The Necromancer's arts."""

from beacon_engine.language.kinds import read_number
from beacon_engine.model.errors import Refusal

from ....stats import Combatant, Table
from ... import effort, health
from ...conditions import is_undead
from ..hooks import Attack, Cue, offered_if, on_attacked, on_casting, on_use
from ..use import Use
from .common import is_dying, stabilize, way_of
from .high_mage import pass_by


@on_use("keeper-of-the-gate")
def keeper_of_the_gate(use: Use) -> None:
    table, user = use.table, use.user
    dying = [each for each in use.targets if is_dying(table, each)]
    if not dying:
        return
    ways = {"stabilize": "Effort for the day, and 1 System Strain each", "kill": "they die at once"}
    if way_of(use, ways) == "kill":
        for target in dying:
            use.give(target, "doomed")
            use.slay(target)
        return
    if not use.free:
        effort.commit(table, user, effort.pool_for(user, use.power.classes), "day", use.name)
    for target in dying:
        if health.can_take_strain(table, target, 1):
            stabilize(table, target)
            health.add_strain(table, target, 1)


@on_use("unliving-persistence")
def unliving_persistence(use: Use) -> None:
    for target in use.targets:
        stabilize(use.table, target)


@offered_if("keeper-of-the-gate", "unliving-persistence")
def can_be_saved(cue: Cue) -> bool:
    return cue.who.stats.state == "dying"


@on_use("life-bridge")
def life_bridge(use: Use) -> None:
    if len(use.targets) != 2:
        raise Refusal("Life bridge needs two targets: who gives, and then who gains.")
    donor, patient = use.targets
    asked = read_number(use.option, 1, 9999) if use.option else donor.stats.hp - 1
    moved = max(0, min(asked, donor.stats.hp, patient.stats.sheet.max_hp - patient.stats.hp))
    if not use.user.has(use.name):
        use.give(use.user, use.name, lasts="scene")
    health.hurt(use.table, donor, moved, reducible=False)
    use.heal(patient, moved)


@on_attacked("master-of-bones")
def foil_attack(table: Table, who: Combatant, attack: Attack) -> None:
    attack.hit, attack.no_shock = False, True


on_casting("master-of-bones")(pass_by)


@offered_if("master-of-bones")
def is_from_lesser_undead(cue: Cue) -> bool:
    foe, most = cue.by, 2 * cue.user.stats.sheet.rank
    reached = not cue.spell or cue.user in cue.targets
    return reached and foe is not None and is_undead(foe) and foe.stats.sheet.rank <= most


@on_use("red-harvest")
def red_harvest(use: Use) -> None:
    user = use.user
    ways = {"heal": f"1d6+{use.level} hit points", "hit": "+4 on the next hit roll"}
    if way_of(use, ways) == "heal":
        use.heal(user, use.roll("healing", "1d6+{level}"))
    else:
        use.give(user, use.name, lasts="scene")


@offered_if("red-harvest")
def has_died(cue: Cue) -> bool:
    return cue.who.stats.state == "dead" and not is_undead(cue.who)
