"""What a sheet and a set of effects come to, worked out once for all who ever have just those."""

from collections.abc import Hashable, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

from beacon_engine.model.state import Effect

from ..book import Book, Condition
from ..stats import Combatant, Sheet, Table, book, conditions

InForce: TypeAlias = tuple[Effect, Condition]
"""The effect has no ending, since that changes no number."""
INNATE = "innate"
"""The reason that is given for a sheet's own flat rules."""
_MOST = 4096
_without_ending = attrgetter("name", "kind", "level", "detail", "source")


class Standing:
    """It never changes, so it can be the key of a cache."""

    def __init__(
        self, sheet: Sheet, effects: Sequence[Effect], book: Book, rules: dict[str, Condition]
    ) -> None:
        self.sheet, self.rules = sheet, rules
        self.lasting, passing = _lasting_rules(sheet, book), _with_rules(effects, rules)
        self.in_force: Sequence[InForce] = (*self.lasting, *passing)
        self.counts_as = {name for effect, _ in passing for name in (effect.name, effect.kind)}
        self.helpless = ""  # the first effect that leaves them so
        self.acts = self.reacts = 0  # beyond the usual
        # So that a rule need not go through all of them:
        self.on_rolls: list[InForce] = []
        self.on_damage: list[InForce] = []  # that they deal
        self.reducing: list[InForce] = []
        for each in self.in_force:
            effect, rule = each
            self.helpless = self.helpless or (effect.name if rule.helpless else "")
            self.acts += rule.acts
            self.reacts += rule.reacts
            if rule.checks or rule.attacks or rule.sightless:
                self.on_rolls.append(each)
            if rule.effect_dice or rule.damage:
                self.on_damage.append(each)
            if rule.reduction:
                self.reducing.append(each)
        self.notes: dict[Hashable, Any] = {}
        """What else has been worked out from it, under keys of the asker's own."""


_known: dict[Hashable, Standing] = {}  # each holds its sheet and rules, so their ids are not reused


def standing(table: Table, who: Combatant) -> Standing:
    """All that it follows from is frozen, so it holds until one of those is replaced."""
    try:
        effects, sheet, options, homebrew, found = who.derived
    except ValueError:  # nothing yet
        return _look_up(table, who)
    if (
        effects is who.effects
        and sheet is who.stats.sheet
        and options is table.options
        and homebrew is table.homebrew
    ):
        return found  # type: ignore[no-any-return]  # `cast` would be a call
    return _look_up(table, who)


def _look_up(table: Table, who: Combatant) -> Standing:
    sheet, rules = who.stats.sheet, conditions(table)
    givens = tuple(map(_without_ending, who.effects))
    key = id(sheet), id(rules), givens
    if (now := _known.get(key)) is None:
        if len(_known) >= _MOST:
            _known.clear()
        now = _known[key] = Standing(sheet, [Effect(*each) for each in givens], book(table), rules)
    who.derived = who.effects, sheet, table.options, table.homebrew, now
    return now


def _lasting_rules(sheet: Sheet, book: Book) -> list[InForce]:
    """The sheet's flat rules and its homebrew abilities, as effects that never end."""
    rules = [(name, rule) for name, rule in book.ability_rules.items() if sheet.has(name)]
    if sheet.flat_rules:
        damage, reduction, box_stops, acts, reacts = sheet.flat_rules
        innate = Condition(
            damage=damage, reduction=reduction, box_stops=box_stops, acts=acts, reacts=reacts
        )
        rules.insert(0, (INNATE, innate))
    return [(Effect(name, "ability", 1), rule) for name, rule in rules]


def _with_rules(effects: Sequence[Effect], rules: dict[str, Condition]) -> list[InForce]:
    """Effects with their rules, those that another acts as included, and each only once."""
    found = {e.key: (e, rules[e.name]) for e in effects if e.kind != "tag" and e.name in rules}
    for effect, rule in list(found.values()):
        for key, level in rule.acts_as.items():
            name, _, detail = key.partition(":")
            if key not in found or (found[key][0].level or 0) < level:
                # `name` is the cause, for the log. `kind` is what it acts as, for `counts_as`.
                found[key] = (Effect(effect.name, name, level, detail or None), rules[name])
    return list(found.values())
