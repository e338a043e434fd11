"""Choosing a standard action, and for a PC the phase to take it in."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..rules.phases import NUMBERS, initiatives_left, phase_number
from ..rules.refresh import inflicted
from ..stats import Combatant, Table, defense, is_elite, life
from .options import Kit, Option, can_use, kit_of, usable_weapons
from .worth import aim, allies, chance_to_hit, harm, worth_of_clearing, worth_of_healing

_BOLSTER, _FULL_ATTACK, _DELAY = (NUMBERS[name] for name in ("bolster", "full-attack", "delay"))
_HOLDS = 0.8  # how often a channel is taken to last until its release
_WAITING = 0.01  # the share of its worth that an action loses with each phase


class Move(NamedTuple):
    worth: float
    phase: int  # in which it is taken
    action: Literal["use", "full-attack", "defend", "refresh"]
    options: tuple[Option, ...] = ()
    regains: str = ""  # what a Refresh is for


def best_move(table: Table, who: Combatant, foes: Sequence[Combatant], now: bool) -> Move | None:
    """The best of this phase, or unless `now`, of the rest of the round."""
    best, present = None, phase_number(table)
    for move in _moves(table, who, foes, present):
        if now and move.phase != present:
            continue
        if move.worth > (best.worth if best else 0):
            best = move
    return best


def _moves(table: Table, who: Combatant, foes: Sequence[Combatant], present: int) -> Iterator[Move]:
    def timed(worth: float, phase: int, options: tuple[Option, ...] = ()) -> tuple[float, int]:
        """A PC waits for the action's phase, or for Delay, and the target may go meanwhile."""
        if not who.pc or not phase or phase == present:
            return worth, present
        phase = phase if phase > present else _DELAY
        target = foes[0]
        if options and not options[0].friendly and not target.pc:
            turns = initiatives_left(target)
            if between := sum(present <= each < phase for each in turns):
                share = between / len(target.stats.sheet.initiative)
                fells = harm(table, who, options[0], target)[1]
                worth -= min(worth / 2, fells * share * kit_of(table, target).threat)
        return worth * (1 - _WAITING * (phase - present)), phase

    kit = kit_of(table, who)
    weapons = usable_weapons(who, kit)
    armed = sorted(((aim(table, who, each, foes)[0], each) for each in weapons), key=_best_first)
    for worth, option in armed:
        yield Move(*timed(worth, option.phase, (option,)), "use", (option,))
    for option in kit.standard[len(kit.weapons) :]:
        if can_use(who, option):
            worth, phase = aim(table, who, option, foes)[0], option.phase
            if option.does.phase == "channel":
                worth *= _HOLDS if present <= phase or not who.pc else _HOLDS / 2
            elif option.does.attack and not phase and present == _FULL_ATTACK:
                phase = _DELAY  # there it would declare a Full Attack
            if option.does.phase != "full-attack" or "full-attack" not in who.stats.used:
                yield Move(*timed(worth, phase, (option,)), "use", (option,))
    if pair := _two_weapons(table, who, kit, armed, foes):
        yield Move(*timed(pair[0], _FULL_ATTACK, pair[1]), "full-attack", pair[1])
    attack = armed[0][0] if armed else 0
    if not who.stats.focus and (who.pc or is_elite(who) or attack <= 0):
        yield Move(*timed(_worth_of_defending(table, who, foes, attack), _BOLSTER), "defend")
    worth, regains = _best_refresh(table, who, kit, foes, attack)
    if worth:
        yield Move(*timed(worth, _BOLSTER), "refresh", regains=regains)


def _best_first(pair: tuple[float, Option]) -> float:
    return -pair[0]


def _two_weapons(
    table: Table,
    who: Combatant,
    kit: Kit,
    armed: Sequence[tuple[float, Option]],
    foes: Sequence[Combatant],
) -> tuple[float, tuple[Option, Option]] | None:
    """A Full Attack takes two different ones. A PC with only one improvises the other."""
    if not armed or "full-attack" in who.stats.used:
        return None
    worth, first = armed[0]
    for more, second in armed[1:]:
        if first.does.mp + second.does.mp <= who.stats.mp:
            return worth + more, (first, second)
    second = kit.improvised
    if who.pc and not first.name.startswith("improvised") and can_use(who, second):
        return worth + aim(table, who, second, foes)[0], (first, second)
    return None


def _worth_of_defending(
    table: Table, who: Combatant, foes: Sequence[Combatant], attack: float
) -> float:
    """The hits that it turns aside, and the Counterattacks that its Focus pays for."""
    friends = allies(table, who)
    usual = kit_of(table, who).weapons[0]
    unhit, threat = 1.0, 0.0
    for foe in foes:
        kit = kit_of(table, foe)
        threat += kit.threat
        if in_reach(usual, kit.weapons[0]):
            hits = chance_to_hit(table, foe, kit.weapons[0], who) / len(friends)
            unhit *= (1 - hits) ** (1 if foe.pc else len(foe.stats.sheet.initiative))
    rounds = sum(map(life, foes)) / sum(kit_of(table, each).threat for each in friends)
    rounds = min(rounds, life(who) * len(friends) / threat)
    # The foes thin out as the fight goes on, so only half of its rounds are counted.
    counters = min(defense(table, who, "armor") + 2, (1 - unhit) * rounds / 2)
    return counters * attack + 0.1 * threat / len(friends)


def in_reach(answer: Option, attack: Option) -> bool:
    """With no map, whoever attacks with a melee weapon is taken to stand next to their target."""
    is_ranged = answer.weapon is not None and answer.weapon.ranged
    return is_ranged or (attack.weapon is not None and not attack.weapon.ranged)


def _best_refresh(
    table: Table, who: Combatant, kit: Kit, foes: Sequence[Combatant], attack: float
) -> tuple[float, str]:
    stats, sheet = who.stats, who.stats.sheet
    best = 0.1 * stats.stress if who.pc else 0, "stress"
    if stats.recoveries and stats.hp * 2 <= sheet.max_hp:
        best = max(best, (worth_of_healing(who, sheet.max_hp - stats.hp), "hp"))
    for option in kit.standard if stats.mp < sheet.max_mp else ():
        if stats.mp < option.does.mp <= sheet.max_mp:
            casts = min(2, sheet.max_mp // option.does.mp)
            gain = _HOLDS * aim(table, who, option, foes)[0] - attack
            best = max(best, (casts * gain, "mp"))
    cures = (worth_of_clearing(table, each) for each in inflicted(who))
    return best[0] + (max(cures, default=0) if who.effects else 0), best[1]
