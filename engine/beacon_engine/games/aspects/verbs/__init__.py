"""The game's own commands."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Verbs
from beacon_engine.language.kinds import (
    AMOUNT,
    BY,
    DAMAGE,
    ONE,
    ONE_WHO,
    ROLL,
    TEXT,
    WHO,
    named,
    needed,
    number,
    one_of,
    optional,
    roll_amount,
)
from beacon_engine.rules.combatant import names

from ..book import ATTRIBUTES, MOST_MODIFIER_DICE, STRESSES
from ..rules.actions import spend_action, strike
from ..rules.rolls import Goal, roll_attribute, use_up
from ..rules.stress import heal_stress, take_stress
from ..stats import Combatant, Table

VERBS = Verbs()
ATTRIBUTE = one_of("attribute", ATTRIBUTES)
_STRESS = optional("stress", one_of("kind of stress", STRESSES), "damage, if not given")
_D4S = number(0, MOST_MODIFIER_DICE)
_MODIFIERS = (named("boost", _D4S, "d4s to add"), named("snag", _D4S, "d4s to take off"))


@VERBS.declare(
    "declare",
    "Record what someone means to do this round",
    WHO,
    needed("text", TEXT, "their intent", many="text"),
    key=Key("D"),
)
def declare(table: Table, who: Sequence[Combatant], text: str) -> None:
    intent = text.rstrip(".") or text
    for each in who:
        each.stats = evolve(each.stats, intent=intent)
        if table.started and not each.stats.in_round:
            table.warn(f"{each} has no turn this round.")
    said = f"{names(who)} {'declares' if len(who) == 1 else 'declare'}: {intent}."
    table.say(said, *who, public=all(each.side == "party" for each in who))


@VERBS.declare(
    "act",
    "Take an action; a second one costs 1 fatigue",
    optional("what", TEXT, "what they do", many="text"),
    BY,
    key=Key("x", "run"),
)
def act(table: Table, what: str = "", by: Combatant | None = None) -> None:
    who = table.actor(by)
    table.announce(f"{who} acts{f': {what}' if what else ''}.", who)
    spend_action(table, who)


@VERBS.declare(
    "attack",
    "Strike: a Strength roll's effect is the damage (our ruling)",
    WHO,
    ROLL,
    DAMAGE._replace(help="the damage, if not the roll's effect"),
    BY,
    *_MODIFIERS,
    named("attribute", ATTRIBUTE, "what to roll, if not Strength"),
    rolls=("roll", "damage"),
    key=Key("a", "aim", footer=True),
)
def attack(
    table: Table,
    who: Sequence[Combatant],
    by: Combatant | None = None,
    boost: int = 0,
    snag: int = 0,
    attribute: str = "strength",
) -> None:
    strike(table, table.actor(by), who, attribute, boost, snag)


@VERBS.declare(
    "check",
    "Roll an attribute, with any boosts and snags",
    WHO,
    needed("attribute", ATTRIBUTE, "the attribute to roll"),
    ROLL,
    *_MODIFIERS,
    named("vs", number(), "the effect that it takes to succeed"),
    rolls=("roll",),
    key=Key("o", footer=True),
)
def check(
    table: Table,
    who: Sequence[Combatant],
    attribute: str,
    boost: int = 0,
    snag: int = 0,
    vs: int | None = None,
) -> None:
    goal = None if vs is None else Goal(vs, "to succeed")
    for each in who:
        effect, shown = roll_attribute(table, each, attribute, boost, snag, goal)
        outcome = None if vs is None else "success" if effect >= vs else "failure"
        table.record_check(outcome, effect)
        about = f"{each} rolls {attribute.capitalize()}"
        against, verdict = (f" vs {vs}", f", {outcome}") if outcome else ("", "")
        told = f"{about}: {effect}" if each.side == "party" else about
        table.say(f"{about}: {shown}{against}{verdict}.", each, public=f"{told}{verdict}.")
        use_up(table, each, attribute)


@VERBS.declare(
    "contest",
    "Settle a conflict: both roll, and the higher effect wins",
    ONE_WHO,
    needed("attribute", ATTRIBUTE, "the attribute that they roll"),
    needed("rival", ONE, "who opposes them"),
    optional("against", ATTRIBUTE, "the rival's attribute, if not the same"),
    ROLL._replace(help="the totals, if rolled at the table: 9,4"),
    *_MODIFIERS,
    named("rival_boost", _D4S, "d4s to add to the rival's roll"),
    named("rival_snag", _D4S, "d4s to take off the rival's roll"),
    rolls=("roll",),
)
def contest(
    table: Table,
    who: Combatant,
    attribute: str,
    rival: Combatant,
    against: str = "",
    boost: int = 0,
    snag: int = 0,
    rival_boost: int = 0,
    rival_snag: int = 0,
) -> None:
    against = against or attribute
    ours = roll_attribute(table, who, attribute, boost, snag)
    theirs = roll_attribute(table, rival, against, rival_boost, rival_snag)
    if ours.effect == theirs.effect:
        outcome, verdict = None, "a tie"
    else:
        wins = ours.effect > theirs.effect
        outcome, verdict = "success" if wins else "failure", f"{who if wins else rival} wins"
    table.record_check(outcome, ours.effect)
    table.say(
        f"{who}'s {attribute.capitalize()} {ours.shown} against "
        f"{rival}'s {against.capitalize()} {theirs.shown}: {verdict}.",
        who,
        rival,
        public=f"{who} against {rival}: {verdict}.",
    )
    use_up(table, who, attribute)
    use_up(table, rival, against)


def _deal(
    table: Table, kind: str, who: Sequence[Combatant], amount: str, by: Combatant | None
) -> None:
    total = roll_amount(table, amount)
    for each in who:
        take_stress(table, each, kind, total, by if by is not each else None)


@VERBS.declare(
    "damage",
    "Deal damage, which counts up to a threshold",
    WHO,
    AMOUNT,
    optional(
        "type",
        Kind(TEXT.read, _STRESS.kind.suggestions),
        "fatigue; other types change nothing",
        many="list",
    ),
    BY,
    rolls=("amount",),
    key=Key("d", "aim", footer=True),
)
def damage(
    table: Table,
    who: Sequence[Combatant],
    amount: str,
    type: Sequence[str] = (),
    by: Combatant | None = None,
) -> None:
    tiring = any(len(word) > 2 and "fatigue".startswith(word.lower()) for word in type)
    _deal(table, "fatigue" if tiring else "damage", who, amount, by)


@VERBS.declare(
    "fatigue",
    "Deal fatigue, which counts up to a threshold",
    WHO,
    AMOUNT,
    BY,
    rolls=("amount",),
    key=Key("w", footer=True),
)
def fatigue(
    table: Table, who: Sequence[Combatant], amount: str, by: Combatant | None = None
) -> None:
    _deal(table, "fatigue", who, amount, by)


@VERBS.declare(
    "heal",
    "Heal damage, or fatigue",
    WHO,
    AMOUNT,
    _STRESS,
    rolls=("amount",),
    key=Key("h", footer=True),
)
def heal(table: Table, who: Sequence[Combatant], amount: str, stress: str = "damage") -> None:
    total = roll_amount(table, amount)
    for each in who:
        heal_stress(table, each, stress, total)


@VERBS.declare("rest", "Rest, to heal d6 fatigue", WHO, ROLL, rolls=("roll",))
def rest(table: Table, who: Sequence[Combatant]) -> None:
    if table.started:
        table.warn("A fight is no time to rest.")
    for each in who:
        roll = table.roll("roll", "d6", each, prompt=f"{each}, rest")
        table.say(f"{each} rests: {roll}.", each, public=f"{each} rests.")
        heal_stress(table, each, "fatigue", max(0, roll.total))
