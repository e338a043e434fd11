"""An attack from its rolls to its damage. `defending` has what its targets do about it."""

from collections.abc import Sequence

from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import CriticalHit, Missed
from beacon_engine.rules import effects
from beacon_engine.rules.counters import spend_use
from beacon_engine.rules.flat_damage import bonus_working, with_bonuses

from ..book import Grant, read_grant
from ..stats import Combatant, Table, conditions
from .aiming import attack_edges, defenses_against, flanks, position_of, target_numbers
from .attack_warnings import warn_if_above_rating, warn_of_broken_rules
from .budgets import break_invisibility, budget
from .checks import take_assistance
from .defending import Blow, block_or_parry, defender, land, shield_targets
from .enchantments import with_added_types, wolfbite_adds_die
from .facts import AttackHit, CouldReact
from .modifiers import (
    Modifier,
    flat_amounts,
    is_incapacitated,
    show_modifiers,
    total_of,
)
from .pushing import use_push
from .rolls import roll_check
from .standing import standing
from .strikes import Strike, Swing


def make_attack(
    table: Table, who: Combatant, targets: Sequence[Combatant], strike: Strike, swing: Swing
) -> list[Blow]:
    """Each target has its own roll, and they share the damage. Its cost has been paid."""
    if who.effects and not strike.check:
        strike = _with_effects(table, who, strike)
    if not table.unattended and not strike.check:
        warn_of_broken_rules(table, who, strike, swing)
    if who.counters and strike.wielded and not strike.check:
        spend_use(table, who, strike.wielded)
    if table.reactions:
        shield_targets(table, targets, strike)
    if not table.unattended:
        take_assistance(table, who)
    edges = attack_edges(table, who, targets, strike, swing)
    position = position_of(who, swing) if swing.position or who.effects else ()
    if who.effects and (meditation := who.effect("meditation")):  # the strike was made with Utter
        who.drop(meditation)
        table.say(f"Meditation: {who} rolls Utter.")
    blows, damage, last = [], None, None
    for target in targets:
        blows.append(_roll_to_hit(table, who, target, strike, swing, edges, position))
    for blow in blows:
        if strike.effect_die and strike.vs[0] in blow.beaten:
            if damage is None:
                damage = _damage_of_hit(table, who, blow, len(targets) == 1, strike, swing)
            blow.damage = damage
    for blow in blows:
        if strike.hit and blow.beaten:
            blow.grants = _grants_of_hit(blow)
        if blow.beaten and blow.check.critical_multiplier and not strike.check:
            _critical(table, blow)
        blow.grants += strike.always
        if blow.damage is not None or blow.grants:
            last = blow
    for blow in blows:
        if blow.damage is not None or blow.grants:
            land(table, blow, blow is last)
    if who.effects:
        _end_what_it_used(table, who, strike, swing)
    return blows


def _grants_of_hit(blow: Blow) -> list[Grant]:
    return [each for each in blow.strike.hit if not each.vs or each.vs in blow.beaten]


def _end_what_it_used(table: Table, who: Combatant, strike: Strike, swing: Swing) -> None:
    if not strike.check:
        if (hidden := who.effect("hidden")) and not (swing.reaction and who.has("invisible")):
            effects.lift(table, who, hidden)
        if strike.ranged:
            who.drop(who.effect("aiming"))
        elif swing.reaction:
            who.drop(who.effect("braced"))
    if not swing.reaction:
        break_invisibility(table, who)


def _with_effects(table: Table, who: Combatant, strike: Strike) -> Strike:
    """The strike with the damage types and goading that the attacker's effects add."""
    strike = with_added_types(table, who, strike)
    if who.has("goading-stance") and not strike.ranged:
        strike = strike._replace(always=(*strike.always, Grant(effect="goaded")))
    return strike


def _roll_to_hit(
    table: Table,
    who: Combatant,
    target: Combatant,
    strike: Strike,
    swing: Swing,
    edges: list[Modifier],
    position: Sequence[Modifier],
) -> Blow:
    if not table.unattended and target.has("hidden"):
        table.warn(f"{target} is hidden, and should not be targeted.")
    if not strike.check and flanks(table, who, target, strike, swing):
        edges = [*edges, ("flanking", 1)]
    moved = total_of(position) if position else 0
    numbers = target_numbers(table, target, strike, swing, moved)
    does = attacks = against = prompt = ""
    if not table.unattended:
        does = f"{who} {'rolls against' if strike.check else 'attacks'} {target}"
        attacks = does + (f" with {strike.name}" if strike.name else "")
        against = " and ".join(map(str, defenses_against(table, target, strike, swing, position)))
        prompt = f"{attacks} vs {against}"
    lowest = min(numbers.values()) if len(numbers) > 1 else numbers[strike.vs[0]]
    goal = "succeed" if strike.check else "hit"
    unseen = who.has("hidden") and not strike.check
    check = roll_check(table, who, "roll", strike.pool, edges, lowest, prompt, goal=goal)
    blow = Blow(who, target, strike, swing, check, numbers, unseen, moved)
    if not table.unattended:
        text = f"{attacks}: {check.shown} vs {against}, {blow.verdict}."
        table.say(text, who, target, public=f"{does}: {blow.outcome}.")
    if blow.beaten and not strike.check and (tactics := defender(table)):
        tactics.meet(table, blow)
    if not table.unattended:
        if strike.check:
            table.report_check(who, strike.name, blow.outcome, check.roll.total)
        else:
            block_or_parry(table, blow)
            table.record_check(blow.outcome, check.roll.total)
            _report_outcome(table, blow)
    return blow


