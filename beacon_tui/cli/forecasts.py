"""`beacon forecast`: one fight, or a whole night."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from beacon_engine.history.history import History
from beacon_engine.model.data import Data
from beacon_engine.rules.protocols import STYLES, Style
from beacon_saves import file_names

from ..endings import complain
from .output import JSON, SEED, open_file, progress_bar, saved_names, say, say_json, say_lines

if TYPE_CHECKING:
    from ..forecasting import Forecaster

_FOR_THE_RANGE = 200  # ruthless fights beside the sensible ones


def _fights_in(files: Sequence[str]) -> list[History[object]]:
    """A campaign stands for the fights that it has left."""
    from beacon_saves.campaigns.campaign import Campaign
    from beacon_saves.nights import night_of

    histories = []
    for file in (open_file(str(path)) for typed in files for path in file_names.matches(typed)):
        if isinstance(file.tie, Campaign):
            night, notes = night_of(file.tie)
            histories += night
            for note in notes:
                complain(note)
        else:
            histories.append(file.history)
    return histories


def _played(
    histories: Sequence[History[object]], fights: int, seed: int | None, style: Style
) -> "Forecaster":
    from ..forecasting import Forecaster

    run = Forecaster(histories[0], fights, seed, style, then=histories[1:], may_fork=True)
    try:
        with progress_bar(f"Fighting, {style}", fights, eta=True) as reach:
            while not run.done:
                run.collect(wait=0.2)
                reach(run.forecast.fights)
    finally:
        run.cancel()
    return run


def _as_json(history: History[object], run: "Forecaster") -> Data:
    from beacon_engine.forecast.fights import plain_answer

    table, titles = history.table(), [each.title for each in run.encounters]
    unused = () if run.style == "plain" else history.game.tactics.unused(table)
    return (run.night.as_json(titles) if run.night.fights else run.forecast.as_json()) | {
        "tactics": run.style,
        "at_risk": [
            {"name": table.combatants[key].name, "down": down, "dead": dead}
            for key, down, dead in run.forecast.at_risk
        ],
        "unused": [{"name": who.name, "what": what} for who, what in unused],
        "why": plain_answer(table, next(iter(run.night.fights), run.forecast)) or None,
    }


def _say_sample(run: "Forecaster", kind: str) -> None:
    sample, is_night = run.sample("bad" if kind == "bad" else "typical"), len(run.encounters) > 1
    for place, chapter in enumerate(sample.chapters, 1):
        if is_night:
            say(f"Fight {place}: {chapter.title}")
        for event in chapter.events:
            say({"round": "", "turn": "  "}.get(event.tone, "    ") + event.text)
        if is_night:
            say(chapter.outcome)
            for event in chapter.afterwards:
                say(f"    {event.text}")
            say("")
    say(sample.outcome)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, shell_complete=saved_names)
@click.option(
    "--fights",
    type=click.IntRange(1, 1_000_000),
    default=1_000,
    metavar="N",
    show_default=True,
    help="How many.",
)
@click.option(
    "--tactics",
    type=click.Choice(STYLES),
    help="How well both sides play. Without it: sensible, and one fight's text adds ruthless.",
)
@click.option(
    "--sample", type=click.Choice(("typical", "bad")), help="Print one fight or night as a log."
)
@SEED
@JSON
def forecast(
    files: Sequence[str],
    fights: int,
    tactics: Style | None,
    sample: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Play the fight out many times from where it stands, and say how it goes.

    Several FILEs are fought in a row by the first one's party. A campaign means the fights that it
    has left.
    """
    from beacon_engine.forecast.fights import plain_answer

    from ..lines.forecast import forecast_lines
    from ..lines.night import night_lines

    histories = _fights_in(files)
    if sample and as_json:
        raise click.UsageError("--sample is a log to read, so it does not go with --json.")
    first, table = histories[0], histories[0].table()
    run = _played(histories, fights, seed, tactics or "sensible")
    if as_json:
        say_json(_as_json(first, run))
    elif sample:
        _say_sample(run, sample)
    elif run.night.fights:
        say_lines(night_lines([each.table() for each in histories], run.night, run.style))
    elif tactics or plain_answer(table, run.forecast):
        say_lines(forecast_lines(table, run.forecast, run.style))
    else:
        ruthless = _played(histories, min(fights, _FOR_THE_RANGE), seed, "ruthless").forecast
        say_lines(forecast_lines(table, run.forecast, run.style, ruthless))


COMMANDS = (forecast,)
