"""Beginning and ending fights and turns."""

from beacon_engine.language.declare import Key, Verb
from beacon_engine.language.kinds import ONE, ONE_WHO, optional
from beacon_engine.rules import turns

VERBS = [
    Verb(
        "next",
        turns.advance,
        "End this turn and begin the next, or WHO's",
        (optional("who", ONE, "who goes next, out of order"),),
        key=Key("n", "another", word="this one goes"),
        moves_the_turn=True,
    ),
    Verb(
        "turn",
        turns.hand_over,
        "Hand WHO the turn; the active one waits to finish theirs",
        (ONE_WHO,),
        key=Key("t", "another"),
        moves_the_turn=True,
    ),
    Verb("start", turns.start, "Begin the fight", moves_the_turn=True),
    Verb(
        "finish",
        turns.finish,
        "End the fight: timed effects go, the harm done stays",
        key=Key("E", "run"),
        moves_the_turn=True,
    ),
]
