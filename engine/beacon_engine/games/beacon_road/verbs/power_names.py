"""The names that `power` takes, and whose power or ability a name means."""

from collections.abc import Iterator

from attrs import evolve

from beacon_engine.language.declare import Kind, Scope
from beacon_engine.language.powers import begun_by, owners_by_name, without_idle_cursor
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import exact, fold, pick
from beacon_engine.model.views import Suggestion

from ..rules.catalog import BASIC_MOVES, abilities
from ..rules.own_powers import own_version
from ..rules.used_abilities import USED_ABILITIES, could_use_reflexes
from ..stats import Combatant, Table, book
from ..view.moves import power_cost
from .attack_params import actor_in


def _listed(who: Combatant) -> list[str]:
    """Their powers, and the abilities that are used as powers are."""
    sheet = who.stats.sheet
    powers = [name for name in sheet.power_names if name not in BASIC_MOVES]
    return [*powers, *filter(sheet.has, USED_ABILITIES)]


def _selected_other(scope: Scope) -> Combatant | None:
    """The selected row, where that is not the active one."""
    return scope.selected if scope.selected is not scope.table.active else None


def _at_hand(scope: Scope) -> dict[str, Combatant]:
    """What the actor and the selected one list, and a waiting PC's Reflexes; with the owner."""
    found = owners_by_name((actor_in(scope), _selected_other(scope)), _listed)
    if quick := could_use_reflexes(scope.table):
        found.setdefault("reflexes", quick[0])
    return found


def _read(word: str, scope: Scope) -> str:
    """The actor's own powers need the fewest letters, and then the book's."""
    powers, word = book(scope.table).power, word.rstrip("!")
    listed = (name for who in scope.table.everyone for name in _listed(who))
    every = dict.fromkeys([*powers, *USED_ABILITIES, *listed])
    if name := exact(word, every):
        return name
    if move := exact(word, BASIC_MOVES):
        raise Refusal(f"Anyone can do that, with no power. Use `{BASIC_MOVES[move]}`.")
    for names in (_at_hand(scope), powers):
        if begun_by(word, names):
            return pick(word, names, "power")
    if name := exact(word, book(scope.table).ability):
        raise Refusal(f"{name} is an ability that works by itself, and no power.")
    if (name := exact(word, abilities())) and not any(
        fold(n).startswith(fold(word)) for n in every
    ):
        ability = abilities()[name]
        how = "works by itself" if ability.kind == "automatic" else "is for you to apply"
        raise Refusal(f"{name} is an ability that {how}, and no power. {ability.text}")
    return pick(word, every, "power")


def _takes_target(table: Table, name: str) -> bool:
    if power := book(table).power.get(name):
        return power.target != "self"
    return name not in USED_ABILITIES or USED_ABILITIES[name].takes_target


def _about(table: Table, name: str, owner: Combatant | None) -> str:
    if power := book(table).power.get(name):
        own = own_version(owner.stats.sheet, name, power) if owner else power
        return f"{power_cost(own, owner)}: {power.text}"
    if name in USED_ABILITIES:
        return f"{USED_ABILITIES[name].cost}: {abilities()[name].text}"
    return "Act: it has no rule here, so its effect is for you to apply."


def _suggestions(scope: Scope) -> Iterator[Suggestion]:
    table, owners, actor = scope.table, _at_hand(scope), actor_in(scope)
    for name in dict.fromkeys([*owners, *sorted([*book(table).power, *USED_ABILITIES])]):
        about = _about(table, name, owners.get(name, actor))
        yield Suggestion(name, about, unfinished=_takes_target(table, name))


POWER_NAME = Kind(_read, _suggestions)


def _owner(scope: Scope, command: Command) -> Combatant | None:
    """Who is meant, where the line has no by= and the active one does not list the name."""
    table, name, named = scope.table, command.args["name"], command.args.get("who", ())
    if "by" in command.args:
        return None
    own_ability = name in USED_ABILITIES and not _takes_target(table, name)
    # Reflexes are of no use to the active one.
    if table.active and name in _listed(table.active) and name != "reflexes":
        return None
    meant = table.find(named[0]) if own_ability and len(named) == 1 else _selected_other(scope)
    if meant and meant is not table.active and name in _listed(meant):
        return meant
    quick = could_use_reflexes(table) if name == "reflexes" else []
    return quick[0] if len(quick) == 1 else None


def by_its_owner(scope: Scope, command: Command) -> Command:
    """A power that the selected one has, and the active one has not, is theirs to use."""
    table, args = scope.table, dict(command.args)
    name, active = args["name"], table.active
    power = book(table).power.get(name)
    if owner := _owner(scope, command):
        args["by"] = owner.id
        if args.get("who") == [owner.id]:
            del args["who"]
            if active and power and power.target == "foe":
                args["who"] = [active.id]
    return without_idle_cursor(
        scope,
        evolve(command, args=args),
        aimed=_takes_target(table, name),
        suits_its_user=power is not None and not power.stance,
    )
