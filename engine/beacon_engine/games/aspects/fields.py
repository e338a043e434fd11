"""The fields of `add` and `set`, and how they become statistics."""

from ...errors import Refusal
from ...language.declare import Field, Kind, Scope
from ...language.kinds import YES_OR_NO, number
from ...state import Plain
from ...text import listing, quoted, squash
from ...view import Offer
from .book import ATTRIBUTES, DIE_SEQUENCE, STRESSES
from .stats import Combatant, Stats, Table
from .stress import come_round


def _die(word: str, scope: Scope) -> str:
    die = "d" + squash(word).removeprefix("1d").removeprefix("d")
    if die not in DIE_SEQUENCE:
        raise Refusal(f"{quoted(word)} is no attribute die. Give {listing(DIE_SEQUENCE)}.")
    return die


_DIE = Kind(_die, lambda scope: map(Offer, DIE_SEQUENCE))
_USES = {
    "strength": "attacks, and the damage threshold",
    "sense": "noticing, and the fatigue threshold",
    "mobility": "dodging, and meters a turn",
    "intellect": "knowing and working out",
    "wit": "charm, guile and menace",
}
FIELDS = (
    *(
        Field(name, _DIE, name.capitalize(), f"{uses}: {listing(DIE_SEQUENCE)}", derived=name)
        for name, uses in _USES.items()
    ),
    *(
        Field(kind, number(), kind.capitalize(), f"{kind} taken so far", in_form=False)
        for kind in STRESSES
    ),
    Field("incapacitated", YES_OR_NO, "Incapacitated", "overrules the saves", in_form=False),
)


def _worst_stress(stats: Stats) -> str:
    return max(STRESSES, key=lambda kind: stats.stress(kind) - stats.threshold(kind))


def _warn_of_repeats(table: Table, name: str, stats: Stats) -> None:
    dice = [stats.die(attribute) for attribute in ATTRIBUTES]
    if repeated := [die for die in DIE_SEQUENCE if dice.count(die) > 1]:
        table.warn(f"{name} repeats {listing(repeated, 'and')}: a PC has one of each die.")


def create(table: Table, name: str, pc: bool, given: Plain) -> Stats:
    values = {key: value for key, value in given.items() if key != "incapacitated"}
    stats = Stats(**values)
    if pc:
        _warn_of_repeats(table, name, stats)
    return Stats(**values, felled_by=_worst_stress(stats)) if given.get("incapacitated") else stats


def edit(table: Table, who: Combatant, given: Plain) -> None:
    """An edit calls for no save."""
    incapacitated = given.pop("incapacitated", None)
    who.change(**given)
    if who.pc and given.keys() & ATTRIBUTES:
        _warn_of_repeats(table, who.name, who.stats)
    if incapacitated is not None:
        who.change(felled_by=_worst_stress(who.stats) if incapacitated else "")
    elif given:
        come_round(table, who)
