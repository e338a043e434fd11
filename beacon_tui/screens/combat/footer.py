"""The footer's keys. Only the key for powers follows the turn; the timely ones are the cue's."""

from .cue import word_for
from .session import Session

Hints = list[tuple[str, str]]

TYPING: Hints = [("enter", "do it"), ("tab", "complete"), ("down", "pick"), ("escape", "back")]


def _has_powers(session: Session) -> bool:
    """Whoever's turn it is; or, while the game waits for someone to step up, the selected one."""
    table = session.history.shown
    who = table.active or table.find(session.selected)
    return who is not None and any(move.verb == "power" for move in table.view.moves(table, who))


def at_rest(session: Session) -> Hints:
    """The likeliest first."""
    encounter, verbs = session.history.encounter, session.history.game.verbs
    if not encounter.combatants:
        names = ["add", "create", "import"]
    elif not encounter.fight.started:
        names = ["advance", "add", "edit", "menu", "forecast", "undo"]
    else:
        own = [verb.name for verb in verbs.values() if verb.key and verb.key.footer]
        names = ["advance", "attack", "damage", "give", "undo", "menu", *own]
        if _has_powers(session):  # in 80 columns `give` makes room, since the menu leads to it
            names = ["advance", "attack", "power", "damage", "undo", "menu", "give", *own]
    if session.has_a_campaign and not encounter.fight.started:
        names.insert(3, "campaign")
    words = {
        name: word_for(session, name) for name in [*names, "command", "lookup", "quit", "help"]
    }
    if "advance" in words:
        words["advance"] = "next" if encounter.fight.started else "start"
    return [(key, word) for name, word in words.items() if (key := session.keymap.key(name))]
