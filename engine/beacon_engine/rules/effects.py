"""Putting effects on combatants, and the moments at which they end."""

from collections.abc import Callable

from attrs import evolve

from beacon_engine.model.state import Effect, Ending, S

from .combatant import Combatant
from .table import Table


def this_round(table: Table[S]) -> int:
    """Before the fight, durations count from round 1."""
    return table.round if table.started else 1


def for_rounds(table: Table[S], rounds: int, source: Combatant[S]) -> Ending:
    """Ends as the source's turn starts, that many rounds from now."""
    return Ending("start", source.id, this_round(table) + rounds)


def with_the_round(table: Table[S]) -> Ending:
    return Ending("round", round=this_round(table))


def until_next_turn(who: Combatant[S]) -> Ending:
    return Ending("start", who.id)


def with_this_turn(who: Combatant[S]) -> Ending:
    return Ending("end", who.id, under_way=True)


def label(table: Table[S], effect: Effect) -> str:
    """An effect's name, detail and level, as the roster shows them."""
    rule = table.rules.effects(table).get(effect.name)
    has_level = effect.level is not None and rule and rule.shows_level
    words = (effect.name, effect.detail, str(effect.level) if has_level else None)
    return " ".join(word for word in words if word)


def ending(table: Table[S], ends: Ending | None) -> str | None:
    """When an effect ends, in words that follow `until`."""
    if ends is None:
        return None
    anchor = table.find(ends.anchor)
    if anchor is None or table.rules.has_left(anchor):
        return "the round ends" if ends.round is None else f"round {ends.round} ends"
    if ends.round is not None:
        return f"{anchor}'s turn in round {ends.round}"
    return f"{anchor}'s {'' if ends.under_way else 'next '}turn {ends.moment}s"


def _later(old: Ending | None, new: Ending | None) -> Ending | None:
    """The later of two endings. A count of rounds is taken to outlast someone's next turn."""
    if old is None or new is None:
        return None
    return old if (old.round or 0) > (new.round or 0) else new


def bestow(table: Table[S], who: Combatant[S], effect: Effect) -> None:
    """Put an effect on. If it is there already, the higher level and the later ending stand."""
    if held := who.effect(effect.name, effect.detail) if effect.kind != "tag" else None:
        level = max(held.level or 0, effect.level or 0) or None
        source, ends = effect.source or held.source, _later(held.ends, effect.ends)
        effect = evolve(effect, level=level, source=source, ends=ends)
        if effect == held:
            table.announce(f"{who} stays {label(table, held)}.", who)
            return
    who.put(effect)
    if not table.unattended:
        said = f"{who}: {label(table, effect)}"
        until = f", until {ending(table, effect.ends)}" if effect.ends else ""
        table.say(f"{said}{until}.", who, public=f"{said}.")


def lift(table: Table[S], who: Combatant[S], effect: Effect | None) -> None:
    """Take an effect off, and say so."""
    if effect:
        who.drop(effect)
        named = f"{effect.name} {effect.detail}" if effect.detail else effect.name
        table.announce(f"{who}: {named} ends.", who)


def _expire(table: Table[S], is_over: Callable[[Ending], bool]) -> None:
    for who in table.everyone:
        for effect in who.effects:
            if effect.ends and is_over(effect.ends):
                lift(table, who, effect)


def turn_starts(table: Table[S], active: Combatant[S]) -> None:
    """End what lasts until this turn starts, and mark what lasts until it ends."""
    for who in table.everyone:
        for effect in who.effects:
            if (ends := effect.ends) and ends.anchor == active.id:
                if ends.moment == "end":
                    who.put(evolve(effect, ends=evolve(ends, under_way=True)))
                elif (ends.round or 0) <= table.round:
                    lift(table, who, effect)


def turn_ends(table: Table[S], active: Combatant[S]) -> None:
    _expire(table, lambda ends: ends.anchor == active.id and ends.under_way)


def round_ends(table: Table[S]) -> None:
    """End what is due by this round, and what waits for a turn that will never come."""

    def is_over(ends: Ending) -> bool:
        if ends.round is not None:
            return ends.round <= table.round
        anchor = table.find(ends.anchor)
        return ends.under_way or anchor is None or table.rules.has_left(anchor)

    _expire(table, is_over)


def fight_ends(table: Table[S]) -> None:
    _expire(table, lambda ends: True)
