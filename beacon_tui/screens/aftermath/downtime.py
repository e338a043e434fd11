"""Where downtime is played: on a fight's campaign if it has one, or else on the open file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from beacon_engine.campaign.homecoming import carried
from beacon_engine.history.history import History, Result
from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Span, dim
from beacon_saves import disk
from beacon_saves.campaigns.fight import CampaignFight
from beacon_saves.campaigns.links import link_of, read_campaign
from beacon_saves.live_encounter import LiveEncounter
from beacon_saves.opening import open_live
from beacon_saves.tie import harmlessly

_ABOUT_THE_LATEST = ("undo", "redo", "answer", "cancel", "amend")


class Session(Protocol):
    """An open file, and the way in which the GM's commands reach it."""

    @property
    def live(self) -> LiveEncounter: ...

    def do(self, line: str, implied: Sequence[str] = ()) -> Result: ...


class Downtime:
    """On the open file: a campaign, or an encounter that has none."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.history: History[object] = session.live.history
        """It holds the party that the page shows."""

    def look_again(self) -> str:
        """Returns any news."""
        return ""

    def whereabouts(self) -> Span | None:
        if self.session.live.is_campaign:
            return None
        return dim("No campaign: downtime is played on this encounter.")

    def do(self, line: str, implied: list[str]) -> Result:
        return self.session.do(line, implied)

    def undo(self) -> Result:
        return self.do("undo", [])


class CampaignDowntime(Downtime):
    """On a finished fight's campaign, which is held only for as long as one command takes."""

    def __init__(self, session: Session, tie: CampaignFight) -> None:
        super().__init__(session)
        self._tie = tie
        self._path: Path | None = None  # the campaign's, once it has this fight's harm
        self._signature: disk.Signature | None = None

    def look_again(self) -> str:
        live, tie = self.session.live, self._tie
        news = harmlessly(tie.catch_up)
        link, signature = link_of(live), disk.signature(self._path) if self._path else None
        if signature and signature == self._signature and tie.is_home:
            return news
        self._signature = signature
        found = read_campaign(link, live.path) if link and tie.is_home else None
        self._path = found.path if found else None
        self.history = found.history if found else live.history
        return news

    def whereabouts(self) -> Span:
        title = self._tie.campaign_title
        if self._path:
            return Span(f"Carried home. This is the party of {title}, as it is now.", "good")
        return Span(f"! {self._trouble()} This is the party as the fight left it.", "warn")

    def _trouble(self) -> str:
        tie = self._tie
        if tie.is_home:
            return f"Carried home, but {tie.campaign_title} cannot be found now."
        why = "is in use, or cannot be written" if tie.campaign_path else "cannot be found"
        return f"Not carried home yet: {tie.campaign_title} {why}."

    def do(self, line: str, implied: list[str]) -> Result:
        seen = self.history
        self.look_again()
        if self._path is None:
            raise Refusal(f"Nothing changed: downtime waits for {self._tie.campaign_title}.")
        with open_live(self._path, write=True) as campaign:
            self.history = now = campaign.history
            has_moved = (seen.last_number, seen.pending) != (now.last_number, now.pending)
            if has_moved and line.partition(" ")[0] in _ABOUT_THE_LATEST:
                raise Refusal("The campaign has moved on since, so nothing changed. Look again.")
            return campaign.do(line, implied)

    def undo(self) -> Result:
        """With no downtime left to undo, it is the fight's own last step that goes."""
        history, link = self.history, link_of(self.session.live)
        if self._path and link and history.done and not history.pending:
            replaced, _ = history.done[-1]
            if not replaced and len(history.steps) - 1 in carried(history, link.fight).values():
                return self.session.do("undo")
        return super().undo() if self._tie.is_home else self.session.do("undo")


def downtime_for(session: Session) -> Downtime:
    tie = session.live.tie
    return CampaignDowntime(session, tie) if isinstance(tie, CampaignFight) else Downtime(session)
