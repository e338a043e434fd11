"""The special abilities that are used with `power NAME`. They cost no Act or React unless said."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import PowerUsed
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules import effects, turns
from beacon_engine.rules.combatant import names
from beacon_engine.rules.counters import spend_use

from ..book import DAMAGE_TYPES
from ..stats import Combatant, Table
from .budgets import mark_box, take_stress
from .checks import assist
from .damage import heal
from .defending import choose_detail
from .healing_dice import roll_recovery_dice
from .pushing import pay_for_push
from .strikes import Swing
from .wounds import afflict

FORESIGHTS_A_SCORE = 2
FEATS = {
    "force": "performs a feat of all but superhuman force",
    "gang": "takes on a small gang as its equal",
}


class AbilityUse(NamedTuple):
    """One use of an ability."""

    table: Table
    who: Combatant
    name: str
    targets: Sequence[Combatant]
    swing: Swing
    feat: str = ""  # for Not To Be Trifled With


def regeneration(use: AbilityUse) -> None:
    table, who = use.table, use.who
    mark_box(who, "special")
    table.tell(who, f"{who} marks a special box.")
    wounds = {effect.key: effect for effect in who.effects if effect.kind == "wound"}
    chosen = table.choose("take", [Choice(key) for key in (*wounds, "recovery")], "recovery", who)
    if chosen in wounds:
        effects.lift(table, who, wounds[chosen])
    else:
        heal(table, who, roll_recovery_dice(table, who, "damage" in use.swing.push))


def imbue(use: AbilityUse) -> None:
    """Arcane Fighter and Arcane Potency add one type, so a new one replaces the old."""
    table, who = use.table, use.who
    if len(use.swing.type) > 1:
        raise Refusal(f"{use.name} adds one damage type. Give type= just one.")
    kind = "".join(use.swing.type) or who.stats.sheet.ability(use.name)
    kind = kind or choose_detail(table, who, "damage type", DAMAGE_TYPES)
    if (old := who.effect(use.name)) and old.detail != kind:
        effects.lift(table, who, old)
    afflict(table, who, Effect(use.name, "boon", 1, kind))


def meditation(use: AbilityUse) -> None:
    take_stress(use.table, use.who, 1)
    afflict(use.table, use.who, Effect(use.name, "boon", 1))


def foresight(use: AbilityUse) -> None:
    table, who = use.table, use.who
    if not use.targets or who in use.targets:
        raise Refusal("foresight assists a teammate. The form is: power foresight WHO by=WHO")
    if len(use.targets) > 1:
        table.warn(f"foresight takes 1 target, not {len(use.targets)}.")
    who.stats = evolve(who.stats, foresights=who.stats.foresights + 1)
    if who.stats.foresights > FORESIGHTS_A_SCORE:
        table.warn(f"{who} has used Foresight twice in this score. `restore` begins another.")
    assist(table, who, use.targets, stress=0)


def reflexes(use: AbilityUse) -> None:
    if use.table.is_acting(use.who):
        use.table.warn(f"It is {use.who}'s turn already. Say whose Reflexes with by=WHO.")
    else:
        turns.hand_over(use.table, use.who)


def could_use_reflexes(table: Table) -> list[Combatant]:
    """Those with Reflexes whose turn is still to come, in the cautious phase."""
    return [
        who
        for who in table.everyone
        if table.started
        and who.stats.sheet.has("reflexes")
        and who.stats.state == "up"
        and not who.begun
        and turns.is_due(table, who)
        and table.rules.phase_of(table, who) == "cautious"
    ]


def not_to_be_trifled_with(use: AbilityUse) -> None:
    table, who = use.table, use.who
    table.announce(f"{who} {FEATS.get(use.feat) or ', or '.join(FEATS.values())}.", who)
    pay_for_push(table, who, Swing(push=["roll"], special=use.swing.special))
    afflict(table, who, Effect(use.name, "boon", 1))


def mastermind(use: AbilityUse) -> None:
    """With a hit on record, the line amends that step and never comes here."""
    whom = names(use.targets) or f"a teammate of {use.who}"
    raise Refusal(f"There is no hit on {whom} this turn for Mastermind to undo.")


class UsedAbility(NamedTuple):
    play: Callable[[AbilityUse], None]
    cost: str = "Free"
    takes_target: bool = False


USED_ABILITIES = {
    "arcane-fighter": UsedAbility(imbue),
    "arcane-potency": UsedAbility(imbue),
    "foresight": UsedAbility(foresight, "Act or React", takes_target=True),
    "mastermind": UsedAbility(mastermind, "A special box", takes_target=True),
    "meditation": UsedAbility(meditation, "1 stress"),
    "not-to-be-trifled-with": UsedAbility(not_to_be_trifled_with, "1 stress"),
    "reflexes": UsedAbility(reflexes),
    "regeneration": UsedAbility(regeneration, "A special box"),
}


def use_ability(use: AbilityUse) -> None:
    table, who, ability = use.table, use.who, USED_ABILITIES[use.name]
    table.announce(f"{who} uses {use.name}.", who)
    table.report(PowerUsed(who.id, use.name))
    spend_use(table, who, use.name)
    if not who.stats.sheet.has(use.name):
        table.warn(f"{use.name} is not among {who}'s abilities.")
    if not ability.takes_target and (others := [each for each in use.targets if each is not who]):
        table.warn(f"{use.name} is for its user alone, and does nothing to {names(others)}.")
    if use.swing.push and use.name == "regeneration":
        use = use._replace(swing=pay_for_push(table, who, use.swing))
    elif use.swing.push:
        table.warn(f"{use.name} rolls nothing, so push= buys nothing and is not paid for.")
    ability.play(use)
