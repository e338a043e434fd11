"""`beacon balance`, which proposes rosters and changes nothing."""

from typing import TYPE_CHECKING

import click

from beacon_engine.history.history import History
from beacon_engine.model.views import text_of

from .output import FILE, JSON, SEED, open_file, progress_bar, say, say_json

if TYPE_CHECKING:
    from beacon_engine.forecast.balancing.proposals import Answer

_NOTCHES = 100


def _search(
    history: History[object], rating: str, draw_on: tuple[str, ...], seed: int | None
) -> "Answer":
    from ..balancing import Balancer

    run = Balancer(history, rating, draw_on, seed)
    try:
        with progress_bar("Trying rosters", _NOTCHES) as reach:
            while run.answer is None:
                run.collect(wait=0.2)
                reach(int(run.progress * _NOTCHES))
    finally:
        run.cancel()
    return run.answer


@click.command()
@FILE
@click.option(
    "--rating", required=True, metavar="RATING", help="easy, fair, hard, deadly or hopeless."
)
@click.option(
    "--with",
    "draw_on",
    multiple=True,
    metavar="NAME",
    help="Draw on this creature, in place of the whole library. Give it again for more.",
)
@SEED
@JSON
def balance(
    file: str, rating: str, draw_on: tuple[str, ...], seed: int | None, as_json: bool
) -> None:
    """Propose changes to the foes that give the fight a rating. It changes nothing."""
    from beacon_engine.forecast.balancing.bands import read_rating
    from beacon_engine.forecast.balancing.proposals import Answer, why_not

    from ..lines.proposals import odds_line, roster_line, verdict

    rating, live = read_rating(rating), open_file(file)
    if live.is_campaign:
        answer = Answer(
            [], "That is a campaign. Name one of its fights, which `beacon show` lists."
        )
    elif why := why_not(live.history, bool(draw_on)):
        answer = Answer([], why)
    else:
        answer = _search(live.history, rating, draw_on, seed)
    if as_json:
        say_json(answer.as_json())
        return
    for number, proposal in enumerate(answer.proposals, 1):
        say(f"{number}. {text_of(roster_line(proposal))}")
        say(f"   {verdict(proposal)}")
        say(f"   {text_of(odds_line(proposal))}")
        for command in proposal.commands:
            say(f"     {command}")
        say()
    say(answer.why or "Nothing has changed. To take one, give its commands to `beacon do`.")


COMMANDS = (balance,)
