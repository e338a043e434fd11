"""What the players' screen shows. Everything on it has come through `Players`."""

from collections.abc import Sequence

from beacon_engine.model.steps import Step
from beacon_engine.model.views import Line, Span, dim, joined, line
from beacon_engine.report.players import Players
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.effects import label
from beacon_engine.rules.turns import is_due

from .fitting import cells, fit
from .log import paragraphs
from .roster import marker


def _badges(seen: Players[object], who: Combatant[object]) -> Line:
    state = seen.table.rules.state(who)
    if state == "dead":
        return [dim("dead")]
    words = [Span(state, "bad strong")] * (state != "up")
    words += [Span(flag, "warn strong") for flag in seen.flags(who) if state == "up"]
    for effect in seen.effects(who):
        words.append(Span(label(seen.table, effect), seen.table.view.tone(effect)))
    return joined(([word] for word in words), ", ")


def side_lines(seen: Players[object], side: str) -> list[Line]:
    table = seen.table
    members = sorted((who for who in seen.known if who.side == side), key=table.is_dead)
    names = min(24, max((cells(who.name) for who in members), default=0))
    return [
        line(
            marker(table, who),
            " ",
            fit([Span(who.name, "dim" if table.is_dead(who) else "strong")], names),
            "  ",
            line(seen.vitals(who), "  ") if side == "party" else "",
            _badges(seen, who),
        )
        for who in members
    ]


def still_to_go(seen: Players[object]) -> list[str]:
    table = seen.table
    order = (table.combatants[key] for group in table.view.sections(table) for key in group.ids)
    due = (
        who for who in order if not who.secret and who is not table.active and is_due(table, who)
    )
    return list(dict.fromkeys(who.name for who in due)) if table.started else []


def latest_lines(seen: Players[object], steps: Sequence[Step], most: int) -> list[Line]:
    lines: list[Line] = []
    for step in reversed(steps):
        if len(lines) >= most:
            break
        lines[:0] = paragraphs(seen.events(step))
    return lines
