"""Attacks, and execution attacks."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.language.declare import Form, Key, Kind, Param, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ONE,
    ONE_WHO,
    ROLL,
    WHO,
    YES_OR_NO,
    flag,
    named,
    needed,
    number,
    one_of,
    optional,
    read_number,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import listing
from beacon_engine.rules.counters import spend_use

from ..rules.arms import UNARMED, arm_called, arms_of
from ..rules.attack_rolls import COVER, AttackOptions, roll_damage, words_of
from ..rules.attacks import make_attack, report_hit_or_miss
from ..rules.budgets import spend
from ..rules.checks import saving_throw, skill_check, skill_level
from ..rules.focus_uses import level_of
from ..rules.health import Harm, hurt
from ..rules.initiative import alertness
from ..rules.modifiers import signed
from ..rules.morale import suggest_morale_check
from ..rules.strikes import Strike, strike_of
from ..rules.swarms import swarm, with_those_waiting
from ..stats import Combatant, Table
from .arm_names import ANY_ARM, NAMED_ARM, OWN_ARM

VERBS = Verbs()
MOD = named("mod", number(-99, 99), "any other bonus or penalty")
SKILL = named("skill", number(-9, 99), "the skill level, if not the sheet's")
NONLETHAL = flag("nonlethal", "0 HP only knocks them out")
_WITH = named("with", ANY_ARM, "another weapon, or a named attack", own_gear=True)
_YES = one_of("answer", ("yes", "no"))
_RANGES = {"close": 6, "normal": 8, "long": 10}


def _read_swarm(word: str, scope: Scope) -> int:
    """How many others there are, or True to have them counted."""
    return YES_OR_NO.read(word, scope) or 0 if word.isalpha() else read_number(word, 0, 99)


_SWARM = Param(
    "swarm",
    Kind(_read_swarm),
    Form.FLAG,
    "one attack for each four attackers; or swarm=N others",
    bands=True,
)


class _TypedOptions(TypedDict, total=False):
    """Those of the `AttackOptions` that were typed."""

    charge: bool
    snap: bool
    free: bool
    swarm: int
    ranged: bool
    cover: str
    long: bool
    engaged: bool
    unseen: bool
    dual: bool
    nonlethal: bool
    magic: bool
    mod: int


def _strike(table: Table, who: Combatant, weapon: str) -> Strike:
    weapon = UNARMED if weapon == "none" else weapon
    if weapon and arm_called(table, who, weapon) is None:
        table.warn(f"{who} has no attack called {weapon}, and makes the usual one.")
    return strike_of(table, who, weapon)


@VERBS.declare(
    "attack",
    "Attack each target once; a melee miss may deal Shock",
    WHO,
    ROLL,
    DAMAGE,
    optional("using", NAMED_ARM, "one of their named attacks or weapons", own_gear=True),
    BY,
    flag("charge", "+2 to hit, −2 AC; Main and Move"),
    flag("snap", "−4 to hit, out of turn"),
    _SWARM,
    flag("ranged", "shot or thrown: no Shock"),
    named(
        "cover",
        one_of("cover", {name: f"{signed(n)} to hit" for name, n in COVER.items()}),
        "half −2, full −4",
    ),
    flag("dual", "two weapons: −1 to hit, +2 damage"),
    NONLETHAL,
    flag("free", "costs no action, as on a foe who runs"),
    flag("long", "at long range: −2"),
    flag("engaged", "shot or thrown while in melee: −4"),
    flag("unseen", "the target's place is known, no more: −4"),
    flag("magic", "a magic weapon, against grand plate"),
    _WITH,
    MOD,
    rolls=("roll", "damage", "check", "oppose", "extra", "save"),
    choices={"defend": _YES, "luck": _YES},
    key=Key("a", "aim", footer=True),
)
def attack(
    table: Table,
    who: Sequence[Combatant],
    by: Combatant | None = None,
    with_: str = "",
    using: str = "",
    volley: Sequence[Combatant] = (),
    **how: Unpack[_TypedOptions],
) -> None:
    attacker, options = table.actor(by), AttackOptions(**how)
    with_ = with_ or using
    if options.swarm is True:
        assailants = volley or with_those_waiting(table, attacker)
        swarm(table, assailants, who, lambda each: _strike(table, each, with_), options)
    else:
        for target in who:
            make_attack(table, attacker, target, _strike(table, attacker, with_), options)
    suggest_morale_check(table)


def _by_the_selected(scope: Scope, command: Command) -> Command:
    if "who" in command.args or "by=" in command.text or len(scope.implied) != 1:
        return command
    return evolve(command, args=command.args | {"who": scope.implied[0]})


@VERBS.declare(
    "wield",
    "Take up another of one's weapons, for the attacks that follow",
    needed("weapon", OWN_ARM, "one that they carry"),
    optional("who", ONE, "who does so, if not the active combatant", implied=True),
    BY,
    resolve=_by_the_selected,
)
def wield(
    table: Table, weapon: str, who: Combatant | None = None, by: Combatant | None = None
) -> None:
    who = table.actor(who or by)
    own = list(filter(None, arms_of(table, who)))
    if (arm := arm_called(table, who, weapon)) is None or arm not in own:
        carried = f"has only {listing(own, 'and')}" if own else "carries no weapon"
        raise Refusal(f"{who} {carried}. Give them more with `set WHO weapon=`.")
    who.stats = evolve(who.stats, wielded=arm)
    table.announce(f"{who} changes to {arm.replace('-', ' ')}.", who)


@VERBS.declare(
    "execute",
    "Make an execution attack on someone who suspects nothing",
    ONE_WHO,
    ROLL,
    BY,
    flag("ranged", "a shot, which needs a Dex/Shoot check"),
    named(
        "range",
        one_of("range", {name: f"difficulty {n}" for name, n in _RANGES.items()}),
        "close 6, normal 8, long 10",
    ),
    SKILL,
    NONLETHAL,
    _WITH,
    rolls=("roll", "save", "damage"),
)
def execute(
    table: Table,
    who: Combatant,
    by: Combatant | None = None,
    ranged: bool = False,
    range: str = "",
    skill: int | None = None,
    nonlethal: bool = False,
    with_: str = "",
) -> None:
    attacker = table.actor(by)
    sheet, strike = attacker.stats.sheet, _strike(table, attacker, with_)
    is_shot = bool(ranged or range or strike.ranged)
    if skill is None:
        skill = skill_level(table, attacker, "shoot" if is_shot else strike.skill)
    if alertness(who):
        table.warn(f"{who} is alert, and cannot be the victim of an execution attack.")
    table.announce(f"{attacker} makes an execution attack on {who}.", attacker, who)
    spend(table, attacker, "main")
    spend_use(table, attacker, strike.name)
    hit, sniped = True, is_shot and level_of(attacker, "snipers-eye") == 2
    if sniped:
        table.announce("The shot cannot miss (snipers-eye).", attacker)
    elif is_shot:
        bonus, difficulty = skill + sheet.mod("dex"), _RANGES[range or "normal"]
        hit = skill_check(table, attacker, "the shot", bonus, difficulty, about=("shoot",))
    report_hit_or_miss(table, attacker, who, hit)
    if not hit:
        return
    murderous = "PM" in strike.traits
    penalties = [("skill", -max(0, skill)), ("murderous", -1 if murderous else 0)]
    penalties.append(("snipers-eye", -4 if sniped else 0))
    about = words_of(
        table, attacker, who, strike, AttackOptions(ranged=is_shot, magic=bool(strike.enchantment))
    )
    amount = who.stats.hp or 1
    if saved := saving_throw(table, who, "physical", penalties, "save"):
        amount = _most_damage(table, attacker, strike) * (1 + murderous + sniped)
    harm: Harm = "nonlethal" if nonlethal else "lethal"
    hurt(table, who, amount, attacker, harm=harm, reducible=saved, about=about, outright=not saved)
    suggest_morale_check(table)


def _most_damage(table: Table, who: Combatant, strike: Strike) -> int:
    """The weapon's maximum. Dice that explode have none, and are rolled."""
    dice = parse_dice(strike.damage)
    if any(die.explodes for die in dice.dice):
        return roll_damage(table, who, strike, AttackOptions())
    return max(0, int(dice.highest))
