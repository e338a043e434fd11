"""One character as it is gathered from a sheet: its figures, its lists and the rest."""

import re
from collections.abc import Collection
from functools import cache

from attrs import Factory, define

from beacon_engine.importing.reading import Reading
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.text import exact, fold, listing, quoted

from ..book import ACTIONS, ATTRIBUTES, DEFENSES, RULEBOOK
from ..rules.catalog import BASIC_MOVES, abilities
from ..stats import ARCHETYPES
from .labels import figures_in

_OF_THIS_GAME = (*ACTIONS, *ATTRIBUTES, *DEFENSES, "archetype", "build", "tier", "magnitude")
_GIVE_HP = ("archetype", "build", "magnitude", "hp", "max_hp")
_DICE = ("none", "0", "d4", "d6", "d8", "d10", "d12", "d20")
_BOXES = ("none", "light", "heavy")
_ITEM = re.compile(r"(?:\([^()]*+\)|[^,;])++")
_NAME_ENDS = re.compile(r"[:.(]| - |$")
_WORD = re.compile(r"\w+")
_MOST_WORDS = 6


@cache
def _printed() -> dict[str, dict[str, str]]:
    """The book's names for each list, by their folded form."""
    book = RULEBOOK.checked({})
    names = {"powers": [*book.power, *BASIC_MOVES], "abilities": abilities(), "gear": book.weapon}
    return {kind: {fold(name): name for name in each} for kind, each in names.items()}


def _split(entry: str) -> tuple[str, str]:
    """A power's or an ability's name, and what is said of it."""
    end = _NAME_ENDS.search(entry)
    at = end.start() if end else len(entry)
    return entry[:at].strip(" !\"'[]"), entry[at:].strip(" :.-()")


def is_printed(entry: str) -> bool:
    """Whether it starts with a power, an ability or a weapon of the book."""
    name = fold(_split(entry)[0])
    return any(name in names for names in _printed().values())


def _details(kind: str, name: str) -> Collection[str]:
    if kind == "powers":
        return (*ACTIONS, *ATTRIBUTES, "upgraded")
    return abilities()[name].details if name in abilities() else ()


