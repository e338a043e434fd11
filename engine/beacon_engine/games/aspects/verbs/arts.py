"""Using an aspect art."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import BY, ROLL, SOME, named, needed, number, optional
from beacon_engine.language.powers import (
    begun_by,
    used_by,
    with_total_as,
    without_idle_cursor,
    without_total,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import exact, pick
from beacon_engine.model.views import Suggestion

from ..book import Art
from ..stats import Combatant, Table, arts_of, book
from .checks import MODIFIERS

VERBS = Verbs()


def _user(scope: Scope) -> Combatant | None:
    table, selected = scope.table, scope.implied[0] if scope.implied else None
    return table.find(scope.args.get("by")) or table.active or table.find(selected)


def _own(scope: Scope) -> list[str]:
    who = _user(scope)
    return arts_of(scope.table, who) if who else []


def _read(word: str, scope: Scope) -> str:
    """The user's own arts need the fewest letters."""
    table = scope.table
    every = dict.fromkeys([*book(table).art, *(n for w in table.everyone for n in w.stats.arts)])
    return exact(word, every) or pick(word, begun_by(word, _own(scope)) or every, "art")


def _suggestions(scope: Scope) -> Iterator[Suggestion]:
    arts = book(scope.table).art
    for name in dict.fromkeys([*_own(scope), *arts]):
        art = arts.get(name, Art(text="It has no rule here, so its effect is for you to apply."))
        about = f"{art.figures}. {art.text}" if art.figures else art.text
        yield Suggestion(name, about, unfinished=art.is_aimed or bool(art.cost_per_size))


def _targets(scope: Scope) -> list[Suggestion]:
    """The side that it is meant for comes first."""
    art, user = book(scope.table).art.get(scope.args.get("name", ""), Art()), _user(scope)
    friends = {who.name for who in scope.table.everyone if user and who.side == user.side}
    found = SOME.suggestions(scope) if art.is_aimed else ()
    return sorted(found, key=lambda each: (each.label in friends) != (art.target == "ally"))


def _with_lone_total_placed(scope: Scope, art: Art, command: Command) -> Command:
    """An art with no roll of its own takes the one number as an amount, or as its size."""
    if "roll" not in command.given or art.attribute or art.moves:
        return command
    amounts = {"damage": art.damage, "fatigue": art.fatigue, "healing": art.healing}
    if name := next((name for name, dice in amounts.items() if dice), None):
        return without_total(with_total_as(name, command))
    if art.cost_per_size and (size := str(command.given["roll"][0])).isdigit():
        args = {**command.args}
        args.setdefault("size", _SIZE.read(size, scope))
        return without_total(evolve(command, args=args))
    return command


def _resolved(scope: Scope, command: Command) -> Command:
    art = book(scope.table).art.get(command.args["name"], Art(target="any"))
    if "by" not in command.args:
        command = used_by(_user(scope), command)
    command = without_idle_cursor(
        scope, command, aimed=art.is_aimed, suits_its_user=art.target == "ally"
    )
    return _with_lone_total_placed(scope, art, command)


_SIZE = number(1, 99)


@VERBS.declare(
    "art",
    "Use an aspect art: a basic ability, or a skill of your own making",
    needed("name", Kind(_read, _suggestions), "the art"),
    optional("who", SOME._replace(suggestions=_targets), "its targets", implied=True),
    ROLL._replace(help="the total, if rolled at the table; or the size of a flame or of water"),
    BY,
    named("size", _SIZE, "each size past the first may cost stress"),
    *MODIFIERS,
    rolls=("roll", "damage", "fatigue", "healing", "cost", "distance", "dodge"),
    resolve=_resolved,
)
def art(
    table: Table,
    name: str,
    who: Sequence[Combatant] = (),
    by: Combatant | None = None,
    size: int = 1,
    boost: int = 0,
    snag: int = 0,
) -> None:
    from ..rules.arts import use_art  # a fight without arts never loads their rules

    use_art(table, table.actor(by), name, who, size, boost, snag)


def _with_nothing_left_out(scope: Scope, command: Command) -> Command:
    """So that Enter on half a name goes on to ask for the rest."""
    command = _resolved(scope, command)
    name = command.args["name"]
    art = book(scope.table).art.get(name, Art(target="any"))
    if art.target in ("foe", "ally") and "who" not in command.args:
        raise Refusal(f"On whom is {name} used?")
    if art.cost_per_size and "size" not in command.args:
        raise Refusal(
            f"How big? Size 1 is free, and each more costs {art.cost_per_size} {art.stress}."
        )
    return evolve(command, verb="art")


VERBS.append(
    VERBS[0]._replace(
        name="power",
        help="Use an aspect art, naming its target or its size",
        key=Key("p", footer=True),
        resolve=_with_nothing_left_out,
    )
)
