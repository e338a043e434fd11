"""Reading and offering the names of classes, foci, arts and spells."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from beacon_engine.language.declare import Kind, Scope
from beacon_engine.language.kinds import list_of, read_number
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Meaningless, Refusal
from beacon_engine.model.text import exact, fold, listing, pick, quoted
from beacon_engine.model.views import Suggestion

from ..book.classes import character_classes, check_classes, may_be_full, title_of, training
from ..book.powers import Power
from ..stats import Table, book

_NEAR = 3
_TABLES = {"foci": "focus", "arts": "art", "spells": "spell", "powers": "power"}


def near_names(word: str, names: Iterable[str]) -> list[str]:
    """Those that hold the word, and then those that are spelled like it."""
    from difflib import get_close_matches  # only mistakes pay for the import

    by_fold = {fold(name): name for name in names}
    holding = [folded for folded in by_fold if fold(word) in folded]
    alike = get_close_matches(fold(word), by_fold, _NEAR, 0.6)
    return [by_fold[folded] for folded in dict.fromkeys([*holding, *alike])][:_NEAR]


def _class(word: str) -> str:
    known, name = character_classes(), re.sub(r"(?i)^(partial|full)[ -]+", "", word)
    if fold(name) == "mage":  # the book's heading for many, and no short way to Mageslayer
        mages = listing(name for name, each in known.items() if each.casting)
        raise Refusal(f"A Mage needs a tradition, such as {mages}.")
    try:
        return pick(name, known, "class")
    except Meaningless:
        near = listing(near_names(name, known) or known)
        raise Meaningless(f"There is no class {quoted(word)}. Try {near}.") from None


def _classes(word: str, scope: Scope) -> list[str]:
    """Also as the book writes them: `Partial Expert/Partial Healer`."""
    parts = (part.strip() for part in re.split("[,;/]", word))
    names = [_class(part) for part in parts if part and fold(part) != "none"]
    check_classes(names)
    return names


def _class_suggestions(scope: Scope) -> Iterator[Suggestion]:
    for name, each in character_classes().items():
        yield Suggestion(name, each.text if may_be_full(name) else f"Partial only. {each.text}")


def _name(word: str, known: Iterable[str]) -> str:
    """The book's name, by any start of it. One that the book lacks is kept as it is."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", word.lower()))
    if not words or not words[0][0].isalpha() or len(word) > limits.NAME:
        raise Refusal(f"{quoted(word)} is no name. Give a few words, such as healing-touch.")
    names = list(known)
    whole = "-".join(words)
    short = whole.removeprefix("the-")
    begun = [name for name in names if fold(name).startswith(fold(short))]
    found = exact(whole, names) or exact(short, names) or exact(f"the-{short}", names)
    return found or (begun[0] if len(begun) == 1 else short)


def _focus(word: str, scope: Scope) -> str:
    """`alert`, `alert:2` or `Alert 2`."""
    leveled = re.fullmatch(r"(.+?)(?:\s*:\s*(.*)|\s+([0-9]+))", word)
    name, level = (leveled[1], leveled[2] or leveled[3] or "1") if leveled else (word, "1")
    name = _name(name, book(scope.table).focus_names)
    return name if read_number(level, 1, 2) == 1 else f"{name}:2"


def _focus_suggestions(scope: Scope) -> Iterator[Suggestion]:
    """Those that are taken for one skill or score are many, and come last."""
    foci = sorted(book(scope.table).focus.items())
    for name, focus in foci:
        if not focus.choices:
            yield Suggestion(name, focus.text)
            if focus.second_text:
                yield Suggestion(f"{name}:2", focus.second_text)
    for name, focus in foci:
        for choice in focus.choices:
            yield Suggestion(f"{name}-{choice}", focus.text)


def _classes_at_hand(scope: Scope) -> tuple[str, ...]:
    """Those that the line or the form has given, or else those of whoever is being set."""
    if "class" in scope.args:
        return tuple(scope.args["class"])
    who = scope.table.find(next(iter(scope.args.get("who") or scope.implied), None))
    return tuple(who.stats.sheet.classes) if who else ()


def _own_first(powers: Mapping[str, Power], own: Sequence[str], ranked: bool) -> list[Suggestion]:
    def place(name: str) -> tuple[int, int, str]:
        theirs = [own.index(each) for each in powers[name].classes if each in own]
        return min(theirs, default=len(own)), powers[name].level if ranked else 0, name

    def about(power: Power) -> str:
        whose = "" if set(power.classes) & set(own) else "/".join(map(title_of, power.classes))
        lead = " ".join(filter(None, (whose, f"L{power.level}" if ranked else "")))
        return f"{lead}: {power.text}" if lead else power.text

    return [Suggestion(name, about(powers[name])) for name in sorted(powers, key=place)]


def _powers(what: str) -> Kind:
    def suggestions(scope: Scope) -> list[Suggestion]:
        classes, is_spell = _classes_at_hand(scope), what == "spell"
        own = training(classes, 1).traditions if is_spell else classes
        return _own_first(getattr(book(scope.table), what), own, is_spell)

    return list_of(
        Kind(lambda word, scope: _name(word, getattr(book(scope.table), what)), suggestions)
    )


CLASSES = Kind(_classes, _class_suggestions)
FOCI = list_of(Kind(_focus, _focus_suggestions))
ARTS, SPELLS, POWERS = map(_powers, ("art", "spell", "power"))


def warn_of_unknown(table: Table, fields: Data) -> None:
    """Of each focus, art, spell and power among these fields that the book lacks."""
    for field, what in _TABLES.items():
        for written in fields.get(field, ()):
            name = written.partition(":")[0]
            known = book(table).focus_names if what == "focus" else getattr(book(table), what)
            if name not in known:
                near = listing(f"`{each}`" for each in near_names(name, known))
                fix = f" Did you mean {near}?" if near else ""
                table.warn(f"There is no {what} {quoted(name)}, so it is kept by name.{fix}")
