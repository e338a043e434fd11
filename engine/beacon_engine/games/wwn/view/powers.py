"""How a spell, an art or a power is shown: its cost, its figures, and what is left of it."""

import re

from beacon_engine.model.text import counted, listing
from beacon_engine.model.views import Move, Span, dim, line
from beacon_engine.rules.counters import counter_of

from ..book import COSTS, amounts
from ..book.powers import SPANS, Power
from ..rules import effort
from ..rules.magic.catalog import Known, lent, own, spoken
from ..stats import Combatant, Table

_EFFORT = {"scene": "Effort for the scene", "day": "Effort for the day", "held": "Effort, held"}
_LASTS = {
    "round": "this round",
    "turn": "until the next turn",
    "their-turn": "through their next turn",
    "scene": "for the scene",
    "day": "for the day",
    "held": "while held",
}


def _amount(text: str, who: Combatant | None) -> str:
    """With no user, `{level}d8` is `(level)d8`."""
    if who:
        return amounts.worked_out(text, who.stats.sheet)
    return re.sub(
        r"\{([^{}]*)\}", lambda found: found[1] if found[0] == text else f"({found[1]})", text
    )


def cost(known: Known, who: Combatant | None = None) -> str:
    power = known.power
    parts = (
        COSTS.get(power.action, "Always on"),
        _EFFORT.get(power.effort, ""),
        power.once and f"once a {power.once}",
        power.own_strain and f"{_amount(power.own_strain, who)} own Strain",
    )
    return ", ".join(filter(None, parts))


def figures(power: Power, who: Combatant | None = None) -> str:
    """What its keys do, such as `3d8 fire, Physical halves`."""

    def said(words: str, amount: str) -> str:
        return amount and words.format(_amount(amount, who))

    lasts = _LASTS[power.lasts] if power.lasts in SPANS else said("for {} rounds", power.lasts)
    gives = (power.gives, said("{}", power.strength), lasts.replace(" 1 rounds", " 1 round"))
    stops = "halves" if power.damage and power.saved == "half" else "stops it"
    parts = (
        said("attack +{}", power.attack).replace("+-", "−").replace("++", "+"),
        power.damage and f"{_amount(power.damage, who)} {power.type or 'damage'}",
        said("heals {}", power.healing),
        power.gives and " ".join(filter(None, gives)),
        power.clears and f"ends {listing(power.clears, 'and')}",
        power.save and f"{power.save.capitalize()} {stops}",
        said("{} Strain", power.strain),
        said("slays up to {} HD", power.slays_hd),
        said("at most {} HD", power.most_hd),
    )
    return ", ".join(part for part in parts if part)


def _pool(known: Known, who: Combatant) -> str:
    """What is left of what pays for it."""
    if counter := counter_of(who, known.name):
        return f"{counter.left}/{counter.max} left"
    if known.kind == "spell":
        counter = counter_of(who, effort.CASTINGS)
        return f"{counted(counter.left, 'casting')} left" if counter else ""
    if not known.power.effort:
        return ""
    lasting = known.power.effort == "held" or known.power.effort_covers
    if lasting and effort.committed_to(who, known.name):
        return "paid"
    pool = effort.pool_for(who, known.power.classes or who.stats.sheet.classes)
    return f"{effort.left_in(who, pool)} left"


def summary(known: Known, who: Combatant | None = None) -> str:
    """One line for a list: the price, what is left, and what it does."""
    power, left = known.power, _pool(known, who) if who else ""
    price = cost(known, who)
    if power.effort:
        price = price.replace(_EFFORT[power.effort], f"{power.effort} Effort")
    numbers = figures(power, who)
    does = numbers if power.damage or power.healing else power.text or numbers
    does = does or "It has no rule here."
    return f"{price}{left and f' ({left})'}: {does}"


def described(known: Known) -> str:
    """For the look-up."""
    power = known.power
    whose = listing(map(spoken, power.classes), "or").capitalize()
    level = f"level {power.level}" if known.kind == "spell" or power.level > 1 else ""
    head = ", ".join(filter(None, (whose, level)))
    sentences = (head, cost(known), figures(power))
    opening = "".join(f"{each[0].upper()}{each[1:]}. " for each in sentences if each)
    return f"{opening}{power.text}".strip()


def power_moves(table: Table, who: Combatant) -> list[Move]:
    """Those that are used, to be numbered after the attacks."""
    sheet = who.stats.sheet
    if not (sheet.spells or sheet.arts or sheet.all_powers or lent(who)):
        return []
    from ..rules.magic.using import is_friendly, needs_target

    moves = []
    for known in own(table, who):
        if known.power.action != "none":
            held = any(p.art == known.name and p.span == "held" for p in who.stats.commitments)
            power, state = known.power, Span(" held" if held else "", "good")
            dice = _amount(power.damage or power.healing, who)
            save = power.save and f", {power.save.capitalize()}"
            brief = line(state, dice and f" {dice}")
            about = line(brief, save, dim(f" · {cost(known, who)}"))
            label = Span(spoken(known.name).capitalize(), "strong")
            aim = needs_target(known), is_friendly(known)
            moves.append(Move(known.name, "power", known.name, label, about, brief, *aim))
    return moves
