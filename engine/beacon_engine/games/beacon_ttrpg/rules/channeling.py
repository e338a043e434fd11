"""Beginning a channel, calling on each channeler in the Release phase, and releasing."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect

from ..stats import Combatant, Table, book
from . import abilities
from .budgets import take_standard
from .phases import allows, note_who_went, releasers


def channeled(who: Combatant) -> str:
    """The name of the ability that they hold. Empty if there is none, or it has no name."""
    held = (effect.detail for effect in who.effects if effect.name == "channeling")
    return next(filter(None, held), "")


def _stop_channeling(who: Combatant) -> None:
    while held := who.effect("channeling"):
        who.drop(held)
    who.stats = evolve(who.stats, release="")


def channel(table: Table, who: Combatant, name: str = "") -> None:
    """The costs are paid now, and the targets are chosen on release."""
    table.announce(f"{who} begins channeling {name}".rstrip() + ".", who)
    if name:
        abilities.pay_for(table, who, name)
    else:
        take_standard(table, who, "channel")
    if who.has("channeling"):
        table.warn(f"{who} can channel only one ability, so the earlier one is dropped.")
        _stop_channeling(who)
    who.put(Effect("channeling", "boon", detail=name or None))


def release(
    table: Table, who: Combatant, targets: Sequence[Combatant] = (), accuracy: int = 0
) -> list[Combatant]:
    """Returns those whom the ability's attack hit."""
    if not who.has("channeling"):
        raise Refusal(f"{who} is not channeling. `act channel` begins it.")
    name = channeled(who)
    is_known = name in book(table).ability
    if not is_known and (targets or table.supplied("roll", who)):
        raise Refusal(f"{who}'s channel names no ability. Release it, and then use `attack`.")
    if not allows(table, "release"):
        table.warn("Release belongs in the Release phase.")
    if who.has("silenced"):
        table.warn(f"{who} is silenced, and should not release.")
    _stop_channeling(who)
    if table.started:
        note_who_went(table, who)
    if is_known:
        return abilities.take_effect(table, who, name, targets, accuracy, "releases")
    who.stats = evolve(who.stats, paid=("release", *who.stats.paid))
    table.announce(f"{who} releases {name or 'the channeled ability'}.", who)
    return []


def pass_over_the_called(table: Table) -> None:
    """Whoever was called on, and has not released, holds on until the next round."""
    for who in releasers(table):
        if who.stats.release == "called":
            who.stats = evolve(who.stats, release="held")
            table.announce(f"{who} keeps channeling.", who)


def call_next_releaser(table: Table) -> bool:
    """Returns whether anyone had yet to release."""
    who = next(iter(releasers(table)), None)
    if who:
        who.stats = evolve(who.stats, release="called")
        table.announce(f"{who} may release {channeled(who)}".rstrip() + ".", who, tone="turn")
    return who is not None
