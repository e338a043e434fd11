"""Whom a pasted text would add to an encounter: its own creatures, and the library's by name."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from attrs import Factory, define

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.roller import seeded, throw
from beacon_engine.history.adding_together import Newcomers, add_together
from beacon_engine.history.history import History
from beacon_engine.language.fields import BadField, read_fields, sheet_fields
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import clean, fold, quoted, search
from beacon_engine.verbs.adding import library_of

from ..library.library import Library
from .import_result import ImportResult, gather
from .rosters import Entry, Roster, read_roster

PASTED = "Pasted text"
MOST_KINDS = 100
_MOST_BLOCKS = 12  # more are a bestiary, which belongs in the library
_LONGEST = 200_000
_PLURALS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"),
    ("i", "us"), ("ae", "a"), ("ice", "ouse"), ("eese", "oose"), ("en", ""), ("ren", ""),
)  # fmt: skip


@define
class Arrival:
    """One row of the offer. It has no `creature` until the GM picks or makes one."""

    name: str
    creature: Data | None = None
    number: int = 1
    called: str = ""
    changes: Data = Factory(dict)
    dice: str = ""  # what the number was rolled on
    near: list[str] = Factory(list)
    is_pasted: bool = False  # and so not from the library
    problem: str = ""

    @property
    def is_ready(self) -> bool:
        return self.creature is not None and self.number > 0 and not self.problem

    @property
    def newcomers(self) -> Newcomers:
        return Newcomers(self.creature or {}, self.called or self.name, self.number, self.changes)


def _singulars(name: str) -> Iterator[str]:
    """`Wolves of the Fen` may be `Wolf of the Fen`."""
    words = name.lower().replace("(s)", "").split()
    yield " ".join(words)
    for at, word in reversed(list(enumerate(words))):
        for plural, singular in _PLURALS:
            if word.endswith(plural):
                yield " ".join(
                    [*words[:at], word.removesuffix(plural) + singular, *words[at + 1 :]]
                )


class Offer:
    """What a paste would add. Nothing changes until its `command` is carried out."""

    def __init__(self, history: History[object], as_allies: bool = False) -> None:
        """A campaign has no foes, so there all but the PCs come `as_allies`."""
        self.history, self._as_allies = history, as_allies
        self.arrivals: list[Arrival] = []
        self.notes: list[str] = []
        self.creatures: Mapping[str, Data] = library_of(history.scope())
        self._names = {fold(name): name for name in self.creatures}

    @property
    def ready(self) -> list[Arrival]:
        return [each for each in self.arrivals if each.is_ready]

    def command(self) -> Command:
        if not self.ready:
            raise Refusal("There is nobody to add yet.")
        return add_together(self.history, [each.newcomers for each in self.ready])

    def settle(self, arrival: Arrival, name: str, creature: Data) -> None:
        """Say which creature a row stands for."""
        arrival.name, arrival.creature = name, creature
        if self._as_allies:
            is_pc = any(fold(key) == "pc" and value for key, value in creature.items())
            arrival.changes = {key: v for key, v in arrival.changes.items() if key != "ally"}
            arrival.changes |= {} if is_pc else {"ally": True}
        self.check(arrival)

    def check(self, arrival: Arrival) -> None:
        arrival.problem = ""
        try:
            if arrival.is_ready:
                add_together(self.history, [arrival.newcomers])
        except Refusal as refusal:
            arrival.problem = clean(str(refusal))

    def known_as(self, name: str) -> str | None:
        return next(filter(None, (self._names.get(fold(each)) for each in _singulars(name))), None)

    def take_blocks(self, result: ImportResult) -> None:
        self.notes += [f"Skipped: {each.why}" for each in result.skipped]
        self.notes += [note.partition(": ")[2] or note for note in result.notes]
        pasted = {creature["name"]: creature for creature in result.distinct}
        self.creatures = {**self.creatures, **pasted}
        self._names |= {fold(name): name for name in pasted}
        for name, creature in pasted.items():
            self.arrivals.append(arrival := Arrival(name, is_pasted=True))
            self.settle(arrival, name, creature)

    def take_roster(self, roster: Roster) -> None:
        """A pasted creature that the list names comes as the list says."""
        pasted, self.arrivals = self.arrivals, []
        for entry in roster.entries:
            self.arrivals.append(self._arrival(entry))
        listed = {each.name for each in self.arrivals}
        for each in self.arrivals:
            each.is_pasted = any(block.name == each.name for block in pasted)
        self.arrivals += (each for each in pasted if each.name not in listed)
        self.notes += [f"Left out: {quoted(line)}." for line in roster.unread]

    def _arrival(self, entry: Entry) -> Arrival:
        if entry.count and fold(entry.whole) in self._names:
            entry = Entry(entry.whole, values=entry.values)
        arrival = Arrival(entry.name, called=entry.called, changes=self._changes(entry))
        if name := self.known_as(entry.name):
            creature: Data | None = self.creatures[name]
        else:
            name, creature = entry.name, {} if "hp" in arrival.changes else None
            arrival.near = self._near(name)
        self._count(arrival, entry.count or "1")
        if creature is not None:
            self.settle(arrival, name, creature)
        if creature == {} and arrival.problem:  # its figures alone do not make one in this game
            arrival.creature, arrival.problem = None, ""
        return arrival

    def _count(self, arrival: Arrival, count: str) -> None:
        if count.isdecimal():
            arrival.number = int(count)
            return
        history, arrival.dice = self.history, count
        key = f"{history.encounter.seed}/{history.last_number + 1}/count/{len(self.arrivals)}"
        try:
            arrival.number = max(0, throw(parse_dice(count), seeded(key)).total)
        except Refusal as refusal:
            arrival.number, arrival.dice = 0, ""
            self.notes.append(f"{arrival.name}'s count: {refusal}")

    def _changes(self, entry: Entry) -> Data:
        scope, changes = self.history.scope(), dict[str, object]()
        fields = sheet_fields(self.history.game)
        for name, value in entry.values.items():
            said = f"{entry.name}'s {name}, {quoted(value)}, is left out."
            if name not in (field.name for field in fields):
                self.notes.append(said)
                continue
            try:
                changes |= read_fields({name: value}, fields, scope)
            except BadField as bad:
                self.notes.append(f"{said} {bad.problem}")
        return changes

    def _near(self, name: str) -> list[str]:
        close = [self._names[key] for key in get_close_matches(fold(name), self._names, 4, 0.65)]
        stem = name.lower().removesuffix("s")
        holding = [each for each in search(stem, self.creatures) if stem in each.lower()]
        held = [each for key, each in self._names.items() if len(key) > 2 and key in fold(name)]
        return list(dict.fromkeys([*close[:1], *holding, *held, *close]))[:4]


def _stat_blocks(library: Library, text: str) -> ImportResult | None:
    try:
        return gather(library, [(PASTED, text)])
    except Refusal:
        return None


def _is_a_list(roster: Roster, offer: Offer) -> bool:
    """Prose and stray words must not pass for one."""
    entries = roster.entries
    known = [each for each in entries if offer.known_as(each.name) or offer.known_as(each.whole)]
    if roster.is_marked or any(each.count for each in known):
        return True
    likely = [each for each in entries if each in known or (each.count and each.has_digits)]
    return 2 * len(likely) > len(entries) + len(roster.unread) - bool(known)


def read_paste(
    history: History[object], library: Library, text: str, as_allies: bool = False
) -> Offer | None:
    """None if the text adds nobody, or is a table or a bestiary to be imported."""
    if len(text) > _LONGEST:
        return None
    offer, roster, blocks = (
        Offer(history, as_allies),
        read_roster(text),
        _stat_blocks(library, text),
    )
    if blocks:
        is_a_table = not blocks.shapes or blocks.shapes & {"row", "document", "actor"}
        if (is_a_table or len(blocks.distinct) > _MOST_BLOCKS) and not roster.is_marked:
            return None
        offer.take_blocks(blocks)
    if len(roster.entries) > MOST_KINDS:
        if roster.is_marked:
            raise Refusal(f"That list is past the limit of {MOST_KINDS} entries. Split it up.")
    elif roster.is_marked or (not blocks and _is_a_list(roster, offer)):
        offer.take_roster(roster)
    return offer if offer.arrivals else None
