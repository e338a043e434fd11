"""The parts of a screen, each a function from plain data and a size to lines."""
