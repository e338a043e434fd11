"""One attack, from its cost to the harm that it does."""

from attrs import evolve

from beacon_engine.dice.notation import parse_dice
from beacon_engine.model.facts import Hit, Missed
from beacon_engine.rules.answering import begin_attempt
from beacon_engine.rules.counters import spend_use
from beacon_engine.rules.effects import lift

from ..stats import Combatant, Table, book
from .actions import take_action
from .attack_rolls import TOTAL_DEFENSE_AC, AttackOptions, roll_damage, roll_to_hit, words_of
from .blows import after_blow, drain, is_called_off, miss_damage, press_on, shock_dealt
from .budgets import pay_for_attack, update_round
from .conditions import helpless, is_favored, reason_for
from .contests import grapplers, is_grappling, target_after_screens
from .facts import AttackHit, AttackMissed, Avoidable
from .focus_uses import level_of
from .health import Harm, hurt, let_go
from .modifiers import (
    has_shield,
    signed,
)
from .moments import Attack, may_hook, on_attack, on_attacked, reflexes
from .strikes import Strike, unarmed_strike

_PIERCES_SEALED_ARMOR = 16  # the AC that a weapon's Shock must reach


def begin_attack(
    table: Table, who: Combatant, strike: Strike, options: AttackOptions
) -> AttackOptions:
    """Spend what an attack costs. A charge or snap attack begun with `act` carries over."""
    if options.free:
        return options
    paid = who.stats.round
    if options.charge and not (paid.attacks and who.has("charging")):
        take_action(table, who, "charge")
    elif paid.opening == "charge":
        options = options._replace(charge=True)
    elif paid.opening == "snap-attack":
        options = options._replace(snap=True)
    elif paid.opening == "ranged-attack":
        options = options._replace(ranged=True)
    pay_for_attack(table, who, strike.attacks)
    return options


def make_attack(
    table: Table, who: Combatant, target: Combatant, strike: Strike, options: AttackOptions
) -> bool:
    """Returns whether it hit."""
    if (who.effects or target.effects) and is_called_off(table, who, target):
        return False
    options = begin_attack(table, who, strike, options)
    if strike.enchantment:
        options = options._replace(magic=True)
    spend_use(table, who, strike.name)
    if not options.ranged and (strike.ranged or options.long or options.engaged):
        options = options._replace(ranged=True)
    if not table.unattended:
        _warn_of_wrong_weapon(table, who, strike, options)
    forced = who.has("forcing") and not options.ranged and is_favored(table, who, strike.name)
    target = target_after_screens(table, who, target, ignored=int(forced))
    begin_attempt(table, target)
    if table.supplied_choice("defend", target) == "yes":
        take_action(table, target, "total-defense")
    hooked = may_hook(table, who) or may_hook(table, target)
    if hooked:
        on_attack.prepare(table, who, about=target)
        on_attacked.prepare(table, target)
        if options.swarm and target.has("mob-justice"):
            table.announce(f"{target} cannot be swarmed, so it is a plain attack.", target)
            options = options._replace(swarm=0)
    hit, margin = roll_to_hit(table, who, target, strike, options)
    moment = _as_arts_leave_it(table, who, target, strike, options, hit, margin) if hooked else None
    hit = moment.hit if moment else hit
    if table.supplied_choice("luck", target) == "yes" or _tries_luck(
        table, who, target, strike, hit
    ):
        hit = _veterans_luck(table, target if hit else who, hit)
    about = words_of(table, who, target, strike, options)
    if "magic" not in about and armor_turns(table, target, strike, options):
        table.say(f"{target}'s armor turns any such weapon, unless it is `magic`.")
        report_hit_or_miss(table, who, target, hit)
        return hit
    shock = (
        0
        if options.ranged or (moment and moment.no_shock)
        else shock_dealt(table, who, target, strike, about, bool(options.swarm))
    )
    shielded = has_shield(target) and not target.stats.round.shield_used and not options.swarm
    harm: Harm = "nonlethal" if options.nonlethal or who.has("subduing") else "lethal"
    if not table.unattended:
        avoidable = margin < TOTAL_DEFENSE_AC if hit else not shielded and shock > 0
        _report_attack(table, who, target, strike, hit, avoidable)
    was_up, had, dealt = target.stats.state == "up", target.stats.hp, 0
    if hit:
        if about and (reason := reason_for(table, target, "defenseless")):
            strike = strike._replace(damage=str(int(parse_dice(strike.damage).highest)))
            table.say(f"The damage dice show their most ({reason}).")
        amount = roll_damage(table, who, strike, options, 0 if shielded else shock, about=about)
        if moment and moment.extra:
            table.say(f"That is {signed(moment.extra)} damage.")
            amount = max(0, amount + moment.extra)
        if moment and (least := min(moment.least, parse_dice(strike.damage).highest)) > amount:
            amount = int(least)
            table.say(f"It can do no less than {amount}.")
        dealt = hurt(table, target, amount, who, harm=harm, about=about)
    else:
        if shock and shielded:
            update_round(target, shield_used=True)
            table.announce(f"{target}'s shield stops the Shock.", target)
            shock = 0
        if about and (grazed := miss_damage(table, who, about)):
            what = f"damage, with {shock} Shock in it" if shock else "damage"
            dealt = hurt(table, target, grazed + shock, who, what, harm, about=about)
        elif shock:
            dealt = hurt(table, target, shock, who, "Shock", harm, about=(*about, "shock"))
    if about:
        if was_up and target.stats.state in ("dying", "stable", "dead"):
            press_on(table, who)
        if hit:
            drain(table, who, about, min(dealt, had))
        after_blow(table, who, target, about, hit, dealt)
    return hit


