"""Encounter files: their format, appending to them safely, and making new ones."""
