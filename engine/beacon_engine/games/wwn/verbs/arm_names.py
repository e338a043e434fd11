"""Reading the name of a weapon or a named attack, the attacker's own first."""

from contextlib import suppress

from attrs import evolve

from beacon_engine.language.declare import Kind, Scope
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import exact, pick, quoted, sought
from beacon_engine.model.views import Suggestion

from ..fields import WEAPON
from ..rules.arms import arms_of, named_attack
from ..rules.modifiers import signed
from ..rules.strikes import strike_with
from ..stats import Combatant, book


def _actor(scope: Scope) -> Combatant | None:
    return scope.table.find(scope.args.get("by")) or scope.table.active


def _own(scope: Scope) -> list[str]:
    actor = _actor(scope)
    return list(filter(None, arms_of(scope.table, actor))) if actor else []


def _own_suggestions(scope: Scope) -> list[Suggestion]:
    actor = _actor(scope)
    strikes = [strike_with(scope.table, actor, arm) for arm in _own(scope)] if actor else []
    return [Suggestion(quote(s.arm), f"{signed(s.bonus)}, {s.damage}") for s in strikes]


def _read_any(word: str, scope: Scope) -> str:
    """`by=` may come later in the line, so anyone's named attack will do."""
    own = _own(scope)
    if name := exact(word, own) or exact(word, book(scope.table).weapon):
        return name
    if len(begun := [name for name in own if sought(name).startswith(sought(word))]) == 1:
        return begun[0]
    try:
        return str(WEAPON.read(word, scope))
    except Refusal:
        sheets = [who.stats.sheet for who in scope.table.combatants.values()]
        others = {attack.name for sheet in sheets for attack in sheet.named_attacks}
        with suppress(Refusal):
            return pick(word, sorted(others.union(*(s.weapons for s in sheets))), "attack")
        raise


def _read_named(word: str, scope: Scope) -> str:
    """Short for `with=`. Fewer than three letters are left for the target's name."""
    actor = _actor(scope)
    own = _own(scope)
    if actor and len(word) > 2:
        named = [name for name in own if named_attack(actor.stats.sheet, name)]
        if begun := [name for name in named if sought(name).startswith(sought(word))]:
            return pick(word, begun, "attack")
        if name := exact(word, own) or exact(word, book(scope.table).weapon):
            return name
    raise Refusal(f"{quoted(word)} is not a total, an attack or a modifier.")


def _all_suggestions(scope: Scope) -> list[Suggestion]:
    own = _own_suggestions(scope)
    listed = {each.text for each in own}
    return [*own, *(each for each in WEAPON.suggestions(scope) if each.text not in listed)]


def _as_the_selected(scope: Scope) -> Scope:
    return evolve(scope, args=scope.args | {"by": scope.implied[0]}) if scope.implied else scope


ANY_ARM = Kind(_read_any, _all_suggestions)
OWN_ARM = Kind(
    lambda word, scope: _read_any(word, _as_the_selected(scope)),
    lambda scope: _own_suggestions(_as_the_selected(scope)),
)
NAMED_ARM = Kind(_read_named, lambda scope: _own_suggestions(scope) if _own(scope)[1:] else ())
