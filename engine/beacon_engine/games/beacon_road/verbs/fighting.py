"""Attacks, powers, and stepping in for a teammate."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verb, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ONE,
    ONE_WHO,
    ROLL,
    SOME,
    WHO,
    flag,
    list_of,
    named,
    needed,
    number,
    one_of,
    optional,
)
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Amendment, Command, Step
from beacon_engine.model.text import pick, quoted
from beacon_engine.model.views import Suggestion

from ..fields import ACTION, ATTRIBUTE, DAMAGE_TYPE, DEFENSE, WOUND
from ..rules.attacks import make_attack, pay_for_push
from ..rules.budgets import spend_by_turn
from ..rules.powers import Use, begin, by_the_table
from ..rules.special_powers import SPECIAL_POWERS, priced
from ..rules.strikes import Swing, basic_strike
from ..stats import Combatant, Table, book
from ..view.panes import power_cost
from .health import BOX

VERBS = Verbs()


def _actor(scope: Scope) -> Combatant | None:
    return scope.table.find(scope.args.get("by")) or scope.table.active


def _arms(scope: Scope) -> dict[str, str]:
    """Anyone's named attack will do here, since by= may come later in the line."""
    actor = _actor(scope)
    people = [actor, *scope.table.everyone] if actor else scope.table.everyone
    attacks = {a.name: f"{a.roll}, {a.damage}" for who in people for a in who.stats.sheet.attack}
    return attacks | {name: weapon.die for name, weapon in book(scope.table).weapon.items()}


def _own_attack_suggestions(scope: Scope) -> list[Suggestion]:
    actor = _actor(scope)
    attacks = actor.stats.sheet.attack if actor else ()
    return [Suggestion(quote(a.name), f"{a.roll} vs {a.vs.upper()}, {a.damage}") for a in attacks]


def _own_attack(word: str, scope: Scope) -> str:
    """Short for `with=`. Fewer than three letters are left for the target's name."""
    actor = _actor(scope)
    if not actor or len(word) < 3 or not word[0].isalpha():
        raise Refusal(f"{quoted(word)} is not a total, an attack or a modifier.")
    return pick(word, [attack.name for attack in actor.stats.sheet.attack], "attack")


def _known_powers(scope: Scope) -> Sequence[str]:
    users = filter(None, (_actor(scope), _bystander(scope)))
    return list(dict.fromkeys(name for who in users for name in who.stats.sheet.powers))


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
    every, actor = book(scope.table).power, _actor(scope)
    for name in dict.fromkeys([*_known_powers(scope), *sorted(every)]):
        if power := every.get(name):
            yield Suggestion(
                name, f"{power_cost(power, actor)}: {power.text}", unfinished=power.target != "self"
            )


EDGES = (
    named("adv", number(0, 20), "more advantage"),
    named("dis", number(0, 20), "more disadvantage"),
)
_PUSH = one_of(
    "push", {"roll": "advantage", "damage": "an effect die", "deadly": "both, for a special box"}
)
PUSH = (
    named("push", list_of(_PUSH), "roll or damage, for 1 stress each"),
    flag("special", "a special box pays for a push (Battleborn)"),
)
_SWING = (
    named(
        "with",
        Kind(
            lambda word, scope: pick(word, _arms(scope), "attack or weapon"),
            lambda scope: [Suggestion(quote(name), dice) for name, dice in _arms(scope).items()],
        ),
        "a named attack or a weapon",
        own_gear=True,
    ),
    named("action", ACTION, "the action rating to roll"),
    named("attribute", ATTRIBUTE, "the attribute die to roll"),
    named("vs", DEFENSE, "the defense"),
    named("type", list_of(DAMAGE_TYPE), "the damage types"),
    *EDGES,
    *PUSH,
    named("cover", one_of("cover", ("concealed", "sheltered")), "concealed or sheltered"),
    flag("charge", "advantage, for a run-up"),
    flag("flanking", "advantage, for an ally on the far side"),
    flag("piercing", "wastes the first box"),
    flag("ranged", "thrown or shot"),
    flag("long", "past the weapon's range: disadvantage"),
    flag("into-melee", "a shot at someone in melee: their defense rises"),
    flag("from-melee", "a shot while in melee: disadvantage"),
    flag("two-handed", "a spear, mattock or warhammer in both hands"),
)
_ROLLS = ("roll", "damage", "crit_damage", "resist", "block", "parry", "reroll", "slammed")
_ANSWERS = {
    "crit": Kind(
        lambda word, scope: word if word == "dice" else WOUND.read(word, scope), WOUND.suggestions
    ),
    "box": BOX,
    "negate": BOX,
    "resisted": one_of("way to resist", ("half", "all", "wound")),
    "blocker": ONE,
    "protector": ONE,
    "detail": None,
}


