"""Encounter files: their format, writing them safely, making them and listing them."""
