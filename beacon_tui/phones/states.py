"""The `state` frame: all that one phone shows. The table's JSON is made once for everyone.

`seat.status` is none, asked, seated, absent (not in this fight), refused or revoked.
"""

from beacon_saves.shares import Seat

from .desk import Desk
from .seating import Seating
from .sight import Sight, compact


def state_frame(sight: Sight, seating: Seating | None, desk: Desk, digest: str | None) -> str:
    """Without `seating`, it is what anyone who only watches is shown."""
    status, seat = seating.standing(digest) if seating else ("none", None)
    own, options, slips = "null", "[]", []
    if seat and status == "seated":
        own, options = sight.own_json(seat.member)
        slips = desk.slips_of(seat)
        if seat.member not in sight.characters:
            status = "absent"
    everyone = sight.characters.values()
    small_parts = {
        "type": "state",
        "away": sight.away,
        "seating": seating is not None,
        "taken": [who.alias for who in everyone if seating and seating.holder_of(who.member)],
        "seat": {"status": status, "name": _name_of(seat, sight)},
        "requests": [slip.shown for slip in slips],
    }
    opening = compact(small_parts).removesuffix("}")
    return f'{opening},"table":{sight.table_json},"own":{own},"options":{options}}}'


def _name_of(seat: Seat | None, sight: Sight) -> str:
    if seat is None:
        return ""
    who = sight.characters.get(seat.member)
    return who.name if who else seat.name
