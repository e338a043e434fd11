"""The cue: what has just happened that matters, and what the GM is most likely to want next."""

from functools import lru_cache

from beacon_engine.history.history import History, Result
from beacon_engine.language.declare import VOLLEY
from beacon_engine.model.records import Played
from beacon_engine.model.views import Line, Span, joined
from beacon_engine.report.headlines import weighty_moments
from beacon_engine.rules.table import Table
from beacon_engine.rules.turns import is_over

from ...keyboard.keymap import sign
from .session import Session

_BEATEN = {"foes": "No foe still fights.", "party": "Nobody of the party still fights."}


def _beaten(table: Table[object]) -> str:
    for side, words in _BEATEN.items():
        members = [who for who in table.everyone if who.side == side]
        if members and not any(map(table.rules.fights_on, members)):
            return words
    return ""


def moments(session: Session, result: Result) -> Line:
    """What a new step did that the table must not miss."""
    if not isinstance(result.record, Played):
        return ()
    said = weighty_moments(session.history, result.steps[0])
    return joined([[Span(f" ! {each} ", "alarm")] for each in said], " ")


def word_for(session: Session, name: str) -> str:
    """What an action or a verb is called beside its key."""
    verb = session.history.game.verbs.get(name)
    if verb and verb.key and verb.key.word:
        return verb.key.word
    if name == "earlier":
        return "its dice"
    return "react" if name == "rework" else name


@lru_cache(maxsize=1)
def _invites_reactions(history: History[object], table: Table[object]) -> bool:
    """The cue is drawn more than once for a step, and a volley has many hits to look through."""
    return bool(history.steps) and any(table.view.reactions(table, history.steps[-1]))


def _has_powers(session: Session, table: Table[object]) -> bool:
    """Whoever's turn it is; or, while the game waits for someone to step up, the selected one."""
    who = table.active or table.find(session.selected)
    if who is None or not (table.active or table.view.may_step_up(table, who)):
        return False
    return any(move.verb == "power" for move in table.view.moves(table, who))


def _timely(session: Session, table: Table[object]) -> list[str]:
    """Actions and verbs for this very moment."""
    steps = session.history.steps
    names = ["finish"] if _beaten(table) else list(table.view.prompt_verbs(table))
    if _invites_reactions(session.history, table):
        names.append("rework")
    if "finish" not in names and _has_powers(session, table):
        names.append("power")
    if steps and VOLLEY in steps[-1].command.args:
        names.append("earlier")
    if any(who.secret for who in table.everyone):
        names.append("reveal")
    return list(dict.fromkeys(names))


def _hint(key: str, word: str) -> Line:
    return [
        Span(sign(key), "accent strong", key),
        Span(f" {word}", "", key),
    ]


def cue(session: Session) -> tuple[Line, Line]:
    """The game's hint, and the keys that go with it."""
    table = session.history.shown
    keys = [_hint("escape", f"unmark {len(session.marked)}")] if session.marked else []
    keys += [_hint(key, name) for name in session.row_actions if (key := session.keymap.key(name))]
    if not table.started:
        if (key := session.keymap.key("summary")) and is_over(table, session.history.steps):
            keys.append(_hint(key, "aftermath"))
        return (), joined(keys)
    for name in _timely(session, table):
        if key := session.keymap.key(name):
            keys.append(_hint(key, word_for(session, name)))
    hint = _beaten(table) or table.view.prompt(table)
    return [Span(hint, "accent")] if hint else (), joined(keys)
