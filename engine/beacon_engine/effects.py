"""Putting effects on combatants, and the moments at which they end."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from .state import Effect, Ending, S
from .table import Combatant, Table


def this_round(table: Table[Any]) -> int:
    """Before the fight, durations count from round 1."""
    return table.round if table.started else 1


def for_rounds(table: Table[S], rounds: int, source: Combatant[S]) -> Ending:
    return Ending("start", source.id, this_round(table) + rounds)


def with_the_round(table: Table[Any]) -> Ending:
    return Ending("round", round=this_round(table))


def until_next_turn(who: Combatant[Any]) -> Ending:
    return Ending("start", who.id)


def with_this_turn(who: Combatant[Any]) -> Ending:
    return Ending("end", who.id, under_way=True)


def label(table: Table[Any], effect: Effect) -> str:
    """`exposed IRON`, `burning 2`. A level shows where it is a strength or a countdown."""
    rule = table.game.effects(table).get(effect.name)
    counts = effect.level is not None and rule and (rule.scaled or effect.kind == "wound")
    words = (effect.name, effect.detail, str(effect.level) if counts else None)
    return " ".join(word for word in words if word)


def tone_of(effect: Effect) -> str:
    """Any kind of a game's own, such as a wound or an injury, is taken to be harm."""
    return {"tag": "", "condition": "warn", "boon": "good", "stance": "good"}.get(
        effect.kind, "bad"
    )


def ending(table: Table[Any], ends: Ending | None) -> str | None:
    """When, in words that follow `until`."""
    if ends is None:
        return None
    anchor = table.find(ends.anchor)
    if anchor is None or table.game.has_left(anchor):
        return "the round ends" if ends.round is None else f"round {ends.round} ends"
    if ends.round is not None:
        return f"{anchor}'s turn in round {ends.round}"
    return f"{anchor}'s {'' if ends.under_way else 'next '}turn {ends.moment}s"


def _later(old: Ending | None, new: Ending | None) -> Ending | None:
    """A count of rounds is taken to outlast someone's next turn."""
    if old is None or new is None:
        return None
    return old if (old.round or 0) > (new.round or 0) else new


def bestow(table: Table[S], who: Combatant[S], effect: Effect) -> None:
    """Put an effect on. Against its twin, the higher level stands, for the longer time."""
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
    def is_over(ends: Ending) -> bool:
        if ends.round is not None:
            return ends.round <= table.round
        anchor = table.find(ends.anchor)
        return ends.under_way or anchor is None or table.game.has_left(anchor)

    _expire(table, is_over)


def fight_ends(table: Table[S]) -> None:
    _expire(table, lambda ends: True)
