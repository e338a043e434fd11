"""What to tell the GM about a file that has just been opened."""

from collections.abc import Iterator
from contextlib import suppress

from beacon_engine.history.showable import showing_error
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean
from beacon_engine.rules.table import Table

from ..errors import log_error
from .file_format import Reading
from .locked_file import LockedFile


def damage(reading: Reading, file: LockedFile, keep_original: bool) -> str:
    """What could not be read, if anything. With `keep_original`, a damaged file is backed up."""
    if not reading.lost_line:
        return ""
    name, steps = file.path.name, reading.history.steps
    reached = f"step {steps[-1].number}" if steps else "its beginning"
    if reading.is_cut:
        return f"{name} was cut short. It opens at its last whole step: {reached}."
    kept = "The file is untouched."
    if keep_original:
        with suppress(Refusal, OSError):  # tried again before anything is written
            kept = f"The original is kept as {file.back_up_original().name}."
    return f"{name} is damaged at line {reading.lost_line}. Recovered up to {reached}. {kept}"


def faults(table: Table[object], name: str) -> Iterator[str]:
    """What the rules make no sense of. None of it is damage, or costs a step."""
    for fault in table.rules.rulebook.left_out(table.homebrew):
        yield clean(f"Part of the homebrew in {name} has no meaning, and is ignored. {fault}")
    known = table.rules.house_rules
    for rule, value in table.options.items():
        if rule not in known or value not in known[rule].values:
            yield f"{name} has a house rule that this version does not know: {rule} = {value}."


def fault_in_showing(table: Table[object], name: str) -> str:
    """What the views make no sense of, if anything. It tries every combatant's panes."""
    if not (error := showing_error(table, table.everyone)):
        return ""
    return (
        f"{name} has all its steps, but part of it cannot be shown. "
        f"`undo` may get back to where it can. {log_error(error, f'opening {name}')}"
    )
