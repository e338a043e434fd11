"""Amending or retracting a step, and playing the later ones again."""

from collections.abc import Collection

from attrs import evolve

from beacon_engine.model.data import MALFORMED, Data, to_data
from beacon_engine.model.diffs import in_todays_form
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Encounter, S
from beacon_engine.model.steps import Amendment, Question, Step
from beacon_engine.rules.rolls_and_choices import Asked, Mode

from .closed_steps import check_still_open
from .running import play, run, table_for
from .timeline import Timeline
from .volley_dice import with_totals_kept


def place_of(timeline: Timeline[S], number: int) -> int:
    """The index in `steps` of the step with this number."""
    for index in reversed(range(len(timeline.steps))):
        if timeline.steps.stored[index]["number"] == number:
            return index
    latest = f" The latest is {timeline.steps[-1].number}." if timeline.steps else ""
    raise Refusal(f"There is no step {number} in force.{latest}")


def rework(timeline: Timeline[S], amendment: Amendment) -> tuple[list[Step], Encounter[S]]:
    """The steps that replace those from the amended one on, and the state that they lead to."""
    index = place_of(timeline, amendment.step)
    check_still_open(timeline.steps.stored[index:])
    old, state = timeline.steps[index:], timeline.before(index)
    stops = _play_unchanged(timeline, state, old)
    new = []
    for earlier, stop in zip(old, stops, strict=True):
        command = amendment.command if earlier is old[0] else earlier.command
        if command is None:
            continue
        if earlier is old[0]:
            command = with_totals_kept(earlier, command)
        past = _forgetting(earlier, amendment.retyped) if earlier is old[0] else earlier
        try:
            step, after = play(timeline.game, state, command, earlier.number, past)
            if amendment.keep_turns and command.verb == "next" and _stop(after) != stop:
                command = evolve(command, args=command.args | {"pinned": stop})
                step, after = play(timeline.game, state, command, earlier.number, past)
            state = after
        except Refusal as refusal:
            if earlier is old[0]:
                raise
            raise Refusal(
                f"Step {earlier.number} (`{command.text}`) would no longer make sense. "
                f"{refusal} Amend or retract it first."
            ) from refusal
        new.append(step)
    if amendment.then:
        step, state = play(timeline.game, state, amendment.then, timeline.last_number + 1)
        new.append(step)
    return new, state


def roll_to_call(
    timeline: Timeline[S], amendment: Amendment, called: Collection[str]
) -> Question | None:
    """The first roll that the tracker would make for an amendment, but the GM may want to call.

    That is one which the amendment names, or a new one which would be asked for in play.
    `called` holds the keys of those that are settled.
    """
    if amendment.command is None:
        return None
    index = place_of(timeline, amendment.step)
    step, game = timeline.steps[index], timeline.game
    command = with_totals_kept(step, amendment.command)
    earlier = _forgetting(step, amendment.retyped)

    def stops_at(key: str, asked_in_play: bool) -> bool:
        wanted = asked_in_play or key.partition("@")[0] in amendment.retyped
        return wanted and key not in step.dice and key not in called

    table = table_for(game, timeline.before(index), command, step.number, Mode.REPLAY, earlier)
    table.inputs.stops_at = stops_at
    try:
        run(game, table, command)
    except Asked as asked:
        return asked.question
    return None


def _forgetting(step: Step, rolls: tuple[str, ...]) -> Step:
    return evolve(step, dice={k: v for k, v in step.dice.items() if not k.startswith(rolls)})


def _stop(state: Encounter[S]) -> Data:
    return to_data(evolve(state.fight, marks={}))


def _play_unchanged(timeline: Timeline[S], state: Encounter[S], steps: list[Step]) -> list[Data]:
    """Where the turn stood after each step. Refuses if today's rules give another result."""
    stops = []
    for step in steps:
        try:
            again, state = play(timeline.game, state, step.command, step.number, step)
            agrees = _by_path(again) == _by_path(step)
        except (Refusal, *MALFORMED):
            agrees = False
        if not agrees:
            raise Refusal(
                f"Today's rules give another result for step {step.number}, so it cannot be "
                "played again. Use `undo`, or mend the numbers with `set`."
            )
        stops.append(_stop(state))
    return stops


def _by_path(step: Step) -> dict[tuple[str | int, ...], object]:
    return {tuple(path): new for path, _, new in in_todays_form(step.diff)}
