"""The one error that a user ever meets."""


class Refusal(Exception):
    """Input that has no meaning. The message names the cause and the likely fix."""
