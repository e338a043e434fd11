"""What a sheet gives tactics to choose from, read from the rules' data once for each sheet."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, define

from beacon_engine.model.caching import once_for_each_pair
from beacon_engine.model.errors import Refusal

from ..book import Grant, Power
from ..rules.catalog import BASIC_MOVES
from ..rules.defending import defense_roll
from ..rules.powers import COSTS, PowerUse, as_its_user_has_it
from ..rules.reaction_powers import with_usual_action
from ..rules.shielding import is_shielding
from ..rules.special_powers import rule_of
from ..rules.spells import stress_cost
from ..rules.standing import standing
from ..rules.strikes import Strike, Swing, basic_strike, every_strike, weapon_strike
from ..rules.weapons import UNARMED
from ..stats import Combatant, Sheet, Stats, Table, book, conditions
from .odds import attack_odds, average

Purpose: TypeAlias = Literal[
    "harm", "help", "command", "cure", "draw", "shield", "turn", "interrupt"
]
USUAL_DEFENSE = 14


class Move(NamedTuple):
    """An attack or a power, and what it comes to on average."""

    name: str
    purpose: Purpose = "harm"
    power: Power | None = None  # None for an ordinary attack
    strike: Strike | None = None
    damage: float = 0  # of one hit
    die: float = 0  # what a critical adds for each multiplier
    times: float = 1  # how many such attacks it makes
    targets: int = 1  # 0 for an area
    healing: float = 0
    gives: Sequence[Grant] = ()  # to its targets, with no roll
    stance: str = ""
    acts: int = 1
    reacts: int = 0
    stress: int = 0
    rating: int = 1


@define
class Kit:
    attacks: list[Move]  # the best first
    unarmed: Move
    blow: float  # what its best ordinary attack deals in an Act, against a usual defense
    actions: list[Move] = Factory(list)  # the powers for its own turn
    guards: list[Move] = Factory(list)  # the Reacts that answer a roll that hits
    ripostes: list[Move] = Factory(list)  # those that strike back
    unused: list[str] = Factory(list)
    worths: dict[tuple[str, int], float] = Factory(dict)  # to it in a round, by effect and level


@once_for_each_pair
def _shelf_for(sheet: Sheet, rules: object) -> list[Kit]:
    """It holds the one kit that serves this sheet, whatever its effects, once that is read."""
    return []


def kit_of(table: Table, who: Combatant) -> Kit:
    now = standing(table, who)
    kit: Kit | None = now.notes.get("kit")
    if kit is None:
        if not (shelf := _shelf_for(now.sheet, now.rules)):
            shelf.append(_read_kit(table, who))
        kit = now.notes["kit"] = shelf[0]
    return kit


def _with_strike(move: Move, strike: Strike) -> Move:
    if not strike.effect_die or strike.is_harmless:
        return move._replace(strike=strike)
    damage, die = average(strike.damage()), average(strike.effect_die)
    return move._replace(strike=strike, damage=damage, die=die)


def _usual_damage(move: Move, tier: int) -> float:
    if move.strike is None:
        return 0
    hits, criticals = attack_odds(move.strike.pool, USUAL_DEFENSE, tier)
    return hits * move.damage + criticals * move.die


def _read_kit(playing: Table, present: Combatant) -> Kit:
    """It is read at a table apart, of someone unhurt, so that no one fight's state is kept."""
    table, sheet = Table(playing.game, playing.freeze()), present.stats.sheet
    who = Combatant(present.id, present.freeze())
    who.stats, who.effects = Stats(sheet, sheet.full_hp), ()
    attacks = [_with_strike(Move(s.wielded), s) for s in every_strike(table, who)]
    attacks.sort(key=lambda move: -_usual_damage(move, sheet.tier))
    unarmed = _with_strike(Move(UNARMED), weapon_strike(table, who, Swing(with_=UNARMED)))
    kit = Kit(attacks, unarmed, _usual_damage(attacks[0], sheet.tier))
    for name in dict.fromkeys(sheet.power_names):
        if name in book(table).power:
            if not _file_power(kit, table, who, name):
                kit.unused.append(name)
        elif BASIC_MOVES.get(name) != "attack":
            kit.unused.append(name)
    return kit


