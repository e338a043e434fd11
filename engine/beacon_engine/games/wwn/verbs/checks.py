"""Saves, skill checks, morale, instinct and reaction rolls."""

from collections.abc import Sequence

from beacon_engine.dice.notation import plus
from beacon_engine.language.declare import Key, Verbs
from beacon_engine.language.kinds import (
    ONE,
    ROLL,
    SOME,
    TEXT,
    WHO,
    named,
    needed,
    number,
    one_of,
    optional,
)
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing
from beacon_engine.rules.combatant import names

from ..book import SAVES, SCORES
from ..rules import morale
from ..rules.checks import is_aided, saving_throw, skill_check, skill_level
from ..rules.focus_uses import level_of
from ..rules.modifiers import explained, total_of
from ..stats import SKILLS, Combatant, Table
from .fighting import MOD, SKILL

VERBS = Verbs()
SAVE = one_of(
    "save",
    {
        "physical": "poison, disease, exhaustion",
        "evasion": "blasts, traps, sudden peril",
        "mental": "spells and assaults on the mind",
        "luck": "blind chance",
    },
)
_PERIL = one_of("peril", ("magic", "poison"))._replace(
    read=lambda word, scope: TEXT.read(word, scope).lower()
)
_ATTITUDES = (
    (2, "hostile, as far as they can be"),
    (5, "unfriendly, more than one would expect"),
    (8, "as one would expect"),
    (11, "friendly, more than one would expect"),
)
_BEST_ATTITUDE = "helpful, as far as their nature allows"


@VERBS.declare(
    "save",
    "Make a saving throw",
    WHO,
    optional("kind", SAVE, "which save; only a PC needs one"),
    ROLL,
    MOD,
    named("against", _PERIL, "magic, poison or the like, for what helps against it"),
    rolls=("roll",),
    key=Key("g"),
)
def save(
    table: Table, who: Sequence[Combatant], kind: str = "", mod: int = 0, against: str = ""
) -> None:
    if not kind and any(each.pc for each in who):
        raise Refusal(f"Say which save: {listing(SAVES)}.")
    for each in who:
        saving_throw(table, each, kind, [("mod", mod)], about=(against,))


@VERBS.declare(
    "check",
    "Make a skill check: 2d6 + skill + attribute",
    WHO,
    needed("difficulty", number(1, 99), "6 simple, 8 real, 10 expert, 12 master"),
    optional("attribute", one_of("attribute", SCORES), "whose modifier to add"),
    optional("using", one_of("skill", SKILLS), "the skill, whose level the sheet gives"),
    ROLL,
    SKILL,
    MOD,
    rolls=("roll", "aid_roll"),
    choices={"aid": ONE},
)
def check(
    table: Table,
    who: Sequence[Combatant],
    difficulty: int,
    attribute: str = "",
    using: str = "",
    skill: int | None = None,
    mod: int = 0,
) -> None:
    for each in who:
        sheet = each.stats.sheet
        own = skill_level(table, each, using) if using else 0 if each.pc else sheet.skill
        level = own if skill is None else skill
        bonus = level + (sheet.mod(attribute) if attribute else 0)
        situation = [("mod", mod)]
        if is_aided(table, each, difficulty, using):
            situation.append(("aid", 1))
        what = f"{using.capitalize() or 'skill'} check"
        skill_check(table, each, what, bonus, difficulty, situation, about=(using,))


def _able_to_check(who: Sequence[Combatant], what: str) -> list[Combatant]:
    if all(each.pc for each in who):
        raise Refusal(f"PCs never check {what}. Name someone else, such as `foes`.")
    if not (able := [each for each in who if not each.pc and each.stats.state == "up"]):
        raise Refusal(f"{names(who)}: nobody there is still up to check {what}.")
    return able


@VERBS.declare(
    "morale",
    "Roll one 2d6 for a group; whoever's ML it passes flees",
    optional("who", SOME, "the group; if left out, the one that is due, or else the foes"),
    ROLL,
    rolls=("roll",),
    key=Key("m"),
)
def check_morale(table: Table, who: Sequence[Combatant] = ()) -> None:
    side = (morale.sides_due(table) or ["foes"])[-1]
    if not (who := who or morale.still_fighting(morale.group(table, side))):
        raise Refusal("No foe is still fighting. Name who checks.")
    morale.check_morale(table, _able_to_check(who, "morale"))


@VERBS.declare(
    "instinct",
    "Roll a d10 each; at or under Instinct they act on impulse",
    WHO,
    ROLL,
    rolls=("roll",),
)
def instinct(table: Table, who: Sequence[Combatant]) -> None:
    for each in _able_to_check(who, "instinct"):
        morale.check_instinct(table, each)


@VERBS.declare(
    "attitude",
    "Make a reaction roll: how strangers take to the party",
    optional("who", SOME, "who reacts, or the PC who greets them"),
    ROLL,
    named("by", ONE, "who greets them, and adds a Cha modifier"),
    MOD,
    rolls=("roll",),
)
def attitude(
    table: Table, who: Sequence[Combatant] = (), by: Combatant | None = None, mod: int = 0
) -> None:
    greeters = [by] if by else [each for each in who if each.pc]
    charm = max((each.stats.sheet.mod("cha") for each in greeters), default=0)
    roll = table.roll("roll", plus("2d6", charm), prompt="Reaction")
    is_liked = any(each.side == "party" and level_of(each, "well-met") for each in table.living)
    situation = [("mod", mod), ("well-met", int(is_liked))]
    total = roll.total + total_of(situation)
    table.record_check(None, total)
    mood = next((mood for most, mood in _ATTITUDES if total <= most), _BEST_ATTITUDE)
    strangers = [each for each in who if not each.pc]
    of = f" of {names(strangers)}" if strangers else ""
    table.say(f"Reaction{of}: {explained(roll, situation)}, {mood}.")
