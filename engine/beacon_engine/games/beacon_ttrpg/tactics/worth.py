"""What an option is likely to do for its user's side, counted in HP, and whom to aim it at."""

from collections.abc import Sequence

from beacon_engine.dice.estimates import reaches, towards
from beacon_engine.dice.notation import plus
from beacon_engine.model.state import Effect

from ..rules.attacks import attack_dice
from ..rules.harm import armor_against
from ..stats import Combatant, Table, defense, life, modifiers, rule_of, state
from .options import LASTS, Option, good_of, kit_of

AREA = 3  # how many an ability for several reaches, as there is no map
MP_WORTH = 0.2  # enough to keep MP back from what a free attack does as well
_STRESS_WORTH = 0.75  # to a PC, whom it keeps from Surging; to an NPC it is a tenth of that
_HINDERING = ("disarmed", "silenced")  # the markers that the rules act on


def allies(table: Table, who: Combatant) -> list[Combatant]:
    """Those of their side who are up, themselves included."""
    return [each for each in table.everyone if each.side == who.side and state(each) == "up"]


def chance_to_hit(table: Table, who: Combatant, option: Option, target: Combatant) -> float:
    net = option.does.accuracy
    if who.effects:
        net += sum(modifiers(table, who, "accuracy").values())
    if target.effects:
        net += sum(modifiers(table, target, "attacked").values())
        net -= int(table.option("defend")) if target.has("defending") else 0
    needed = defense(table, target, "adef" if option.does.attack == "adef" else "dodge")
    grit = who.stats.sheet.grit
    if net:
        return reaches(attack_dice(table, grit, net), needed)
    return min(max(21 + grit - needed, 0), 20) / 20


def harm(table: Table, who: Combatant, option: Option, target: Combatant) -> tuple[float, float]:
    """The harm to expect, and the chance that it puts the target out."""
    does = option.does
    lands = fully = chance_to_hit(table, who, option, target) if does.attack else 1.0
    if does.save:
        saving = plus("d20", target.stats.sheet.score(does.save))
        fully *= 1 - reaches(saving, who.stats.sheet.save_target)
    dealt = fells = 0.0
    if does.damage:
        share = {"full": lands, "half": (lands + fully) / 2, "nothing": fully}[does.saved]
        change = -armor_against(table, target, option.kind)
        if does.attack and who.effects:
            change += sum(modifiers(table, who, "damage").values())
        dealt, fells = towards(does.damage, change, life(target))
        dealt, fells = dealt * share, fells * (lands if does.saved == "full" else fully)
        if option.kind == "stress" or (
            option.kind == "discord" and table.option("discord") == "count"
        ):
            matters = target.pc and option.kind == "stress"
            dealt, fells = dealt * _STRESS_WORTH * (1 if matters else 0.1), 0
    if option.gift and not all(map(target.has, does.gives)):
        dealt -= option.gift * fully * (1 - fells)
    return dealt, fells


def worth_of_healing(who: Combatant, amount: float) -> float:
    """It matters once half of the HP are gone, and most when the next fall is the last."""
    stats = who.stats
    if stats.hp * 2 > stats.sheet.max_hp:
        return 0.15 * amount
    return amount * (1.0 if who.pc and life(who) == stats.hp else 0.5)


def worth_of_clearing(table: Table, effect: Effect | None) -> float:
    rule = effect and rule_of(table, effect.name, effect.kind)
    if not (effect and rule):
        return 0
    hindrance = 1 if effect.name in _HINDERING else 0.01 if effect.kind == "condition" else 0
    return (hindrance - good_of(rule, effect.level)) * (1 if effect.ends else LASTS)


def _good(table: Table, option: Option, ally: Combatant) -> float:
    does, good = option.does, 0.0
    if does.healing and (missing := ally.stats.sheet.max_hp - ally.stats.hp) > 0:
        good += worth_of_healing(ally, towards(does.healing, 0, missing)[0])
    if option.gift and not all(map(ally.has, does.gives)):
        good += option.gift
    if ally.effects:
        good += sum(worth_of_clearing(table, ally.effect(name)) for name in does.clears)
    return good


def ranked_foes(table: Table, who: Combatant, focused: bool) -> list[Combatant]:
    """The target first. To focus is to take the foe whose threat can be ended soonest."""
    foes = table.opponents(who)
    if len(foes) < 2:
        return foes
    if not focused:
        first = table.roll("target", f"d{min(len(foes), 1000)}").total - 1
        return foes[first:] + foes[:first]
    usual = kit_of(table, who).weapons[0]

    def gain(foe: Combatant) -> float:
        return kit_of(table, foe).threat * (harm(table, who, usual, foe)[0] + 0.01) / life(foe)

    return sorted(foes, key=gain, reverse=True)


def aim(
    table: Table, who: Combatant, option: Option, foes: Sequence[Combatant]
) -> tuple[float, Sequence[Combatant]]:
    """Its worth, and its targets. `foes` are in the order in which they are wanted."""
    does = option.does
    most, worth = AREA if does.takes_several else 1, -MP_WORTH * does.mp
    if option.friendly:
        among = [who] if does.targets == "self" else allies(table, who)
        goods = sorted(((_good(table, option, w), w) for w in among), key=lambda pair: -pair[0])
        return worth + sum(good for good, _ in goods[:most]), [ally for _, ally in goods[:most]]
    for foe in foes[:most]:
        dealt, fells = harm(table, who, option, foe)
        worth += dealt + (fells and fells * kit_of(table, foe).threat / 2)
    return worth, foes[:most]
