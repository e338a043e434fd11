"""Damage and fatigue, critical saves, and the injuries that come of them."""

from beacon_engine.dice.odds import percent
from beacon_engine.model.facts import CriticalHit, Damaged, Fell, Healed
from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Effect
from beacon_engine.rules import effects
from beacon_engine.rules.counters import after_a_rest
from beacon_engine.rules.flat_damage import after_reductions

from ..stats import Combatant, Table, book, effects_on


def take_stress(
    table: Table,
    who: Combatant,
    kind: str,
    amount: int,
    by: Combatant | None = None,
    *,
    cause: str = "",
    from_injury: bool = False,
) -> None:
    """Stress with a `cause` comes from within, and no reduction lessens it."""
    before, was_critical = who.stats.stress(kind), who.stats.is_above(kind)
    less = [
        (name, rule.reduction)
        for name, rule in effects_on(table, who)
        if rule.reduction and rule.stress == kind and amount and not cause
    ]
    dealt, amount = amount, after_reductions(amount, less)
    worsening = [
        (name, max(0, table.roll(name, rule.worsens, who).total))
        for name, rule in effects_on(table, who)
        if rule.worsens and rule.stress == kind and amount
    ]
    total = amount + sum(more for _, more in worsening)
    who.stats = who.stats.with_stress(kind, before + total)
    turns_critical = who.stats.is_above(kind) and not was_critical
    if not table.unattended:
        parts = "".join(f" − {fewer} {name}" for name, fewer in less)
        parts += "".join(f" + {more} {name}" for name, more in worsening)
        working = f" ({dealt}{parts})" if parts else ""
        ending = ", critical." if turns_critical else "."
        said = f"{who} takes {total} {kind}{working}{f' from {cause}' if cause else ''}: "
        said += f"{before} → {before + total} of {who.stats.threshold(kind)}{ending}"
        table.tell(who, said, f"{who} takes {kind}{ending}")
    if kind == "damage":
        table.credit_harm(who, by, total)
    if table.keeps_facts:
        if kind == "damage":
            table.report(Damaged(who.id, by.id if by else None, total))
            if table.is_dead(who):  # damage has no ceiling for the living
                table.report_overkill(who, by.id if by else None, total)
        if turns_critical and by:
            table.report(CriticalHit(who.id, by.id))
    worse_outside_a_fight = was_critical and total > 0 and not table.started
    if (turns_critical or worse_outside_a_fight) and not from_injury:
        critical_save(table, who, kind, by)


def take_stress_from_effect(table: Table, who: Combatant, name: str, dice: str) -> None:
    """Roll and take the stress that an effect deals."""
    rule = book(table).effects[name]
    roll = table.roll(name, dice, who)
    cause = f"{name} {roll.working}".strip()
    amount = max(0, roll.total)
    take_stress(table, who, rule.stress, amount, cause=cause, from_injury=rule.kind == "injury")


def critical_save(table: Table, who: Combatant, kind: str, by: Combatant | None = None) -> None:
    if who.stats.felled_by:
        return
    threshold = who.stats.threshold(kind)
    about = f"{who}, critical save for {kind}"
    save = table.roll(
        "save",
        "d100",
        who,
        own=True,
        what=f"Critical save for {kind}",
        prompt=about,
        odds=lambda dice: f"under {threshold} incapacitates: {percent((threshold - 1) / 100)}",
    )
    holds = save.total >= threshold
    table.report_check(who, "critical save", "success" if holds else "failure", save.total)
    if holds:
        injury = table.roll("injury", "d6", who, prompt=f"{who}, {kind} injury")
        name = book(table).injury_tables[kind, min(max(injury.total, 1), 6)]
        if not table.unattended:
            said = f"{about}: {save} vs {threshold}, injury {injury}."
            table.say(said, who, public=f"{who} is injured.")
        give_effect(table, who, Effect(name, "injury"))
    else:
        who.stats = evolve(who.stats, felled_by=kind)
        said = f"{about}: {save} vs {threshold}, incapacitated."
        table.say(said, who, public=f"{who} is incapacitated.")
        table.report(Fell(who.id, "incapacitated", by.id if by else None))


def give_effect(table: Table, who: Combatant, effect: Effect) -> None:
    if dice := book(table).effects[effect.name].at_once:
        take_stress_from_effect(table, who, effect.name, dice)
    elif effect.kind == "injury" and who.effect(effect.name) == effect:
        table.announce(f"{who} already has {effect.name}.", who)
    else:
        effects.bestow(table, who, effect)


def heal_stress(table: Table, who: Combatant, kind: str, amount: int) -> None:
    before, was_critical = who.stats.stress(kind), who.stats.is_above(kind)
    after = max(0, before - amount)
    who.stats = who.stats.with_stress(kind, after)
    ending = ", no longer critical." if was_critical and not who.stats.critical else "."
    said = f"{who} heals {before - after} {kind}: {before} → {after}{ending}"
    table.tell(who, said, f"{who} heals{ending}")
    if kind == "damage":
        table.report(Healed(who.id, before - after, gm_only=who.side != "party"))
    get_up_if_healed(table, who)


def get_up_if_healed(table: Table, who: Combatant) -> None:
    """The incapacitated get up once their stress is below the threshold, not merely at it."""
    kind = who.stats.felled_by
    if kind and who.stats.stress(kind) < who.stats.threshold(kind):
        who.stats = evolve(who.stats, felled_by="")
        table.announce(f"{who} is up again.", who)


def rest_once(table: Table, who: Combatant) -> None:
    roll = table.roll("roll", "d6", who, prompt=f"{who}, rest")
    table.say(f"{who} rests: {roll}.", who, public=f"{who} rests.")
    heal_stress(table, who, "fatigue", max(0, roll.total))
    after_a_rest(table, who)
