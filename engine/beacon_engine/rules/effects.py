"""Putting effects on combatants, and the moments at which they end."""

from __future__ import annotations  # or each turn would evaluate those of its inner functions

from collections.abc import Callable, Iterable

from beacon_engine.model.frozen import evolve
from beacon_engine.model.state import Dose, Effect, Ending, S

from .combatant import Combatant
from .doses import combined, doses_of, with_doses
from .long_durations import is_long, rounds_left, this_round, time_left
from .table import Table

_MOST_NAMED = 5  # of an effect's other givings, in one sentence


def for_rounds(table: Table[S], rounds: int, source: Combatant[S]) -> Ending:
    """Ends as the source's turn starts, that many rounds from now."""
    return Ending("start", source.id, this_round(table) + rounds)


def with_the_round(table: Table[S]) -> Ending:
    return Ending("round", round=this_round(table))


def until_next_turn(who: Combatant[S]) -> Ending:
    return Ending("start", who.id)


def with_this_turn(who: Combatant[S]) -> Ending:
    return Ending("end", who.id, under_way=True)


def with_next_roll(who: Combatant[S]) -> Ending:
    """The game says when that roll is made, by calling `roll_made`."""
    return Ending("roll", who.id)


def label(table: Table[S], effect: Effect) -> str:
    """An effect's name, detail and level, as the roster shows them."""
    rule = table.rules.effects(table).get(effect.name)
    has_level = effect.level is not None and rule and rule.shows_level
    words = (effect.name, effect.detail, str(effect.level) if has_level else None)
    return " ".join(word for word in words if word)


def gm_label(table: Table[S], effect: Effect) -> str:
    """Its label, which also says if the players do not see it."""
    return label(table, effect) + (" (secret)" if effect.secret else "")


def ending(table: Table[S], ends: Ending | None) -> str | None:
    """When an effect ends, in words that follow `until`."""
    if ends is None:
        return None
    if ends.span:
        return f"the {ends.span} ends"
    if is_long(table, ends):
        left = time_left(table, ends)
        return f"{left} {'have' if left.endswith('s') or ' and ' in left else 'has'} passed"
    anchor = table.find(ends.anchor)
    if anchor is None or table.rules.has_left(anchor):
        return "the round ends" if ends.round is None else f"round {ends.round} ends"
    if ends.moment == "roll":
        return f"{anchor}'s next roll"
    if ends.round is not None:
        return f"{anchor}'s turn in round {ends.round}"
    return f"{anchor}'s {'' if ends.under_way else 'next '}turn {ends.moment}s"


def duration(table: Table[S], ends: Ending | None) -> str:
    """Such as `until the round ends` or `for a day`. Empty if it is untimed."""
    if ends is None:
        return ""
    if is_long(table, ends):
        return f"for {time_left(table, ends)}"
    return f"until {ending(table, ends)}"


def bestow(table: Table[S], who: Combatant[S], effect: Effect, untimed_lasts: bool = True) -> None:
    """Put an effect on. If it is there already, both durations run, each at its own level.

    `untimed_lasts` is false where an untimed effect can wear off before a timed one does.
    """
    given = effect
    if held := who.effect(effect.name, effect.detail) if effect.kind != "tag" else None:
        effect = combined(held, given, untimed_lasts)
        if effect == held:
            table.announce(f"{who} stays {label(table, held)}.", who)
            return
    who.put(effect)
    if not table.unattended:
        said = f"{who}: {label(table, effect)}"
        until = f", {duration(table, effect.ends)}" if effect.ends else ""
        table.say(
            f"{said}{until}{_beneath(table, effect)}.", who, public=not effect.secret and f"{said}."
        )


def _beneath(table: Table[S], effect: Effect) -> str:
    named, more = effect.beneath[:_MOST_NAMED], len(effect.beneath[_MOST_NAMED:])
    return "".join(
        f"; also {label(table, evolve(effect, level=dose.level))}"
        + (f" {duration(table, dose.ends)}" if dose.ends else ", untimed")
        for dose in named
    ) + (f"; and {more} more" if more else "")


