"""Damage, mortal injury, healing and System Strain."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from beacon_engine.model.facts import Damaged, Fell, Healed
from beacon_engine.model.frozen import evolve
from beacon_engine.rules.effects import lift
from beacon_engine.rules.flat_damage import after_reductions, reduction_working

from ..stats import ROUNDS_TO_LIVE, Combatant, State, Table
from .budgets import update_round
from .conditions import defense, end_on, give_effect, in_force, is_plain, reason_for
from .focus_uses import can_use, is_spared, use
from .modifiers import dice_from_effects, from_effects
from .moments import Blow, may_hook, on_damage, on_healing_lost

Harm: TypeAlias = Literal["lethal", "nonlethal", "catastrophic"]
REGENERATION = "regeneration"
_ENDED_BY_A_FALL = ("total-defense", "holding", "screening")
_STABBING = ("piercing", "dagger", "stiletto", "spear", "pike", "bow", "crossbow")


def hurt(
    table: Table,
    who: Combatant,
    amount: int,
    by: Combatant | None = None,
    what: str = "damage",
    harm: Harm = "lethal",
    reducible: bool = True,
    about: Collection[str] = (),
    outright: bool = False,
) -> int:
    """Returns the damage taken. `about` has its type, and the other words that `resists` reads.

    An `outright` amount is all their hit points, so a foe's is kept from the players.
    """
    dealt, working = amount, ""
    if not is_plain(who) or may_hook(table, who):
        if is_spared(table, who):
            return 0
        on_damage.prepare(table, who)
        amount, working = _after_defenses(table, who, amount, about, reducible)
        left = max(0, on_damage.run(table, who, Blow(who, amount, by, what, about)).amount)
        if left != amount:
            amount, working = left, f"{working}, which becomes {left}"
        would_fall = amount >= who.stats.hp > 0 and harm != "catastrophic"
        if would_fall and can_use(who, "die-hard", 2):
            use(table, who, "die-hard", 2)
            amount, working = who.stats.hp - 1, f"{working}, but keeps 1 HP (die-hard)"
    before = who.stats
    if before.state == "dead":
        table.warn(f"{who} is already dead.")
    if amount > 0:
        who.stats = evolve(who.stats, hp=max(0, before.hp - amount))
        if table.started and not before.round.hurt:
            update_round(who, hurt=True)
    state = before.state
    if amount > 0 and not who.stats.hp:
        state = _state_at_zero(table, who, harm, about)
    if not table.unattended:
        fell = f", {state}" if state != before.state else ""
        how = f"{dealt} {what}{working}"
        text = f"{who} takes {how}: {before.hp} → {who.stats.hp}{fell}."
        table.tell(who, text, f"{who} is {'hurt' if amount else 'unhurt'}{fell}.")
    table.credit_harm(who, by, min(amount, before.hp))
    if table.keeps_facts:
        if amount and not who.stats.hp:
            table.report_running_out(who, before.hp)
        by_id = by.id if by else None
        table.report(Damaged(who.id, by_id, amount, gm_only=outright and who.side != "party"))
        table.report_overkill(who, by_id, amount - before.hp)
        if state != before.state:
            table.report(Fell(who.id, state, by_id))
    if state != before.state:
        _fall(table, who, state)
    if amount:
        end_on(table, who, "hurt")
    return amount


def _after_defenses(
    table: Table, who: Combatant, amount: int, about: Collection[str], reducible: bool
) -> tuple[int, str]:
    """What is left of some damage, and the working."""
    working = ""
    if reason_for(table, who, "defenseless"):
        return amount, working
    if amount and (reason := defense(table, who, "immune", about)):
        return 0, f", but is immune ({reason})"
    if amount and (reason := defense(table, who, "vulnerable", about)):
        amount *= 2
        working += f", doubled by {reason} to {amount}"
    if amount and (reason := defense(table, who, "resists", about)):
        amount //= 2
        working += f", halved by {reason} to {amount}"
    less = from_effects(table, who, "reduction", about) if reducible else []
    return after_reductions(amount, less), working + reduction_working(amount, less)


def _state_at_zero(table: Table, who: Combatant, harm: Harm, about: Collection[str] = ()) -> State:
    state = who.stats.state
    if who.effects and reason_for(table, who, "stays_up"):
        return state
    if who.effects and reason_for(table, who, "dies_at_zero"):
        return "dead"
    if harm == "nonlethal":
        return "out" if state == "up" else state
    if harm == "lethal" and "uncanny-ichor" in who.stats.sheet.arts and _is_a_stab(about):
        return "stable" if state in ("up", "out") else state
    matters = who.pc or who.stats.sheet.named
    if not (matters and harm == "lethal" and state != "dead" and not who.has("frail")):
        return "dead"
    if reason_for(table, who, "dies_at_zero"):
        return "dead"
    return "stable" if reason_for(table, who, "stabilizes") else "dying"


def _is_a_stab(about: Collection[str]) -> bool:
    """By its damage type, or by a word of the weapon's name."""
    return any(part in _STABBING for word in about for part in word.split("-"))


def _fall(table: Table, who: Combatant, state: State) -> None:
    """Put someone at 0 HP in that state, and end what they were doing."""
    who.stats = evolve(who.stats, hp=0, state=state, rounds_down=0)
    update_round(who, attacks=0, opening="")
    who.drop(*map(who.effect, _ENDED_BY_A_FALL))
    end_on(table, who, "fall")
    if state == "dying":
        table.announce(f"Unless stabilized, {who} dies as {deadline(table, who)}.", who)
    if state == "dead":
        who.drop(who.effect("grappled"))
    let_go(table, who)


