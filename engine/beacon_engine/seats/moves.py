"""The attacks and powers that a seat may ask for."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from beacon_engine.language.targets import handle
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import listing
from beacon_engine.model.views import Move, text_of
from beacon_engine.rules.counters import counter_of

from .option import Filled, Kind, Meant, Option, Pick, Target, Wanted
from .rehearsing import rehearse, resolved
from .scene import Seat
from .stand_ins import Needs, hitting, line_for, own_totals, stand_ins


def moves(seat: Seat[S]) -> Iterator[Option]:
    """One that the character cannot pay for is offered too: the GM outranks the rules."""
    table, who, history = seat.table, seat.who, seat.scene.history
    if not (seat.is_in_the_fight and (open_ := list(table.view.open_moves(table, who)))):
        return
    tried, told = stand_ins(history, who), {m.name: m for m in seat.scene.players.moves(who)}
    for move in open_:
        if move.name not in told:
            continue
        if needs := tried.needs(history, move):
            targets = _targets(seat, move, needs.on_self) if move.aimed else []
        else:  # as a cure does, it may need something of its target
            allies = _targets(seat, move, on_self=True) if move.aimed and move.friendly else []
            targets = [each for each in allies if _rehearsed(seat, move, [each]) is not None]
            if not targets:
                continue
            needs = Needs(move.verb, _rehearsed(seat, move, targets[:1]) or ())
        key = seat.id_this_turn(move.name, (move.verb, needs.verb))
        if key and (targets or not move.aimed):
            yield Option(
                key,
                _kind(move),
                move.label.text,
                _about(seat, told[move.name]),
                partial(_meant, seat, move, needs.totals),
                targets=targets,
                most_targets=len(targets) if needs.several else 1,
                totals=needs.totals,
                choices=[Pick(seat.alias("way", way), label, "", way) for label, way in move.ways],
            )


def _kind(move: Move) -> Kind:
    return "attack" if move.verb == "attack" else "power"


def _about(seat: Seat[S], move: Move) -> str:
    counter = counter_of(seat.who, move.name)
    parts = (
        "" if seat.table.is_acting(seat.who) else "Out of turn",
        text_of(move.about).strip(" ·"),
        f"{counter.left} of {counter.max} left" if counter else "",
    )
    return " · ".join(filter(None, parts))


def _targets(seat: Seat[S], move: Move, on_self: bool) -> list[Target]:
    """A fallen ally can be helped, and comes first. A fallen foe is the GM's to finish off."""
    scene, fights_on = seat.scene, seat.table.rules.fights_on
    allies = [who for who in scene.living_party if who is not seat.who]
    if move.friendly:
        among = [*sorted(allies, key=fights_on), *([seat.who] if on_self else [])]
    elif move.verb == "attack":
        among = scene.standing_foes
    else:  # an area takes in friends too
        among = [*scene.standing_foes, *filter(fights_on, allies)]
    return [Target(seat.alias(who.id), who.name, who.side, who.id) for who in among]


def _command(seat: Seat[S], move: Move, targets: Sequence[Target], way: str = "") -> Command:
    aimed = ",".join(handle(seat.table.combatants[each.who]) for each in targets)
    return seat.scene.parse(line_for(move, handle(seat.who), aimed, way))


def _rehearsed(
    seat: Seat[S], move: Move, targets: Sequence[Target], way: str = ""
) -> list[Wanted] | None:
    """The totals that it calls for on these real targets, or None if it is refused."""
    history, who_id = seat.scene.history, seat.who.id
    try:
        command = resolved(_command(seat, move, targets, way), history.scope())
        calls, _ = rehearse(history, history.encounter, hitting(command, who_id))
    except Refusal:
        return None
    return own_totals(calls, who_id)


def _meant(seat: Seat[S], move: Move, named: Sequence[Wanted], filled: Filled) -> Meant:
    """Each total is addressed to the character, so that no foe's roll can take it."""
    who, totals, way = seat.who, filled.totals.items(), filled.choice.value if filled.choice else ""
    command, words = _command(seat, move, filled.targets, way), _words(seat, move, filled)
    # A real target may call for other dice than the option named, as by giving advantage.
    real = _rehearsed(seat, move, filled.targets, way) if totals else None
    other = [each for each in real or () if each.name in filled.totals and each not in named]
    if other:
        words += f" (here the {listing((f'{each.name} is {each.dice}' for each in other), 'and')})"
    command = evolve(
        command,
        text=" ".join([command.text, *(f"{name}={total.word}" for name, total in totals)]),
        given={f"{name}@{who.id}": [total.word] for name, total in totals},
    )
    return Meant(command, words, own=False, kind=_kind(move))


def _words(seat: Seat[S], move: Move, filled: Filled) -> str:
    """`Mira attacks Imp 2 with Bow: 17, 9 damage`."""
    names, label = listing((each.name for each in filled.targets), "and"), move.label.text
    if move.verb != "attack":
        does = f"uses {label} on {names}" if names else f"uses {label}"
    elif label.lower() in ("attack", "strike"):
        does = f"attacks {names}"
    else:
        does = f"attacks {names} with {label}"
    if filled.choice:
        does += f" at {filled.choice.label}"
    if not seat.table.is_acting(seat.who):
        does += " out of turn"
    totals = filled.totals.items()
    said = ", ".join(str(total) if name == "roll" else f"{total} {name}" for name, total in totals)
    return f"{seat.who} {does}: {said}" if said else f"{seat.who} {does}"
