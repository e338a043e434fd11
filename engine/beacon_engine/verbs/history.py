"""The verbs that act on the history. `History` carries them out."""

from attrs import evolve

from beacon_engine.language.declare import VOLLEY, Key, Scope, Verb
from beacon_engine.language.kinds import TEXT, flag, needed, number, optional
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.rules.turns import able_to_attack

KEEP_TURNS = "keep-turns"
_TIMES = (optional("count", number(1), "how many steps"),)


def _last_attack(scope: Scope, command: Command) -> Command:
    """The last attack with new dice, made by the active combatant if on the attacker's side."""
    table = scope.table
    last = next((s.command for s in reversed(scope.steps) if s.command.verb == "attack"), None)
    if last is None:
        raise Refusal("There has been no attack to repeat. Make one with `attack`.")
    args = dict(last.args)
    attacker, active = table.find(args.get("by")), table.active
    if (
        attacker
        and active
        and active.side == attacker.side
        and (active.group or active is not attacker)
    ):
        active, *others = able = able_to_attack(table)
        args["by"] = active.id
        args.pop(VOLLEY, None)
        if others:
            args[VOLLEY] = [who.id for who in able]
        if table.rules.describe(attacker) != table.rules.describe(active):
            gear = {param.name for param in scope.game.verbs["attack"].params if param.own_gear}
            args = {name: value for name, value in args.items() if name not in gear}
    return evolve(
        last, text=command.text, args=args, given={}, answers={}, repeats=True, reactions=()
    )


VERBS = [
    Verb(
        "again",
        None,
        "Repeat the last attack with new dice",
        key=Key(".", "run"),
        resolve=_last_attack,
    ),
    Verb(
        "answer",
        None,
        "Answer the open question; with no value, roll or take the default; `back` asks again",
        (optional("value", TEXT),),
        verbatim=True,
    ),
    Verb("cancel", None, "Drop the command whose question is open"),
    Verb("undo", None, "Take back the last step", _TIMES, key=Key("u", "run", footer=True)),
    Verb("redo", None, "Bring back what was undone", _TIMES, key=Key("U", "run")),
    Verb(
        "amend",
        None,
        "Rework a step with the same dice, and play the later ones again",
        (needed("changes", TEXT, "NAME=VALUE, such as roll=17"),),
        verbatim=True,
        synopsis=f"[STEP] NAME=VALUE... [{KEEP_TURNS}]",
    ),
    Verb(
        "retract",
        None,
        "Drop a step, and play the later ones again",
        (
            needed("step", number(1), "its number in the log"),
            flag(KEEP_TURNS, "later turns stay where they were"),
        ),
    ),
    Verb(
        "rewind",
        None,
        "Go back to a step, dropping all later ones; one undo brings them back",
        (needed("step", number(1), "its number in the log"),),
    ),
]
