"""The kinds of foe whose numbers can change, and the words that add more of each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from beacon_engine.history.describing import fields_of, library_entry
from beacon_engine.history.history import History
from beacon_engine.history.one_step import last_step, one_step
from beacon_engine.history.running import run, table_for
from beacon_engine.language.declare import Field
from beacon_engine.language.fields import sheet_fields, spell
from beacon_engine.language.newcomers import name_among
from beacon_engine.language.targets import handle, stem_and_number
from beacon_engine.language.words import quote
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import LATER, S
from beacon_engine.model.text import squash, unknown
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.rolls_and_choices import Averages, Mode
from beacon_engine.rules.table import Table
from beacon_engine.verbs.adding import library_of

_MOST_SIZED = 60  # of the library's creatures


class Kind(NamedTuple):
    """Foes of one name, in one group and one wave. One from the library has no members yet."""

    name: str
    size: int  # one's hit points, or what stands for them
    fields: str | None  # what follows `add NAME xN`; None if no `add` makes another just like it
    members: tuple[str, ...] = ()  # their handles; the last is the first to go
    pinned: int = 0  # how many of them a trigger needs
    is_boss: bool = False
    wave: int | None = None

    def add(self, count: int) -> str:
        return f"add {quote(self.name)}{f' x{count}' * (count > 1)} {self.fields}".strip()


def _size(table: Table[S], who: Combatant[S]) -> int:
    return max(1, (table.rules.health(who) or (1, 1))[1])


def _newcomer(history: History[S], line: str) -> tuple[Table[S], Combatant[S]]:
    """The last whom this `add` brings in, with average rolls."""
    command, number = one_step(history, [line]), last_step(history) + 1
    table = table_for(history.game, history.encounter, command, number, Mode.REPLAY)
    table.inputs = Averages()
    run(history.game, table, command)
    return table, next(reversed(table.combatants.values()))


def _typed(field: Field, value: object) -> str:
    if field.parts and isinstance(value, list):
        records = (
            ",".join(spell(each.get(part.name, "")) for part in field.parts) for each in value
        )
        value = "; ".join(record.rstrip(",") for record in records)
    return f"{field.name}={quote(spell(value) or 'none')}"


def _likeness(table: Table[S], who: Combatant[S]) -> Data:
    """All that counts in a fight."""
    entry = fields_of(table.game, who) | library_entry(table, who)
    if not any(trigger.owner == who.id for trigger in table.triggers.values()):
        entry.pop("when", None)  # the GM set these for this one alone
    return {key: value for key, value in entry.items() if key not in ("name", "notes")}


def _fields_for_another(history: History[S], name: str, model: Combatant[S]) -> str | None:
    """The fewest fields found that make its like: none for a library creature as it comes."""
    wanted = _likeness(history.shown, model)
    known = {field.name: field for field in sheet_fields(history.game)}
    tries = [[key for key in wanted if key != "when"]]
    with suppress(Refusal):
        table, plain = _newcomer(history, f"add {quote(name)}")
        has = _likeness(table, plain) | ({"hp": None} if table.inputs.rolled else {})
        tries.insert(0, [key for key in {**wanted, **has} if wanted.get(key) != has.get(key)])
    for keys in tries:
        fields = " ".join(_typed(known[key], wanted.get(key, "")) for key in keys if key in known)
        with suppress(Refusal):
            if _likeness(*_newcomer(history, f"add {quote(name)} {fields}")) == wanted:
                return fields
    return None


def _pinned(table: Table[S], members: Sequence[Combatant[S]]) -> list[Combatant[S]]:
    """Those whom another's trigger names. For a pattern such as `imp*`, any one will do."""
    ids = {who.id for who in members}
    others = [each for each in (*table.triggers.values(), *table.offers) if each.owner not in ids]
    named = {key for each in others for keys in each.aliases.values() for key in keys}
    texts = (text for each in others for text in (each.value, *each.commands))
    words = (word.rpartition("=")[2] for text in texts for word in text.replace(",", " ").split())
    starts = [squash(word.strip('"').partition("*")[0].strip('"')) for word in words if "*" in word]
    is_matched = any(start in squash(members[0].name) for start in starts)
    return [who for who in members if who.id in named] or [*members[:is_matched]]


