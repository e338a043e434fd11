"""The Blood Priest's miracles, where their keys are not enough."""

from beacon_engine.dice.notation import plus
from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ... import effort, health, morale
from ...moments import Attack, Blow, on_aim, on_damage, on_power
from ..hooks import on_use
from ..use import Use
from .marks import is_hostile, put_on, with_the_next_round

_ALLIES_A_LEVEL = _DRAUGHTS = 6


@on_damage("fear-no-flame")
def _dampen_magical_flame(table: Table, who: Combatant, blow: Blow) -> None:
    ward = who.effect("fear-no-flame")
    priest = table.find(ward.source) if ward else None
    if priest and {"fire", "smoke", "explosive"} & {*blow.about}:
        blow.amount -= 5 * priest.stats.sheet.skill_in("pray")


def _first(use: Use, most: int) -> list[Combatant]:
    if len(use.targets) > most:
        use.table.warn(f"It reaches only the first {most} of them.")
    return list(use.targets[:most])


@on_use("god-wills-it")
def _bless(use: Use) -> None:
    for target in _first(use, _ALLIES_A_LEVEL * use.level):
        use.give(target, level=min(3, 1 + use.level // 5))


@on_use("merciful-healing")
def _heal_by_level(use: Use) -> None:
    dice = "4d6+8" if use.level >= 8 else "2d6+4" if use.level >= 4 else use.power.healing
    for target in use.targets:
        strain = int(use.table.started or target.stats.state in ("dying", "stable"))
        if health.can_take_strain(use.table, target, strain):
            use.heal(target, use.roll("healing", dice))
            if strain and target.stats.state != "dead":
                health.add_strain(use.table, target, strain)


def _break_the_ward(table: Table, who: Combatant) -> None:
    effort.release(table, who, "sanctified-ward")
    lift(table, who, who.effect("sanctified"))


@on_aim("sanctified")
def _daunt_attackers(table: Table, who: Combatant, attack: Attack) -> None:
    """Each foe checks once a round, and that check stands for all its attacks."""
    foe = attack.by
    if foe is who:
        _break_the_ward(table, who)
    elif not foe.pc and foe.stats.sheet.inst:
        mark = f"sanctified:{who.id}:{foe.id}:{table.round}"
        if mark not in table.marks or not table.started:
            table.marks[mark] = int(morale.passes_instinct(table, foe, "check"))
        if not table.marks[mark]:
            attack.stopped = True
            table.announce(f"{foe} dares not attack {who}, and may do something else.", foe, who)


@on_power("sanctified")
def _harm_breaks_the_ward(table: Table, who: Combatant, use: Use) -> None:
    if is_hostile(use):
        _break_the_ward(table, who)


@on_use("transubstantiation")
def _share_the_blood(use: Use) -> None:
    for target in _first(use, _DRAUGHTS):
        if target.has(use.power.gives):
            use.table.warn(f"{target} has drunk today, and gains nothing.")
        else:
            use.affect(target)


@on_use("turn-false-life")
def _turn(use: Use) -> None:
    """The hit dice go to the weakest first."""
    left = use.roll("amount", "2d6+{level}")
    for target in sorted(use.targets, key=lambda each: each.stats.sheet.rank):
        hd = target.stats.sheet.rank
        if hd >= 2 * use.level or hd > left:
            use.table.announce(f"{target} is unaffected.", target)
        else:
            left -= hd
            use.affect(target)


@on_aim("cowering")
def _rouse_them_all(table: Table, who: Combatant, attack: Attack) -> None:
    if attack.target is who:
        for each in table.everyone:
            if each.side == who.side:
                lift(table, each, each.effect("cowering"))


@on_use("wrath-of-the-most-high")
def _rebuke(use: Use) -> None:
    for target in use.targets:
        put_on(use.table, target, "rebuked", use.user, with_the_next_round(use.table), use.level)


@on_damage("rebuked")
def _wrath_falls(table: Table, who: Combatant, blow: Blow) -> None:
    if blow.amount > 0 and (rebuke := who.effect("rebuked")):
        dice, priest = plus("1d8", rebuke.level or 1), table.find(rebuke.source)
        roll = table.roll("extra", dice, priest, own=True, prompt=f"The wrath on {who}")
        table.say(f"Wrath: {roll}.")
        blow.amount += roll.total
        lift(table, who, rebuke)
