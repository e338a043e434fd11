"""High Magic that guards, heals or hastens."""

from attrs import evolve

from beacon_engine.dice.notation import plus
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ... import health
from ...budgets import update_round
from ...checks import saving_throw
from ..hooks import (
    Attack,
    Blow,
    Casting,
    on_attack,
    on_attacked,
    on_casting,
    on_damage,
    on_ending,
    on_turn_start,
    on_use,
)
from ..use import Use
from .common import caster_of, form_of, lift_from_all, strength_of, warn_of_too_many

_ELEMENTS = {"fire", "heat", "frost", "cold", "acid", "lightning", "electric"}


@on_use("conjunct-the-vital-viscera")
def pass_hit_points(use: Use) -> None:
    """`option=` is how many each receives. Left out, it is all that they lack."""
    giver, *takers = use.targets
    if use.option and not (use.option.isascii() and use.option.isdigit() and len(use.option) < 6):
        raise Refusal("This spell's option is the number of hit points to move.")
    for taker in takers:
        lacks = taker.stats.sheet.max_hp - taker.stats.hp
        moved = min(lacks, int(use.option) if use.option else giver.stats.hp - 1, giver.stats.hp)
        if moved > 0 and taker.stats.state != "dead":
            health.hurt(use.table, giver, moved, reducible=False)
            use.heal(taker, moved)


@on_use("excellent-transpicuous-transformation", "resounding-temporal-echo")
def enchant_one_a_level(use: Use) -> None:
    warn_of_too_many(use, use.level)
    use.apply()


@on_attack("transparent")
@on_casting("transparent")
def show_everyone(table: Table, who: Combatant, _: Attack | Casting) -> None:
    if effect := who.effect("transparent"):
        lift_from_all(table, effect.name, effect.source)


@on_attacked("transparent")
def shoot_at_nothing(table: Table, who: Combatant, attack: Attack) -> None:
    if attack.ranged:
        table.say(f"No missile finds {who}, who cannot be seen.")
        attack.hit = False


@on_use("invocation-of-the-invincible-citadel")
def raise_the_citadel(use: Use) -> None:
    for who in dict.fromkeys((use.user, *use.targets)):
        use.give(who)


@on_damage("in-citadel")
def stop_at_the_bubble(table: Table, who: Combatant, blow: Blow) -> None:
    if not (blow.by and blow.by.has("in-citadel")):
        table.say(f"The citadel keeps it from {who}.")
        blow.amount = 0


@on_attack("in-citadel")
def strike_the_bubble(table: Table, who: Combatant, attack: Attack) -> None:
    if not attack.target.has("in-citadel"):
        table.say(f"The citadel keeps {who}'s attack in.")
        attack.hit, attack.no_shock = False, True


@on_attacked("blade-mantle")
def cut_the_attacker(table: Table, who: Combatant, attack: Attack) -> None:
    if attack.ranged or saving_throw(table, attack.by, "evasion", name="saves"):
        return
    roll = table.roll("amount", plus("1d6", strength_of(who, "blade-mantle")), who)
    table.say(f"The mantle's blades: {roll}.")
    health.hurt(table, attack.by, roll.total, caster_of(table, who, "blade-mantle"))
    if attack.by.stats.state != "up":
        attack.hit, attack.no_shock = False, True


@on_turn_start("blade-mantle")
def keep_the_mantle(table: Table, who: Combatant, _: None) -> None:
    table.announce(f"{who} gives up a Move to keep the mantle.", who)
    update_round(who, move=0)


@on_use("prudentially-transient-abnegation-of-life")
def feign_death(use: Use) -> None:
    for target in use.targets:
        if target.stats.hp:
            use.table.warn(f"{target} is not at 0 HP, so the spell does nothing.")
        else:
            target.stats = evolve(target.stats, state="out", rounds_down=0)
            use.give(target, lasts="scene")


@on_use("seeming-dead")
def rise(use: Use) -> None:
    lift(use.table, use.user, use.user.effect(use.name))


@on_ending("seeming-dead")
def come_together(table: Table, who: Combatant, feint: Effect) -> None:
    if who.stats.state != "dead":
        health.heal(table, who, feint.level or 1, magic=True)
        health.add_strain(table, who, 2)


@on_use("hastened")
def take_another_main(use: Use) -> None:
    if health.can_take_strain(use.table, use.user, 1):
        health.add_strain(use.table, use.user, 1)
        update_round(use.user, main=use.user.stats.round.main + 1)


@on_use("velocitous-imbuement")
def quicken(use: Use) -> None:
    warn_of_too_many(use, use.level)
    for target in use.targets:
        if health.can_take_strain(use.table, target, 1):
            health.add_strain(use.table, target, 1)
            use.give(target, level=max(1, target.stats.sheet.speed))


@on_damage("clement")
def temper_the_elements(table: Table, who: Combatant, blow: Blow) -> None:
    if blow.amount and "magic" in blow.about and _ELEMENTS.intersection(blow.about):
        saved = saving_throw(table, who, "physical", name="saves")
        blow.amount = 0 if saved else blow.amount // 2


@on_use("wardpact-invocation")
def ward_against_weapons(use: Use) -> None:
    form = form_of(use, creature="ward them against weapons", weapon="make their weapon harmless")
    for target in use.targets:
        if form == "weapon":
            use.give(target, "harmless-weapon", "scene")
            continue
        if target is use.user:
            use.table.warn("A wardpact cannot guard its own caster.")
        use.give(target, "wardpact", "{half-level}")


@on_attacked("wardpact")
def turn_a_weapon(table: Table, who: Combatant, attack: Attack) -> None:
    armed = attack.hit and attack.weapon != "unarmed"
    if armed and not saving_throw(table, attack.by, "physical", name="saves"):
        table.announce(f"The wardpact turns the blow from {who}.", who)
        attack.hit = False


@on_attack("harmless-weapon")
def strike_harmlessly(table: Table, who: Combatant, attack: Attack) -> None:
    if attack.weapon != "unarmed":
        table.announce(f"{who}'s weapon is harmless.", who)
        attack.hit, attack.no_shock = False, True
