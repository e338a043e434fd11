"""Marking a target with an effect, telling whose mark it is, and throwing one off."""

from beacon_engine.model.facts import Checked
from beacon_engine.model.state import Effect, Ending
from beacon_engine.model.text import pick
from beacon_engine.rules import effects
from beacon_engine.rules.long_durations import this_round

from ....stats import Combatant, Table, book
from ...checks import saving_throw
from ..catalog import spoken
from ..use import Use


def put_on(
    table: Table,
    who: Combatant,
    name: str,
    source: Combatant,
    ends: Ending | None,
    level: int | None = None,
) -> None:
    """Give an effect an ending that `lasts` cannot say."""
    kind = book(table).effects[name].kind
    table.rules.give(table, who, Effect(name, kind, level, source=source.id, ends=ends))


def with_the_next_round(table: Table) -> Ending:
    return Ending("round", round=this_round(table) + 1)


def has_from(who: Combatant, name: str, source: Combatant) -> bool:
    effect = who.effect(name)
    return effect is not None and effect.source == source.id


def lift_all(table: Table, name: str, source: Combatant) -> None:
    """End an effect on all who have it from this source."""
    for each in table.everyone:
        if has_from(each, name, source):
            effects.lift(table, each, each.effect(name))


def note_target(table: Table, user: Combatant, art: str, target: Combatant) -> None:
    """For an art that works once a scene on each target. A second time it warns."""
    if was_target(table, user, art, target):
        table.warn(f"{user} has already used {spoken(art)} on {target} in this scene.")
    if table.started:
        table.marks[f"{art}:{user.id}:{target.id}"] = 1


def was_target(table: Table, user: Combatant, art: str, target: Combatant) -> bool:
    return f"{art}:{user.id}:{target.id}" in table.marks


def is_hostile(use: Use) -> bool:
    return any(each.side != use.user.side for each in use.targets)


def has_just_saved(table: Table, who: Combatant) -> bool:
    """Whether their latest saving throw in this step was made."""
    if table.style != "plain":  # a forecast may keep no facts, and must play alike if it does
        return False
    saves = [
        fact.outcome
        for fact in table.facts
        if isinstance(fact, Checked) and fact.who == who.id and fact.what.endswith("save")
    ]
    return saves[-1:] == ["success"]


def throw_off(use: Use, who: Combatant, kind: str) -> None:
    """A save to end the condition that `option` names, or else the last that a foe gave."""
    table = use.table
    held = {each.name: each for each in who.effects if each.kind == "condition"}
    effect: Effect | None
    if use.option:
        effect = held[pick(use.option, held, f"condition on {who} called")]
    else:
        foes = {each.id for each in table.everyone if each.side != who.side}
        given = [each for each in held.values() if each.source in foes]
        effect = given[-1] if given else None
    if saving_throw(table, who, kind, name="saves", about=("magic",)):
        effects.lift(table, who, effect)
