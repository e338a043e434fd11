"""What a turn and a round allow: actions, reactions and their costs, and when they come back."""

from beacon_engine.model.frozen import evolve
from beacon_engine.rules.effects import lift

from ..stats import Combatant, Table, is_elite
from .phases import PHASE_OF_ACTION, allows, titled

BUDGETS = {"standard": "standard action", "minor": "minor action", "movement": "movement"}
_FOCUS_COSTS = {"counterattack": 1, "interpose": 1}
_ONCE_A_ROUND = ("counterattack", "opportunity")
_REACTS = {
    "counterattack": "counterattacks",
    "interpose": "interposes",
    "opportunity": "takes an opportunity attack",
    "readied": "takes the readied action",
    "other": "reacts",
}


def _is_partial_surge(table: Table, who: Combatant) -> bool:
    return who.stats.surging and table.option("surge") == "partial"


def budget_left(who: Combatant, budget: str) -> int:
    return int(budget not in who.stats.spent)


def _spend(table: Table, who: Combatant, budget: str) -> None:
    # One who channeled without moving may move on releasing.
    on_release = budget == "movement" and table.phase == "release"
    if table.started and not who.begun and not on_release:
        table.warn(f"It is not {who}'s turn.")
    partial = _is_partial_surge(table, who)
    if budget_left(who, budget):
        who.stats = evolve(
            who.stats, spent=tuple(BUDGETS) if partial else (*who.stats.spent, budget)
        )
    elif partial:
        table.warn(f"A partial Surge gives {who} only one action or movement.")
    else:
        table.warn(f"{who} has no {BUDGETS[budget]} left.")


def check_phase(table: Table, who: Combatant, action: str) -> None:
    if who.pc and not allows(table, action):
        table.warn(f"{titled(action)} belongs in the {titled(PHASE_OF_ACTION[action])} phase.")


def _use_readied(who: Combatant) -> bool:
    """Use up the readied action, if its reaction has just been taken."""
    if readied := who.stats.paid[:1] == ("readied",):
        who.stats = evolve(who.stats, paid=who.stats.paid[1:])
    return readied


def take_minor_or_move(table: Table, who: Combatant, budget: str) -> None:
    if budget == "movement" or not _use_readied(who):
        _spend(table, who, budget)


def take_standard(table: Table, who: Combatant, action: str) -> None:
    """Spend the standard action, and credit the attacks that it pays for."""
    if not _use_readied(who):
        _spend(table, who, "standard")
        check_phase(table, who, action)
    elif action == "channel":
        table.warn("Channel cannot be readied.")
    if action == "full-attack":
        if action in who.stats.used:
            table.warn(f"{who} has already made a Full Attack this round.")
        who.stats = evolve(who.stats, used=(*who.stats.used, action), paid=(action, action))
    elif action in ("volley", "fight", "shove", "grapple"):
        who.stats = evolve(who.stats, paid=(action,))


def spend_mp(table: Table, who: Combatant, cost: int) -> None:
    if cost:
        had = who.stats.mp
        if cost > had:
            table.warn(f"{who} has only {had} MP.")
        who.stats = evolve(who.stats, mp=max(0, had - cost))
        table.tell(who, f"MP {had} → {who.stats.mp}.")


def reasons_against(who: Combatant, reaction: str) -> list[str]:
    """Why the rules would not allow a reaction."""
    stats, readied = who.stats, who.has("readied")
    reasons = (
        (stats.reacted, "has already reacted this turn"),
        (reaction in stats.used, f"has already used {titled(reaction)} this round"),
        (stats.focus < _FOCUS_COSTS.get(reaction, 0), "has no Focus"),
        (readied and reaction != "readied", "has an action readied, which bars other reactions"),
        (not readied and reaction == "readied", "has no action readied"),
    )
    return [why for applies, why in reasons if applies]


def react(table: Table, who: Combatant, reaction: str) -> None:
    for why in reasons_against(who, reaction):
        table.warn(f"{who} {why}.")
    stats = who.stats
    who.stats = evolve(
        who.stats,
        reacted=True,
        focus=max(0, stats.focus - _FOCUS_COSTS.get(reaction, 0)),
        used=(*stats.used, reaction) if reaction in _ONCE_A_ROUND else stats.used,
        paid=stats.paid if reaction == "interpose" else (reaction, *stats.paid),
    )
    said = f"{who} {_REACTS[reaction]}"
    cost = f": {stats.focus} → {who.stats.focus} Focus" if stats.focus != who.stats.focus else ""
    table.say(f"{said}{cost}.", who, public=f"{said}.")
    if reaction == "readied":
        who.drop(who.effect("readied"))
        forget_trigger(who)


def forget_trigger(who: Combatant) -> None:
    """The words of a readied action go with it."""
    if who.stats.readied_for and not who.has("readied"):
        who.stats = evolve(who.stats, readied_for="")


def renew_reactions(table: Table) -> None:
    """As any turn starts or ends. An attack that a reaction paid for is lost if not made."""
    for who in table.everyone:
        if who.stats.reacted or (who.stats.paid and not who.begun):
            who.stats = evolve(who.stats, reacted=False, paid=who.stats.paid if who.begun else ())


def renew_turn(who: Combatant) -> None:
    forget_trigger(who)
    stats = who.stats
    if stats.spent or stats.paid or stats.used:
        who.stats = evolve(who.stats, spent=(), paid=(), used=() if is_elite(who) else stats.used)


def renew_round(table: Table) -> None:
    for who in table.everyone:
        stats = who.stats
        acted = stats.spent or stats.paid or stats.used or stats.reacted
        if acted or stats.surges or stats.surging or stats.missed:
            who.stats = evolve(
                stats, spent=(), paid=(), used=(), reacted=False, surges=0, surging=False, missed=0
            )
        if stats.release:
            who.stats = evolve(who.stats, release="")


def drop_held_actions(table: Table, who: Combatant) -> None:
    """End channeling, defending and a readied action, as the fight ends or their bearer falls."""
    for name in ("channeling", "defending", "readied"):
        lift(table, who, who.effect(name))
    forget_trigger(who)
