"""A campaign's fights in words: each one's row, and the pane about the selected one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from beacon_engine.model.text import clean, counted, listing
from beacon_engine.model.views import Line, Pane, Span, dim, line, text_of
from beacon_saves.campaigns.campaign import Campaign
from beacon_saves.campaigns.entries import DONE, PREPARED, UNDER_WAY, Fight

from ...lines.fitting import fit, toned
from ...lines.recap import recap_lines
from ...lines.roster_rows import ACTIVE

if TYPE_CHECKING:
    from ...fight_ratings import Rating

_STANDING = 19  # cells
_ROOM_FOR_FOES = 64


def is_to_be_rated(fight: Fight) -> bool:
    return fight.status == PREPARED and bool(fight.foes) and not fight.is_missing


def tally(fights: Sequence[Fight]) -> str:
    done = sum(fight.status == DONE for fight in fights)
    return f"Campaign · {done} of {counted(len(fights), 'fight')} done" if fights else "Campaign"


def _rated(rating: "Rating | None") -> Line:
    if rating and rating.why_not:
        return [dim("unrated")]
    if not (rating and rating.forecast.fights):
        return ()
    from ...lines.forecast import rating as word  # the screen opens without it

    return [word(rating.forecast), dim("" if rating.is_settled else "?")]


def _standing(fight: Fight, rating: "Rating | None") -> Line:
    if fight.is_missing:
        return [Span("! file missing", "bad")]
    if fight.is_owed:
        return [Span("! not carried home", "warn")]
    if fight.status == UNDER_WAY:
        return [Span(UNDER_WAY, "accent strong"), Span(f" round {fight.round}")]
    if fight.status == DONE:
        return [dim(DONE)]
    return line(f"{PREPARED}  ", _rated(rating) if fight.foes else dim("no foes"))


def row(fight: Fight, rating: "Rating | None", is_next: bool, selected: bool, width: int) -> Line:
    marks = [Span("›" if selected else " ", "accent strong")]
    marks.append(Span(f"{ACTIVE} " if is_next else "  ", "accent"))
    title = [Span(fight.title, "dim" if fight.status == DONE else "strong" if is_next else "")]
    room = width - _STANDING - 4
    title_room = min(room * 3 // 5, 40) if width >= _ROOM_FOR_FOES else room
    foes = fit([dim(f" {fight.foes}")], room - title_room)
    whole = line(marks, fit(title, title_room), foes, " ", fit(_standing(fight, rating), _STANDING))
    return toned(whole, "selected" if selected else "")


def _odds(rating: "Rating | None") -> list[Line]:
    if rating and rating.why_not:
        return [[dim(clean(rating.why_not))]]
    if not (rating and rating.forecast.fights):
        return []
    from beacon_engine.dice.odds import percent

    forecast = rating.forecast
    chances = (
        ("Party wins", forecast.party_wins),
        ("A PC goes down", forecast.pc_down),
        ("A PC dies", forecast.pc_dead),
    )
    return [
        line(_rated(rating), dim(" for today's party")),
        *(line(dim(f"{words:15}"), f"{percent(forecast.share(n)):>4}") for words, n in chances),
    ]


def _already_down(campaign: Campaign) -> list[Line]:
    """A forecast counts only those who fall in the fight, so its rating can flatter."""
    table = campaign.live.history.shown
    living = (who for who in table.combatants.values() if who.pc and not table.is_dead(who))
    down = [who.name for who in living if table.rules.state(who) != "up"]
    return [[Span(f"! Already down: {listing(down, 'and')}", "warn")]] if down else []


def about(campaign: Campaign, fight: Fight, rating: "Rating | None") -> Pane:
    foes: Line = line(dim("Against "), fight.foes) if fight.foes else [dim("No foes yet.")]
    lines: list[Line] = [foes]
    if fight.is_missing:
        lines = [
            [Span("! Its file is missing.", "bad")],
            [Span("Put it back, or drop it from the list. What it carried home stays.")],
            [dim(str(fight.path))],
        ]
    elif fight.is_owed:
        why = clean(campaign.owed.get(fight.id, ""))
        lines = [[Span("! The party lacks what it changed.", "warn")], [Span(why)]]
    elif fight.status == DONE:
        head, *rest = campaign.recap(fight) or [""]
        outcome = head.rpartition(" · ")[2]  # the pane has the title already
        lines = list(filter(text_of, recap_lines([outcome, *rest]))) or lines
    elif fight.status == UNDER_WAY:
        lines.append([dim("What it changes comes home when it is finished.")])
    elif fight.foes:
        lines += [*_odds(rating), *_already_down(campaign)]
    else:
        lines.append([dim("Open it to add some.")])
    return Pane(fight.title, lines)
