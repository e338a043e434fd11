"""How an open file meets others: a campaign its fights, and a fight its campaign."""

from collections.abc import Callable

from beacon_engine.history.history import Result
from beacon_engine.model.data import Data

from .errors import log_error


class Tie:
    """What keeps a file in step with others: a campaign with its fights, or a fight with its own.

    This one is a lone encounter's, and does nothing. Text that is returned is for the GM.
    """

    notice = ""
    """What there was to say as the file was opened."""

    def catch_up(self) -> str:
        """Look at the other files again."""
        return ""

    def before_a_command(self) -> str:
        return ""

    def check(self, result: Result) -> None:
        """Refuse a change that has no meaning here."""

    def after_a_change(self, result: Result) -> str:
        return ""

    def state(self, players: bool) -> Data:
        """More keys for the JSON."""
        return {}


def harmlessly(meeting: Callable[[], str]) -> str:
    """An error between two files must not keep either from opening, or hide a saved step."""
    try:
        return meeting()
    except Exception as error:
        where = log_error(error, "bringing a campaign and its fights together")
        return f"The campaign and its fights could not be brought up to date. {where}"