def lift(table: Table[S], who: Combatant[S], effect: Effect | None) -> None:
    """Take an effect off, and say so."""
    if effect:
        who.drop(effect)
        if not table.unattended:
            named = f"{effect.name} {effect.detail}" if effect.detail else effect.name
            table.say(f"{who}: {named} ends.", who, public=not effect.secret)
        table.rules.on_effect_end(table, who, effect)


def capped(effect: Effect, level: int) -> Effect:
    """The effect with none of its doses above this level."""
    if not effect.beneath:
        return evolve(effect, level=min(level, effect.level or level))
    doses = (evolve(dose, level=min(level, dose.level or level)) for dose in doses_of(effect))
    return with_doses(effect, doses) or effect


def keep_doses(table: Table[S], who: Combatant[S], effect: Effect, doses: Iterable[Dose]) -> None:
    """Leave only these doses of an effect, and say if that ends it or lowers it."""
    left = with_doses(effect, doses)
    if left is None:
        lift(table, who, effect)
    elif left != effect:
        who.put(left)
        if label(table, left) != label(table, effect):
            table.announce(f"{who}: {label(table, effect)} ends, leaving {left.level}.", who)


def _retime(
    table: Table[S], bearers: Iterable[Combatant[S]], later: Callable[[Ending], Ending | None]
) -> None:
    """Give each timed dose the ending that `later` returns. None ends it."""
    for who in bearers:
        if not who.effects:
            continue
        for effect in who.effects:
            if effect.ends or effect.beneath:
                if effect.ends and not effect.beneath and later(effect.ends) is effect.ends:
                    continue
                doses = []
                for dose in doses_of(effect):
                    if dose.ends is None:
                        doses.append(dose)
                    elif ends := later(dose.ends):
                        doses.append(evolve(dose, ends=ends))
                keep_doses(table, who, effect, doses)


def turn_starts(table: Table[S], active: Combatant[S]) -> None:
    """End what lasts until this turn starts, and mark what lasts until it ends."""

    def later(ends: Ending) -> Ending | None:
        if ends.anchor != active.id or ends.moment == "roll":
            return ends
        if ends.moment == "end":
            return evolve(ends, under_way=True)
        return None if (ends.round or 0) <= table.round else ends

    _retime(table, table.everyone, later)


def roll_made(table: Table[S], who: Combatant[S]) -> None:
    """End what WHO had for one roll alone."""
    _retime(table, [who], lambda ends: None if ends.moment == "roll" else ends)


def turn_ends(table: Table[S], active: Combatant[S]) -> None:
    def later(ends: Ending) -> Ending | None:
        return None if ends.under_way and ends.anchor == active.id else ends

    _retime(table, table.everyone, later)


def round_ends(table: Table[S]) -> None:
    """End what is due by this round, and what waits for a turn that will never come."""

    def later(ends: Ending) -> Ending | None:
        if ends.span:
            return ends
        if ends.round is None:
            anchor = table.find(ends.anchor)
            is_over = ends.under_way or anchor is None or table.rules.has_left(anchor)
            return None if is_over else ends
        if ends.round <= table.round:
            return None
        if is_long(table, ends) and rounds_left(table, ends) == table.rules.rounds_an_hour + 1:
            return evolve(ends, long=True)  # from here on, the count alone would not show it
        return ends

    _retime(table, table.everyone, later)


def fight_ends(table: Table[S]) -> None:
    """End all that is timed, but for what is long: that counts on from the next fight's round 1."""

    def later(ends: Ending) -> Ending | None:
        if ends.span == "day":
            return ends
        left = rounds_left(table, ends)
        return evolve(ends, round=1 + left, long=True) if is_long(table, ends) and left else None

    _retime(table, table.everyone, later)


def night_falls(table: Table[S], who: Combatant[S]) -> None:
    """End what WHO had for the scene or the day."""
    _retime(table, [who], lambda ends: None if ends.span else ends)


def day_passes(table: Table[S], who: Combatant[S]) -> None:
    """Take a day off each of WHO's durations."""

    def later(ends: Ending) -> Ending | None:
        left = rounds_left(table, ends) - 24 * table.rules.rounds_an_hour
        return evolve(ends, round=this_round(table) + left, long=True) if left > 0 else None

    _retime(table, [who], later)
    for effect in who.effects:
        if effect.ends:
            table.say(f"{who}: {label(table, effect)}, {duration(table, effect.ends)} more.")
