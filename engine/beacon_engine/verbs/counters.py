"""Giving, spending and restoring counters."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from beacon_engine.language.declare import Kind, Scope, Verbs
from beacon_engine.language.fields import RECHARGES_ON, REFRESH, BadField, read_name
from beacon_engine.language.kinds import CHANGE, TEXT, WHO, named, needed, read_number
from beacon_engine.language.words import quote
from beacon_engine.model import limits
from beacon_engine.model.data import Data, from_data, to_data
from beacon_engine.model.errors import Meaningless, NotHere, Refusal
from beacon_engine.model.state import Counter, Refresh, S
from beacon_engine.model.text import fold, pick
from beacon_engine.model.views import Suggestion
from beacon_engine.rules import counters
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table

VERBS = Verbs()


def _own_counters(scope: Scope) -> list[Suggestion]:
    owners = filter(None, map(scope.table.find, scope.args.get("who", ())))
    return [
        Suggestion(quote(each.name), f"{each.left} of {each.max}", unfinished=True)
        for who in owners
        for each in who.counters
    ]


def counted_name(param: str) -> Kind:
    """Any words, for the parameter `param`. The names of the actor's counters are offered."""

    def suggestions(scope: Scope) -> list[Suggestion]:
        actor = scope.table.find(scope.args.get("by")) or scope.table.active
        held = actor.counters if actor and param not in scope.args else ()
        return [Suggestion(quote(each.name), f"{each.left} of {each.max}") for each in held]

    return Kind(TEXT.read, suggestions)


def _check_room(who: Combatant[S]) -> None:
    if len(who.counters) > limits.COUNTERS:
        raise Refusal(f"That is past the limit of {limits.COUNTERS} counters for one combatant.")


def _resized(old: Counter | None, new: Counter) -> Counter:
    """What has been spent stays spent."""
    return evolve(new, left=max(0, new.max - (old.max - old.left))) if old else new


@VERBS.declare(
    "counter",
    "Give limited uses, spend or restore them with -N or +N, or remove them with 0",
    WHO,
    needed(
        "name",
        Kind(TEXT.read, _own_counters),
        "an attack or power of this name spends one",
        many="text",
    ),
    needed("uses", CHANGE, "a maximum, +N or -N"),
    named("refresh", REFRESH, "when it fills again"),
    named("recharge", RECHARGES_ON, "once spent, a d6 of this or more fills it as a turn starts"),
)
def counter(
    table: Table[S],
    who: Sequence[Combatant[S]],
    name: str,
    uses: str,
    refresh: Refresh | None = None,
    recharge: int | None = None,
) -> None:
    for each in who:
        if uses[0] in "+-" or uses == "0":
            held = _counter_called(each, name)
            if uses == "0":
                each.counters = tuple(other for other in each.counters if other is not held)
                table.say(f"{each} no longer counts {held.name}.")
                continue
            held = evolve(held, refresh=refresh or held.refresh, recharge=recharge or held.recharge)
            counters.change(table, each, held, int(uses))
        else:
            most = read_number(uses, 1, limits.USES)
            old = counters.counter_of(each, name)
            if old and most < old.max:
                table.warn(f"{each} had {old.max} {old.name} in all. To spend, write -{most}.")
            new = Counter(old.name if old else read_name(name), most, most, refresh, recharge)
            counters.put(table, each, new)
            _check_room(each)


def _counter_called(who: Combatant[S], name: str) -> Counter:
    held = {each.name: each for each in who.counters}
    try:
        return held[pick(name, held, f"counter of {who} called")]
    except Meaningless as missing:
        fix = "" if held else f" Make one with `counter WHO {quote(name)} 3`."
        raise NotHere(f"{missing}{fix}") from missing


def give_counters(who: Combatant[S], records: Sequence[Mapping[str, object]]) -> None:
    """These, in place of those that it has."""
    made: dict[str, Counter] = {}
    for record in records:
        if "name" not in record or "max" not in record:
            raise BadField("counter", "Every counter needs a name and its uses.")
        new = from_data({"left": record["max"], **record}, Counter)
        if new.max:
            made[fold(new.name)] = _resized(counters.counter_of(who, new.name), new)
    who.counters = tuple(made.values())
    _check_room(who)


def follow_sheet(
    who: Combatant[S], before: Sequence[Counter], now: Sequence[Counter], held: Sequence[Counter]
) -> None:
    """Bring the counters that a sheet gives from what it gave `before` to what it does `now`.

    `held` is what WHO had. A size that the GM has changed stands until the sheet's own changes.
    """
    had = {fold(each.name): each for each in (*held, *who.counters)}
    kept = {fold(each.name): each for each in who.counters}
    for gone in {fold(each.name) for each in before} - {fold(each.name) for each in now}:
        kept.pop(gone, None)
    for each in now:
        if (name := fold(each.name)) not in kept or each not in before:
            kept[name] = _resized(had.get(name), each)
    who.counters = tuple(kept.values())


def counter_records(who: Combatant[S], from_sheet: Sequence[Counter] = ()) -> list[Data]:
    """All but those that the sheet gives anyway."""
    own = (each for each in who.counters if evolve(each, left=each.max) not in from_sheet)
    return [{k: v for k, v in to_data(each).items() if k != "left"} for each in own]
