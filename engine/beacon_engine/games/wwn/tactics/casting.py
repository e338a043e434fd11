"""What a power is worth on whom, in hit points, and using the best."""

from collections.abc import Sequence
from typing import NamedTuple

from ..rules.conditions import reason_for
from ..rules.magic.using import use_power
from ..rules.morale import suggest_morale_check
from ..stats import Combatant, Table, book
from .averages import hit_chance
from .credit import using
from .kits import kit_of, share_taken
from .powers import Option, Sway, is_fit_for, is_ready, sway_of
from .weapons import ROUNDS_SAVED, harm, threat_of

_LEAST_AREA, _MOST_AREA = 2, 6
_DAILY_PREMIUM = 1.5  # how much better than an attack a PC's casting must be
_LEAST_WORTH = 0.5
_OUT_OF_DANGER = 6  # what ending an ally's dying is worth, beside the hit points
_CARE = 0.6  # what a hit point healed on someone who stands is worth


class Plan(NamedTuple):
    worth: float
    option: Option
    targets: Sequence[Combatant]


def area_reach(standing: int) -> int:
    """With no map, an area catches half of them."""
    return min(_MOST_AREA, max(_LEAST_AREA, (standing + 1) // 2))


def best_plan(
    table: Table,
    who: Combatant,
    options: Sequence[Option],
    opponents: Sequence[Combatant],
    focuses: bool,
    to_beat: float = 0,
) -> Plan | None:
    """The best use that is worth more than `to_beat`. Unfocused, the first opponents are meant."""
    best = None
    for option in options:
        if not is_ready(table, who, option):
            continue
        plan = _plan(table, who, option, opponents, focuses)
        least = max(_LEAST_WORTH, to_beat)
        if option.is_daily and who.side == "party":
            least *= _DAILY_PREMIUM
        if plan.worth <= least or (best and plan.worth <= best.worth):
            continue
        if not (option.is_daily and not option.healing and _is_all_but_won(table, who, opponents)):
            best = plan
    return best


def _is_all_but_won(table: Table, who: Combatant, opponents: Sequence[Combatant]) -> bool:
    """Whether a round of its allies' weapons should end it, so that the party saves its magic."""
    if who.side != "party" or any(each.side != who.side for each in table.waiting):
        return False
    allies = (each for each in table.opponents(opponents[0]) if each is not who)
    return sum(threat_of(table, each) for each in allies) >= sum(e.stats.hp for e in opponents)


def _plan(
    table: Table, who: Combatant, option: Option, opponents: Sequence[Combatant], focuses: bool
) -> Plan:
    aim = option.known.power.targets
    if option.hostile:
        among = opponents
    elif aim == "self":
        among = [who]
    else:
        among = [e for e in table.everyone if e.side == who.side and e.stats.state != "dead"]
    rated = [(worth, e) for e in among if (worth := worth_on(table, who, option, e)) > 0]
    rated = [(worth, each) for worth, each in rated if is_fit_for(table, who, option, each)]
    if focuses or not option.hostile:
        rated.sort(key=lambda each: -each[0])
    if aim == "one":
        del rated[1:]
    elif aim == "several":
        del rated[area_reach(len(among)) if option.hostile else who.stats.sheet.rank :]
    return Plan(sum(worth for worth, _ in rated), option, [each for _, each in rated])


def worth_on(table: Table, who: Combatant, option: Option, target: Combatant) -> float:
    stats = target.stats
    if option.most_hd is not None and stats.sheet.rank > option.most_hd:
        return 0
    if option.strain and stats.strain + option.strain > stats.sheet.strain_limit:
        return 0
    return _harm(table, option, target) if option.hostile else _help(table, option, target)


def _harm(table: Table, option: Option, target: Combatant) -> float:
    name, kind, power = option.known
    hp, sheet, threat = target.stats.hp, target.stats.sheet, threat_of(table, target)
    lands = 1 if option.attack is None else hit_chance(option.attack, kit_of(table, target).ac)
    if not target.pc and 0 < (sheet.hd or sheet.level or 0) <= option.slays_hd:
        return lands * (hp + threat * ROUNDS_SAVED)
    saves = 0.0
    if power.save:
        needs = sheet.save_target(power.save, target.pc)
        saves = min(0.95, max(0.05, hit_chance(option.save_mod, needs)))
    worth = 0.0
    if option.damage:
        about = ("nonmagical" if power.mundane else "magic", kind, name, power.type)
        share = share_taken(table, target, about)
        worth = (1 - saves) * harm(option.damage, hp, threat, share)
        if power.saved == "half":
            worth += saves * harm(option.damage, hp, threat, share / 2)
    if power.gives and not target.has(power.gives):
        worth -= (1 - saves) * option.rounds * _a_round(table, option.sway, target)
    # Hurting a sleeper would wake them.
    return lands * worth * (0.1 if kit_of(table, target).idle else 1)


def _help(table: Table, option: Option, target: Combatant) -> float:
    stats, power, worth = target.stats, option.known.power, 0.0
    is_hurt = 2 * stats.hp <= stats.sheet.max_hp
    if option.healing and is_hurt and not reason_for(table, target, "no_healing"):
        healed = min(option.healing, stats.sheet.max_hp - stats.hp)
        if stats.state == "up":
            worth = healed * _CARE
        else:
            worth = healed + threat_of(table, target) * ROUNDS_SAVED
            worth += _OUT_OF_DANGER * (stats.state == "dying")
    if stats.state != "up" or target.has("fleeing"):
        return worth if stats.state != "up" else 0
    if power.gives and not target.has(power.gives):
        worth += option.rounds * _a_round(table, option.sway, target)
    for effect in filter(None, map(target.effect, power.clears)):
        sway = sway_of(book(table).effects[effect.name], stats.sheet, effect.level)
        worth -= ROUNDS_SAVED * _a_round(table, sway, target, even_idle=True)
    return worth


def _a_round(table: Table, sway: Sway, bearer: Combatant, even_idle: bool = False) -> float:
    """What an effect is worth to its bearer for one round."""
    kit, spared = kit_of(table, bearer), sway.spared
    spared += max(0, sway.base_ac - kit.ac) / 12
    worth = sway.flat + sway.dealt * (kit.threat if even_idle else threat_of(table, bearer))
    if spared and (opponents := table.opponents(bearer)):
        incoming = sum(threat_of(table, each) for each in opponents)
        worth += spared * incoming / max(1, len(table.opponents(opponents[0])))
    return worth


def carry_out(table: Table, who: Combatant, plan: Plan) -> None:
    with using(table, plan.option.known.name):
        use_power(table, who, plan.option.known, plan.targets)
    suggest_morale_check(table)