def let_go(table: Table, who: Combatant) -> None:
    """The victim of a grapple is free once the last grappler lets go."""
    if who.stats.holds:
        victim = table.find(who.stats.holds)
        who.stats = evolve(who.stats, holds=None)
        if victim and not any(other.stats.holds == victim.id for other in table.everyone):
            lift(table, victim, victim.effect("grappled"))


def dying(table: Table) -> list[Combatant]:
    return [who for who in table.everyone if who.stats.state == "dying"]


def last_round(table: Table, who: Combatant) -> int:
    """The round at whose end a dying PC dies."""
    return (table.round if table.started else 1) + ROUNDS_TO_LIVE - who.stats.rounds_down


def deadline(table: Table, who: Combatant) -> str:
    return f"round {last_round(table, who)} ends"


def bleed_out(table: Table, who: Combatant) -> None:
    """Count one more ended round against a dying PC, who dies after the last."""
    if who.stats.rounds_down >= ROUNDS_TO_LIVE:
        table.announce(f"{who} dies.", who)
        table.report(Fell(who.id, "dead"))
        _fall(table, who, "dead")
    else:
        who.stats = evolve(who.stats, rounds_down=who.stats.rounds_down + 1)


def tick(table: Table, who: Combatant) -> None:
    """Deal the damage of effects such as a poison, and regenerate, as a turn starts."""
    for effect, rule in in_force(table, who):
        if rule.tick and who.stats.state != "dead":
            roll = table.roll(effect.name, rule.tick_at(effect.level), who)
            table.tell(who, f"{effect.name.capitalize()}: {roll}.")
            by, about = table.find(effect.source), (effect.name, rule.tick_type)
            hurt(table, who, max(0, roll.total), by, reducible=False, about=about)
    for name, dice in dice_from_effects(table, who, "regenerates"):
        if who.stats.state != "dead" and who.stats.hp < who.stats.sheet.max_hp:
            roll = table.roll(REGENERATION, dice, who, prompt=f"{who}'s {name}")
            table.tell(who, f"{name.capitalize()}: {roll}.")
            heal(table, who, max(0, roll.total), magic=True)


def heal(table: Table, who: Combatant, amount: int, magic: bool = False) -> None:
    """Magic brings the dying up without frailty."""
    before = who.stats
    if before.state == "dead":
        table.warn(f"{who} is dead, and healing does nothing. `set WHO hp=N` overrules that.")
        return
    if reason := reason_for(table, who, "no_healing"):
        table.warn(f"{who} cannot be healed ({reason}). `set WHO hp=N` overrules that.")
        on_healing_lost.run(table, who, None)
        return
    hp = max(before.hp, min(before.hp + amount, before.sheet.max_hp))
    who.stats = evolve(who.stats, hp=hp)
    table.tell(who, f"{who} heals {amount}: {before.hp} → {hp}.", f"{who} heals.")
    _report_healing(table, who, hp - before.hp)
    if hp and before.state != "up":
        come_round(table, who, magic)


def _report_healing(table: Table, who: Combatant, amount: int) -> None:
    """Healing stops at the maximum, so a foe's would give its hit points away."""
    table.report(Healed(who.id, amount, gm_only=who.side != "party"))


def come_round(table: Table, who: Combatant, magic: bool = False) -> None:
    """Get up with at least 1 HP. Whoever was mortally injured is frail, unless it is by magic."""
    before = who.stats
    who.stats = evolve(who.stats, hp=max(1, before.hp), state="up", rounds_down=0)
    table.tell(who, f"{who} comes round with {who.stats.hp} HP.", f"{who} comes round.")
    if not before.hp:
        _report_healing(table, who, 1)
    if before.state in ("dying", "stable") and not magic:
        give_effect(table, who, "frail")


def overrule_hp(table: Table, who: Combatant, hp: int) -> None:
    """`set hp=` raises the dying and the dead, and leaves no frailty."""
    if hp > who.stats.sheet.max_hp:
        table.warn(f"{who} is above the maximum of {who.stats.sheet.max_hp} HP.")
    if hp:
        who.stats = evolve(who.stats, hp=hp, state="up", rounds_down=0)
    elif who.stats.state == "up":
        _fall(table, who, _state_at_zero(table, who, "lethal"))


def can_take_strain(table: Table, who: Combatant, strain: int) -> bool:
    """Whether that much more System Strain is within the limit. Warns if it is not."""
    stats = who.stats
    if not strain or stats.strain + strain <= stats.sheet.strain_limit:
        return True
    table.warn(
        f"{who} cannot take {strain} more System Strain ({stats.strain}/"
        f"{stats.sheet.strain_limit}), so it does no good. A plain `heal` overrules that."
    )
    return False


def add_strain(table: Table, who: Combatant, change: int, forced: bool = False) -> None:
    before, limit = who.stats.strain, who.stats.sheet.strain_limit
    strain = max(0, min(before + change, max(limit, before)))
    who.stats = evolve(who.stats, strain=strain)
    table.tell(who, f"{who}'s System Strain: {before} → {strain} of {limit}.")
    if change > 0 and before + change > limit:
        if forced:
            give_effect(table, who, "unconscious")
        else:
            table.warn(
                f"That passes {who}'s limit of System Strain: it does not work, "
                "or if it cannot be avoided (`forced`), it knocks them out."
            )
