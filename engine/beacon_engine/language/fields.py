"""Reading a combatant's fields from a sheet, a library or a form, just as if they were typed."""

from collections.abc import Iterable, Mapping

from beacon_engine.dice.notation import looks_like_dice
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, exact, listing, quoted, squash, unknown

from .declare import Field, Kind, Scope, Vocabulary
from .kinds import YES_OR_NO, number
from .targets import GROUPS


class BadField(Refusal):
    """A refusal that knows its field, so that a file or a form can point at it."""

    def __init__(self, field: str, problem: object) -> None:
        super().__init__(f"{field}: {problem}")
        self.field, self.problem = field, str(problem)


def read_name(word: str) -> str:
    name = " ".join(clean(word).split())
    if len(name) > limits.NAME:
        raise Refusal(f"That name is past the limit of {limits.NAME} characters.")
    if not squash(name):
        raise Refusal("A name cannot be empty.")
    if squash(name) in GROUPS or looks_like_dice(squash(name)):
        raise Refusal(f"{quoted(name)} cannot be a name: it reads as a side, a number or dice.")
    return name


NAME = Field("name", Kind(lambda word, scope: read_name(word)), "Name")
COUNT = Field("count", number(1, limits.COMBATANTS), "How many")
STANDING = (
    Field("pc", YES_OR_NO, "Player character", "run by a player"),
    Field("ally", YES_OR_NO, "Ally", "a non-player character on the party's side"),
    Field("secret", YES_OR_NO, "Secret", "unknown to the players until revealed"),
)


def sheet_fields(game: Vocabulary) -> tuple[Field, ...]:
    return (NAME, COUNT, *STANDING, *game.fields)


def spell(value: object) -> str:
    """A stored value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        records = any(isinstance(each, Mapping) for each in value)
        return ("; " if records else ",").join(map(spell, value))
    if isinstance(value, Mapping):
        return ", ".join(map(spell, value.values()))
    return clean(str(value)).strip()


def records(name: str, label: str, help: str, *parts: Field, section: str = "") -> Field:
    """A field that holds a list of records, typed with `;` between them and `,` between values."""

    def read(word: str, scope: Scope) -> list[Data]:
        found = []
        for record in word.split(";") if squash(word) != "none" else ():
            values = record.split(",")
            if len(values) > len(parts):
                raise Refusal(f"Give at most {listing((part.name for part in parts), 'and')}.")
            written = dict(zip((part.name for part in parts), values, strict=False))
            found.append(read_fields(written, parts, scope))
        return [record for record in found if record]

    return Field(name, Kind(read), label, help, section, parts)


def _read(field: Field, value: object, scope: Scope) -> object:
    if field.parts and isinstance(value, Mapping):
        value = [value]
    if field.parts and isinstance(value, list) and all(isinstance(v, Mapping) for v in value):
        return [read_fields(record, field.parts, scope) for record in value]
    text = spell(value)
    if len(text) > limits.LINE:
        raise Refusal(f"That is past the limit of {limits.LINE:,} characters.")
    return field.kind.read(text, scope)


def read_fields(written: Mapping[str, object], fields: Iterable[Field], scope: Scope) -> Data:
    """Check and convert written values. Keys may be in any case, and empty values are skipped."""
    known = {field.name: field for field in fields}
    read: Data = {}
    for key, value in written.items():
        name = exact(key, known)
        if name is None:
            raise BadField(clean(key), unknown_field(key, known, scope.game))
        if name in read:
            raise BadField(name, "It is given twice.")
        if value is not None and (value == [] or spell(value)):
            try:
                read[name] = _read(known[name], value, scope)
            except Refusal as refusal:
                raise BadField(name, refusal) from refusal
    return read


def unknown_field(word: str, known: Iterable[str], game: Vocabulary) -> Refusal:
    owners = [
        other.title for other in game.others if exact(word, (field.name for field in other.fields))
    ]
    if owners and not exact(word, (field.name for field in game.fields)):
        return Refusal(
            f"{quoted(word)} is a field of another game ({listing(owners, 'and')}), "
            f"and this is {game.title}."
        )
    return unknown(clean(word), known, "field")
