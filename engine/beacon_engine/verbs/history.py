"""The verbs that act on the history. `History` carries them out."""

from beacon_engine.language.declare import Key, Verb
from beacon_engine.language.kinds import TEXT, flag, needed, number, optional

from .attacking_again import last_attack

KEEP_TURNS = "keep-turns"
_TIMES = (optional("count", number(1), "how many steps"),)


VERBS = [
    Verb(
        "again",
        None,
        "Repeat the last attack with new dice",
        key=Key(".", "run"),
        resolve=last_attack,
    ),
    Verb(
        "answer",
        None,
        "Answer the open question; with no value, roll or take the default; `back` asks again",
        (optional("value", TEXT),),
        verbatim=True,
    ),
    Verb("cancel", None, "Drop the command whose question is open"),
    Verb("undo", None, "Take back the last step", _TIMES, key=Key("u", "run", footer=True)),
    Verb("redo", None, "Bring back what was undone", _TIMES, key=Key("U", "run")),
    Verb(
        "amend",
        None,
        "Rework a step with the same dice, and play the later ones again",
        (needed("changes", TEXT, "NAME=VALUE, such as roll=17"),),
        verbatim=True,
        synopsis=f"[STEP] NAME=VALUE... [{KEEP_TURNS}]",
    ),
    Verb(
        "retract",
        None,
        "Drop a step, and play the later ones again",
        (
            needed("step", number(1), "its number in the log"),
            flag(KEEP_TURNS, "later turns stay where they were"),
        ),
    ),
    Verb(
        "rewind",
        None,
        "Go back to a step, dropping all later ones; one undo brings them back",
        (needed("step", number(1), "its number in the log"),),
    ),
]
