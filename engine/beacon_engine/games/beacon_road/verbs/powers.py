"""Using a power, and working out whose it is."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ROLL,
    SOME,
    flag,
    named,
    needed,
    number,
    one_of,
    optional,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Command
from beacon_engine.model.text import pick
from beacon_engine.model.views import Suggestion

from ..rules.powers import PowerUse
from ..rules.special_powers import use_power
from ..rules.strikes import Swing
from ..stats import Combatant, Table, book
from ..view.panes import power_cost
from .defending import amended_with, latest_hit
from .swing import ATTACK_CHOICES, ATTACK_ROLLS, SWING, SwingArgs, actor_in

VERBS = Verbs()


def _known_powers(scope: Scope) -> Sequence[str]:
    users = filter(None, (actor_in(scope), _selected_other(scope)))
    listed = dict.fromkeys(name for who in users for name in who.stats.sheet.powers)
    return [name for name in listed if name in book(scope.table).power]


def _power(word: str, scope: Scope) -> str:
    """The actor's own powers need the fewest letters."""
    every, word = book(scope.table).power, word.rstrip("!")
    try:
        return pick(word, every, "power")
    except Refusal:
        if own := [name for name in _known_powers(scope) if name.startswith(word.lower())]:
            return pick(word, own, "power")
        raise


def _power_suggestions(scope: Scope) -> Iterator[Suggestion]:
    every, actor = book(scope.table).power, actor_in(scope)
    for name in dict.fromkeys([*_known_powers(scope), *sorted(every)]):
        power = every[name]
        about = f"{power_cost(power, actor)}: {power.text}"
        yield Suggestion(name, about, unfinished=power.target != "self")


def _selected_other(scope: Scope) -> Combatant | None:
    """The selected row, where that is not the active one."""
    who = scope.table.find(scope.implied[0]) if len(scope.implied) == 1 else None
    return who if who is not scope.table.active else None


def _by_its_owner(scope: Scope, command: Command) -> Command:
    """A power that the selected one has, and the active one has not, is theirs to use."""
    owner, args, active = _selected_other(scope), dict(command.args), scope.table.active
    if not owner or "by" in args or args["name"] not in owner.stats.sheet.powers:
        return command
    if active and args["name"] in active.stats.sheet.powers:
        return command
    if args.get("who") == [owner.id]:
        del args["who"]
        if active and book(scope.table).power[args["name"]].target == "foe":
            args["who"] = [active.id]
    return evolve(command, args=args | {"by": owner.id})


def _block_or_parry(scope: Scope, command: Command) -> Command | Amendment:
    """Block and Parry amend the latest hit. With no by=, whoever was hit uses them."""
    command = _by_its_owner(scope, command)
    name, by, active = command.args["name"], command.args.get("by"), scope.table.active
    if active and not by:
        command = evolve(command, args=command.args | {"by": active.id})
    if name not in ("block", "parry"):
        return command
    target = next(iter(command.args.get("who", ())), by if name == "parry" else None)
    found = latest_hit(scope, target or by)
    if not found and not target:
        found = latest_hit(scope, None)
    if not found:
        return command
    step, target = found
    total = command.given.get("roll", ["roll"])
    return amended_with(step, target, {name: total, "blocker": [by or target]})


@VERBS.declare(
    "power",
    "Use a power: pay for it, roll it and apply it",
    needed("name", Kind(_power, _power_suggestions), "the power"),
    optional("who", SOME, "its targets", implied=True),
    ROLL,
    DAMAGE,
    BY._replace(active=False),
    *SWING,
    flag("upgraded", "Bash slams"),
    named("against", number(), "for Interrupt: the roll that set it off"),
    named("coin", number(), "for Carouse: coin spent"),
    named(
        "off-hand",
        one_of("weapon", lambda scope: list(book(scope.table).weapon)),
        "for Off-Hand Strike",
    ),
    rolls=(*ATTACK_ROLLS, "healing", "recovery", "splash"),
    choices={**ATTACK_CHOICES, "take": None},
    key=Key("p", footer=True),
    resolve=_block_or_parry,
    synopsis="NAME [WHO] [ROLL [DAMAGE]] [by=WHO] [MODIFIER]...",
)
def power(
    table: Table,
    name: str,
    who: Sequence[Combatant] = (),
    by: Combatant | None = None,
    upgraded: bool = False,
    against: int = 0,
    coin: int = 0,
    off_hand: str = "dagger",
    **modifiers: Unpack[SwingArgs],
) -> None:
    user, rule, swing = table.actor(by), book(table).power[name], Swing(**modifiers)
    use_power(PowerUse(table, user, name, rule, who, swing, upgraded, against, coin, off_hand))
