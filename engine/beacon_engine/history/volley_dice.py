"""Keeping a volley's typed totals with the attackers who rolled them."""

from attrs import evolve

from beacon_engine.language.declare import VOLLEY
from beacon_engine.model.steps import Command, Step


def with_totals_kept(step: Step, command: Command) -> Command:
    """An amended volley, with `damage=5,6,7` dealt out as it was.

    Such a list feeds only those who hit, so an answer that turned the first hit aside would
    otherwise hand its 5 to the second attacker.
    """
    attackers, old = command.args.get(VOLLEY), step.command.given
    if not attackers or command.args != step.command.args:
        return command
    given = dict(command.given)
    for name, values in command.given.items():
        keys = [f"{name}@{who}" for who in attackers]
        if values != old.get(name):  # a new list is for them all
            for key in keys:
                if given.get(key) == old.get(key):
                    given.pop(key, None)
        elif name != "roll" and given.get("roll") == old.get("roll"):
            rollers = [key for key in keys if f"{key}#1" in step.dice and key not in old]
            for key, value in zip(rollers, values, strict=False):
                given.setdefault(key, [value])
            given[name] = values[len(rollers) :]
    return evolve(command, given={name: values for name, values in given.items() if values})
