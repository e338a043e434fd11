"""Instant arts that an amendment has put into a step, and which of them can be."""

from typing import Any

from attrs import evolve

from ...stats import Combatant, Table
from .catalog import Known, find
from .hooks import HOOKS, INSTANT, Hook, on_use, plays_reactions
from .use import Use
from .using import begin

_OF_AN_ALLY = ("ally-hit", "ally-hurt", "ally-fell", "ally-failed-save")
_OF_ANOTHER = (*_OF_AN_ALLY, "foe-saved", "casting")


def hook_for(occasion: str) -> Hook[Any] | None:
    return next((hook for hook in HOOKS if occasion in hook.occasions), None)


def _only_gives(known: Known, occasion: str) -> bool:
    """Whether all that it does is to give an effect to the one whom the moment befalls."""
    power = known.power
    rolls = power.damage or power.healing or power.save or power.attack
    aimed_there = power.targets == "self" or occasion in _OF_AN_ALLY
    plain = known.name not in on_use.functions and occasion not in ("casting", "own-casting")
    hook = hook_for(occasion)
    plain = plain and not (hook and known.name in hook.functions and known.name != power.gives)
    return bool(power.gives) and not rolls and aimed_there and plain


def reworks(known: Known, occasion: str) -> bool:
    """Whether it changes the step that it answers. If not, it is a step of its own."""
    hook = hook_for(occasion)
    return hook is not None and (_only_gives(known, occasion) or known.name in hook.functions)


def _take(
    table: Table, hook: Hook[Any], subject: Combatant, about: Combatant, before: bool
) -> list[tuple[Combatant, Known]]:
    """Take from the command those that answer this moment of the subject's."""
    queue, taken = table.inputs.left(INSTANT, about.id), []
    for value in list(queue):
        name, _, user_id = value.rpartition(":")
        if user := table.find(user_id):
            known = find(table, name, who=user)
            if any(
                (occasion in _OF_ANOTHER) == (user is not subject)
                and reworks(known, occasion)
                and _only_gives(known, occasion) == before
                for occasion in known.power.occasion
                if occasion in hook.occasions
            ):
                queue.remove(value)
                taken.append((user, known))
    return taken


@plays_reactions("before")
def _give_first(table: Table, hook: Hook[Any], subject: Combatant, about: Combatant) -> None:
    for user, known in _take(table, hook, subject, about, before=True):
        use = Use(table, user, known, [user if known.power.targets == "self" else subject])
        begin(use)
        use.apply()


@plays_reactions("after")
def _change_the_moment(
    table: Table, hook: Hook[Any], subject: Combatant, about: Combatant, moment: object
) -> None:
    for user, known in _take(table, hook, subject, about, before=False):
        as_instant = known._replace(power=evolve(known.power, action="instant"))
        begin(Use(table, user, as_instant, ()))
        hook.functions[known.name](table, user, moment)