@VERBS.declare(
    "attack",
    "Attack one target or many: an Act, or a React out of turn",
    WHO,
    ROLL,
    DAMAGE,
    optional(
        "using",
        Kind(_own_attack, _own_attack_suggestions),
        "one of the attacker's named attacks",
        own_gear=True,
    ),
    BY,
    *_SWING,
    rolls=_ROLLS,
    choices=_ANSWERS,
    key=Key("a", "aim", footer=True),
    synopsis="WHO [ROLL [DAMAGE]] [ATTACK] [by=WHO] [with=WEAPON] [MODIFIER]...",
)
def attack(
    table: Table, who: Sequence[Combatant], by: Combatant | None = None, **said: Any
) -> None:
    said.setdefault("with_", said.pop("using", ""))
    attacker, swing = table.actor(by), Swing(**said)
    strike = basic_strike(table, attacker, swing)
    if attacker in who:
        table.warn(f"{attacker} is among their own targets.")
    if commanded := attacker.effect("commanded"):
        attacker.drop(commanded)
    else:
        spend_by_turn(table, attacker)
    make_attack(
        table, attacker, who, strike, pay_for_push(table, attacker, swing, not strike.ranged)
    )


def _hit_to_answer(scope: Scope, target: str | None) -> tuple[Step, str] | None:
    """The latest hit of this turn, and on whom."""
    for step in reversed(scope.steps):
        if step.command.verb in ("next", "turn", "start", "finish"):
            break
        for tally in step.tallies:
            if tally.kind == "hit" and target in (None, tally.who):
                return step, tally.who
    return None


def _answer_with(step: Step, target: str, **answers: list[str]) -> Amendment:
    given = step.command.given | {f"{name}@{target}": values for name, values in answers.items()}
    return Amendment(step.number, evolve(step.command, given=given))


def _bystander(scope: Scope) -> Combatant | None:
    """The selected row, where that is not the active one."""
    who = scope.table.find(scope.implied[0]) if len(scope.implied) == 1 else None
    return who if who is not scope.table.active else None


def _by_its_owner(scope: Scope, command: Command) -> Command:
    """A power that the selected one has, and the active one has not, is theirs to use."""
    owner, args, active = _bystander(scope), dict(command.args), scope.table.active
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
    """These two answer a hit, so they rework it. With no by=, whoever was hit uses them."""
    command = _by_its_owner(scope, command)
    name, by, active = command.args["name"], command.args.get("by"), scope.table.active
    if active and not by:
        command = evolve(command, args=command.args | {"by": active.id})
    if name not in ("block", "parry"):
        return command
    target = next(iter(command.args.get("who", ())), by if name == "parry" else None)
    if not (
        found := _hit_to_answer(scope, target or by) or (not target and _hit_to_answer(scope, None))
    ):
        return command
    step, target = found
    total = command.given.get("roll", ["roll"])
    return _answer_with(step, target, **{name: total, "blocker": [by or target]})


@VERBS.declare(
    "power",
    "Use a power: pay for it, roll it and apply it",
    needed("name", Kind(_power, _power_suggestions), "the power"),
    optional("who", SOME, "its targets", implied=True),
    ROLL,
    DAMAGE,
    BY._replace(active=False),
    *_SWING,
    flag("upgraded", "Bash slams"),
    named("against", number(), "for Interrupt: the roll that set it off"),
    named("coin", number(), "for Carouse: coin spent"),
    named(
        "off-hand",
        one_of("weapon", lambda scope: list(book(scope.table).weapon)),
        "for Off-Hand Strike",
    ),
    rolls=(*_ROLLS, "healing", "recovery", "splash"),
    choices={**_ANSWERS, "take": None},
    key=Key("p", footer=True),
    resolve=_block_or_parry,
    synopsis="NAME [WHO] [ROLL [DAMAGE]] [by=WHO] [MODIFIER]...",
)
def power(
    table: Table, name: str, who: Sequence[Combatant] = (), by: Combatant | None = None, **said: Any
) -> None:
    extras = {key: said.pop(key) for key in list(said) if key not in Swing._fields}
    use = Use(table, table.actor(by), name, book(table).power[name], who, Swing(**said), **extras)
    SPECIAL_POWERS.get(name, by_the_table)(begin(priced(use)))


def _step_in(scope: Scope, command: Command) -> Amendment:
    target, by = command.args["who"], command.args["by"]
    if not (found := _hit_to_answer(scope, target)):
        raise Refusal(f"{scope.table.combatants[target]} has not been hit this turn.")
    amendment = _answer_with(*found, protector=[by])
    if "resist" in command.given and amendment.command:
        step = evolve(found[0], command=amendment.command)
        return _answer_with(step, by, resist=command.given["resist"])
    return amendment


VERBS.append(
    Verb(
        "protect",
        None,
        "Take the hit that a teammate has just taken, for a React",
        (ONE_WHO, needed("by", ONE, "who steps in")),
        rolls=("resist",),
        resolve=_step_in,
        synopsis="WHO by=WHO [resist=TOTAL]",
    )
)
