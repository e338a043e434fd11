"""Text as lines of spans, for the widgets and the plain commands alike. Nothing here uses Textual."""
