"""All that the GM has prepared, in full."""

from beacon_engine.model.views import Line, Span, dim
from beacon_engine.rules.table import Table

from ..lines.prepared import COMING_UP, everything_prepared
from .pages import Reader

_NOTHING = "Nothing is prepared: no wave, trigger, brief, note or counter."


class PreparedScreen(Reader):
    def __init__(self, table: Table[object]) -> None:
        lines: list[Line] = []
        for pane in everything_prepared(table):
            lines += [(), [Span(pane.title.upper(), "accent strong")], *pane.lines]
            if pane.title == COMING_UP and table.triggers:
                lines.append([dim("The command `forget N` drops the trigger with that number.")])
        super().__init__("Prepared", lines[1:] or [[dim(_NOTHING)]])
