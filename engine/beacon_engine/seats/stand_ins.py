"""Trying a move out on copies of its user, so that no real foe's secrets shape what is shown."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple
from weakref import WeakKeyDictionary

from attrs import evolve

from beacon_engine.history.history import History
from beacon_engine.language.declare import Scope
from beacon_engine.language.parser import parse
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter, Fight, S, StoredCombatant
from beacon_engine.model.steps import Command
from beacon_engine.model.views import Move
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Call

from .option import Wanted
from .rehearsing import rehearse, resolved, wanted

_TOTALS = ("roll", "damage", "healing")
_SURE_TO_HIT = "99"
_FOES, _ALLIES = ("-1.1", "-1.2"), ("-1.3", "-1.4")  # ids that no step gives


class Needs(NamedTuple):
    """What a move takes."""

    verb: str  # what its own comes to, as `power` may to `cast`
    totals: Sequence[Wanted]
    several: bool = False  # targets
    on_self: bool = False  # its user may be its target


class StandIns(Generic[S]):
    """A small encounter, and what has been learned in it."""

    def __init__(self, encounter: Encounter[S], who_id: str) -> None:
        self.encounter, self._who_id = encounter, who_id
        self._known: dict[str, Needs | None] = {}

    def needs(self, history: History[S], move: Move) -> Needs | None:
        """None if it takes more than targets and totals, so that only the GM can enter it."""
        if move.command not in self._known:
            self._known[move.command] = self._try_out(history, move)
        return self._known[move.command]

    def _try_out(self, history: History[S], move: Move) -> Needs | None:
        targets = (_ALLIES if move.friendly else _FOES) if move.aimed else ()
        try:
            verb, calls, warnings = self._run(history, move, targets[:1])
        except Refusal:
            return None

        def goes_as_well(others: Sequence[str]) -> bool:
            try:
                return self._run(history, move, others)[2] <= warnings
            except Refusal:
                return False

        totals = own_totals(calls, self._who_id)
        if move.verb == "attack" or not targets:
            return Needs(verb, totals)
        on_self = move.friendly and goes_as_well([self._who_id])
        return Needs(verb, totals, goes_as_well(targets), on_self)

    def _run(
        self, history: History[S], move: Move, targets: Sequence[str]
    ) -> tuple[str, Sequence[Call], int]:
        """The verb that is played, its calls, and how many warnings it earns."""
        names = ",".join(self.encounter.combatants[each].name for each in targets)
        scope = Scope(history.game, history.table(self.encounter))
        way = move.ways[0][1] if move.ways else ""
        command = resolved(parse(line_for(move, "User", names, way), scope), scope)
        calls, table = rehearse(history, self.encounter, hitting(command, self._who_id))
        return command.verb, calls, len(table.warnings)


def line_for(move: Move, by: str, targets: str, way: str) -> str:
    """A power's name comes before its targets, and an attack's flags after them."""
    words = [move.words, targets and f"who={targets}"]
    words = words[::-1] if move.verb == "attack" else words
    return " ".join(filter(None, (move.verb, *words, way, f"by={by}")))


def hitting(command: Command, who_id: str) -> Command:
    """So that a rehearsal comes to the damage. A target's save is the least that it can be."""
    return evolve(command, given={f"roll@{who_id}": [_SURE_TO_HIT] * 2, "saves": ["botch"] * 2})


def own_totals(calls: Sequence[Call], who_id: str) -> list[Wanted]:
    """The first of each name. The rest are asked as they come."""
    found: dict[str, Wanted] = {}
    for call in calls:
        is_own = call.who == who_id and who_id in call.owners
        if is_own and call.name in _TOTALS and call.dice and call.dice.dice:
            found.setdefault(call.name, wanted(call))
    return list(found.values())


_kept: WeakKeyDictionary[History[Any], dict[str, StandIns[Any]]] = WeakKeyDictionary()


def stand_ins(history: History[S], who: Combatant[S]) -> StandIns[S]:
    """The same ones for as long as nothing changes for this character."""
    table, kept = history.shown, _kept.setdefault(history, {})
    user = evolve(who.stored, name="User", group=None, notes="")
    combatants = {
        key: StoredCombatant(name, who.stats, "foes" if key in _FOES else "party", pc=True)
        for key, name in zip((*_FOES, *_ALLIES), ("Foe", "Rival", "Ally", "Friend"), strict=True)
    }
    active = who.id if table.is_acting(who) else _FOES[0]
    encounter = Encounter(
        history.game.name,
        "",
        0,
        Fight(True, table.round, table.phase, active),
        {who.id: user, **combatants},
        dict(table.options),
        homebrew=table.homebrew,
    )
    if who.id not in kept or kept[who.id].encounter != encounter:
        kept[who.id] = StandIns(encounter, who.id)
    return kept[who.id]
