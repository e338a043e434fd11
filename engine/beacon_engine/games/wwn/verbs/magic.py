"""Casting a spell, using an art or a creature's power, and releasing one."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Scope, Verb, Verbs
from beacon_engine.language.kinds import (
    BY,
    ROLL,
    SOME,
    TEXT,
    YES_OR_NO,
    named,
    needed,
    one_of,
    optional,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.rules.counters import counter_of, spend_use

from ..rules import actions, effort
from ..rules.magic.catalog import Kind, Known, find
from ..rules.magic.hooks import INSTANT
from ..rules.morale import suggest_morale_check
from ..stats import Combatant, Table
from .power_names import (
    ART,
    FIRST_ROLL,
    INSTANT_ART,
    POWER_OR_RELEASE,
    RELEASE,
    SPELL,
    SPELL_TARGETS,
    holders,
    settled,
    spell_called,
)

VERBS = Verbs()
_TARGETS = optional("who", SOME, "its targets", implied=True)
_HOW = (
    ROLL._replace(kind=FIRST_ROLL, help="its first roll, if made at the table"),
    BY._replace(active=False),
    named("option", TEXT, "which way it is used, if it has several"),
    named("free", YES_OR_NO, "yes: it costs nothing, as from an item"),
)
_ROLLS = ("roll", "damage", "healing", "saves", "amount", "check", "oppose", "save")
_ANSWERABLE = ("attack", "execute", "damage", "save", "check", "stabilize", "cast", "art", "power")


def _use(
    table: Table,
    known: Known,
    who: Sequence[Combatant],
    user: Combatant,
    option: str = "",
    free: bool = False,
) -> None:
    from ..rules.magic.using import use_power  # a fight without magic never needs it

    use_power(table, user, known, who, option.lower(), free)
    suggest_morale_check(table)


def _settle_spell(scope: Scope, command: Command) -> Command:
    table, args = scope.table, dict(command.args)
    if name := spell_called(table, args.get("spell", "")):
        command = evolve(command, args=args | {"spell": name})
        return settled(scope, command, find(table, name, "spell"))
    args.pop("who", None)
    return evolve(command, args=({"by": table.active.id} if table.active else {}) | args)


@VERBS.declare(
    "cast",
    "Cast a spell: pay for it, roll it and apply it",
    optional("spell", SPELL, "its name", many="text"),
    _TARGETS._replace(kind=SPELL_TARGETS),
    *_HOW[1:],
    rolls=_ROLLS,
    resolve=_settle_spell,
)
def cast(
    table: Table,
    spell: str = "",
    who: Sequence[Combatant] = (),
    by: Combatant | None = None,
    option: str = "",
    free: bool = False,
) -> None:
    caster = table.actor(by)
    if name := spell and spell_called(table, spell):
        _use(table, find(table, name, "spell"), who, caster, option, free)
    elif free:
        table.announce(f"{caster} casts {spell or 'a spell'}.", caster)
    else:
        actions.take_action(table, caster, "cast-spell", spell)
        spend_use(table, caster, spell if counter_of(caster, spell) else effort.CASTINGS)


def _declare(verb: str, help: str, kind: Kind | None, key: Key | None = None) -> None:
    def settle(scope: Scope, command: Command) -> Command:
        table, name = scope.table, command.args["name"]
        held = name.removeprefix(RELEASE)
        if held != name and any(each == held for each, _ in holders(scope)):
            by = {"by": command.args["by"]} if "by" in command.args else {}
            releasing = Command("release", f"release {held}", by | {"name": held})
            return _settle_release(scope, releasing)
        user = table.find(command.args.get("by")) or table.active
        return settled(scope, command, find(table, name, kind, user))

    def run(
        table: Table,
        name: str,
        who: Sequence[Combatant] = (),
        by: Combatant | None = None,
        option: str = "",
        free: bool = False,
    ) -> None:
        user = table.actor(by)
        _use(table, find(table, name, kind, user), who, user, option, free)

    params = (needed("name", ART if kind else POWER_OR_RELEASE, "its name"), _TARGETS, *_HOW)
    VERBS.append(Verb(verb, run, help, params, _ROLLS, key=key, resolve=settle))


_declare("art", "Use an art: commit its Effort, roll it and apply it", "art")
_declare(
    "power",
    "Use a spell, an art or a creature's own power",
    None,
    Key("p", footer=True),
)


def _settle_release(scope: Scope, command: Command) -> Command:
    wanted = command.args.get("name")
    for name, who in holders(evolve(scope, args=command.args)):
        if wanted in (None, name):
            return evolve(command, args=command.args | {"by": who.id})
    whose = scope.table.find(command.args.get("by"))
    what = wanted or "art"
    raise Refusal(f"{whose} holds no {what}." if whose else "Nobody holds an art to release.")


def _held(scope: Scope) -> dict[str, str]:
    held = {name: f"{who} keeps it up" for name, who in reversed(list(holders(scope)))}
    return dict(reversed(held.items()))


@VERBS.declare(
    "release",
    "Let go of a held art, and take its Effort back",
    optional("name", one_of("held art", _held), "if left out, all that one user holds"),
    BY._replace(active=False),
    resolve=_settle_release,
)
def release(table: Table, name: str = "", by: Combatant | None = None) -> None:
    from ..rules.magic import using

    user = table.actor(by)
    for each in [name] if name else using.kept_up(table, user):
        using.release(table, user, each)


def with_instants(verb: Verb) -> Verb:
    """Let an amendment put Instant arts into the steps that they answer."""
    if verb.name not in _ANSWERABLE:
        return verb
    return verb._replace(choices={**verb.choices, INSTANT: INSTANT_ART})
