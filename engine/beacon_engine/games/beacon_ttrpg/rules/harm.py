"""Damage, Discord and Stress, the Wounds and Overstress that they lead to, and concentration."""

from collections.abc import Sequence

from beacon_engine.dice.notation import Dice, plus
from beacon_engine.dice.odds import at_least, percent
from beacon_engine.model.facts import Damaged, Fell, Healed
from beacon_engine.model.frozen import evolve
from beacon_engine.model.text import counted

from ..stats import Combatant, Table, defense, explained, rule_of, state
from .budgets import drop_held_actions

# For each value of the house rule `armor`, the kinds of harm that ignore Armor.
_PAST_ARMOR = {"damage": ("discord", "stress"), "discord": ("stress",), "all": ()}


def chance_of(dice: Dice, target: int) -> str:
    return percent(at_least(dice, target))


def armor_against(table: Table, who: Combatant, kind: str) -> int:
    return 0 if kind in _PAST_ARMOR[table.option("armor")] else defense(table, who, "armor")


def _after_armor(table: Table, who: Combatant, amount: int, kind: str) -> tuple[int, str]:
    """What gets through, and the working."""
    armor = armor_against(table, who, kind)
    taken = max(0, amount - armor)
    if not armor or table.unattended:
        return taken, ""
    return taken, f", {taken} past {explained(table, who, 'armor')}"


def hurt(
    table: Table, who: Combatant, amount: int, types: Sequence[str], by: Combatant | None
) -> None:
    """Damage of any types. If one of them is `stress` or `discord`, all of it is."""
    if "stress" in types:
        inflict_stress(table, who, amount, by)
        return
    kind, before = "discord" if "discord" in types else "damage", who.stats
    if state(who) != "up":
        table.warn(f"{who} is already {state(who)}.")
        return
    taken, working = _after_armor(table, who, amount, kind)
    rule = table.option("discord") if kind == "discord" else "damage"
    lost = 0 if rule == "count" else taken
    if rule != "damage":
        who.stats = evolve(who.stats, discord=before.discord + taken)
    set_hp(table, who, before.hp - lost)
    if not table.unattended:
        now, dead = who.stats, ", dead" if table.is_dead(who) else ""
        count = f", Discord {now.discord}" if now.discord != before.discord else ""
        fell = " → 0" if now.wounds > before.wounds and now.hp else ""
        table.tell(
            who,
            f"{who} takes {amount} {'/'.join(types) or 'damage'}{working}: "
            f"{before.hp}{fell} → {now.hp}{count}{dead}.",
            f"{who} is {'hurt' if taken else 'unhurt'}{dead}.",
        )
    table.credit_harm(who, by, lost)
    if table.keeps_facts:
        if lost >= before.hp:
            table.report_running_out(who, before.hp)
        dealer = by.id if by and by is not who else None
        table.report(Damaged(who.id, dealer, lost))
        refills = max(0, who.stats.wounds - before.wounds - (state(who) != "up"))
        gone = before.hp + refills * before.sheet.max_hp - who.stats.hp
        table.report_overkill(who, dealer, lost - gone)
        if state(who) != "up":
            table.report(Fell(who.id, state(who), dealer))
    after_hp_change(table, who, before.wounds)
    if taken:
        concentrate(table, who, by)


def set_hp(table: Table, who: Combatant, hp: int) -> None:
    """At 0 a PC marks a Wound and refills, for as long as they have Wounds to mark."""
    sheet, wounds = who.stats.sheet, who.stats.wounds
    while who.pc and hp <= 0 and wounds < sheet.max_wounds:
        wounds += 1
        hp = sheet.max_hp + (hp if table.option("wounds") == "carry" else 0)
    is_out = who.pc and wounds >= sheet.max_wounds
    who.stats = evolve(who.stats, hp=0 if is_out else max(0, hp), wounds=wounds)