def kinds_present(history: History[S]) -> list[Kind]:
    """A wave that waits to be called is the GM's own lever, and is left out."""
    table = history.shown
    squads: dict[tuple[object, ...], list[Combatant[S]]] = {}
    for who in table.combatants.values():
        if who.side == "foes" and who.arrives != LATER and table.rules.fights_on(who):
            key = (stem_and_number(who.name)[0], who.group, who.arrives, who.secret)
            squads.setdefault(key, []).append(who)
    owners = {trigger.owner for trigger in table.triggers.values()}
    kinds = []
    for members in squads.values():
        model = sorted(members, key=lambda who: _size(table, who))[(len(members) - 1) // 2]
        name, size = stem_and_number(model.name)[0], _size(table, model)
        pinned = _pinned(table, members)
        in_order = [*pinned, *(who for who in members if who not in pinned)]
        rivals = (who for squad in squads.values() for who in squad if who is not model)
        has_a_part = len(members) == 1 and (model.id in owners or bool(pinned))
        is_boss = has_a_part or (len(members) == 1 and all(_size(table, w) < size for w in rivals))
        fields = None if has_a_part else _fields_for_another(history, name, model)
        handles = tuple(map(handle, in_order))
        kinds.append(Kind(name, size, fields, handles, len(pinned), is_boss, model.arrives))
    return kinds


def _library_kind(history: History[S], name: str) -> Kind:
    """Hit points that would be rolled are fixed, so that what is added is what was played."""
    table, who = _newcomer(history, f"add {quote(name)}")
    if who.side != "foes":
        raise Refusal(f"{name} is on the party's side, so it cannot be drawn on as a foe.")
    size = _size(table, who)
    return Kind(name, size, f"hp={size}" if table.inputs.rolled else "")


def foe_names(history: History[S]) -> list[str]:
    """The library's creatures, less its PCs and allies."""
    library = library_of(history.scope())
    return [name for name, entry in library.items() if not (entry.get("pc") or entry.get("ally"))]


def kinds_named(history: History[S], names: Sequence[str], present: Sequence[Kind]) -> list[Kind]:
    """Raises `Refusal` for a name that is neither among the foes nor in the library."""
    here = {kind.name: kind for kind in reversed(present) if kind.fields is not None}
    known = list(dict.fromkeys([*here, *library_of(history.scope())]))
    kinds = []
    for typed in names:
        begun = [name for name in known if squash(typed) and squash(name).startswith(squash(typed))]
        if not (name := name_among(typed, known) or (begun[0] if len(begun) == 1 else None)):
            raise unknown(typed, begun or known, "creature")
        kinds.append(here.get(name) or _library_kind(history, name))
    return list(dict.fromkeys(kinds))


def is_kin(name: str, present: Sequence[Kind]) -> bool:
    """Whether it shares a word with a foe who is here, as a Frost Imp does with an Ash Imp."""
    words = {squash(word) for kind in present for word in kind.name.split() if len(word) > 2}
    return not words.isdisjoint(map(squash, name.split()))


def library_kinds(history: History[S], present: Sequence[Kind]) -> Iterator[Kind]:
    """Of a large library, the foes' kin and an even sample of the rest."""
    here = {squash(stem_and_number(who.name)[0]) for who in history.encounter.combatants.values()}
    names = [name for name in foe_names(history) if squash(name) not in here]
    kin = [name for name in names if is_kin(name, present)][: _MOST_SIZED // 3]
    for name in dict.fromkeys([*kin, *names[:: len(names) // _MOST_SIZED + 1]]):
        with suppress(Refusal):  # an entry with a fault
            yield _library_kind(history, name)
