"""Sharing with the players' phones. None of it is imported until a table is shared."""
