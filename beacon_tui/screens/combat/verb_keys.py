"""What a verb's key does: carry the verb out at once, or begin a command line with it."""

from collections.abc import Callable

from beacon_engine.language.declare import Verb
from beacon_engine.language.targets import handle
from beacon_engine.model.steps import Command
from beacon_engine.model.text import listing
from beacon_engine.verbs.carrying_out import fallen_targets

from ...app import BeaconApp
from ..dialogs import Confirm, Item
from .session import Session


def use(app: BeaconApp, session: Session, verb: Verb, open_line: Callable[[str], None]) -> None:
    does = verb.key.does if verb.key else "open" if verb.params else "run"
    if verb.name in ("attack", "act"):
        _begin_the_selected_turn(session)
    if verb.name == "again":
        _attack_again(app, session)
    elif does == "run":
        session.do(verb.name)
    elif does in ("open", "aim") or (session.need_targets() and not session.meant_by(verb)):
        open_line(f"{verb.name} ")
    elif any(param.implied for param in verb.params):
        session.do(verb.name, session.meant_by(verb))
    else:
        session.do(f"{verb.name} {handle(session.need_targets()[0])}")


def _begin_the_selected_turn(session: Session) -> None:
    """Where the game is waiting for someone to step up, acting is stepping up."""
    table = session.history.table()
    who = table.find(session.selected)
    if who and table.started and not table.active and table.view.may_step_up(table, who):
        session.do(f"next {handle(who)}")


def _attack_again(app: BeaconApp, session: Session) -> None:
    """One key must not finish off a PC, so that is asked first."""
    table, attack = session.history.table(), session.history.resolve("again")
    assert isinstance(attack, Command)
    fallen = [who for who in fallen_targets(table, attack) if who.pc]
    if not fallen:
        session.do("again")
        return
    states = listing((f"{who} is {table.rules.state(who)}" for who in fallen), "and", 3)
    items = [
        Item("Leave them be", lambda: None, key="n"),
        Item("Attack again", lambda: session.do("again"), "it may be the end of them", "y"),
    ]
    app.push_screen(Confirm(f"{states}. Attack again?", items))
