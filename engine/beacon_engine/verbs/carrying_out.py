"""Running a command's rule on a table."""

from keyword import iskeyword

from beacon_engine.language.declare import VOLLEY, Verb, Vocabulary
from beacon_engine.language.kinds import SOME, present
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.table import Table


def with_volleys(attack: Verb) -> Verb:
    """A game's `attack`, whose by= may name several attackers."""
    by = "who attacks, if not those whose turn it is"
    params = (
        param._replace(kind=SOME._replace(load=present), several=True, help=by)
        if param.name == "by"
        else param
        for param in attack.params
    )
    return attack._replace(params=tuple(params))


def carry_out(game: Vocabulary, table: Table[S], command: Command) -> None:
    """Run a command's rule, with its ids turned into the table's combatants."""
    verb = game.verbs.get(command.verb)
    if verb is None or verb.run is None:
        raise Refusal(f"This version has no command `{command.verb}`.")
    kinds = {param.name: param.kind for param in verb.params}
    args: Data = {}
    for name, value in command.args.items():
        load = kinds[name].load if name in kinds else None
        keyword = name.replace("-", "_") + "_" * iskeyword(name)
        args[keyword] = load(value, table) if load else value
    if command.repeats:
        for who in fallen_targets(table, command):
            table.warn(f"{who} is {table.rules.state(who)}, and is attacked again.")
    if volley := args.pop(VOLLEY, None):
        targets = args["who"]
        for place, attacker in enumerate(volley):  # the targets are dealt out among them
            own = {"by": present(attacker, table), "who": [targets[place % len(targets)]]}
            verb.run(table, **args | own)
        if spared := targets[len(volley) :]:
            table.warn(f"There are more targets than attackers, so nobody attacks {names(spared)}.")
    else:
        verb.run(table, **args)


def fallen_targets(table: Table[S], command: Command) -> list[Combatant[S]]:
    """Those of an attack's targets who are down, but not dead."""
    named = command.args.get("who", [])
    targets = filter(None, map(table.find, [named] if isinstance(named, str) else named))
    return [who for who in targets if table.rules.state(who) not in ("up", "dead")]