def after_hp_change(table: Table, who: Combatant, wounds_before: int) -> None:
    """Log any new Wounds, and end what someone who has fallen was holding."""
    stats = who.stats
    if marked := stats.wounds - wounds_before:
        said = f"{who} marks {counted(marked, 'Wound')}, {stats.wounds} of {stats.sheet.max_wounds}"
        said += ", and is out." if state(who) == "out" else "."
        table.say(
            f"{said} Roll on the book's Wound table.",
            who,
            public=said if who.side == "party" else "",
        )
    if who.effects and state(who) != "up":
        drop_held_actions(table, who)


def inflict_stress(table: Table, who: Combatant, amount: int, by: Combatant | None) -> None:
    """Stress as harm: Armor may lessen it, and it may break concentration."""
    taken, working = _after_armor(table, who, amount, "stress") if by is not who else (amount, "")
    take_stress(table, who, taken, f"{amount} Stress{working}")
    if taken:
        concentrate(table, who, by)


def take_stress(table: Table, who: Combatant, amount: int, said: str) -> None:
    """Mark Stress, and Overstress past the limit. `said` words the amount for the log."""
    before, most = who.stats, who.stats.sheet.max_stress
    total = before.stress + amount
    marked = max(0, (total - 1) // most) if amount else 0
    stress = total - marked * most
    if marked and table.option("overstress") == "clear":
        marked, stress = 1, 0
    who.stats = evolve(who.stats, stress=stress, overstress=before.overstress + marked)
    past = f" → {total}" if marked else ""
    text = f"{who} takes {said}: {before.stress}{past} → {stress} of {most}."
    table.tell(who, text, f"{who} takes Stress.")
    if marked:
        text = f"{who} marks {marked} Overstress, {who.stats.overstress} in all."
        table.say(
            f"{text} Roll on the book's Overstress table.",
            who,
            public=text if who.side == "party" else "",
        )


def clear_stress(table: Table, who: Combatant, amount: int) -> None:
    had = who.stats.stress
    who.stats = evolve(who.stats, stress=max(0, had - amount))
    text = f"{who} clears Stress: {had} → {who.stats.stress}."
    table.tell(who, text, f"{who} clears Stress.")


def concentrate(table: Table, who: Combatant, by: Combatant | None) -> None:
    """A channeler's Bulk save against whoever else has just harmed them."""
    if by is None or by is who or not who.has("channeling"):
        return
    target = by.stats.sheet.save_target
    roll = table.roll(
        "concentration",
        plus("d20", who.stats.sheet.bulk),
        who,
        own=True,
        prompt=f"{who}'s concentration vs {target}",
        odds=lambda dice: f"{chance_of(dice, target)} to hold",
    )
    holds = roll.total >= target
    table.report_check(who, "concentration", "success" if holds else "failure", roll.total)
    result = "keeps channeling" if holds else "loses concentration, which wastes the ability"
    table.say(f"Concentration {roll} vs {target}: {who} {result}.", who, public=f"{who} {result}.")
    if not holds:
        who.drop(who.effect("channeling"))


def heal(table: Table, who: Combatant, amount: int) -> None:
    stats = who.stats
    if state(who) != "up":
        fix = "wounds" if who.pc else "hp"
        table.warn(f"{who} is {state(who)}, so healing does nothing. `set WHO {fix}=N` overrules.")
        return
    who.stats = evolve(who.stats, hp=max(stats.hp, min(stats.hp + amount, stats.sheet.max_hp)))
    text = f"{who} heals {amount}: {stats.hp} → {who.stats.hp}."
    table.tell(who, text, f"{who} heals.")
    table.report(Healed(who.id, who.stats.hp - stats.hp, gm_only=who.side != "party"))


def tick(table: Table, who: Combatant) -> None:
    """Damage over time, as the bearer's turn starts."""
    for effect in who.effects:
        rule = rule_of(table, effect.name, effect.kind)
        if rule and rule.tick and state(who) == "up":
            roll = table.roll(effect.name, rule.tick_at(effect.level), who)
            table.tell(who, f"{effect.name.capitalize()}: {roll}.")
            types = rule.tick_type.lower().split()
            hurt(table, who, max(0, roll.total), types, table.find(effect.source))