@define
class Character:
    line: int
    title: str = ""
    name: str = ""  # under a label, so it wins over the title
    fields: dict[str, str] = Factory(dict)
    lists: dict[str, dict[str, None]] = Factory(dict)
    unread: list[str] = Factory(list)
    has_own_lines: bool = False  # and is not just a row of a table

    def take_figures(self, found: list[tuple[str, str]]) -> bool:
        """False if one has no meaning, or differs from an earlier one, which stays."""
        taken = [
            _can_be(field, value) and self.fields.setdefault(field, value) == value
            for field, value in found
        ]
        return all(taken)

    def take_entries(self, kind: str, text: str) -> None:
        """A list with commas, or one entry with its description."""
        entries = [each.strip() for each in _ITEM.findall(text)]
        is_described = re.search(r"[.:] | - ", entries[0]) if entries else None
        if is_described and not all(map(is_printed, entries)):
            entries = [text]
        for entry in entries:
            ticks = entry[: len(entry) - len(entry.lstrip("☐☑ -"))]
            bare = entry.removeprefix(ticks).removeprefix("and ").rstrip(".")
            if bare.lower() in ("", "none") or ("☐" in ticks and "☑" not in ticks):
                self.unread += [entry] if "☐" in ticks else []
            elif not (self._take_gear(bare) if kind == "gear" else self._take_named(kind, bare)):
                self.unread.append(f"{kind.capitalize()}: {bare}")

    def _take_named(self, kind: str, entry: str) -> bool:
        """Whether all of it was understood. A name that is not the book's may be homebrew."""
        written, said = _split(entry)
        key, printed = fold(written), _printed()
        kind = next((k for k in (kind, "powers", "abilities") if key in printed[k]), kind)
        name = printed[kind].get(key)
        if name is None:
            is_a_start = any(each.startswith(key) for each in printed[kind])
            is_long = len(written.split()) > _MOST_WORDS or len(written) > limits.NAME
            if is_a_start or is_long or "," in written or not _WORD.search(written):
                return False
            name = written
        words = _WORD.findall(said.lower())
        if words and self._are_details(words, _details(kind, name), kind):
            name, words = f"{name}:{'/'.join(words)}", []
        self.lists.setdefault(kind, {})[name] = None
        return not words

    @staticmethod
    def _are_details(words: list[str], details: Collection[str], kind: str) -> bool:
        groups = (ACTIONS, ATTRIBUTES) if kind == "powers" else (details,)
        one_of_each = all(sum(word in group for word in words) <= 1 for group in groups)
        return one_of_each and all(word in details for word in words)

    def _take_gear(self, entry: str) -> bool:
        found, rest = figures_in(entry)
        if boxes := [pair for pair in found if pair[0] in ("armor", "shield")]:
            return self.take_figures(boxes) and not rest and boxes == found
        words = _WORD.findall(entry.lower())
        if "exosuit" in words:
            return self.take_figures([("armor", "exosuit")]) and len(words) == 1
        for length in (2, 1):
            for at in range(min(len(words), _MOST_WORDS)):
                key = "".join(words[at : at + length])
                weapons = _printed()["gear"]
                if weapon := weapons.get(key) or weapons.get(key.removesuffix("s")):
                    self.lists.setdefault("gear", {})[weapon] = None
                    return "".join(words) in weapons
        return False

    def goes_on_in(self, later: "Character") -> bool:
        """Whether a later part of the text is more of this sheet, and not another's."""
        return not (self.name and later.name) and not self.fields.keys() & later.fields.keys()

    def join(self, later: "Character") -> None:
        self.name = self.name or later.name
        self.fields |= later.fields
        for kind, names in later.lists.items():
            self.lists.setdefault(kind, {}).update(names)
        self.unread += filter(None, (later.title, *later.unread))
        self.has_own_lines |= later.has_own_lines

    @property
    def is_one(self) -> bool:
        """Whether enough was found to tell it from prose that mentions a rule."""
        own = sum(field in self.fields for field in _OF_THIS_GAME)
        if not any(field in self.fields for field in _GIVE_HP):
            return own > 3 and self.has_own_lines
        return bool(own) and len(self.fields) + len(self.lists) > 1 and self.has_own_lines

    def record(self, reading: Reading) -> None:
        name, said = self.name or self.title, list[str]()
        written: Data = {"name": name, **self.fields}
        if not written.keys() & {"archetype", "build"}:
            named = (exact(word, ARCHETYPES) for word in name.split()[:_MOST_WORDS])
            if "hp" not in written and (archetype := next(filter(None, named), None)):
                written["archetype"] = archetype
                said.append(f"archetype: {archetype} is taken from the name.")
        if written.keys() & {"archetype", "build"}:
            written["pc"] = True
            if written.keys() & set(ACTIONS) and not written.keys() & {*ATTRIBUTES, "build"}:
                written["dice"] = "dots"
                said.append("attribute dice: none are given, so they follow from the ratings.")
        else:
            said.append("archetype: none is given, so this is a creature and not a PC.")
        written |= {
            kind: list(self.lists.get(kind, ())) or None for kind in ("powers", "abilities")
        }
        first, *more = list(self.lists.get("gear", ())) or [""]
        written |= {"weapon": first, "weapons": more or None}
        notes = "\n".join(filter(None, (self.title if self.name else "", *self.unread)))
        written["notes"] = notes[: limits.NOTES]
        if self.unread:
            kept = listing(map(quoted, self.unread), "and", 8)
            said.append(f"notes keep what was not read as a field: {kept}.")
        if len(notes) > limits.NOTES:
            said.append(f"notes are cut at the limit of {limits.NOTES:,} characters.")
        reading.add(
            self.line, {key: value for key, value in written.items() if value}, shape="block"
        )
        for each in said if name else ():
            reading.note(self.line, f"{name}'s {each}")


def _can_be(field: str, value: str) -> bool:
    if field in ATTRIBUTES:
        return value in _DICE
    return field != "shield" or value.isdecimal() or value in _BOXES
