"""Reading a combatant's fields from a sheet, a library or a form, just as if they were typed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import get_args

from beacon_engine.dice.notation import looks_like_dice
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import TriggerEvent
from beacon_engine.model.text import (
    clean,
    exact,
    fold,
    listing,
    on_its_lines,
    on_one_line,
    pick,
    quoted,
    squash,
    unknown,
)
from beacon_engine.model.views import Suggestion

from .declare import Field, Kind, Scope, Vocabulary
from .kinds import TEXT, YES_OR_NO, number, one_of, read_number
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
    return (NAME, COUNT, *STANDING, *game.fields, *SET_PIECE)


def spell(value: object) -> str:
    """A stored value as it would be typed."""
    if isinstance(value, str):
        return clean(value).strip()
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


def _usual_keys(field: Field, record: Mapping[str, object]) -> Mapping[str, object]:
    """A trigger may be written `round = 3` for `event = "round=3"`, and have one `command`."""
    if field is not WHEN:
        return record
    usual: dict[str, object] = {}
    for key, value in record.items():
        if event := exact(key, get_args(TriggerEvent)):
            if "event" in usual:
                raise Refusal("A trigger waits for one event.")
            usual["event"] = f"{event}={spell(value)}"
        else:
            usual["commands" if exact(key, ("command", "do")) else key] = value
    return usual


def _read(field: Field, value: object, text: str, scope: Scope) -> object:
    """`text` is the value as it would be typed."""
    if field.parts and isinstance(value, Mapping):
        value = [value]
    if field.parts and isinstance(value, list) and all(isinstance(v, Mapping) for v in value):
        return [read_fields(_usual_keys(field, record), field.parts, scope) for record in value]
    if field.multiline:
        lines = value if isinstance(value, list) else [value]
        return field.kind.read(on_one_line(on_its_lines("\n".join(map(str, lines)))), scope)
    if len(text) > limits.LINE:
        raise Refusal(f"That is past the limit of {limits.LINE:,} characters.")
    # A sheet would hold our sign for a line break as a break, and give it back as a space.
    return field.kind.read(text if field.parts else spell(on_its_lines(text)), scope)


def read_fields(written: Mapping[str, object], fields: Iterable[Field], scope: Scope) -> Data:
    """Check and convert written values. Keys may be in any case, and empty values are skipped."""
    return read_known_fields(written, {field.name: field for field in fields}, scope)


def read_known_fields(
    written: Mapping[str, object], known: Mapping[str, Field], scope: Scope
) -> Data:
    """`read_fields`, for one who reads many entries and so holds the fields by name."""
    read: Data = {}
    for key, value in written.items():
        name = key if key in known else exact(key, known)
        if name is None:
            raise BadField(clean(key), unknown_field(key, known, scope.game))
        if name in read:
            raise BadField(name, "It is given twice.")
        if value is not None and ((text := spell(value)) or value == []):
            try:
                read[name] = _read(known[name], value, text, scope)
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


def _group(word: str, scope: Scope) -> bool | str:
    """Yes, no, or a word that the entries of one group share."""
    with suppress(Refusal):
        return bool(YES_OR_NO.read(word, scope))
    return fold(word) != "none" and fold(read_name(word))


def read_round_number(word: str) -> int:
    if word.strip().startswith("+"):
        raise Refusal(f"{quoted(word)} is not a round. Give the round's own number, with no sign.")
    return read_number(word, 1, 9_999)


def _arrives(word: str, scope: Scope) -> int | str:
    if word.strip()[:1].isalpha():
        return (
            "later" if pick(word, ("later", "now", "none"), "such round as") == "later" else "now"
        )
    return read_round_number(word)


def _long_text(word: str, scope: Scope) -> str:
    if len(word) > limits.NOTES:
        raise Refusal(f"That is past the limit of {limits.NOTES:,} characters.")
    return "" if fold(word) == "none" else word.strip()


LONG_TEXT = Kind(_long_text)
REFRESH = one_of(
    "refresh",
    {
        "turn": "as its owner's turn starts",
        "round": "as a round starts",
        "fight": "when the fight is finished",
        "rest": "with a rest",
    },
)
RECHARGES_ON = number(1, 6)
_SECTION = "Set piece"
GROUP = Field(
    "group", Kind(_group, YES_OR_NO.suggestions), "Group", "they take one turn together", _SECTION
)
ARRIVES = Field(
    "arrives",
    Kind(_arrives, lambda scope: [Suggestion("later", "when called with `arrive`")]),
    "Arrives",
    "a wave: the round in which it joins, or later",
    _SECTION,
)
NOTES = Field("notes", LONG_TEXT, "Notes", "for the GM alone", _SECTION, multiline=True)
COUNTER = records(
    "counter",
    "Counter",
    'limited uses, such as "Bolts, 6"',
    Field(
        "name",
        Kind(lambda word, scope: read_name(word)),
        "Name",
        "an attack or power of this name spends one",
    ),
    Field("max", number(0, limits.USES), "Uses"),
    Field("refresh", REFRESH, "Refills each"),
    Field("recharge", RECHARGES_ON, "Recharges on", "a d6 of this or more refills a spent one"),
    section=_SECTION,
)
WHEN = records(
    "when",
    "Trigger",
    "the creature's own triggers, in which `self` is the creature",
    Field("event", TEXT, "When", "what the creature's own trigger waits for"),
    Field("commands", LONG_TEXT, "Commands", "one a line", multiline=True),
    Field("auto", YES_OR_NO, "Runs unasked"),
    Field("repeat", YES_OR_NO, "Repeats"),
    section=_SECTION,
)
TAG = records(
    "tag",
    "Tag",
    "free text with no rules",
    Field("text", TEXT, "Text", "free text with no rules"),
    Field("secret", YES_OR_NO, "Secret", "yes keeps it from the players"),
    Field("rounds", number(1, 99_999), "Rounds", "how long it lasts, if not for good"),
    section=_SECTION,
)._replace(in_form=False)
SET_PIECE = (GROUP, ARRIVES, NOTES, COUNTER, WHEN, TAG)
"""The fields that every game has for a prepared fight."""
