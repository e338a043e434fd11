"""The combat screen's actions that open something else."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from beacon_engine.model.views import Line, Span, dim
from beacon_engine.report.lookup import entries
from beacon_engine.report.recap import last_fight, summary
from beacon_saves import disk, places
from beacon_saves.library.sheet_writing import sheet_text

from ...panes.summary import summary_lines
from ...shell import Screen
from ..dialogs import Prompt
from ..forecast import ForecastPanel
from ..help import help_lines
from ..history import HistoryScreen
from ..lookup import Lookup
from ..pages import Reader
from . import forms, menus

if TYPE_CHECKING:
    from .screen import Combat


def details(combat: "Combat") -> Screen:
    who, table = combat.need_targets()[0], combat.history.table()
    rules = table.rules.effects(table)
    lines: list[Line] = []
    for pane in table.view.panes(table, who):
        lines += [[Span(pane.title, "accent strong")], *(pane.lines or [[dim("none")]]), ()]
    lines += [
        [Span(f"{e.name}: ", "strong"), dim(rules[e.name].text)]
        for e in who.effects
        if e.name in rules
    ]
    return Reader(combat.shell, who.name, lambda width: lines)


def summary_screen(combat: "Combat") -> Screen:
    lines = summary_lines(summary(combat.history.table(), last_fight(combat.history.steps)))
    return Reader(combat.shell, "Summary", lambda width: lines)


def write_sheet(combat: "Combat") -> Screen:
    def write(typed: str) -> None:
        path = Path(typed).expanduser()
        disk.create(path, sheet_text(combat.history.table()).encode())
        combat.shell.tell(f"Wrote {path.resolve()}")

    default = places.free_path(Path(), combat.history.encounter.title, ".toml")
    return Prompt(combat.shell, "Write the sheet to", write, str(default))


def importer(combat: "Combat", text: str = "") -> Screen:
    from ..importing import ImportScreen  # the importers are slow to load

    return ImportScreen(combat.shell, combat.file.library, text)


OPENERS: dict[str, Callable[["Combat"], Screen]] = {
    "menu": menus.row_menu,
    "rework": menus.rework_menu,
    "rules": menus.house_rules_menu,
    "palette": menus.palette,
    "edit": lambda combat: forms.edit_form(combat, combat.need_targets()[0].id),
    "create": lambda combat: forms.create_form(combat, "", ()),
    "details": details,
    "import": importer,
    "history": HistoryScreen,
    "forecast": lambda combat: ForecastPanel(combat.shell, combat.history),
    "summary": summary_screen,
    "sheet": write_sheet,
    "lookup": lambda combat: Lookup(
        combat.shell, entries(combat.history.game, combat.history.scope().table)
    ),
    "help": lambda combat: Reader(
        combat.shell, "Help", lambda width: help_lines(combat.history.game, combat.keymap, width)
    ),
}
