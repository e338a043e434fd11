"""From the terminal's bytes to keys that reach the widgets one at a time, in order."""
