"""Adding, editing and removing combatants. None of it starts or ends a turn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from beacon_engine.language.declare import Field, Form, Key, Kind, Param, Scope, Verb
from beacon_engine.language.fields import (
    ARRIVES,
    COUNTER,
    GROUP,
    NAME,
    NOTES,
    STANDING,
    BadField,
    spell,
)
from beacon_engine.language.kinds import TEXT, WHO, flag, named, needed, one_of, optional
from beacon_engine.language.targets import stem_and_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Meaningless, Refusal
from beacon_engine.model.state import Effect, S, Side, StoredCombatant, order_added
from beacon_engine.model.steps import Command
from beacon_engine.model.text import squash
from beacon_engine.rules import effects, turns, waves
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.rolls_and_choices import HIT_DICE
from beacon_engine.rules.room import make_room
from beacon_engine.rules.table import Table

from .adding import (
    add_words,
    from_library,
    or_dice,
    read_count,
    remark_on_number,
    rolled_names,
    with_hp_rolled,
)
from .adjusting import adjustable, adjusted, change_in
from .counters import follow_sheet, give_counters
from .groups import regroup
from .triggers.firing import drop_triggers
from .triggers.setting import arm, from_record
from .waves import reschedule


def _side(pc: bool, ally: bool) -> Side:
    return "party" if pc or ally else "foes"


def _claim_name(table: Table[S], who: Combatant[S] | None, name: str) -> None:
    if any(
        squash(other.name) == squash(name)
        for other in table.combatants.values()
        if other is not who
    ):
        raise Refusal(f"Another combatant is called {name}. Pick another name.")
    _note_number(table, name)


def hush(table: Table[S], who: Iterable[Combatant[S]]) -> None:
    """Remember secret names that are going out of use, since a tag or a clock may hold them."""
    table.hushed = tuple(
        dict.fromkeys([*table.hushed, *(each.name for each in who if each.is_unknown)])
    )


def _note_number(table: Table[S], name: str) -> None:
    stem, number = stem_and_number(name)
    if number:
        table.numbers[squash(stem)] = max(table.numbers.get(squash(stem), 0), number)


def seat(table: Table[S], newcomers: Iterable[StoredCombatant[S]]) -> list[Combatant[S]]:
    """Give each an id and a place at the end of the roster."""
    step, place = order_added(next(reversed(table.combatants), "0.0"))
    place = place if step == table.step else 0
    taken = {squash(who.name) for who in table.combatants.values()}
    seated = []
    for number, stored in enumerate(newcomers, place + 1):
        if squash(stored.name) in taken:
            raise Refusal(f"Another combatant is called {stored.name}.")
        _note_number(table, stored.name)
        who = table.combatants[f"{table.step}.{number}"] = Combatant(
            f"{table.step}.{number}", stored
        )
        seated.append(who)
    if len(table.combatants) > limits.COMBATANTS:
        raise Refusal(f"That is past the limit of {limits.COMBATANTS:,} combatants.")
    return seated


def _as_typed(fields: Mapping[str, object]) -> Data:
    """A field named like a Python keyword, such as `class`, reaches a rule as `class_`."""
    return {name.removesuffix("_"): value for name, value in fields.items()}


def add(
    table: Table[S],
    called: Sequence[str],
    pc: bool = False,
    ally: bool = False,
    secret: bool = False,
    like: str = "",  # a library creature whose name is close
    group: bool | str = False,
    arrives: int | str = "now",
    notes: str = "",
    counter: Sequence[Data] = (),
    tag: Sequence[Data] = (),
    when: Sequence[Data] = (),
    library: Mapping[str, Data] | None = None,  # the creatures that its triggers add
    along: Sequence[Data] = (),  # the values of more adds, which are part of the same step
    in_place_of: Sequence[str] = (),  # the ids of those who are removed in the same step
    count: str = "",  # dice, for so many of the one name in `called`
    **fields: object,
) -> None:
    if pc and ally:
        raise Refusal("An ally is a non-player character. Give either pc or ally.")
    if count and not (called := rolled_names(table, called[0], count)):
        table.say("Nobody joins.")
        _add_each(table, along)
        return
    make_room(table, [fields, notes, counter, tag], len(called))
    remark_on_number(table, called[0])
    try:
        made = [
            (
                name,
                table.rules.create(table, name, pc, with_hp_rolled(table, name, _as_typed(fields))),
            )
            for name in called
        ]
    except Refusal as refusal:
        if like:
            raise Meaningless(f"{refusal} Or did you mean the library's `{like}`?") from refusal
        raise
    seated = seat(table, (StoredCombatant(*each, _side(pc, ally), pc, secret) for each in made))
    regroup(table, seated, group)
    reschedule(table, seated, arrives)
    for who in seated:
        who.notes = notes
        give_counters(who, counter)
        if from_sheet := table.rules.sheet_counters(who):
            follow_sheet(who, from_sheet, from_sheet, ())
        for record in tag:
            who.put(_tag(table, who, record))
    one = len(seated) == 1
    if seated[0].is_waiting:
        table.say(f"{names(seated)} {'arrives' if one else 'arrive'} {waves.when_due(seated[0])}.")
    else:
        joins = f"{names(seated)} {'joins' if one else 'join'}"
        table.announce(f"{joins} in secret." if secret else f"{joins}.", *seated)
        for who in seated:
            table.rules.on_arrival(table, who)
    for who in seated if when else ():
        _give_triggers(table, who, when, library or {})
    _add_each(table, along)
    if leaving := list(filter(None, map(table.find, in_place_of))):
        remove(table, leaving)


def _add_each(table: Table[S], adds: Sequence[Data]) -> None:
    for values in adds:
        add(table, **values)


def _give_triggers(
    table: Table[S], who: Combatant[S], records: Sequence[Data], library: Mapping[str, Data]
) -> None:
    """These, in place of its own."""
    drop_triggers(table, [key for key, each in table.triggers.items() if each.owner == who.id])
    for record in records:
        try:
            arm(table, from_record(record, library, who.id))
        except Refusal as refusal:
            raise BadField("when", refusal) from refusal


def _tag(table: Table[S], who: Combatant[S], record: Data) -> Effect:
    if "text" not in record:
        raise BadField("tag", "Every tag needs its text.")
    ends = effects.for_rounds(table, record["rounds"], who) if "rounds" in record else None
    return Effect(record["text"], "tag", ends=ends, secret=record.get("secret", False))


def _in_brief(field: str, value: object) -> str:
    return "changed" if field in ("notes", "when") and value else spell(value) or "none"


def edit(table: Table[S], who: Sequence[Combatant[S]], **fields: Any) -> None:
    if not fields:
        raise Meaningless("set needs something to change, such as name=Grub or secret=no.")
    library = fields.pop("library", {})  # the creatures that its triggers add
    make_room(table, fields, len(who))
    said = ", ".join(
        f"{name} {_in_brief(name, value)}"
        for name, value in _as_typed(fields).items()
        if change_in(value) is None
    )
    if said:
        table.say(f"{names(who)}: {said}.")
    if isinstance(hp := fields.get("hp"), int) and hp < 0:
        table.say(f"That sets HP to minus {-hp}. To take {-hp} off instead, use `damage`.")
    name, secret, side = (fields.pop(key, None) for key in ("name", "secret", "side"))
    pc, ally = fields.pop("pc", None), fields.pop("ally", None)
    if "group" in fields:
        regroup(table, who, fields.pop("group"))
    if "arrives" in fields:
        reschedule(table, who, fields.pop("arrives"))
    notes, counters, triggers = (fields.pop(key, None) for key in ("notes", "counter", "when"))
    for each in who:
        from_sheet, held = table.rules.sheet_counters(each), each.counters
        if notes is not None:
            each.notes = notes
        if counters is not None:
            give_counters(each, counters)
        if name is not None:
            _claim_name(table, each, name)
            hush(table, [each])
            each.name = name
        if pc is not None or ally is not None:
            each.pc = (each.pc and not ally) if pc is None else pc
            each.side = _side(each.pc, ally if ally is not None else each.side == "party")
        each.side = side or each.side
        if secret is not None and secret != each.secret:
            each.secret = secret
            if not secret:
                table.announce(f"{each} is revealed!", each)
        table.rules.edit(table, each, adjusted(table, each, _as_typed(fields)))
        follow_sheet(each, from_sheet, table.rules.sheet_counters(each), held)
        if triggers is not None:
            _give_triggers(table, each, triggers, library)


def _whom_to_reveal(scope: Scope, command: Command) -> Command:
    """In the app, with no secret row selected, every secret combatant is meant."""
    who = command.args.get("who", [])
    if who == list(scope.implied) and not any(scope.table.combatants[key].secret for key in who):
        return Command("reveal", "reveal")
    return command


def reveal(table: Table[S], who: Sequence[Combatant[S]] = ()) -> None:
    if not (hidden := [each for each in who or table.everyone if each.secret]):
        raise Refusal(f"{names(who) or 'Everyone'}: not secret, so there is nothing to reveal.")
    for each in hidden:
        each.secret = False
    table.announce(f"Revealed: {names(hidden)}!", *hidden)


def remove(table: Table[S], who: Sequence[Combatant[S]]) -> None:
    table.announce_all("Removed: {}.", who)
    hush(table, who)
    for each in who:
        turns.step_aside(table, each)
        del table.combatants[each.id]
    gone = {each.id for each in who}
    drop_triggers(table, [key for key, each in table.triggers.items() if each.owner in gone])


def _param(field: Field, kind: Kind | None = None) -> Param:
    return named(field.name, kind or field.kind, field.help or field.label)


def verbs(game_fields: Sequence[Field]) -> list[Verb]:
    shared = [_param(field) for field in (GROUP, ARRIVES, NOTES, COUNTER)]
    has_hp = any(field.name == "hp" for field in game_fields)
    return [
        Verb(
            "add",
            add,
            "Add combatants, from the library or by their fields",
            (
                needed(
                    "name", TEXT, "a name, or a creature of the library", many="text", fixed=True
                ),
                optional("count", Kind(read_count), "x3 for three, or dice: x1d6", fixed=True),
                *(flag(field.name, field.help) for field in STANDING),
                *(_param(f, or_dice(f.kind) if f.name == "hp" else None) for f in game_fields),
                *shared,
                named("as", NAME.kind, "another name for a creature of the library", fixed=True),
            ),
            rolls=("count", HIT_DICE) if has_hp else ("count",),
            tidy=add_words,
            key=Key("+", footer=True),
            resolve=from_library,
            synopsis="NAME [xN] [pc|ally] [secret] [as=NAME] [FIELD=VALUE]...",
        ),
        Verb(
            "set",
            edit,
            "Change any field",
            (
                WHO,
                *map(_param, (NAME, *STANDING)),
                named("side", one_of("side", ("party", "foes")), "party or foes"),
                *(_param(field, adjustable(field)) for field in game_fields),
                *shared,
            ),
            synopsis="WHO FIELD=VALUE...",
        ),
        Verb(
            "reveal",
            reveal,
            "Let the players know of secret combatants; by default, all of them",
            (WHO._replace(form=Form.OPTIONAL),),
            key=Key("V", "selected"),
            resolve=_whom_to_reveal,
        ),
        Verb("remove", remove, "Take combatants out of the encounter", (WHO,)),
    ]
