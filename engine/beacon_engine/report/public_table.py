"""A table with nothing secret on it, so that a game's own view can be asked without a leak."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from beacon_engine.model.state import Effect, Encounter, Fight, S
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.table import Table
from beacon_engine.rules.turns import is_due


def public_table(
    table: Table[S],
    known: Sequence[Combatant[S]],
    effects: Callable[[Combatant[S]], Iterable[Effect]],
) -> Table[S]:
    """Only those who are `known`, with these `effects` and no notes, triggers or clocks."""
    acting = tuple(who.id for who in known if table.is_acting(who))
    active = next(iter(acting), None)
    fight = Fight(table.started, table.round, table.phase, active, table.marks, acting)
    everyone = {
        who.id: evolve(who.freeze(), effects=tuple(effects(who)), notes="")
        if who.effects or who.notes
        else who.freeze()
        for who in known
    }
    public = Table(
        table.game,
        Encounter(
            table.game.name, "", 0, fight, everyone, dict(table.options), homebrew=table.homebrew
        ),
    )
    if table.active and not acting:
        public.phase = _cover_phase(public)
    return public


def _cover_phase(public: Table[S]) -> str:
    """The phase of a secret turn could be nobody else's. This is that of whoever goes next."""
    order = [public.combatants[key] for each in public.view.sections(public) for key in each.ids]
    fighting = [who for who in order if not public.rules.has_left(who)]
    nearest = [who for who in fighting if is_due(public, who)] or fighting[-1:]
    return public.rules.phase_of(public, nearest[0]) if nearest else public.rules.phases(public)[0]


def up_next(public: Table[S]) -> str | None:
    """The id of the one whose turn `next` would begin in this round, if it would begin one."""
    if not public.started:
        return None
    after = Table(public.game, public.freeze())
    for who in after.acting:
        who.begun, who.turns = False, who.turns + 1
    after.active = None
    stop = after.rules.next_stop(after)
    return stop.who.id if stop and stop.who else None
