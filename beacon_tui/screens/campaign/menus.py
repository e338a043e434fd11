"""The campaign's dialogs, for its party and for its list of fights."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import listing
from beacon_engine.model.views import Span
from beacon_engine.rules.combatant import names
from beacon_engine.verbs.adding import library_of
from beacon_saves import catalog
from beacon_saves.campaigns.campaign import Campaign
from beacon_saves.campaigns.entries import DONE, UNDER_WAY, Fight
from beacon_saves.campaigns.links import link_of, read_campaign
from beacon_saves.live_encounter import LiveEncounter

from ..combat.menus import Act, row_menu
from ..combat.session import Session
from ..dialogs import Confirm, Item, Menu
from .keys import CampaignKeymap

_FIRST = {
    "edit": "Change its numbers in a form, as after gaining a level",
    "downtime": "Rest, recover, and see what lingers",
    "drop": "Take it out of the party",
}


def add_menu(session: Session, act: Act) -> Menu:
    """The library's PCs come first. Anyone else in it can join as an ally."""
    session.live.library.refresh()
    creatures = library_of(session.history.scope())
    pcs = [name for name, fields in creatures.items() if fields.get("pc")]
    allies = [name for name, fields in creatures.items() if not fields.get("pc")]
    items = [Item("New PC…", partial(act, "create"), "in a form")]
    items += [Item(name, partial(session.do, f"add {quote(name)} pc"), "a PC") for name in pcs]
    items += [
        Item(name, partial(session.do, f"add {quote(name)} ally"), "as an ally") for name in allies
    ]
    return Menu("Who joins the party?", items)


def member_menu(session: Session, keymap: CampaignKeymap, act: Act) -> Menu:
    """The combat screen's, without what needs a fight."""
    first = [
        Item(name, partial(act, name), does, keymap.key(name)) for name, does in _FIRST.items()
    ]
    kept = set(keymap.everything) - {*_FIRST, "remove"}
    rest = [item for item in row_menu(session, act).items if item.label in kept]
    return Menu(names(session.need_targets()), [*first, *rest])


def _is_free(path: Path) -> bool:
    try:
        live = LiveEncounter(path)
    except Refusal:
        return False
    link = link_of(live)
    return not live.is_campaign and not (link and read_campaign(link, path))


def bring_in_menu(campaign: Campaign, join: Callable[[Path], None]) -> Menu:
    game, own = campaign.live.history.game, {fight.path for fight in campaign.fights}
    items = [
        Item(each.title, partial(join, each.path), f"{each.moment}  {listing(each.foes, 'and', 3)}")
        for each in catalog.listings()
        if each.game == game.name and each.path.resolve() not in own and _is_free(each.path)
    ]
    if not items:
        raise Refusal(f"You have no {game.title} encounter that is outside a campaign.")
    return Menu(f"Bring which encounter into {campaign.title}?", items)


def drop_question(fight: Fight, drop: Callable[[], None]) -> Confirm:
    said = "Its file is missing." if fight.is_missing else "It stays among your encounters."
    if fight.status == DONE:
        said += " What it carried home stays, and its recap leaves the log."
    elif fight.status == UNDER_WAY:
        said += " What it has changed will not come home."
    items = [Item("Keep it", lambda: None, key="n"), Item("Drop it", drop, key="y")]
    return Confirm(f"Drop {fight.title} from the campaign?", items, [[Span(said)]])
