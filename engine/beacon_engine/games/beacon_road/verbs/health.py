"""Damage, healing, stress, harm and rest."""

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
from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    AMOUNT,
    BY,
    CHANGE,
    ONE_WHO,
    TEXT,
    WHO,
    named,
    needed,
    number,
    one_of,
    optional,
)
from beacon_engine.language.targets import GROUPS
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import fold, listing, pick, quoted, squash
from beacon_engine.model.views import Suggestion
from beacon_engine.rules import effects
from beacon_engine.rules.counters import after_a_rest, spend_use

from ..fields import DAMAGE_TYPE
from ..rules import damage, lingering
from ..rules.budgets import mark_box, take_stress
from ..rules.consequences import lessen_harm, suffer
from ..rules.pushing import pay_for_push
from ..rules.strikes import Swing
from ..stats import BOXES, TRAUMAS, Combatant, Harm, Table
from .consequences import ANSWERS, RESISTING, threat_from
from .rounds import SPECIAL, player_characters

VERBS = Verbs()
HARM_PLACES = {1: 2, 2: 2, 3: 1}


def _trauma(word: str, scope: Scope) -> str:
    if fold(word) in TRAUMAS:
        return fold(word)
    table = scope.table
    if squash(word) in (*GROUPS, *table.numbers, *(squash(who.name) for who in table.everyone)):
        raise Refusal(f"{quoted(word)} names someone, and is no trauma. Try {listing(TRAUMAS)}.")
    begun = [trauma for trauma in TRAUMAS if trauma.startswith(fold(word))]
    return begun[0] if len(begun) == 1 else TEXT.read(word, scope)


def _new_traumas(scope: Scope) -> list[Suggestion]:
    who = scope.table.find(scope.args.get("who"))
    return [Suggestion(each) for each in TRAUMAS if not who or each not in who.stats.traumas]


@VERBS.declare(
    "damage",
    "Deal damage, of any types",
    WHO,
    AMOUNT,
    optional("type", DAMAGE_TYPE, "a damage type", many="list"),
    *HALF_OR_DOUBLE,
    BY,
    *RESISTING,
    rolls=("amount", "resist"),
    choices=ANSWERS,
    synopsis="WHO AMOUNT [TYPE]... [half|double] [by=WHO] [box=BOX] [resist=TOTAL]",
    key=Key("d", "aim", footer=True),
    tidy=amount_words,
)
def deal_damage(
    table: Table,
    who: Sequence[Combatant],
    amount: str,
    type: Sequence[str] = (),
    by: Combatant | None = None,
    position: str = "risky",
    attribute: str = "body",
    half: bool = False,
    double: bool = False,
) -> None:
    total = roll_amount(table, amount, half, double)
    for each in who:
        threat = threat_from(by if by is not each else None, position, attribute)
        suffer(table, each, total, type, threat=threat._replace(last=each is who[-1]))


@VERBS.declare(
    "heal",
    "Restore hit points",
    WHO,
    HEALING,
    rolls=("amount",),
    key=Key("h", footer=True),
    tidy=amount_words,
)
def heal(table: Table, who: Sequence[Combatant], amount: str) -> None:
    total = roll_healing(table, amount)
    for each in who:
        damage.heal(table, each, healing_for(table, each, total))


@VERBS.declare(
    "stress", "Mark or clear a PC's stress", WHO, needed("change", CHANGE, "+N or -N"), key=Key("s")
)
def stress(table: Table, who: Sequence[Combatant], change: str) -> None:
    for each in player_characters(who, "have stress"):
        take_stress(table, each, int(change))


@VERBS.declare(
    "revive",
    "Wake a dying PC: at least 1 HP, no stress, one more trauma",
    ONE_WHO,
    needed("trauma", Kind(_trauma, _new_traumas), listing(TRAUMAS)),
)
def revive(table: Table, who: Combatant, trauma: str) -> None:
    lingering.revive(table, who, trauma)


