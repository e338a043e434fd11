"""Running a command's rule on a table."""

from collections.abc import Callable, Sequence
from keyword import iskeyword

from beacon_engine.language.declare import VOLLEY, Verb, Vocabulary
from beacon_engine.language.kinds import SOME, present
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command, Event
from beacon_engine.model.text import listing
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


def in_bands(attack: Verb, args: Data) -> bool:
    """Whether a volley's attackers join forces, which the game's rule then sorts out."""
    return any(param.bands and args.get(param.name) is True for param in attack.params)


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
    if table.has_waves and verb.name == "attack":
        _warn_of_the_waiting(table, command)
    if volley := args.pop(VOLLEY, None):
        attackers = [present(each, table) for each in volley]
        if in_bands(verb, command.args):
            verb.run(table, **args, volley=attackers)
        else:
            _volley(table, verb.run, attackers, args)
    else:
        verb.run(table, **args)


def _warn_of_the_waiting(table: Table[S], command: Command) -> None:
    """A `*` takes in a wave that waits, which is easy to overlook."""
    args = command.args
    targets = [args["who"]] if isinstance(args["who"], str) else args["who"]
    involved = {args.get("by"), *args.get(VOLLEY, ()), *targets}
    if absent := [who for who in table.waiting if who.id in involved]:
        table.warn(f"{names(absent)} {'has' if len(absent) == 1 else 'have'} yet to arrive.")


def _volley(
    table: Table[S], attack: Callable[..., None], attackers: Sequence[Combatant[S]], args: Data
) -> None:
    """The targets are dealt out among the attackers. A warning that several earn is given once."""
    targets = args["who"]
    warned: dict[tuple[str, ...], tuple[int, list[str]]] = {}  # its place, and who else earned it
    for turn, attacker in enumerate(attackers):
        start = len(table.events)
        attack(table, **args | {"by": attacker, "who": [targets[turn % len(targets)]]})
        own, table.events[start:] = table.events[start:], []
        for event in own:
            if event.tone == "warning":
                words = tuple(event.text.split(attacker.name))
                if words in warned:
                    warned[words][1].append(attacker.name)
                    continue
                warned[words] = (len(table.events), [])
            table.events.append(event)
    for place, others in warned.values():
        if others:
            text = f"{table.events[place].text} The same goes for {listing(others, 'and', 4)}."
            table.events[place] = Event(text, tone="warning")
    if spared := targets[len(attackers) :]:
        table.warn(f"There are more targets than attackers, so nobody attacks {names(spared)}.")


def fallen_targets(table: Table[S], command: Command) -> list[Combatant[S]]:
    """Those of an attack's targets who are down, but not dead."""
    named = command.args.get("who", [])
    targets = filter(None, map(table.find, [named] if isinstance(named, str) else named))
    return [who for who in targets if table.rules.state(who) not in ("up", "dead")]
