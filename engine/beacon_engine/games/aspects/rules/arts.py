"""Aspect arts: the basic abilities, and a GM's own skills."""

from collections.abc import Sequence

from beacon_engine.model.state import Effect
from beacon_engine.model.text import listing
from beacon_engine.rules import effects
from beacon_engine.rules.combatant import names
from beacon_engine.rules.counters import spend_use

from ..book import EFFECT, Art
from ..stats import Combatant, Table, arts_of, book
from .actions import escapes, spend_action
from .rolls import end_one_roll_effects, exploding, roll_attribute
from .stress import give_effect, heal_stress, take_stress


def use_art(
    table: Table,
    who: Combatant,
    name: str,
    targets: Sequence[Combatant] = (),
    size: int = 1,
    boosts: int = 0,
    snags: int = 0,
) -> None:
    """As the book has it, one roll serves all targets."""
    art = book(table).art.get(name, Art())
    if name not in arts_of(table, who):
        lacks = f"the {listing(art.aspects)} aspect" if art.basic else "that art"
        table.warn(f"{who} uses {name} without {lacks}.")
    if size > 1 and not art.cost_per_size:
        table.warn(f"The size of {name} changes nothing.")
    if not art.passive:
        spend_action(table, who)
    spend_use(table, who, name)
    if art.target == "self" or (art.target == "ally" and not targets):
        targets = [who]
    elif not targets and (art.damage or art.fatigue):
        table.warn(f"Nobody is named, so {name} harms nobody.")
    sized = f" at size {size}" if size > 1 else ""
    whom = f" on {names(targets)}" if targets and art.target != "self" else ""
    table.announce(f"{who} uses {name}{sized}{whom}.", who, *targets)
    if art.text and not table.unattended:
        table.say(art.text)
    effect = 0
    if art.attribute:
        effect = _roll_effect(table, who, art.attribute, boosts, snags)
        if art.target == "foe" and not (table.plays_itself and table.style == "plain"):
            targets = [each for each in targets if not escapes(table, each, who, effect)]
    _reach(table, who, art, targets)
    if targets and (effect > 0 or not art.attribute):
        _apply(table, who, art, targets, effect)
    cost = _amount(table, who, "cost", art.cost, effect) + art.cost_per_size * (size - 1)
    if cost:
        take_stress(table, who, art.stress, cost, cause=name)


def _roll_effect(table: Table, who: Combatant, attribute: str, boosts: int, snags: int) -> int:
    effect, shown = roll_attribute(table, who, attribute, boosts, snags)
    table.record_check("success" if effect > 0 else "failure", effect)
    table.say(f"{attribute.capitalize()} {shown}.")
    end_one_roll_effects(table, who, attribute)
    return effect


def _reach(table: Table, who: Combatant, art: Art, targets: Sequence[Combatant]) -> None:
    """Say how far it moves things, and how much it covers."""
    if art.moves:
        roll = table.roll("distance" if art.attribute else "roll", art.moves, who, own=True)
        moved = f"It moves {names(targets) if targets else 'what it reaches'} {roll.total} m"
        table.record_check(None, roll.total)
        working = f" ({roll.working})" if roll.working else ""
        table.say(f"{moved}{working}.", *targets, public=f"{moved}.")
    if art.area:
        side = who.stats.die(art.area)[1:]
        table.tell(who, f"It covers {side} by {side} m, for {art.area.capitalize()} d{side}.")


def _amount(table: Table, who: Combatant, name: str, written: str, effect: int) -> int:
    if written in ("", EFFECT):
        return max(0, effect) if written else 0
    roll = table.roll(name, exploding(written), who, own=name != "cost")
    if roll.working:
        table.say(f"{name.capitalize()}: {roll}.")
    return max(0, roll.total)


def _apply(
    table: Table, who: Combatant, art: Art, targets: Sequence[Combatant], effect: int
) -> None:
    for kind, written in (("damage", art.damage), ("fatigue", art.fatigue)):
        if written:
            amount = _amount(table, who, kind, written, effect)
            for target in targets:
                take_stress(table, target, kind, amount, who if target is not who else None)
    if art.healing:
        amount = _amount(table, who, "healing", art.healing, effect)
        for target in targets:
            heal_stress(table, target, art.heals, amount)
    ends = effects.for_rounds(table, art.rounds, who) if art.rounds else None
    for name in art.gives:
        rule = book(table).effects[name]
        for target in targets:
            give_effect(table, target, Effect(name, rule.kind, rule.level, None, who.id, ends))
