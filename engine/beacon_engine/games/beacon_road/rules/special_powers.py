"""The powers that are too irregular for a table."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.rules import effects

from ..book import DEFENSES, Grant
from ..stats import Combatant, book
from .budgets import spend, take_stress
from .damage import heal, hurt, roll_recovery, split
from .defending import bestow_grant, choose_detail
from .powers import PowerUse, pay_for_power, play_as_written, settle_targets
from .rolls import edges_of, roll_check, typed_edges
from .wounds import afflict

RISKY = 11


def bash(use: PowerUse) -> None:
    slam = evolve(use.power, hit=(Grant(effect="slammed", per_rating=10),))
    play_as_written(evolve(use, power=slam) if use.upgraded else use)


def stand_in_for_defense(use: PowerUse) -> None:
    """Block or Parry with no hit on record to rework: the GM compares the total."""
    table, who = use.table, use.who
    pool, edges = who.stats.sheet.pool("skirmish", "body"), edges_of(table, who, "skirmish")
    check = roll_check(table, who, "roll", pool, edges, 0, f"{who}, {use.name}")
    table.record_check(None, check.roll.total)
    table.say(f"{check.shown} stands in for the defense, if it is higher.")


def off_hand_strike(use: PowerUse) -> None:
    first, second = use.in_turn(2)
    if use.basic_attack(first).beaten:
        weapon = book(use.table).weapon.get(use.off_hand)
        if weapon and not weapon.light:
            use.table.warn(f"A {use.off_hand} is not a light weapon.")
        use.basic_attack(second, use.swing._replace(with_=use.off_hand, push=()))


def bolster_defense(use: PowerUse) -> None:
    table, who = use.table, use.who
    edges = edges_of(table, who, use.action) + typed_edges(use.swing.adv, use.swing.dis)
    if "roll" in use.swing.push:
        edges.append(("pushing", 1))
    pool = who.stats.sheet.pool(use.action, use.attribute)
    check = roll_check(table, who, "roll", pool, edges, RISKY, f"{who}, {use.name} vs {RISKY}")
    table.record_check(check.outcome, check.roll.total)
    table.say(f"{check.shown} vs {RISKY}, {check.verdict}.")
    if check.succeeds:
        chosen = use.swing.vs or choose_detail(table, who, "fortified", DEFENSES)
        bestow_grant(table, who, who, Grant(effect="fortified", detail=chosen), use.rating)


def _pass_on(use: PowerUse, giver: Combatant, taker: Combatant, damage_type: str) -> None:
    """Move a wound or stress to the taker, or heal the giver at the taker's cost."""
    table = use.table
    wounds = {effect.key: effect for effect in giver.effects if effect.kind == "wound"}
    chosen = choose_detail(table, use.who, use.name, [*wounds, "recovery", "stress"], "take")
    if chosen == "recovery":
        types = [damage_type] if damage_type else []
        hurt(table, taker, split(table, taker, roll_recovery(table, giver), types), use.who)
    elif chosen == "stress":
        stress = min(3, giver.stats.stress)
        take_stress(table, giver, -stress)
        take_stress(table, taker, stress)
    else:
        effects.lift(table, giver, wounds[chosen])
        afflict(table, taker, wounds[chosen])


def inhale(use: PowerUse) -> None:
    _pass_on(use, use.targets[0], use.who, "")


def exhale(use: PowerUse) -> None:
    if use.attack(use.targets[:1])[0].beaten:
        _pass_on(use, use.who, use.targets[0], "entropic")


def feint(use: PowerUse) -> None:
    fooled = bool(use.attack(use.targets[:1])[0].beaten)
    swing = use.swing._replace(action="", attribute="", vs="")
    swing = swing._replace(adv=swing.adv + 1) if fooled else swing._replace(dis=swing.dis + 1)
    use.basic_attack(use.targets[0], swing)


def inner_flame(use: PowerUse) -> None:
    roll = use.table.roll("healing", f"{1 + use.who.stats.sheet.tier}d4", use.who)
    use.table.say(f"Healing: {roll}.")
    for target in use.targets:
        heal(use.table, target, max(0, roll.total))
    play_as_written(use)


def interrupt(use: PowerUse) -> None:
    table, target = use.table, use.targets[0]
    blow = use.attack([target])[0]
    if blow.beaten and blow.check.roll.total >= use.against:
        table.announce(f"{target} loses that action.", target)
        if table.started:
            spend(table, target, "act")
    else:
        if blow.beaten:
            table.record_check("miss", blow.check.roll.total)
            table.say(f"That falls short of the triggering roll of {use.against}.")
        ends = effects.with_this_turn(target) if target.begun else effects.with_the_round(table)
        if not target.has("distracted"):
            afflict(table, target, Effect("distracted", "wound", 2, source=use.who.id, ends=ends))


