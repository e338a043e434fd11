"""What differs between two states, in a GM's words."""

from collections.abc import Iterator

from beacon_engine.language.fields import spell
from beacon_engine.model.state import Effect, S
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import duration, label
from beacon_engine.rules.table import Table


def changes(before: Table[S], after: Table[S]) -> list[str]:
    """Such as `Mira: dying → up, −2 → 5 HP`."""
    found = []
    if _moment(before) != _moment(after):
        found.append(f"{_moment(before)} → {_moment(after)}")
    for key in before.combatants | after.combatants:
        old, new = before.find(key), after.find(key)
        if not (old and new):
            found.append(f"{old} is gone" if old else f"{new} is back")
        elif old.stored != new.stored and (differs := ", ".join(_differs(before, old, after, new))):
            found.append(f"{new}: {differs}")
    for what in ("title", "clocks", "options", "brief", "triggers", "offers"):
        if getattr(before, what) != getattr(after, what):
            found.append(f"A change to the {what}")
    return found or ["Nothing differs now."]


def _moment(table: Table[S]) -> str:
    if not table.started:
        return "No fight"
    return f"Round {table.round}, {table.active or table.phase}"


def _differs(
    before: Table[S], old: Combatant[S], after: Table[S], new: Combatant[S]
) -> Iterator[str]:
    rules, view = after.rules, after.view
    for was, now in ((old.name, new.name), (before.state(old), after.state(new))):
        if was != now:
            yield f"{was} → {now}"
    if old.secret != new.secret:
        yield "secret" if new.secret else "not secret"
    if (old.pc, old.side) != (new.pc, new.side):
        yield "a PC" if new.pc else "an ally" if new.side == "party" else "a foe"
    if old.group != new.group:
        yield "in a group" if new.group else "in no group"
    if old.notes != new.notes:
        yield "other notes"
    left = {counter.name: counter.left for counter in old.counters}
    for counter in new.counters:
        if counter.name not in left:
            yield f"{counter.name} {counter.left} of {counter.max}"
        elif (was_left := left.pop(counter.name)) != counter.left:
            yield f"{was_left} → {counter.left} {counter.name}"
    yield from (f"no {name}" for name in left)
    numbers = view.numbers(before, old)
    for name, value in view.numbers(after, new).items():
        if numbers.get(name) != value:
            word = name.upper() if len(name) == 2 else name.replace("_", " ")
            if isinstance(value, bool):
                yield word if value else f"not {word}"
            else:
                yield f"{spell(numbers.get(name))} → {spell(value)} {word}".replace("-", "−")
    was_like, is_like = rules.describe(old), rules.describe(new)
    for name in was_like | is_like:
        if name not in numbers and was_like.get(name) != is_like.get(name):
            yield f"{name} {spell(was_like.get(name, 'none'))} → {spell(is_like.get(name, 'none'))}"
    had, has = [_timed(before, e) for e in old.effects], [_timed(after, e) for e in new.effects]
    yield from (f"no {effect}" for effect in had if effect not in has)
    yield from (effect for effect in has if effect not in had)


def _timed(table: Table[S], effect: Effect) -> str:
    return f"{label(table, effect)} {duration(table, effect.ends)}".rstrip()
