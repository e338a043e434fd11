"""Damage, healing, stabilizing, System Strain and rest."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.language.amounts import (
    HALF_OR_DOUBLE,
    HEALING,
    amount_words,
    healing_for,
    roll_amount,
    roll_healing,
)
from beacon_engine.language.damage_types import damage_type
from beacon_engine.language.declare import Key, Kind, Scope, Verb, Verbs
from beacon_engine.language.kinds import (
    AMOUNT,
    BY,
    CHANGE,
    ONE,
    ROLL,
    WHO,
    flag,
    named,
    needed,
    number,
    one_of,
    optional,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import quoted
from beacon_engine.rules.counters import after_a_rest
from beacon_engine.rules.effects import night_falls

from ..rules import effort, health, tending
from ..rules.checks import saving_throw
from ..rules.focus_uses import SPARED, SPARED_VERBS, SPARING
from ..rules.moments import on_rest
from ..rules.morale import suggest_morale_check
from ..stats import Combatant, Table
from .checks import SAVE
from .fighting import MOD, NONLETHAL

VERBS = Verbs()
_HARMS = ("nonlethal", "catastrophic")
_HEAL_SKILL = named("skill", number(-1, 9), "the level of Heal; -1 for none")


def _damage_type(word: str, scope: Scope) -> str:
    """Any word will do that does not begin a flag."""
    word = word.lower()
    if not word.isalpha() or any(name.startswith(word) for name in _HARMS):
        raise Refusal(f"{quoted(word)} is no damage type. Give a word such as fire, or nothing.")
    return word


@VERBS.declare(
    "damage",
    "Deal damage",
    WHO,
    AMOUNT,
    optional(
        "type",
        damage_type(Kind(_damage_type), _HARMS),
        "such as fire, poison or magic",
        many="list",
    ),
    *HALF_OR_DOUBLE,
    named("save", SAVE, "each target who makes it takes half"),
    BY,
    NONLETHAL,
    flag("catastrophic", "nobody survives 0 HP"),
    rolls=("amount", "saves"),
    key=Key("d", "aim", footer=True),
    tidy=amount_words,
)
def deal_damage(
    table: Table,
    who: Sequence[Combatant],
    amount: str,
    type: Sequence[str] = (),
    save: str = "",
    by: Combatant | None = None,
    nonlethal: bool = False,
    catastrophic: bool = False,
    half: bool = False,
    double: bool = False,
) -> None:
    if nonlethal and catastrophic:
        raise Refusal("Damage is nonlethal or catastrophic, not both.")
    harm: health.Harm = "nonlethal" if nonlethal else "catastrophic" if catastrophic else "lethal"
    total, what = roll_amount(table, amount, half, double), " ".join([*type, "damage"])
    for each in who:
        can_save = save and each.stats.state != "dead"
        saved = can_save and saving_throw(table, each, save, name="saves", about=type)
        dealt, dealer = total // 2 if saved else total, by if by is not each else None
        health.hurt(table, each, dealt, dealer, what, harm, about=type)
    suggest_morale_check(table)


@VERBS.declare(
    "heal",
    "Restore hit points; the dying get up, frail",
    WHO,
    HEALING,
    named("strain", number(0, 99), "the System Strain that it costs"),
    flag("magic", "the dying get up without frailty"),
    rolls=("amount",),
    key=Key("h", footer=True),
    tidy=amount_words,
)
def heal(
    table: Table, who: Sequence[Combatant], amount: str, strain: int = 0, magic: bool = False
) -> None:
    total = roll_healing(table, amount)
    for each in who:
        if health.can_take_strain(table, each, strain):
            tending.heal_with_strain(table, each, healing_for(table, each, total), strain, magic)


@VERBS.declare(
    "stabilize",
    "Spend the Main to stop a PC dying",
    optional("who", ONE, "the patient; if left out, whoever is nearest death"),
    ROLL,
    BY,
    flag("nokit", "no healer's kit: 2 harder"),
    _HEAL_SKILL,
    MOD,
    rolls=("roll",),
    key=Key("f"),
)
def stabilize(
    table: Table,
    who: Combatant | None = None,
    by: Combatant | None = None,
    nokit: bool = False,
    skill: int | None = None,
    mod: int = 0,
) -> None:
    dying = health.dying(table)
    who = who or max(dying, key=lambda each: each.stats.rounds_down, default=None)
    if who is None or who not in dying:
        raise Refusal(f"{f'{who} is not' if who else 'Nobody is'} dying. For wounds, use `heal`.")
    tending.stabilize(table, table.actor(by), who, nokit, skill, mod)


@VERBS.declare(
    "first-aid",
    "Heal 1d6 + Heal, for 1 System Strain",
    WHO,
    ROLL,
    BY._replace(help="the healer"),
    _HEAL_SKILL,
    rolls=("roll",),
)
def first_aid(
    table: Table, who: Sequence[Combatant], by: Combatant | None = None, skill: int | None = None
) -> None:
    if table.started:
        table.warn("First aid takes a minute, which is ten rounds of a fight.")
    tending.give_first_aid(table, by, who, skill)


@VERBS.declare(
    "strain",
    "Add or take off System Strain",
    WHO,
    needed("change", CHANGE, "+N or -N"),
    flag("forced", "past the limit it knocks them out"),
)
def strain(table: Table, who: Sequence[Combatant], change: str, forced: bool = False) -> None:
    for each in who:
        health.add_strain(table, each, int(change), forced)


@VERBS.declare("rest", "A good night: HP by level, 1 System Strain less, all Effort back", WHO)
def rest(table: Table, who: Sequence[Combatant]) -> None:
    if table.started:
        table.warn("The fight is still on. End it with `finish`.")
    table.announce_all("A night's rest for {}.", who)
    for each in who:
        if each.stats.state in ("dying", "dead"):
            table.warn(f"{each} is {each.stats.state}, and sleep does nothing.")
            continue
        if each.stats.state != "up":
            health.come_round(table, each)
        each.stats = evolve(each.stats, luck_spent=False)
        effort.end_day(table, each)
        after_a_rest(table, each)
        night_falls(table, each)
        if each.stats.strain:
            health.add_strain(table, each, -2 if _is_well_tended(table, each) else -1)
        if each.has("frail"):
            table.announce(f"{each} is frail, and does not heal.", each)
        elif each.stats.hp < each.stats.sheet.max_hp:
            health.heal(table, each, each.stats.sheet.rank)
    sleepers = [each for each in who if each.stats.state == "up"]
    for each in [each for each in table.everyone if each.stats.state == "up"]:
        on_rest.run(table, each, sleepers)


def with_sparing(verb: Verb) -> Verb:
    """Let an amendment name the focus by which someone escapes what the verb does."""
    if verb.name not in SPARED_VERBS:
        return verb
    return verb._replace(choices={**verb.choices, SPARED: one_of("focus", tuple(SPARING))})


def _is_well_tended(table: Table, who: Combatant) -> bool:
    """Whether someone of their side has Refined Restoration, and is up to give it."""
    able = (each for each in table.everyone if each.side == who.side and each.stats.state == "up")
    return any("refined-restoration" in each.stats.sheet.arts for each in able)
