"""Using a named ability, and releasing a channeled one."""

from collections.abc import Iterator, Sequence

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ONE,
    ONE_WHO,
    ROLL,
    SOME,
    named,
    needed,
    optional,
)
from beacon_engine.language.powers import (
    begun_by,
    owners_by_name,
    used_by,
    with_total_as,
    without_idle_cursor,
    without_total,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import exact, pick
from beacon_engine.model.views import Suggestion

from ..rules import abilities, channeling
from ..rules.channeling import channeled
from ..stats import Combatant, Table, abilities_of, book
from .fighting import ACCURACY, ATTACK_ROLLS, check_able

VERBS = Verbs()
ABILITY_ROLLS = (*ATTACK_ROLLS, "saves", "healing")
ABILITY_CHOICES = {"target": None, "interpose": ONE}


def _at_hand(scope: Scope) -> dict[str, Combatant]:
    """The abilities of the active combatant and then of the selected one, each with its owner."""
    table = scope.table
    near = (table.find(scope.args.get("by")), table.active, scope.selected)
    return owners_by_name(near, lambda who: abilities_of(table, who))


def _read(word: str, scope: Scope) -> str:
    """Those at hand need the fewest letters."""
    every, own = book(scope.table).ability, _at_hand(scope)
    if not every:
        raise Refusal("There are no abilities yet. They are homebrew, so make one first.")
    return exact(word, every) or pick(word, own if begun_by(word, own) else every, "ability")


def _suggestions(scope: Scope) -> Iterator[Suggestion]:
    every, own = book(scope.table).ability, _at_hand(scope)
    for name in dict.fromkeys([*own, *sorted(every)]):
        ability = every[name]
        begins_a_channel = ability.phase == "channel" and not (
            name in own and channeled(own[name]) == name
        )
        yield Suggestion(name, str(ability), unfinished=ability.is_aimed and not begins_a_channel)


ABILITY_NAME = Kind(_read, _suggestions)


def _with_lone_total_placed(table: Table, name: str, command: Command) -> Command:
    """An ability that makes no attack takes the first total as its damage or healing."""
    ability = book(table).ability.get(name)
    if not ability or ability.attack or "roll" not in command.given:
        return command
    if not (ability.damage or ability.healing):
        raise Refusal(f"{name} rolls no attack, damage or healing. Leave the total out.")
    return without_total(with_total_as("damage" if ability.damage else "healing", command))


def _user(scope: Scope, name: str) -> Combatant | None:
    """Whoever has it at hand, else the active one. Between turns, the only one who has it."""
    table = scope.table
    owners = [who for who in table.living if name in who.stats.sheet.abilities]
    owners = [who for who in owners if channeled(who) == name] or owners
    return _at_hand(scope).get(name) or table.active or (owners[0] if len(owners) == 1 else None)


def _resolved_power(scope: Scope, command: Command) -> Command:
    table, name = scope.table, command.args["name"]
    ability = book(table).ability[name]
    if user := table.find(command.args.get("by")) or _user(scope, name):
        begins_a_channel = ability.phase == "channel" and channeled(user) != name
        command = without_idle_cursor(
            scope,
            used_by(user, command),
            aimed=ability.is_aimed and not begins_a_channel,
            suits_its_user=ability.is_friendly,
        )
    return _with_lone_total_placed(table, name, command)


@VERBS.declare(
    "power",
    "Use, channel or release a named ability: pay for it, roll it and apply it",
    needed("name", ABILITY_NAME, "the ability"),
    optional("who", SOME, "its targets", implied=True),
    ROLL,
    DAMAGE,
    BY._replace(active=False),
    *ACCURACY,
    rolls=ABILITY_ROLLS,
    choices=ABILITY_CHOICES,
    key=Key("p", footer=True, word="ability"),
    resolve=_resolved_power,
    synopsis="NAME [WHO] [ROLL [DAMAGE]] [by=WHO]",
)
def power(
    table: Table,
    name: str,
    who: Sequence[Combatant] = (),
    by: Combatant | None = None,
    accuracy: int = 0,
    difficulty: int = 0,
) -> None:
    user = table.actor(by)
    check_able(table, user)
    if channeled(user) == name:
        channeling.release(table, user, who, accuracy - difficulty)
    elif book(table).ability[name].phase == "channel":
        channeling.channel(table, user, name)
        if who:
            table.say("Its targets are chosen as it is released.")
    else:
        abilities.pay_for(table, user, name)
        abilities.take_effect(table, user, name, who, accuracy - difficulty)


def _channelers(table: Table) -> list[str]:
    return [who.id for who in table.living if who.has("channeling")]


def _resolved_release(scope: Scope, command: Command) -> Command:
    who = scope.table.combatants[command.args["who"]]
    return _with_lone_total_placed(scope.table, channeled(who), command)


@VERBS.declare(
    "release",
    "Release a channeled ability; it is no turn. One with no name pays for an attack",
    ONE_WHO,
    ROLL,
    DAMAGE,
    named("at", SOME, "its targets; they are asked for if left out"),
    *ACCURACY,
    rolls=ABILITY_ROLLS,
    choices=ABILITY_CHOICES,
    key=Key("y", "selected", among=_channelers),
    resolve=_resolved_release,
    synopsis="WHO [ROLL [DAMAGE]] [at=WHO]",
)
def release(
    table: Table,
    who: Combatant,
    at: Sequence[Combatant] = (),
    accuracy: int = 0,
    difficulty: int = 0,
) -> None:
    channeling.release(table, who, at, accuracy - difficulty)
