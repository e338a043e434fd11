"""An attack from its rolls to its damage. `defending` has what its targets do about it."""

from collections.abc import Sequence

from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import CriticalHit, Missed
from beacon_engine.rules import effects

from ..book import Grant, read_grant
from ..stats import Combatant, Table, conditions, is_core
from .budgets import break_invisibility, budget, mark_box, take_stress
from .defending import Blow, block_or_parry, land
from .facts import AttackHit, CouldReact
from .modifiers import Modifier, counts_as, defense, in_force, is_incapacitated
from .rolls import edges_of, roll_check, typed_edges
from .strikes import Strike, Swing


def pay_for_push(table: Table, who: Combatant, swing: Swing, melee: bool = False) -> Swing:
    """Pay in stress or a special box. Returns the swing, with `deadly` as its two pushes."""
    pushes = list(dict.fromkeys(swing.push))
    abilities = who.stats.sheet.abilities
    if "deadly" in pushes:
        if "deadly" not in abilities or not melee:
            table.warn("That push takes the Deadly ability and a melee attack.")
        mark_box(who, "special")
        table.announce(f"{who} pushes with a special box.", who)
        return swing._replace(push=("roll", "damage"))
    if pushes and swing.special:
        if "battleborn" not in abilities:
            table.warn(f"{who} is not Battleborn.")
        mark_box(who, "special")
        table.announce(f"{who} pushes with a special box.", who)
        pushes.pop()
    take_stress(table, who, len(pushes))
    return swing


def make_attack(
    table: Table, who: Combatant, targets: Sequence[Combatant], strike: Strike, swing: Swing
) -> list[Blow]:
    """Each target has its own roll, and they share the damage. Its cost has been paid."""
    if who.effects:
        strike = _with_effects(table, who, strike)
    edges = _edges(table, who, targets, strike, swing)
    hidden = who.has("hidden")
    blows = [_roll_to_hit(table, who, target, strike, swing, edges, hidden) for target in targets]
    wounding = [blow for blow in blows if strike.effect_die and strike.vs[0] in blow.beaten]
    if wounding:
        damage = _roll_damage(table, who, wounding[0], len(targets) == 1, strike, swing)
        for blow in wounding:
            blow.damage = damage
    for blow in blows:
        blow.grants = [g for g in strike.hit if blow.beaten and g.vs in ("", *blow.beaten)]
        if blow.check.critical_multiplier:
            _critical(table, blow)
        blow.grants += strike.always
    landing = [blow for blow in blows if blow.damage is not None or blow.grants]
    for blow in landing:
        land(table, blow, last=blow is landing[-1])
    if who.effects:
        effects.lift(table, who, who.effect("hidden"))
        break_invisibility(table, who)
        who.drop(who.effect("aiming") if strike.ranged else None)
    return blows


def _with_effects(table: Table, who: Combatant, strike: Strike) -> Strike:
    """The strike with the damage types and goading that the attacker's effects add."""
    if strike.weapon:
        more = [kind for _, rule in in_force(table, who) for kind in rule.adds_types]
        strike = strike._replace(types=(*strike.types, *more))
        if who.has("disarmed") and strike.name:
            table.warn(f"{who} is disarmed.")
    if who.has("goading-stance") and not strike.ranged:
        strike = strike._replace(always=(*strike.always, Grant(effect="goaded")))
    return strike


def _edges(
    table: Table, who: Combatant, targets: Sequence[Combatant], strike: Strike, swing: Swing
) -> list[Modifier]:
    edges = edges_of(table, who, attack=True) + typed_edges(swing.adv, swing.dis)
    goad, weapon = who.effect("goaded"), strike.weapon
    goader = table.find(goad.source) if goad else None
    ambushes = "ambush" in who.stats.sheet.abilities and (
        who.has("hidden") or table.phase == "ambush"
    )
    for applies, reason, change in (
        ("roll" in swing.push, "pushing", 1),
        (swing.charge, "charging", 1),
        (strike.ranged and who.has("aiming"), "aiming", 1),
        (ambushes, "Ambush", 1),
        (goader and goader not in targets and not table.is_dead(goader), "goaded", -1),
        (swing.from_melee, "in melee", -1),
        (swing.long, "long range", -1),
        (weapon and weapon.light and strike.action == "wreck", "light weapon", -1),
        (weapon and weapon.heavy and strike.action == "finesse", "heavy weapon", -1),
    ):
        if applies:
            edges.append((reason, change))
    return edges


