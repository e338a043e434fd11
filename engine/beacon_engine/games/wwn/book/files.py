"""Where the game's data is."""

PACKAGE = __package__.removesuffix(".book")
