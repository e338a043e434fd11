"""What the sharing screen shows. Players look at it to scan, so it holds nothing of the fight."""

from collections.abc import Sequence
from itertools import zip_longest

from beacon_engine.model.state import Trigger
from beacon_engine.model.views import Line, Span, dim, line

from ...app import BeaconApp
from ...keyboard.keymap import Keymap
from ...lines.fitting import fit, packed, spread, toned, width_of, wrap, wrap_all
from ...phones.addresses import LOOPBACK
from ...phones.sharing import Sharing
from ...widgets.lines_view import LinesView
from ..offers import Offers
from .code_lines import code_lines, with_a_wider_margin

_GAP, _LEAST_BESIDE, _MOST_BESIDE = 2, 26, 56


class ShareSheet(LinesView):
    """The code, with the seats beside it and the link beneath."""

    app: BeaconApp
    DEFAULT_CSS = "ShareSheet { height: 1fr; padding: 0 1; }"

    def __init__(self, sharing: Sharing, keymap: Keymap, claims: Offers) -> None:
        super().__init__()
        self._sharing, self._keymap, self._claims = sharing, keymap, claims
        self.selected: int | None = None  # among the seats

    def make_lines(self, width: int, height: int) -> Sequence[Line]:
        if not (link := self._sharing.link):
            return ()
        foot = [[Span(link[at : at + width], "strong")] for at in range(0, len(link), width)]
        height -= len(foot)
        code, instead = self._code(link, width, height)
        left = width_of(code[0]) + _GAP if code else 0
        beside = self._beside(instead, min(width - left, _MOST_BESIDE), height)
        rows = [
            line(fit(a, left) if left else (), b)
            for a, b in zip_longest(code, beside, fillvalue=())
        ]
        return [*rows, *([()] if len(rows) < height else []), *foot]

    def _code(self, link: str, width: int, height: int) -> tuple[Sequence[Line], Line]:
        """Or else why there is none."""
        if self._sharing.is_cut_off:
            return [], ()
        code = code_lines(link, self.app.settings.ascii)
        wide = width_of(code[0])
        lacks_width, lacks_height = wide + _GAP + _LEAST_BESIDE - width, len(code) - height
        if lacks_width > 0 or lacks_height > 0:
            size = self.app.size
            needs = f"{size.width + max(0, lacks_width)}×{size.height + max(0, lacks_height)}"
            why = " under the ascii setting" if self.app.settings.ascii else ""
            said = f"The QR code needs a terminal of {needs}{why}. Enlarge it, or send the link."
            return [], [Span(said, "warn")]
        has_room = lacks_width <= -4 and lacks_height <= -2
        return with_a_wider_margin(code, wide) if has_room else code, ()

    def _beside(self, instead: Line, width: int, height: int) -> list[Line]:
        """Where there is not room for all, what matters least goes first."""
        urgent = wrap_all([each for each in (self._trouble(), instead) if each], width)
        claim, said = self._claim(width), wrap(self.app.message, width) if self.app.message else []
        how = [] if urgent else wrap(self._how(), width)
        seats, trust = self._seats(width), wrap(self._trust(), width)
        for parts in (
            (urgent, how, seats, claim, trust, said),
            (urgent, seats, claim, trust, said),
            (urgent, seats, claim, said),
        ):
            rows = [row for part in parts if part for row in (*part, ())][:-1]
            if len(rows) <= height:
                return rows
        room = max(2, height - len(urgent + claim + said))
        return [*urgent, *self._seats(width, room - 1), *claim, *said][-height:]

    def _trouble(self) -> Line:
        sharing = self._sharing
        if sharing.is_cut_off:
            said = "! There is no network. Join the players' Wi-Fi or a phone's hotspot"
            return [Span(f"{said}, and the code will appear here.", "warn")]
        return [Span(f"! {sharing.news}", "warn")] if sharing.news else ()

    def _how(self) -> Line:
        sharing = self._sharing
        if sharing.host in (LOOPBACK, "localhost"):
            return [Span("Only this computer can open a link to this address.", "warn")]
        adapter = next((f" ({a.adapter})" for a in sharing.addresses if a.ip == sharing.host), "")
        more = " If it does not open, m tries another address." * (len(sharing.addresses) > 1)
        return line(f"Scan it on this computer's network{adapter}.", dim(more))

    def _seats(self, width: int, most: int | None = None) -> list[Line]:
        rows: list[Line] = []
        for place, seat in enumerate(self._sharing.room.seats):
            here = Span("● connected ", "good") if seat.connected else dim("○ away      ")
            is_selected = place == self.selected
            row = spread(line("› " if is_selected else "  ", seat.name), line(" ", here), width)
            rows.append(toned(row, "selected") if is_selected else row)
        first = max(0, (self.selected or 0) + 1 - (most or len(rows)))
        shown = rows[first:][:most]
        more = f"  +{len(rows) - len(shown)} more" if len(shown) < len(rows) else ""
        nobody = wrap([dim("None yet. A player picks a character on their phone.")], width)
        return [line(Span("Seats", "strong"), dim(more)), *(shown or nobody)]

    def _claim(self, width: int) -> list[Line]:
        claim = self._claims.head
        if claim is None or isinstance(claim, Trigger):
            return []
        keys = [
            line(Span(self._keymap.key(verb), "accent strong"), f" {verb}")
            for verb in ("accept", "dismiss")
        ]
        more = [[dim(f"+{others} more")]] if (others := len(self._claims) - 1) else []
        return [
            *wrap([Span(claim.words, "warn strong")], width),
            *packed([*keys, *more], width, "  "),
        ]

    def _trust(self) -> Line:
        what = "A player's own declarations and rolls"
        if self._sharing.room.trust:
            return line(Span("Trust is on. ", "strong"), dim(f"{what} go straight in."))
        return line(Span("Trust is off. ", "strong"), dim(f"{what} wait for your key."))
