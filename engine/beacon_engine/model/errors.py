"""The error for input that cannot be carried out. Its message is shown to the user."""


class Refusal(Exception):
    """Input that has no meaning. The message names the cause and the likely fix."""


class Meaningless(Refusal):
    """A refusal that nothing in the fight will change, so a trigger that meets it is not set."""


class NotHere(Meaningless):
    """It names a combatant, a clock or a counter that the encounter does not have."""


class Misread(Refusal):
    """It knows what a word was meant for, so it is shown in place of any other complaint."""
