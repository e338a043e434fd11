"""An attack: what it is made with, what pays for it, the roll, and the reactions to it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from beacon_engine.dice.notation import plus
from beacon_engine.dice.roller import Roll
from beacon_engine.model.facts import Hit, Missed
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.rules.answering import hit_taken_for
from beacon_engine.rules.counters import spend_use
from beacon_engine.rules.effects import bestow
from beacon_engine.rules.flat_damage import bonus_working, with_bonuses

from ..book import MOST_ACCURACY, Weapon, accuracy_words
from ..stats import Combatant, Defense, Sheet, Table, book, defense, explained, modifiers, state
from .aiming import aimed_attacks
from .budgets import check_phase, react, spend_mp, take_standard
from .facts import Countered, Interposed, Maneuver, ManeuverHit, Pushed
from .harm import chance_of, hurt
from .phases import allows

SHOVES = {"push": "1 space", "prone": "knocks them down"}
_LOG_WORDS = {None: "attacks", "shove": "shoves", "grapple": "grapples"}


class Attack(NamedTuple):
    by: Combatant
    weapon: Weapon
    accuracy: int = 0  # below 0 is difficulty
    maneuver: Maneuver | None = None
    is_counterattack: bool = False
    name: str = ""  # the weapon's or spell's, whose counter it spends
    is_ability: bool = False

    @property
    def roll_name(self) -> str:
        return "counterattack" if self.is_counterattack else "roll"

    @property
    def damage_name(self) -> str:
        return "counter_damage" if self.is_counterattack else "damage"

    @property
    def against(self) -> Defense:
        return "adef" if self.weapon.aetheric else "dodge"


@lru_cache(maxsize=256)
def _sheet_weapon(dmg: str, dmg_type: str, ranged: bool, aetheric: bool) -> Weapon:
    return Weapon(damage=dmg, type=dmg_type, ranged=ranged, aetheric=aetheric)


def weapons_of(table: Table, sheet: Sheet) -> dict[str, Weapon]:
    """The sheet's own attack first, then its weapons, or else an improvised one."""
    known = book(table).weapon
    own = {name: known[name] for name in sheet.weapon if name in known}
    if sheet.dmg or not own:
        dmg = sheet.dmg or known["improvised-weapon"].damage
        name = "attack" if sheet.dmg else "improvised"
        return {name: _sheet_weapon(dmg, sheet.dmg_type, sheet.ranged, sheet.aetheric), **own}
    return own


def usual_attack(table: Table, who: Combatant, accuracy: int = 0) -> Attack:
    name, weapon = next(iter(weapons_of(table, who.stats.sheet).items()))
    return Attack(who, weapon, accuracy, name=name)


def pay_for_attack(table: Table, who: Combatant, action: str = "") -> str:
    """Use up an attack that has been paid for, or else the standard action. Returns what paid."""
    if not who.stats.paid:
        if who.pc and table.phase == "full-attack" and "standard" not in who.stats.spent:
            action = "full-attack"
        elif not action and who.pc and not (allows(table, "volley") or allows(table, "fight")):
            if table.phase != "full-attack":
                table.warn("An attack belongs in the Skirmish, Brawl or Full Attack phase.")
            action = "ability"
        take_standard(table, who, action or "ability")
    elif action and who.stats.paid[0] in ("volley", "fight"):
        check_phase(table, who, action)
    if not (paid := who.stats.paid):
        return ""
    who.stats = evolve(who.stats, paid=paid[1:])
    return paid[0]


def warn_if_disarmed(table: Table, attack: Attack) -> None:
    """What is aetheric or costs MP is taken to be a spell."""
    is_spell = attack.weapon.aetheric or attack.weapon.mp
    if attack.by.has("disarmed") and not is_spell and not attack.maneuver:
        table.warn(f"{attack.by} is disarmed, and should make no weapon attack.")


def make_attack(
    table: Table,
    attack: Attack,
    targets: Sequence[Combatant],
    land: Callable[[Combatant], None] | None = None,
) -> list[Combatant]:
    """Each target has a roll of its own. They share one roll of damage, unless more are given.

    `land` is what a hit does, in place of the weapon's damage. Returns those who were hit.
    """
    by, damage = attack.by, None
    if by.effects and not attack.is_ability:
        warn_if_disarmed(table, attack)
    spend_mp(table, by, attack.weapon.mp)
    if not attack.maneuver:
        spend_use(table, by, attack.name)
    struck = []
    for aimed_at in targets:
        target = _target(table, attack, aimed_at)
        if not _hits(table, attack, target):
            continue
        struck.append((target, table.inputs.hit))
        if land:
            land(target)
            continue
        if attack.maneuver:
            _maneuver(table, attack, target)
        if table.supplied(attack.damage_name, by) or (damage is None and not attack.maneuver):
            damage = roll_damage(table, attack)
        if damage is not None:
            hurt(table, target, damage, attack.weapon.type.lower().split("/"), by)
    for target, hit in () if attack.is_counterattack else struck:
        table.inputs.hit = hit
        if table.supplied("counterattack", target):
            _counterattack(table, target, by)
    return [target for target, _ in struck]


