"""The home screen's questions for a new encounter, a new campaign, and joining one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from beacon_engine.games import GAMES
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing
from beacon_engine.model.views import dim
from beacon_saves import places
from beacon_saves.campaigns import making
from beacon_saves.catalog import Listing
from beacon_saves.encounter_file import EncounterFile
from beacon_saves.encounters.starting import prepare, who_stays_behind
from beacon_saves.opening import open_live

from ..app import BeaconApp
from .dialogs import Item, Menu, Prompt


class Making(NamedTuple):
    app: BeaconApp
    saved: Sequence[Listing]
    open: Callable[[Path], None]
    select: Callable[[Path], None]

    def _ask_game(self, games: Sequence[str], then: Callable[[str], None]) -> None:
        items = [Item(GAMES[game], partial(then, game)) for game in games]
        self.app.push_screen(Menu("Which game?", items))

    def _ask_party(self, game: str, then: Callable[[str, Path | None], None]) -> None:
        items = [
            Item(
                f"The party from {each.title}",
                partial(then, game, each.path),
                listing(each.party, "and"),
            )
            for each in self.saved
            if each.game == game and each.party and not each.is_campaign
        ]
        if items:
            nobody = Item("Nobody yet", partial(then, game, None))
            self.app.push_screen(Menu("Who starts in it?", [nobody, *items]))
        else:
            then(game, None)

    def encounter(self, games: Sequence[str]) -> None:
        self._ask_game(games, partial(self._ask_party, then=self._encounter_with))

    def _encounter_with(self, game: str, party_from: Path | None) -> None:
        def create(title: str) -> None:
            path = places.free_path(places.encounters_folder(), title)
            last = EncounterFile(party_from).history if party_from else None
            EncounterFile.create(path, prepare(title, self.app.settings, game, party_from=last))
            self.open(path)
            self.app.tell(who_stays_behind(last) if last else "", "warn")

        number = sum(not each.is_campaign for each in self.saved) + 1
        self.app.push_screen(Prompt("Title", create, f"Encounter {number}"))

    def party_on(self, saved: Listing) -> None:
        """A campaign's party goes on in a new fight of that campaign."""
        path = saved.campaign or saved.path
        campaign = next((c for c in self.saved if c.is_campaign and c.path == path), None)
        if campaign is None:
            self._encounter_with(saved.game, saved.path)
            return

        def create(title: str) -> None:
            self.open(making.new_fight(open_live(path), title, self.app.settings))

        question = f"Title of a new fight in {campaign.title}"
        self.app.push_screen(Prompt(question, create, f"Fight {len(campaign.fights) + 1}"))

    # Campaigns

    def _ask_campaign_title(self, create: Callable[[Path, str], None]) -> None:
        def done(title: str) -> None:
            create(places.free_path(places.campaigns_folder(), title), title)

        number = sum(each.is_campaign for each in self.saved) + 1
        self.app.push_screen(Prompt("Title of the campaign", done, f"Campaign {number}"))

    def campaign(self, games: Sequence[str]) -> None:
        self._ask_game(games, partial(self._ask_party, then=self._campaign_with))

    def _campaign_with(self, game: str, party_from: Path | None) -> None:
        def create(path: Path, title: str) -> None:
            last = EncounterFile(party_from).history if party_from else None
            making.create_campaign(path, title, self.app.settings, game, party_from=last)
            self.open(path)
            self.app.tell(who_stays_behind(last) if last else "", "warn")

        self._ask_campaign_title(create)

    def join(self, saved: Listing) -> None:
        if saved.is_campaign or saved.campaign:
            raise Refusal("Select an encounter that is in no campaign first.")

        def join(campaign: Path) -> None:
            self.app.tell(making.join(saved.path, open_live(campaign)))
            self.select(saved.path)

        def found(path: Path, title: str) -> None:
            self.app.tell(making.found(saved.path, path, title, self.app.settings))
            self.select(path)

        items = [
            Item(f"Join {each.title}", partial(join, each.path), listing(each.party, "and"))
            for each in self.saved
            if each.is_campaign and each.game == saved.game
        ]
        if not items:
            self._ask_campaign_title(found)
            return
        new = Item("Found a new one", partial(self._ask_campaign_title, found), "with this party")
        about = [[dim("Its party is matched with the campaign's by name.")]]
        self.app.push_screen(Menu(f"Which campaign for {saved.title}?", [*items, new], about))
