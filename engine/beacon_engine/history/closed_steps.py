"""The steps that a campaign takes in from its fights. Only the fight can take one back."""

from collections.abc import Sequence
from typing import cast

from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.records import StoredStep

CARRY, TAKE_BACK = "homecoming", "take-back"
"""Their verbs. Nobody can type them."""


def command_of(step: StoredStep) -> Data:
    """Without reading the rest of the step."""
    command = cast(Data, step).get("command")
    return command if isinstance(command, dict) else {}


def check_still_open(steps: Sequence[StoredStep]) -> None:
    for step in reversed(steps):
        if (command := command_of(step)).get("verb") in (CARRY, TAKE_BACK):
            title = command["args"]["title"]
            how = f"Undo `finish` in {title}, or mend" if command["verb"] == CARRY else "Mend"
            raise Refusal(
                f"Step {step['number']} came from the fight {title}, so it and the steps before "
                f"it stay. {how} the party with `set`."
            )
