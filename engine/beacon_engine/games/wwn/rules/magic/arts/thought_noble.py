"""The Thought Noble's arts."""

from beacon_engine.model.state import Effect, Ending
from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ... import health
from ..hooks import Attack, Cue, offered_if, on_attack, on_use
from ..use import Use
from .common import stabilize, way_of


@on_use("far-speech")
def far_speech(use: Use) -> None:
    use.apply()
    use.give(use.user)


@offered_if("hypercognition")
def may_be_by_int(cue: Cue) -> bool:
    return cue.command.args.get("attribute") in ("int", None)


@on_use("mind-over-matter")
def mind_over_matter(use: Use) -> None:
    user = use.user
    ways = {"heal": "1d6 hit points", "endure": "a day without sleep, or in any weather"}
    if user.stats.state == "dying":
        ways = {"stabilize": "stop dying"} | ways
    way = way_of(use, ways)
    if way == "stabilize":
        stabilize(use.table, user)
    elif way == "heal":
        use.heal(user, use.roll("healing", "1d6"))


@on_use("positive-association")
def positive_association(use: Use) -> None:
    for each in use.table.everyone:
        if (earlier := each.effect(use.power.gives)) and earlier.source == use.user.id:
            lift(use.table, each, earlier)
    use.apply()


@on_attack("foreseen")
def read_intent(table: Table, who: Combatant, attack: Attack) -> None:
    foreseen = who.effect("foreseen")
    if foreseen and foreseen.source == attack.target.id and attack.target.has("total-defense"):
        attack.hit = False


@on_use("thoughts-like-razors")
def thoughts_like_razors(use: Use) -> None:
    table, user, damage = use.table, use.user, use.damage
    for target in use.targets:
        if not use.saves(target):
            use.hurt(target, damage)
            continue
        health.hurt(table, user, damage // 4, what="backlash", harm="nonlethal", reducible=False)
        if table.started:
            ends = Ending("end", user.id)
            table.rules.give(table, user, Effect("backlash", "condition", ends=ends))