def _accuracy_sources(table: Table, attack: Attack, target: Combatant) -> dict[str, int]:
    """Accuracy above 0 and difficulty below, by where each comes from."""
    sources = {"": attack.accuracy + attack.weapon.accuracy}
    if attack.maneuver == "shove" and table.option("size") == "accuracy":
        sources["for Size"] = attack.by.stats.sheet.size - target.stats.sheet.size
    if attack.by.effects or target.effects:
        sources |= modifiers(table, attack.by, "accuracy")
        against = modifiers(table, target, "attacked")
        if target.has("defending"):
            against.setdefault("defending", -int(table.option("defend")))
        for name, count in against.items():
            sources[name] = sources.get(name, 0) + count
    return sources


def attack_dice(table: Table, grit: int, net: int) -> str:
    count, rule = min(abs(net), MOST_ACCURACY), table.option("accuracy")
    if not net or rule == "flat":
        return plus("d20", grit + net)
    keep = "kh1" if rule == "highest" else ""
    dice = "d6" if count == 1 else f"{count}d6{keep}"
    return f"{plus('d20', grit)}{'+' if net > 0 else '-'}{dice}"


def _hits(table: Table, attack: Attack, target: Combatant) -> bool:
    sources = _accuracy_sources(table, attack, target)
    needed = defense(table, target, attack.against)
    dice = attack_dice(table, attack.by.stats.sheet.grit, sum(sources.values()))
    roll = table.roll(
        attack.roll_name,
        dice,
        attack.by,
        own=True,
        prompt="" if table.unattended else _prompt(table, attack, target, sources),
        odds=lambda dice: f"{chance_of(dice, needed)} to hit",
    )
    hits = roll.total >= needed
    if not table.unattended:
        _report(table, attack, target, sources, roll, hits)
    return hits


def _headline(attack: Attack, target: Combatant) -> str:
    return f"{attack.by} {_LOG_WORDS[attack.maneuver]} {target}"


def _accuracy_note(sources: dict[str, int]) -> str:
    """` (1 difficulty defending)`, or nothing."""
    said = ", ".join(f"{accuracy_words(n)} {name}".strip() for name, n in sources.items() if n)
    return f" ({said})" if said else ""


def _prompt(table: Table, attack: Attack, target: Combatant, sources: dict[str, int]) -> str:
    versus = explained(table, target, attack.against)
    return f"{_headline(attack, target)}{_accuracy_note(sources)}, {versus}"


def _report(
    table: Table, attack: Attack, target: Combatant, sources: dict[str, int], roll: Roll, hits: bool
) -> None:
    by, outcome = attack.by, "hit" if hits else "miss"
    said, versus = _headline(attack, target), explained(table, target, attack.against)
    table.record_check(outcome, roll.total)
    text = f"{said}{_accuracy_note(sources)}: {roll} vs {versus}, {outcome}."
    table.say(text, by, target, public=f"{said}: {outcome}.")
    if not hits:
        table.report(Missed(target.id, by.id))
    elif attack.maneuver:
        table.report(ManeuverHit(target.id, by.id, maneuver=attack.maneuver))
    else:
        table.report(Hit(target.id, by.id))


def roll_damage(table: Table, attack: Attack) -> int:
    by, sheet = attack.by, attack.by.stats.sheet
    # With no weapon on the sheet, a player may be calling the total of one that we do not know.
    unknown = bool(attack.maneuver) or not (sheet.dmg or sheet.weapon or attack.is_ability)
    roll = table.roll(attack.damage_name, attack.weapon.damage, by, own=True, plus_skill=unknown)
    bonuses = list(modifiers(table, by, "damage").items())
    if roll.working or bonuses:
        table.say(f"Damage {roll}{bonus_working(roll.total, bonuses)}.")
    return with_bonuses(roll.total, bonuses)


def _maneuver(table: Table, attack: Attack, target: Combatant) -> None:
    by = attack.by
    if attack.maneuver == "grapple":
        for who in (target, by):
            bestow(table, who, Effect("grappled", "condition", source=by.id))
    elif table.choose("shoved", [Choice(*c) for c in SHOVES.items()], "push", target) == "prone":
        bestow(table, target, Effect("prone", "condition", source=by.id))
    else:
        table.announce(f"{target} is pushed 1 space.", target)
        table.report(Pushed(target.id, by.id))


def _target(table: Table, attack: Attack, aimed_at: Combatant) -> Combatant:
    """Whom the attack reaches: the one aimed at, or an ally who interposes."""
    earlier = aimed_attacks(table.facts) if table.inputs.numbers_hits else []
    number = 1 + sum(each.at == aimed_at.id for each in earlier)
    if not attack.is_counterattack:  # its rolls belong to the hit that it answers
        table.inputs.hit = number
    ally = table.find(table.supplied_choice("interpose", aimed_at))
    if ally:
        react(table, ally, "interpose")
        table.report(Interposed(ally.id, aimed_at.id))
        table.inputs.hit = hit_taken_for(aimed_at.id, number)
    return ally or aimed_at


def _counterattack(table: Table, who: Combatant, attacker: Combatant) -> None:
    table.report(Countered(who.id))
    if state(who) != "up":
        table.warn(f"{who} is {state(who)}, and cannot counterattack.")
        return
    react(table, who, "counterattack")
    pay_for_attack(table, who)
    make_attack(table, usual_attack(table, who)._replace(is_counterattack=True), [attacker])


def bare_handed(weapon: Weapon) -> Weapon:
    """A Shove or a Grapple goes against Dodge, whatever is held."""
    return evolve(weapon, aetheric=False, accuracy=0, mp=0)
