"""Declaring, acting and striking."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Verbs
from beacon_engine.language.kinds import (
    BY,
    DAMAGE,
    ROLL,
    TEXT,
    WHO,
    named,
    needed,
    optional,
)
from beacon_engine.rules.combatant import names
from beacon_engine.rules.counters import spend_use
from beacon_engine.verbs.counters import counted_name

from ..rules.actions import spend_action, strike
from ..stats import Combatant, Table
from .checks import ATTRIBUTE, MODIFIERS

VERBS = Verbs()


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
    optional(
        "what", counted_name("what"), "what they do; an art's name spends its counter", many="text"
    ),
    BY,
    key=Key("x", footer=True),
)
def act(table: Table, what: str = "", by: Combatant | None = None) -> None:
    who = table.actor(by)
    table.announce(f"{who} acts{f': {what}' if what else ''}.", who)
    spend_action(table, who)
    spend_use(table, who, what)


@VERBS.declare(
    "attack",
    "Strike: a Strength roll's effect is the damage (our ruling)",
    WHO,
    ROLL,
    DAMAGE._replace(help="the damage, if not the roll's effect"),
    BY,
    *MODIFIERS,
    named("attribute", ATTRIBUTE, "what to roll, if not Strength"),
    rolls=("roll", "damage", "dodge"),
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