def _as_arts_leave_it(
    table: Table,
    who: Combatant,
    target: Combatant,
    strike: Strike,
    options: AttackOptions,
    hit: bool,
    margin: int,
) -> Attack:
    def reroll() -> bool:
        return roll_to_hit(table, who, target, strike, options)[0]

    moment = Attack(who, target, hit, options.ranged, strike.name, reroll=reroll, margin=margin)
    on_attack.run(table, who, moment, about=target)
    if on_attacked.run(table, target, moment).hit != hit:
        table.outcome = "hit" if moment.hit else "miss"
        table.announce(f"That makes it a {table.outcome}.", who, target)
    return moment


def _warn_of_wrong_weapon(
    table: Table, who: Combatant, strike: Strike, options: AttackOptions
) -> None:
    weapon = strike.name.replace("-", " ")
    if weapon not in ("", "unarmed"):
        if is_grappling(table, who):
            table.warn(f"{who} is in a grapple, and should fight unarmed (with=unarmed).")
        if options.nonlethal and "LL" not in strike.traits:
            table.warn(f"The {weapon} is not a less lethal weapon.")
    if options.engaged and strike.ranged and "2H" in strike.traits and not level_of(who, "deadeye"):
        table.warn(f"The {weapon} cannot be used in melee.")


def report_hit_or_miss(table: Table, who: Combatant, target: Combatant, hit: bool) -> None:
    """For an attack that no Instant action can rework."""
    table.report(Hit(target.id, who.id) if hit else Missed(target.id, who.id))


def _tries_luck(table: Table, who: Combatant, target: Combatant, strike: Strike, hit: bool) -> bool:
    """Whether the forecast's tactics spend Veteran's Luck on this attack."""
    stats = (target if hit else who).stats
    tactics = reflexes(table) if stats.sheet.veteran and not stats.luck_spent else None
    return tactics is not None and tactics.wants_luck(table, who, target, strike, hit)


def _veterans_luck(table: Table, who: Combatant, hit: bool) -> bool:
    """Spend it to reverse the outcome, and return whether the attack now hits."""
    if who.stats.luck_spent:
        table.warn(f"{who} has already used Veteran's Luck in this scene.")
    elif not who.stats.sheet.veteran:
        table.warn(f"{who} lacks Veteran's Luck (veteran=yes).")
    who.stats = evolve(who.stats, luck_spent=True)
    table.outcome = "miss" if hit else "hit"
    table.announce(f"{who}'s Veteran's Luck makes it a {table.outcome}.", who)
    return not hit


def _report_attack(
    table: Table, who: Combatant, target: Combatant, strike: Strike, hit: bool, avoidable: bool
) -> None:
    """Report the hit or miss, and whether Total Defense could still stop its harm."""
    outcome = AttackHit if hit else AttackMissed
    table.report(outcome(target.id, who.id, less_lethal="LL" in strike.traits))
    can_act = table.started and target.stats.round.main and not helpless(table, target)
    if avoidable and can_act and not target.has("total-defense"):
        hidden = target.side != "party"  # it tells how near the roll came to their AC
        table.report(Avoidable(target.id, who.id, "hit" if hit else "shock", gm_only=hidden))


def armor_turns(table: Table, target: Combatant, strike: Strike, options: AttackOptions) -> bool:
    """Whether sealed armor, such as grand plate, stops this weapon. It must be a named one."""
    armor = book(table).armor.get(target.stats.sheet.armor)
    if not (armor and armor.sealed and strike.name) or options.magic or target.has("grappled"):
        return False
    shot = strike.ranged and "T" not in strike.traits
    keen = strike.shock is not None and strike.shock.limit >= _PIERCES_SEALED_ARMOR
    return not (shot or keen or "2H" in strike.traits)


def deal_grapple_damage(table: Table, victim: Combatant) -> None:
    """As a round ends, each grappler deals its unarmed damage."""
    if (grappled := victim.effect("grappled")) is None:
        return
    holding = grapplers(table, victim)
    if grappled.source and not holding:  # the grappler has been removed
        lift(table, victim, grappled)
    for who in holding:
        if helpless(table, who):
            let_go(table, who)
        elif victim.stats.state == "up":
            table.announce(f"{who} crushes {victim}.", who, victim)
            amount = roll_damage(
                table, who, unarmed_strike(table, who), AttackOptions(), name="grappled"
            )
            hurt(table, victim, amount, who)
