"""The campaign's keys: its own, and those of the combat screen that mean something here."""

from beacon_engine.game import Game
from beacon_saves.settings import Settings

from ...keyboard.keymap import CAMPAIGN_ACTIONS, Keymap

SHARED = (
    *("down", "up", "earlier", "later", "mark", "menu", "edit", "create", "details", "keep"),
    *("clocks", "notes", "new-clock", "new-counter", "new-tag", "import", "history", "forecast"),
    *("rules", "homebrew", "sheet", "share", "theme", "command", "lookup", "palette", "help"),
    "quit",
)
_NEED_A_FIGHT = (
    *("next", "turn", "start", "finish", "reveal", "group", "ungroup", "arrive"),
    *("attack", "again"),
)
_HERE = {
    "add": "Add a PC or a lasting ally, from the library or in a form",
    "create": "Make a new PC in a form",
    "edit": "Rename the selected fight, or edit the member, as after gaining a level",
    "menu": "Open the selected fight, or list all that can be done with the member",
    "forecast": "Forecast the selected fight against the party as it stands",
    "sheet": "Write the party out as a sheet",
    "share": "Share the campaign and its fights with the players' phones, by a link or QR code",
    "quit": "Close the campaign; it is already saved",
}


class CampaignKeymap(Keymap):
    """Its own keys win over a fight's, and those that the GM has chosen win over both."""

    def __init__(self, game: Game[object], settings: Settings) -> None:
        left_out = {*_NEED_A_FIGHT, *game.fight_verbs}
        self.verbs = [name for name in game.verbs if name not in left_out]
        super().__init__(game, settings)

    def usual_keys(self) -> dict[str, str]:
        in_a_fight = super().usual_keys()
        kept = {name: in_a_fight[name] for name in (*SHARED, *self.verbs)}
        return kept | {name: key for name, (key, _) in CAMPAIGN_ACTIONS.items()}

    @property
    def everything(self) -> list[str]:
        return list(dict.fromkeys([*CAMPAIGN_ACTIONS, *SHARED, *self.verbs]))

    def help(self, name: str) -> str:
        if name in CAMPAIGN_ACTIONS:
            return CAMPAIGN_ACTIONS[name][1]
        return _HERE.get(name) or super().help(name)
