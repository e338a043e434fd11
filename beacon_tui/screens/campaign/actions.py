"""What the campaign's own keys do. The others do what they do on the combat screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from beacon_engine.model.errors import Refusal
from beacon_saves.campaigns.campaign import Campaign
from beacon_saves.campaigns.entries import DONE, Fight
from beacon_saves.opening import open_live

from ...app import BeaconApp
from ..combat import other_screens
from ..combat.session import Session
from ..dialogs import Prompt
from . import menus
from .fight_list import FightList
from .keys import CampaignKeymap


class Acting(Protocol):
    """The campaign's screen."""

    app: BeaconApp
    session: Session
    campaign: Campaign
    keymap: CampaignKeymap

    @property
    def fights(self) -> FightList: ...

    def act(self, name: str) -> None: ...

    def act_as_in_a_fight(self, name: str) -> None: ...

    def point(self, at_the_fights: bool) -> None: ...

    def open_fight(self, fight: Fight) -> None: ...

    def look_again(self) -> None: ...

    def action_close(self) -> None: ...


def _selected(screen: Acting) -> Fight:
    fight, key = screen.fights.selected, screen.keymap.key
    if fight is None:
        raise Refusal(f"There are no fights yet. {key('new-fight')} makes one.")
    if not screen.fights.has_cursor:
        raise Refusal(f"Select a fight first. {key('pane')} goes to them.")
    return fight


def _list_again(screen: Acting, select: Path | None = None) -> None:
    screen.fights.read_again()
    wanted = select.resolve() if select else None
    screen.fights.select(next((f.id for f in screen.fights.fights if f.path == wanted), ""))
    screen.point(True)


def _resume(screen: Acting) -> None:
    screen.look_again()
    if screen.fights.current is None:
        raise Refusal(f"No fight is waiting. {screen.keymap.key('new-fight')} makes one.")
    screen.open_fight(screen.fights.current)


def _enter(screen: Acting) -> None:
    if screen.fights.has_cursor:
        screen.open_fight(_selected(screen))
    else:
        screen.app.push_screen(menus.member_menu(screen.session, screen.keymap, screen.act))


def _new_fight(screen: Acting) -> None:
    from beacon_saves.campaigns.making import new_fight

    def create(title: str) -> None:
        _list_again(screen, new_fight(screen.session.live, title, screen.app.settings))
        with screen.app.guarded("opening the fight"):  # it is made, so its title is not asked again
            screen.open_fight(_selected(screen))

    default = f"Fight {len(screen.fights.fights) + 1}"
    screen.app.push_screen(Prompt("Title of the fight", create, default))


def _bring_in(screen: Acting) -> None:
    from beacon_saves.campaigns.making import join

    def bring_in(path: Path) -> None:
        screen.app.tell(join(path, screen.session.live))
        _list_again(screen, path)

    screen.app.push_screen(menus.bring_in_menu(screen.campaign, bring_in))


def _edit(screen: Acting) -> None:
    from beacon_saves.tidying import retitle

    def rename(title: str) -> None:
        retitle(fight.path, title)
        screen.look_again()
        _list_again(screen)

    if screen.fights.has_cursor:
        fight = _selected(screen)
        screen.app.push_screen(Prompt("New title of the fight", rename, fight.title))
    else:
        screen.act_as_in_a_fight("edit")


def _reorder(by: int, screen: Acting) -> None:
    screen.campaign.move(_selected(screen), by)
    _list_again(screen)


def _drop(screen: Acting) -> None:
    """Undo brings a member back, but not a fight, so that is asked first."""
    from beacon_saves.campaigns.leaving import leave

    def drop(fight: Fight) -> None:
        leave(screen.campaign, fight)
        screen.app.tell(f"{fight.title} is dropped from {screen.campaign.title}.")
        _list_again(screen)

    if screen.fights.has_cursor:
        fight = _selected(screen)
        screen.app.push_screen(menus.drop_question(fight, partial(drop, fight)))
    else:
        screen.session.do("remove", [who.id for who in screen.session.need_targets()])
        screen.app.tell(f"{screen.keymap.key('undo')} takes that back.", "dim")


def _forecast(screen: Acting) -> None:
    from ..forecast import ForecastScreen

    if (fight := _selected(screen)).status == DONE:
        raise Refusal(f"{fight.title} is over.")
    screen.app.push_screen(ForecastScreen(open_live(fight.path).history))


def _night(screen: Acting) -> None:
    from beacon_saves.nights import night_of

    from ..forecast.night import NightScreen

    screen.app.push_screen(NightScreen(screen.campaign.title, *night_of(screen.campaign)))


def _add(screen: Acting) -> None:
    screen.app.push_screen(menus.add_menu(screen.session, screen.act))


def _create(screen: Acting) -> None:
    screen.app.push_screen(other_screens.create(screen.session, extras=["pc"]))


def _downtime(screen: Acting) -> None:
    from ..aftermath import AftermathScreen

    screen.session.need_targets()
    screen.app.push_screen(AftermathScreen(screen.session))


def _help(screen: Acting) -> None:
    from .help import CampaignHelpScreen

    screen.app.push_screen(CampaignHelpScreen(screen.session.history.game, screen.keymap))


BY_NAME: dict[str, Callable[[Acting], None]] = {
    "resume": _resume,
    "menu": _enter,
    "new-fight": _new_fight,
    "bring-in": _bring_in,
    "sooner": partial(_reorder, -1),
    "postpone": partial(_reorder, 1),
    "edit": _edit,
    "drop": _drop,
    "forecast": _forecast,
    "night": _night,
    "pane": lambda screen: screen.point(not screen.fights.has_cursor),
    "add": _add,
    "create": _create,
    "downtime": _downtime,
    "help": _help,
    "quit": lambda screen: screen.action_close(),
}
