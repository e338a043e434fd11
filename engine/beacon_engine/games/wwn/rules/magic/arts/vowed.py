"""The arts of the Vowed. Their fists' figures are in the class's own table."""

from ....stats import Combatant, Table
from ...attack_rolls import AttackOptions
from ...attacks import make_attack
from ...conditions import helpless, reason_for
from ...strikes import strike_of
from ..hooks import Blow, Cue, offered_if, on_damage, on_use
from ..use import Use
from .common import commit_the_rest, cure, way_of

_DISGUISES = ("sneak", "perform", "convince")


@on_use("brutal-counter")
def brutal_counter(use: Use) -> None:
    table, user = use.table, use.user
    for target in use.targets:
        make_attack(table, user, target, strike_of(table, user), AttackOptions(free=True))


@offered_if("brutal-counter")
def is_in_reach(cue: Cue) -> bool:
    return cue.is_melee and cue.user.stats.state == "up"


@offered_if("hurling-throw")
def can_be_thrown(cue: Cue) -> bool:
    return cue.is_melee and cue.who.stats.state == "up" and not cue.who.has("prone")


@on_damage("leap-of-the-heavens")
def land_softly(table: Table, who: Combatant, blow: Blow) -> None:
    blow.amount = 0


@offered_if("leap-of-the-heavens")
def may_be_a_fall(cue: Cue) -> bool:
    return cue.command.verb == "damage"


@offered_if("mob-justice")
def is_a_new_mob(cue: Cue) -> bool:
    crowd = len(cue.table.opponents(cue.user)) > 1
    return crowd and cue.is_melee and not cue.user.has("mob-justice")


@on_use("purified-body")
def purified_body(use: Use) -> None:
    ways = {"cure": "a poison or a disease", "endure": "a day without sleep, food, water or air"}
    if way_of(use, ways) == "cure":
        cure(use.table, use.user)


@on_use("revivifying-breath")
def revivifying_breath(use: Use) -> None:
    if not (use.user.stats.hp or use.free):
        commit_the_rest(use)
    use.apply()


@on_use("shattering-strike")
def shattering_strike(use: Use) -> None:
    table = use.table
    for target in use.targets:
        if not (helpless(table, target) or reason_for(table, target, "no_move")):
            table.warn(f"{target} must be unable to move, or the blow is useless.")
        use.affect(target)


@offered_if("unobtrusive-step")
def may_be_stealth(cue: Cue) -> bool:
    return cue.command.verb == "check" and cue.command.args.get("using", "sneak") in _DISGUISES
