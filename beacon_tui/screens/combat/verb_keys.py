"""What a verb's key does: carry the verb out at once, or begin a command line with it."""

from collections.abc import Callable

from beacon_engine.language.declare import Verb
from beacon_engine.language.targets import handle

from .session import Session


def use(session: Session, verb: Verb, open_line: Callable[[str], None]) -> None:
    does = verb.key.does if verb.key else "open" if verb.params else "run"
    if verb.name in ("attack", "act"):
        _begin_the_selected_turn(session)
    if does == "run":
        session.do(verb.name)
    elif does != "selected":
        open_line(f"{verb.name} ")
    elif any(param.implied for param in verb.params):
        session.do(verb.name, [who.id for who in session.need_targets()])
    elif session.selected and session.selected == session.history.encounter.fight.active:
        open_line(f"{verb.name} ")  # it is hardly meant for the one whose turn it is
    else:
        session.do(f"{verb.name} {handle(session.need_targets()[0])}")


def _begin_the_selected_turn(session: Session) -> None:
    """Where the game is waiting for someone to step up, acting is stepping up."""
    table = session.history.table()
    who = table.find(session.selected)
    if who and table.started and not table.active and table.view.may_step_up(table, who):
        session.do(f"next {handle(who)}")