def cleanse(use: PowerUse) -> None:
    target = use.targets[0]
    ills = {e.key: e for e in target.effects if e.kind in ("wound", "condition")}
    if not ills:
        raise Refusal(f"{target} has no wound or ill condition to cleanse.")
    worst_first = sorted(ills, key=lambda key: -(ills[key].level or 0))
    effects.lift(
        use.table, target, ills[choose_detail(use.table, use.who, use.name, worst_first, "take")]
    )


def advance(use: PowerUse) -> None:
    for ally in use.targets:
        if ally is not use.who and use.table.started:
            spend(use.table, ally, "react")
    play_as_written(use)


def fog(use: PowerUse) -> None:
    play_as_written(evolve(use, targets=list(dict.fromkeys([use.who, *use.targets]))))


def carouse(use: PowerUse) -> None:
    sheet = use.who.stats.sheet
    if not (sheet.rating("consort") or sheet.rating("sway")):
        use.table.warn(f"carouse needs Consort 1 or Sway 1, which {use.who} lacks.")
    if not use.attack(use.targets[:1])[0].beaten:
        hangover = evolve(use.power.hit[0], effect="sickened")
        bestow_grant(use.table, use.who, use.who, hangover, use.rating)


def plasmic_darts(use: PowerUse) -> None:
    for target in use.in_turn(max(1, use.rating)):
        use.attack([target])


def acid_arrow(use: PowerUse) -> None:
    table = use.table
    use.attack(use.targets[:1])
    for beside in use.targets[1:2]:
        roll = table.roll(
            "splash", f"{max(1, use.rating)}d4", use.who, own=True, prompt=f"Splash on {beside}"
        )
        table.say(f"Splash: {roll}.")
        hurt(table, beside, split(table, beside, max(0, roll.total), ["chemical"]), use.who)


def _carouse_stress(use: PowerUse) -> int:
    return max(1, use.power.stress - 2 * use.coin)


def _wolfbite_stress(use: PowerUse) -> int:
    return use.power.stress + 1 if use.swing.long else use.power.stress


def _has_target(use: PowerUse) -> bool:
    return bool(use.targets)


def _has_roll(use: PowerUse) -> bool:
    return bool(use.attribute)


def _is_attack(use: PowerUse) -> bool:
    return _has_target(use) and _has_roll(use) and bool(use.swing.vs or use.power.vs)


class SpecialPower(NamedTuple):
    play: Callable[[PowerUse], None]
    applies: Callable[[PowerUse], bool] = lambda use: True
    """Whether there is all that `play` needs. Homebrew under a printed name may lack it."""
    stress: Callable[[PowerUse], int] | None = None
    """For a cost that its user can change."""


SPECIAL_POWERS = {
    "acid-arrow": SpecialPower(acid_arrow, _is_attack),
    "advance": SpecialPower(advance),
    "bash": SpecialPower(bash, lambda use: bool(use.power.vs)),
    "block": SpecialPower(stand_in_for_defense),
    "bolster-defense": SpecialPower(bolster_defense, _has_roll),
    "carouse": SpecialPower(
        carouse, lambda use: _is_attack(use) and bool(use.power.hit), _carouse_stress
    ),
    "cleanse": SpecialPower(cleanse, _has_target),
    "exhale": SpecialPower(exhale, _is_attack),
    "feint": SpecialPower(feint, _is_attack),
    "fog": SpecialPower(fog),
    "inhale": SpecialPower(inhale, _has_target),
    "inner-flame": SpecialPower(inner_flame),
    "interrupt": SpecialPower(interrupt, _is_attack),
    "off-hand-strike": SpecialPower(off_hand_strike, _has_target),
    "parry": SpecialPower(stand_in_for_defense),
    "plasmic-darts": SpecialPower(plasmic_darts, _is_attack),
    "wolfbite": SpecialPower(play_as_written, stress=_wolfbite_stress),
}


def use_power(use: PowerUse) -> None:
    """Pay for any power, and play it."""
    use = settle_targets(use)
    special = SPECIAL_POWERS.get(use.name)
    if special is None or not special.applies(use):
        play_as_written(pay_for_power(use))
        return
    if special.stress:
        use = evolve(use, power=evolve(use.power, stress=special.stress(use)))
    special.play(pay_for_power(use))
