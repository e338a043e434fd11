"""Who goes when: by sides or one by one, with the most alert ahead of all."""

from attrs import evolve

from beacon_engine.dice.notation import plus
from beacon_engine.model.state import Effect, Ending
from beacon_engine.rules import turns
from beacon_engine.rules.protocols import Stop

from ..stats import Combatant, Stats, Table
from .conditions import defense
from .modifiers import from_effects

SIDES = ("party", "foes")
_INDIVIDUAL, _FOES_FIRST = "individual", "foes-first"
_ASKED = "initiative-asked"


def is_individual(table: Table) -> bool:
    """A fight keeps the kind of initiative that it began with."""
    if table.started:
        return _INDIVIDUAL in table.marks
    return table.option("initiative") == _INDIVIDUAL


def sides(table: Table) -> tuple[str, ...]:
    return SIDES[::-1] if _FOES_FIRST in table.marks else SIDES


def alertness(who: Combatant) -> int:
    """Their level of Alert, or 0."""
    sheet = who.stats.sheet
    return 2 if sheet.alert else sheet.chosen_foci.get("alert", 0)


def goes_first(who: Combatant) -> bool:
    return alertness(who) == 2 or who.has("quick-on-the-draw")


def _quickness(table: Table, who: Combatant) -> int:
    """What effects, foci and arts add. Alert has its own rule, since it does not add up."""
    return sum([n for name, n in from_effects(table, who, "initiative") if name != "alert"])


def roll_initiative(table: Table) -> None:
    asked = bool(table.marks.pop(_ASKED, 0))
    if table.option("initiative") == _INDIVIDUAL:
        table.marks[_INDIVIDUAL] = 1
        for who in table.living:
            roll_own(table, who, asked)
        return
    rolls = []
    for side in SIDES:
        able = [who for who in table.everyone if who.side == side and who.stats.state == "up"]
        dex = max([who.stats.sheet.mod("dex") for who in able], default=0)
        quickest = max([_quickness(table, who) for who in able], default=0)
        dice = plus("d8", dex + quickest + any(map(alertness, able)))
        own = asked and any(who.pc for who in able)
        what = f"Initiative for the {side}"
        rolls.append(table.roll("initiative", dice, own=own, by=able, what=what, prompt=what))
    party, foes = rolls
    if foes.total > party.total:
        table.marks[_FOES_FIRST] = 1
    first = "The foes go first." if _FOES_FIRST in table.marks else "The party goes first."
    table.say(f"Initiative: party {party}, foes {foes}. {first}", public=first)


def roll_own(table: Table, who: Combatant, asked: bool = False) -> None:
    bonus = who.stats.sheet.mod("dex") + _quickness(table, who)
    roll = table.roll(
        "initiative", plus("2d8kh1" if alertness(who) else "d8", bonus), who, own=asked
    )
    who.stats = evolve(who.stats, initiative=roll.total)
    table.tell(who, f"{who}'s initiative: {roll}.")


def start(table: Table, surprised: str = "", ask: bool = False) -> None:
    """Begin the fight. If a side is surprised, the other gets a round 0 to itself."""
    if surprised and not table.started:
        caught = "party is" if surprised == "party" else "foes are"
        table.announce(f"The {caught} taken by surprise.")
        for who in table.living:
            wary = alertness(who) or defense(table, who, "immune", ("surprised",))
            if who.side == surprised and not wary:
                who.put(Effect("surprised", "condition", ends=Ending("round", round=0)))
    if ask:
        table.marks[_ASKED] = 1
    turns.start(table, 0 if surprised else 1)


def in_order(table: Table) -> list[Combatant]:
    """Everyone, in the order of their turns. Ties go to PCs, and then by the roster."""
    if is_individual(table):
        return sorted(
            table.everyone,
            key=lambda who: (not goes_first(who), -(who.stats.initiative or 0), not who.pc),
        )
    first = sides(table)[0]
    return sorted(table.everyone, key=lambda who: (not goes_first(who), who.side != first))


def next_stop(table: Table) -> Stop[Stats] | None:
    due = (
        who
        for who in in_order(table)
        if turns.is_due(table, who) and not turns.lets_another_lead(table, who)
    )
    return next((Stop(who.side, who) for who in due), None)
