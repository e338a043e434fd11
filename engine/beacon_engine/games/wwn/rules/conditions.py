"""All that is in force on a combatant: effects, foci, class abilities and always-on arts."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from beacon_engine.model.caching import once_for_each_pair
from beacon_engine.model.state import Effect
from beacon_engine.rules.effects import lift

from ..book import Book, Condition
from ..book.modifiers import FlagKey, Modifiers, TwiceKey
from ..stats import Combatant, Sheet, Table, book, split_weapon

_NOTHING = Modifiers()


class Source(NamedTuple):
    """Some modifiers, and the name by which the working shows them."""

    name: str
    rule: Modifiers
    strength: int = 1  # an effect's level
    times: int = 1  # how often its plain numbers count
    choice: str = ""  # what a focus was taken for, or an effect's detail
    effect: Effect | None = None

    @property
    def is_standing(self) -> bool:
        """Whether it comes from the sheet, and not from an effect."""
        return self.effect is None


def in_force(table: Table, who: Combatant) -> Iterator[tuple[Effect, Condition]]:
    """Each effect with its rule. Tags, the suppressed, and those that the book lacks do nothing."""
    for effect in who.effects:
        if who.has("suppressed", effect.name):
            continue
        if effect.kind != "tag" and (rule := book(table).effects.get(effect.name)):
            yield effect, rule


def is_plain(who: Combatant) -> bool:
    """Whether nothing can be in force on them. Most attacks are between such, and stay quick."""
    sheet = who.stats.sheet
    return not (
        who.effects or sheet.chosen_foci or sheet.classes or sheet.chosen_arts or sheet.powers
    )


def sources(
    table: Table, who: Combatant, about: Collection[str] = (), key: str = ""
) -> Sequence[Source]:
    """All that holds for WHO. A `key` leaves out those that have no bearing on it.

    `about` has the words of the attack, harm, save or check at hand.
    """
    if is_plain(who):
        return ()
    every = _standing(who.stats.sheet, book(table)).get(key, [])
    if who.effects:
        every = every.copy()
        for effect, given in in_force(table, who):
            if not key or given.also or getattr(given, key) != getattr(_NOTHING, key):
                strength, times = effect.level or 1, given.times(effect.level)
                detail = effect.detail or ""
                every += _parts(Source(effect.name, given, strength, times, detail, effect))
    if not every:
        return ()
    return [
        source
        for source in every
        if not (source.rule.when or source.rule.unless) or _holds(table, source, who, about)
    ]


def _parts(source: Source) -> list[Source]:
    """It, and each `also` that follows from it."""
    also = source.rule.also
    return [source, *_parts(source._replace(rule=also))] if also else [source]


@once_for_each_pair
def _standing(sheet: Sheet, rules: Book) -> dict[str, list[Source]]:
    """What the sheet gives for good, under each key that it sets. The empty key has them all."""
    every = [part for source in _given_by(sheet, rules) for part in _parts(source)]
    by_key = {"": every}
    for source in every:
        for key, unset in vars(_NOTHING).items():
            if getattr(source.rule, key) != unset:
                by_key.setdefault(key, []).append(source)
    return by_key


def _given_by(sheet: Sheet, rules: Book) -> list[Source]:
    found = []
    for taken, level in sheet.chosen_foci.items():
        if taken in rules.focus_names:
            name, choice = rules.focus_names[taken]
            found += [
                Source(name, each, choice=choice) for each in rules.focus[name].modifiers(level)
            ]
    for names, powers in ((sheet.arts, rules.art), (sheet.powers, rules.power)):
        for name in names:
            if (power := powers.get(name)) and power.always:
                found.append(Source(name, power.always))
    return found


def _holds(table: Table, source: Source, who: Combatant, about: Collection[str]) -> bool:
    if source.choice:
        about = (*about, f"as-{source.choice}", "chosen" if source.choice in about else "")

    def is_so(words: str) -> bool:
        return any(word in about or _is_so_of(table, who, word) for word in words.split("/"))

    return all(map(is_so, source.rule.when)) and not any(map(is_so, source.rule.unless))


def _is_so_of(table: Table, who: Combatant, word: str) -> bool:
    sheet = who.stats.sheet
    if word == "unarmored":
        return sheet.armor in ("", "none", "no-armor")
    if word == "burdened":
        return is_burdened(table, who)
    if word == "unhurt":
        return who.stats.hp >= sheet.max_hp
    if word.startswith("level-") and word[6:].isdecimal():
        return sheet.rank >= int(word[6:])
    name, _, detail = word.partition(":")
    known = word in sheet.chosen_foci or word in sheet.chosen_arts
    return known or who.has(name, detail or None) or (word == "shieldless" and not sheet.shield)


def is_undead(who: Combatant) -> bool:
    """The GM marks the undead with a tag."""
    return any(effect.name.lower() == "undead" for effect in who.effects)


def is_caster(who: Combatant) -> bool:
    """Whether they have spells, or a mage's arts."""
    sheet = who.stats.sheet
    if sheet.classes and not sheet.spells:
        return any(each.kind == "mage" for each in sheet.training.classes.values())
    return bool(sheet.spells or sheet.arts) or any(each.name == "spells" for each in who.counters)