def _flanks(table: Table, who: Combatant, target: Combatant, strike: Strike, swing: Swing) -> bool:
    by_effect = counts_as(table, who, "flanking") or target.has("flanked")
    return swing.flanking or (by_effect and not strike.ranged)


def _roll_to_hit(
    table: Table,
    who: Combatant,
    target: Combatant,
    strike: Strike,
    swing: Swing,
    edges: list[Modifier],
    hidden: bool,
) -> Blow:
    if target.has("hidden"):
        table.warn(f"{target} is hidden, and should not be targeted.")
    if _flanks(table, who, target, strike, swing):
        edges = [*edges, ("flanking", 1)]
    types = strike.types if strike.effect_die else ()
    melee = [("in melee", 4 if is_core(table) else 5)] if swing.into_melee else []
    defenses = [defense(table, target, name, types, swing.cover, melee) for name in strike.vs]
    numbers = {each.name: each.total for each in defenses}
    attacks = against = ""
    if not table.unattended:
        attacks = f"{who} attacks {target}" + (f" with {strike.name}" if strike.name else "")
        against = " and ".join(map(str, defenses))
    lowest = min(numbers.values())
    check = roll_check(
        table, who, "roll", strike.pool, edges, lowest, f"{attacks} vs {against}", goal="hit"
    )
    blow = Blow(who, target, strike, swing, check, numbers, hidden)
    if not table.unattended:
        text = f"{attacks}: {check.shown} vs {against}, {blow.verdict}."
        table.say(text, who, target, public=f"{who} attacks {target}: {blow.outcome}.")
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


def _roll_damage(
    table: Table, who: Combatant, first: Blow, alone: bool, strike: Strike, swing: Swing
) -> int:
    more: list[Modifier] = [("pushing", 1)] if "damage" in swing.push else []
    for effect, rule in in_force(table, who):
        if rule.effect_dice:
            more.append((effect.name, rule.effect_dice * rule.times(effect.level)))
    dice = strike.damage(sum([change for _, change in more]))
    notes = [f"{change:+} {reason}" for reason, change in more]
    if alone and "vital-strike" in who.stats.sheet.abilities:
        target = first.target
        if (
            first.unseen
            or _flanks(table, who, target, strike, swing)
            or is_incapacitated(table, target)
        ):
            dice, notes = f"{dice}+d4", [*notes, "+d4 Vital Strike"]
    why = f" ({', '.join(notes)})" if notes else ""
    prompt = "" if table.unattended else f"{first.target}: {first.verdict}. Damage{why}"
    roll = table.roll("damage", dice, who, own=True, prompt=prompt)
    if roll.working or why:
        table.say(f"Damage {roll}{why}.")
    return max(0, roll.total)


def _critical(table: Table, blow: Blow) -> None:
    """A critical adds its multiplier in effect dice, or trades them all for a wound."""
    who, target, strike = blow.attacker, blow.target, blow.strike
    multiplier = blow.check.critical_multiplier
    table.report(CriticalHit(target.id, who.id, multiplier))
    traded = table.supplied_choice("crit", target)
    if traded and traded != "dice":
        blow.grants.insert(0, _critical_wound(table, blow, read_grant(traded), multiplier))
    elif blow.damage is not None:
        dice = f"{multiplier}{strike.effect_die}"
        prompt = f"{target}: critical ×{multiplier}. Extra damage (or type crit= for a wound)"
        roll = table.roll("crit_damage", dice, who, own=True, prompt=prompt)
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
    rating = blow.strike.rating
    if is_core(table) and rating is not None and severity > rating:
        table.warn(
            f"In the core edition a wound's severity is at most the action rating, {rating}."
        )
    return Grant(effect=wound.effect, level=severity, detail=wound.detail)
