"""What the campaign's screen suggests: the footer's keys, and the cue above them."""

from beacon_engine.model.text import counted
from beacon_engine.model.views import Line, Span, line
from beacon_saves.campaigns.entries import UNDER_WAY

from ...keyboard.keymap import Keymap
from ..combat.footer import Hints
from .fight_list import FightList


def footer(fights: FightList, has_party: bool, keymap: Keymap) -> Hints:
    """The likeliest first."""
    words = {"resume": "resume"} if fights.current else {}
    if fights.has_cursor:
        words |= {"menu": "open", "new-fight": "new fight", "downtime": "rest"}
        words |= {"forecast": "forecast", "night": "night", "pane": "party"}
        words |= {"sooner": "up", "postpone": "down", "edit": "rename", "drop": "drop"}
        words |= {"recap": "log", "bring-in": "bring in"}
    elif has_party:
        words |= {"new-fight": "new fight", "add": "add", "edit": "edit", "downtime": "rest"}
        words |= {"undo": "undo", "menu": "menu", "drop": "remove", "rules": "house rules"}
    else:
        words |= {"add": "add a PC", "create": "make one", "new-fight": "new fight"}
        words |= {"bring-in": "bring in", "import": "import"}
    words |= {"command": "command", "quit": "close", "help": "help"}
    return [(key, word) for name, word in words.items() if (key := keymap.key(name))]


def cue(fights: FightList, has_party: bool, keymap: Keymap) -> Line:
    """Trouble with a fight, or else what to do next."""

    def press(name: str, *words: str | Span) -> Line:
        key = keymap.key(name)
        return line(Span(key, "accent strong", key), *words) if key else ()

    if owed := [fight for fight in fights.fights if fight.is_owed]:
        why = fights.campaign.owed.get(owed[0].id, "")
        return [Span(f"! {owed[0].title} has not been carried home. {why}", "warn")]
    if current := fights.current:
        title = Span(current.title, "strong")
        if current.status == UNDER_WAY:
            return press("resume", " resumes ", title, f" in round {current.round}.")
        return press("resume", " opens the next fight, ", title, ".")
    if missing := sum(fight.is_missing for fight in fights.fights):
        return [Span(f"! {counted(missing, 'fight')} cannot be found.", "warn")]
    if fights.fights and has_party:
        return line("Every fight is done. ", press("new-fight", " prepares the next."))
    return ()
