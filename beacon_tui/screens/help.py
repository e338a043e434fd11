"""Help: how to play, and every action and command with its present key."""

from beacon_engine.game import Game
from beacon_engine.model.views import Line, Span, dim, line

from ..keymap import ACTIONS, Keymap
from ..layout import wrap


def help_lines(game: Game[object], keymap: Keymap, width: int) -> list[Line]:
    def heading(text: str) -> list[Line]:
        return [(), [Span(text, "accent strong")]]

    def entry(name: str, *text: Span) -> list[Line]:
        return wrap(line(Span(f"{keymap.key(name):>7}  ", "accent strong"), text), width, 9)

    key = keymap.key
    lines: list[Line] = [
        line(
            f"{key('advance')} moves the fight on. {key('down')} and {key('up')} select "
            f"a row, and {key('menu')} lists what can be done with it."
        ),
        line(f"Everything is saved at once, and {key('undo')} takes it back."),
        *heading("Keys"),
    ]
    actions = [(name, text) for name, (_, text) in ACTIONS.items()]
    verbs = [verb for verb in game.verbs.values() if key(verb.name)]
    verbs.sort(key=lambda verb: not (verb.key and verb.key.footer))
    for name, text in [*actions[:1], *((v.name, v.help) for v in verbs), *actions[1:]]:
        lines += entry(name, Span(text))
    lines += heading("The command line")
    lines += [
        line(
            "Tab completes, the arrows pick from the list, and Esc backs "
            "out. A few letters of any word will do."
        ),
        line(
            "WHO is a name, imp2 or i2, imp1-3, imp*, a,b,c, party, foes or all. "
            "Leave it out for the marked or selected rows."
        ),
        line(
            "NAME=VALUE gives any roll that was made at the table, as in "
            "roll=14. The up arrow brings back earlier lines."
        ),
        *heading(f"Commands of {game.title}"),
    ]
    for name, verb in sorted(game.verbs.items()):
        lines += entry(name, Span(verb.usage, "strong"), dim(f"  {verb.help}"))
    return lines
