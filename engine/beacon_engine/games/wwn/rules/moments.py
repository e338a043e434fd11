"""The moments of an attack, a blow or a roll at which the functions in `magic` have a say."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, cast

from attrs import Factory

from beacon_engine.model.frozen import define
from beacon_engine.rules.shelf import at_hand

from ..stats import Combatant, Table, book

if TYPE_CHECKING:
    from .strikes import Strike

M = TypeVar("M")
Function = TypeVar("Function", bound=Callable[..., object])
INSTANT = "instant"
"""The choice by which an amendment puts an Instant art into a step."""


@define
class Attack:
    """An attack whose hit roll has been made, or for `on_aim` one that is not yet paid for."""

    by: Combatant
    target: Combatant
    hit: bool
    ranged: bool = False
    weapon: str = ""
    extra: int = 0  # added to a hit's damage
    least: int = 0  # a hit's least damage, as far as the weapon can deal it
    no_shock: bool = False
    stopped: bool = False  # `on_aim` has called it off
    reroll: Callable[[], bool] = bool  # makes the hit roll again, and says whether it hits
    margin: int = 0  # by which the roll passed the AC


@define
class Blow:
    """Damage that is about to be taken."""

    who: Combatant
    amount: int
    by: Combatant | None = None
    what: str = "damage"  # such as `Shock` or `fire damage`
    about: Collection[str] = ()  # its type, and words such as `weapon`, `melee` or `magic`


@define
class Trial:
    """A save or a skill check that has been rolled."""

    who: Combatant
    kind: str  # `physical` and so on, or what the check is called
    made: bool
    reroll: Callable[[], bool] = bool
    about: Collection[str] = ()  # what a save is against, such as `magic`


@define
class Casting:
    """A spell that has been paid for, and has yet to work."""

    who: Combatant
    name: str
    targets: list[Combatant] = Factory(list)
    stopped: bool = False
    rolls_twice: bool = False  # and keeps the better


@cache
def _import_functions() -> None:
    from pkgutil import walk_packages

    package = import_module(f"{__package__}.magic")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)


class Registry:
    """Functions by name. Call it with one or more names to decorate one."""

    def __init__(self) -> None:
        self._functions: dict[str, Callable[..., object]] = {}

    def __call__(self, *names: str) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            self._functions |= dict.fromkeys(names, function)
            return function

        return register

    def load(self) -> None:
        _import_functions()

    @property
    def functions(self) -> dict[str, Callable[..., object]]:
        _import_functions()
        return self._functions


class Hook(Registry, Generic[M]):
    """A moment at which effects and arts have a say. Instant ones answer its `occasions`."""

    def __init__(self, *occasions: str) -> None:
        super().__init__()
        self.occasions = occasions

    def run(self, table: Table, who: Combatant, moment: M, about: Combatant | None = None) -> M:
        """`about` is whom the step's reactions are filed under, if that is not WHO."""
        for name in _in_force(table, who):
            if function := self.functions.get(name):
                function(table, who, moment)
        if table.inputs.left(INSTANT, (about or who).id):
            plays_reactions.functions["after"](table, self, who, about or who, moment)
        if self.occasions and (tactics := reflexes(table)):
            tactics.answer(table, self, who, moment)
        return moment

    def prepare(self, table: Table, who: Combatant, about: Combatant | None = None) -> None:
        """Before the roll: play the reactions that only give an effect, so that it counts."""
        if table.inputs.left(INSTANT, (about or who).id):
            plays_reactions.functions["before"](table, self, who, about or who)


class Reflexes(Protocol):
    """What the forecast's tactics decide in the middle of a rule, where a GM would amend it."""

    def wants_luck(
        self, table: Table, by: Combatant, target: Combatant, strike: "Strike", hit: bool
    ) -> bool: ...

    def answer(self, table: Table, hook: Hook[Any], subject: Combatant, moment: object) -> None: ...


class _Tactics(Protocol):
    reflexes: Reflexes


def reflexes(table: Table) -> Reflexes | None:
    return None if table.style == "plain" else cast(_Tactics, table.game.tactics).reflexes


def may_hook(table: Table, who: Combatant) -> bool:
    """Whether a hook could do anything. If not, a rule need not make its moment."""
    sheet = who.stats.sheet
    return bool(who.effects or sheet.arts or sheet.powers or table.inputs.has_values)


def _in_force(table: Table, who: Combatant) -> Iterator[str]:
    """The common effects have no functions, so a fight with only those imports none."""
    common = at_hand(book(table).effects) if who.effects else ()
    names = [each.name for each in who.effects if each.kind != "tag" and each.name not in common]
    names = [name for name in names if not who.has("suppressed", name)]
    sheet, rules = who.stats.sheet, book(table)
    for own, powers in ((sheet.arts, rules.art), (sheet.powers, rules.power)):
        names += [name for name in own if name in powers and powers[name].action == "none"]
    return iter(dict.fromkeys(names))


plays_reactions = Registry()
"""For `magic/instants.py`, which imports the rules that call the hooks."""

on_aim = Hook[Attack]()  # for the attacker, and then for the target
on_attack = Hook[Attack]("hit", "missed", "ally-hit")
on_attacked = Hook[Attack]("struck", "spared")
on_damage = Hook[Blow]("hurt", "fell", "ally-hurt", "ally-fell")
on_save = Hook[Trial]("failed-save", "ally-failed-save", "foe-saved")
on_check = Hook[Trial]("failed-check")
on_casting = Hook[Casting]("casting", "own-casting")
on_turn_start = Hook[None]()
on_round_end = Hook[None]()
on_healing_lost = Hook[None]()
on_ending = Registry()
"""By the name of an effect that has just been lifted, which is the moment."""
on_power = Hook[Any]()  # the `Use` that its user is beginning
on_rest = Hook[list[Combatant]]()  # all who have just slept
HOOKS: tuple[Hook[Any], ...] = (
    on_attack, on_attacked, on_damage, on_save, on_check, on_casting, on_turn_start,
    on_round_end, on_healing_lost, on_aim, on_power, on_rest,
)  # fmt: skip
