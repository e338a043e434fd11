"""Using a power, and working out whose it is."""

from collections.abc import Iterator, Sequence
from typing import Unpack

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
from beacon_engine.language.powers import used_by, with_total_as
from beacon_engine.model.steps import Amendment, Command
from beacon_engine.model.views import Suggestion

from ..rules.strikes import Swing
from ..rules.used_abilities import FEATS, USED_ABILITIES, AbilityUse, use_ability
from ..stats import Combatant, Table, book
from .attack_params import ATTACK_CHOICES, ATTACK_ROLLS, SWING, SwingArgs, actor_in
from .defending import ANSWERING
from .power_names import POWER_NAME, by_its_owner
from .reacting import rework_by_power

VERBS = Verbs()


def _takeable(scope: Scope) -> Iterator[Suggestion]:
    """What take= can name: the wounds of the user and the targets, a recovery, or stress."""
    people = (*map(scope.table.find, scope.args.get("who", ())), actor_in(scope))
    ills = (e for who in people if who for e in who.effects if e.kind in ("wound", "condition"))
    yield from map(Suggestion, dict.fromkeys(effect.key for effect in ills))
    yield Suggestion("recovery", "hit points, by a recovery roll")
    yield Suggestion("stress", "as much as there is, up to 3")
    yield from (Suggestion(f"stress:{n}", f"{n} stress") for n in (1, 2))


def _with_lone_total_placed(scope: Scope, command: Command) -> Command:
    """A power that rolls nothing to hit takes the first total as its damage or healing."""
    power = book(scope.table).power.get(command.args["name"])
    if not power or power.vs or power.strikes or not (power.damage or power.healing):
        return command
    return with_total_as("damage" if power.damage else "healing", command)


def _resolved(scope: Scope, command: Command) -> Command | Amendment:
    """Say who uses it. A reaction to something on record amends that step."""
    command = _with_lone_total_placed(scope, by_its_owner(scope, command))
    by_named = "by" in command.args
    if not by_named:
        command = used_by(scope.table.active, command)
    return rework_by_power(scope, command, by_named)


@VERBS.declare(
    "power",
    "Use a power or an ability: pay for it, roll it and apply it",
    needed("name", POWER_NAME, "the power or ability"),
    optional("who", SOME, "its targets", implied=True),
    ROLL,
    DAMAGE,
    BY._replace(active=False),
    *SWING,
    flag("upgraded", "Bash slams, Lightning Bolt chains, Shattered Earth breaks the ground"),
    named("against", number(), "for Interrupt: the roll that set it off, if not in the log"),
    ANSWERING,
    named("feat", one_of("feat", FEATS), "for Not To Be Trifled With: force, or a gang"),
    named("coin", number(), "for Carouse: coin spent"),
    named(
        "off-hand",
        one_of("weapon", lambda scope: list(book(scope.table).weapon)),
        "for Off-Hand Strike",
    ),
    rolls=(*ATTACK_ROLLS, "healing", "recovery", "splash"),
    choices={**ATTACK_CHOICES, "take": Kind(lambda word, scope: word, _takeable)},
    key=Key("p", footer=True),
    resolve=_resolved,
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
    off_hand: str = "",
    feat: str = "",
    **modifiers: Unpack[SwingArgs],
) -> None:
    # A fight without powers never loads their rules.
    from ..rules.powers import PowerUse, use_unknown_power
    from ..rules.special_powers import use_power

    user, swing = table.actor(by), Swing(**modifiers)
    if rule := book(table).power.get(name):
        use_power(PowerUse(table, user, name, rule, who, swing, upgraded, against, coin, off_hand))
    elif name in USED_ABILITIES:
        use_ability(AbilityUse(table, user, name, who, swing, feat))
    else:
        use_unknown_power(table, user, name, who, swing)
