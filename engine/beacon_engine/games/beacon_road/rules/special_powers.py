"""The powers that are too irregular for a table."""

from collections.abc import Callable

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.rules import effects

from ..book import DEFENSES, Grant
from ..stats import Combatant, book
from .budgets import spend, take_stress
from .damage import heal, hurt, roll_recovery, split
from .defending import Blow, bestow_grant, choose_detail
from .powers import Use, by_the_table
from .rolls import edges_of, roll_check, told
from .wounds import afflict

RISKY = 11


def bash(use: Use) -> None:
    slam = evolve(use.power, hit=(Grant(effect="slammed", per_rating=10),))
    by_the_table(evolve(use, power=slam) if use.upgraded else use)


def stand_in_for_defense(use: Use) -> None:
    """Block or Parry with no hit on record to rework: the GM compares the total."""
    table, who = use.table, use.who
    pool, edges = who.stats.sheet.pool("skirmish", "body"), edges_of(table, who, "skirmish")
    check = roll_check(table, who, "roll", pool, edges, 0, f"{who}, {use.name}")
    table.record_check(None, check.roll.total)
    table.say(f"{check.shown} stands in for the defense, if it is higher.")


def off_hand_strike(use: Use) -> None:
    first, second = use.in_turn(2)
    if use.basic_attack(first).beaten:
        if not book(use.table).weapon[use.off_hand].light:
            use.table.warn(f"A {use.off_hand} is not a light weapon.")
        use.basic_attack(second, use.swing._replace(with_=use.off_hand, push=()))


def bolster_defense(use: Use) -> None:
    table, who = use.table, use.who
    edges = edges_of(table, who, use.action) + told(use.swing.adv, use.swing.dis)
    edges += [("pushing", 1)] * ("roll" in use.swing.push)
    pool = who.stats.sheet.pool(use.action, use.attribute)
    check = roll_check(table, who, "roll", pool, edges, RISKY, f"{who}, {use.name} vs {RISKY}")
    table.record_check(check.outcome, check.roll.total)
    table.say(f"{check.shown} vs {RISKY}, {check.verdict}.")
    if check.succeeds:
        chosen = use.swing.vs or choose_detail(table, who, "fortified", DEFENSES)
        bestow_grant(table, who, who, Grant(effect="fortified", detail=chosen), use.rating)


def _pass_on(use: Use, giver: Combatant, taker: Combatant, damage_type: str) -> None:
    """A wound, a recovery or stress, from one to the other."""
    table = use.table
    wounds = {effect.key: effect for effect in giver.effects if effect.kind == "wound"}
    chosen = choose_detail(table, use.who, use.name, [*wounds, "recovery", "stress"], "take")
    if chosen == "recovery":
        types = [damage_type] if damage_type else []
        hurt(table, taker, split(table, taker, roll_recovery(table, giver), types), use.who)
    elif chosen == "stress":
        stress = min(3, giver.stats.stress)
        take_stress(table, giver, -stress)
        take_stress(table, taker, stress)
    else:
        effects.lift(table, giver, wounds[chosen])
        afflict(table, taker, wounds[chosen])


def inhale(use: Use) -> None:
    _pass_on(use, use.targets[0], use.who, "")


def exhale(use: Use) -> None:
    if use.attack(use.targets[:1])[0].beaten:
        _pass_on(use, use.who, use.targets[0], "entropic")


def feint(use: Use) -> None:
    fooled = bool(use.attack(use.targets[:1])[0].beaten)
    swing = use.swing._replace(action="", attribute="", vs="")
    use.basic_attack(
        use.targets[0], swing._replace(adv=swing.adv + fooled, dis=swing.dis + (not fooled))
    )


def inner_flame(use: Use) -> None:
    roll = use.table.roll("healing", f"{1 + use.who.stats.sheet.tier}d4", use.who)
    use.table.say(f"Healing: {roll}.")
    for target in use.targets:
        heal(use.table, target, max(0, roll.total))
    by_the_table(use)


def interrupt(use: Use) -> None:
    table, target = use.table, use.targets[0]
    blow: Blow = use.attack([target])[0]
    if blow.beaten and blow.check.roll.total >= use.against:
        table.announce(f"{target} loses that action.", target)
        if table.started:
            spend(table, target, "act")
    else:
        if blow.beaten:
            table.record_check("miss", blow.check.roll.total)
            table.say(f"That falls short of the triggering roll of {use.against}.")
        ends = effects.with_this_turn(target) if target.begun else effects.with_the_round(table)
        if not target.has("distracted"):
            afflict(table, target, Effect("distracted", "wound", 2, source=use.who.id, ends=ends))


def cleanse(use: Use) -> None:
    target = use.targets[0]
    ills = {e.key: e for e in target.effects if e.kind in ("wound", "condition")}
    if not ills:
        raise Refusal(f"{target} has no wound or ill condition to cleanse.")
    worst_first = sorted(ills, key=lambda key: -(ills[key].level or 0))
    effects.lift(
        use.table, target, ills[choose_detail(use.table, use.who, use.name, worst_first, "take")]
    )


def advance(use: Use) -> None:
    for ally in use.targets:
        if ally is not use.who and use.table.started:
            spend(use.table, ally, "react")
    by_the_table(use)


def fog(use: Use) -> None:
    by_the_table(evolve(use, targets=list(dict.fromkeys([use.who, *use.targets]))))


def carouse(use: Use) -> None:
    sheet = use.who.stats.sheet
    if not (sheet.rating("consort") or sheet.rating("sway")):
        use.table.warn(f"carouse needs Consort 1 or Sway 1, which {use.who} lacks.")
    if not use.attack(use.targets[:1])[0].beaten:
        day = evolve(use.power.hit[0], effect="sickened")
        bestow_grant(use.table, use.who, use.who, day, use.rating)


def plasmic_darts(use: Use) -> None:
    for target in use.in_turn(max(1, use.rating)):
        use.attack([target])


def acid_arrow(use: Use) -> None:
    table = use.table
    use.attack(use.targets[:1])
    for beside in use.targets[1:2]:
        roll = table.roll(
            "splash", f"{max(1, use.rating)}d4", use.who, own=True, prompt=f"Splash on {beside}"
        )
        table.say(f"Splash: {roll}.")
        hurt(table, beside, split(table, beside, max(0, roll.total), ["chemical"]), use.who)


def priced(use: Use) -> Use:
    """The two powers whose stress cost the user can change."""
    stress = use.power.stress
    if use.name == "carouse":
        stress = max(1, stress - 2 * use.coin)
    elif use.name == "wolfbite":
        stress += use.swing.long
    return evolve(use, power=evolve(use.power, stress=stress))


SPECIAL_POWERS: dict[str, Callable[[Use], None]] = {
    "acid-arrow": acid_arrow,
    "advance": advance,
    "bash": bash,
    "block": stand_in_for_defense,
    "bolster-defense": bolster_defense,
    "carouse": carouse,
    "cleanse": cleanse,
    "exhale": exhale,
    "feint": feint,
    "fog": fog,
    "inhale": inhale,
    "inner-flame": inner_flame,
    "interrupt": interrupt,
    "off-hand-strike": off_hand_strike,
    "parry": stand_in_for_defense,
    "plasmic-darts": plasmic_darts,
}
