"""Sizes past which input is refused at once."""

COMBATANTS = 2_000
NAME = 80
LINE = 2_000
DICE = 1_000
SIDES = 1_000
BRACKETS = 20
NUMBER = 999_999_999
FILE_BYTES = 20 * 1024 * 1024
