"""What `again` repeats, and by whom."""

from attrs import evolve

from beacon_engine.language.declare import VOLLEY, Scope
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.rules.table import Table
from beacon_engine.rules.turns import able_to_attack


def last_attack(scope: Scope, command: Command) -> Command:
    """The last attack with new dice, made by those whose turn it is if on the attacker's side."""
    table, last = scope.table, _to_repeat(scope)
    args = dict(last.args)
    attackers = args.pop(VOLLEY, [])
    attacker, active = table.find(args.get("by")), table.active
    if (
        attacker
        and active
        and active.side == attacker.side
        and (attackers or active.group or active is not attacker)
    ):
        able = able_to_attack(table)
        attackers = [who.id for who in able]
        if table.rules.describe(attacker) != table.rules.describe(able[0]):
            gear = {param.name for param in scope.game.verbs["attack"].params if param.own_gear}
            args = {name: value for name, value in args.items() if name not in gear}
    if attackers := _still_fighting(table, attackers):
        args["by"] = attackers[0]
    if len(attackers) > 1:
        args[VOLLEY] = attackers
    for param in scope.game.verbs["attack"].params:
        if param.bands and not (VOLLEY in args and args.get(param.name) is True):
            args.pop(param.name, None)  # those who joined in last time may not now
    if VOLLEY in args or VOLLEY in last.args:
        args["who"] = _still_fighting(table, args["who"])[: len(attackers)]
    return evolve(
        last, text=command.text, args=args, given={}, answers={}, repeats=True, reactions=()
    )


def _to_repeat(scope: Scope) -> Command:
    """On a group's turn, an attack by the other side gives way to the group's own last one."""
    table = scope.table
    attacks = (step.command for step in reversed(scope.steps) if step.command.verb == "attack")
    if (last := next(attacks, None)) is None:
        raise Refusal("There has been no attack to repeat. Make one with `attack`.")
    attacker, active = table.find(last.args.get("by")), table.active
    if attacker and active and active.group and attacker.side != active.side:
        members = {who.id for who in table.group_of(active)}
        return next((each for each in attacks if each.args.get("by") in members), last)
    return last


def _still_fighting(table: Table[S], ids: list[str]) -> list[str]:
    """If none is, all of them."""
    return [who.id for who in map(table.find, ids) if who and table.rules.fights_on(who)] or ids
