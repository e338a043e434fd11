"""The names that `cast`, `art` and `power` take, and whose power a name means."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from beacon_engine.language.declare import Kind, Scope
from beacon_engine.language.kinds import ONE, SOME, TEXT, TOTALS
from beacon_engine.language.powers import (
    begun_by,
    owners_by_name,
    used_by,
    with_total_as,
    without_idle_cursor,
)
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import exact, fold, pick, quoted
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.counters import counter_of
from beacon_engine.rules.rolls_and_choices import TRACKER_ROLLS

from ..rules.magic import catalog
from ..rules.magic.catalog import KINDS, Known, find, has, names_of, shelf
from ..stats import Combatant, Table
from ..view.powers import summary


def _at_hand(scope: Scope, kinds: Sequence[catalog.Kind]) -> dict[str, Combatant]:
    """What the actor lists, and then the selected one, each with its owner."""
    table = scope.table
    near = [table.find(scope.args.get("by")) or table.active, scope.selected]
    return owners_by_name(
        near if any(near) else table.everyone,
        lambda who: (name for kind in kinds for name in names_of(who, kind)),
    )


def _every(table: Table, kinds: Sequence[catalog.Kind]) -> list[str]:
    listed = (name for who in table.everyone for kind in kinds for name in names_of(who, kind))
    return sorted({*listed, *(name for kind in kinds for name in shelf(table, kind))})


def _suggested(scope: Scope, kinds: Sequence[catalog.Kind]) -> Iterator[Suggestion]:
    from ..rules.magic.using import needs_target

    table, owners = scope.table, _at_hand(scope, kinds)
    for name in dict.fromkeys([*owners, *_every(table, kinds)]):
        owner = owners.get(name)
        known = find(table, name, kinds[0] if len(kinds) == 1 else None, owner)
        if known.power.action != "none":
            whose = f"{owner}'s. " if owner and owner is not table.active else ""
            yield Suggestion(name, whose + summary(known, owner), unfinished=needs_target(known))


def name_among(what: str, *kinds: catalog.Kind) -> Kind:
    """The user's own need the fewest letters, and then the book's."""

    def read(word: str, scope: Scope) -> str:
        every, own = _every(scope.table, kinds), _at_hand(scope, kinds)
        if name := exact(word, every) or exact(word.lower().removeprefix("the"), every):
            return name
        return pick(word, own if begun_by(word, own) else every, what)

    return Kind(read, lambda scope: _suggested(scope, kinds))


def spell_called(table: Table, words: str) -> str | None:
    """The spell that these words name in full, with or without a leading `the`."""
    every = _every(table, ("power", "spell"))
    bare = words.lower().replace("'", "")
    return exact(bare, every) or exact(bare.removeprefix("the"), every)


def _refuse_as_a_target(word: str, scope: Scope) -> NoReturn:
    """A stray word after the name was most likely meant as one."""
    SOME.read(word, scope)
    raise Refusal(f"{quoted(word)} is one word too many. Put commas between targets.")


def _first_roll(word: str, scope: Scope) -> list[str]:
    if word[:1].isalpha() and fold(word) != TRACKER_ROLLS:
        _refuse_as_a_target(word, scope)
    totals: list[str] = TOTALS.read(word, scope)
    return totals


def _spell_word(word: str, scope: Scope) -> str:
    """Any words will do for a spell with no rule, so only the caster's own may be cut short."""
    table, so_far = scope.table, scope.args.get("spell", "")
    if name := spell_called(table, so_far):
        if fold(word) not in map(fold, name.split("-")):
            _refuse_as_a_target(word, scope)
        return ""
    counted = table.active and counter_of(table.active, word)
    is_settled = so_far or counted or spell_called(table, word) or fold(word) == "the"
    if not is_settled and (own := begun_by(word, _at_hand(scope, ("spell",)))):
        return pick(word, own, "spell")
    text: str = TEXT.read(word, scope)
    return text


