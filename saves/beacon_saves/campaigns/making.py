"""New campaigns, new fights for them, and encounters that join them."""

from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from beacon_engine.campaign.following import joining
from beacon_engine.campaign.homecoming import places_of
from beacon_engine.campaign.members import Seats, matched_by_name, party_of
from beacon_engine.history.history import History, Result
from beacon_engine.history.stored_state import store_state
from beacon_engine.model.data import to_data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import Noted
from beacon_engine.model.state import Encounter
from beacon_engine.model.text import clean
from beacon_engine.rules.combatant import names

from .. import disk, places, recents
from ..encounters.file_format import CAMPAIGN_FORMAT, encode_record, header
from ..encounters.starting import prepare
from ..library.sheets import Sheet
from ..live_encounter import LiveEncounter
from ..settings import Settings
from .campaign import Campaign, settle
from .entries import DONE, PREPARED, status_of
from .links import HOME, ID, LINK, Link, link_of, new_id, read_campaign, way_to


def create_campaign(
    path: Path,
    title: str,
    settings: Settings,
    game: str | None = None,
    sheet: Sheet | None = None,
    party_from: History[object] | None = None,
    warn: Callable[[str], object] = lambda warning: None,
) -> None:
    """With the party of a sheet, or as an encounter left it. It never overwrites a file."""
    state = prepare(title, settings, game, None, sheet, party_from, warn)
    party = {
        key: evolve(who, arrives=None, group=None)
        for key, who in state.combatants.items()
        if who.side == "party"
    }
    if sheet and sheet.entries and not party:
        warn(f"{sheet.name} has nobody marked `pc` or `ally`, so the party is empty.")
    own = {key: each for key, each in state.triggers.items() if each.owner in party}
    campaign = Encounter(
        state.game,
        clean(title),
        state.seed,
        combatants=party,
        options=state.options,
        homebrew=state.homebrew,
        hushed=state.hushed,
        triggers=own,
    )
    disk.create(path, header(campaign, CAMPAIGN_FORMAT) + encode_record(Noted(ID, new_id())))
    recents.note_use(path)


def _link_to(campaign: LiveEncounter, fight: History[object], path: Path) -> Link:
    theirs, ours = campaign.history.game.name, fight.game.name
    if not campaign.is_campaign:
        raise Refusal(f"{campaign.path.name} is not a campaign. `beacon campaign` makes one.")
    if theirs != ours:
        raise Refusal(f"That campaign plays {theirs}, and this is {ours}.")
    members = matched_by_name(fight.table(), campaign.history.table())
    tie = Campaign(campaign)
    shared = campaign.history.encounter.options
    own = {name: value for name, value in fight.encounter.options.items() if name not in shared}
    return Link(tie.id, tie.title, way_to(campaign.path, path), new_id(), members, own)


def _introduce(campaign: LiveEncounter, fight: Path) -> None:
    """A campaign that is in use finds the fight by itself, among the recent files if need be."""
    recents.note_use(fight)
    if campaign.writes and isinstance(campaign.tie, Campaign):
        campaign.tie.catch_up(also=fight)
    else:
        settle(campaign.path, also=fight)


def new_fight(
    campaign: LiveEncounter,
    title: str,
    settings: Settings,
    sheet: Sheet | None = None,
    path: Path | None = None,
    seed: int | None = None,
    game: str | None = None,
    warn: Callable[[str], object] = lambda warning: None,
) -> Path:
    """A member takes the place of a sheet's PC of the same name."""
    path, party = path or places.free_path(places.encounters_folder(), title), campaign.history
    state = prepare(title, settings, game, seed, sheet, party, warn)
    fight = History(party.game, store_state(party.game, state))
    link = _link_to(campaign, fight, path)
    fight.apply(joining(fight, party.table(), Seats(link.members), link.options))
    disk.create(path, header(fight.encounter) + encode_record(Noted(LINK, to_data(link))))
    _introduce(campaign, path)
    return path


def _check_free_to_join(fight: LiveEncounter) -> None:
    title, link = fight.history.encounter.title, link_of(fight)
    if fight.is_campaign:
        raise Refusal(f"{title} is a campaign, and only an encounter can join one.")
    if link and read_campaign(link, fight.path):
        raise Refusal(f"{title} is already a fight of {link.title}.")


def join(path: Path, campaign: LiveEncounter) -> str:
    """Its party is matched with the campaign's by name. Returns what to tell the GM."""
    with LiveEncounter(path, write=True) as fight:
        _check_free_to_join(fight)
        history, link = fight.history, _link_to(campaign, fight.history, path)
        status, title = status_of(history), history.encounter.title
        strangers = [w for w in party_of(history.table()) if w.pc and w.id not in link.members]
        said = f"{title} has joined {link.title}"
        if status == PREPARED:
            fight.write(
                Result(
                    joining(history, campaign.history.table(), Seats(link.members), link.options)
                )
            )
            said += ", and has its party."
        elif status == DONE:
            link = evolve(link, since=history.last_number, follows=False)
            said, strangers = said + ". It is over, so the party stays as it is.", []
        else:
            began = history.steps.stored[places_of(history, "start")[-1]]["number"]
            link = evolve(link, since=began - 1, follows=False)
            said += ". What it has changed since it began goes home at `finish`."
        fight.note({LINK: to_data(link), HOME: None})
    _introduce(campaign, path)
    return said + (f" {names(strangers)} will join the party after it." if strangers else "")


def found(path: Path, campaign_path: Path, title: str, settings: Settings) -> str:
    """A campaign with this encounter's party, which the encounter joins."""
    with LiveEncounter(path, write=True) as fight:  # so that one in use is refused first
        _check_free_to_join(fight)
        history = fight.history
        if history.encounter.fight.started:  # the rest comes home at `finish`
            before = history.before(places_of(history, "start")[-1])
            history = History(history.game, store_state(history.game, before))
        create_campaign(campaign_path, title, settings, party_from=history)
    return join(path, LiveEncounter(campaign_path))