def is_burdened(table: Table, who: Combatant) -> bool:
    """Whether they wear medium or heavy armor, or carry a large shield."""
    sheet = who.stats.sheet
    armor = book(table).armor.get(sheet.armor)
    return bool(armor and armor.weight != "light") or sheet.shield == "large"


def is_favored(table: Table, who: Combatant, weapon: str) -> bool:
    """A Duelist favors the first melee weapon on their sheet, unless they are burdened."""
    sheet, weapons = who.stats.sheet, book(table).weapon
    if "favored-weapon" not in sheet.arts or is_burdened(table, who):
        return False
    carried = (split_weapon(each)[0] for each in sheet.weapons)
    melee = (name for name in carried if name in weapons and not weapons[name].ranged)
    return weapon == next((name for name in melee if name != "unarmed"), None)


def reason_for(
    table: Table, who: Combatant, key: FlagKey, about: Collection[str] = ()
) -> str | None:
    """The name of what makes this so of WHO, if anything does."""
    for source in sources(table, who, about, key):
        if getattr(source.rule, key):
            return source.name
    return None


def defense(
    table: Table,
    who: Combatant,
    key: Literal["resists", "immune", "vulnerable"],
    about: Collection[str],
) -> str | None:
    """The name of what makes WHO so to harm with these words, if anything does."""
    for source in sources(table, who, about, key):
        if any(word == "all" or word in about for word in getattr(source.rule, key)):
            return source.name
    return None


def twice(
    table: Table, who: Combatant, key: TwiceKey, about: Collection[str] = ()
) -> list[tuple[str, int]]:
    """Each reason to roll twice, with 1 to keep the best or -1 for the worst."""
    kept = ((each.name, getattr(each.rule, key)) for each in sources(table, who, about, key))
    return [(name, 1 if keep == "best" else -1) for name, keep in kept if keep]


def helpless(table: Table, who: Combatant) -> str | None:
    """Why someone can do nothing, if so."""
    if who.stats.state != "up":
        return who.stats.state
    return reason_for(table, who, "helpless") if who.effects else None


def give_effect(table: Table, who: Combatant, name: str, source: Combatant | None = None) -> None:
    """Give one of the book's effects, for as long as it lasts."""
    rule = book(table).effects[name]
    effect = Effect(name, rule.kind, rule.level, source=source.id if source else None)
    table.rules.give(table, who, effect)


def end_on(table: Table, who: Combatant, *moments: str) -> None:
    """Lift the effects that end when one of these happens to their bearer."""
    if who.effects:
        for effect, rule in list(in_force(table, who)):
            if any(moment in rule.ends_on for moment in moments):
                lift(table, who, effect)
