"""All that is in force on a combatant: effects, foci, class abilities and always-on arts."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from beacon_engine.model.state import Effect
from beacon_engine.rules.effects import lift

from ..book import Condition
from ..modifiers import FlagKey, Modifiers
from ..stats import Combatant, Table, book


class Source(NamedTuple):
    """Some modifiers, and the name by which the working shows them."""

    name: str
    rule: Modifiers
    strength: int = 1  # an effect's level
    times: int = 1  # how often its plain numbers count
    choice: str = ""  # what a focus was taken for


def in_force(table: Table, who: Combatant) -> Iterator[tuple[Effect, Condition]]:
    """Each effect with its rule. Tags, and effects that the book lacks, do nothing."""
    for effect in who.effects:
        if effect.kind != "tag" and (rule := book(table).effects.get(effect.name)):
            yield effect, rule


def sources(table: Table, who: Combatant, about: Collection[str] = ()) -> Sequence[Source]:
    """All that holds for WHO. `about` has the words of the attack, harm, save or check at hand."""
    sheet = who.stats.sheet
    has_talents = sheet.chosen_foci or sheet.arts or sheet.powers
    if not (who.effects or has_talents):
        return ()
    every = _standing(table, who) if has_talents else []
    for effect, given in in_force(table, who):
        every.append(Source(effect.name, given, effect.level or 1, given.times(effect.level)))
    holding = []
    for source in every:
        rule: Modifiers | None = source.rule
        while rule:
            part = source if rule is source.rule else source._replace(rule=rule)
            if not (rule.when or rule.unless) or _holds(part, who, about):
                holding.append(part)
            rule = rule.also
    return holding


def _standing(table: Table, who: Combatant) -> list[Source]:
    """What the sheet gives for good."""
    sheet, rules = who.stats.sheet, book(table)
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


def _holds(source: Source, who: Combatant, about: Collection[str]) -> bool:
    if source.choice:
        about = (*about, f"as-{source.choice}", "chosen" if source.choice in about else "")

    def is_so(words: str) -> bool:
        return any(word in about or _is_so_of(who, word) for word in words.split("/"))

    return all(map(is_so, source.rule.when)) and not any(map(is_so, source.rule.unless))


def _is_so_of(who: Combatant, word: str) -> bool:
    sheet = who.stats.sheet
    if word == "unarmored":
        return sheet.armor in ("", "none", "no-armor")
    if word == "unhurt":
        return who.stats.hp >= sheet.max_hp
    return who.has(word) or (word == "shieldless" and not sheet.shield)


def reason_for(
    table: Table, who: Combatant, key: FlagKey, about: Collection[str] = ()
) -> str | None:
    """The name of what makes this so of WHO, if anything does."""
    for source in sources(table, who, about):
        if getattr(source.rule, key):
            return source.name
    return None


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
