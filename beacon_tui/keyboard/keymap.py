"""Which key does what in a fight or a campaign: the app's own actions, and each game's verbs."""

from collections.abc import Container, Iterator

from beacon_engine.game import Game
from beacon_engine.games import every_game
from beacon_engine.model.errors import Refusal
from beacon_engine.model.patterns import regex
from beacon_engine.model.text import quoted, unknown
from beacon_saves.settings import Settings

PREPARING = {
    "triggers": ("J", "Set a trigger, or change or forget one"),
    "clocks": ("Y", "Tick a clock or spend a counter, or make one"),
    "briefing": ("B", "Edit the encounter's brief"),
    "notes": ("", "Edit the notes on the selected combatant"),
    "wave": ("", "Hold the selected rows back, to arrive later"),
    "new-clock": ("", "Make a clock, secret or not"),
    "new-counter": ("", "Give the selected rows a counter of limited uses"),
    "new-tag": ("", "Tag the selected rows with any text, secret or not"),
}
ACTIONS = {
    "advance": ("space", "Begin the fight, or go to the next turn"),
    "down": ("j", "Select the row below (or ↓)"),
    "up": ("k", "Select the row above (or ↑)"),
    "expand": ("right", "Open a group's row, to give each member a row"),
    "collapse": ("left", "Close a group's rows into one"),
    "member": ("tab", "Select the next member of the group"),
    "earlier": ("<", "Scroll the log back"),
    "later": (">", "Scroll the log forward"),
    "mark": ("v", "Mark the row, or a whole closed group, as one of several targets"),
    "menu": ("enter", "All that can be done with the row"),
    "rework": ("b", "React: what anyone can still do about the last hits"),
    "edit": ("e", "Edit the selected combatant in a form"),
    "create": ("N", "Make a new combatant in a form"),
    "details": ("i", "Everything about the selected combatant"),
    "prepared": ("P", "What is coming up, with the brief and all notes"),
    "keep": ("K", "Keep the selected combatant in the library"),
    **PREPARING,
    "homebrew": ("Z", "Make or change your own powers, weapons, wounds, conditions and boons"),
    "import": ("I", "Import creatures from a file or pasted text"),
    "history": ("H", "History: amend, retract or go back to any step"),
    "forecast": ("F", "Forecast how the fight will go"),
    "balance": ("%", "Build to a difficulty: three rosters of foes for the rating that you pick"),
    "summary": ("M", "Damage dealt and taken; after the fight, its aftermath"),
    "recap": ("=", "Recap for the group's chat or your notes, to copy or save"),
    "share": ("@", "Share the fight with the players' phones, by a link or QR code"),
    "rules": ("O", "House rules"),
    "sheet": ("W", "Write the encounter out as a sheet"),
    "copy": ("S", "Save a copy, and play on in it"),
    "theme": ("T", "Next colour theme"),
    "command": (":", "Type any command"),
    "lookup": ("/", "Look up a rule"),
    "palette": ("ctrl+p", "Find any action or command"),
    "help": ("?", "Help (or F1)"),
    "campaign": ("Q", "Close the fight, and go to its campaign"),
    "quit": ("q", "Close the encounter; it is already saved"),
}
CAMPAIGN_ACTIONS = {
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
_ALWAYS = {"down": "down", "up": "up", "f1": "help"}
# Terminals cannot tell ctrl+h, ctrl+i, ctrl+j and ctrl+m from plain keys; ctrl+c and ctrl+q quit.
_KEY = regex(
    r"\S|space|enter|tab|backspace|delete|insert|home|end|left|right|f[2-9]|f1[0-2]|ctrl\+[^\W\dA-Z_chijmq]"
)
_SIGNS = {"escape": "esc", "right": "→", "left": "←"}


def sign(key: str) -> str:
    """A key as a hint shows it."""
    return _SIGNS.get(key, key)


class Keymap:
    """The combat screen's keys, with those that the GM has chosen in the settings."""

    def __init__(self, game: Game[object], settings: Settings) -> None:
        self.problems: list[str] = []
        self._verbs = game.verbs
        usual = self.usual_keys()
        chosen = dict(self._chosen(settings, usual))
        self._keys = usual | chosen
        # A key is its chooser's, or else its last claimant's. The palette still has the others.
        self.names = _ALWAYS | {key: name for name, key in self._keys.items() if key}
        self.names |= {key: name for name, key in chosen.items()}
        self._keys = {name: key for name, key in self._keys.items() if self.name(key) == name}

    def usual_keys(self) -> dict[str, str]:
        """Every action and verb of this screen, with its key if it has one."""
        keys = {name: key for name, (key, _) in ACTIONS.items()}
        return keys | {name: verb.key.key if verb.key else "" for name, verb in self._verbs.items()}

    def _chosen(self, settings: Settings, here: Container[str]) -> Iterator[tuple[str, str]]:
        known = [*ACTIONS, *self._verbs, *CAMPAIGN_ACTIONS]
        taken: dict[str, str] = {}
        for name, typed in settings.keys.items():
            key = typed if len(typed) == 1 else typed.lower()
            try:
                if name not in known:
                    if any(name in other.verbs for other in every_game()):
                        continue
                    raise unknown(name, dict.fromkeys(known), "action")
                if not _KEY.fullmatch(key):
                    raise Refusal(f"{quoted(key)} cannot be used. Try a letter, f5 or ctrl+n.")
                if name not in here:
                    continue
                if taken.setdefault(key, name) != name:
                    raise Refusal(f"{quoted(key)} is already given to {taken[key]}.")
            except Refusal as refusal:
                self.problems.append(f"settings.toml, keys.{name}: {refusal}")
            else:
                yield name, key

    def key(self, name: str) -> str:
        return self._keys.get(name, "")

    def name(self, key: str) -> str | None:
        return self.names.get(key)

    def help(self, name: str) -> str:
        """What an action or a verb does."""
        return ACTIONS[name][1] if name in ACTIONS else self._verbs[name].help
