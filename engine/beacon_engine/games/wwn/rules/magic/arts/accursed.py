"""The Accursed's arts, where their keys are not enough."""

from beacon_engine.model.state import Effect
from beacon_engine.rules import counters
from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table, book
from ... import effort, health
from ...budgets import update_round
from ...moments import Attack, on_aim, on_power
from ...strikes import strike_of
from ..hooks import Cue, offered_if, on_use
from ..use import Use
from .common import way_of
from .marks import is_hostile, lift_all


@on_power("dire-pact")
def _dire_pact(table: Table, who: Combatant, use: Use) -> None:
    if "accursed" in use.power.classes:
        use.save_modifiers.append(("dire-pact", -who.stats.sheet.skill_in("magic")))
        use.strain_if_saved = 1


@on_use("pacted-protection")
def _choose_an_energy(use: Use) -> None:
    table, user = use.table, use.user
    energies = book(table).effects["pacted"].details
    energy = way_of(use, {each: f"against {each}" for each in energies})
    lift(table, user, user.effect("pacted"))
    table.rules.give(table, user, Effect("pacted", "boon", detail=energy))


@on_use("rob-vitality")
def _rob_vitality(use: Use) -> None:
    table, user = use.table, use.user
    for target in use.targets:
        if not use.saves(target):
            use.give(target)
            if table.started:
                update_round(user, main=user.stats.round.main + 1)
                table.announce(f"{user} gains a Main action.", user)


@on_use("scourging-curse")
def _one_curse_at_a_time(use: Use) -> None:
    lift_all(use.table, use.power.gives, use.user)
    use.apply()


@on_use("sorcerous-battery")
def _give_back_a_casting(use: Use) -> None:
    for target in use.targets:
        castings = counters.counter_of(target, effort.CASTINGS)
        if castings and castings.left < castings.max:
            counters.change(use.table, target, castings, 1)
        else:
            use.table.warn(f"{target} has no spent casting to get back.")


@on_use("soul-consumption")
def _consume_a_soul(use: Use) -> None:
    """Most victims are dead already. If none is named, it is a foe who fell dying this round."""
    foes = [each for each in health.dying(use.table) if each.side != use.user.side]
    for target in use.targets or [each for each in foes if not each.stats.rounds_down][-1:]:
        if target.stats.state == "up":
            use.table.warn(f"{target} has not been felled.")
        elif target.stats.state != "dead":
            use.slay(target)
    use.heal(use.user, use.roll("healing", "1d6+{level}"))
    if use.user.stats.strain:
        health.add_strain(use.table, use.user, -1)


@on_aim("vanished")
def _appear_to_attack(table: Table, who: Combatant, attack: Attack) -> None:
    if attack.by is who:
        lift(table, who, who.effect("vanished"))


@on_power("vanished")
def _appear_to_cast(table: Table, who: Combatant, use: Use) -> None:
    if use.kind == "spell" or is_hostile(use):
        lift(table, who, who.effect("vanished"))


@on_use("weeping-wounds")
def _wounds_never_stack(use: Use) -> None:
    for target in use.targets:
        if target.has(use.power.gives):
            use.table.warn(f"{target}'s wounds already weep, and a second curse adds nothing.")
        else:
            use.affect(target)


@offered_if("weeping-wounds")
def _may_weep(cue: Cue) -> bool:
    return cue.who.stats.state == "up" and not cue.who.has("weeping")


@offered_if("soul-consumption")
def _felled_by_blade_or_bolt(cue: Cue) -> bool:
    if "attack" not in cue.words:
        return False
    strike = strike_of(cue.table, cue.user, cue.command.args.get("with", ""))
    return strike.name.startswith("accursed-")
