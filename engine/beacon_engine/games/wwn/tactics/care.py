"""Tending the dying in a fight, and the wounded after it."""

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import at_least
from beacon_engine.rules.counters import counter_of

from ..rules import effort, health
from ..rules.budgets import update_round
from ..rules.checks import check_dice
from ..rules.conditions import reason_for
from ..rules.focus_uses import level_of
from ..rules.tending import give_first_aid, heal_skill, stabilize
from ..stats import Combatant, Table
from .kits import can_act, kit_of

_A_LIFE = 6  # in hit points of harm forgone, for each round that the patient has lain
_STRAIN_KEPT = 2  # for being healed in the next fight
_WORTH_TREATING = 3  # hit points missing


def _chance(table: Table, medic: Combatant, patient: Combatant) -> float:
    bonus = (heal_skill(table, medic) or 0) + medic.stats.sheet.mod("dex", "int")
    dice, _ = check_dice(table, medic, ("heal",))
    return at_least(parse_dice(dice), patient.stats.stabilize_difficulty - bonus)


def patient_of(table: Table, medic: Combatant) -> Combatant | None:
    """The ally nearest death whom nobody has tended this round."""
    untended = [e for e in health.dying(table) if e.side == medic.side and not e.stats.round.tended]
    return max(untended, key=lambda each: each.stats.rounds_down, default=None)


def worth_of_tending(table: Table, medic: Combatant, patient: Combatant) -> float:
    return _chance(table, medic, patient) * _A_LIFE * (1 + patient.stats.rounds_down)


def tends_for_free(medic: Combatant) -> bool:
    focus = "gifted-chirurgeon"
    return bool(level_of(medic, focus)) and focus not in medic.stats.round.foci_used


def patch_up(table: Table) -> None:
    """Magic that costs nothing for the day, then stabilizing, then first aid."""
    party = [who for who in table.everyone if who.side == "party"]
    medics = [who for who in party if can_act(table, who)]
    if not medics:
        return
    for patient in sorted(party, key=lambda who: who.stats.hp):
        for medic in medics:
            _heal_by_magic(table, medic, patient)
        best = max(medics, key=lambda who: _chance(table, who, patient))
        while patient.stats.state == "dying":
            update_round(patient, tended=False)
            stabilize(table, best, patient)
            if patient in health.dying(table):
                health.bleed_out(table, patient)
        best = max(
            medics, key=lambda w: (level_of(w, "gifted-chirurgeon"), heal_skill(table, w) or 0)
        )
        while _needs_care(table, patient, strain=1):
            give_first_aid(table, best, [patient])
        if patient.stats.state in ("stable", "out"):
            health.come_round(table, patient)
    for medic in medics:
        effort.end_scene(table, medic)


def _needs_care(table: Table, who: Combatant, strain: int) -> bool:
    stats = who.stats
    room = stats.sheet.strain_limit - stats.strain - (_STRAIN_KEPT if stats.hp else 0)
    is_hurt = not stats.hp or stats.sheet.max_hp - stats.hp >= _WORTH_TREATING
    can_mend = stats.state != "dead" and not reason_for(table, who, "no_healing")
    return is_hurt and can_mend and (not strain or strain <= room)


def _heal_by_magic(table: Table, medic: Combatant, patient: Combatant) -> None:
    """What is counted by the day is spent only on the dying."""
    for option in kit_of(table, medic).options:
        from .casting import Plan, carry_out
        from .powers import is_fit_for, is_ready

        power = option.known.power
        if not option.healing or option.hostile or (power.targets == "self" and patient != medic):
            continue
        is_free = not option.is_daily and power.action == "main" and not option.own_strain
        is_free = is_free and not counter_of(medic, option.known.name)
        while (
            (is_free or patient.stats.state == "dying")
            and _needs_care(table, patient, option.strain)
            and is_ready(table, medic, option)
            and is_fit_for(table, medic, option, patient)
        ):
            had = patient.stats.hp
            carry_out(table, medic, Plan(0, option, [patient]))
            if patient.stats.hp == had:
                break
