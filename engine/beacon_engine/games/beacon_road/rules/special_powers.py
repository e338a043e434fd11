"""The powers that are too irregular for a table."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Effect
from beacon_engine.rules import effects

from ..book import DEFENSES, Grant, Power
from ..stats import book
from .aiming import POSITIONS
from .budgets import spend
from .checks import take_assistance
from .defending import bestow_grant, choose_detail
from .enchantments import weapon_to_enchant
from .healing_powers import cleanse, exhale, inhale, inner_flame
from .modifiers import show_modifiers, stride, use_set_up
from .powers import (
    PowerUse,
    as_its_user_has_it,
    pay_for_power,
    play_as_written,
    settle_targets,
    warn_of_targets,
)
from .reaction_powers import interrupt, stand_in_for_defense
from .rolls import edges_of, roll_check, typed_edges
from .weapons import UNARMED, weapon_names
from .wounds import afflict

RISKY = 11


def bash(use: PowerUse) -> None:
    slam = evolve(use.power, hit=(Grant(effect="slammed", per_rating=10),))
    play_as_written(evolve(use, power=slam) if use.upgraded else use)


def _off_hand(use: PowerUse, main: str) -> str:
    """A light melee weapon that is carried beside the main one, or else a dagger."""
    weapons = book(use.table).weapon
    carried = (
        name for name in weapon_names(use.who.stats.sheet) if name in weapons and name != main
    )
    return next((n for n in carried if weapons[n].light and weapons[n].reach), "dagger")


def off_hand_strike(use: PowerUse) -> None:
    targets = use.in_turn(2)
    blow = use.basic_attack(next(targets))
    if not blow.beaten:
        use.table.say("The main hand missed, so the off hand does not strike.")
        return
    name = use.off_hand or _off_hand(use, blow.strike.name)
    weapon = book(use.table).weapon.get(name)
    if weapon and not weapon.light:
        use.table.warn(f"A {name} is not a light weapon.")
    for target in targets:
        use.basic_attack(target, use.swing._replace(with_=name))


def command_attack(use: PowerUse) -> None:
    """Attack!: the free attack is made now, so it lapses with this turn."""
    table, who = use.table, use.who
    if who in use.targets:
        table.warn(f"{use.name} commands an ally, not its user. Name one: power {use.name} WHO")
    ends = effects.with_this_turn(table.active) if table.active else effects.with_the_round(table)
    for ally in use.targets:
        afflict(table, ally, Effect("commanded", "boon", 1, source=who.id, ends=ends))


def wolfbite(use: PowerUse) -> None:
    """The effect's detail is the weapon or named attack that bears it."""
    table, who = use.table, use.who
    ends = effects.for_rounds(table, use.power.always[0].rounds, who)
    for bearer in use.targets:
        weapon = weapon_to_enchant(table, bearer, use.swing.with_)
        if weapon == UNARMED:
            table.warn(f"{bearer} has no weapon, so {use.name} goes on bare hands.")
        afflict(table, bearer, Effect("wolfbite", "boon", 1, weapon, who.id, ends))


def bolster_defense(use: PowerUse) -> None:
    table, who, swing = use.table, use.who, use.swing
    take_assistance(table, who)
    edges = edges_of(table, who, use.action) + typed_edges(swing.adv, swing.dis)
    if "roll" in swing.push:
        edges.append(("pushing", 1))
    set_up = use_set_up(who, swing.position)
    target = RISKY + POSITIONS.get(swing.position, 0) + sum(change for _, change in set_up)
    against = f"vs {target}" + (f" ({show_modifiers(set_up)})" if set_up else "")
    pool = who.stats.sheet.pool(use.action, use.attribute)
    check = roll_check(table, who, "roll", pool, edges, target, f"{who}, {use.name} {against}")
    table.record_check(check.outcome, check.roll.total)
    table.say(f"{check.shown} {against}, {check.verdict}.")
    if check.succeeds:
        chosen = choose_detail(table, who, "fortified", swing.defenses or DEFENSES)
        bestow_grant(table, who, who, Grant(effect="fortified", detail=chosen), use.rating)


def feint(use: PowerUse) -> None:
    """Deadly's pushes are kept for the blow, which is the melee attack."""
    swing = use.swing
    for feinted in use.attack(use.targets, swing._replace(push=()) if use.deadly else swing):
        adv, dis = (swing.adv + 1, swing.dis) if feinted.beaten else (swing.adv, swing.dis + 1)
        blow = swing._replace(action="", attribute="", vs="", adv=adv, dis=dis)
        use.basic_attack(feinted.target, blow)


def dodge(use: PowerUse) -> None:
    play_as_written(use)
    use.table.tell(use.who, f"{use.who} may move up to {stride(use.table, use.who) // 2} feet.")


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
    if not all(blow.beaten for blow in use.attack(use.targets)):
        hangover = evolve(use.power.hit[0], effect="sickened")
        bestow_grant(use.table, use.who, use.who, hangover, use.rating)


def plasmic_darts(use: PowerUse) -> None:
    for target in use.in_turn(_darts(use)):
        use.attack([target])


def _darts(use: PowerUse) -> int:
    return max(1, use.rating)


def acid_arrow(use: PowerUse) -> None:
    table = use.table
    use.attack(use.targets[:1])
    for beside in use.targets[1:]:
        roll = table.roll(
            "splash", f"{max(1, use.rating)}d4", use.who, own=True, prompt=f"Splash on {beside}"
        )
        table.say(f"Splash: {roll}.")
        use.deal(beside, max(0, roll.total), "chemical")


