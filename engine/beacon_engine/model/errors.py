"""The error for input that cannot be carried out. Its message is shown to the user."""


class Refusal(Exception):
    """Input that has no meaning. The message names the cause and the likely fix."""
