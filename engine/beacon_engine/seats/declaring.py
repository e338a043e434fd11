"""What a seat may declare."""

from collections.abc import Iterator
from functools import partial

from beacon_engine.model.state import S
from beacon_engine.model.views import Declaration

from .option import Filled, Meant, Option
from .scene import Seat


def declarations(seat: Seat[S]) -> Iterator[Option]:
    if not seat.is_in_the_fight:
        return
    for each in seat.table.view.declarations(seat.table, seat.who):
        if key := seat.id_this_turn(each.label, [each.line.partition(" ")[0]]):
            mean = partial(_meant, seat, each)
            yield Option(key, "declare", each.label, each.about, mean, each.chosen)


def _meant(seat: Seat[S], declaration: Declaration, filled: Filled) -> Meant:
    """One that moves the turn concerns everyone, so it always waits for the GM."""
    command = seat.scene.parse(declaration.line)
    own = not seat.scene.history.game.verbs[command.verb].moves_the_turn
    return Meant(command, f"{seat.who} {declaration.says}", own, "declare")
