"""Text as lines of spans, for the widgets and the plain commands. None of it uses Textual."""
