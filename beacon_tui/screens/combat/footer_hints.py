"""What the GM is most likely to want next: the cue above the footer, and the footer's keys."""

from typing import TYPE_CHECKING

from beacon_engine.rules.table import Table

from ...panes.bars import Hint

if TYPE_CHECKING:
    from .screen import Combat

_EVERY_GAME = ("attack", "damage", "give", "undo")
_BEATEN = {"foes": "No foe still fights.", "party": "Nobody of the party still fights."}


def _beaten(table: Table[object]) -> str:
    for side, words in _BEATEN.items():
        members = [who for who in table.everyone if who.side == side]
        if members and not any(map(table.rules.fights_on, members)):
            return words
    return ""


def cue(table: Table[object]) -> str:
    return (_beaten(table) or table.view.prompt(table)) if table.started else ""


def _wanted(combat: "Combat", table: Table[object]) -> list[str]:
    """Actions and verbs, the likeliest first."""
    game, steps = combat.history.game, combat.history.steps
    if not table.combatants:
        return ["add", "create", "import"]
    if not table.started:
        return ["add", "edit", "menu", "forecast", "undo"]
    now = ["finish"] if _beaten(table) else list(game.view.prompt_verbs(table))
    now += ["rework"] * bool(steps and any(game.view.reactions(table, steps[-1])))
    now += ["reveal"] * any(who.secret for who in table.everyone)
    selected = table.find(combat.selected)
    can_attack = table.active or (selected and game.view.may_step_up(table, selected))
    usual = [name for name in _EVERY_GAME if name != "attack" or can_attack]
    others = (v.name for v in game.verbs.values() if v.key and v.key.footer)
    return [*now, *usual, "menu", *(name for name in others if name not in _EVERY_GAME)]


def hints(combat: "Combat", table: Table[object]) -> list[Hint]:
    def word(name: str) -> str:
        verb = combat.history.game.verbs.get(name)
        return (verb and verb.key and verb.key.word) or ("answer hit" if name == "rework" else name)

    if combat.typing:
        return [("enter", "do it"), ("tab", "complete"), ("down", "pick"), ("escape", "back")]
    if combat.asking:
        return combat.asking.hints
    key = combat.keymap.key
    first = [(key("advance"), "next" if table.started else "start")] * bool(table.combatants)
    first += [("escape", f"unmark {len(combat.marked)}")] * bool(combat.marked)
    names = dict.fromkeys([*_wanted(combat, table), "command", "lookup", "quit", "help"])
    return first + [(key(name), word(name)) for name in names]
