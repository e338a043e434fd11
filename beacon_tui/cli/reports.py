"""Commands that read an encounter and change nothing."""

from collections.abc import Iterator

import click

from beacon_engine.model.views import Line, Span, text_of
from beacon_engine.report.players import Players
from beacon_saves.live_encounter import LiveEncounter

from .campaigns import fight_lines
from .encounters import question_text
from .output import FILE, JSON, PLAYERS, open_file, say, say_json, say_saved


def _state_lines(file: LiveEncounter, players: bool) -> Iterator[str]:
    from beacon_engine.report.at_a_glance import whose_turn

    from ..lines.players import side_lines
    from ..lines.prepared import everything_prepared
    from ..lines.roster import whole_roster

    history = file.history
    table = history.table()
    seen = Players(table) if players else table
    moment = f"round {table.round}, {table.phase}" if table.started else "not started"
    moment = "campaign" if file.is_campaign else moment
    turn = f", {whose_turn(seen.acting)}" if seen.acting else ""
    yield f"{seen.title} ({table.game.title}): {moment}{turn}"
    lines: list[Line]
    if isinstance(seen, Players):
        lines = [
            [Span("PARTY")],
            *side_lines(seen, "party"),
            [Span("FOES")],
            *side_lines(seen, "foes"),
        ]
    else:
        lines = whole_roster(table, file.is_campaign)
    yield from map(text_of, lines)
    for clock in seen.clocks:
        secret = " (secret)" if clock.secret else ""
        yield f"Clock {clock.name}: {clock.filled} of {clock.segments}{secret}"
    if not players:
        for pane in everything_prepared(table):
            yield pane.title.upper()
            yield from (f"   {text_of(each)}" for each in pane.lines)
        yield from fight_lines(file)
    if history.pending and not players:
        yield question_text(history.pending.question)


@click.command()
@FILE
@JSON
@PLAYERS
def show(file: str, as_json: bool, players: bool) -> None:
    """Print the state of an encounter, or a campaign's party and fights."""
    encounter = open_file(file)
    if as_json:
        say_json(encounter.state(players))
    else:
        for line in _state_lines(encounter, players):
            say(line)


@click.command()
@FILE
@click.argument("out", required=False, type=click.Path(readable=False))
@PLAYERS
@click.option("--short", is_flag=True, help="At most 25 lines, for the group's chat.")
def log(file: str, out: str | None, players: bool, short: bool) -> None:
    """Print a fight's recap or a campaign's log as Markdown, or write it to OUT."""
    from beacon_saves.recaps import recap_of, save_recap

    lines = recap_of(open_file(file), short=short, players=players)
    if out is None or out == "-":
        for line in lines:
            say(line)
    else:
        say_saved(f"Saved {save_recap(out, lines)}")


COMMANDS = (show, log)
