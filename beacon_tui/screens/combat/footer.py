"""The footer's keys. They stay the same from turn to turn; those that come and go are the cue's."""

from .cue import word_for
from .session import Session

Hints = list[tuple[str, str]]

TYPING: Hints = [("enter", "do it"), ("tab", "complete"), ("down", "pick"), ("escape", "back")]
_EVERY_GAME = ("attack", "damage", "give", "undo")


def at_rest(session: Session) -> Hints:
    """The likeliest first."""
    encounter, verbs = session.history.encounter, session.history.game.verbs
    if not encounter.combatants:
        names = ["add", "create", "import"]
    elif not encounter.fight.started:
        names = ["advance", "add", "edit", "menu", "forecast", "undo"]
    else:
        own = [verb.name for verb in verbs.values() if verb.key and verb.key.footer]
        names = ["advance", *_EVERY_GAME, "menu", *own]
    if session.has_a_campaign and not encounter.fight.started:
        names.insert(3, "campaign")
    words = {
        name: word_for(session, name) for name in [*names, "command", "lookup", "quit", "help"]
    }
    if "advance" in words:
        words["advance"] = "next" if encounter.fight.started else "start"
    return [(key, word) for name, word in words.items() if (key := session.keymap.key(name))]