@VERBS.declare(
    "harm",
    "Record lasting harm; level 0 rubs it out",
    WHO,
    needed("level", number(0, 4), "1 lesser, 2 moderate, 3 severe, 4 fatal"),
    needed("text", TEXT, "what it is", many="text"),
    *RESISTING,
    rolls=("resist",),
    choices=ANSWERS,
    synopsis="WHO LEVEL TEXT [box=BOX] [resist=TOTAL]",
)
def harm(
    table: Table,
    who: Sequence[Combatant],
    level: int,
    text: str,
    position: str = "risky",
    attribute: str = "body",
) -> None:
    threat = threat_from(None, position, attribute)
    for each in who:
        if level == 0:
            held = each.stats.harm
            gone = pick(text, dict.fromkeys(h.text for h in held), f"harm on {each} called")
            each.stats = evolve(each.stats, harm=tuple(h for h in held if h.text != gone))
            table.say(f"{each} is rid of {gone}.")
            continue
        bearer, left = lessen_harm(table, each, level, threat._replace(last=each is who[-1]))
        if left:
            _record_harm(table, bearer, left, text)
        else:
            table.tell(bearer, f"{bearer} avoids the harm: {text}.")


def _record_harm(table: Table, who: Combatant, level: int, text: str) -> None:
    row, held = level, who.stats.harm
    while row in HARM_PLACES and sum(h.level == row for h in held) >= HARM_PLACES[row]:
        row += 1
    who.stats = evolve(who.stats, harm=(*held, Harm(row, text)))
    spilled = f", up from {level}" if row != level else ""
    table.tell(who, f"{who} suffers level {row} harm{spilled}: {text}.")
    if row == 4:
        table.warn(f"Level 4 harm is fatal to {who}, or lasts for good, unless resisted.")


@VERBS.declare("restore", "Give back every box, as a new score does", WHO)
def restore(table: Table, who: Sequence[Combatant]) -> None:
    for each in who:
        for box in BOXES:
            each.stats = each.stats.with_boxes(box, each.stats.sheet.max_boxes(box))
        each.stats = evolve(each.stats, foresights=0)
    table.announce_all("{}: all boxes restored.", who)


@VERBS.declare(
    "rest",
    "A night's sleep: clear 1 stress, roll a recovery, and sleep off wounds",
    WHO,
    rolls=("recovery",),
)
def rest(table: Table, who: Sequence[Combatant]) -> None:
    for each in who:
        take_stress(table, each, -min(1, each.stats.stress))
        damage.roll_recovery(table, each)
        lingering.sleep_off(table, each)
        after_a_rest(table, each)


@VERBS.declare(
    "recover",
    "A recovery roll, for 1 stress",
    WHO,
    named("push", one_of("push", {"damage": "one more die"}), "one more die, for 1 more stress"),
    SPECIAL,
    rolls=("recovery",),
)
def recover(table: Table, who: Sequence[Combatant], push: str = "", special: bool = False) -> None:
    for each in who:
        take_stress(table, each, 1)
        pay_for_push(table, each, Swing(push=[push] if push else [], special=special))
        damage.roll_recovery(table, each, pushed=bool(push))


@VERBS.declare(
    "regenerate",
    "Spend a special box to end a wound, or else on a recovery roll",
    ONE_WHO,
    optional("wound", TEXT, "the wound to end"),
    rolls=("recovery",),
)
def regenerate(table: Table, who: Combatant, wound: str = "") -> None:
    if "regeneration" not in who.stats.sheet.abilities:
        table.warn(f"{who} lacks the Regeneration ability.")
    mark_box(who, "special")
    table.announce(f"{who} regenerates.", who)
    spend_use(table, who, "regeneration")
    wounds = {effect.key: effect for effect in who.effects if effect.kind == "wound"}
    if wound:
        effects.lift(table, who, wounds[pick(wound, wounds, f"wound on {who} called")])
    else:
        damage.roll_recovery(table, who)
