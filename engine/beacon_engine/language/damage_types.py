"""Telling a damage type from a slip, in the games where any word may be one."""

from collections.abc import Sequence
from contextlib import suppress

from beacon_engine.model.errors import Misread, Refusal
from beacon_engine.model.text import closest, exact, fold, loose, quoted
from beacon_engine.rules.shelf import at_hand

from .declare import Kind, Scope
from .targets import GROUPS, find_all, stem_and_number
from .words import unquote

# These are types even beside a combatant called Frost, or a condition called poison.
_USUAL = """
    acid arcane bleed blunt cold electric energy fire force frost holy ice lethal light lightning
    magic necrotic physical poison psychic radiant shadow shock sonic storm thunder venom water
"""
_FLAGS = ("half", "double")
_ADVICE = {
    "by from": "To say who deals it, write by=WHO.",
    "to on at and": "Put the targets first, with commas between: damage rat,imp 5.",
    "crit critical twice": "For twice the damage, write `double`.",
    "save saved saves resisted": "For half the damage, write `half`.",
    "heal healing": "To restore hit points, use `heal`.",
    "adv dis": "To roll twice and keep one, write dice such as 2d6kh1.",
    "next": "Give each command a line of its own.",
}


def damage_type(kind: Kind, special: Sequence[str] = ()) -> Kind:
    """The same kind, but it refuses what was hardly meant as a type, unless that is in quotes.

    `special` holds the game's words that change what the damage does.
    """

    def read(word: str, scope: Scope) -> object:
        is_firing = scope.names is not None and not scope.names.setting  # it was checked when set
        if '"' not in word and not is_firing and not exact(word, [*special, *_USUAL.split()]):
            _check(word, scope, [*_FLAGS, *special])
        return kind.read(unquote(word), scope)

    return kind._replace(read=read, keeps_quotes=True)


def _check(word: str, scope: Scope, special: list[str]) -> None:
    if not word[:1].isalpha() or word[-1] in ".,;!?":
        raise Misread(
            f"{quoted(word)} is not a damage type. Write a sum as 5+6, and put any type after it."
        )
    if advice := _advice(word, scope, special):
        raise Misread(f"{quoted(word)} is no damage type. {advice}")


def _advice(word: str, scope: Scope, special: list[str]) -> str:
    for words, advice in _ADVICE.items():
        if fold(word) in words.split():
            return advice
    otherwise = f'If it is a type, write "{word}".'
    if _names_someone(word, scope):
        return f"Targets go before the amount, and who deals it is by={word}. {otherwise}"
    rules = scope.table.rules.effects(scope.table)
    if (effect := exact(word, at_hand(rules))) and rules[effect].kind == "condition":
        return "" if effect.endswith("ing") else f"Use `give WHO {effect}`. {otherwise}"
    if begun := [each for each in _FLAGS if len(word) > 2 and each.startswith(fold(word))]:
        return f"Did you mean `{begun[0]}`?"
    is_cut_short = any(each.startswith(fold(word)) for each in special)
    if not is_cut_short and (close := closest(word, special, 0.75)):
        return f"Did you mean `{close}`? {otherwise}"
    return ""


def _names_someone(word: str, scope: Scope) -> bool:
    """In full; or by its start, if the line has named nobody else, as in `damage 5 gob`."""
    names = [who.name for who in scope.table.combatants.values()]
    if loose(word) in map(loose, [*GROUPS, *names, *(stem_and_number(name)[0] for name in names)]):
        return True
    if len(word) > 2 and scope.implies(scope.args.get("who")):
        with suppress(Refusal):
            return bool(find_all(scope.table, f"{word}*"))
    return False
