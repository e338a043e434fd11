"""What must hold of whatever was accepted: it can be played, shown, saved and opened again."""

from contextlib import contextmanager

from beacon_engine import Refusal
from beacon_engine.history.showable import CannotShow, showing_error
from beacon_engine.model.text import CONTROL
from beacon_engine.report.lookup import entries
from beacon_engine.report.snapshot import snapshot
from beacon_engine.verbs.triggers.wording import commands_text, event_in_words
from beacon_saves.encounters import file_format

A_ROUND = ["start", "answer", "accept", "damage all 3", *["next", "answer", "accept"] * 3]


@contextmanager
def or_refused():
    """A refusal is a good end, if it is fit for a terminal and owns up to no fault of ours."""
    said = ""
    try:
        yield
    except CannotShow:
        raise
    except Refusal as refusal:
        said = str(refusal)
    assert not CONTROL.search(said)


def check_shown(table):
    if error := showing_error(table, table.everyone):
        raise error
    snapshot(table, None, None)
    for trigger in [*table.triggers.values(), *table.offers]:
        words = [event_in_words(table, trigger), *commands_text(table, trigger)]
        assert not CONTROL.search("".join(words))
    if table.homebrew:
        entries(table.game, table)


def check_played(saved, lines):
    """Play these lines on a file's bytes. The file that results must open as the same fight."""
    opened = file_format.read(saved, "fight")
    history = opened.history
    check_shown(history.table())
    for line in lines:
        with or_refused():
            saved += file_format.encode_record(history.do(line).record)
    check_shown(history.table())
    reopened = file_format.read(saved, "fight")
    assert not reopened.lost_line
    assert reopened.history.encounter == history.encounter