def _report_outcome(table: Table, blow: Blow) -> None:
    who, target = blow.attacker, blow.target
    if not blow.beaten:
        table.report(Missed(target.id, who.id))
        return
    table.report(AttackHit(target.id, who.id, blow.strike.ranged))
    if not blow.unseen and budget(table, target, "react").left:
        table.report(CouldReact(target.id, gm_only=target.side != "party"))


def more_effect_dice(table: Table, who: Combatant, strike: Strike, swing: Swing) -> list[Modifier]:
    more: list[Modifier] = [("pushing", 1)] if swing.push and use_push(swing, "damage") else []
    for effect, rule in standing(table, who).on_damage:
        if rule.effect_dice:
            more.append((effect.name, rule.effect_dice * rule.times(effect.level)))
    if who.effects and wolfbite_adds_die(table, who, strike):
        more.append(("Wolfbite", 1))
    return more


def roll_damage(
    table: Table,
    who: Combatant,
    strike: Strike,
    more: Sequence[Modifier],
    lead: str = "",
    vital: bool = False,
) -> int:
    """`lead` begins the question. A flat bonus is added to a total that is called, too."""
    dice = strike.damage(total_of(more) if more else 0)
    dice += "+d4" if vital else ""
    bonuses: Sequence[Modifier] = ()
    if standing(table, who).on_damage and not strike.is_harmless:
        bonuses = flat_amounts(table, who, "damage", strike.types)
    if table.unattended:
        return with_bonuses(table.roll("damage", dice).total, bonuses)
    notes = [f"{change:+} {reason}" for reason, change in more] + ["+d4 Vital Strike"] * vital
    why = f" ({', '.join(notes)})" if notes else ""
    then = f" (then {show_modifiers(bonuses)})" if bonuses else ""
    roll = table.roll("damage", dice, who, own=True, prompt=f"{lead}Damage{why}{then}")
    if roll.working or why or bonuses:
        table.say(f"Damage {roll}{why}{bonus_working(roll.total, bonuses)}.")
    return with_bonuses(roll.total, bonuses)


def _damage_of_hit(
    table: Table, who: Combatant, first: Blow, alone: bool, strike: Strike, swing: Swing
) -> int:
    target = first.target
    vital = (alone and who.stats.sheet.has("vital-strike")) and (
        first.unseen or flanks(table, who, target, strike, swing) or is_incapacitated(table, target)
    )
    lead = "" if table.unattended else f"{target}: {first.verdict}. "
    return roll_damage(table, who, strike, more_effect_dice(table, who, strike, swing), lead, vital)


def _critical(table: Table, blow: Blow) -> None:
    """A critical adds its multiplier in effect dice, or trades them all for a wound."""
    who, target, strike = blow.attacker, blow.target, blow.strike
    multiplier = blow.check.critical_multiplier
    table.inputs.hit = blow.number
    if table.keeps_facts:
        table.report(CriticalHit(target.id, who.id, multiplier))
    traded = table.supplied_choice("crit", target)
    if traded and traded != "dice":
        blow.grants.insert(0, _critical_wound(table, blow, read_grant(traded), multiplier))
    elif blow.damage is not None and not strike.is_harmless:
        dice = f"{multiplier}{strike.effect_die}"
        prompt = f"{target.name}: critical ×{multiplier}. Extra damage (or type crit= for a wound)"
        roll = table.roll("crit_damage", dice, who, own=True, prompt=prompt)
        if not table.unattended:
            table.say(f"Critical on {target}: {roll} more.")
        blow.damage += max(0, roll.total)


def _critical_wound(table: Table, blow: Blow, wound: Grant, multiplier: int) -> Grant:
    rule = conditions(table).get(wound.effect)
    if rule is None:
        raise Refusal(f"There is no wound {wound.effect} in this encounter.")
    severity = wound.level or (min(multiplier, 5) if rule.scaled else rule.level or 1)
    if severity > multiplier:
        table.warn(
            f"{wound.effect.capitalize()} has severity {severity}, "
            f"above the multiplier of {multiplier}."
        )
    wound = Grant(effect=wound.effect, level=severity, detail=wound.detail)
    warn_if_above_rating(table, blow.strike, wound)
    return wound
