"""Until it starts, a fight holds its campaign's party and house rules as they are now."""

from attrs import evolve

from beacon_engine.history.closed_steps import command_of
from beacon_engine.history.history import History
from beacon_engine.history.running import play, table_for
from beacon_engine.history.stored_state import diff
from beacon_engine.history.stored_steps import store_step
from beacon_engine.history.timeline import touched_by
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Rebased, StoredStep
from beacon_engine.model.state import Encounter, S, order_added
from beacon_engine.model.steps import Command, Step
from beacon_engine.model.text import squash
from beacon_engine.rules.rolls_and_choices import Mode
from beacon_engine.rules.rulebook import merged
from beacon_engine.rules.table import Table
from beacon_engine.verbs.triggers.setting import arm, as_record, from_record

from .members import Seats, moved


def following(
    fight: History[S], campaign: Table[S], seats: Seats, options: dict[str, str]
) -> Rebased | None:
    """Today's party, with the preparations that touch it played again. None if nothing differs.

    `options` are the fight's own house rules, which give way to the campaign's.
    """
    base = fight.before(0)
    state = _with_the_party(fight, evolve(base, options=options), campaign, seats)
    change = diff(fight.game, base, state)
    if not change:
        return None
    changed = touched_by([StoredStep(number=0, diff=change)])
    steps = fight.steps.stored
    if not any(changed & _concerning(step) for step in steps):
        return Rebased(change)
    again: list[StoredStep] = []
    dropped: list[int] = []
    trial = fight.rewound()
    trial.apply(Rebased(change))
    for stored in steps:
        number, trial.last_number = stored["number"], stored["number"] - 1
        if not changed & _concerning(stored):
            trial.add_step(stored)
            continue
        if step := _played_again(trial, fight.steps.read(stored)):
            again.append(store_step(step))
            trial.add_step(again[-1])
        else:
            dropped.append(number)
        changed |= touched_by([stored, *again[-1:]])
    return Rebased(change, again, dropped)


def joining(
    fight: History[S], campaign: Table[S], seats: Seats, options: dict[str, str]
) -> Rebased:
    """Makes all that has been prepared the fight's beginning, with the campaign's party in it."""
    state = _with_the_party(fight, evolve(fight.encounter, options=options), campaign, seats)
    numbers = [step["number"] for step in fight.steps.stored]
    return Rebased(diff(fight.game, fight.before(0), state), dropped=numbers)


def _concerning(step: StoredStep) -> set[str]:
    """What it changed, and its targets, since it may have changed nothing of one who was away."""
    targets = command_of(step).get("args", {}).get("who")
    return touched_by([step]).union(targets if isinstance(targets, list) else ())


def _played_again(trial: History[S], step: Step) -> Step | None:
    """For those of its targets who are still there. None if it has lost its meaning."""
    command, state = step.command, trial.encounter
    if isinstance(targets := command.args.get("who"), list):
        if not (present := [key for key in targets if key in state.combatants]):
            return evolve(step, diff=[])  # kept, for when they are back
        command = evolve(command, args=command.args | {"who": present})
    try:
        return evolve(play(trial.game, state, command, step.number, step)[0], command=step.command)
    except Refusal:
        return None


def _with_the_party(
    fight: History[S], base: Encounter[S], campaign: Table[S], seats: Seats
) -> Encounter[S]:
    everyone = {key: who for key, who in base.combatants.items() if not seats.member_in(key)}
    own = {
        squash(who.name): who
        for state in (base, fight.encounter)
        for key, who in state.combatants.items()
        if not seats.member_in(key)
    }
    ids = {who.id: seats.seat_of(who.id) for who in campaign.living}
    for member in campaign.living:
        who, namesake = moved(campaign, member, ids), own.get(squash(member.name))
        if namesake and namesake.side == "party":
            continue  # added here by hand, and stands for them
        if namesake:
            who = evolve(who, name=f"{who.name[:70]} the {'PC' if who.pc else 'ally'}")
        if was := base.combatants.get(ids[member.id]):
            who = evolve(who, group=was.group, arrives=was.arrives)
        everyone[ids[member.id]] = who
    state = evolve(
        base,
        combatants={key: everyone[key] for key in sorted(everyone, key=order_added)},
        options={**base.options, **campaign.options},
        homebrew=merged(base.homebrew, campaign.homebrew),
        hushed=tuple(dict.fromkeys((*base.hushed, *campaign.hushed))),
    )
    table = table_for(fight.game, state, Command(""), 0, Mode.REPLAY)
    _bring_triggers(table, campaign, seats)
    return table.freeze()


def _bring_triggers(table: Table[S], campaign: Table[S], seats: Seats) -> None:
    """Each member's own, in place of those that they had."""
    table.triggers = {
        key: each
        for key, each in table.triggers.items()
        if not (each.owner and seats.member_in(each.owner))
    }
    for key, each in campaign.triggers.items():
        if each.owner and table.find(owner := seats.seat_of(each.owner)):
            record = as_record(campaign, each, each.owner)
            arm(table, from_record(record, each.library, owner), seats.seat_of(key))
