"""The fields of `add` and `set`, and how they become statistics."""

from attrs import evolve

from beacon_engine.language.declare import Field, Kind, Scope
from beacon_engine.language.fields import read_name
from beacon_engine.language.kinds import YES_OR_NO, list_of, number, one_of
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing, pick, quoted, sought, squash, unknown
from beacon_engine.model.views import Suggestion

from .book import ASPECTS, ATTRIBUTES, DIE_SEQUENCE, STRESSES
from .rules.stress import get_up_if_healed
from .stats import Combatant, Stats, Table, book


def _die(word: str, scope: Scope) -> str:
    die = "d" + squash(word).removeprefix("1d").removeprefix("d")
    if die not in DIE_SEQUENCE:
        raise Refusal(f"{quoted(word)} is no attribute die. Give {listing(DIE_SEQUENCE)}.")
    return die


_DIE = Kind(_die, lambda scope: map(Suggestion, DIE_SEQUENCE))


def _art(word: str, scope: Scope) -> str:
    """One with no rule is kept by name, as the reference lists no skills."""
    known = book(scope.table).art
    if any(sought(name).startswith(sought(word)) for name in known):
        return pick(word, known, "art")
    return "-".join(read_name(word).lower().split())


_ART = Kind(
    _art, lambda scope: [Suggestion(n, art.text) for n, art in book(scope.table).art.items()]
)
_USES = {
    "strength": "attacks, and the damage threshold",
    "sense": "noticing, and the fatigue threshold",
    "mobility": "dodging, and meters a turn",
    "intellect": "knowing and working out",
    "wit": "charm, guile and menace",
}
FIELDS = (
    *(
        Field(
            name,
            _DIE,
            name.capitalize(),
            f"{uses}: {listing(DIE_SEQUENCE)}",
            "Basics",
            derived=name,
        )
        for name, uses in _USES.items()
    ),
    Field(
        "aspects",
        list_of(one_of("aspect", ASPECTS)),
        "Aspects",
        f"each gives its basic ability: {listing(ASPECTS)}",
        "Basics",
    ),
    Field("arts", list_of(_ART), "Aspect skills", "of your own making, as homebrew", "Basics"),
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


def _warn_of_unknown_arts(table: Table, given: Data) -> None:
    for name in given.get("arts", ()):
        if name not in book(table).art:
            table.warn(f"{unknown(name, book(table).art, 'art')} It is kept by name.")


def _revised(stats: Stats, given: Data) -> Stats:
    return evolve(
        stats,
        strength=given.get("strength", stats.strength),
        sense=given.get("sense", stats.sense),
        mobility=given.get("mobility", stats.mobility),
        intellect=given.get("intellect", stats.intellect),
        wit=given.get("wit", stats.wit),
        damage=given.get("damage", stats.damage),
        fatigue=given.get("fatigue", stats.fatigue),
        aspects=tuple(dict.fromkeys(given.get("aspects", stats.aspects))),
        arts=tuple(dict.fromkeys(given.get("arts", stats.arts))),
    )


def create(table: Table, name: str, pc: bool, given: Data) -> Stats:
    stats = _revised(Stats(), given)
    _warn_of_unknown_arts(table, given)
    if pc:
        _warn_of_repeats(table, name, stats)
    return evolve(stats, felled_by=_worst_stress(stats)) if given.get("incapacitated") else stats


def edit(table: Table, who: Combatant, given: Data) -> None:
    """An edit calls for no save."""
    incapacitated = given.get("incapacitated")
    who.stats = _revised(who.stats, given)
    _warn_of_unknown_arts(table, given)
    if who.pc and given.keys() & ATTRIBUTES:
        _warn_of_repeats(table, who.name, who.stats)
    if incapacitated is not None:
        who.stats = evolve(who.stats, felled_by=_worst_stress(who.stats) if incapacitated else "")
    elif given:
        get_up_if_healed(table, who)
