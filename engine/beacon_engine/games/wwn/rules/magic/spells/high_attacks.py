"""High Magic that harms or hinders."""

from attrs import evolve

from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ... import health
from ...budgets import update_round
from ...checks import saving_throw
from ...conditions import give_effect, reason_for
from ...morale import morale_of
from ..hooks import Attack, on_attack, on_round_end, on_turn_start, on_use
from ..use import Use
from .common import caster_of, form_of, is_willing, outranks, strength_of

_PRISMATIC = {
    3: ("unconscious", "scene"),
    4: ("frenzied", "scene"),
    5: ("petrified", "held"),
    6: ("enthralled", "scene"),
}
_SEIZED_SENSES = {"sight": "sightless", "touch": "distracted", "other": "misled"}


@on_use("banishment-to-the-black-glass-labyrinth")
def banish(use: Use) -> None:
    for target in use.targets:
        escapes = target.stats.sheet.rank > 5 and use.saves(target)
        use.give(target, lasts="1" if escapes else "")


@on_use("damnation-of-the-sense")
def seize_a_sense(use: Use) -> None:
    sense = form_of(use, sight="blind them", touch="distract them", other="mislead or deafen them")
    for target in use.targets:
        use.give(target, _SEIZED_SENSES[sense], "1" if use.saves(target) else "scene")


@on_round_end(*_SEIZED_SENSES.values())
def regain_a_sense(table: Table, who: Combatant, _: None) -> None:
    """Anyone in a fight is taken to be in mortal peril."""
    seized = [effect for name in _SEIZED_SENSES.values() if (effect := who.effect(name))]
    if seized and who.stats.state == "up" and saving_throw(table, who, "mental", name="saves"):
        lift(table, who, seized[0])


@on_attack("sightless")
def shoot_blind(table: Table, who: Combatant, attack: Attack) -> None:
    if attack.ranged and not (who.has("inner-sight") or "keen-senses" in who.stats.sheet.arts):
        table.warn(f"{who} cannot see to make a ranged attack.")


@on_turn_start("distracted")
def act_through_distraction(table: Table, who: Combatant, _: None) -> None:
    if not saving_throw(table, who, "physical", name="saves"):
        table.announce(f"{who} is too distracted to act.", who)
        update_round(who, main=0, move=0)


@on_use("dazzling-prismatic-hemicycle")
def dazzle(use: Use) -> None:
    for target in use.targets:
        if use.saves(target):
            continue
        color = use.table.roll("amount", "d6", target, prompt=f"{target}'s color")
        use.table.say(f"{target}'s color: {color}.")
        if color.total == 2:
            use.slay(target)
        elif color.total in _PRISMATIC:
            use.give(target, *_PRISMATIC[color.total])
        else:
            use.table.announce(f"{target} is unharmed.", target)


@on_use("deluge-of-hell")
def deluge(use: Use) -> None:
    use.apply()
    if not use.saves(use.user, "mental"):
        use.hurt(use.user, -(-use.damage // 4))


@on_use("evert-the-inwardness")
def evert(use: Use) -> None:
    """One save answers for both the death and the damage."""
    for target in use.targets:
        damage, saved = use.damage, use.saves(target)
        if saved or outranks(use, target):
            use.hurt(target, damage, halved=saved)
        else:
            use.slay(target)


@on_use("phobic-storm")
def terrify(use: Use) -> None:
    """One roll serves for all, as in any morale check. Without an ML, only the damage applies."""
    table = use.table
    roll = table.roll("amount", "2d6", prompt="Morale at −1")
    table.say(f"Morale at −1: {roll}.")
    for target in use.targets:
        ml = morale_of(table, target)
        if (ml or 0) >= 12 or reason_for(table, target, "fearless"):
            table.announce(f"{target} feels no fear.", target)
            continue
        flees = ml is not None and roll.total >= ml
        if not flees:
            flees = use.level >= target.stats.hp
            use.hurt(target, max(0, min(use.level, target.stats.hp - 1)))
        if flees:
            give_effect(table, target, "fleeing")


@on_use("scorn-the-fetters-of-earth")
def lift_or_ground(use: Use) -> None:
    for target in use.targets:
        if is_willing(use, target):
            use.give(target, "air-walking")
        else:
            use.affect(target)


@on_use("sigil-of-aeolian-auctoritas")
def bowl_over(use: Use) -> None:
    for target in use.targets:
        damage = use.damage
        if use.saves(target):
            continue
        use.hurt(target, damage)
        if target.stats.state != "dead":
            give_effect(use.table, target, "prone")
            use.give(target, "reeling", "their-turn")


@on_attack("tumefied")
def exert_in_torment(table: Table, who: Combatant, _: Attack) -> None:
    mark = f"tumefied-{who.id}"
    if table.marks.get(mark) != table.round or not table.started:
        table.marks[mark] = table.round
        caster = caster_of(table, who, "tumefied")
        amount, what = strength_of(who, "tumefied"), "damage from the torment"
        health.hurt(table, who, amount, caster, what, about=("tumefied",))


@on_use("tumefied")
def throw_off_the_torment(use: Use) -> None:
    table, who = use.table, use.user
    curse, caster = who.effect("tumefied"), caster_of(table, who, "tumefied")
    if use.saves(who, "physical"):
        lift(table, who, curse)
    elif curse and caster and who.stats.sheet.rank < caster.stats.sheet.rank:
        who.put(evolve(curse, ends=None))
        table.say(f"{who}'s torment now lasts until it is lifted.")


@on_use("glass-chimes", "open-wall")
def use_up(use: Use) -> None:
    use.apply()
    lift(use.table, use.user, use.user.effect(use.name))