def _spells(scope: Scope) -> Iterator[Suggestion]:
    if "spell" not in scope.args:
        actor = scope.table.find(scope.args.get("by")) or scope.table.active
        for each in actor.counters if actor and not actor.stats.sheet.classes else ():
            yield Suggestion(quote(each.name), f"{each.left} of {each.max}")
        yield from _suggested(scope, ("spell",))


def _spell_targets(word: str, scope: Scope) -> list[str]:
    if not spell_called(scope.table, scope.args.get("spell", "")):
        raise Refusal("Only a spell that has a rule takes targets.")
    ids: list[str] = SOME.read(word, scope)
    return ids


FIRST_ROLL = Kind(_first_roll)
SPELL = Kind(_spell_word, _spells)
SPELL_TARGETS = SOME._replace(
    read=_spell_targets,
    suggestions=lambda scope: SOME.suggestions(scope) if "spell" in scope.args else (),
)
ART = name_among("art", "art")
ANY_POWER = name_among("spell, art or power", *KINDS)
RELEASE = "release-"
"""Before a held art's name, it makes `power` let go of that art."""


def holders(scope: Scope) -> Iterator[tuple[str, Combatant]]:
    """Each thing that is kept up, with who keeps it up: the named one's, or the active's first."""
    from ..rules.magic.using import kept_up

    table, by = scope.table, scope.table.find(scope.args.get("by"))
    for who in [by] if by else sorted(table.everyone, key=lambda each: each is not table.active):
        yield from ((name, who) for name in kept_up(table, who))


def _releases(scope: Scope) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, who in holders(scope):
        found.setdefault(RELEASE + name, f"{who} lets it go, and takes back any Effort")
    return found


def _power_or_release(word: str, scope: Scope) -> str:
    own, releases = _at_hand(scope, KINDS), _releases(scope)
    if begun_by(word, releases):
        return pick(word, [*own, *releases], "spell, art or power")
    name: str = ANY_POWER.read(word, scope)
    return name


def _powers_and_releases(scope: Scope) -> list[Suggestion]:
    """The user's own, what can be released, and then the book's."""
    own, powers = _at_hand(scope, KINDS), list(ANY_POWER.suggestions(scope))
    count = sum(each.text in own for each in powers)
    releases = (Suggestion(*pair) for pair in _releases(scope).items())
    return [*powers[:count], *releases, *powers[count:]]


POWER_OR_RELEASE = Kind(_power_or_release, _powers_and_releases)


def _user(scope: Scope, known: Known) -> Combatant | None:
    """The active one, unless they lack it and it is plain who is meant."""
    table, selected = scope.table, scope.selected
    if table.active and has(table.active, known.name):
        return selected if selected and table.is_acting(selected) else table.active
    if selected and has(selected, known.name):
        return selected
    owners = [who for who in table.living if has(who, known.name)]
    if len(owners) == 1 and (table.active is None or known.power.action == "instant"):
        return owners[0]
    return table.active or selected


def settled(scope: Scope, command: Command, known: Known) -> Command:
    """Say who uses it, drop a cursor that means no target, and place a lone total."""
    power = known.power
    user = scope.table.find(command.args.get("by")) or _user(scope, known)
    hostile = power.damage or power.save or power.attack or power.hostile
    command = without_idle_cursor(
        scope,
        used_by(user, command),
        aimed=power.targets not in ("self", "none"),
        suits_its_user=not hostile and power.targets not in ("allies", "foes"),
    )
    if power.attack or power.hostile:
        return command
    return with_total_as(
        "damage" if power.damage else "healing" if power.healing else "saves", command
    )


def _instant(word: str, scope: Scope) -> str:
    name, colon, user = word.partition(":")
    if not colon:
        raise Refusal("Write the art and its user, as in `instant=ART:WHO`.")
    return f"{ANY_POWER.read(name, scope)}:{ONE.read(quote(user), scope)}"


INSTANT_ART = Kind(_instant)