def use_of(
    table: Table, who: Combatant, name: str, targets: Sequence[Combatant], swing: Swing
) -> PowerUse:
    return PowerUse(table, who, name, book(table).power[name], targets, swing, False, 0, 0, "")


def _file_power(kit: Kit, table: Table, who: Combatant, name: str) -> bool:
    """Put a power where it serves. Returns False if it serves nowhere."""
    use = as_its_user_has_it(use_of(table, who, name, [who], Swing()))
    power, sheet = use.power, who.stats.sheet
    if power.cost == "downtime":  # a requirement that is not met was the GM's to waive
        return False
    if power.needs_ability and not sheet.has(power.needs_ability):
        return False
    table.events.clear()
    try:
        move = _move_of(use)
    except Refusal:
        return False
    if move is None or table.warnings:
        return False
    reaction = move._replace(acts=0, reacts=1, stress=stress_cost(who, power, reacting=True))
    if move.purpose in ("turn", "interrupt"):
        kit.guards.append(reaction)
    elif is_shielding(table, power):
        kit.guards.append(reaction._replace(purpose="shield"))
    elif power.cost != "react":
        cost = COSTS["act" if power.cost == "either" else power.cost]
        stress = stress_cost(who, power)
        kit.actions.append(
            move._replace(acts=cost.count("act"), reacts=cost.count("react"), stress=stress)
        )
    elif (move.purpose == "harm" and not power.map) or move.healing:
        kit.ripostes.append(reaction)
    else:
        return False
    return True


def _does_something(table: Table, grants: Sequence[Grant]) -> bool:
    """Whether any of these effects changes a number, and not only the map or the story."""
    for rule in (conditions(table)[grant.effect] for grant in grants):
        defends = rule.defense or rule.iron or rule.ward or rule.grit or rule.resists
        hinders = rule.tick or rule.helpless or rule.sightless or rule.vulnerable or rule.acts_as
        adds = rule.acts or rule.checks or rule.attacks or rule.effect_dice or rule.damage
        if defends or hinders or adds or rule.reduction or rule.regenerates:
            return True
    return False


def _with_basic_attacks(move: Move, use: PowerUse, times: float) -> Move:
    strike = basic_strike(use.table, use.who, use.armed(use.swing))
    return _with_strike(move._replace(purpose="harm", times=times, targets=1), strike)


def _bare(use: PowerUse) -> Move:
    power = use.power
    return Move(
        use.name,
        "harm" if power.target == "foe" else "help",
        power,
        targets=1 if power.target == "self" else power.targets,
        healing=average(power.healing) if power.healing else 0,
        gives=power.always,
        stance=use.name if power.stance else "",
        rating=max(1, use.rating),
    )


def _as_written(use: PowerUse) -> Move | None:
    power, move = use.power, _bare(use)
    if power.harms and power.target != "foe":
        return None
    if power.strikes:
        return _with_basic_attacks(move, use, power.strikes)
    if power.vs or power.damage:
        move = _with_strike(move, use.strike())
    if power.stance and not power.harms:
        return move._replace(purpose="help")
    acts = move.damage or move.healing or _does_something(use.table, (*power.hit, *power.always))
    return move if acts else None


def _move_of(use: PowerUse) -> Move | None:
    """What a power comes to, by its keys and by the gist of any function that it has."""
    move, special, sheet = _bare(use), rule_of(use), use.who.stats.sheet
    gist = special.gist
    if gist.purpose == "turn":
        pool = sheet.pool(*defense_roll(use.table, use.who, use.name))
        return move._replace(purpose="turn", strike=Strike(use.name, pool, ()))
    if gist.purpose == "interrupt":
        return move._replace(purpose="interrupt", strike=with_usual_action(use).strike())
    if gist.purpose:
        return move._replace(purpose=gist.purpose)
    if gist.gives:
        return move._replace(gives=gist.gives, times=gist.chance)
    if gist.healing_die:
        return move._replace(healing=average(f"{1 + sheet.tier}{gist.healing_die}"))
    if gist.strikes:
        return _with_basic_attacks(move, use, gist.strikes)
    if special.targets:
        return _with_strike(move._replace(times=special.targets(use), targets=1), use.strike())
    return _as_written(use)
