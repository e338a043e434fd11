"""The campaign's keys: its own, and those of the combat screen that mean something here."""

from beacon_engine.game import Game
from beacon_saves.settings import Settings

from ...keyboard.keymap import Keymap

OWN = {
    "resume": ("space", "Resume the fight under way, or else open the next one prepared"),
    "new-fight": ("n", "Make a fight, with the party in it"),
    "bring-in": ("b", "Bring in an encounter that you already have"),
    "sooner": ("[", "Move the selected fight up the list"),
    "postpone": ("]", "Move the selected fight down the list"),
    "drop": ("x", "Take the selected fight or member off the campaign"),
    "pane": ("tab", "Go between the party and the fights"),
    "downtime": ("r", "Rest, recover, and see what lingers"),
    "night": ("P", "Forecast a whole night: play the fights still to come, one after another"),
    "recap": ("L", "The campaign's log: its fights' recaps, to copy or save"),
}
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
    """A key that the GM has chosen in the settings wins over one of the campaign's own."""

    def __init__(self, game: Game[object], settings: Settings) -> None:
        super().__init__(game, settings)
        left_out = {*_NEED_A_FIGHT, *game.fight_verbs}
        self.verbs = [name for name in game.verbs if name not in left_out]
        kept = {name: self.key(name) for name in (*SHARED, *self.verbs)}
        chosen = {key for name, key in kept.items() if name in settings.keys}
        own = {name: "" if key in chosen else key for name, (key, _) in OWN.items()}
        own |= {name: self.key(name) for name in OWN if name in settings.keys and self.key(name)}
        self._keys = {name: "" if key in own.values() else key for name, key in kept.items()} | own
        self.names = {"down": "down", "up": "up", "f1": "help"}
        self.names |= {key: name for name, key in self._keys.items() if key}

    @property
    def everything(self) -> list[str]:
        return list(dict.fromkeys([*OWN, *SHARED, *self.verbs]))

    def help(self, name: str) -> str:
        return OWN[name][1] if name in OWN else _HERE.get(name) or super().help(name)
