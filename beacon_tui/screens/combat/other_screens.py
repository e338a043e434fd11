"""The whole screens that open over a fight. Each is imported when it is first wanted."""

from collections.abc import Callable, Sequence

from textual.screen import Screen

from beacon_engine.rules.turns import is_over

from .session import Session


def edit(session: Session) -> Screen[None]:
    from .forms import edit_form

    return edit_form(session.history, session.do, session.need_targets()[0].id)


def create(session: Session, name: str = "", extras: Sequence[str] = ()) -> Screen[None]:
    from .forms import create_form

    return create_form(session.history, session.do, name, extras)


def several(session: Session, name: str, extras: Sequence[str]) -> Screen[None]:
    from .forms import wave_form

    return wave_form(session.history, session.do, name, extras)


def details(session: Session) -> Screen[None]:
    from ..details import DetailsScreen

    return DetailsScreen(session.history.table(), session.need_targets()[0].id)


def prepared(session: Session) -> Screen[None]:
    from ..prepared import PreparedScreen

    return PreparedScreen(session.history.table())


def importer(session: Session, text: str = "") -> Screen[None]:
    from ..importing import ImportScreen

    return ImportScreen(session.live.library, text)


def history(session: Session) -> Screen[None]:
    from ..history import HistoryScreen

    return HistoryScreen(session.live)


def forecast(session: Session) -> Screen[None]:
    from ..forecast import ForecastScreen

    is_prep = not session.history.encounter.fight.started
    return ForecastScreen(session.history, (lambda: balance(session)) if is_prep else None)


def balance(session: Session) -> Screen[None]:
    from ..balance import BalanceScreen

    return BalanceScreen(session.history, session.do, session.keymap.key("undo"))


def summary(session: Session, to_campaign: Callable[[], None] | None = None) -> Screen[None]:
    """The aftermath once the fight is over, and until then its scores."""
    from ..aftermath import AftermathScreen, ScoresScreen

    if session.live.is_campaign or is_over(session.history.shown, session.history.steps):
        return AftermathScreen(session, to_campaign)
    return ScoresScreen(session.history)


def recap(session: Session) -> Screen[None]:
    from ..recap import RecapScreen

    return RecapScreen(session.live)


def lookup(session: Session) -> Screen[None]:
    from beacon_engine.report.lookup import entries

    from ..lookup import LookupScreen

    return LookupScreen(entries(session.history.game, session.history.scope().table))


def homebrew(session: Session) -> Screen[None]:
    from ..homebrew import HomebrewScreen

    return HomebrewScreen(session.history.game, session)


def help_page(session: Session) -> Screen[None]:
    from ..help import HelpScreen

    return HelpScreen(session.history.game, session.keymap)


BY_ACTION: dict[str, Callable[[Session], Screen[None]]] = {
    "edit": edit,
    "create": create,
    "details": details,
    "prepared": prepared,
    "import": importer,
    "history": history,
    "forecast": forecast,
    "balance": balance,
    "summary": summary,
    "recap": recap,
    "lookup": lookup,
    "homebrew": homebrew,
    "help": help_page,
}
