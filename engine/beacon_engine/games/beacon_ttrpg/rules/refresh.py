"""The Refresh action and its two choices."""

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules.effects import lift

from ..stats import Combatant, Table
from . import harm

REFRESHES = {"hp": "all HP, for a Recovery", "stress": "clear all Stress", "mp": "regain all MP"}
SECOND_CHOICES = {
    "nothing": "",
    "reload": "every Reloading weapon and ability",
    "discord": "clear all Discord",
    "condition": "the oldest that someone else caused",
}


def refresh(table: Table, who: Combatant, patient: Combatant) -> None:
    """The patient is whoever may lose a condition: the user, or an adjacent ally."""
    typed = table.supplied("refresh", who) or table.option("dice") == "auto"
    regain(table, who, _first_choice(table, who))
    also = table.supplied_choice("also", who)
    # A line that gives the first choice is complete as it stands.
    if also is None and not typed and (choices := _second_choices(who, patient)):
        prompt = f"{who}'s Refresh: what else?"
        also = table.choose("also", choices, "nothing", who, own=True, prompt=prompt)
    if also == "reload":
        table.announce(f"{who} reloads.", who)
    elif also == "discord":
        clear_discord(table, who)
    elif also not in (None, "nothing"):
        lift(table, patient, _condition(table, patient, also))


def _first_choice(table: Table, who: Combatant) -> str:
    stats, sheet = who.stats, who.stats.sheet
    choices = [
        Choice("hp", f"{stats.hp} → {sheet.max_hp}, for 1 of {stats.recoveries} Recoveries"),
        Choice("stress", f"{stats.stress} → 0"),
        Choice("mp", f"{stats.mp} → {sheet.max_mp}"),
    ]
    needs = {
        "stress": stats.stress / sheet.max_stress,
        "hp": 1 - stats.hp / sheet.max_hp if stats.recoveries else 0,
        "mp": 1 - stats.mp / sheet.max_mp if sheet.max_mp else 0,
    }
    neediest = max(needs, key=needs.__getitem__)
    prompt = f"What does {who} Refresh?"
    return table.choose("refresh", choices, neediest, who, own=True, prompt=prompt)


def regain(table: Table, who: Combatant, chosen: str) -> None:
    """Carry out one of `REFRESHES`."""
    stats, sheet = who.stats, who.stats.sheet
    if chosen == "stress":
        harm.clear_stress(table, who, stats.stress)
    elif chosen == "mp":
        who.stats = evolve(who.stats, mp=sheet.max_mp)
        table.tell(who, f"MP {stats.mp} → {sheet.max_mp}.")
    else:
        if not stats.recoveries:
            table.warn(f"{who} has no Recovery left.")
        who.stats = evolve(who.stats, recoveries=max(0, stats.recoveries - 1))
        table.tell(who, f"{who} spends a Recovery, {who.stats.recoveries} left.")
        harm.heal(table, who, max(0, sheet.max_hp - stats.hp))


def inflicted(who: Combatant) -> list[Effect]:
    return [e for e in who.effects if e.kind == "condition" and e.source != who.id]


def _second_choices(who: Combatant, patient: Combatant) -> list[Choice]:
    """The second choices to offer, or none if there is no Discord or condition to clear."""
    found = [Choice("discord", f"{who.stats.discord} → 0")] if who.stats.discord else []
    found += [Choice(effect.name, f"clear it from {patient}") for effect in inflicted(patient)]
    return found and [Choice("nothing"), *found, Choice("reload", SECOND_CHOICES["reload"])]


def _condition(table: Table, who: Combatant, name: str) -> Effect:
    effect = next(iter(inflicted(who)), None) if name == "condition" else who.effect(name)
    if effect is None:
        raise Refusal(f"{who}: there is no {name} to clear. For an ally's, use `act refresh WHO`.")
    if effect.source == who.id:
        table.warn(f"Refresh does not clear what {who} brought on themselves.")
    return effect


def clear_discord(table: Table, who: Combatant) -> None:
    text = f"{who} clears Discord: {who.stats.discord} → 0."
    table.tell(who, text, f"{who} clears Discord.")
    who.stats = evolve(who.stats, discord=0)
