"""What a verb's key does: carry the verb out at once, or begin a command line with it."""

from collections.abc import Callable

from beacon_engine.language.declare import Verb
from beacon_engine.language.targets import handle
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import listing
from beacon_engine.verbs.carrying_out import fallen_targets

from ...app import BeaconApp
from ..dialogs import Confirm, Item
from .attacking import Chosen, choose
from .session import Session


def use(app: BeaconApp, session: Session, verb: Verb, open_line: Callable[[str], None]) -> None:
    does = verb.key.does if verb.key else "open" if verb.params else "run"
    if verb.name in ("attack", "act", "power"):
        _begin_the_selected_turn(session)
    if verb.name == "again":
        _attack_again(app, session)
    elif verb.name in ("group", "ungroup"):
        _regroup(session, verb.name)
    elif does == "run":
        session.do(verb.name)
    elif does in ("open", "aim") or (session.need_targets() and not session.meant_by(verb)):
        open_line(f"{verb.name} ")
    elif any(param.implied for param in verb.params):
        session.do(verb.name, session.meant_by(verb))
    else:
        session.do(f"{verb.name} {handle(session.need_targets()[0])}")


def move_by_number(session: Session, number: int) -> Chosen:
    """The selected one's; or, with targets marked, that of whoever's turn it is."""
    session.need_targets()
    table = session.history.shown
    who = (table.active if session.marked else None) or table.combatants[session.selected or ""]
    move = choose(table, who, number)
    if move.start.startswith(("attack ", "power ")) and not session.marked:
        _begin_the_selected_turn(session)
        table = session.history.shown
        return choose(table, table.combatants[who.id], number)
    return move


def _regroup(session: Session, verb: str) -> None:
    """An unmarked member stands for its whole group, which the key that made it breaks up."""
    chosen, table = session.need_targets(), session.history.shown
    ids, group = [who.id for who in chosen], chosen[0].group
    members = [who.id for who in table.combatants.values() if group and who.group == group]
    living = {who.id for who in table.living}
    if members and (not session.marked or living & set(ids) == living & set(members)):
        verb, ids = "ungroup", members
    marked, session.marked = session.marked, []
    try:
        session.do(verb, ids)
    except Refusal:
        session.marked = marked
        raise


def _begin_the_selected_turn(session: Session) -> None:
    """Where the game is waiting for someone to step up, acting is stepping up."""
    table = session.history.table()
    who = table.find(session.selected)
    if who and table.started and not table.active and table.view.may_step_up(table, who):
        session.do(f"next {handle(who)}")


def _attack_again(app: BeaconApp, session: Session) -> None:
    """One key must not finish off a PC, so that is asked first."""
    table, attack = session.history.shown, session.history.resolve("again")
    assert isinstance(attack, Command)
    fallen = [who for who in fallen_targets(table, attack) if who.pc]
    if not fallen:
        session.do(attack)
        return
    states = listing((f"{who} is {table.rules.state(who)}" for who in fallen), "and", 3)
    items = [
        Item("Leave them be", lambda: None, key="n"),
        Item("Attack again", lambda: session.do("again"), "it may be the end of them", "y"),
    ]
    app.push_screen(Confirm(f"{states}. Attack again?", items))
