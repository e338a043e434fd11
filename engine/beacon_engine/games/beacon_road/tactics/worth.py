"""What a move, an effect or a point of stress is worth, all in hit points."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from beacon_engine.rules.counters import has_uses

from ..book import Condition, Grant
from ..rules.budgets import EACH_ROUND
from ..rules.damage import DOUBLED, HALVED, WHOLE, damage_level, split
from ..rules.modifiers import defense
from ..rules.standing import standing
from ..stats import Combatant, Table, conditions
from .kits import Move, kit_of
from .odds import attack_odds, average

STRESS = 2.0
"""The price of a point, for someone who has none yet. It doubles on the way to the limit."""
ROUNDS_AHEAD = 2
EDGE = 0.2  # the share of damage that an advantage adds
POINT_OF_DEFENSE = 0.05  # the share of damage that it turns
EFFECT_DIE = 3.5
_SHARES = {HALVED: 0.5, WHOLE: 1.0, DOUBLED: 2.0}
_SAMPLE = 120  # splits evenly among damage types


def stress_price(who: Combatant, amount: float) -> float:
    if not who.pc or not amount:
        return 0
    return amount * STRESS * (1 + who.stats.stress / max(1, who.stats.sheet.max_stress))


def has_room(who: Combatant, stress: int) -> bool:
    """Whether that much keeps them within their limit."""
    return not (who.pc and stress) or who.stats.stress + stress <= who.stats.sheet.max_stress


def can_afford(who: Combatant, move: Move) -> bool:
    """Its stress, its counted uses, and the weapon that it takes."""
    if move.stress and not has_room(who, move.stress):
        return False
    if not (who.counters or who.effects):
        return True
    strike = move.strike
    if who.counters and not (
        has_uses(who, move.name) and (strike is None or has_uses(who, strike.wielded))
    ):
        return False
    holds = strike and strike.weapon and strike.wielded != "unarmed"
    return not (holds and who.effects and who.has("disarmed"))


def share_taken(table: Table, who: Combatant, types: Sequence[str]) -> float:
    """1 for damage that is neither resisted nor doubled."""
    if len(types) == 1:
        return _SHARES[damage_level(standing(table, who), types[0])]
    return sum([part.taken for part in split(table, who, _SAMPLE, types)]) / _SAMPLE


def _each_round(rule: Condition, level: int, who: Combatant, blow: float) -> float:
    """What a rule does for its bearer in a round. Below 0, it harms them."""
    output, times = EACH_ROUND * blow, rule.times(level)
    ticks = rule.tick and (who.stats.sheet.living or not rule.living_only)
    edges = rule.checks + rule.attacks - rule.sightless
    guard = rule.defense + max(rule.iron, rule.ward, rule.grit, key=abs)
    return (
        -(average(rule.tick_at(level)) if ticks else 0)
        + (level + who.stats.sheet.tier if rule.regenerates else 0)
        + (-output if rule.helpless else rule.acts * blow)
        + output * (edges * EDGE + guard * POINT_OF_DEFENSE + (rule.resists - rule.vulnerable) / 3)
        + times * (rule.effect_dice * EFFECT_DIE + rule.damage + rule.reduction) * EACH_ROUND * 0.7
    )


@lru_cache(maxsize=256)
def bare_grant(effect: str) -> Grant:
    """Making one checks it, which takes a while."""
    return Grant(effect=effect)


def effect_worth(table: Table, who: Combatant, grant: Grant, rating: int = 1) -> float:
    """What an effect would do for its bearer, or below 0 to them. Nothing if they have it."""
    rules = conditions(table)
    rule = rules.get(grant.effect)
    if rule is None or (who.effects and who.has(grant.effect)):
        return 0
    level = grant.level or grant.per_rating * rating or rule.level or 1
    kit = kit_of(table, who)
    if (worth := kit.worths.get((grant.effect, level))) is None:
        worth = _each_round(rule, level, who, kit.blow)
        for key, its_level in rule.acts_as.items():
            name = key.partition(":")[0]
            worth += _each_round(rules[name], its_level, who, kit.blow)
            if name == "flanking":
                worth += EACH_ROUND * kit.blow * EDGE
        kit.worths[grant.effect, level] = worth
    return worth * min(grant.rounds or (level if rule.kind == "wound" else 9), ROUNDS_AHEAD)


_Prospect: TypeAlias = tuple[float, float, float, float, Move]
"""The chance to hit, a hit's damage, what criticals add, the harm of its effects, and the move.

Holding the move keeps its id from reuse.
"""


def _prospect(table: Table, move: Move, target: Combatant, advantage: int) -> _Prospect:
    strike = move.strike
    hits, criticals, share, grants = 1.0, 0.0, 0.0, 0.0
    if strike:
        if strike.vs:
            number = defense(table, target, strike.vs[0], strike.types).total
            hits, criticals = attack_odds(strike.pool, number, advantage)
        if move.damage:
            share = share_taken(table, target, strike.types)
        for grant in strike.hit:
            grants -= hits * effect_worth(table, target, grant, move.rating)
    for grant in move.gives:
        grants -= effect_worth(table, target, grant, move.rating)
    return hits, move.damage * share, criticals * move.die * share, grants, move


def harm_worth(
    table: Table, move: Move, target: Combatant, advantage: int, under_fire: float = 0
) -> float:
    """The damage to expect on one target, and the harm of its effects.

    `under_fire` is the damage that the target faces in a round: an effect ends with its bearer.
    """
    stats, notes = target.stats, standing(table, target).notes
    key, hp = (id(move), advantage, stats.state), stats.hp
    prospect: _Prospect | None = notes.get(key)
    if prospect is None:
        prospect = notes[key] = _prospect(table, move, target, advantage)
    hits, each, by_criticals, grants, _ = prospect
    most = hp + move.die
    damage = (hits * (each if each < most else most) + by_criticals) * move.times
    if grants:
        grants *= min(1, max(0, hp - damage) / (ROUNDS_AHEAD * under_fire or 1))
    return damage + grants


def ticking(table: Table, who: Combatant) -> float:
    """The damage that their wounds deal at the start of a turn."""
    rules, living = conditions(table), who.stats.sheet.living
    return sum(
        average(rule.tick_at(effect.level or 1))
        for effect in who.effects
        if (rule := rules.get(effect.name)) and rule.tick and (living or not rule.living_only)
    )


def is_slipping(table: Table, who: Combatant) -> bool:
    """Whether they are dying, with wounds that may finish them."""
    stats = who.stats
    return stats.state == "dying" and 3 * ticking(table, who) >= stats.hp - stats.sheet.dead_at


def healing_worth(table: Table, who: Combatant, amount: float) -> float:
    """More for the staggered, and most for saving a life. It does not wake the dying."""
    stats = who.stats
    gained = min(amount, stats.sheet.full_hp - stats.hp)
    if stats.state != "up":
        return 3 * gained if is_slipping(table, who) else 0
    return gained * (1.5 if stats.is_staggered else 0.5)
