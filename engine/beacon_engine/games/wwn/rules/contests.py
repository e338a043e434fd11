"""Opposed skill checks, and who is grappling or screening whom."""

from collections.abc import Sequence

from attrs import evolve

from beacon_engine.dice.notation import plus

from ..stats import COMBAT_SKILLS, Combatant, Table
from .budgets import update_round
from .checks import check_dice, skill_level
from .conditions import helpless
from .focus_uses import first_this_round, level_of
from .health import let_go
from .modifiers import Modifier, explained, from_effects, total_of

_NIMBLE = ("str", "dex")
_DEFENDER = "valiant-defender"


def contest_roll(
    table: Table,
    who: Combatant,
    name: str,
    situation: Sequence[Modifier] = (),
    skills: Sequence[str] = ("punch",),
    scores: Sequence[str] = ("str",),
    about: Sequence[str] = (),
) -> int:
    """The one who acts rolls `check`, and whoever stands against them rolls `oppose`."""
    sheet = who.stats.sheet
    skill = max(skills, key=lambda each: skill_level(table, who, each))
    about = (*about, skill, "opposed")
    dice, why = check_dice(table, who, about)
    dice = plus(dice, skill_level(table, who, skill) + sheet.mod(*scores))
    modifiers = [*situation, *from_effects(table, who, "checks", about)]
    prompt = f"{who}, opposed {' or '.join(map(str.capitalize, scores))} check{why}"
    roll = table.roll(name, dice, who, own=True, prompt=prompt, plus_skill=who.pc)
    table.say(f"{who}'s check: {explained(roll, modifiers)}{why}.")
    return roll.total + total_of(modifiers)


def beats(who: Combatant, total: int, other: Combatant, against: int) -> bool:
    """A PC wins a tie with anyone else. Between equals, things stay as they are."""
    return total > against or (total == against and who.pc and not other.pc)


def contest(
    table: Table,
    who: Combatant,
    opponents: Sequence[Combatant],
    situation: Sequence[Modifier] = (),
    against: Sequence[Modifier] = (),
    ties_lose: bool = False,
    skills: Sequence[str] = ("punch",),
) -> bool:
    """Whether one check beats every opponent's."""
    total = contest_roll(table, who, "check", situation, skills)
    theirs = [(each, contest_roll(table, each, "oppose", against, skills)) for each in opponents]
    won = all(total > n if ties_lose else beats(who, total, other, n) for other, n in theirs)
    table.record_check("success" if won else "failure", total)
    return won


def grapplers(table: Table, victim: Combatant) -> list[Combatant]:
    if not victim.has("grappled"):
        return []
    return [who for who in table.everyone if who.stats.holds == victim.id]


def victim_of(table: Table, who: Combatant) -> Combatant | None:
    victim = table.find(who.stats.holds)
    return victim if victim and victim.has("grappled") else None


def is_grappling(table: Table, who: Combatant) -> bool:
    """Whether they hold someone, or are held."""
    return who.has("grappled") or victim_of(table, who) is not None


def take_hold(table: Table, who: Combatant | None, victim: Combatant) -> None:
    """Make WHO the victim's grappler, letting go of anyone else."""
    if not victim.has("grappled"):  # forget the grapplers of an earlier grapple
        for other in table.everyone:
            if other.stats.holds == victim.id:
                other.stats = evolve(other.stats, holds=None)
    if who and who is not victim and who.stats.holds != victim.id:
        let_go(table, who)
        who.stats = evolve(who.stats, holds=victim.id)


def target_after_screens(
    table: Table, attacker: Combatant, ward: Combatant, ignored: int = 0
) -> Combatant:
    """Whom an attack on the ward reaches: of the screens who win, the one who rolled worst."""
    screens = [
        who
        for who in table.everyone
        if who.effects and who is not attacker and _can_screen(table, who, ward, attacker)
    ][ignored:]
    if not screens:
        return ward
    total = contest_roll(table, attacker, "check", (), COMBAT_SKILLS, _NIMBLE)
    held: list[tuple[int, Combatant]] = []
    for who in screens:
        if attacker.id not in who.stats.round.screened:
            update_round(who, screened=(*who.stats.round.screened, attacker.id))
        if first_this_round(table, who, _DEFENDER, 2):
            table.say(f"{who}'s first screen of the round holds ({_DEFENDER}).")
            held.append((total, who))
            continue
        against = contest_roll(table, who, "oppose", (), COMBAT_SKILLS, _NIMBLE, ("screen",))
        if not beats(attacker, total, who, against):
            held.append((against, who))
    if not held:
        table.announce(f"{attacker} gets past the screen.", attacker, *screens)
        return ward
    _, struck = min(held, key=lambda pair: pair[0])
    table.announce(f"{struck} takes the attack meant for {ward}.", struck, ward)
    return struck


def _can_screen(table: Table, who: Combatant, ward: Combatant, attacker: Combatant) -> bool:
    screening, faced = who.effect("screening"), who.stats.round.screened
    if screening is None or screening.source != ward.id or helpless(table, who):
        return False
    return attacker.id in faced or len(faced) < most_screened(who)


def most_screened(who: Combatant) -> int:
    """How many attackers a screen can face in a round: its best combat skill."""
    best = max(0, *map(who.stats.sheet.skill_in, COMBAT_SKILLS))
    return best + bool(level_of(who, _DEFENDER))