def _carouse_stress(use: PowerUse) -> int:
    return max(1, use.power.stress - 2 * use.coin)


def _wolfbite_stress(use: PowerUse) -> int:
    return use.power.stress + 1 if use.swing.at_range else use.power.stress


def _has_target(use: PowerUse) -> bool:
    return bool(use.targets)


def _has_roll(use: PowerUse) -> bool:
    return bool(use.attribute)


def _is_attack(use: PowerUse) -> bool:
    return _has_target(use) and _has_roll(use) and bool(use.swing.vs or use.power.vs)


def _only_gives(effect: str, power: Power) -> bool:
    return [grant.effect for grant in power.always] == [effect] and not power.vs


class Gist(NamedTuple):
    """What a function adds to its power's keys, for the forecast to weigh."""

    purpose: Literal["", "command", "cure", "draw", "turn", "interrupt"] = ""
    strikes: float = 0  # basic attacks, on average
    gives: tuple[Grant, ...] = ()
    chance: float = 1  # that it gives them
    healing_die: str = ""  # it heals 1 + Tier of these


class SpecialPower(NamedTuple):
    play: Callable[[PowerUse], None]
    applies: Callable[[PowerUse], bool] = lambda use: True
    """Whether there is all that `play` needs. Homebrew under a printed name may lack it."""
    stress: Callable[[PowerUse], int] | None = None
    """For a cost that its user can change."""
    targets: Callable[[PowerUse], int] | None = None
    """For a number of attacks, each with a target, that depends on its user."""
    pushes: tuple[str, ...] = ()
    """What there is to push, beside what its entry in the book shows."""
    gist: Gist = Gist()


_DEFENSE = SpecialPower(stand_in_for_defense, pushes=("roll",), gist=Gist("turn"))
_FORTIFIES = Gist(gives=(Grant(effect="fortified", detail="iron"),), chance=0.6)
SPECIAL_POWERS = {
    "acid-arrow": SpecialPower(acid_arrow, _is_attack),
    "advance": SpecialPower(advance),
    "attack": SpecialPower(
        command_attack, lambda use: _only_gives("commanded", use.power), gist=Gist("command")
    ),
    "bash": SpecialPower(bash, lambda use: bool(use.power.vs)),
    "block": _DEFENSE,
    "bolster-defense": SpecialPower(bolster_defense, _has_roll, gist=_FORTIFIES),
    "carouse": SpecialPower(
        carouse, lambda use: _is_attack(use) and bool(use.power.hit), _carouse_stress
    ),
    "cleanse": SpecialPower(cleanse, _has_target, gist=Gist("cure")),
    "dodge": SpecialPower(dodge, lambda use: bool(use.power.map)),
    "exhale": SpecialPower(exhale, _is_attack, pushes=("damage",)),
    "feint": SpecialPower(feint, _is_attack, pushes=("damage",), gist=Gist(strikes=1.1)),
    "fog": SpecialPower(fog),
    "inhale": SpecialPower(inhale, _has_target, pushes=("damage",), gist=Gist("draw")),
    "inner-flame": SpecialPower(inner_flame, pushes=("damage",), gist=Gist(healing_die="d4")),
    "interrupt": SpecialPower(interrupt, _is_attack, gist=Gist("interrupt")),
    "off-hand-strike": SpecialPower(  # the second blow needs the first to hit
        off_hand_strike, _has_target, pushes=("roll", "damage"), gist=Gist(strikes=1.6)
    ),
    "parry": _DEFENSE,
    "plasmic-darts": SpecialPower(plasmic_darts, _is_attack, targets=_darts),
    "wolfbite": SpecialPower(
        wolfbite,
        lambda use: _only_gives("wolfbite", use.power) and bool(use.power.always[0].rounds),
        _wolfbite_stress,
    ),
}
_AS_WRITTEN = SpecialPower(play_as_written)


def _warn_of_idle_pushes(use: PowerUse, special: SpecialPower) -> None:
    power, strikes = use.power, use.power.strikes and use.targets
    has_amount = power.dice or power.damage or power.healing
    for push, is_rolled, what in (
        ("roll", power.roll or power.vs or strikes, "no roll for a push to give advantage to"),
        ("damage", has_amount or strikes, "no damage or healing for a push to add a die to"),
    ):
        if push in use.swing.push and not is_rolled and push not in special.pushes:
            use.table.warn(f"{use.name} has {what}.")


def rule_of(use: PowerUse) -> SpecialPower:
    """The function of its own that plays it, or else the one that plays an entry as it is."""
    special, power = SPECIAL_POWERS.get(use.power.function(use.name)), use.power
    if special is None or power.healing or (power.damage and not power.vs):
        return _AS_WRITTEN
    return special if special.applies(use) else _AS_WRITTEN


def use_power(use: PowerUse) -> None:
    """Pay for any power, and play it."""
    named = use.targets
    use = settle_targets(as_its_user_has_it(use))
    special = rule_of(use)
    if special.stress:
        use = evolve(use, power=evolve(use.power, stress=special.stress(use)))
    use = pay_for_power(use)
    if not use.table.unattended:
        warn_of_targets(use, named, special.targets(use) if special.targets else use.power.targets)
        _warn_of_idle_pushes(use, special)
    special.play(use)
