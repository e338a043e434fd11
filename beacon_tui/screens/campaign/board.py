"""The campaign at a glance: the party, the fights, the log, and what the cursor is on."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.geometry import Size

from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_saves.campaigns.campaign import Campaign

from ...keyboard.keymap import Keymap
from ...lines.bars import header_lines
from ...lines.panes import FRAME, stacked
from ...widgets.board import Board, Places
from ...widgets.roster import RosterView
from .fight_lines import about, tally
from .fight_list import FightList

_MOST_PARTY = 15  # lines; with more, the roster would head its rows with a fight's phases
_LEAST_FIGHTS, _LEAST_LOG = 6, 4  # rows, with the frame


class CampaignBoard(Board):
    """There is one cursor, which is either in the party or in the fights."""

    def __init__(self, campaign: Campaign, keymap: Keymap) -> None:
        super().__init__(campaign.live.history)

        def press(name: str, words: str) -> Line:
            key = keymap.key(name) or keymap.key("palette")
            return line("Press ", Span(key, "accent strong"), words)

        nobody = line("Nobody is in the party yet. ", press("add", " to add a PC."))
        self.roster = RosterView(self._table, nobody, in_campaign=True)
        self.roster.heading = "Party"
        no_fights = [
            line("No fights yet. ", press("new-fight", " to prepare one.")),
            press("bring-in", " to bring in an encounter."),
            [dim("Each opens with the party as it then stands.")],
        ]
        self.fights = FightList(campaign, no_fights)

    def compose(self) -> ComposeResult:
        yield from (self.header, self.roster, self.fights, self.log_view, *self._side_panes)

    def show(
        self,
        selected: str | None,
        marked: Collection[str] = (),
        aim: str | None = None,
        opened: Collection[str] = (),
    ) -> None:
        is_in_party = not self.fights.has_cursor or self._list is not None
        super().show(selected if is_in_party else None, marked, aim, opened)
        self.fights.redraw()

    def show_ratings(self) -> None:
        self._update()
        self.fights.redraw()

    def _panes(self) -> list[Pane]:
        fight = self.fights.selected
        if fight and self.fights.has_cursor and not self._card:
            return [about(self.fights.campaign, fight, self.fights.rating_of(fight))]
        return super()._panes()

    def _fill(self, room: Size) -> Places:
        header = header_lines(self._table, tally(self.fights.fights), self._status, room.width - 2)
        self.header.show(header)
        bar, body = room.region.split_horizontal(len(header))
        most = max(1, min(_MOST_PARTY, body.height // 2 - FRAME))
        needed = self.roster.lines_needed(body.width - 2 * FRAME, most)
        party, lower = body.split_horizontal(needed + FRAME)
        panes = self._panes() if self._card or not self._list else []
        share = 0.5 if self._card else 0.375 if panes else 0
        main, side = lower.split_vertical(lower.width - int(lower.width * share))
        self._panes_placed = 0
        places = self._place(stacked(panes, side.width, side.height) if panes else [], side)
        places |= {self.header: bar, self.roster: party}
        if self._list:
            return places | {self._list: main}
        if main.height < _LEAST_FIGHTS + _LEAST_LOG:
            return places | {self.fights: main}
        wanted = max(_LEAST_FIGHTS, main.height // 2, len(self.fights.fights) + FRAME)
        least_log = max(_LEAST_LOG, main.height // 4)
        fights, log = main.split_horizontal(min(wanted, main.height - least_log))
        return places | {self.fights: fights, self.log_view: log}
