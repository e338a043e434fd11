"""What the home screen lists: each choice's row, and its preview."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from beacon_engine.games import GAMES
from beacon_engine.history.history import History
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, counted, search
from beacon_engine.model.views import Line, Span, dim, line
from beacon_saves import disk
from beacon_saves.catalog import Listing
from beacon_saves.encounters import file_format
from beacon_saves.encounters.starting import example, example_sheet, has_set_piece
from beacon_saves.errors import report
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.opening import open_live

from ..lines.fitting import cells, fit, spread, width_of, wrap_all
from ..lines.preview import campaign_lines, preview_lines


class Choice(NamedTuple):
    """A saved encounter or campaign, a game's example, or with neither a tool."""

    title: str
    do: Callable[[], object]
    about: str = ""
    game: str = ""
    saved: Listing | None = None
    set_piece: bool = False
    before: str = ""  # its title: a campaign's fold, or whose fight it is

    @property
    def key(self) -> Path | str:
        """What it is known by when the list is made again."""
        return self.saved.path if self.saved else self.title


@lru_cache
def example_title(game: str, set_piece: bool) -> str:
    return example_sheet(game, set_piece).title or GAMES[game]


def saved_choices(
    saved: Sequence[Listing],
    unfolded: Collection[Path],
    searching: bool,
    open_: Callable[[Path], None],
) -> Iterator[Choice]:
    """A campaign's fights are left out, unless it is unfolded or they are searched."""

    def choice(each: Listing, before: str) -> Choice:
        return Choice(each.title, partial(open_, each.path), "", each.game, each, before=before)

    for each in saved:
        is_open = each.path in unfolded
        yield choice(each, ("▼ " if is_open else "▶ ") if each.is_campaign else "")
        if searching or is_open:
            before = f"{each.title} › " if searching else "    "
            yield from (choice(fight, before) for fight in each.fights)


def example_choices(
    games: Sequence[str], play: Callable[[str, bool], None]
) -> tuple[list[Choice], list[Choice]]:
    """The ready-made fights, and the set pieces."""
    examples = [
        Choice(
            f"Example: {example_title(game, False)}",
            partial(play, game, False),
            f"A fresh copy of a ready-made fight in {GAMES[game]}.",
            game,
        )
        for game in games
    ]
    set_pieces = [
        Choice(
            f"Set piece: {example_title(game, True)}",
            partial(play, game, True),
            f"A prepared fight in {GAMES[game]}, with a boss, a wave and triggers.",
            game,
            set_piece=True,
        )
        for game in filter(has_set_piece, games)
    ]
    return examples, set_pieces


def matching(query: str, choices: Sequence[Choice]) -> list[Choice]:
    by_text: dict[str, list[Choice]] = {}
    for choice in choices:
        by_text.setdefault(f"{choice.title} {GAMES.get(choice.game, '')}", []).append(choice)
    found = [choice for text in search(query, by_text) for choice in by_text[text]]
    return found if query.strip() else list(choices)


def _ago(when: float) -> str:
    seconds = time.time() - when
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // size)) >= 1:
            return f"{counted(count, unit)} ago"
    return "just now"


def row(choice: Choice, width: int) -> Line:
    """What a narrow row leaves out, the preview has."""
    game, saved = GAMES.get(choice.game, ""), choice.saved
    if saved:
        has_a_problem = any(each.problem for each in (saved, *saved.fights))
        notes = [Span(f" {saved.moment:8}", "bad" if has_a_problem else "dim")]
        if width >= 48:
            notes.insert(0, dim(f" {game if cells(game) < 13 else choice.game:12}"))
        if width >= 68:
            notes.append(dim(f" {_ago(saved.used):>14}"))
        before = fit([dim(choice.before)], min(cells(choice.before), width // 2 - 3))
        return spread(
            line(before, Span(choice.title, "" if saved.campaign else "strong")), notes, width
        )
    if game:
        kind, _, title = choice.title.partition(": ")
        both = line(dim(f"{kind}: "), game, dim(f" · {title}"))
        return both if width_of(both) <= width else fit(both[:2], width)
    return [Span(choice.title, "accent")]


@lru_cache(maxsize=32)
def _saved_history(path: Path, signature: disk.Signature) -> History[object]:
    """The signature is part of the key, so a file is read again only when it has changed."""
    return LiveEncounter(path).history


@lru_cache(maxsize=32)
def _followed_history(path: Path, signatures: tuple[disk.Signature, ...]) -> History[object]:
    """A prepared fight, with the party that its campaign has now."""
    return open_live(path).history


def _history_of(saved: Listing) -> History[object]:
    signature = disk.signature(saved.path)
    if saved.campaign and saved.moment == "prep":
        return _followed_history(saved.path, (signature, disk.signature(saved.campaign)))
    return _saved_history(saved.path, signature)


def _fights_in_words(campaign: Listing) -> list[Line]:
    """How many there are of each kind, and those that are still to be played."""
    done = [fight for fight in campaign.fights if fight.moment == "over"]
    prepared = [fight for fight in campaign.fights if fight.moment == "prep"]
    under_way = [fight for fight in campaign.fights if fight.moment not in ("over", "prep")]
    kinds = {"done": done, "under way": under_way, "prepared": prepared}
    counts = ", ".join(f"{len(fights)} {word}" for word, fights in kinds.items() if fights)
    return [
        [Span(counts or "None yet", "accent")],
        *(
            [Span(f"! {f.title}: open this to settle it", "warn")]
            for f in campaign.fights
            if f.problem
        ),
        *(line(fight.title, dim(f" · {fight.moment}")) for fight in (*under_way, *prepared)),
    ]


@lru_cache
def _example_history(game: str, set_piece: bool) -> History[object]:
    return file_format.read(example(game, set_piece=set_piece), game).history


def _preview(choice: Choice, width: int, height: int) -> Sequence[Line]:
    saved, game = choice.saved, GAMES.get(choice.game, "")
    if saved and not game:
        raise Refusal(saved.problem)
    if saved:
        top: list[Line] = [[Span(game), dim(f" · {_ago(saved.used)}")]]
        if saved.problem:
            top.append([Span(f"! {saved.problem}", "warn")])
        history = _history_of(saved)
        if saved.is_campaign:
            top[0] = line(Span("Campaign", "accent"), dim(" · "), top[0])
            return campaign_lines(history.table(), top, _fights_in_words(saved), width, height)
        return preview_lines(history, top, history.steps, width, height)
    if game:
        history = _example_history(choice.game, choice.set_piece)
        return preview_lines(history, [[Span(choice.about)]], (), width, height)
    return wrap_all([[Span(choice.about)]], width)


def preview(choice: Choice, width: int, height: int) -> Sequence[Line]:
    """It never raises, since it is made while the screen is drawn."""
    try:
        return _preview(choice, width, height)
    except Refusal as refusal:
        why = clean(str(refusal))
    except Exception as error:
        why = (choice.saved and choice.saved.problem) or report(error, "a preview")
    return wrap_all([[Span("! It cannot be shown.", "bad strong")], (), [Span(why)]], width)
